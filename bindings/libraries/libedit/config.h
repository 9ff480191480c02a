/* Takes the place of what libedit's configure script writes, for Linux and macOS. */
#define _GNU_SOURCE
#define HAVE_GETLINE 1
#define HAVE_GETPW_R_POSIX 1
#define HAVE_SIZE_MAX 1
#define HAVE_STDINT_H 1
#define HAVE_TERMCAP_H 1
#define HAVE_U_INT32_T 1
#define HAVE_WCSDUP 1

#ifdef __APPLE__
#define HAVE_ISSETUGID 1
#define HAVE_STRLCAT 1
#define HAVE_STRLCPY 1
#else
#define HAVE_SECURE_GETENV 1
#endif

#include <stdint.h>
#include <sys/types.h>
#include <wchar.h>

#include "sys.h"
#define SCCSID
#define lint
