/* Calls of a function that nothing defines, as when a tool reads a story without its host. Such a call fails in play.
 * A proof tries a few results for it, and its replays force those like any other chance. */
#include "front/yarn/compiler.h"
#include "machine/chance.h"
#include "yarn/yarn_values.h"

#define UNKNOWN_FUNCTION                                                                                               \
  TW_FAULT("function-unknown", "no plugin defines the function \"{id:%s}\"{meant:%s}",                                 \
           "define it in a plugin; if the host defines it, declare it in a .ysls.json file")

typedef struct missing {
  const char *name;
  tw_items samples;
  bool is_only_shown;
} missing;

static tw_value call_missing(tw_machine *machine, const tw_expression *call) {
  const missing *function = call->data;
  tw_watcher *watcher = machine->world.watcher;
  if (!machine->is_proving && !machine->world.forced)
    tw_raise(machine->context, "UnknownName", call->position, UNKNOWN_FUNCTION, function->name, "");
  for (uint32_t index = 0; index < call->operands.count; index++) tw_operand_of(machine, call, index);
  if (watcher && !function->is_only_shown && function->samples.items->type != TW_BOOLEAN)
    watcher->simplify(
        watcher,
        tw_arena_print(&machine->scratch, "the host's function %s was tried with only a few results", function->name)
            .bytes);
  tw_chance chance = tw_logic_chance(machine);
  return function->samples.items[chance.below(chance.user, function->is_only_shown ? 1 : function->samples.count)];
}

static void add_sample(tw_yarn *yarn, missing *function, tw_value sample) {
  TW_EACH(const tw_value, earlier, function->samples) {
    if (tw_value_identical(*earlier, sample)) return;
  }
  tw_items_add(yarn->arena, &function->samples, sample);
}

static void add_usual_samples(tw_yarn *yarn, missing *function, tw_yarn_kind kind) {
  static const int64_t numbers[] = {0, 1, 1000};
  for (size_t index = 0; kind == TW_YARN_NUMBER && index < TW_COUNT(numbers); index++)
    add_sample(yarn, function, tw_integer(numbers[index]));
  for (int truth = 0; kind == TW_YARN_BOOL && truth < 2; truth++) add_sample(yarn, function, tw_boolean(truth));
  if (!function->samples.count) add_sample(yarn, function, tw_word(""));
}

/* A tool takes the word of a .ysls.json file, but a host that plays the story is told what it has yet to define. */
static bool is_vouched_for(const tw_yarn *yarn, tw_text name) {
  const tw_program *program = yarn->program;
  bool is_for_tool = yarn->context->index || program->lists_texts || program->is_for_proof;
  return is_for_tool && tw_names_get(&program->host.functions, name);
}

const tw_expression *tw_compile_missing_call(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_text name = tw_arena_copy(yarn->arena, syntax->name);
  const tw_names *known = tw_yarn_function_names(yarn);
  bool has_namesake = tw_names_find(known, name) != TW_NONE && !tw_names_get(&yarn->program->host.functions, name);
  if (has_namesake)
    tw_warn(yarn->program, syntax->position,
            TW_FAULT("function-unknown", "Talewick's \"{id:%s}\" takes other arguments, and no plugin defines another",
                     "mend the arguments; if the host defines it, declare it in a .ysls.json file"),
            name.bytes);
  else if (!is_vouched_for(yarn, name))
    tw_warn(yarn->program, syntax->position, UNKNOWN_FUNCTION, name.bytes,
            tw_yarn_suggestion(&yarn->check, name, known));
  missing *function = TW_NEW(yarn->arena, missing);
  function->name = name.bytes;
  add_usual_samples(yarn, function, tw_kind_of(&yarn->check, syntax));
  return tw_computed(yarn, syntax, call_missing, function);
}

void tw_note_use_of_call(tw_yarn *yarn, const tw_expression *call, const tw_expression *other) {
  if (call->compute != call_missing) return;
  missing *function = (missing *)call->data;
  function->is_only_shown = !other;
  if (!other || other->kind != TW_CONSTANT) return;
  if (other->value.type == TW_STRING && function->samples.items->type == TW_STRING) {
    add_sample(yarn, function, other->value);
    add_sample(yarn, function, tw_word("?"));
  }
  for (int step = -1; tw_is_numeric(other->value) && step <= 1; step++)
    add_sample(yarn, function, tw_float(tw_as_float(other->value) + (float)step));
}
