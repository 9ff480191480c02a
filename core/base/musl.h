/* Functions that are built from musl's sources on every system. Each system's own mathematics rounds in its own way, so
 * one seed would not give the same bytes everywhere. Those that are exact, such as sqrt and floor, stay the system's.
 */
#ifndef TW_BASE_MUSL_H
#define TW_BASE_MUSL_H

#include <stddef.h>

double tw_acos(double number);
double tw_asin(double number);
double tw_atan(double number);
double tw_atan2(double y, double x);
double tw_cos(double angle);
double tw_exp(double power);
double tw_log(double number);
double tw_log10(double number);
double tw_log2(double number);
double tw_pow(double base, double power);
double tw_sin(double angle);
double tw_tan(double angle);

/* It takes linear time whatever it looks for. Windows has none, and that of macOS may take quadratic time. */
void *tw_memmem(const void *text, size_t length, const void *part, size_t part_length);

#endif
