/* Comes before each of musl's sources, so that they build against another C library. */
#include "libraries/musl_names.h"
#include <string.h>

#define hidden
#define memmem tw_memmem

/* glibc declares other functions of these names. */
#define __cos tw_cos_kernel
#define __sin tw_sin_kernel
#define __tan tw_tan_kernel
#define __cosl tw_unused_cos
#define __sinl tw_unused_sin
#define __tanl tw_unused_tan

/* With this, musl would take another way, and round otherwise, on processors that have a fused multiply-add. */
#undef __FP_FAST_FMA
