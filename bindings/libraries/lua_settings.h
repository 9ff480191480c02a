/* What our build of Lua changes in luaconf.h. lua.h includes it, as LUA_USER_H. */
#include "libraries/musl_names.h"
#include <stdio.h>

/* The sign of a NaN depends on the processor, so it is never printed. */
static inline double tw_lua_without_nan_sign(double number) { return isnan(number) ? fabs(number) : number; }

#undef l_sprintf
#define l_sprintf(buffer, size, format, item)                                                                          \
  snprintf(buffer, size, format,                                                                                       \
           _Generic((item), double                                                                                     \
                    : tw_lua_without_nan_sign(_Generic((item), double                                                  \
                                                       : (item), default : 0)),                                        \
                      default                                                                                          \
                    : (item)))

/* Lua then writes "%a" itself. C libraries differ in how they write it. */
#undef lua_number2strx

/* On Windows, Lua would keep to C89, and work out log2 and read "0x1.8" in ways of its own. */
#ifdef LUA_USE_C89
#undef LUA_USE_C89
#define lua_strx2number lua_str2number
#endif

#ifdef LUA_USE_POSIX
/* The executable looks where systems keep their own Lua modules too, so that `talewick test` finds busted. */
#ifdef __APPLE__
#define TW_LUA_ROOT "/opt/homebrew"
#define TW_LUA_SYSTEM_MODULES ""
#elif defined __aarch64__
#define TW_LUA_ROOT "/usr"
#define TW_LUA_SYSTEM_MODULES "/usr/lib/aarch64-linux-gnu/lua/5.4/?.so;/usr/lib64/lua/5.4/?.so;"
#else
#define TW_LUA_ROOT "/usr"
#define TW_LUA_SYSTEM_MODULES "/usr/lib/x86_64-linux-gnu/lua/5.4/?.so;/usr/lib64/lua/5.4/?.so;"
#endif
#define TW_LUA_FILES_IN(folder) folder "?.lua;" folder "?/init.lua;"
#undef LUA_PATH_DEFAULT
#define LUA_PATH_DEFAULT                                                                                               \
  TW_LUA_FILES_IN(LUA_LDIR)                                                                                            \
  TW_LUA_FILES_IN(LUA_CDIR) TW_LUA_FILES_IN(TW_LUA_ROOT "/share/lua/5.4/") "./?.lua;./?/init.lua"
#undef LUA_CPATH_DEFAULT
#define LUA_CPATH_DEFAULT                                                                                              \
  LUA_CDIR "?.so;" TW_LUA_SYSTEM_MODULES TW_LUA_ROOT "/lib/lua/5.4/?.so;" LUA_CDIR "loadall.so;./?.so"
#endif

#ifdef __wasi__
/* There are no other programs, and no temporary files. */
#define l_system(command) ((command) ? -1 : 0)
#define LUA_TMPNAMBUFSIZE 1
#define lua_tmpnam(buffer, failed) ((failed) = 1)
#define tmpfile() NULL
#endif
