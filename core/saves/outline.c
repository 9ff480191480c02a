/* Making the outline of a program, and finding things in an outline. */
#include "saves/outline.h"

#include "base/random.h"
#include "machine/machine.h"
#include "saves/flow.h"
#include <math.h>

/* ---- Lookups, by open addressing ---- */

struct tw_lookup_slot {
  uint32_t check; /* a token, or a part of a key's hash; 0 in a free slot */
  uint32_t element;
};

static tw_lookup lookup_for(tw_arena *arena, size_t count) {
  size_t size = 4;
  while (size < count + count / 2) size *= 2;
  return (tw_lookup){TW_NEW_ARRAY(arena, struct tw_lookup_slot, size), (uint32_t)size - 1};
}

static struct tw_lookup_slot *slot_for(const tw_lookup *lookup, uint32_t start, uint32_t check) {
  struct tw_lookup_slot *slot = &lookup->slots[start & lookup->mask];
  while (slot->check && slot->check != check) slot = &lookup->slots[++start & lookup->mask];
  return slot;
}

static void add_token(tw_lookup *lookup, uint32_t token, uint32_t element) {
  if (!token) return;
  struct tw_lookup_slot *slot = slot_for(lookup, token, token);
  *slot = (struct tw_lookup_slot){token, slot->check && slot->element != element ? TW_NONE : element};
}

static uint32_t find_token(const tw_lookup *lookup, uint32_t token) {
  const struct tw_lookup_slot *slot = slot_for(lookup, token, token);
  return slot->check ? slot->element : TW_NONE;
}

uint32_t tw_find_token(const tw_outline *outline, uint32_t token) { return find_token(&outline->by_token, token); }

uint64_t tw_hash_key(tw_text key) { return tw_hash_text(TW_HASH_START, key) >> (64 - TW_KEY_BITS) | 1; }

static uint32_t check_of(tw_key_role role, uint64_t hash) { return (uint32_t)(hash >> 12) << 2 | (role + 1); }

void tw_index_keys(tw_arena *arena, tw_outline *outline) {
  size_t count = 0;
  TW_EACH(const tw_element, element, outline->elements) count += element->keys ? TW_KEY_ROLES : 0;
  outline->by_key = lookup_for(arena, count);
  for (uint32_t number = 0; number < outline->elements.count; number++) {
    const tw_keys *keys = tw_element_at(outline, number)->keys;
    for (tw_key_role role = 0; keys && role < TW_KEY_ROLES; role++) {
      uint64_t hash = keys->hashes[role];
      struct tw_lookup_slot *slot =
          hash ? slot_for(&outline->by_key, (uint32_t)(hash >> 1), check_of(role, hash)) : NULL;
      /* Blocks may share a counter by its `key`, and then the first owns it. */
      if (slot && !slot->check) *slot = (struct tw_lookup_slot){check_of(role, hash), number};
    }
  }
}

uint32_t tw_find_key_hash(const tw_outline *outline, tw_key_role role, uint64_t hash) {
  const struct tw_lookup_slot *slot = slot_for(&outline->by_key, (uint32_t)(hash >> 1), check_of(role, hash));
  return slot->check && tw_element_at(outline, slot->element)->keys->hashes[role] == hash ? slot->element : TW_NONE;
}

uint32_t tw_find_key(const tw_outline *outline, tw_key_role role, tw_text key) {
  return tw_find_key_hash(outline, role, tw_hash_key(key));
}

uint32_t tw_child_element(const tw_outline *outline, uint32_t parent, int64_t index) {
  if (parent == TW_NONE || index < 0 || index >= tw_element_at(outline, parent)->count) return TW_NONE;
  /* In a whole outline, no child is nearer than one element for each sibling before it, so the search can leap. */
  bool is_whole = outline->by_token.slots != NULL;
  for (uint32_t child = parent + 1; child < tw_element_at(outline, parent)->end;) {
    const tw_element *element = tw_element_at(outline, child);
    if (element->index == index) return child;
    child = is_whole ? element->end + (uint32_t)(index - element->index - 1) : element->end;
    while (is_whole && tw_element_at(outline, child)->parent != parent) child = tw_element_at(outline, child)->parent;
  }
  return TW_NONE;
}

uint32_t tw_element_of_variable(const tw_outline *outline, const tw_schema *schema, const tw_variable *variable) {
  return tw_find_key(outline, TW_OWN_KEY, schema->cells[TW_VARIABLES].items[variable->cell.index].text);
}

tw_text tw_key_of_flag(tw_arena *arena, tw_text name) {
  char *key = tw_arena_take(arena, name.length + 1);
  key[0] = '?';
  memcpy(key + 1, name.bytes, name.length);
  return (tw_text){key, name.length + 1};
}

tw_position tw_position_of_element(const tw_outline *outline, uint32_t number) {
  const tw_element *element = tw_element_at(outline, number);
  if (tw_is_instruction(element)) return element->instruction->position;
  if (element->traits.kind == TW_FLAG_ELEMENT) return TW_NOWHERE;
  if (element->traits.kind == TW_VARIABLE_ELEMENT) return element->variable->position;
  if (element->block && element->block->position.source) return element->block->position;
  if (element->end > number + 1) return tw_position_of_element(outline, number + 1);
  bool is_branch = element->traits.kind == TW_BRANCH_ELEMENT;
  return is_branch ? tw_element_at(outline, element->parent)->instruction->position : TW_NOWHERE;
}

/* ---- Tokens ---- */

uint32_t tw_id_token(const tw_element *element) {
  if (!element->traits.id || tw_has_flag(element, TW_LOCAL_ID | TW_IMPLIED)) return 0;
  return tw_join_traits(element->traits.id, UINT32_MAX);
}

uint32_t tw_wording_token(const tw_element *element) {
  tw_traits traits = element->traits;
  uint32_t said = traits.wording ? traits.wording : traits.condition;
  return said && !tw_has_flag(element, TW_IMPLIED) ? tw_join_traits(said, traits.kind) : 0;
}

uint32_t tw_signature(const tw_element *element) {
  tw_traits traits = element->traits;
  uint32_t token = tw_wording_token(element);
  if (token && !element->body && !(traits.wording && traits.condition)) return token;
  return tw_join_traits(tw_join_traits(token, traits.condition), tw_join_traits(element->body, traits.kind));
}

/* ---- The tree ---- */

typedef struct builder {
  tw_arena *arena;
  const tw_program *program, *additions;
  tw_outline outline;
  tw_text root_key; /* of the named block that is being added */
} builder;

static uint32_t add_element(builder *build, uint32_t parent, tw_traits traits) {
  uint32_t number = build->outline.elements.count;
  uint32_t index = parent == TW_NONE ? 0 : tw_element_at(&build->outline, parent)->count++;
  *TW_PUSH(build->arena, build->outline.elements) = (tw_element){parent, number + 1, index, .traits = traits};
  return number;
}

static void give_key(builder *build, uint32_t number, tw_key_role role, tw_text key) {
  tw_element *element = tw_element_at(&build->outline, number);
  if (!element->keys) element->keys = TW_NEW(build->arena, tw_keys);
  element->keys->texts[role] = key;
  element->keys->hashes[role] = tw_hash_key(key);
}

static tw_text name_of_cell(const builder *build, tw_cell cell) {
  const tw_names *own = &build->program->schema.cells[cell.space];
  if (cell.index < own->count) return own->items[cell.index].text;
  return build->additions->schema.cells[cell.space].items[cell.index - own->count].text;
}

static void give_owner(builder *build, uint32_t number) {
  const tw_source *source = tw_position_of_element(&build->outline, number).source;
  tw_element *element = tw_element_at(&build->outline, number);
  element->owner = source && source->plugin ? tw_trait_of(tw_text_of(source->plugin)) : 0;
  if (element->owner) element->traits.flags |= TW_OF_PLUGIN;
}

static bool sets_mark(const tw_instruction *instruction) {
  return instruction->operation == TW_OP_ASSIGN && instruction->operands.count == 1 &&
         instruction->operands.items->target.space == TW_SEEN;
}

static bool has_own_effect(const tw_instruction *instruction) {
  switch (instruction->operation) {
  case TW_OP_HANDLER:
  case TW_OP_PRESENT:
  case TW_OP_ASSIGN:
  case TW_OP_DRAW_INTO:
  case TW_OP_GAIN:
  case TW_OP_LOSE:
  case TW_OP_MARK_USED:
  case TW_OP_RUN:
  case TW_OP_STORY:
  case TW_OP_CALL: return true;
  default: return instruction->traits.flags & TW_HAS_EFFECT;
  }
}

bool tw_has_effect(const tw_instruction *instruction) {
  TW_EACH(const tw_branch, branch, instruction->branches) {
    for (uint32_t index = 0; branch->block && index < branch->block->instructions.count; index++)
      if (tw_has_effect(&branch->block->instructions.items[index])) return true;
  }
  return has_own_effect(instruction);
}

static tw_traits traits_of_instruction(const tw_instruction *instruction) {
  tw_traits traits = instruction->traits;
  traits.kind = tw_kind_of_instruction(instruction);
  if (instruction->operation == TW_OP_WAIT)
    traits.wording = tw_trait_from(tw_hash_number(0, (uint64_t)fmin(instruction->as.milliseconds, TW_LONGEST_TIME)));
  if (sets_mark(instruction))
    traits.flags |= TW_IMPLIED;
  else if (has_own_effect(instruction))
    traits.flags |= TW_HAS_EFFECT | TW_REPEATS_EFFECT;
  return traits;
}

/* A branch that has a name and no traits, such as "else", is known by that name. */
static tw_traits traits_of_branch(const tw_branch *branch) {
  tw_traits traits = branch->block ? branch->block->traits : (tw_traits){0};
  if (!branch->positional && !traits.id && !traits.wording && !traits.condition)
    traits = (tw_traits){tw_trait_of(branch->name), .flags = TW_IMPLIED};
  traits.kind = TW_BRANCH_ELEMENT;
  return traits;
}

/* For an instruction that has an effect. */
static uint32_t target_bit(const builder *build, const tw_instruction *instruction, uint32_t kind) {
  const tw_operand *first = instruction->operands.items;
  uint32_t target = instruction->traits.flags & TW_LEADS_ON ? instruction->traits.wording : kind;
  if (instruction->operation == TW_OP_ASSIGN && instruction->operands.count)
    target = tw_trait_of(name_of_cell(build, first->target));
  if (tw_changes_bag(instruction->operation))
    target = tw_trait_of(build->program->schema.items.items[instruction->index].text);
  return UINT32_C(1) << target % TW_TRAIT_BITS;
}

static uint32_t add_block(builder *build, uint32_t parent, const tw_block *block, tw_traits traits);

static uint32_t add_instruction(builder *build, uint32_t list, const tw_instruction *instruction) {
  uint32_t number = add_element(build, list, traits_of_instruction(instruction));
  tw_element *element = tw_element_at(&build->outline, number);
  element->instruction = instruction;
  give_owner(build, number);
  if (tw_has_flag(element, TW_HAS_EFFECT)) element->targets = target_bit(build, instruction, element->traits.kind);
  if (sets_mark(instruction))
    give_key(build, list, TW_MARK_KEY, name_of_cell(build, instruction->operands.items->target));
  if (instruction->operation == TW_OP_SELECT) {
    /* What a thing says when it is looked at is counted under the thing's own name, which needs no finding. */
    tw_text counter = name_of_cell(build, instruction->as.selection.counter);
    if (!tw_text_equal(counter, build->root_key)) give_key(build, number, TW_COUNT_KEY, counter);
  }
  TW_EACH(const tw_branch, branch, instruction->branches)
    add_block(build, number, branch->block, traits_of_branch(branch));
  tw_element_at(&build->outline, number)->end = build->outline.elements.count;
  return number;
}

/* `block` is NULL for an outcome that a story does not continue. */
static uint32_t add_block(builder *build, uint32_t parent, const tw_block *block, tw_traits traits) {
  tw_outline *outline = &build->outline;
  uint32_t number = add_element(build, parent, traits), last = TW_NONE;
  if (!block) return number;
  tw_element_at(outline, number)->block = block;
  if (block->key.length) give_key(build, number, TW_OWN_KEY, build->root_key = block->key);
  if (block->count) give_key(build, number, TW_COUNT_KEY, name_of_cell(build, *block->count));
  TW_EACH(const tw_instruction, instruction, block->instructions) last = add_instruction(build, number, instruction);
  if (block->sequel) {
    add_block(build, last, block->sequel, block->sequel->traits);
    tw_element_at(outline, last)->end = outline->elements.count;
  }
  tw_element_at(outline, number)->end = outline->elements.count;
  give_owner(build, number);
  return number;
}

static void add_variable(builder *build, uint32_t parent, const tw_variable *variable) {
  tw_traits traits = variable->traits;
  traits.kind = TW_VARIABLE_ELEMENT;
  uint32_t number = add_element(build, parent, traits);
  tw_element_at(&build->outline, number)->variable = variable;
  give_owner(build, number);
  give_key(build, number, TW_OWN_KEY, name_of_cell(build, variable->cell));
}

typedef struct group {
  TW_VECTOR(const tw_block *) blocks;
  TW_VECTOR(const tw_variable *) variables;
} group;

static void add_group(builder *build, tw_text key, const group *members) {
  uint32_t number = add_element(build, TW_NONE, (tw_traits){.kind = TW_GROUP_ELEMENT});
  give_key(build, number, TW_OWN_KEY, key);
  TW_EACH(const tw_block *, block, members->blocks) add_block(build, number, *block, (*block)->traits);
  TW_EACH(const tw_variable *, variable, members->variables) add_variable(build, number, *variable);
  tw_element_at(&build->outline, number)->end = build->outline.elements.count;
}

static group *group_called(builder *build, tw_names *groups, const char *key) {
  return tw_names_item(build->arena, groups, tw_text_of(key), sizeof(group));
}

static void add_blocks(builder *build, const tw_names *blocks, tw_names *groups) {
  TW_EACH(const tw_name, name, *blocks) {
    const tw_block *block = name->item;
    group *own = block->group ? group_called(build, groups, block->group) : NULL;
    if (own) *TW_PUSH(build->arena, own->blocks) = block;
    if (!own && !(block->traits.flags & TW_IMPLIED)) add_block(build, TW_NONE, block, block->traits);
  }
}

static void add_roots(builder *build) {
  const tw_schema *schema = &build->program->schema;
  tw_names groups = {0};
  add_blocks(build, &build->program->blocks, &groups);
  add_blocks(build, &build->additions->blocks, &groups);
  TW_EACH(const tw_name, name, schema->variables_by_name) {
    const tw_variable *variable = name->item;
    group *own = variable->group ? group_called(build, &groups, variable->group) : NULL;
    if (own) *TW_PUSH(build->arena, own->variables) = variable;
    if (!own) add_variable(build, TW_NONE, variable);
  }
  TW_EACH(const tw_name, name, groups) add_group(build, name->text, name->item);
  TW_EACH(const tw_name, flag, schema->tested_flags) {
    uint32_t number = add_element(build, TW_NONE, (tw_traits){.kind = TW_FLAG_ELEMENT});
    give_key(build, number, TW_OWN_KEY, tw_key_of_flag(build->arena, flag->text));
  }
}

/* ---- What each element has from its descendants, and from the rest of the program ---- */

static bool is_guard(const tw_element *element) {
  return tw_is_menu(element) || tw_has_key(element, TW_MARK_KEY) || tw_has_key(element, TW_COUNT_KEY);
}

/* An implied child counts only for what it holds. */
static uint32_t add_to_body(uint32_t body, const tw_element *child) {
  if (!tw_has_flag(child, TW_IMPLIED)) return tw_join_traits(body, tw_signature(child));
  return child->body ? tw_join_traits(body, tw_join_traits(child->traits.id, child->body)) : body;
}

uint32_t tw_body_unwrapped(const tw_outline *outline, uint32_t list, uint32_t once) {
  uint32_t body = 0;
  TW_EACH_CHILD_ELEMENT(each, outline, list) {
    const tw_element *child = tw_element_at(outline, each);
    if (each != once)
      body = add_to_body(body, child);
    else if (tw_has_flag(child, TW_WRAPS_LINE))
      body = tw_join_traits(body, tw_wording_token(child));
    else
      TW_EACH_CHILD_ELEMENT(inner, outline, once + 1) body = add_to_body(body, tw_element_at(outline, inner));
  }
  return body;
}

/* The children have had theirs. */
static void sum_up(const tw_outline *outline, uint32_t number) {
  tw_element *element = tw_element_at(outline, number);
  unsigned inherited = is_guard(element) ? TW_HAS_EFFECT : TW_HAS_EFFECT | TW_REPEATS_EFFECT;
  TW_EACH_CHILD_ELEMENT(each, outline, number) {
    const tw_element *child = tw_element_at(outline, each);
    element->traits.flags |= child->traits.flags & inherited;
    if (tw_id_token(child) || tw_has_flag(child, TW_HOLDS_IDS)) element->traits.flags |= TW_HOLDS_IDS;
    element->targets |= child->targets;
    element->size += child->size + !tw_has_flag(child, TW_IMPLIED);
    element->body = add_to_body(element->body, child);
  }
}

/* An element has the flags that go with a token for as long as no other has that token. */
typedef struct claim {
  uint32_t token, element;
} claim;

static unsigned flags_of_token(const tw_element *element, uint32_t token) {
  return (token == tw_id_token(element) ? TW_UNIQUE_ID : 0) |
         (token == tw_wording_token(element) ? TW_LONE_WORDING : 0) |
         (token == tw_signature(element) ? TW_UNIQUE_SIGNATURE | TW_LONE_SIGNATURE : 0);
}

static void settle_claim(tw_outline *outline, claim made) {
  struct tw_lookup_slot *slot = slot_for(&outline->by_token, made.token, made.token);
  if (!slot->check) {
    *slot = (struct tw_lookup_slot){made.token, made.element};
    return;
  }
  uint32_t rivals[] = {slot->element, made.element};
  for (size_t index = 0; index < TW_COUNT(rivals); index++) {
    tw_element *element = rivals[index] == TW_NONE ? NULL : tw_element_at(outline, rivals[index]);
    if (element) element->traits.flags &= ~flags_of_token(element, made.token);
  }
  slot->element = TW_NONE;
}

/* The table of a long story fits in no cache, so each slot is fetched some turns before it is needed. */
static void find_unique(tw_arena *arena, tw_outline *outline) {
  enum { LEAD = 16 };
  TW_VECTOR(claim) claims = {0};
  claims.items = tw_arena_take(arena, 3 * sizeof(claim) * outline->elements.count);
  for (uint32_t number = 0; number < outline->elements.count; number++) {
    tw_element *element = tw_element_at(outline, number);
    if (tw_has_flag(element, TW_IMPLIED)) continue;
    uint32_t id = tw_id_token(element), wording = tw_wording_token(element), signature = tw_signature(element);
    element->traits.flags |=
        TW_UNIQUE_SIGNATURE | TW_LONE_SIGNATURE | (id ? TW_UNIQUE_ID : 0) | (wording ? TW_LONE_WORDING : 0);
    claims.items[claims.count++] = (claim){signature, number};
    if (id) claims.items[claims.count++] = (claim){id, number};
    if (wording && wording != signature) claims.items[claims.count++] = (claim){wording, number};
  }
  outline->by_token = lookup_for(arena, claims.count);
  for (uint32_t index = 0; index < claims.count; index++) {
    if (index + LEAD < claims.count)
      TW_PREFETCH(&outline->by_token.slots[claims.items[index + LEAD].token & outline->by_token.mask]);
    settle_claim(outline, claims.items[index]);
  }
}

/* Keeps the smallest, which an edit elsewhere in the body is unlikely to displace. */
static void offer_witness(tw_element *element, uint32_t token) {
  for (uint32_t *kept = element->witnesses; token && kept < element->witnesses + TW_WITNESSES; kept++) {
    if (*kept && *kept < token) continue;
    uint32_t displaced = *kept;
    *kept = token;
    token = displaced;
  }
}

/* Offers its own token and its witnesses to its parent. Its descendants have done so. */
static void pass_witnesses_up(const tw_outline *outline, uint32_t number) {
  const tw_element *element = tw_element_at(outline, number);
  bool has_own_words = tw_has_flag(element, TW_LONE_WORDING) && !tw_has_flag(element, TW_LEADS_ON);
  uint32_t own = tw_has_flag(element, TW_UNIQUE_ID) ? tw_id_token(element)
                 : has_own_words                    ? tw_wording_token(element)
                                                    : 0;
  if (element->parent == TW_NONE) return;
  tw_element *parent = tw_element_at(outline, element->parent);
  offer_witness(parent, own);
  for (int index = 0; index < TW_WITNESSES; index++) offer_witness(parent, element->witnesses[index]);
}

/* Gives `flag` to each element that lacks it, unless a sibling has the same token. */
static void find_lone(tw_arena *arena, const tw_outline *outline, unsigned flag,
                      uint32_t (*token_of)(const tw_element *)) {
  TW_VECTOR(uint32_t) doubtful = {0};
  for (uint32_t number = 0; number < outline->elements.count; number++) {
    const tw_element *element = tw_element_at(outline, number);
    if (!tw_has_flag(element, flag | TW_IMPLIED) && token_of(element)) *TW_PUSH(arena, doubtful) = number;
  }
  tw_lookup lookup = lookup_for(arena, doubtful.count);
  for (int pass = 0; pass < 2; pass++)
    TW_EACH(const uint32_t, number, doubtful) {
      tw_element *element = tw_element_at(outline, *number);
      uint32_t token = (uint32_t)tw_hash_number(token_of(element), element->parent) | 1;
      if (pass == 0) add_token(&lookup, token, *number);
      if (pass == 1 && find_token(&lookup, token) == *number) element->traits.flags |= flag;
    }
}

static uint32_t weight_of(const tw_element *element) {
  return tw_has_flag(element, TW_REPEATS_EFFECT) ? tw_signature(element) : 0;
}

/* Fills `upstream` and `downstream`, if it is a long list. */
static void sum_effects(const tw_outline *outline, uint32_t list) {
  if (tw_element_at(outline, list)->count <= TW_NEAR_EFFECTS || !tw_is_instruction(tw_element_at(outline, list + 1)))
    return;
  uint32_t before = 0, after = 0, effects = 0;
  TW_EACH_CHILD_ELEMENT(child, outline, list) {
    after += weight_of(tw_element_at(outline, child));
    effects += tw_has_flag(tw_element_at(outline, child), TW_HAS_EFFECT);
  }
  if (effects <= TW_NEAR_EFFECTS) return;
  TW_EACH_CHILD_ELEMENT(child, outline, list) {
    tw_element *element = tw_element_at(outline, child);
    after -= weight_of(element);
    element->upstream = before & TW_TRAIT_MASK;
    element->downstream = after & TW_TRAIT_MASK;
    before += weight_of(element);
  }
}

static size_t count_elements(const tw_block *block) {
  size_t count = 1;
  if (!block) return count;
  TW_EACH(const tw_instruction, instruction, block->instructions) {
    count++;
    TW_EACH(const tw_branch, branch, instruction->branches) count += count_elements(branch->block);
  }
  return count;
}

tw_outline tw_outline_of(tw_arena *arena, const tw_program *additions) {
  const tw_program *program = additions->base;
  builder build = {arena, program, additions, .root_key = {0}};
  size_t count = program->schema.variables_by_name.count + program->schema.tested_flags.count;
  TW_EACH(const tw_name, name, program->blocks)
    count += count_elements(name->item) + (((tw_block *)name->item)->group != NULL);
  TW_EACH(const tw_name, name, additions->blocks) count += count_elements(name->item) + 1;
  TW_RESERVE(arena, build.outline.elements, (uint32_t)count);
  add_roots(&build);
  tw_outline *outline = &build.outline;
  for (uint32_t number = outline->elements.count; number-- > 0;) sum_up(outline, number);
  find_unique(arena, outline);
  for (uint32_t number = outline->elements.count; number-- > 0;) pass_witnesses_up(outline, number);
  find_lone(arena, outline, TW_LONE_SIGNATURE, tw_signature);
  find_lone(arena, outline, TW_LONE_WORDING, tw_wording_token);
  tw_index_keys(arena, outline);
  for (uint32_t number = 0; number < outline->elements.count; number++) sum_effects(outline, number);
  outline->flow = tw_trace_flow(arena, outline, &program->entries);
  return build.outline;
}

/* ---- The digest ---- */

static uint64_t digest_traits(uint64_t digest, tw_traits traits, uint64_t more) {
  digest = tw_scramble(digest ^ ((uint64_t)traits.id << 32 | traits.wording));
  return tw_scramble(digest + ((uint64_t)traits.condition << 40 | (uint64_t)traits.kind << 24)) ^ more;
}

static uint64_t digest_block(uint64_t digest, const tw_block *block) {
  digest = digest_traits(digest, block->traits, block->instructions.count);
  TW_EACH(const tw_instruction, instruction, block->instructions) {
    digest = digest_traits(digest, instruction->traits, instruction->fingerprint + instruction->branches.count);
    if (instruction->operation == TW_OP_JUMP && instruction->as.target)
      digest ^= tw_trait_of(instruction->as.target->key);
    TW_EACH(const tw_branch, branch, instruction->branches) {
      if (!branch->positional) digest ^= tw_trait_of(branch->name);
      if (branch->block) digest = digest_block(digest, branch->block);
    }
  }
  return digest;
}

static uint64_t digest_names(uint64_t digest, const tw_names *names) {
  TW_EACH(const tw_name, name, *names) digest = tw_scramble(digest + tw_trait_of(name->text));
  return digest + 1;
}

uint64_t tw_digest_of(const tw_program *program) {
  const tw_schema *schema = &program->schema;
  uint64_t digest = digest_names(digest_names(0, &program->blocks), &schema->tested_flags);
  digest = digest_names(digest_names(digest, &schema->rooms), &schema->players);
  for (tw_space space = 0; space < TW_SPACES; space++) digest = digest_names(digest, &schema->cells[space]);
  TW_EACH(const tw_name, name, program->blocks) digest = digest_block(digest, name->item);
  return digest;
}
