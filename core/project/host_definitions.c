/* .ysls.json files, in which a game tells Yarn's tools of its own commands and functions. */
#include "document/lenient_json.h"
#include "document/shape.h"
#include "project/project_files.h"

bool tw_is_definitions_file(const char *path) {
  tw_text whole = tw_text_of(path);
  size_t length = strlen(TW_DEFINITIONS_ENDING);
  return whole.length >= length &&
         tw_text_is_any_case(tw_text_from(whole, whole.length - length), TW_DEFINITIONS_ENDING);
}

/* Yarn's name for a type. An instance, an enum or anything else passes for any. */
static tw_value type_named(const tw_node *type) {
  static const char *const names[][2] = {{"string", "string"}, {"number", "number"}, {"float", "number"},
                                         {"int", "number"},    {"bool", "bool"},     {"boolean", "bool"}};
  for (size_t index = 0; tw_node_is(type, TW_STRING) && index < TW_COUNT(names); index++)
    if (tw_text_is_any_case(type->written, names[index][0])) return tw_word(names[index][1]);
  return tw_word("any");
}

static void read_parameters(tw_arena *arena, tw_pairs *signature, const tw_node *parameters) {
  tw_items types = {0};
  int64_t optional = 0;
  bool repeats = false;
  TW_EACH_CHILD(parameter, tw_expect(arena->context, parameters, TW_SEQUENCE)) {
    const tw_node *is_params = tw_child_in_any_case(tw_expect(arena->context, parameter, TW_MAP), "isparamsarray");
    repeats = is_params && tw_flag_is_true(is_params->value);
    if (!repeats) optional = tw_child_in_any_case(parameter, "defaultvalue") ? optional + 1 : 0;
    tw_items_add(arena, &types, type_named(tw_child_in_any_case(parameter, "type")));
  }
  tw_put(arena, signature, "parameters", tw_items_value(types));
  tw_put(arena, signature, "optional", tw_integer(optional));
  if (repeats) tw_put(arena, signature, "repeats", tw_boolean(true));
}

static tw_value read_signature(tw_arena *arena, const tw_node *entry) {
  tw_pairs signature = {0};
  const tw_node *parameters = tw_child_in_any_case(entry, "parameters"),
                *result = tw_child_in_any_case(entry, "returntype");
  if (parameters) read_parameters(arena, &signature, parameters);
  if (!result) result = tw_child_in_any_case(tw_child_in_any_case(entry, "return"), "type");
  if (result) tw_put(arena, &signature, "result", type_named(result));
  return tw_pairs_value(signature);
}

static void read_entries(tw_arena *arena, tw_names *into, const tw_node *entries) {
  tw_context *context = arena->context;
  TW_EACH_CHILD(entry, tw_expect(context, entries, TW_SEQUENCE)) {
    const tw_node *name = tw_child_in_any_case(tw_expect(context, entry, TW_MAP), "yarnname");
    tw_value signature = read_signature(arena, entry);
    tw_text text = tw_expect_text(context, name ? name : tw_required(context, entry, "yarnName"));
    *(tw_value *)tw_names_item(arena, into, text, sizeof signature) = signature;
  }
}

void tw_read_definitions(tw_project_files *files, const void *path) {
  tw_program *program = &files->project->content.program;
  const tw_source *source = tw_snapshot_source(&files->project->snapshot, path);
  const tw_node *root = tw_parse_lenient_json(source, (tw_document_memory){files->scratch, files->scratch});
  read_entries(program->arena, &program->host.commands,
               tw_child_in_any_case(tw_expect(files->context, root, TW_MAP), "commands"));
  read_entries(program->arena, &program->host.functions, tw_child_in_any_case(root, "functions"));
  program->host.exist = true;
}

void tw_read_definitions_in(tw_project_files *files, const char *folder) {
  tw_paths inside;
  tw_list_folder(&files->project->snapshot.reader, files->scratch, folder, &inside);
  TW_EACH(const char *, path, inside) {
    if (tw_is_definitions_file(*path)) tw_try_file(files, tw_read_definitions, *path);
  }
}
