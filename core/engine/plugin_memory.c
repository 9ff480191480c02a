/* The files with which each plugin last loaded, so that a slip in an edit does not take a plugin out of a game that is
 * being reloaded. Tables are not among them. */
#include "engine/engine.h"

typedef struct memory {
  tw_arena arena;
  tw_plugin_code code;
} memory;

static tw_source *copy_source(tw_arena *arena, const tw_source *source) {
  tw_source *copy = TW_NEW(arena, tw_source);
  *copy = (tw_source){tw_arena_copy(arena, tw_text_of(source->path)).bytes, .text = tw_arena_copy(arena, source->text)};
  return copy;
}

static tw_plugin_code copy_code(tw_arena *arena, const tw_plugin_code *code) {
  tw_plugin_code copy = {.source = code->files.count ? NULL : copy_source(arena, code->source)};
  TW_EACH(const tw_name, file, code->files)
    tw_names_put(arena, &copy.files, file->text, copy_source(arena, file->item));
  return copy;
}

static bool is_same(const tw_plugin_code *one, const tw_plugin_code *other) {
  if (one->files.count != other->files.count) return false;
  TW_EACH(const tw_name, file, one->files) {
    const tw_source *twin = tw_names_get(&other->files, file->text);
    if (!twin || !tw_text_equal(twin->text, ((const tw_source *)file->item)->text)) return false;
  }
  return one->files.count || tw_text_equal(one->source->text, other->source->text);
}

static const tw_plugin_code *remembered(const tw_engine *engine, const tw_plugin *plugin) {
  const memory *kept = tw_names_get(&engine->good_plugins, tw_text_of(plugin->path));
  return kept && (kept->code.source || kept->code.files.count) ? &kept->code : NULL;
}

bool tw_is_remembered(const tw_engine *engine, const tw_plugin *plugin) { return remembered(engine, plugin) != NULL; }

static void remember(tw_engine *engine, const tw_plugin *plugin) {
  const tw_plugin_code *earlier = remembered(engine, plugin);
  if (earlier && is_same(earlier, &plugin->edition->code)) return;
  memory *kept = tw_names_item(&engine->arena, &engine->good_plugins, tw_text_of(plugin->path), sizeof *kept);
  if (kept->arena.context) tw_arena_free(&kept->arena);
  *kept = (memory){.arena = tw_arena_make(&engine->context)};
  kept->code = copy_code(&kept->arena, &plugin->edition->code);
}

void tw_remember_plugins(tw_engine *engine, const tw_plugin_set *set) {
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    if (!(*plugin)->shipped && !(*plugin)->is_stale) remember(engine, *plugin);
  }
}

bool tw_fall_back(tw_engine *engine, tw_plugin *plugin) {
  const tw_plugin_code *good = remembered(engine, plugin);
  if (!good || plugin->is_stale || (plugin->edition && is_same(good, &plugin->edition->code))) return false;
  tw_open_edition(plugin, copy_code(&plugin->set->arena, good));
  return plugin->is_stale = true;
}

void tw_forget_plugins(tw_engine *engine) {
  TW_EACH(const tw_name, name, engine->good_plugins) {
    memory *kept = name->item;
    if (kept && kept->arena.context) tw_arena_free(&kept->arena);
  }
}
