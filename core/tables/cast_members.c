/* Makes the result of a cast: its members, then each relation between them, then the fields that can read those. */
#include "tables/drawer.h"
#include "tables/result_parts.h"
#include <inttypes.h>

typedef struct member {
  tw_pairs fields;
  tw_value name;                 /* the field that no two share, by which relations name it */
  tw_value value;                /* a map of the fields so far */
  const struct member **related; /* by relation; NULL where it has nobody */
} member;

typedef struct casting {
  tw_drawer *drawer;
  const tw_cast_plan *plan;
  TW_VECTOR(member) members;
} casting;

/* A cast that a host draws is a batch in all but name, so the limits on one result hold for each of its members. */
static void begin_member(const casting *cast, uint32_t index) {
  tw_drawer *drawer = cast->drawer;
  if (drawer->depth == 1 && drawer->limits_each_member) drawer->picks = drawer->steps = 0;
  drawer->scope.slots[cast->plan->index_slot] = tw_integer(index);
}

static void show_member(const casting *cast, uint32_t index) {
  const member *own = &cast->members.items[index];
  tw_value *slots = cast->drawer->scope.slots;
  slots[cast->plan->index_slot] = tw_integer(index);
  slots[cast->plan->member_slot] = own->value;
  for (uint32_t relation = 0; relation < cast->plan->relations.count; relation++)
    slots[cast->plan->relations.items[relation].slot] =
        own->related[relation] ? own->related[relation]->value : tw_null();
}

static void show_cast(const casting *cast) {
  tw_items values = {0};
  TW_EACH(const member, each, cast->members) tw_items_add(&cast->drawer->scratch, &values, each->value);
  cast->drawer->scope.slots[cast->plan->cast_slot] = tw_items_value(values);
}

static void add_field(const casting *cast, member *own, tw_text name, tw_value value) {
  if (tw_map_find(own->value, name))
    tw_generation_failed(&cast->drawer->scratch,
                         TW_FAULT("name-duplicate", "the members of this cast already have a field \"{name:%.*s}\"",
                                  "rename one of the two"),
                         TW_SHOW(name));
  tw_pairs_add(&cast->drawer->scratch, &own->fields, name, value);
  own->value = tw_pairs_value(own->fields);
}

/* ---- Members ---- */

static uint64_t count_members(tw_drawer *drawer, const tw_cast_plan *plan) {
  tw_value count = plan->size.template ? tw_fill(drawer, &plan->size) : tw_integer((int64_t)plan->size.count);
  if (count.type != TW_INTEGER || count.as.integer < 0)
    tw_generation_failed(&drawer->scratch, TW_FAULT("type-wrong", "a cast's \"count\" must give a whole number from 0",
                                                    "make it give a whole number"));
  if ((uint64_t)count.as.integer > drawer->limits.cells)
    tw_over_limit(drawer, "cells", drawer->limits.cells, "members");
  return (uint64_t)count.as.integer;
}

/* A generator that gives text makes members whose one field is "name". */
static member draw_member(const casting *cast) {
  tw_arena *arena = &cast->drawer->scratch;
  tw_value result = tw_fill(cast->drawer, &cast->plan->member);
  member drawn = {.related = TW_NEW_ARRAY(arena, const member *, cast->plan->relations.count)};
  if (result.type != TW_MAP) tw_pairs_add(arena, &drawn.fields, tw_text_of("name"), result);
  for (uint32_t index = 0; result.type == TW_MAP && index < result.length; index++)
    *TW_PUSH(arena, drawn.fields) = result.as.pairs[index];
  drawn.value = tw_pairs_value(drawn.fields);
  tw_text path = cast->plan->unique_by;
  drawn.name = path.length ? tw_require_part(arena, drawn.value, path, cast->drawer->scope.generator->position)
                           : tw_result_text(drawn.value);
  return drawn;
}

/* Finding all of N equally likely names takes about N ln N tries, so a small cast gets more than its share. */
enum { TRIES_PER_MEMBER = 4, LEAST_TRIES = 100 };

static void draw_members(casting *cast) {
  tw_drawer *drawer = cast->drawer;
  uint64_t count = count_members(drawer, cast->plan);
  tw_names seen = {0};
  for (uint64_t left = tw_attempts_for(drawer, count * TRIES_PER_MEMBER + LEAST_TRIES); cast->members.count < count;) {
    if (!left--)
      tw_raise(drawer->context, "ExhaustedList", drawer->scope.generator->position,
               TW_FAULT("cast-exhausted",
                        "{generator:%.*s} gave only {found:%u} members with different names, of the {count:%" PRIu64
                        "} that this cast asks for",
                        "give {generator} more names, or lower the \"count\""),
               TW_SHOW(cast->plan->member.generator->name), cast->members.count, count);
    begin_member(cast, cast->members.count);
    tw_draw_changes before = tw_changes_so_far(drawer);
    member drawn = draw_member(cast);
    if (tw_is_new_result(drawer, &drawer->scratch, &seen, drawn.name))
      *TW_PUSH(&drawer->scratch, cast->members) = drawn;
    else
      tw_undo_changes(drawer, before);
  }
}

/* ---- Relations ---- */

typedef struct matching {
  const casting *cast;
  const tw_relation *relation;
  uint32_t number;                /* of the relation */
  TW_VECTOR(uint32_t) candidates; /* who can still be named, in no particular order */
} matching;

static bool holds(const casting *cast, const tw_filling *condition) {
  if (!condition->template) return true;
  tw_spend_step(cast->drawer);
  return tw_fill(cast->drawer, condition).as.boolean;
}

static bool accepts(const matching *match, uint32_t index, uint32_t other) {
  const casting *cast = match->cast;
  if (!match->relation->where.template) return true;
  show_member(cast, index);
  cast->drawer->scope.slots[cast->plan->other_slot] = cast->members.items[other].value;
  return holds(cast, &match->relation->where);
}

static bool is_taken(const matching *match, uint32_t index) {
  return match->relation->is_mutual && match->cast->members.items[index].related[match->number];
}

/* Tries the candidates in a random order, so each that suits is as likely as the next. TW_NONE if none does. */
static uint32_t find_match(matching *match, uint32_t index) {
  tw_chance chance = tw_drawer_chance(match->cast->drawer);
  uint32_t *candidates = match->candidates.items;
  for (uint32_t tried = 0; tried < match->candidates.count;) {
    uint32_t place = (uint32_t)tw_chance_between(chance, tried, match->candidates.count - 1), other = candidates[place];
    if (is_taken(match, other)) {
      candidates[place] = candidates[--match->candidates.count];
      continue;
    }
    if (other != index && accepts(match, index, other) && (!match->relation->is_mutual || accepts(match, other, index)))
      return other;
    candidates[place] = candidates[tried];
    candidates[tried++] = other;
  }
  return TW_NONE;
}

static void relate(const casting *cast, uint32_t number) {
  tw_arena *arena = &cast->drawer->scratch;
  matching match = {cast, &cast->plan->relations.items[number], .number = number};
  member *members = cast->members.items;
  TW_VECTOR(uint32_t) seekers = {0};
  for (uint32_t index = 0; index < cast->members.count; index++) {
    begin_member(cast, index);
    show_member(cast, index);
    bool is_seeker = holds(cast, &match.relation->condition);
    if (is_seeker) *TW_PUSH(arena, seekers) = index;
    if (is_seeker || !match.relation->is_mutual) *TW_PUSH(arena, match.candidates) = index;
  }
  TW_EACH(const uint32_t, index, seekers) {
    begin_member(cast, *index);
    uint32_t other = is_taken(&match, *index) ? TW_NONE : find_match(&match, *index);
    if (other == TW_NONE) continue;
    members[*index].related[number] = &members[other];
    if (match.relation->is_mutual) members[other].related[number] = &members[*index];
  }
  cast->drawer->scope.slots[cast->plan->other_slot] = tw_undefined();
  TW_EACH(member, own, cast->members)
    add_field(cast, own, match.relation->name, own->related[number] ? own->related[number]->name : tw_word(""));
}

static void fill_field(const casting *cast, const tw_filling *field) {
  tw_value *values = TW_NEW_ARRAY(&cast->drawer->scratch, tw_value, cast->members.count);
  for (uint32_t index = 0; index < cast->members.count; index++) {
    begin_member(cast, index);
    show_member(cast, index);
    values[index] = tw_fill(cast->drawer, field);
  }
  TW_EACH(member, own, cast->members) add_field(cast, own, field->name, *values++);
}

tw_value tw_generate_cast(tw_drawer *drawer, const tw_cast_plan *plan) {
  if (tw_is_forking(drawer->walk)) tw_give_up_walk(drawer->walk);
  casting cast = {drawer, .plan = plan};
  draw_members(&cast);
  show_cast(&cast);
  for (uint32_t number = 0; number < plan->relations.count; number++) {
    relate(&cast, number);
    show_cast(&cast);
  }
  TW_EACH(const tw_filling, field, plan->fields) {
    fill_field(&cast, field);
    show_cast(&cast);
  }
  return drawer->scope.slots[plan->cast_slot];
}
