/* Running plugins: each after those that it depends on, and otherwise in the order found. What one defines counts only
 * once all of it has run, so a broken one leaves no trace. */
#include "project/plugins.h"

#include "base/version.h"

enum { MOST_FAULTS = 20 };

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

static void run_edition(tw_plugin_loader *load, tw_edition *edition) {
  tw_environment *environment = load->environment;
  tw_meet_requirements(load, edition);
  uint32_t errors_before = environment->context->error_count;
  edition->code.is_audited = environment->audits;
  edition->code.is_quiet |= tw_has_loaded_before(environment, edition->plugin);
  edition->code.settings =
      tw_resolve_settings(environment, &load->set->arena, edition->plugin, load->set->saved_settings, NULL);
  if (edition->code.source)
    environment->runtime.run_plugin(&load->set->state, environment->context, &edition->code, &environment->limits);
  tw_stop_on_errors(environment->context, errors_before);
  settle_version(environment->context, edition);
}

static bool attempt_edition(tw_plugin_loader *load, tw_plugin *plugin) {
  if (!plugin->edition) return false;
  tw_guard guard;
  load->depth++;
  TW_ATTEMPT(load->environment->context, &guard) run_edition(load, plugin->edition);
  load->depth--;
  if (tw_succeeded(&guard)) return true;
  if (load->environment->context->out_of_memory) tw_unwind(load->environment->context);
  tw_faults faults = tw_take_faults(&load->set->arena, &guard, plugin->name);
  if (!plugin->faults.count) plugin->faults = faults;
  load->must_start_over |= plugin->is_entangled;
  return false;
}

static void register_edition(tw_plugin_set *set, const tw_edition *edition) {
  tw_names_put(&set->arena, &set->registry.texts, tw_text_of(edition->plugin->name), (void *)edition->code.texts);
  TW_EACH(tw_extension *const, definition, edition->definitions) {
    tw_register(&set->arena, &set->registry, edition, *definition);
    *TW_PUSH(&set->arena, set->handlers) = (tw_plugin_handler){(*definition)->run, (*definition)->user};
  }
}

void tw_load_plugin(tw_plugin_loader *load, tw_plugin *plugin) {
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

/* Forgets all that the plugins have done, so that those which have not failed can run again in a new state. */
static void start_over(tw_plugin_loader *load) {
  tw_plugin_set *set = load->set;
  if (set->state) load->environment->runtime.close_plugins(set->state);
  set->state = NULL;
  set->registry = (tw_registry){.host = set->registry.host};
  set->handlers.count = set->loaded.count = 0;
  TW_EACH(tw_plugin *const, plugin, set->found) {
    tw_edition *edition = (*plugin)->edition;
    if ((*plugin)->stage != TW_PLUGIN_LOADED) continue;
    (*plugin)->stage = TW_PLUGIN_WAITING;
    edition->own = (tw_registry){0};
    edition->definitions.count = edition->tables_to_play.count = 0;
    edition->code.is_quiet = true;
  }
  load->must_start_over = false;
}

void tw_load_plugins(tw_environment *environment, tw_plugin_set *set, const char *project_folder,
                     const tw_names *rejections) {
  tw_find_plugins(environment, set, project_folder);
  TW_EACH(tw_plugin *, plugin, set->found) {
    const tw_rejection *rejection = rejections ? tw_names_get(rejections, tw_text_of((*plugin)->path)) : NULL;
    if (rejection) apply_rejection(environment, *plugin, rejection);
  }
  tw_check_given_settings(environment, set);
  tw_plugin_loader load = {.environment = environment, .set = set};
  bool has_faults = false;
  do {
    if (load.must_start_over) start_over(&load);
    TW_EACH(tw_plugin *, plugin, set->found) tw_load_plugin(&load, *plugin);
  } while (load.must_start_over);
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
  *edition = (tw_edition){original->edition->code, plugin, .version = original->edition->version,
                          .requirements = original->edition->requirements};
  plugin->set = set;
  plugin->edition = edition;
  edition->code.is_copy = edition->code.is_quiet = true;
  if (edition->code.source) environment->runtime.run_plugin(&set->state, context, &edition->code, &environment->limits);
  tw_stop_on_errors(context, 0);
  register_edition(set, edition);
}

/* A plugin has no clock and no chance while it loads, so it defines the same things in the same order each time. */
void tw_copy_plugins(const tw_environment *environment, const tw_plugin_set *set, tw_plugin_set *copy) {
  copy->by_name = set->by_name;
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

/* The first game takes the state in which the plugins were run for the compiler, unless a patch has run there. */
void tw_take_plugins(const tw_environment *environment, tw_plugin_set *shared, tw_plugin_set *own) {
  if (!shared->state || shared->registry.extensions[TW_PATCH].count) {
    tw_copy_plugins(environment, shared, own);
    return;
  }
  own->state = shared->state;
  own->handlers = shared->handlers;
  shared->state = NULL;
}
