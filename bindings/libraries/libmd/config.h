/* Takes the place of what libmd's configure script writes. Every system that Talewick runs on is little-endian. */
#define SHA256_ONLY
#include <sys/types.h>
#ifndef BYTE_ORDER
#define LITTLE_ENDIAN 1234
#define BYTE_ORDER LITTLE_ENDIAN
#endif
