/* Sends the calls of a library, and musl's own definitions, to the functions that base/musl.h declares. */
#ifndef TW_LIBRARIES_MUSL_NAMES_H
#define TW_LIBRARIES_MUSL_NAMES_H

#include "base/musl.h"
#include <math.h>

#define acos tw_acos
#define asin tw_asin
#define atan tw_atan
#define atan2 tw_atan2
#define cos tw_cos
#define exp tw_exp
#define log tw_log
#define log10 tw_log10
#define log2 tw_log2
#define pow tw_pow
#define sin tw_sin
#define tan tw_tan

#endif
