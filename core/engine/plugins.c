/* Running plugins: each after those that it depends on, and otherwise in the order found. What one defines counts only
 * once all of it has run, so a broken one leaves no trace. */
#include "base/version.h"
#include "engine/engine.h"

enum { MOST_FAULTS = 20, LONGEST_CHAIN = 200 };

typedef struct loader {
  tw_engine *engine;
  tw_plugin_set *set;
  int depth;
} loader;

static const char *copy_of(tw_arena *arena, const char *text) {
  return text ? tw_arena_copy(arena, tw_text_of(text)).bytes : NULL;
}

static tw_error copy_error(tw_arena *arena, const tw_error *error, const char *plugin) {
  tw_error copy = tw_copy_diagnostic(arena, error);
  copy.plugin = copy_of(arena, plugin);
  return copy;
}

void tw_add_fault(tw_arena *arena, tw_faults *faults, const tw_error *error, const char *plugin) {
  if (faults->count < MOST_FAULTS) TW_APPEND(arena, *faults, tw_error, copy_error(arena, error, plugin));
}

tw_faults tw_take_faults(tw_arena *arena, const tw_guard *failed, const char *plugin) {
  tw_faults faults = {0};
  for (const tw_error *error = tw_guard_error(failed); error; error = error->next)
    tw_add_fault(arena, &faults, error, plugin);
  tw_guard_dismiss(failed);
  return faults;
}

static void put_faults_first(tw_context *context, const tw_plugin_set *set) {
  for (uint32_t index = set->found.count; index-- > 0;) {
    const tw_plugin *plugin = set->found.items[index];
    for (uint32_t at = plugin->faults.count; at-- > 0;) {
      tw_error *error = TW_NEW(&context->error_memory, tw_error);
      *error = copy_error(&context->error_memory, &plugin->faults.items[at], plugin->name);
      error->next = context->first_error;
      context->first_error = error;
      if (!context->last_error) context->last_error = error;
      context->error_count++;
    }
  }
}

void tw_explain_by_plugins(const tw_guard *failed, const tw_plugin_set *set) {
  tw_guard guard;
  TW_ATTEMPT(failed->context, &guard) put_faults_first(failed->context, set);
  tw_succeeded(&guard);
}

static void load_plugin(loader *load, tw_plugin *plugin);

/* NULL if it is met. */
static const char *obstacle_to(loader *load, const tw_requirement *requirement) {
  tw_plugin *needed = tw_names_get(&load->set->by_name, requirement->name);
  if (!needed) return requirement->is_optional ? NULL : "which is not installed";
  if (load->depth == LONGEST_CHAIN) return "and the chain of dependencies is too long";
  load_plugin(load, needed);
  if (needed->stage == TW_PLUGIN_LOADING) return "which needs it in turn";
  if (needed->stage == TW_PLUGIN_FAILED) return requirement->is_optional ? NULL : "which did not load";
  tw_text version = needed->edition->version;
  if (tw_version_is_within(version, requirement->range)) return NULL;
  return tw_arena_print(&load->set->arena, "but that has %s%.*s", version.length ? "the version " : "no version",
                        TW_SHOW(version))
      .bytes;
}

static void meet_requirements(loader *load, const tw_edition *edition) {
  tw_context *context = &load->engine->context;
  const char **obstacles = TW_NEW_ARRAY(&load->set->arena, const char *, edition->requirements.count);
  /* All are loaded before any is complained of, since a load takes the faults that it finds for its own. */
  for (uint32_t index = 0; index < edition->requirements.count; index++)
    obstacles[index] = obstacle_to(load, &edition->requirements.items[index]);
  uint32_t errors_before = context->error_count;
  TW_EACH(const tw_requirement, requirement, edition->requirements) {
    const char *obstacle = obstacles[requirement - edition->requirements.items];
    tw_text range = requirement->range;
    if (obstacle)
      tw_complain(context, "PluginError", requirement->position, "plugin \"%s\" needs \"%.*s\"%s%.*s, %s",
                  edition->plugin->name, TW_SHOW(requirement->name), range.length && range.bytes[0] != ' ' ? " " : "",
                  TW_SHOW(range), obstacle);
  }
  tw_stop_on_errors(context, errors_before);
}

/* With no version of its own, a plugin has that of its latest migration. */
static void settle_version(tw_context *context, tw_edition *edition) {
  bool is_stated = edition->version.length;
  TW_EACH(const tw_name, name, edition->own.extensions[TW_MIGRATION]) {
    if (tw_compare_versions(name->text, edition->version) <= 0) continue;
    if (is_stated)
      tw_raise(context, "PluginError", ((const tw_extension *)name->item)->position,
               "plugin \"%s\" migrates to %s, but its manifest has the version %.*s", edition->plugin->name,
               name->text.bytes, TW_SHOW(edition->version));
    edition->version = name->text;
  }
}

static void run_edition(loader *load, tw_edition *edition) {
  tw_engine *engine = load->engine;
  meet_requirements(load, edition);
  uint32_t errors_before = engine->context.error_count;
  edition->code.is_audited = engine->audits;
  if (edition->code.source)
    engine->runtime.run_plugin(&load->set->state, &engine->context, &edition->code, &engine->limits);
  tw_stop_on_errors(&engine->context, errors_before);
  settle_version(&engine->context, edition);
}

static bool attempt_edition(loader *load, tw_plugin *plugin) {
  if (!plugin->edition) return false;
  tw_guard guard;
  load->depth++;
  TW_ATTEMPT(&load->engine->context, &guard) run_edition(load, plugin->edition);
  load->depth--;
  if (tw_succeeded(&guard)) return true;
  if (load->engine->context.out_of_memory) tw_unwind(&load->engine->context);
  tw_faults faults = tw_take_faults(&load->set->arena, &guard, plugin->name);
  if (!plugin->faults.count) plugin->faults = faults;
  return false;
}

static void load_plugin(loader *load, tw_plugin *plugin) {
  if (plugin->stage != TW_PLUGIN_WAITING) return;
  tw_plugin_set *set = load->set;
  plugin->stage = TW_PLUGIN_LOADING;
  bool ran = attempt_edition(load, plugin) || (tw_fall_back(load->engine, plugin) && attempt_edition(load, plugin));
  plugin->stage = ran ? TW_PLUGIN_LOADED : TW_PLUGIN_FAILED;
  if (!ran) return;
  TW_EACH(const tw_extension *, definition, plugin->edition->definitions)
    tw_register(&set->arena, &set->registry, *definition);
  *TW_PUSH(&set->arena, set->loaded) = plugin;
}

static void apply_rejection(tw_engine *engine, tw_plugin *plugin, const tw_rejection *rejection) {
  TW_EACH(const tw_error, fault, rejection->faults)
    tw_add_fault(&plugin->set->arena, &plugin->faults, fault, plugin->name);
  if (rejection->has_no_good_edition || !tw_fall_back(engine, plugin)) plugin->stage = TW_PLUGIN_FAILED;
}

void tw_load_plugins(tw_engine *engine, tw_plugin_set *set, const char *project_folder, const tw_names *rejections) {
  *set = (tw_plugin_set){.arena = tw_arena_make(&engine->context), .registry = {.host = &engine->host_registry}};
  tw_find_plugins(engine, set, project_folder);
  TW_EACH(tw_plugin *, plugin, set->found) {
    const tw_rejection *rejection = rejections ? tw_names_get(rejections, tw_text_of((*plugin)->path)) : NULL;
    if (rejection) apply_rejection(engine, *plugin, rejection);
  }
  loader load = {engine, set, 0};
  bool has_faults = false;
  TW_EACH(tw_plugin *, plugin, set->found) load_plugin(&load, *plugin);
  TW_EACH(tw_plugin *, plugin, set->found) has_faults |= (*plugin)->faults.count > 0;
  if (has_faults && engine->is_strict) tw_unwind(&engine->context);
}

void tw_close_plugins(tw_engine *engine, tw_plugin_set *set) {
  if (set->state) engine->runtime.close_plugins(set->state);
  tw_arena_free(&set->arena);
}

void tw_plugin_define(const tw_plugin_code *code, const tw_definition *definition) {
  tw_edition *edition = (tw_edition *)code;
  tw_arena *arena = &edition->plugin->set->arena;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard) tw_define(arena, &edition->plugin->set->registry, edition, definition);
  if (tw_succeeded(&guard) || arena->context->out_of_memory) return;
  tw_error *error = tw_guard_error(&guard);
  TW_ATTEMPT(arena->context, &guard) {
    tw_arena *memory = &arena->context->error_memory;
    error->code = "PluginError";
    error->message =
        tw_arena_print(memory, "tw.%s in plugin \"%s\": %s", definition->kind, code->plugin, error->message).bytes;
    tw_error_locate(arena->context, error, definition->position);
  }
  tw_succeeded(&guard);
}
