/* A game definition, compiled: its command lists are blocks of the program, and what is left here decides which of
 * them answers the player. front/adventure and commands/ make it, and play/ uses it. */
#ifndef TW_ADVENTURE_ADVENTURE_H
#define TW_ADVENTURE_ADVENTURE_H

#include "adventure/host_texts.h"
#include "machine/machine.h"
#include "world/world_save.h"

typedef TW_VECTOR(uint32_t) tw_indexes;
typedef struct tw_adventure tw_adventure;
typedef struct tw_room tw_room;
typedef struct tw_walk_map tw_walk_map;

/* The screen, in the units of a layout, and the farthest that a point may be from its corner. */
enum { TW_SCREEN_WIDTH = 640, TW_FARTHEST = 1000000 };

enum { TW_USUAL_FRAME_RATE = 8 };

typedef struct tw_point {
  double x, y;
  bool known;
} tw_point;

/* What a layout says of one thing. */
typedef struct tw_placing {
  tw_point home, approach;
  tw_point centre; /* of a hotspot's shape */
  double bottom;
  tw_value rect, polygon;
} tw_placing;

typedef struct tw_verb {
  uint32_t index;
  tw_text id;
  tw_label *label, *join; /* `join` may be NULL */
} tw_verb;

typedef struct tw_rule {
  tw_indexes verbs, firsts, seconds; /* the last two index the adventure's terms */
  const tw_expression *condition;
  const tw_block *block;
} tw_rule;

typedef TW_VECTOR(tw_rule) tw_rules;

typedef struct tw_kind_rule {
  tw_indexes verbs, items;
  uint32_t target; /* a term, or TW_NONE when it goes by kind */
  tw_text kind;
  const tw_block *block;
} tw_kind_rule;

typedef struct tw_character {
  const tw_speaker *speaker;
  tw_label *name;
  tw_names kinds;
  TW_VECTOR(const tw_expression *) variants;
  uint32_t player;            /* TW_NONE unless it is playable */
  const tw_expression *where; /* reads its room; NULL unless it moves between rooms */
  double frames_per_second;
  const tw_block *refusal;
} tw_character;

typedef struct tw_prop_state {
  tw_value image;
  tw_placing placing;
} tw_prop_state;

typedef struct tw_animation {
  tw_text name;
  tw_value frames;
  double frames_per_second;
  const tw_block *block; /* of one that plays once */
  const tw_script *loop; /* of one that does not */
} tw_animation;

/* In the order in which they claim an id that they share. */
typedef enum tw_thing_kind { TW_ACTOR, TW_PLAYER, TW_PROP, TW_HOTSPOT, TW_THING_KINDS } tw_thing_kind;

/* A thing's cells in TW_STAGE. A prop's pose is the animation that it plays. */
typedef enum tw_aspect { TW_X, TW_Y, TW_POSE, TW_FACING, TW_IMAGE, TW_ASPECTS } tw_aspect;

/* Something in one room. Every room has one for each player, wherever that player is. */
typedef struct tw_thing {
  tw_thing_kind kind;
  const tw_room *room;
  tw_text id, reference;
  tw_label *name;
  bool is_target;
  tw_names kinds;
  tw_value default_verb;
  const tw_expression *visible;
  tw_cell shown;
  uint32_t first_aspect;
  tw_placing placing;
  /* An actor or a player. */
  const tw_character *character;
  const struct tw_thing *actor; /* the one that stands for a player in this room, or NULL */
  tw_value pose, facing;
  const tw_block *talk;
  /* A prop. */
  const tw_expression *state; /* reads it; NULL if it has none */
  tw_names states, animations;
  tw_value image;
  /* An exit. */
  const tw_room *leads_to;
  const tw_expression *is_open;
  tw_point arrival; /* of a character on a route */
} tw_thing;

struct tw_room {
  const tw_adventure *adventure;
  uint32_t index;
  tw_text id;
  tw_label *name;
  tw_value decor, music;
  bool hides_player;
  tw_names things[TW_THING_KINDS];
  tw_rules rules;
  tw_names looks; /* blocks, by what is looked at */
  const tw_block *hint;
  /* Its layout. */
  bool has_layout;
  double floor, width;
  tw_names entries, points; /* tw_point */
  tw_point default_entry;
  tw_walk_map *walk_map; /* NULL unless it has walk areas or a depth scale */
};

typedef struct tw_place {
  tw_text id;
  tw_label *name;
  const tw_room *room;
  tw_value region;
  tw_cell unlocked;
  const tw_expression *news; /* NULL when it never has any */
  const tw_block *journey;
} tw_place;

typedef struct tw_player_opening {
  uint32_t room;
  TW_VECTOR(tw_lot) items; /* their `player` is not set */
  tw_indexes used;
} tw_player_opening;

typedef struct tw_setting {
  tw_space space;
  tw_text name;
  tw_value value;
} tw_setting;

/* The state that a new game or a checkpoint begins in. */
typedef struct tw_opening {
  uint32_t player;
  tw_player_opening *players;
  TW_VECTOR(tw_setting) settings;
  const tw_block *block;
} tw_opening;

/* A condition that only a proof tests: an invariant, a goal, or the goals of the checkpoint `id` together. */
typedef struct tw_claim {
  tw_text id;
  const tw_expression *condition;
  tw_value written;
  tw_position position;
} tw_claim;

typedef TW_VECTOR(tw_claim) tw_claims;

struct tw_adventure {
  tw_value definition, layouts; /* as written */
  tw_names verbs, characters, places, objectives;
  tw_names terms;         /* every item and thing */
  tw_names item_kinds;    /* tw_names, by item */
  tw_names numeric_flags; /* those that the content adds to, or compares with a number */
  tw_names props;         /* tw_thing, by "room.prop" */
  tw_rules rules;
  TW_VECTOR(tw_kind_rule) kind_rules;
  tw_names item_looks, fallbacks, switches, signals; /* blocks */
  const tw_block *last_resort, *handover, *approach, *stroll;
  const tw_block *attempt; /* puts an action to the hooks; NULL unless a plugin observes actions */
  const tw_item *hint_item;
  double actor_gap;
  tw_cell camera, music;
  bool has_music;
  tw_opening start;
  tw_names checkpoints;     /* tw_opening */
  tw_names script_ids;      /* tw_script, animations aside */
  size_t improvised_bytes;  /* of the lists made up during play, which only a proof keeps */
  uint32_t unsent_warnings; /* how many of the program's last warnings such lists gave, and the host has not had */
  tw_claims invariants, chapters; /* empty unless the program is for a proof */
};

/* The program's rooms each carry a tw_room, and its players a tw_speaker. */
static inline const tw_room *tw_room_at(const tw_schema *schema, uint32_t index) {
  return schema->rooms.items[index].item;
}

/* The documents of an adventure. Layouts go by their file's name. */
typedef struct tw_adventure_files {
  const tw_node *definition;
  tw_names layouts;
} tw_adventure_files;

/* Loading is in two parts, so that stories can be declared between them. Faults are complained of; only those that
 * leave nothing to go on with unwind. */
typedef struct tw_adventure_compiler tw_adventure_compiler;
tw_adventure_compiler *tw_declare_adventure(tw_program *program, tw_arena *scratch, const tw_adventure_files *files);
const tw_adventure *tw_compile_adventure(tw_adventure_compiler *compiler);

/* Both take a list of commands that was made up during play, and raise if it is faulty. The block that the second
 * gives must be entered within the same step. */
void tw_check_improvised(tw_machine *machine, tw_value list);
const tw_block *tw_compile_improvised(tw_machine *machine, tw_value list);

/* Compiles into `additions` the lists of commands that a plugin's table is or holds. `position` is in that plugin. */
void tw_add_written_lists(tw_program *additions, const tw_adventure *adventure, tw_value table, tw_position position);

/* Whether a condition from the host holds now. Bare props are those of the current room. */
bool tw_test_condition(tw_machine *machine, tw_value condition);

/* Every command: a sequence of {key, group, form, fields, changes_state, summary}. */
tw_value tw_describe_commands(tw_arena *arena);

#endif
