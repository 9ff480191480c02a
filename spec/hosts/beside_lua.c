/* A C host that has a Lua of its own, and draws with a plugin. Its lua_newstate would be the first that the engine
 * called, if the engine took any function from the host. */
#include <stdio.h>
#include <stdlib.h>
#include <talewick.h>

void *lua_newstate(void *allocator, void *user) {
  (void)allocator, (void)user;
  abort();
}

int main(int count, char **words) {
  tw_engine *engine;
  tw_value drawn;
  if (count != 3) return 2;
  const char *plugins[] = {words[1], NULL}, *tables[] = {words[2], NULL};
  if (tw_engine_open(&(tw_config){.plugins = plugins}, &engine) || tw_engine_load(engine, tables) ||
      tw_engine_draw(engine, "g", NULL, &drawn))
    return 1;
  tw_value results = tw_value_get(drawn, "results");
  if (results.type == TW_SEQUENCE) printf("%.*s", (int)results.as.items->length, results.as.items->as.bytes);
  tw_engine_close(engine);
  return 0;
}
