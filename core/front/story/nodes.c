/* A story's nodes, each of which becomes one block. A faulty node is compiled as far as its remains allow, for the sake
 * of its other faults; tw_required unwinds in silence at a field that it lacks. */
#include "front/story/story_compiler.h"
#include "machine/handler.h"

static const tw_value_type boolean = {.kind = TW_KIND_BOOLEAN};

static tw_instruction *add(tw_story *story, tw_block *block, tw_operation operation, const tw_node *node) {
  return tw_add_instruction(story->program, block, operation, node->position);
}

static void add_continuation(tw_story *story, tw_block *block, const tw_node *continuation) {
  if (tw_is_faulty(continuation)) return;
  bool goes_on = tw_is_word(tw_get_value(continuation, "kind"), "node");
  const tw_block *target = goes_on ? tw_node_block(story, tw_child(continuation, "nodeRef")) : NULL;
  tw_instruction *onward = add(story, block, goes_on ? TW_OP_JUMP : TW_OP_LEAVE, continuation);
  onward->as.target = target;
  onward->traits = (tw_traits){.flags = TW_IMPLIED};
  onward->id = tw_text_of("continuation");
}

static void continue_from(tw_story *story, tw_block *block, const tw_node *node, const char *key) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) add_continuation(story, block, tw_required(story->context, node, key));
  tw_recover(&guard);
}

/* From the words in its first language, since an editor may give the same text another id. NULL is a faulty text. */
static uint32_t trait_of_wording(const tw_wording *wording) {
  uint32_t trait = 0;
  if (!wording || !wording->messages.count) return trait;
  TW_EACH(const tw_segment, segment, wording->messages.items->segments)
    trait = tw_join_traits(trait, tw_trait_of(segment->text));
  return trait;
}

static void name_speaker(tw_story *story, tw_line *line, const tw_node *id) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) line->speaker = tw_story_speaker(story, id);
  tw_recover(&guard);
}

static void compile_dialogue(tw_story *story, tw_block *block, const tw_node *node) {
  tw_line *line = TW_NEW(story->arena, tw_line);
  const tw_node *speaker = tw_child(node, "speakerRef");
  if (speaker) name_speaker(story, line, speaker);
  line->id = line->node = tw_string(tw_id_of(node));
  line->seen_key = tw_seen_key(tw_hash_text(TW_HASH_START, block->key));
  tw_instruction *instruction = add(story, block, TW_OP_LINE, node);
  instruction->as.line = line;
  line->wording =
      tw_compile_story_text(story, instruction, tw_required(story->context, node, "text"), (tw_text){0}, TW_NONE);
  instruction->traits.wording = trait_of_wording(line->wording);
  continue_from(story, block, node, "continuation");
}

static tw_instruction *add_transfer(tw_story *story, tw_block *block, tw_operation operation, const tw_node *node) {
  const tw_block *target = tw_target_block(story, tw_required(story->context, node, "target"));
  tw_instruction *instruction = add(story, block, operation, node);
  instruction->as.target = target;
  instruction->traits = (tw_traits){.wording = tw_trait_of_node(tw_child(node, "target")), .flags = TW_LEADS_ON};
  return instruction;
}

static void compile_jump(tw_story *story, tw_block *block, const tw_node *node) {
  add_transfer(story, block, TW_OP_JUMP, node);
}

static void compile_call(tw_story *story, tw_block *block, const tw_node *node) {
  add_transfer(story, block, TW_OP_CALL, node)->index = story->deepest_call;
  continue_from(story, block, node, "continuation");
}

static void compile_return(tw_story *story, tw_block *block, const tw_node *node) {
  add(story, block, TW_OP_RETURN, node);
}

static void compile_end(tw_story *story, tw_block *block, const tw_node *node) { add(story, block, TW_OP_LEAVE, node); }

/* Marks a `once` option when it is taken, and returns the condition that it has not been. */
static const tw_expression *spend_once(tw_story *story, const tw_block *node, tw_branch *branch, tw_position position) {
  tw_text key = tw_arena_print(story->scratch, "%s/%s", node->key.bytes, branch->name.bytes);
  tw_cell seen = tw_declare_cell(story->arena, &story->program->schema, TW_SEEN, key);
  tw_add_assignment(story->program, branch->block, position, seen, tw_constant(story->arena, tw_boolean(true)));
  return tw_operation_on(story->arena, TW_NOT, tw_cell_expression(story->arena, TW_READ, seen), NULL);
}

static void compile_option(tw_story *story, const tw_block *block, tw_instruction *choice, const tw_node *node) {
  tw_text id = tw_id_of(node);
  tw_option *option = TW_NEW(story->arena, tw_option);
  *option = (tw_option){.offered = choice->operands.count, .id = tw_string(id)};
  tw_branch *branch = tw_add_branch(story->program, choice, id);
  branch->option = option;
  branch->block->traits =
      (tw_traits){tw_trait_of(id), .condition = tw_trait_of_node(tw_child(node, "condition")), .flags = TW_LOCAL_ID};
  const tw_expression *offered = tw_get_boolean(node, "once") ? spend_once(story, block, branch, node->position)
                                                              : tw_constant(story->arena, tw_boolean(true));
  const tw_node *condition = tw_child(node, "condition");
  tw_add_operand(story->program, choice, id,
                 tw_both(story->arena, offered, condition ? tw_compile_as(story, condition, boolean) : NULL));
  tw_text prefix = tw_arena_print(story->scratch, "%s/", id.bytes);
  option->wording =
      tw_compile_story_text(story, choice, tw_required(story->context, node, "text"), prefix, option->offered);
  branch->block->traits.wording = trait_of_wording(option->wording);
  continue_from(story, branch->block, node, "continuation");
}

static void try_option(tw_story *story, const tw_block *block, tw_instruction *choice, const tw_node *node) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) compile_option(story, block, choice, node);
  tw_recover(&guard);
}

static void compile_choice(tw_story *story, tw_block *block, const tw_node *node) {
  tw_instruction *choice = add(story, block, TW_OP_CHOICE, node);
  tw_names options = tw_members_of(story, node, "options");
  TW_EACH(const tw_name, option, options) {
    const tw_node *remains = tw_remains(option->item);
    if (remains) try_option(story, block, choice, remains);
  }
  if (tw_child(node, "fallback"))
    continue_from(story, tw_add_branch(story->program, choice, tw_text_of("nothing offered"))->block, node, "fallback");
}

static void compile_condition(tw_story *story, tw_block *block, const tw_node *node) {
  tw_instruction *instruction = add(story, block, TW_OP_IF, node);
  instruction->traits.condition = tw_trait_of_node(tw_child(node, "condition"));
  tw_branch *then = tw_add_branch(story->program, instruction, tw_text_of("then"));
  then->condition = tw_compile_as(story, tw_required(story->context, node, "condition"), boolean);
  continue_from(story, then->block, node, "then");
  continue_from(story, tw_add_branch(story->program, instruction, tw_text_of("else"))->block, node, "else");
}

static void compile_set(tw_story *story, tw_block *block, const tw_node *node) {
  tw_instruction *instruction = add(story, block, TW_OP_ASSIGN, node);
  instruction->traits.wording = tw_trait_of_node(tw_child(node, "assignments"));
  TW_EACH_SOUND(assignment, tw_child(node, "assignments")) {
    const tw_variable *variable = tw_expect_variable(story, tw_child(assignment, "variableRef"));
    const tw_expression *value = tw_compile_as(story, tw_child(assignment, "value"), variable->type);
    tw_add_operand(story->program, instruction, variable->name, value)->target = variable->cell;
  }
  continue_from(story, block, node, "continuation");
}

/* Command nodes: a story asks the game to do something, and goes on by how it turned out. */

const tw_node *tw_action_field(const tw_names *signatures, const tw_names *definitions, tw_text id, const char *key) {
  const tw_node *field = tw_child(tw_names_get(signatures, id), key);
  return field ? field : tw_child(tw_names_get(definitions, id), key);
}

/* The action that a node names, as one map that is sound throughout. */
static const tw_node *find_action(tw_story *story, const tw_node *node) {
  static const char *const keys[] = {"key", "inputs", "outcomes"};
  tw_text id = tw_required_text(story->context, node, "commandRef");
  const tw_node *declared = tw_names_get(&story->definitions, id);
  if (!declared)
    declared = tw_follow(story, node, "commandRef", "command",
                         story->signatures.count ? &story->signatures : &story->definitions);
  if (tw_is_faulty(declared) || tw_is_faulty(tw_names_get(&story->signatures, id))) tw_unwind(story->context);
  tw_node *action = TW_NEW(story->scratch, tw_node), *fields = TW_NEW_ARRAY(story->scratch, tw_node, TW_COUNT(keys));
  *action = (tw_node){tw_map(NULL, 0), .position = declared->position, .children = fields};
  for (size_t index = 0; index < TW_COUNT(keys); index++) {
    const tw_node *field = tw_action_field(&story->signatures, &story->definitions, id, keys[index]);
    if (field) fields[action->value.length++] = *field;
  }
  if (!tw_child(action, "key")) tw_required(story->context, declared, "key");
  return tw_sound_part(story, action, &tw_story_action_type);
}

static void refuse_strays(tw_story *story, const tw_node *given, const char *what, const tw_names *declared) {
  TW_EACH_CHILD(child, given) {
    tw_text id = tw_id_of(child);
    if (!tw_names_get(declared, id)) tw_reject_unknown(story->context, tw_key_position(child), what, id, declared);
  }
}

static tw_text name_of(const tw_node *member) {
  return tw_child(member, "name") ? tw_get_text(member, "name") : tw_id_of(member);
}

static const tw_expression *argument_for(tw_story *story, const tw_node *node, const tw_node *input) {
  tw_value_type type = tw_read_type(tw_child(input, "valueType"));
  const tw_node *given = tw_child(tw_child(node, "arguments"), tw_id_of(input).bytes);
  const tw_node *fallback = tw_child(input, "defaultValue");
  if (given) return tw_compile_as(story, given, type);
  if (fallback)
    return tw_constant(story->arena,
                       tw_read_value_as(story, tw_sound_part(story, fallback, &tw_story_value_type), type));
  tw_reject(story->context, node,
            TW_FAULT("argument-missing", "input \"{name:%s}\" has no argument here, and no \"defaultValue\"",
                     "add it under \"arguments\", by its id"),
            name_of(input).bytes);
}

static void compile_inputs(tw_story *story, tw_instruction *instruction, const tw_node *node, const tw_node *action) {
  tw_names inputs = tw_members_of(story, action, "inputs");
  refuse_strays(story, tw_sound_child(story, node, "arguments"), "input", &inputs);
  TW_EACH(const tw_name, input, inputs)
    tw_add_operand(story->program, instruction, name_of(input->item), argument_for(story, node, input->item));
}

static void compile_results(tw_story *story, tw_branch *branch, const tw_node *outcome, const tw_node *bindings) {
  tw_names results = tw_members_of(story, outcome, "results");
  refuse_strays(story, bindings, "result", &results);
  TW_EACH(const tw_name, member, results) {
    tw_result result = {name_of(member->item), tw_read_type(tw_child(member->item, "valueType")), NULL};
    const tw_node *binding = tw_child(bindings, member->text.bytes);
    if (binding) result.variable = tw_expect_variable(story, binding);
    if (binding) tw_require_fit(story, binding, result.type, result.variable->type);
    *TW_PUSH(story->arena, branch->results) = result;
  }
}

static void compile_outcomes(tw_story *story, tw_instruction *instruction, const tw_node *node, const tw_node *action) {
  tw_names outcomes = tw_members_of(story, action, "outcomes"), handled = tw_members_of(story, node, "outcomes");
  if (!outcomes.count)
    tw_reject(story->context, tw_child(node, "commandRef"),
              TW_FAULT("outcomes-missing", "this node's command declares no outcomes",
                       "give the command at least one, under \"outcomes\""));
  refuse_strays(story, tw_child(node, "outcomes"), "outcome", &outcomes);
  TW_EACH(const tw_name, outcome, outcomes) {
    const tw_node *handling = tw_names_get(&handled, outcome->text);
    tw_branch *branch = tw_add_branch(story->program, instruction, tw_id_of(outcome->item));
    branch->outcome = name_of(outcome->item);
    compile_results(story, branch, outcome->item, tw_child(handling, "resultBindings"));
    if (handling)
      continue_from(story, branch->block, handling, "continuation");
    else
      branch->block = NULL;
  }
}

/* The start of what is said when an action's inputs do not suit its handler, and the arguments for that. */
#define OF_HANDLER "action \"{action:%s}\"%s%s%s: "
#define HANDLER_WORDS(handler)                                                                                         \
  (handler)->name.bytes, (handler)->plugin ? " of plugin \"" : "", (handler)->plugin ? (handler)->plugin : "",         \
      (handler)->plugin ? "\"" : ""

static void check_input(tw_story *story, const tw_instruction *action, const tw_node *input,
                        const tw_operand *operand) {
  const tw_extension *handler = action->as.invocation->extension;
  const tw_parameter *parameter = tw_parameter_named(&handler->arguments, operand->name);
  if (!parameter) {
    tw_suggestion nearest = tw_suggestion_for(operand->name);
    TW_EACH(const tw_parameter, other, handler->arguments) tw_suggestion_offer(&nearest, other->name);
    tw_raise(story->context, "TypeMismatch", action->position,
             TW_FAULT("argument-unknown", OF_HANDLER "it declares no argument \"{name:%s}\"{meant:%s}",
                      "rename or remove the input \"{name}\""),
             HANDLER_WORDS(handler), operand->name.bytes, nearest.name);
  }
  tw_value_type type = tw_read_type(tw_child(input, "valueType"));
  tw_pair given = {tw_string(operand->name), operand->expression->value};
  tw_parameters only = {(tw_parameter *)parameter, 1, 1, true};
  bool is_known = operand->expression->kind == TW_CONSTANT;
  bool suits =
      is_known
          ? !tw_check_parameters(story->scratch, &story->program->schema, &only, tw_map(&given, 1), "argument").cause
          : !parameter->many && tw_may_be_of_sort(type, parameter->sort);
  if (!suits)
    tw_raise(story->context, "TypeMismatch", action->position,
             TW_FAULT("argument-wrong", OF_HANDLER "argument \"{name:%s}\" must be %s{expected:%s}, not {found:%s}",
                      "make it {expected}"),
             HANDLER_WORDS(handler), operand->name.bytes, parameter->many ? "a list, each item " : "",
             tw_describe_sort(parameter->sort),
             is_known ? tw_describe_value(story->scratch, given.value) : tw_describe_type(story->scratch, type));
}

static void check_inputs(tw_story *story, const tw_instruction *action, const tw_node *inputs) {
  const tw_extension *handler = action->as.invocation->extension;
  if (!handler->arguments.declared) return;
  tw_names given = {0};
  TW_EACH_CHILD(input, inputs) {
    const tw_operand *operand = &action->operands.items[input - inputs->children];
    check_input(story, action, input, operand);
    tw_names_intern(story->scratch, &given, operand->name);
  }
  TW_EACH(const tw_parameter, parameter, handler->arguments) {
    if (!parameter->optional && tw_names_find(&given, parameter->name) == TW_NONE)
      tw_raise(story->context, "TypeMismatch", action->position,
               TW_FAULT("argument-missing", OF_HANDLER "it needs the argument \"{name:%s}\"",
                        "give the command an input called \"{name}\""),
               HANDLER_WORDS(handler), parameter->name.bytes);
  }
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

/* A handler that steps aside leaves to the host an action whose inputs or outcomes are not its own. */
static void hold_against_handler(tw_story *story, const tw_instruction *action, tw_invocation *invocation,
                                 const tw_node *inputs) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) check_inputs(story, action, inputs);
  bool suits = tw_recover(&guard);
  if (!invocation->extension->steps_aside) return;
  if (!suits) tw_guard_dismiss(&guard);
  if (!suits || !ends_alike(action)) invocation->extension = NULL;
}

static void compile_command(tw_story *story, tw_block *block, const tw_node *node) {
  const tw_node *action = find_action(story, node);
  tw_invocation *invocation = TW_NEW(story->arena, tw_invocation);
  invocation->key = tw_get_text(action, "key");
  invocation->extension = tw_registry_find(story->program->registry, TW_ACTION, invocation->key);
  if (invocation->extension && invocation->extension->shipped &&
      tw_names_get(&story->program->host.commands, invocation->key))
    invocation->extension = NULL;
  tw_instruction *instruction = add(story, block, TW_OP_HANDLER, node);
  instruction->as.invocation = invocation;
  instruction->traits = (tw_traits){.wording = tw_trait_of_node(tw_child(node, "arguments")),
                                    .kind = (uint16_t)tw_trait_of(invocation->key)};
  instruction->fingerprint = tw_hash_text(instruction->fingerprint, invocation->key);
  compile_inputs(story, instruction, node, action);
  compile_outcomes(story, instruction, node, action);
  if (invocation->extension) hold_against_handler(story, instruction, invocation, tw_child(action, "inputs"));
}

static void compile_node(void *user, const tw_node *node) {
  static const struct {
    const char *kind;
    void (*compile)(tw_story *, tw_block *, const tw_node *);
  } compilers[] = {{"dialogue", compile_dialogue},
                   {"jump", compile_jump},
                   {"call", compile_call},
                   {"return", compile_return},
                   {"end", compile_end},
                   {"command", compile_command},
                   {"choice", compile_choice},
                   {"condition", compile_condition},
                   {"set", compile_set}};
  tw_story *story = user;
  story->node = tw_id_of(node);
  tw_block *block = tw_program_block(story->program, "%s%s", story->prefix.bytes, story->node.bytes);
  block->traits = (tw_traits){.wording = tw_trait_of(story->node), .kind = TW_NODE_ELEMENT, .flags = TW_NAMED};
  block->group = story->prefix.bytes;
  tw_text kind = tw_get_text(tw_remains(node), "kind");
  for (size_t index = 0; index < TW_COUNT(compilers); index++)
    if (tw_text_is(kind, compilers[index].kind)) compilers[index].compile(story, block, tw_remains(node));
}

void tw_compile_story_nodes(tw_story *story) {
  TW_EACH(const tw_name, node, story->nodes) tw_check_node(story->context, node->item, compile_node, story);
}
