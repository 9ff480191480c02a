/* The traits of Yarn's statements, by which saves find them again. */
#include "front/yarn/compiler.h"

/* From what it says, and not from how that is spelt or spaced. The title in visited("Title") and the like is left out,
 * so that renaming a node does not change every line that asks about it. */
static uint64_t hash_expression(uint64_t hash, const tw_yarn_expression *expression) {
  static const char *const about_nodes[] = {"visited", "visited_count", "has_any_content", NULL};
  if (!expression) return hash;
  const char *spelling = tw_yarn_operators[expression->op].spellings[0];
  hash = tw_hash_text(tw_hash_text(hash, tw_text_of(spelling ? spelling : "")), expression->name);
  if (expression->op == TW_YARN_CALL && tw_text_among(expression->name, about_nodes) >= 0) return hash;
  hash = tw_hash_value(hash, expression->value);
  TW_EACH_LINKED(tw_yarn_expression, operand, expression->operands) hash = hash_expression(hash, operand);
  return hash;
}

static uint32_t trait_of_expression(const tw_yarn_expression *expression) {
  return tw_trait_from(hash_expression(TW_HASH_START, expression));
}

uint32_t tw_trait_of_conditions(const tw_yarn_condition *conditions) {
  uint32_t trait = 0;
  TW_EACH_LINKED(tw_yarn_condition, condition, conditions)
    trait = tw_join_traits(trait + condition->is_once, trait_of_expression(condition->test));
  return trait;
}

static uint32_t trait_of_parts(const tw_yarn_part *parts) {
  uint32_t trait = 0;
  TW_EACH_LINKED(tw_yarn_part, part, parts)
    trait = tw_join_traits(trait, part->value ? trait_of_expression(part->value) : tw_trait_of(part->text));
  return trait;
}

tw_traits tw_traits_of_spoken(const tw_yarn_statement *statement) {
  return (tw_traits){tw_has_own_id(statement) ? tw_trait_of(statement->id) : 0, trait_of_parts(statement->parts),
                     .condition = tw_trait_of_conditions(statement->condition)};
}

/* Its kind is its first word, since a command of another name is no rewording of it. */
tw_traits tw_traits_of_command(const tw_yarn_statement *statement) {
  tw_text source = tw_text_trim(statement->source), name = {source.bytes, 0};
  while (name.length < source.length && !tw_is_ascii_space(source.bytes[name.length])) name.length++;
  return (tw_traits){.wording = tw_trait_of(source), .kind = (uint16_t)tw_trait_of(name), .flags = TW_HAS_EFFECT};
}

tw_traits tw_traits_of_statement(const tw_yarn_statement *statement, unsigned flags) {
  tw_text name = statement->variable ? statement->variable->name : statement->name;
  uint32_t wording = statement->value ? tw_join_traits(tw_trait_of(name), trait_of_expression(statement->value))
                                      : tw_trait_of_call(name);
  return (tw_traits){.wording = wording, .flags = (uint16_t)flags};
}
