/* Ids, and what they name. */

#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

tw_text tw_concatenate(tw_arena *arena, const char *const *strings) {
  size_t length = 0;
  for (const char *const *string = strings; *string; string++) length += strlen(*string);
  char *joined = tw_arena_take(arena, length + 1), *end = joined;
  for (; *strings; strings++)
    for (const char *letter = *strings; *letter; letter++) *end++ = *letter;
  *end = '\0';
  return (tw_text){joined, length};
}

static void claim(compiler *compile, tw_names *claimed, const tw_node *id, const char *what) {
  const tw_node *first = tw_names_get(claimed, id->written);
  bool is_apart = first && first->position.source && first->position.source != id->position.source;
  if (first && first != id)
    tw_complain(compile->context, "InvalidDefinition", id->position,
                TW_FAULT("name-duplicate", "{kind:%s} \"{name:%s}\" is already used on line {first_line:%u}%s%s",
                         "rename or remove one of the two"),
                what, id->written.bytes, first->position.line, is_apart ? " of " : "",
                is_apart ? first->position.source->path : "");
  else
    tw_names_put(compile->scratch, claimed, id->written, (void *)id);
}

tw_text tw_claim_stable_id(compiler *compile, const tw_node *id) {
  if (!tw_is_faulty(id)) claim(compile, &compile->stable_ids, id, "id");
  return id->written;
}

/* The paths of a node's texts depend on its id, so it cannot be compiled with a faulty one. */
static const tw_node *expect_id(compiler *compile, const tw_node *node) {
  const tw_node *id = tw_any_child(node, "id");
  if (tw_is_faulty(id)) tw_unwind(compile->context);
  return tw_node_is(id, TW_NULL) ? NULL : id;
}

tw_text tw_claim_id(compiler *compile, const tw_node *node, const char *what) {
  const tw_node *id = expect_id(compile, node);
  if (!id && compile->demands_ids && !tw_is_reported(node))
    tw_complain(compile->context, "InvalidDefinition", node->position,
                TW_FAULT("id-missing", "in schema 3, {what:%s} needs an \"id\"",
                         "add an \"id\" that nothing else in the game has"),
                what);
  return id ? tw_claim_stable_id(compile, id) : (tw_text){0};
}

tw_value tw_claim_line_id(compiler *compile, const tw_node *node) {
  const tw_node *id = expect_id(compile, node);
  if (id) claim(compile, &compile->line_ids, id, "line id");
  return id ? id->value : tw_null();
}

int64_t tw_expect_count(compiler *compile, const tw_node *count, uint32_t item) {
  const tw_names *items = &compile->program->schema.items;
  if (!count || item >= items->count) return TW_NO_COUNT;
  const tw_item *counted = items->items[item].item;
  int64_t number = tw_integer_of(count);
  if (compile->live || number <= 1) return number;
  if (!counted->stack_limit)
    tw_warn(compile->program, count->position,
            TW_FAULT("count-unreachable", "\"{id:%s}\" does not stack, so a bag holds one at most",
                     "give the item \"stack\": true, or remove this count"),
            counted->id.bytes);
  else if (number > counted->stack_limit)
    tw_warn(compile->program, count->position,
            TW_FAULT("count-unreachable", "a bag holds at most {most:%" PRId64 "} of \"{id:%s}\"",
                     "raise the item's \"stack\", or lower this count"),
            counted->stack_limit, counted->id.bytes);
  return number;
}

tw_text tw_expect_string(compiler *compile, const tw_node *node) {
  if (!node) tw_unwind(compile->context);
  return tw_expect_text(compile->context, node);
}

void tw_reject_duplicate(compiler *compile, const char *kind, const tw_node *id) {
  tw_reject(compile->context, id,
            TW_FAULT("name-duplicate", "there is already a {kind:%s} \"{name:%s}\"", "rename or remove one of the two"),
            kind, id->written.bytes);
}

void *tw_resolve(compiler *compile, const tw_node *node, const char *kind, const char *role, const tw_names *known) {
  tw_note_name(compile, kind, role, node);
  tw_expect_string(compile, node);
  return tw_expect_name(compile->context, node, kind, known);
}

static void require_item(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_expect_name(compile->context, node, "item", &compile->program->schema.items);
}

uint32_t tw_expect_item(compiler *compile, const tw_node *node, const char *role) {
  tw_note_name(compile, "item", role, node);
  bool is_known = tw_try_node(compile, node, require_item, compile);
  return is_known ? tw_names_find(&compile->program->schema.items, node->written) : 0;
}

tw_room *tw_expect_room(compiler *compile, const tw_node *node, const char *role) {
  return tw_resolve(compile, node, "room", role, &compile->program->schema.rooms);
}

static void require_room(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_expect_string(compile, node);
  tw_expect_name(compile->context, node, "room", &compile->program->schema.rooms);
}

const tw_room *tw_try_room(compiler *compile, const tw_node *node, const char *role) {
  const tw_schema *schema = &compile->program->schema;
  tw_note_name(compile, "room", role, node);
  if (tw_try_node(compile, node, require_room, compile)) return tw_names_get(&schema->rooms, node->written);
  if (!schema->rooms.count) tw_unwind(compile->context);
  return tw_room_at(schema, 0);
}

const tw_verb *tw_expect_verb(compiler *compile, const tw_node *node) {
  return tw_resolve(compile, node, "verb", "names", &compile->adventure->verbs);
}

const tw_speaker *tw_expect_speaker(compiler *compile, const tw_node *node) {
  if (tw_text_is(tw_expect_string(compile, node), "hero")) return &tw_controlled_player;
  return tw_resolve(compile, node, "character", "names", &compile->program->speakers);
}

const tw_character *tw_expect_player(compiler *compile, const tw_node *node) {
  tw_note_name(compile, "character", "names", node);
  const tw_speaker *player = tw_expect_name(compile->context, node, "player", &compile->program->schema.players);
  return tw_names_get(&compile->adventure->characters, player->id);
}

const tw_character *tw_expect_mover(compiler *compile, const tw_node *node, const char *role) {
  const tw_character *character = tw_resolve(compile, node, "character", role, &compile->adventure->characters);
  if (!character->where)
    tw_reject(compile->context, node,
              character->player == TW_NONE
                  ? TW_FAULT("character-fixed",
                             "\"{name:%s}\" does not move between rooms: give that character a \"room\"",
                             "give \"{name}\" a \"room\" under \"characters\"")
                  : TW_FAULT("character-is-player", "\"{name:%s}\" does not move between rooms: it is a player",
                             "name a character that has a \"room\""),
              node->written.bytes);
  return character;
}

const tw_place *tw_expect_place(compiler *compile, const tw_node *node, const char *role) {
  return tw_resolve(compile, node, "place", role, &compile->adventure->places);
}

const tw_thing *tw_expect_actor_for(compiler *compile, const tw_node *node, const tw_room *room,
                                    const tw_character *character) {
  const tw_thing *actor = tw_actor_for(room, character);
  if (!actor)
    tw_reject(compile->context, node,
              TW_FAULT("actor-missing", "room \"{room:%s}\" has no actor for \"{character:%s}\"",
                       "add one under the room's \"actors\""),
              room->id.bytes, character->speaker->id.bytes);
  return actor;
}

static _Noreturn void reject_thing(compiler *compile, const tw_node *node, const tw_names *others, const char *what) {
  tw_suggestion nearest = tw_nearest_name(node->written, others);
  for (int kind = 0; compile->room && kind < TW_THING_KINDS; kind++)
    tw_suggestion_offer_names(&nearest, &compile->room->things[kind]);
  if (!compile->room) tw_suggestion_offer_names(&nearest, &compile->adventure->terms);
  tw_raise(compile->context, "UnknownName", node->position,
           TW_FAULT("thing-unknown", "\"{name:%s}\" is neither {expected:%s} nor anything in %s room{meant:%s}",
                    "name something that exists, or define this"),
           node->written.bytes, what, compile->room ? "this" : "a", nearest.name);
}

/* In this room; outside a room, in the first that has one. */
static const tw_thing *find_thing(compiler *compile, tw_text id) {
  if (compile->room) return tw_find_thing(compile->room, id);
  TW_EACH(const tw_name, room, compile->program->schema.rooms) {
    const tw_thing *thing = tw_find_thing(room->item, id);
    if (thing) return thing;
  }
  return NULL;
}

uint32_t tw_expect_term(compiler *compile, const tw_node *node, const char *role) {
  tw_text id = tw_expect_string(compile, node);
  const tw_names *items = &compile->program->schema.items;
  bool is_item = tw_names_get(items, id) != NULL;
  const tw_thing *thing = !is_item || compile->indexer ? find_thing(compile, id) : NULL;
  tw_index_entry *use = tw_note_name(compile, is_item ? "item" : tw_kind_of_thing(thing), role, node);
  tw_entry_mark(use, "is_also_thing", is_item && thing);
  if (!is_item && !thing) reject_thing(compile, node, items, "an item");
  return tw_names_intern(compile->program->lasting, &compile->adventure->terms, id);
}

tw_text tw_expect_figure(compiler *compile, const tw_node *node, const char *role) {
  tw_text id = tw_expect_string(compile, node);
  const tw_names *characters = &compile->adventure->characters;
  bool is_character = tw_text_is(id, "hero") || tw_names_get(characters, id);
  const tw_thing *thing = !is_character || compile->room ? find_thing(compile, id) : NULL;
  tw_index_entry *use =
      tw_note_name(compile, is_character && !thing ? "character" : tw_kind_of_thing(thing), role, node);
  if (thing && thing->character && compile->room) tw_entry_set_text(use, "character", thing->character->speaker->id);
  if (!is_character && !thing) reject_thing(compile, node, characters, "a character");
  return id;
}

tw_things tw_expect_things(compiler *compile, const tw_node *node, tw_thing_kind kind, const char *role) {
  tw_text id = tw_expect_string(compile, node);
  const tw_names *qualified = kind == TW_PROP ? &compile->adventure->props : &(tw_names){0};
  tw_things things = {0};
  const tw_names *rooms = &compile->program->schema.rooms;
  uint32_t first = compile->room ? compile->room->index : 0, end = compile->room ? first + 1 : rooms->count;
  for (uint32_t index = first; index < end; index++) {
    const tw_room *room = rooms->items[index].item;
    const tw_thing *thing = kind == TW_THING_KINDS ? tw_find_thing(room, id) : tw_names_get(&room->things[kind], id);
    if (thing) *TW_PUSH(compile->scratch, things) = thing;
  }
  if (!things.count && tw_names_get(qualified, id)) *TW_PUSH(compile->scratch, things) = tw_names_get(qualified, id);
  tw_note_name(compile, kind == TW_PROP ? "prop" : tw_kind_of_thing(things.count ? things.items[0] : NULL), role, node);
  if (things.count) return things;
  tw_suggestion nearest = tw_nearest_name(id, qualified);
  for (uint32_t index = first; index < end; index++) {
    const tw_room *room = rooms->items[index].item;
    for (tw_thing_kind other = 0; other < TW_THING_KINDS; other++)
      if (other == kind || kind == TW_THING_KINDS) tw_suggestion_offer_names(&nearest, &room->things[other]);
  }
  tw_raise(
      compile->context, "UnknownName", node->position,
      TW_FAULT("thing-unknown", "%s {kind:%s} \"{name:%s}\"{meant:%s}", "name something that exists, or define this"),
      compile->room ? "this room has no" : "no room has the", kind == TW_PROP ? "prop" : "thing", id.bytes,
      nearest.name);
}

tw_things tw_expect_props_with(compiler *compile, const tw_node *prop, const tw_node *member, bool among_states,
                               const char *role) {
  tw_things named = tw_expect_things(compile, prop, TW_PROP, role), props = {0};
  tw_note_name(compile, among_states ? "state" : "animation", "names", member);

  TW_EACH(const tw_thing *, each, named) {
    const tw_names *members = among_states ? &(*each)->states : &(*each)->animations;
    if (tw_names_get(members, member->written)) *TW_PUSH(compile->scratch, props) = *each;
  }
  if (props.count) return props;
  tw_suggestion nearest = tw_suggestion_for(member->written);
  TW_EACH(const tw_thing *, each, named)
    tw_suggestion_offer_names(&nearest, among_states ? &(*each)->states : &(*each)->animations);
  tw_raise(compile->context, "UnknownName", member->position,
           TW_FAULT("name-unknown", "prop \"{prop:%s}\" has no {kind:%s} \"{name:%s}\"{meant:%s}",
                    "give the prop that {kind}, or name one that it has"),
           prop->written.bytes, among_states ? "state" : "animation", member->written.bytes, nearest.name);
}
