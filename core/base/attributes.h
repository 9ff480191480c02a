/* Hints for the compilers that take them. */
#ifndef TW_BASE_ATTRIBUTES_H
#define TW_BASE_ATTRIBUTES_H

#ifdef __GNUC__
#define TW_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#define TW_MAYBE_UNUSED __attribute__((unused))
#define TW_NOINLINE __attribute__((noinline)) /* keeps a large or rare function's frame out of a hot caller */
#define TW_INLINE static inline __attribute__((always_inline))
#define TW_RARELY(condition) __builtin_expect(!!(condition), 0)
#define TW_PREFETCH(address) __builtin_prefetch(address)
#else
#define TW_PRINTF(format_index, first_index)
#define TW_MAYBE_UNUSED
#define TW_NOINLINE
#define TW_INLINE static inline
#define TW_RARELY(condition) (condition)
#define TW_PREFETCH(address) ((void)0)
#endif

#endif
