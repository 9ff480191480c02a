/* libFuzzer's way in. TALEWICK_FUZZ names the target. */
#include "../targets/fuzz.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static fuzz_target target;
  if (!target) {
    const char *name = getenv("TALEWICK_FUZZ");
    target = find_target(name ? name : "");
  }
  run_target(target, (text){(const char *)bytes, length});
  return 0;
}
