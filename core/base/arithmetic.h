/* Arithmetic on integers and numbers. An integer result that would overflow becomes a number. */
#ifndef TW_BASE_ARITHMETIC_H
#define TW_BASE_ARITHMETIC_H

#include "base/value.h"

tw_value tw_add(tw_value left, tw_value right);
tw_value tw_subtract(tw_value left, tw_value right);
tw_value tw_multiply(tw_value left, tw_value right);

/* For both, `right` is not zero. The first is real division; the second rounds down. */
tw_value tw_divide(tw_value left, tw_value right);
tw_value tw_divide_down(tw_value left, tw_value right);

#endif
