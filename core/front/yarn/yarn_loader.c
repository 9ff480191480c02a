/* What a Yarn program declares: its nodes and its variables. */
#include "document/shape.h"
#include "engine/engine.h"
#include "front/yarn/yarn_compiler.h"
#include "yarn/yarn_values.h"

static const char *type_name(tw_value_type type) {
  if (type.kind == TW_KIND_BOOLEAN) return "bool";
  return type.kind == TW_KIND_INTEGER || type.kind == TW_KIND_NUMBER ? "number" : "string";
}

const tw_yarn_file *tw_parse_yarn(tw_arena *arena, const tw_source *source) {
  (void)arena;
  return (const tw_yarn_file *)source;
}

const tw_source *tw_yarn_source(const tw_yarn_file *file) { return (const tw_source *)file; }

static tw_value tw_yarn_request(const tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources) {
  tw_items files = {0};
  TW_EACH(const tw_yarn_file *const, source, sources->files) {
    tw_pairs file = {0};
    tw_put(scratch, &file, "path", tw_word(tw_yarn_source(*source)->path));
    tw_put(scratch, &file, "text", tw_string(tw_yarn_source(*source)->text));
    tw_items_add(scratch, &files, tw_pairs_value(file));
  }
  tw_pairs variables = {0}, request = {0};
  TW_EACH(const tw_name, name, program->schema.variables_by_name)
    tw_pairs_add(scratch, &variables, name->text, tw_word(type_name(((const tw_variable *)name->item)->type)));
  tw_put(scratch, &request, "files", tw_items_value(files));
  tw_put(scratch, &request, "version", tw_integer(sources->version));
  tw_put(scratch, &request, "functions", tw_yarn_signatures(program, scratch));
  tw_put(scratch, &request, "variables", tw_pairs_value(variables));
  return tw_pairs_value(request);
}

tw_position tw_place_of(const tw_yarn *yarn, tw_value form) {
  tw_value file = tw_value_get(form, "file");
  if (file.type == TW_NULL) return TW_NOWHERE;
  return tw_place_at(tw_yarn_source(yarn->sources->files.items[file.as.integer - 1]),
                     (uint32_t)tw_value_get(form, "line").as.integer,
                     (uint32_t)tw_value_get(form, "column").as.integer);
}

void tw_mention_item(tw_yarn *yarn, tw_text id, tw_position position) {
  tw_schema *schema = &yarn->program->schema;
  if (tw_names_get(&schema->items, id)) return;
  if (schema->rooms.count) tw_require_item(yarn->context, schema, id, position);
  tw_text kept = tw_arena_copy(yarn->arena, id);
  tw_declare_item(yarn->arena, schema, kept);
  tw_declare_shown_name(yarn->program, tw_text_of("item"), kept, tw_plain_label(yarn->arena, kept));
}

static void report_problems(tw_yarn *yarn) {
  /* The parser itself failed. */
  if (yarn->parsed.type == TW_SEQUENCE)
    tw_raise(yarn->context, "LimitExceeded", tw_place_at(tw_yarn_source(yarn->sources->files.items[0]), 1, 1), "%.*s",
             TW_SHOW(tw_string_text(yarn->parsed.as.items[2])));
  static const char *const codes[] = {"InvalidDefinition", "UnknownName", "TypeMismatch", NULL};
  uint32_t errors_before = yarn->context->error_count;
  tw_value problems = tw_value_get(yarn->parsed, "problems");
  TW_EACH_ITEM(problem, problems) {
    tw_text message = tw_text_in(*problem, "message");
    int code = tw_text_among(tw_text_in(*problem, "code"), codes);
    if (code < 0)
      tw_warn(yarn->program, tw_place_of(yarn, *problem), "%.*s", TW_SHOW(message));
    else
      tw_complain(yarn->context, codes[code], tw_place_of(yarn, *problem), "%.*s", TW_SHOW(message));
  }
  tw_stop_on_errors(yarn->context, errors_before);
}

static void declare_node(tw_yarn *yarn, tw_value form) {
  tw_program *program = yarn->program;
  tw_text name = tw_text_in(form, "name");
  tw_yarn_node *node = tw_names_item(yarn->arena, &yarn->kept->nodes, name, sizeof *node);
  node->block = tw_program_block(program, TW_YARN_KEY, TW_SHOW(name));
  node->block->owner = node;
  node->is_tracked = tw_is_set(form, "is_tracked");
  node->visits = tw_declare_cell(yarn->arena, &program->schema, TW_COUNTERS, node->block->key);
  if (!tw_is_set(form, "is_entry")) return;
  tw_story_entry *entry = TW_NEW(yarn->arena, tw_story_entry);
  *entry = (tw_story_entry){node->block, tw_place_of(yarn, form), tw_names_get(&program->entries, name)};
  tw_names_put(yarn->arena, &program->entries, name, entry);
}

/* A constant, or a negated one. */
static tw_value initial_value(tw_yarn *yarn, tw_value form) {
  bool is_negated = tw_is_word(tw_value_get(form, "op"), "negate");
  tw_value value = tw_value_get(is_negated ? tw_value_get(form, "operands").as.items[0] : form, "value");
  if (!tw_is_numeric(value)) return tw_value_copy(yarn->arena, value);
  return tw_tidy_float(tw_float(is_negated ? -tw_as_float(value) : tw_as_float(value)));
}

static void declare_variable(tw_yarn *yarn, tw_value form) {
  tw_schema *schema = &yarn->program->schema;
  tw_text name = tw_arena_copy(yarn->arena, tw_text_in(form, "name")), type = tw_text_in(form, "type");
  bool is_smart = tw_is_set(form, "is_smart");
  const tw_variable *shared = tw_names_get(&schema->variables_by_name, name);
  tw_value initial = is_smart ? tw_null() : initial_value(yarn, tw_value_get(form, "value"));
  if (shared && !tw_value_identical(shared->initial, initial))
    tw_complain(
        yarn->context, "InvalidDefinition", tw_place_of(yarn, form),
        "variable \"%s\" is already declared at %s:%u; two stories share one only if its type and initial value agree",
        name.bytes, shared->position.source->path, shared->position.line);
  if (is_smart)
    tw_names_put(yarn->scratch, &yarn->smart_variables, name, tw_new_expression(yarn->arena, TW_CONSTANT, TW_NOWHERE));
  if (shared || is_smart) return;
  tw_text key = tw_arena_print(yarn->scratch, "yarn:$%s", name.bytes);
  tw_variable *variable = TW_NEW(yarn->arena, tw_variable);
  *variable = (tw_variable){name, tw_declare_cell(yarn->arena, schema, TW_VARIABLES, key), .initial = initial,
                            .position = tw_place_of(yarn, form)};
  variable->type.kind = tw_text_is(type, "number") ? TW_KIND_FLOAT
                        : tw_text_is(type, "bool") ? TW_KIND_BOOLEAN
                                                   : TW_KIND_STRING;
  schema->cells[TW_VARIABLES].items[variable->cell.index].item = variable;
  tw_names_put(yarn->arena, &schema->variables_by_name, name, variable);
  tw_names_put(yarn->arena, &schema->variables_by_key, key, variable);
}

tw_yarn *tw_declare_yarn(tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources) {
  tw_value parsed =
      tw_engine_parse((tw_engine *)scratch->context, "yarn", tw_yarn_request(program, scratch, sources), scratch);
  tw_yarn *yarn = TW_NEW(scratch, tw_yarn);
  *yarn = (tw_yarn){scratch->context,
                    program,
                    program->arena,
                    scratch,
                    sources,
                    parsed,
                    .kept = TW_NEW(program->arena, tw_yarn_program)};
  report_problems(yarn);
  yarn->kept->outcome = tw_declare_cell(yarn->arena, &program->schema, TW_VARIABLES, tw_text_of("yarn:/outcome"));
  yarn->kept->result_names = tw_declare_cell(yarn->arena, &program->schema, TW_VARIABLES, tw_text_of("yarn:/results"));
  tw_value nodes = tw_value_get(parsed, "nodes"), variables = tw_value_get(parsed, "variables");
  TW_EACH_ITEM(node, nodes) declare_node(yarn, *node);
  TW_EACH_ITEM(variable, variables) declare_variable(yarn, *variable);
  return yarn;
}

static void compile_node(tw_yarn *yarn, tw_value form) {
  const tw_yarn_node *node = tw_names_get(&yarn->kept->nodes, tw_text_in(form, "name"));
  yarn->title = tw_text_in(form, "title");
  tw_compile_statements(yarn, node->block, tw_value_get(form, "body"));
  tw_add_performance(yarn->program, node->block, tw_place_of(yarn, form), &tw_returning, NULL)->id = tw_text_of("===");
}

static void compile_smart_variable(tw_yarn *yarn, tw_value form) {
  tw_expression *definition = tw_names_get(&yarn->smart_variables, tw_text_in(form, "name"));
  if (definition) *definition = *tw_compile_yarn_expression(yarn, tw_value_get(form, "value"));
}

/* A fault costs only its own node or variable, so that one load reports them all. */
static void attempt(tw_yarn *yarn, void (*compile)(tw_yarn *, tw_value), tw_value form) {
  tw_guard guard;
  TW_ATTEMPT(yarn->context, &guard) compile(yarn, form);
  tw_recover(&guard);
}

void tw_compile_yarn(tw_yarn *yarn) {
  tw_value nodes = tw_value_get(yarn->parsed, "nodes"), variables = tw_value_get(yarn->parsed, "variables");
  yarn->language = yarn->sources->language.length ? yarn->sources->language : yarn->program->language;
  TW_EACH_ITEM(variable, variables) attempt(yarn, compile_smart_variable, *variable);
  TW_EACH_ITEM(node, nodes) attempt(yarn, compile_node, *node);
}

void tw_start_with_yarn(tw_yarn *yarn) {
  const tw_yarn_node *first = tw_names_get(&yarn->kept->nodes, tw_text_of("Start"));
  const tw_instruction *opening = first && first->block->instructions.count ? first->block->instructions.items : NULL;
  if (!first || (opening && opening->position.source->plugin))
    first = tw_names_get(&yarn->kept->nodes, tw_text_in(yarn->parsed, "first"));
  tw_position position = tw_place_at(tw_yarn_source(yarn->sources->files.items[0]), 1, 1);
  tw_block *block = tw_program_block(yarn->program, TW_START_KEY);
  if (first) tw_add_instruction(yarn->program, block, TW_OP_STORY, position)->as.target = first->block;
  tw_add_instruction(yarn->program, block, TW_OP_FINISH, position);
}
