/* Command nodes: a story asks the game to do something, and goes on by how it turned out. */
#include "front/story/story_compiler.h"
#include "machine/handler.h"

/* The signature and the readable key are kept apart in a story, and either place may hold the whole definition. */
typedef struct definition {
  const tw_node *signature, *content;
} definition;

static const tw_node *part_of(definition action, const char *key) {
  const tw_node *part = tw_child(action.signature, key);
  return part ? part : tw_child(action.content, key);
}

static definition find_definition(tw_story *story, const tw_node *node) {
  tw_text id = tw_required_text(story->context, node, "commandRef");
  definition action = {tw_names_get(&story->signatures, id), tw_names_get(&story->definitions, id)};
  if (!action.signature && !action.content)
    tw_follow(story, node, "commandRef", "command", story->signatures.count ? &story->signatures : &story->definitions);
  if (!part_of(action, "key")) tw_required(story->context, action.content ? action.content : action.signature, "key");
  return action;
}

static void refuse_strays(tw_story *story, const tw_node *given, const char *what, const tw_names *declared) {
  TW_EACH_CHILD(child, given) {
    tw_text id = tw_id_of(story, child);
    if (!tw_names_get(declared, id)) tw_reject_unknown(story->context, tw_key_position(child), what, id, declared);
  }
}

static tw_text name_of(tw_story *story, const tw_node *member) {
  return tw_child(member, "name") ? tw_required_text(story->context, member, "name") : tw_id_of(story, member);
}

static const tw_expression *argument_for(tw_story *story, const tw_node *node, const tw_node *input) {
  tw_value_type type = tw_read_type(story, tw_child(input, "valueType"));
  const tw_node *given = tw_child(tw_child(node, "arguments"), tw_id_of(story, input).bytes);
  const tw_node *fallback = tw_child(input, "defaultValue");
  if (given) return tw_compile_as(story, given, type);
  if (fallback) return tw_constant(story->arena, tw_read_value_as(story, fallback, type));
  tw_reject(story->context, node, "input \"%s\" has no argument here, and no \"defaultValue\"",
            name_of(story, input).bytes);
}

static void compile_inputs(tw_story *story, tw_instruction *instruction, const tw_node *node, const tw_node *declared) {
  tw_names inputs = tw_index_collection(story, declared);
  refuse_strays(story, tw_child_of_type(story->context, node, "arguments", TW_MAP), "input", &inputs);
  TW_EACH(const tw_name, input, inputs)
    tw_add_operand(story->program, instruction, name_of(story, input->item), argument_for(story, node, input->item));
}

static void compile_results(tw_story *story, tw_branch *branch, const tw_node *declared, const tw_node *bindings) {
  tw_names results = tw_index_collection(story, declared);
  refuse_strays(story, bindings, "result", &results);
  TW_EACH(const tw_name, member, results) {
    tw_result result = {name_of(story, member->item), tw_read_type(story, tw_child(member->item, "valueType")), NULL};
    const tw_node *binding = tw_child(bindings, member->text.bytes);
    if (binding) result.variable = tw_expect_variable(story, binding);
    if (binding) tw_require_fit(story, binding, result.type, result.variable->type);
    *TW_PUSH(story->arena, branch->results) = result;
  }
}

static void compile_outcomes(tw_story *story, tw_instruction *instruction, const tw_node *node,
                             const tw_node *declared) {
  tw_names outcomes = tw_index_collection(story, declared);
  if (!outcomes.count) tw_reject(story->context, node, "this node's command declares no outcomes");
  const tw_node *given = tw_required(story->context, node, "outcomes");
  tw_names handled = tw_index_collection(story, given);
  refuse_strays(story, given, "outcome", &outcomes);
  TW_EACH(const tw_name, outcome, outcomes) {
    const tw_node *handling = tw_names_get(&handled, outcome->text);
    tw_branch *branch = tw_add_branch(story->program, instruction, tw_id_of(story, outcome->item));
    branch->outcome = name_of(story, outcome->item);
    const tw_node *bindings = tw_child_of_type(story->context, handling, "resultBindings", TW_MAP);
    compile_results(story, branch, tw_child(outcome->item, "results"), bindings);
    if (handling)
      tw_compile_continuation(story, branch->block, tw_required(story->context, handling, "continuation"));
    else
      branch->block = NULL;
  }
}

/* NULL if the story's input can be what the handler declares, else why not. */
static const char *check_input(tw_story *story, const tw_extension *handler, const tw_node *input,
                               const tw_operand *operand) {
  const tw_parameter *parameter = tw_parameter_named(&handler->arguments, operand->name);
  tw_value_type type = tw_read_type(story, tw_child(input, "valueType"));
  if (parameter && operand->expression->kind != TW_CONSTANT)
    return !parameter->many && tw_may_be_of_sort(type, parameter->sort)
               ? NULL
               : tw_arena_print(story->scratch, "argument \"%s\" must be %s%s, not %s", operand->name.bytes,
                                parameter->many ? "a list, each item " : "", tw_describe_sort(parameter->sort),
                                tw_describe_type(story->scratch, type))
                     .bytes;
  tw_parameters only = parameter ? (tw_parameters){(tw_parameter *)parameter, 1, 1, true} : handler->arguments;
  tw_pair given = {tw_string(operand->name), operand->expression->value};
  return tw_check_parameters(story->scratch, &story->program->schema, &only, tw_map(&given, 1), "argument");
}

static const char *check_inputs(tw_story *story, const tw_instruction *action, const tw_node *inputs) {
  const tw_extension *handler = action->as.invocation->extension;
  if (!handler->arguments.declared) return NULL;
  tw_names given = {0};
  TW_EACH_CHILD(input, inputs) {
    const tw_operand *operand = &action->operands.items[input - inputs->children];
    const char *fault = check_input(story, handler, input, operand);
    if (fault) return fault;
    tw_names_intern(story->scratch, &given, operand->name);
  }
  TW_EACH(const tw_parameter, parameter, handler->arguments) {
    if (!parameter->optional && tw_names_find(&given, parameter->name) == TW_NONE)
      return tw_arena_print(story->scratch, "it needs the argument \"%s\"", parameter->name.bytes).bytes;
  }
  return NULL;
}

static bool ends_alike(const tw_instruction *action) {
  const tw_extension *handler = action->as.invocation->extension;
  uint32_t known = 0;
  TW_EACH(const tw_branch, branch, action->branches) {
    for (uint32_t index = 0; index < handler->outcomes.length; index++)
      known += tw_value_identical(handler->outcomes.as.items[index], tw_string(branch->outcome));
    TW_EACH(const tw_result, result, branch->results) {
      const tw_parameter *declared = tw_parameter_named(&handler->results, result->name);
      if (!declared || !tw_may_be_of_sort(result->type, declared->sort)) return false;
    }
  }
  return known == handler->outcomes.length && known == action->branches.count;
}

static void hold_against_handler(tw_story *story, const tw_instruction *action, tw_invocation *invocation,
                                 const tw_node *inputs) {
  const tw_extension *handler = invocation->extension;
  const char *fault = check_inputs(story, action, inputs);
  if (handler->steps_aside && (fault || !ends_alike(action)))
    invocation->extension = NULL;
  else if (fault)
    tw_complain(story->context, "TypeMismatch", action->position, "action \"%s\"%s%s%s: %s", handler->name.bytes,
                handler->plugin ? " of plugin \"" : "", handler->plugin ? handler->plugin : "",
                handler->plugin ? "\"" : "", fault);
}

void tw_compile_game_action(tw_story *story, tw_block *block, const tw_node *node) {
  definition action = find_definition(story, node);
  tw_invocation *invocation = TW_NEW(story->arena, tw_invocation);
  invocation->key = tw_expect_text(story->context, part_of(action, "key"));
  invocation->extension = tw_registry_find(story->program->registry, TW_ACTION, invocation->key);
  tw_instruction *instruction = tw_add_instruction(story->program, block, TW_OP_HANDLER, node->position);
  instruction->as.invocation = invocation;
  instruction->fingerprint = tw_hash_text(instruction->fingerprint, invocation->key);
  compile_inputs(story, instruction, node, part_of(action, "inputs"));
  compile_outcomes(story, instruction, node, part_of(action, "outcomes"));
  if (invocation->extension) hold_against_handler(story, instruction, invocation, part_of(action, "inputs"));
}
