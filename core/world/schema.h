/* The names that a project's content declares. They become indexes at load. */
#ifndef TW_WORLD_SCHEMA_H
#define TW_WORLD_SCHEMA_H

#include "base/context.h"
#include "base/names.h"
#include "base/traits.h"
#include "base/value.h"

typedef enum tw_space {
  TW_FLAGS,
  TW_VARIABLES,
  TW_COUNTERS,
  TW_SEEN,
  TW_VISITS,
  TW_TABLE_STATES,
  TW_CALLED, /* how often each of the host's actions was called for, so that a save can say which may come again */
  TW_DRAWN,  /* the latest result of each generator, in a game whose Yarn reads those */
  TW_DECKS,  /* the record of each deck that has been dealt from; see tables/decks.h */
  /* Only the content names the cells of these, and an unset one is as the content has it. */
  TW_PROPS,      /* "room.prop": its state */
  TW_SHOWN,      /* "room.id": the latest show or hide */
  TW_WHERE,      /* a character who moves about: its room */
  TW_UNLOCKED,   /* places */
  TW_OBJECTIVES, /* those completed */
  TW_STAGE,      /* positions, poses, the camera and the music, which no condition reads */
  TW_SPACES
} tw_space;

typedef struct tw_cell {
  tw_space space;
  uint32_t index;
} tw_cell;

/* The type of a story's variable, input, result or placeholder. A reference is held as its entity's key. */
typedef struct tw_value_type {
  enum tw_value_kind {
    TW_KIND_BOOLEAN,
    TW_KIND_INTEGER,
    TW_KIND_NUMBER,
    TW_KIND_STRING,
    TW_KIND_REFERENCE,
    TW_KIND_ANY,
    TW_KIND_FLOAT /* Yarn's number, which may also be one that JSON lacks */
  } kind;
  tw_text entity_type;
} tw_value_type;

/* By kind, up to references, and ended by NULL. */
extern const char *const tw_value_kind_names[];

typedef struct tw_variable {
  tw_text name;
  tw_cell cell;
  tw_value_type type;
  tw_value initial;
  tw_position position;
  tw_names cases;   /* of an enum: the tw_value of each, by "Enum.Case" */
  tw_traits traits; /* these two are as for a block */
  const char *group;
} tw_variable;

/* The limit of a stack that has none of its own. */
#define TW_UNLIMITED_STACK INT64_MAX

typedef struct tw_item {
  uint32_t index;
  tw_text id;
  tw_value icon;
  int64_t stack_limit; /* the most that one bag may hold; 0 unless it stacks from the start */
} tw_item;

typedef struct tw_schema {
  /* Those of TW_VARIABLES carry a tw_variable; those of TW_PROPS and TW_WHERE the tw_names that they may hold. */
  tw_names cells[TW_SPACES];
  tw_names tested_flags;     /* those that a condition reads */
  tw_names translated_flags; /* those that a translation reads; the item is NULL if the content names it too */
  tw_names variables_by_name;
  tw_names variables_by_key; /* one variable may be declared by several stories, each with its own key */
  tw_names items;            /* tw_item */
  tw_names rooms;
  tw_names players; /* the first is controlled first; there are none without an adventure */
  bool shares_bag, has_enums;
  bool lists_items; /* a game definition or a graph story does, so that no other id is an item */
  /* NULL, except in a game's additions to its program. There `cells` has only those that the base lacks, and their
   * indexes follow on from the base's. */
  const struct tw_schema *base;
} tw_schema;

/* The cell of this name, declared now if it is new. */
tw_cell tw_declare_cell(tw_arena *arena, tw_schema *schema, tw_space space, tw_text name);

/* The same for a flag that a condition reads. A save says so when such a flag is gone. */
tw_cell tw_declare_tested_flag(tw_arena *arena, tw_schema *schema, tw_text name);

/* The same for a flag that a translation reads, which may be out of date. */
tw_cell tw_declare_translated_flag(tw_arena *arena, tw_schema *schema, tw_text name);

/* Whether the content itself names the flag. */
bool tw_uses_flag(const tw_schema *schema, tw_text name);

/* The item with this id, declared now if it is new. */
tw_item *tw_declare_item(tw_arena *arena, tw_schema *schema, tw_text id);

static inline bool tw_is_item(const tw_schema *schema, tw_text id) {
  return (!schema->lists_items && id.length) || tw_names_get(&schema->items, id);
}

/* The declared item, or an UnknownName at `position`. */
const tw_item *tw_require_item(tw_context *context, const tw_schema *schema, tw_text id, tw_position position);

static inline tw_text tw_without_dollar(tw_text name) {
  return tw_text_from(name, tw_text_starts(name, tw_text_of("$")));
}

/* "NaN", "Infinity", "-Infinity" or "-0". */
bool tw_is_unsaveable_float(tw_value value);

bool tw_type_accepts(const tw_schema *schema, tw_value_type type, tw_value value);

/* "an integer", "a reference to an item"... for messages. */
const char *tw_describe_type(tw_arena *arena, tw_value_type type);

/* A value as a message shows it. */
const char *tw_describe_value(tw_arena *arena, tw_value value);

#endif
