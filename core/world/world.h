/* The state of a game, less what is running: flags, variables, counters, the bag, the room, chance and storage. */
#ifndef TW_WORLD_WORLD_H
#define TW_WORLD_WORLD_H

#include "base/random.h"
#include "world/journal.h"
#include "world/schema.h"
#include "world/store.h"
#include "world/watcher.h"

/* What one bag has of one item. */
typedef struct tw_holding {
  bool held, used;
  tw_value count; /* null, or how many there are of an item that stacks. One that is held with no count has 1. */
} tw_holding;

typedef struct tw_bag {
  uint32_t *order; /* the items held, in the order gained */
  uint32_t count, capacity;
  tw_holding *holdings; /* by declared item */
  tw_value absent;      /* null, or {inventory, used, counts}: the items of plugins that are not loaded */
} tw_bag;

/* A player who is not being controlled. */
typedef struct tw_parked_player {
  tw_bag bag;
  uint32_t room;
} tw_parked_player;

typedef struct tw_world {
  tw_journal journal;
  tw_arena arena; /* for places that are made once and then written through the journal */
  const tw_schema *schema;
  tw_value *declared[TW_SPACES];            /* parts of one array, in order; an unset cell is null */
  uint32_t furnished[TW_SPACES];            /* how many of those there are */
  TW_VECTOR(tw_value *) adopted[TW_SPACES]; /* the cells that played lists have added, which are among the undeclared */
  tw_names undeclared[TW_SPACES];           /* cells that only a plugin, a draw or a save has named */
  tw_names stores;                          /* by plugin */
  uint64_t storage_writes;                  /* by which the journal shows whether any storage has changed */
  tw_bag bag;
  tw_names other_items;     /* a tw_holding for each item that only play has named; their indexes follow the schema's */
  uint32_t room;            /* TW_NONE in a project without rooms */
  uint32_t player;          /* the one controlled, whose bag and room those are */
  tw_parked_player *parked; /* by player */
  bool done;
  tw_value ending; /* null, or a map of what the game said as it ended */
  tw_text seed;
  uint64_t logic_key, wording_key;
  int64_t decisions, wordings; /* how far each stream has gone */
  int64_t forced;              /* what the next decision must be, from 1, or 0 */
  tw_value forced_later;       /* null, or a sequence of those after it */
  tw_watcher *watcher;         /* NULL outside a proof */
} tw_world;

/* Opening cannot fail, so that the world can be closed whatever happens while it is furnished. */
void tw_world_open(tw_world *world, tw_context *context);
void tw_world_furnish(tw_world *world, const tw_schema *schema);

/* Makes places for the cells that `additions`, whose base is the world's schema, has gained since the last call. */
void tw_world_adopt_cells(tw_world *world, const tw_schema *additions);
void tw_world_close(tw_world *world);
void tw_world_seed(tw_world *world, tw_text seed);

/* Where a cell is. The watcher is not told, so an expression must read its cell through tw_read_cell instead. */
static inline tw_value *tw_place_of_cell(const tw_world *world, tw_cell cell) {
  uint32_t furnished = world->furnished[cell.space];
  if (TW_RARELY(cell.index >= furnished)) return world->adopted[cell.space].items[cell.index - furnished];
  return &world->declared[cell.space][cell.index];
}

static inline tw_place_kind tw_kind_of_space(tw_space space) {
  return space == TW_COUNTERS ? TW_PLACE_COUNTER : TW_PLACE_CELL;
}

/* For a reader that uses no more of a number than `precision`, so that a proof may round the rest away. */
static inline const tw_value *tw_world_read_rounded(const tw_world *world, tw_cell cell,
                                                    const tw_precision *precision) {
  tw_value *place = tw_place_of_cell(world, cell);
  if (world->watcher && cell.space != TW_STAGE)
    world->watcher->read(world->watcher, tw_kind_of_space(cell.space), place, precision);
  return place;
}

static inline const tw_value *tw_world_cell(const tw_world *world, tw_cell cell) {
  return tw_world_read_rounded(world, cell, NULL);
}

static inline void tw_world_set(tw_world *world, tw_cell cell, tw_value value) {
  tw_value *place = tw_place_of_cell(world, cell);
  if (cell.space != TW_STAGE) tw_watch_write(world->watcher, tw_kind_of_space(cell.space), place);
  tw_journal_assign(&world->journal, place, value);
}

/* 0 for a cell that is unset. */
static inline int64_t tw_count_in(const tw_world *world, tw_cell cell, const tw_precision *precision) {
  const tw_value *count = tw_world_read_rounded(world, cell, precision);
  return count->type == TW_INTEGER ? count->as.integer : 0;
}

static inline void tw_count_up(tw_world *world, tw_cell cell) {
  tw_value *count = tw_place_of_cell(world, cell);
  if (count->type == TW_INTEGER && !world->watcher)
    TW_SET(&world->journal, count->as.integer, count->as.integer + 1);
  else
    tw_world_set(world, cell, tw_integer(tw_count_in(world, cell, &tw_only_counted) + 1));
}

/* Where the cell of that name is. One that is new is given a place. */
tw_value *tw_place_of_name(tw_world *world, tw_space space, tw_text name);

tw_value tw_world_get_named(const tw_world *world, tw_space space, tw_text name);
void tw_world_set_named(tw_world *world, tw_space space, tw_text name, tw_value value);

typedef TW_VECTOR(uint32_t) tw_cell_indexes;

/* The cells that are set, as a map sorted by name. It borrows from the world. */
tw_value tw_world_space(const tw_world *world, tw_arena *arena, tw_space space);

/* The same in no order, and with `only` those of the declared cells. */
tw_value tw_part_of_space(const tw_world *world, tw_arena *arena, tw_space space, const tw_cell_indexes *only);

/* Unset, false, 0 and "" are false. */
static inline bool tw_flag_is_true(tw_value value) {
  if (value.type == TW_BOOLEAN) return value.as.boolean;
  return tw_is_numeric(value) ? tw_as_double(value) != 0 : value.length > 0;
}

/* bags.c */
void tw_furnish_bags(tw_world *world);
const tw_bag *tw_bag_of(const tw_world *world, uint32_t player);

/* The index of an item, or an UnknownName at `position`. Where the content lists no items, any id is one. */
uint32_t tw_index_of_item(tw_world *world, tw_text id, tw_position position);
tw_text tw_id_of_item(const tw_world *world, uint32_t item);

static inline uint32_t tw_count_of_items(const tw_world *world) {
  return world->schema->items.count + world->other_items.count;
}

static inline tw_holding *tw_holding_of(const tw_world *world, const tw_bag *bag, uint32_t item) {
  uint32_t declared = world->schema->items.count;
  return TW_RARELY(item >= declared) ? world->other_items.items[item - declared].item : &bag->holdings[item];
}

static inline bool tw_holds_item(const tw_world *world, uint32_t item) {
  bool *held = &tw_holding_of(world, &world->bag, item)->held;
  tw_watch_read(world->watcher, TW_PLACE_ITEM, held);
  return *held;
}

static inline bool tw_has_used(const tw_world *world, uint32_t item) {
  bool *used = &tw_holding_of(world, &world->bag, item)->used;
  tw_watch_read(world->watcher, TW_PLACE_ITEM, used);
  return *used;
}

/* How many of the item the controlled player has: 0 or 1, unless it stacks. `precision` is how much of that matters. */
int64_t tw_count_held(const tw_world *world, uint32_t item, const tw_precision *precision);

/* The most of an item that a bag may hold; 0 if it does not stack. */
int64_t tw_stack_limit(const tw_world *world, uint32_t item);

/* Some of one item, for one player's bag. */
typedef struct tw_lot {
  uint32_t player, item;
  int64_t count; /* TW_NO_COUNT is one. In a project with no game definition, any other makes the item stack. */
} tw_lot;

/* How many of the lot the bag has room for, and how many of it the bag holds. */
int64_t tw_count_to_gain(const tw_world *world, tw_lot lot);
int64_t tw_count_to_lose(const tw_world *world, tw_lot lot);

/* These move as many as they can, and say how many that was. They call no hook: play goes by machine/bag_changes.h. */
int64_t tw_gain_item(tw_world *world, tw_lot lot);
int64_t tw_lose_item(tw_world *world, tw_lot lot);

/* Gaining an item also clears its mark of use. */
typedef enum tw_bag_change { TW_GAIN_ITEM, TW_LOSE_ITEM, TW_MARK_ITEM_USED, TW_MARK_ITEM_UNUSED } tw_bag_change;

/* Every change to what a player holds or has used is made here. It leaves counts alone. */
void tw_change_bag(tw_world *world, uint32_t player, tw_bag_change change, uint32_t item);

/* Keeps the items of a save that belong to plugins which are not loaded. */
void tw_set_absent_items(tw_world *world, uint32_t player, tw_value absent);

/* Sequences of ids: the items held in their order, and the used ones sorted. */
tw_value tw_bag_held(const tw_world *world, const tw_bag *bag, tw_arena *arena);
tw_value tw_bag_used(const tw_world *world, const tw_bag *bag, tw_arena *arena);

/* The count of an item in a bag; null if it does not stack. */
tw_value tw_shown_count(const tw_world *world, const tw_bag *bag, uint32_t item);

/* A map, sorted by id, of the counts of the items that stack, or null if there are none. Those at 0 are left out,
 * unless it `is_for_save` and only their count says that they stack. */
tw_value tw_bag_counts(const tw_world *world, const tw_bag *bag, tw_arena *arena, bool is_for_save);

void tw_switch_player(tw_world *world, uint32_t player);

static inline uint32_t tw_room_of_player(const tw_world *world, uint32_t player) {
  if (player == world->player) return world->room;
  tw_watch_read(world->watcher, TW_PLACE_ROOM, &world->parked[player].room);
  return world->parked[player].room;
}

/* {id: {room, inventory, used, counts?}} for each player but the controlled one; null when there are none. */
tw_value tw_other_players(const tw_world *world, tw_arena *arena);

/* The id of the current room, or null. */
tw_value tw_world_room(const tw_world *world);

tw_store *tw_world_store(tw_world *world, tw_text plugin);

/* All chance in game logic: one of 0 to `bound` - 1, never `barred` (TW_NONE bars nothing). */
uint64_t tw_decide(tw_world *world, tw_position site, uint64_t bound, uint32_t barred);

/* Has the next decisions come out as `outcomes`, a sequence of integers from 1, in place of any that were forced. */
void tw_force_decisions(tw_world *world, tw_value outcomes);

/* Like tw_decide, for chance that only shapes wording. It has a stream of its own, so it never shifts the logic. */
uint64_t tw_vary_wording(tw_world *world, uint64_t bound, uint32_t barred);

#endif
