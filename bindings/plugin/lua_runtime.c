#include "plugin/lua_runtime.h"

/* The one public function outside the core: it is where the core is given its Lua. */
tw_status tw_engine_open(const tw_config *config, tw_engine **engine) {
  static const tw_runtime runtime = {tw_lua_parse, tw_lua_close_parser, tw_lua_run_plugin, tw_lua_close_plugins,
                                     tw_lua_fingerprint};
  return tw_engine_open_with(&runtime, config, engine);
}
