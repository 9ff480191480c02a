/* A field that the engine does not know may be the host's, so it is no error. One that is nearly a known field is
 * more likely a slip, which would otherwise pass for a default. */
#include "front/adventure/adventure_compiler.h"

/* The fields of one kind of map. They include the host's usual ones, so that those are not taken for slips. */
typedef struct outline {
  const char *key; /* the field that holds it */
  enum { ONE, MANY, MANY_BY_ACTOR } count;
  const char *const *fields;
  const struct outline *parts; /* ended by a NULL key */
} outline;

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PARTS(...) ((const outline[]){__VA_ARGS__, {0}})
#define THING "name", "kind", "visible", "defaultVerb", "onTap"
#define RULES                                                                                                          \
  { "on", MANY, FIELDS("id", "verb", "a", "b", "if", "do", "exit"), NULL }
#define LISTENERS                                                                                                      \
  { "events", MANY, FIELDS("id", "on", "if", "once", "do"), NULL }
#define SCRIPTS                                                                                                        \
  { "scripts", MANY, FIELDS("id", "do", "loop", "while", "stepIds", "route", "manual"), NULL }
#define BEGINNING "room", "inventory", "flags", "unlocked"

// clang-format off
static const outline room[] = {
  {"hotspots", MANY, FIELDS(THING), NULL},
  {"props", MANY, FIELDS(THING, "img", "states", "initial", "anims"), PARTS({"anims", MANY, FIELDS("frames", "fps", "loop", "at"), NULL})},
  {"actors", MANY, FIELDS(THING, "char", "interactive", "pose", "facing", "turnBack"), NULL},
  {"exits", MANY, FIELDS(THING, "to", "entry", "if", "locked", "verbs", "sfx", "oneWay"), NULL},
  {"talk", MANY_BY_ACTOR, FIELDS("id", "topic", "if", "do"), NULL},
  RULES, LISTENERS, SCRIPTS, {0},
};

static const outline game_parts[] = {
  {"rooms", MANY, FIELDS("id", "name", "hotspots", "props", "actors", "exits", "look", "on", "talk", "hints", "onEnter",
                         "events", "scripts", "decor", "music", "hero", "stage", "anchors", "renderer"), room},
  {"items", MANY, FIELDS("name", "look", "kind", "icon"), NULL},
  {"characters", MANY, FIELDS("name", "kind", "room", "refuse", "hug", "fps", "variants", "offscreen", "color", "glow"), NULL},
  {"rules", ONE, FIELDS("on", "kinds", "fallbacks"),
   PARTS(RULES, {"kinds", MANY, FIELDS("id", "verb", "kind", "target", "item", "say"), NULL})},
  {"start", ONE, FIELDS(BEGINNING, "intro"), NULL},
  {"checkpoints", MANY, FIELDS(BEGINNING, "props", "where", "used", "seen", "active", "players", "goals"), NULL},
  {"players", ONE, FIELDS("ids", "sharedInventory", "start", "give"), NULL},
  {"globalTalk", ONE, FIELDS("hug", "bye", "byeLine"), NULL},
  {"objectives", MANY, FIELDS("title", "done", "optional", "parent"), NULL},
  LISTENERS, SCRIPTS, {0},
};

static const outline game = {
  "", ONE,
  FIELDS("id", "saveVersion", "schemaVersion", "lang", "hero", "players", "start", "verbs", "characters", "items", "rooms",
         "rules", "hintItem", "hintVoice", "globalTalk", "map", "events", "scripts", "objectives", "checkpoints",
         "invariants", "ending", "migrations", "lint", "reality", "title", "audio", "skin", "ui", "saves", "input",
         "variant", "remix", "credits", "actorGap"),
  game_parts};
// clang-format on

static void warn_if_near(tw_program *program, const tw_node *field, tw_suggestion nearest) {
  if (nearest.advice[0])
    tw_warn(program, tw_key_position(field), "\"%s\" is ignored%s", field->key.bytes, nearest.advice);
}

static void check_map(tw_program *program, const outline *shape, const tw_node *map) {
  TW_EACH_CHILD(field, tw_node_is(map, TW_MAP) ? map : NULL) {
    if (tw_text_among(field->key, shape->fields) < 0)
      warn_if_near(program, field, tw_nearest_word(field->key, shape->fields));
  }
  for (const outline *part = shape->parts; part && part->key; part++) {
    const tw_node *holder = tw_child(map, part->key);
    if (part->count == ONE) check_map(program, part, holder);
    TW_EACH_CHILD(member, part->count == ONE ? NULL : holder) {
      if (part->count == MANY) check_map(program, part, member);
      TW_EACH_CHILD(topic, part->count == MANY_BY_ACTOR ? member : NULL) check_map(program, part, topic);
    }
  }
}

void tw_warn_of_slips(tw_adventure_compiler *compiler) {
  check_map(compiler->program, &game, compiler->root);
  TW_EACH_CHILD(lines, tw_child(tw_child(compiler->root, "rules"), "fallbacks")) {
    const tw_names *verbs = &compiler->adventure->verbs;
    if (!tw_names_get(verbs, lines->key) && tw_text_among(lines->key, FIELDS("use2", "look", "talk")) < 0)
      warn_if_near(compiler->program, lines, tw_nearest_name(lines->key, verbs));
  }
}
