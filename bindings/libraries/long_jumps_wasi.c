/* Clang turns setjmp and longjmp into WebAssembly's exceptions, and calls these three, which Zig's C library lacks. */
#include <stdint.h>

enum { LONGJMP_TAG = 1 };

/* What is kept in a jmp_buf. The compiler's own code reads `thrown`. */
typedef struct landing {
  void *frame;
  uint32_t label;
  struct {
    void *landing;
    int value;
  } thrown;
} landing;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __wasm_setjmp(landing *place, uint32_t label, void *frame) { *place = (landing){.frame = frame, .label = label}; }

uint32_t __wasm_setjmp_test(const landing *place, const void *frame) {
  return place->frame == frame ? place->label : 0;
}

void __wasm_longjmp(landing *place, int value) {
  place->thrown.landing = place;
  place->thrown.value = value ? value : 1;
  __builtin_wasm_throw(LONGJMP_TAG, &place->thrown);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
