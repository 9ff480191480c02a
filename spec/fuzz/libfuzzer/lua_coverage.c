/* Tells libFuzzer which lines of Lua follow one another, since the compiler cannot see into the parsers and importers.
 */
#include <stdint.h>

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t counters[1 << 15];

void fuzz_count_line(unsigned line) {
  static unsigned previous;
  counters[(previous * 331 + line) % sizeof counters] = 1;
  previous = line;
}
