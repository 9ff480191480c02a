/* Lists and generators, checked and compiled. Nothing here changes once it is loaded. */
#ifndef TW_TABLES_CATALOG_H
#define TW_TABLES_CATALOG_H

#include "base/extension.h"
#include "dice/dice.h"
#include "document/files.h"
#include "grammar/grammar.h"

enum { TW_MOST_STATE_VALUES = 32, TW_LONGEST_STATE_VALUE = 1024 };

typedef struct tw_entry {
  tw_value text;
  uint64_t weight;
  tw_value fields;        /* a map */
  tw_value tags;          /* a map of sequences of strings */
  const tw_value *credit; /* its own, else its list's, else NULL */
  uint32_t place;         /* in its list, from 0 */
  uint8_t text_bit;       /* 0 to 63, and the same for the same text */
  bool is_invented;       /* by a Markov chain, for one result */
} tw_entry;

/* Entries to draw from, in the order of their list. */
typedef struct tw_pool {
  TW_VECTOR(const tw_entry *) entries;
  const uint64_t *running_weights; /* NULL when every weight is 1 */
  uint64_t total_weight;
  /* For a long weighted pool: by a draw shifted right, the first entry that it can fall on. One more ends them. */
  const uint32_t *guide;
  uint32_t guide_shift;
} tw_pool;

typedef struct tw_markov_settings {
  uint32_t order, least_length, most_length;
  bool allow_entries;
} tw_markov_settings;

typedef struct tw_template tw_template;
typedef struct tw_generator tw_generator;

typedef struct tw_list {
  tw_text name;
  tw_position position;
  tw_pool all;
  tw_names tags; /* tag -> tw_names of values -> tw_pool */
  const tw_markov_settings *markov;
  const tw_value *credit;
  /* By entry; NULL if any has a credit, or spacing that printing would change, or is very long. */
  const tw_text *tidy_texts;
  const tw_generator *generator; /* what draws it by its own name */
  bool is_deck, refills;
  bool complete; /* false while loading, and for good if it is malformed */
} tw_list;

typedef enum tw_field_type { TW_TEXT_FIELD, TW_NUMBER_FIELD, TW_BOOLEAN_FIELD } tw_field_type;

extern const char *const tw_field_type_names[];

/* What fills a var, a field or a cell: a template, or another generator. */
typedef struct tw_filling {
  tw_text name;
  tw_value key; /* of a field: its name, with hints */
  uint32_t slot;
  const tw_template *template;
  tw_field_type type; /* of what the template gives */
  const tw_generator *generator;
  uint64_t count; /* 0 for one result that is not in a sequence */
  TW_VECTOR(struct tw_filling) with;
  const struct tw_partial_list *partial; /* NULL, except in a pruned copy */
} tw_filling;

/* What a state value may be: one of `values` if there are any, else a whole number from `min` to `max`. */
typedef struct tw_state_rule {
  tw_names values;  /* the tw_text of each as it is declared, by its lower case */
  int64_t min, max; /* INT64_MIN and INT64_MAX where there is no bound */
} tw_state_rule;

typedef struct tw_state_value {
  tw_text name;
  const tw_template *start, *next;
  const tw_state_rule *rule; /* NULL if it may be any text */
} tw_state_value;

typedef enum tw_layout { TW_SQUARE, TW_HEX, TW_GRAPH } tw_layout;

typedef struct tw_map_plan {
  tw_layout layout;
  uint64_t width, height, nodes, extra_edges;
  const tw_dice *node_dice;
  tw_filling cell;
  uint32_t coordinate_slots[4];
  /* Only a pruned copy sets these. */
  const tw_filling *cell_by_place;
  bool omits_edges;
} tw_map_plan;

/* By layout, each ended by NULL: the variables that a cell's template sees. */
extern const char *const tw_layout_names[];
extern const char *const tw_coordinate_names[][5];

typedef struct tw_relation {
  tw_text name;
  uint32_t slot;
  tw_filling condition, where; /* each a boolean, or without a template */
  bool is_mutual;
} tw_relation;

typedef struct tw_cast_plan {
  tw_filling member;
  tw_filling size;   /* a template that gives a number, or else its `count` */
  tw_text unique_by; /* empty for the first field */
  TW_VECTOR(tw_relation) relations;
  TW_VECTOR(tw_filling) fields;
  uint32_t index_slot, member_slot, other_slot, cast_slot;
} tw_cast_plan;

/* What a generator's own templates name. side_effects.h follows these from one generator to the next. */
typedef struct tw_mentions {
  tw_names generators, decks;
  bool computed_generator, computed_list, stacks;
} tw_mentions;

struct tw_generator {
  tw_text name;
  tw_position position;
  const tw_grammar *grammar;
  const tw_value *credit;
  tw_names slots; /* every variable that its templates mention */
  uint32_t state_slot, previous_slot;
  TW_VECTOR(tw_state_value) state;
  /* A caller may also hand in what the templates read from `previous`: these names, or any if they compute one. */
  tw_names previous_names;
  bool reads_any_previous;
  TW_VECTOR(tw_filling) vars;
  tw_mentions mentions;
  /* Exactly one of these four is set. */
  TW_VECTOR(const tw_template *) templates;
  TW_VECTOR(tw_filling) fields;
  const tw_map_plan *map;
  const tw_cast_plan *cast;
  TW_VECTOR(uint64_t) running_weights; /* of the templates */
  bool keeps_lines;
  bool has_memory; /* a state value has `next` */
};

/* One load. It also offers the names of the loads before it. */
typedef struct tw_catalog {
  tw_arena arena;
  tw_names lists, generators;
  tw_names decks;                                         /* some of the lists */
  uint32_t memo_count;                                    /* see tw_memo; those of older loads are among them */
  bool calls_plugins, calls_host, has_decks, uses_stacks; /* in this load or an older one */
  struct tw_catalog *older;
} tw_catalog;

/* Turns text into a tree. lua/talewick/template/parser.lua describes it. */
typedef struct tw_parser {
  tw_value (*parse)(void *user, const char *grammar, tw_text text, tw_arena *arena);
  void *user;
} tw_parser;

typedef struct tw_catalog_setting {
  const tw_reader *reader;
  const tw_registry *registry;
  tw_parser parser;
  tw_text language; /* for generators that name none; empty for English */
  /* NULL, or {lists, generators} that take the place of those of their names, once the files have amended them. */
  const struct tw_node *overlay;
  /* NULL, or told of each field that an amendment replaces or removes. */
  void (*note_change)(void *user, tw_text path, tw_position position, bool removes);
  /* NULL, or told of each definition that one from an earlier rank hides. */
  void (*note_hidden)(void *user, tw_text name, tw_position position, tw_position winner);
  void *user;
} tw_catalog_setting;

extern const char *const tw_table_extensions[];

/* Loads files on top of `older`, which may be NULL and is left as it was on failure. A name in one of `ranks` hides the
 * same name in later ranks; any other repeated name is an error, unless it says that it amends the other. What is
 * compiled cannot be amended, so if that one is in `older` this gives NULL, and all must be loaded together. */
tw_catalog *tw_catalog_load(tw_context *context, const tw_catalog_setting *setting, tw_catalog *older,
                            const tw_paths *ranks, size_t rank_count);

/* What those files define, as written and amended: {lists, generators}, in `arena`. Each list is a map with `entries`.
 */
const struct tw_node *tw_catalog_definitions(tw_arena *arena, const tw_catalog_setting *setting, const tw_paths *ranks,
                                             size_t rank_count);

/* Frees the older loads too. Accepts NULL. */
void tw_catalog_free(tw_catalog *catalog);

const tw_list *tw_catalog_list(const tw_catalog *catalog, tw_text name);
const tw_generator *tw_catalog_generator(const tw_catalog *catalog, tw_text name);

/* What a draw of this name runs: the generator, or else one that picks from the list. NULL if there is neither. */
const tw_generator *tw_catalog_drawable(const tw_catalog *catalog, tw_text name);

/* Each complains that nothing has this name, and says what might have been meant. The caller gives the error a place.
 */
tw_error *tw_complain_of_list(tw_context *context, const char *code, const tw_catalog *catalog, tw_text name);
tw_error *tw_complain_of_generator(tw_context *context, const char *code, const tw_catalog *catalog, tw_text name);
tw_error *tw_complain_of_tag(tw_context *context, const char *code, const tw_list *list, tw_text name);

/* Each raises an UnknownGenerator where it would give NULL. */
const tw_generator *tw_require_generator(tw_context *context, const tw_catalog *catalog, tw_text name);
const tw_generator *tw_require_drawable(tw_context *context, const tw_catalog *catalog, tw_text name);

/* A sequence of {name, kind, state, fields, file, line}, sorted by name. */
tw_value tw_catalog_describe(tw_arena *arena, const tw_catalog *catalog);

/* Sets the weights of a pool whose entries are all in. */
void tw_pool_weigh(tw_arena *arena, tw_pool *pool);

#endif
