/* All that the library asks of the operating system. */
#ifndef TW_BASE_PLATFORM_H
#define TW_BASE_PLATFORM_H

#include "talewick.h"

/* Reads the file system. */
tw_reader tw_platform_reader(void);

/* Bits that differ from one call and one process to the next, for fresh seeds. */
uint64_t tw_platform_entropy(void);

/* The C locale, for this thread only: Lua prints numbers and orders strings by the locale. NULL when out of memory. */
void *tw_platform_locale_open(void);
void tw_platform_locale_close(void *locale);

/* Makes `locale` this thread's, and returns the one to go back to. */
void *tw_platform_locale_use(void *locale);

#endif
