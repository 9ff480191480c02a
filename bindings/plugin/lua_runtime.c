#include "plugin/lua_runtime.h"

const tw_runtime tw_linked_runtime = {tw_lua_parse,    tw_lua_close_parser,  tw_lua_run_plugin,
                                      tw_lua_evaluate, tw_lua_close_plugins, tw_lua_fingerprint};
