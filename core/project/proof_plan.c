/* What a proof is asked: its entries, its goals, and what must never hold. Each list comes from an option, or else from
 * the project's prove.yaml. */
#include "format/format.h"
#include "front/yarn/yarn_claims.h"
#include "index/index.h"
#include "project/project_files.h"

#define CHANNEL_MARK " on "

typedef struct planner {
  tw_project_files *files;
  tw_content *content;
  const tw_node *declared; /* NULL if the project has no such file */
  tw_claim_compiler claims;
} planner;

typedef void (*adder)(planner *plan, const tw_lone_text *written);

/* ---- Entries ---- */

/* The name of a graph story's entry may itself hold " on ". */
static tw_proof_entry split_entry(const tw_program *program, tw_text text) {
  tw_proof_entry entry = {.name = text};
  if (tw_names_get(&program->entries, text)) return entry;
  for (size_t at = 0; at < text.length; at++) {
    if (!tw_text_starts(tw_text_from(text, at), tw_text_of(CHANNEL_MARK))) continue;
    entry.name = tw_text_trim(tw_text_slice(text, 0, at));
    entry.channel = tw_text_trim(tw_text_from(text, at + strlen(CHANNEL_MARK)));
  }
  return entry;
}

static bool has_entry(const tw_proof_entries *entries, tw_proof_entry wanted) {
  TW_EACH(const tw_proof_entry, entry, *entries) {
    if (tw_text_equal(entry->name, wanted.name) && tw_text_equal(entry->channel, wanted.channel)) return true;
  }
  return false;
}

static void add_entry(planner *plan, const tw_lone_text *written) {
  tw_context *context = plan->files->context;
  tw_content *content = plan->content;
  tw_proof_entry entry = split_entry(&content->program, tw_text_trim(written->text));
  if (!tw_names_get(&content->program.entries, entry.name))
    tw_reject_unknown(context, written->position, "story entry", entry.name, &content->program.entries);
  /* This refuses a name that two entries have. */
  tw_require_entry(context, &content->program, entry.name);
  if (entry.channel.length && memchr(entry.channel.bytes, '\n', entry.channel.length))
    tw_raise(
        context, "InvalidDefinition", written->position,
        TW_FAULT("channel-invalid", "the name of a channel must be on one line here", "give each entry its own item"));
  tw_index_use(context, "entry", entry.name, "starts", written->position);
  if (has_entry(&content->proof_plan.entries, entry)) return;
  *TW_PUSH(&content->arena, content->proof_plan.entries) =
      (tw_proof_entry){tw_arena_copy(&content->arena, entry.name),
                       tw_arena_copy(&content->arena, entry.channel.length ? entry.channel : tw_text_of("")),
                       !entry.channel.length && tw_is_opening_entry(content, entry.name)};
}

/* ---- Expressions ---- */

static void add_claim(planner *plan, tw_claims *claims, const tw_lone_text *written) {
  tw_arena *arena = &plan->content->arena;
  tw_index_use(plan->files->context, "claim", written->text, "reads", written->position);
  tw_claim claim = {.condition = tw_compile_claim(&plan->claims, written),
                    .written = tw_string(tw_arena_copy(arena, tw_text_trim(written->text))),
                    .position = written->is_in_file ? written->position : TW_NOWHERE};
  *TW_PUSH(arena, *claims) = claim;
}

static void add_goal(planner *plan, const tw_lone_text *written) {
  add_claim(plan, &plan->content->proof_plan.goals, written);
}

static void add_never(planner *plan, const tw_lone_text *written) {
  add_claim(plan, &plan->content->proof_plan.never, written);
}

/* All the text in which a flag or an item may be named without the schema learning of it. */
static void gather_sources(planner *plan) {
  tw_project_files *files = plan->files;
  TW_EACH(const tw_yarn_file *const, file, files->yarn.files)
    TW_APPEND(files->scratch, plan->claims.sources, const tw_source *, tw_yarn_source(*file));
  TW_EACH(tw_plugin *const, plugin, plan->content->plugins.loaded) {
    tw_sources code = tw_code_of_plugin(files->scratch, *plugin);
    TW_EACH(const tw_source *const, source, code) *TW_PUSH(files->scratch, plan->claims.sources) = *source;
  }
}

/* ---- The lists ---- */

/* A fault costs only its own item, so that one load reports them all. */
static void attempt(planner *plan, adder add, const tw_lone_text *written) {
  tw_guard guard;
  TW_ATTEMPT(plan->files->context, &guard) add(plan, written);
  tw_recover(&guard);
}

/* An option is in no file, so it stands as one of its own, with a name such as "goals[2]". */
static tw_lone_text text_of_option(planner *plan, const char *key, size_t index, const char *given) {
  tw_arena *arena = &plan->content->arena;
  tw_source *source = TW_NEW(arena, tw_source);
  source->path = tw_arena_print(arena, "%s[%zu]", key, index + 1).bytes;
  source->text = tw_text_import(arena, given);
  return (tw_lone_text){source->text, tw_place_at(source, 1, 1), false};
}

/* `given` is NULL unless an option takes the place of the list that is declared under `key`. */
static void add_list(planner *plan, const char *key, const char *const *given, adder add) {
  for (size_t index = 0; given && given[index]; index++) {
    tw_lone_text written = text_of_option(plan, key, index, given[index]);
    attempt(plan, add, &written);
  }
  TW_EACH_SOUND(item, given ? NULL : tw_child(plan->declared, key))
  attempt(plan, add, &(tw_lone_text){item->written, item->position, true});
}

/* Gives what is sound of the file, and complains of the rest. */
static const tw_node *read_declared(tw_project_files *files) {
  tw_snapshot *snapshot = &files->project->snapshot;
  const tw_node *root = tw_snapshot_document(snapshot, tw_snapshot_source(snapshot, files->proof_file), files->scratch);
  return tw_remains(tw_validate(&(tw_validator){.scratch = files->scratch}, root, &tw_proof_file_type));
}

void tw_plan_proof(tw_project_files *files) {
  static const tw_prove_options none;
  const tw_prove_options *options = files->project->proof_options ? files->project->proof_options : &none;
  tw_content *content = &files->project->content;
  uint32_t errors_before = files->context->error_count;
  planner plan = {files,
                  content,
                  files->proof_file ? read_declared(files) : NULL,
                  {&content->program, files->scratch, .yarn = files->linked_yarn}};
  gather_sources(&plan);
  add_list(&plan, "entries", options->entries, add_entry);
  add_list(&plan, "goals", options->goals, add_goal);
  add_list(&plan, "never", options->never, add_never);
  tw_stop_on_errors(files->context, errors_before);
  if (!content->proof_plan.entries.count && files->linked_yarn && !content->adventure)
    tw_find_default_entries(files, &content->proof_plan);
}
