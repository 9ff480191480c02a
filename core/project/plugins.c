/* Running plugins: each after those that it depends on, and otherwise in the order found. What one defines counts only
 * once all of it has run, so a broken one leaves no trace. */
#include "project/plugins.h"

#include "base/version.h"
#include "project/project.h"

enum { MOST_FAULTS = 20, LONGEST_CHAIN = 200 };

typedef struct loader {
  tw_environment *environment;
  tw_plugin_set *set;
  int depth;
} loader;

static tw_error copy_error(tw_arena *arena, const tw_error *error, const char *plugin) {
  tw_error copy = tw_copy_diagnostic(arena, error);
  copy.plugin = tw_arena_copy_string(arena, plugin);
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

#define UNMET(reason, why, fix)                                                                                        \
  TW_FAULT(reason, "plugin \"{plugin:%s}\" needs \"{needed:%.*s}\"%s{range:%.*s}, " why, fix)

/* Loads the plugin that is needed. Gives NULL if that meets the requirement, and else the fault. */
static const char *obstacle_to(loader *load, const tw_requirement *requirement) {
  tw_plugin *needed = tw_names_get(&load->set->by_name, requirement->name);
  if (!needed && requirement->is_optional) return NULL;
  if (!needed)
    return UNMET("dependency-missing", "which is not installed",
                 "install that plugin, give it with --plugins, or move it to \"optional\"");
  if (load->depth == LONGEST_CHAIN)
    return UNMET("dependencies-too-deep", "and the chain of dependencies is too long", "join some of those plugins");
  load_plugin(load, needed);
  if (needed->stage == TW_PLUGIN_LOADING)
    return UNMET("dependency-cycle", "which needs it in turn", "remove one of the two dependencies");
  if (needed->stage == TW_PLUGIN_FAILED)
    return requirement->is_optional ? NULL : UNMET("dependency-failed", "which did not load", "mend that plugin first");
  if (tw_version_is_within(needed->edition->version, requirement->range)) return NULL;
  return UNMET("dependency-mismatch", "but that has %s{version:%.*s}",
               "install a version in that range, or widen the range");
}

static void meet_requirements(loader *load, const tw_edition *edition) {
  tw_context *context = load->environment->context;
  const char **obstacles = TW_NEW_ARRAY(&load->set->arena, const char *, edition->requirements.count);
  /* All are loaded before any is complained of, since a load takes the faults that it finds for its own. */
  for (uint32_t index = 0; index < edition->requirements.count; index++)
    obstacles[index] = obstacle_to(load, &edition->requirements.items[index]);
  uint32_t errors_before = context->error_count;
  TW_EACH(const tw_requirement, requirement, edition->requirements) {
    const char *obstacle = obstacles[requirement - edition->requirements.items];
    if (!obstacle) continue;
    const tw_plugin *needed = tw_names_get(&load->set->by_name, requirement->name);
    tw_text range = requirement->range, version = needed && needed->edition ? needed->edition->version : (tw_text){0};
    tw_complain(context, "PluginError", requirement->position, obstacle, edition->plugin->name,
                TW_SHOW(requirement->name), range.length && range.bytes[0] != ' ' ? " " : "", TW_SHOW(range),
                version.length ? "the version " : "no version", TW_SHOW(version));
  }
  tw_stop_on_errors(context, errors_before);
}

/* With no version of its own, a plugin has that of its latest migration. */
static void settle_version(tw_context *context, tw_edition *edition) {
  bool is_stated = edition->version.length;
  TW_EACH(const tw_name, name, edition->own.extensions[TW_MIGRATION]) {
    if (tw_compare_versions(name->text, edition->version) <= 0) continue;
    if (is_stated)
      tw_raise(
          context, "PluginError", ((const tw_extension *)name->item)->position,
          TW_FAULT("migration-too-late",
                   "plugin \"{plugin:%s}\" migrates to {migration:%s}, but its manifest has the version {version:%.*s}",
                   "raise the manifest's \"version\" to {migration}"),
          edition->plugin->name, name->text.bytes, TW_SHOW(edition->version));
    edition->version = name->text;
  }
}

static void run_edition(loader *load, tw_edition *edition) {
  tw_environment *environment = load->environment;
  meet_requirements(load, edition);
  uint32_t errors_before = environment->context->error_count;
  edition->code.is_audited = environment->audits;
  if (edition->code.source)
    environment->runtime.run_plugin(&load->set->state, environment->context, &edition->code, &environment->limits);
  tw_stop_on_errors(environment->context, errors_before);
  settle_version(environment->context, edition);
}

static bool attempt_edition(loader *load, tw_plugin *plugin) {
  if (!plugin->edition) return false;
  tw_guard guard;
  load->depth++;
  TW_ATTEMPT(load->environment->context, &guard) run_edition(load, plugin->edition);
  load->depth--;
  if (tw_succeeded(&guard)) return true;
  if (load->environment->context->out_of_memory) tw_unwind(load->environment->context);
  tw_faults faults = tw_take_faults(&load->set->arena, &guard, plugin->name);
  if (!plugin->faults.count) plugin->faults = faults;
  return false;
}

static void register_edition(tw_plugin_set *set, const tw_edition *edition) {
  TW_EACH(tw_extension *const, definition, edition->definitions) {
    tw_register(&set->arena, &set->registry, *definition);
    *TW_PUSH(&set->arena, set->handlers) = (tw_plugin_handler){(*definition)->run, (*definition)->user};
  }
}

static void load_plugin(loader *load, tw_plugin *plugin) {
  if (plugin->stage != TW_PLUGIN_WAITING) return;
  tw_plugin_set *set = load->set;
  plugin->stage = TW_PLUGIN_LOADING;
  bool ran =
      attempt_edition(load, plugin) || (tw_fall_back(load->environment, plugin) && attempt_edition(load, plugin));
  plugin->stage = ran ? TW_PLUGIN_LOADED : TW_PLUGIN_FAILED;
  if (!ran) return;
  register_edition(set, plugin->edition);
  *TW_PUSH(&set->arena, set->loaded) = plugin;
}

static void apply_rejection(tw_environment *environment, tw_plugin *plugin, const tw_rejection *rejection) {
  TW_EACH(const tw_error, fault, rejection->faults)
    tw_add_fault(&plugin->set->arena, &plugin->faults, fault, plugin->name);
  if (rejection->has_no_good_edition || !tw_fall_back(environment, plugin)) plugin->stage = TW_PLUGIN_FAILED;
}

void tw_load_plugins(tw_environment *environment, tw_plugin_set *set, const char *project_folder,
                     const tw_names *rejections) {
  tw_find_plugins(environment, set, project_folder);
  TW_EACH(tw_plugin *, plugin, set->found) {
    const tw_rejection *rejection = rejections ? tw_names_get(rejections, tw_text_of((*plugin)->path)) : NULL;
    if (rejection) apply_rejection(environment, *plugin, rejection);
  }
  loader load = {environment, set, 0};
  bool has_faults = false;
  TW_EACH(tw_plugin *, plugin, set->found) load_plugin(&load, *plugin);
  TW_EACH(tw_plugin *, plugin, set->found) has_faults |= (*plugin)->faults.count > 0;
  if (has_faults && environment->is_strict) tw_unwind(environment->context);
}

void tw_close_plugins(const tw_environment *environment, tw_plugin_set *set) {
  if (set->state) environment->runtime.close_plugins(set->state);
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

void tw_plugin_note_list(const tw_plugin_code *code, tw_value table, tw_position position) {
  tw_edition *edition = (tw_edition *)code;
  tw_arena *arena = &edition->plugin->set->arena;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard)
    TW_APPEND(arena, edition->tables_to_play, tw_written_table,
              ((tw_written_table){tw_value_import(arena, table), position}));
  if (!tw_succeeded(&guard) && !arena->context->out_of_memory) tw_guard_dismiss(&guard);
}

/* ---- Copies, for other games and other threads ---- */

static void run_again(const tw_environment *environment, tw_plugin_set *set, const tw_plugin *original) {
  tw_context *context = set->arena.context;
  tw_plugin *plugin = TW_NEW(&set->arena, tw_plugin);
  tw_edition *edition = TW_NEW(&set->arena, tw_edition);
  *plugin = *original;
  *edition = (tw_edition){original->edition->code, plugin, .version = original->edition->version};
  plugin->set = set;
  plugin->edition = edition;
  edition->code.is_copy = true;
  if (edition->code.source) environment->runtime.run_plugin(&set->state, context, &edition->code, &environment->limits);
  tw_stop_on_errors(context, 0);
  register_edition(set, edition);
}

/* A plugin has no clock and no chance while it loads, so it defines the same things in the same order each time. */
void tw_copy_plugins(const tw_environment *environment, const tw_plugin_set *set, tw_plugin_set *copy) {
  TW_EACH(tw_plugin *const, plugin, set->loaded) run_again(environment, copy, *plugin);
}

typedef struct shared_handler {
  const tw_environment *environment;
  uint32_t index;
} shared_handler;

static void run_for_game(void *user, tw_call *call, const tw_value *arguments, size_t count) {
  const shared_handler *shared = user;
  const tw_plugin_handler *own = &shared->environment->running_plugins->handlers.items[shared->index];
  own->run(own->user, call, arguments, count);
}

void tw_share_plugins(tw_environment *environment, tw_plugin_set *set) {
  uint32_t index = 0;
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    TW_EACH(tw_extension *, definition, (*plugin)->edition->definitions) {
      shared_handler *shared = (*definition)->user = TW_NEW(&set->arena, shared_handler);
      *shared = (shared_handler){environment, index++};
      if ((*definition)->run) (*definition)->run = run_for_game;
    }
  }
}

/* The first game takes the state in which the plugins were run for the compiler, since no handler has run there. */
void tw_take_plugins(const tw_environment *environment, tw_plugin_set *shared, tw_plugin_set *own) {
  if (!shared->state) {
    tw_copy_plugins(environment, shared, own);
    return;
  }
  own->state = shared->state;
  own->handlers = shared->handlers;
  shared->state = NULL;
}

/* ---- What is loaded, and who defines what ---- */

static tw_value describe_definition(tw_arena *arena, const tw_registry *registry, const tw_extension *extension) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word(tw_extension_kind_names[extension->kind]));
  tw_put(arena, &fields, "name", tw_string(extension->name));
  tw_put(arena, &fields, "file", tw_word(extension->position.source->path));
  tw_put(arena, &fields, "line", tw_integer(extension->position.line));
  tw_put(arena, &fields, "declaration", extension->declaration);
  const tw_extension *winner =
      extension->kind < TW_LISTENER ? tw_registry_find(registry, extension->kind, extension->name) : extension;
  if (winner != extension)
    tw_put(arena, &fields, "replaced_by",
           tw_word(winner->plugin ? winner->plugin
                   : winner->run  ? "the host"
                                  : "commands.json"));
  return tw_pairs_value(fields);
}

static void describe_edition(tw_arena *arena, tw_pairs *fields, const tw_plugin *plugin) {
  const tw_edition *edition = plugin->edition;
  bool is_loaded = edition && plugin->stage == TW_PLUGIN_LOADED;
  tw_items requirements = {0}, definitions = {0}, content = {0};
  if (edition && edition->version.length) tw_put(arena, fields, "version", tw_string(edition->version));
  for (uint32_t index = 0; edition && index < edition->requirements.count; index++)
    tw_items_add(arena, &requirements, tw_string(edition->requirements.items[index].name));
  for (uint32_t index = 0; is_loaded && index < edition->definitions.count; index++)
    tw_items_add(arena, &definitions,
                 describe_definition(arena, &plugin->set->registry, edition->definitions.items[index]));
  for (uint32_t index = 0; is_loaded && index < edition->code.files.count; index++) {
    tw_text within = edition->code.files.items[index].text;
    if (!tw_path_has_extension(within.bytes, "lua") && tw_part_holding(within.bytes) != TW_PART_MANIFEST)
      tw_items_add(arena, &content, tw_string(within));
  }
  tw_put(arena, fields, "depends", tw_items_value(requirements));
  tw_put(arena, fields, "definitions", tw_items_value(definitions));
  tw_put(arena, fields, "content", tw_items_value(content));
}

static tw_value describe_plugin(const tw_environment *environment, const tw_plugin *plugin, tw_arena *arena) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "name", tw_word(plugin->name));
  tw_put(arena, &fields, "path", tw_word(plugin->path));
  tw_put(arena, &fields, "shipped", tw_boolean(plugin->shipped));
  tw_put(arena, &fields, "status",
         tw_word(plugin->stage != TW_PLUGIN_LOADED ? "failed"
                 : plugin->is_stale                ? "stale"
                                                   : "loaded"));
  describe_edition(arena, &fields, plugin);
  tw_items tables = {0}, problems = {0};
  tw_paths paths = {0};
  if (plugin->tables && plugin->stage == TW_PLUGIN_LOADED)
    paths = tw_tables_for_language(plugin->set->reader, arena, plugin->tables,
                                   environment->language.length ? environment->language : tw_text_of("en"));
  TW_EACH(const char *, path, paths) tw_items_add(arena, &tables, tw_word(*path));
  TW_EACH(const tw_error, fault, plugin->faults)
    tw_items_add(arena, &problems, tw_diagnostic_event(arena, "error", fault));
  tw_put(arena, &fields, "tables", tw_items_value(tables));
  tw_put(arena, &fields, "problems", tw_items_value(problems));
  return tw_value_copy(arena, tw_pairs_value(fields));
}

tw_value tw_describe_plugins(const tw_environment *environment, const tw_plugin_set *set, tw_arena *arena) {
  tw_items plugins = {0};
  TW_EACH(tw_plugin *const, plugin, set->loaded)
    tw_items_add(arena, &plugins, describe_plugin(environment, *plugin, arena));
  TW_EACH(tw_plugin *const, plugin, set->found) {
    if ((*plugin)->stage != TW_PLUGIN_LOADED)
      tw_items_add(arena, &plugins, describe_plugin(environment, *plugin, arena));
  }
  return tw_items_value(plugins);
}
