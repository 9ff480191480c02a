/* Reads what a plugin, a host or a commands.json declares about each thing that it defines. */
#include "base/language.h"
#include "base/unicode.h"
#include "base/version.h"
#include "format/format.h"
#include "front/story/story.h"
#include "project/plugins.h"
#include "tables/template.h"

static const char *const declaration_keys[TW_EXTENSION_KINDS][11] = {
    [TW_FILTER] = {"override", "entry"},
    [TW_FUNCTION] = {"override", "params", "returns", "game"},
    [TW_COMMAND] = {"override", "args", "writes", "pure", "effects", "positional", "resume"},
    [TW_ACTION] = {"override", "args", "writes", "pure", "outcomes", "results", "positional", "resume", "steps_aside"},
    [TW_GRAMMAR] = {"override", "extends", "blockers", "plural", "feminine", "article", "elide", "is_singular"},
    [TW_CONDITION] = {"override", "args", "positional"},
    [TW_VERB] = {"override", "args", "writes", "pure", "positional", "resume", "when", "completion", "help"},
    [TW_DATA] = {"fields"},
    [TW_LISTENER] = {"writes", "pure", "resume"},
    [TW_HOOK] = {"writes", "pure"},
};

static bool take_suffix(tw_text *text, const char *suffix) {
  bool has_it = tw_text_ends(*text, tw_text_of(suffix));
  if (has_it) text->length -= strlen(suffix);
  return has_it;
}

static tw_parameters read_parameters(tw_arena *arena, const tw_node *declared) {
  tw_parameters parameters = {.declared = declared != NULL};
  TW_EACH_CHILD(node, tw_expect(arena->context, declared, TW_MAP)) {
    tw_text sort = tw_expect_text(arena->context, node);
    tw_parameter *parameter = TW_PUSH(arena, parameters);
    parameter->name = node->key;
    parameter->optional = take_suffix(&sort, "?");
    parameter->many = take_suffix(&sort, "[]");
    tw_node bare = {.value = tw_string(sort), .position = node->position};
    parameter->sort = (tw_sort)tw_expect_word(arena->context, &bare, "type", tw_sort_names);
  }
  return parameters;
}

static tw_value read_names(tw_arena *arena, const tw_node *map, const char *key) {
  const tw_node *names = tw_child_of_type(arena->context, map, key, TW_SEQUENCE);
  TW_EACH_CHILD(name, names) tw_expect_text(arena->context, name);
  return tw_node_to_value(arena, names);
}

static tw_writes read_writes(tw_arena *arena, const tw_node *declaration) {
  static const char *const keys[] = {"inventory", "world", "flags", "variables", NULL};
  tw_context *context = arena->context;
  const tw_node *writes = tw_child(declaration, "writes");
  tw_allow_keys(context, writes, keys);
  if (tw_optional_boolean(context, declaration, "pure") && (tw_node_count(writes) || tw_child(declaration, "effects")))
    tw_reject(context, declaration,
              TW_FAULT("pure-with-writes", "what is \"pure\" has no \"writes\" and no \"effects\"",
                       "remove \"pure\", or what it changes"));
  return (tw_writes){tw_optional_boolean(context, writes, "inventory"), tw_optional_boolean(context, writes, "world"),
                     read_names(arena, writes, "flags"), read_names(arena, writes, "variables")};
}

static tw_value read_blockers(tw_arena *arena, const tw_node *declaration, tw_text extends) {
  const tw_node *words = tw_child_of_type(arena->context, declaration, "blockers", TW_SEQUENCE);
  if (words && !tw_text_is_any_case(extends, "fr"))
    tw_reject(arena->context, words,
              TW_FAULT("blockers-misplaced", "\"blockers\" needs extends = \"fr\"",
                       "add extends = \"fr\", or remove \"blockers\""));
  tw_items blockers = {0};
  TW_EACH_CHILD(word, words) {
    tw_text text = tw_expect_text(arena->context, word);
    if (!text.length)
      tw_reject(arena->context, word,
                TW_FAULT("blocker-empty", "a blocker cannot be empty", "fill it in, or remove it"));
    tw_items_add(arena, &blockers, tw_string(tw_lower(arena, text)));
  }
  return tw_items_value(blockers);
}

static void read_grammar(tw_arena *arena, tw_extension *extension, const tw_node *declaration) {
  tw_context *context = arena->context;
  tw_language_rules *language = &extension->language;
  tw_allow_keys(context, declaration, declaration_keys[TW_GRAMMAR]);
  tw_check_locale(context, extension->name, extension->position);
  extension->name = tw_normal_locale(arena, extension->name);
  const tw_node *base = tw_child(declaration, "extends");
  if (base) language->extends = tw_expect_text(context, base);
  if (base && !tw_built_in_grammar(language->extends))
    tw_reject(context, base,
              TW_FAULT("grammar-base-unknown", "\"extends\" must name a built-in language, not \"{language:%.*s}\"",
                       "name a language that docs/grammar.md lists"),
              TW_SHOW(language->extends));
  language->blockers = read_blockers(arena, declaration, language->extends);
  for (int rule = 0; rule < TW_LANGUAGE_RULES; rule++) {
    language->has[rule] = tw_optional_boolean(context, declaration, tw_language_rule_names[rule]);
    if (language->has[rule] && !extension->run)
      tw_reject(context, declaration, TW_FAULT("handler-missing", "\"{key:%s}\" needs a handler", "give it a function"),
                tw_language_rule_names[rule]);
  }
}

static tw_value read_function_type(tw_context *context, tw_text name, tw_position position) {
  static const char *const names[] = {"boolean", "number", "string", "any", NULL};
  int type = tw_expect_word(context, &(tw_node){tw_string(name), .position = position}, "type", names);
  return tw_word(type ? names[type] : "bool");
}

static tw_value read_signature(tw_arena *arena, const tw_node *declaration) {
  tw_context *context = arena->context;
  const tw_node *given = tw_child_of_type(context, declaration, "params", TW_SEQUENCE),
                *result = tw_child(declaration, "returns");
  tw_pairs signature = {0};
  tw_items parameters = {0};
  TW_EACH_CHILD(node, given) {
    tw_text name = tw_expect_text(context, node);
    if (!tw_node_next(given, node) && take_suffix(&name, "[]")) tw_put(arena, &signature, "repeats", tw_boolean(true));
    tw_items_add(arena, &parameters, read_function_type(context, name, node->position));
  }
  if (given) tw_put(arena, &signature, "parameters", tw_items_value(parameters));
  if (result)
    tw_put(arena, &signature, "result", read_function_type(context, tw_expect_text(context, result), result->position));
  return tw_pairs_value(signature);
}

/* Its arguments are checked by name, when it is called. */
static tw_value condition_signature(tw_arena *arena) {
  tw_items parameters = {0};
  tw_items_add(arena, &parameters, tw_word("any"));
  tw_pairs signature = {0};
  tw_put(arena, &signature, "parameters", tw_items_value(parameters));
  tw_put(arena, &signature, "repeats", tw_boolean(true));
  tw_put(arena, &signature, "result", tw_word("bool"));
  return tw_pairs_value(signature);
}

static void read_declaration(tw_arena *arena, tw_extension *extension, const tw_node *declaration) {
  tw_context *context = arena->context;
  tw_allow_keys(context, declaration, declaration_keys[extension->kind]);
  extension->takes_entry = tw_optional_boolean(context, declaration, "entry");
  bool is_gameless = extension->kind == TW_FILTER || extension->kind == TW_FUNCTION || extension->kind == TW_PATCH;
  extension->takes_game = !is_gameless || tw_optional_boolean(context, declaration, "game");
  extension->has_condition = tw_optional_boolean(context, declaration, "when");
  extension->has_completion = tw_optional_boolean(context, declaration, "completion");
  tw_optional_text(context, declaration, "help");
  extension->resumes = tw_optional_boolean(context, declaration, "resume");
  extension->steps_aside = tw_optional_boolean(context, declaration, "steps_aside");
  extension->arguments = read_parameters(arena, tw_child(declaration, extension->kind == TW_DATA ? "fields" : "args"));
  /* A word that a player types for a verb with no arguments must not be dropped. */
  extension->arguments.declared |= extension->kind == TW_VERB;
  extension->results = read_parameters(arena, tw_child(declaration, "results"));
  extension->positional = read_names(arena, declaration, "positional");
  TW_EACH_CHILD(name, tw_child(declaration, "positional")) {
    if (!tw_child(tw_child(declaration, "args"), tw_arena_copy(arena, name->written).bytes))
      tw_reject(context, name,
                TW_FAULT("positional-unknown", "\"positional\" names \"{name:%.*s}\", which is not among its args",
                         "add \"{name}\" to \"args\", or remove it here"),
                TW_SHOW(name->written));
  }
  extension->signature =
      extension->kind == TW_CONDITION ? condition_signature(arena) : read_signature(arena, declaration);
  extension->writes = read_writes(arena, declaration);
  extension->outcomes = read_names(arena, declaration, "outcomes");
  extension->effects = tw_child_of_type(context, declaration, "effects", TW_SEQUENCE);
  if (!extension->run && !extension->effects && extension->kind != TW_DATA)
    tw_reject(context, declaration,
              TW_FAULT("handler-missing", "\"{key:%s}\" must be a function", "give it a function"), "run");
}

/* A plugin needs `override` to take one of these. The other filters and functions of templates step aside. */
static const char *const reserved_functions[] = {"pick", "generate", "roll", "between", NULL};
static const char *const reserved_filters[] = {
    "upper",  "lower", "title", "capitalize",   "upper_first", "trim", "replace", "join",
    "slice",  "first", "last",  "length",       "default",     "abs",  "round",   "article",
    "plural", "agree", "elide", "plural_first", "past_tense",  NULL};

static bool is_built_in(const tw_extension *extension) {
  if (extension->kind == TW_GRAMMAR) return tw_built_in_grammar(extension->name) != NULL;
  if (extension->kind == TW_FILTER) return tw_text_among(extension->name, reserved_filters) >= 0;
  if (extension->kind == TW_CONDITION) return tw_text_among(extension->name, tw_story_functions) >= 0;
  return extension->kind == TW_FUNCTION && (tw_text_among(extension->name, reserved_functions) >= 0 ||
                                            tw_text_among(extension->name, tw_story_functions) >= 0);
}

#define TAKEN(where)                                                                                                   \
  TW_FAULT("name-duplicate", "\"{name:%s}\" is already defined " where "; say override = true to replace it",          \
           "say override = true to replace it")

static void check_hooked_event(tw_context *context, const tw_extension *hook) {
  int event = tw_text_among(hook->name, tw_engine_event_names);
  if (event >= 0 && event < TW_HOOKED_EVENTS) return;
  tw_suggestion nearest = tw_suggestion_for(hook->name);
  for (int index = 0; event < 0 && index < TW_HOOKED_EVENTS; index++)
    tw_suggestion_offer(&nearest, tw_text_of(tw_engine_event_names[index]));
  tw_raise(context, "InvalidDefinition", hook->position,
           TW_FAULT("hook-unknown", "\"{name:%s}\" is not an event that can be stopped or changed{meant:%s}",
                    "name an event that docs/hooks.md lists for tw.before, or use tw.on"),
           hook->name.bytes, nearest.name);
}

/* The names that only some kinds cannot have. */
static void check_name_of_kind(tw_context *context, const tw_extension *extension) {
  tw_text name = extension->name;
  if (extension->kind == TW_HOOK) check_hooked_event(context, extension);
  if (extension->kind == TW_VERB && strcspn(name.bytes, " \t\n\"=") < name.length)
    tw_raise(
        context, "InvalidDefinition", extension->position,
        TW_FAULT("name-invalid", "\"{name:%s}\" cannot be typed as a verb: it must be one word", "make it one word"),
        name.bytes);
  if ((extension->kind == TW_DATA || extension->kind == TW_PATCH) && !extension->plugin)
    tw_raise(context, "InvalidDefinition", extension->position,
             TW_FAULT("kind-for-plugins", "only a plugin can define that", "define it in a plugin"));
  if (extension->kind == TW_DATA &&
      (tw_has_field(tw_game_type.fields, name) || tw_has_field(tw_content_type.fields, name)))
    tw_raise(
        context, "InvalidDefinition", extension->position,
        TW_FAULT("name-built-in", "\"{name:%s}\" already means something in a plugin's content", "choose another name"),
        name.bytes);
  /* As steps of a script, these are not compiled as commands. */
  if (extension->overrides && extension->has_built_in_name &&
      (tw_text_is(name, "waitUntil") || tw_text_is(name, "waitEvent")))
    tw_raise(context, "InvalidDefinition", extension->position,
             TW_FAULT("name-built-in", "\"{name:%s}\" cannot be replaced", "choose another name"), name.bytes);
}

/* A mod loads before the game's own plugins, so its override may come before what it replaces. */
static bool awaits_original(const tw_extension *extension) {
  while (extension && extension->overrides) extension = extension->replaced;
  return !extension || extension->shipped;
}

static void check_name(tw_context *context, const tw_extension *first, const tw_extension *extension) {
  const char *name = extension->name.bytes;
  if (!extension->name.length || (extension->kind <= TW_FUNCTION && !tw_is_identifier(extension->name)))
    tw_raise(
        context, "InvalidDefinition", extension->position,
        TW_FAULT("name-invalid", "\"{name:%s}\" is not a name: use letters, digits and _", "use letters, digits and _"),
        name);
  if (extension->kind == TW_MIGRATION && (!extension->plugin || !tw_is_version(extension->name)))
    tw_raise(context, "InvalidDefinition", extension->position,
             TW_FAULT("migration-name-invalid", "a migration is a plugin's, and is named by a version such as \"1.2\"",
                      "name it by a version, in a plugin"));
  check_name_of_kind(context, extension);
  if (extension->overrides || extension->kind == TW_LISTENER || extension->kind == TW_HOOK ||
      extension->kind == TW_PATCH)
    return;
  if (is_built_in(extension))
    tw_raise(context, "InvalidDefinition", extension->position,
             TW_FAULT("name-built-in", "\"{name:%s}\" is built in; say override = true to replace it",
                      "say override = true to replace it"),
             name);
  if (!first || first->shipped || (first->plugin != extension->plugin && awaits_original(first))) return;
  const tw_source *source = first->position.source;
  if (!source) tw_raise(context, "InvalidDefinition", extension->position, TAKEN("by the host"), name);
  tw_raise(context, "InvalidDefinition", extension->position, TAKEN("at {first_file:%s}:{first_line:%u}"), name,
           source->path, first->position.line);
}

/* Whether a definition that has loaded earlier stays above the new one. */
static bool stays_above(const tw_extension *earlier, const tw_edition *edition, const tw_extension *extension) {
  if (!edition || !earlier->overrides || earlier->plugin == extension->plugin) return false;
  if (!extension->overrides) return true;
  return earlier->is_mods && !extension->is_mods && !tw_depends_on(edition, tw_text_of(earlier->plugin));
}

/* A command and an action of one name are called alike, so either may override the other. */
static tw_extension *twin_of(const tw_registry *registry, const tw_extension *extension) {
  if (extension->kind != TW_COMMAND && extension->kind != TW_ACTION) return NULL;
  return tw_names_get(&registry->extensions[extension->kind == TW_COMMAND ? TW_ACTION : TW_COMMAND], extension->name);
}

void tw_register(tw_arena *arena, tw_registry *registry, const tw_edition *edition, tw_extension *extension) {
  if (extension->kind == TW_MIGRATION) return;
  tw_names *names = &registry->extensions[extension->kind];
  tw_extension *above = NULL,
               *below = tw_has_one_definition(extension->kind) ? tw_names_get(names, extension->name) : NULL;
  for (; below && stays_above(below, edition, extension); below = below->replaced) above = below;
  extension->replaced = below || !extension->overrides ? below : twin_of(registry, extension);
  if (above)
    above->replaced = extension;
  else
    tw_names_put(arena, names, extension->name, extension);
  registry->overrides_built_in |= extension->overrides && extension->has_built_in_name;
  if (extension->kind == TW_LISTENER) *TW_PUSH(arena, registry->listeners) = extension;
  if (extension->kind == TW_HOOK) *TW_PUSH(arena, registry->hooks) = extension;
}

static void record(tw_arena *arena, tw_registry *registry, tw_edition *edition, tw_extension *extension) {
  tw_names *own = edition ? &edition->own.extensions[extension->kind] : NULL;
  const tw_extension *first = own ? tw_names_get(own, extension->name) : NULL;
  if (!first) first = tw_names_get(&registry->extensions[extension->kind], extension->name);
  check_name(arena->context, first, extension);
  if (!edition) {
    tw_register(arena, registry, NULL, extension);
    return;
  }
  tw_names_put(arena, own, extension->name, extension);
  *TW_PUSH(arena, edition->definitions) = extension;
}

void tw_define(tw_arena *arena, tw_registry *registry, tw_edition *edition, const tw_definition *definition) {
  const tw_plugin *plugin = edition ? edition->plugin : NULL;
  tw_context *context = arena->context;
  tw_node kind = {.value = tw_word(definition->kind), .position = definition->position};
  tw_extension *extension = TW_NEW(arena, tw_extension);
  *extension =
      (tw_extension){.kind = (tw_extension_kind)tw_expect_word(context, &kind, "kind", tw_extension_kind_names),
                     .name = tw_text_import(arena, definition->name),
                     .plugin = plugin ? plugin->name : NULL,
                     .shipped = plugin && plugin->origin == TW_FROM_TALEWICK,
                     .is_mods = plugin && plugin->origin == TW_FROM_HOST,
                     .position = definition->position,
                     .run = definition->run,
                     .user = definition->user};
  tw_value given = definition->declaration.type == TW_NULL ? tw_map(NULL, 0) : definition->declaration;
  extension->declaration = tw_value_import(arena, given);
  const tw_node *declaration = tw_node_of_value(arena, extension->declaration, definition->position);
  if (extension->kind == TW_GRAMMAR)
    read_grammar(arena, extension, declaration);
  else
    read_declaration(arena, extension, declaration);
  extension->overrides = tw_optional_boolean(context, declaration, "override");
  extension->has_built_in_name = (extension->kind == TW_COMMAND || extension->kind == TW_ACTION) &&
                                 tw_has_field(tw_keyed_command_type.cases, extension->name);
  record(arena, registry, edition, extension);
}

/* A faulty command is declared too, so that its fault does not show again wherever it is used. */
void tw_declare_commands(tw_arena *arena, tw_registry *registry, const tw_node *root) {
  uint32_t errors_before = arena->context->error_count;
  TW_EACH_CHILD(node, tw_remains(tw_validate(&(tw_validator){.scratch = arena}, root, &tw_custom_commands_type))) {
    const tw_extension *defined = tw_registry_find(registry, TW_COMMAND, node->key);
    if (tw_text_is(node->key, "$schema") || (defined && !defined->shipped && !awaits_original(defined))) continue;
    tw_extension *command = TW_NEW(arena, tw_extension);
    *command = (tw_extension){.kind = TW_COMMAND, .name = node->key, .position = node->position};
    command->effects = tw_child(tw_remains(node), "effects");
    /* A plugin that overrides it can then call it. */
    tw_extension *lowest = defined && !defined->shipped ? (tw_extension *)defined : NULL;
    while (lowest && lowest->replaced && !lowest->replaced->shipped) lowest = lowest->replaced;
    if (lowest && lowest->plugin) lowest->replaced = command;
    if (!lowest) tw_names_put(arena, &registry->extensions[TW_COMMAND], node->key, command);
  }
  tw_stop_on_errors(arena->context, errors_before);
}
