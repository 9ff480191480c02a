#include "tables/pruning.h"

#include "tables/decision_walk.h"

/* Whatever lies beyond these is kept whole. */
enum { DEEPEST = 32, MOST_FILLINGS = 20000 };

static const tw_term no_text = {.kind = TW_TERM_TEXT, .value = {.type = TW_STRING, .as.bytes = ""}};
static const tw_template blank = {.id = "", .body = &no_text};

typedef struct pruner {
  tw_arena *arena;
  uint32_t depth, fillings;
  uint32_t cuts; /* how many things have been left out so far */
  bool has_partial_lists;
} pruner;

/* What is needed of one part. Its text may be needed though it is not read, as the text of the part around it. */
typedef struct need {
  tw_result_part *part;
  bool lends_text;
} need;

static bool is_needed(need need) { return need.lends_text || need.part->reading; }

static need need_of_inner(need outer, uint32_t place, tw_result_part *inner) {
  return (need){inner, place == 0 && (outer.lends_text || outer.part->reading & TW_READS_TEXT)};
}

static need need_of_field(need map, uint32_t place, tw_text name) {
  return need_of_inner(map, place, tw_field_part(map.part, place, name));
}

static need need_of_item(need list, uint32_t place) {
  return need_of_inner(list, place, tw_item_part(list.part, place));
}

/* ---- Variables ---- */

/* A generator is pruned from its end to its start. A variable is live if something later that is kept reads it. */
typedef struct liveness {
  bool *slots;
  bool is_total; /* through `loop.parent`, or because the generator was kept whole */
} liveness;

static bool is_live(const liveness *live, uint32_t slot) {
  return live->is_total || (slot != TW_NONE && live->slots[slot]);
}

static void note_reads(liveness *live, const tw_term *term) {
  if (term->kind == TW_TERM_VARIABLE) live->slots[term->slot] = true;
  if (term->kind == TW_TERM_FOR && term->as.loop->needs_parent) live->is_total = true;
  for (uint32_t index = 0; index < term->count; index++)
    if (term->parts[index]) note_reads(live, term->parts[index]);
}

static void note_filling_reads(liveness *live, const tw_filling *filling) {
  if (filling->template) note_reads(live, filling->template->body);
  TW_EACH(const tw_filling, passed, filling->with) note_reads(live, passed->template->body);
}

/* ---- Fillings ---- */

static const tw_generator *prune_inner(pruner *prune, const tw_generator *generator, need need, liveness *live);

static tw_filling *copy_fillings(pruner *prune, const tw_filling *fillings, uint32_t count) {
  tw_filling *copies = TW_NEW_ARRAY(prune->arena, tw_filling, count);
  for (uint32_t index = 0; index < count; index++) copies[index] = fillings[index];
  return copies;
}

static void leave_blank(pruner *prune, tw_filling *filling) {
  *filling = (tw_filling){filling->name, filling->key, filling->slot, .template = &blank};
  prune->cuts++;
}

static void prune_single(pruner *prune, tw_filling *filling, need need) {
  const tw_generator *whole = filling->generator;
  liveness live;
  filling->generator = prune_inner(prune, whole, need, &live);
  filling->with.items = copy_fillings(prune, filling->with.items, filling->with.count);
  TW_EACH(tw_filling, passed, filling->with) {
    if (!is_live(&live, tw_names_find(&whole->slots, passed->name))) leave_blank(prune, passed);
  }
}

static void prune_list(pruner *prune, tw_filling *filling, need list) {
  uint32_t cuts_before = prune->cuts, needed = tw_length_part(list.part)->reading ? (uint32_t)filling->count : 0;
  tw_partial_list *partial = TW_NEW(prune->arena, tw_partial_list);
  prune->fillings += (uint32_t)filling->count;
  for (uint32_t place = 0; place < filling->count; place++) {
    need item = need_of_item(list, place);
    liveness live;
    *TW_PUSH(prune->arena, partial->items) =
        is_needed(item) ? prune_inner(prune, filling->generator, item, &live) : NULL;
    if (!is_needed(item)) prune->cuts++;
    if (is_needed(item) && needed <= place) needed = place + 1;
  }
  if (prune->cuts == cuts_before) return;
  partial->items.count = needed;
  filling->partial = partial;
  prune->has_partial_lists |= needed > 1;
}

static bool has_room_for(const pruner *prune, uint64_t fillings) {
  return prune->depth < DEEPEST && fillings <= MOST_FILLINGS && prune->fillings + fillings <= MOST_FILLINGS;
}

static void prune_filling(pruner *prune, tw_filling *filling, need need) {
  if (!is_needed(need))
    leave_blank(prune, filling);
  else if (filling->generator && has_room_for(prune, filling->count))
    (filling->count ? prune_list : prune_single)(prune, filling, need);
}

/* ---- Generators ---- */

static void prune_fields(pruner *prune, tw_generator *copy, need result, liveness *live) {
  copy->fields.items = copy_fillings(prune, copy->fields.items, copy->fields.count);
  for (uint32_t place = copy->fields.count; place-- > 0;) {
    tw_filling *field = &copy->fields.items[place];
    if (!is_live(live, field->slot)) prune_filling(prune, field, need_of_field(result, place, field->name));
    live->slots[field->slot] = false;
    note_filling_reads(live, field);
  }
}

/* The places of the fields in the result of a map, as generate.c lays them out. */
enum { NODES = 1, EDGES = 2, CELLS = 3, VALUE_OF_NODE = 1, VALUE_OF_SQUARE = 2, VALUE_OF_HEX = 4 };

static void prune_each_cell(pruner *prune, tw_map_plan *map, uint32_t count, need cells, liveness *live) {
  uint32_t value = map->layout == TW_GRAPH ? VALUE_OF_NODE : map->layout == TW_HEX ? VALUE_OF_HEX : VALUE_OF_SQUARE;
  tw_filling *fillings = TW_NEW_ARRAY(prune->arena, tw_filling, count);
  prune->fillings += count;
  for (uint32_t place = 0; place < count; place++) {
    fillings[place] = map->cell;
    prune_filling(prune, &fillings[place], need_of_field(need_of_item(cells, place), value, tw_text_of("value")));
    note_filling_reads(live, &fillings[place]);
  }
  map->cell_by_place = fillings;
}

static void prune_map(pruner *prune, tw_generator *copy, need result, liveness *live) {
  tw_map_plan *map = TW_NEW(prune->arena, tw_map_plan);
  *map = *copy->map;
  copy->map = map;
  bool is_graph = map->layout == TW_GRAPH;
  need cells = need_of_field(result, is_graph ? NODES : CELLS, tw_text_of(is_graph ? "nodes" : "cells"));
  uint64_t count = is_graph ? map->nodes : map->width * map->height;
  map->omits_edges = is_graph && !is_needed(need_of_field(result, EDGES, tw_text_of("edges")));
  prune->cuts += map->omits_edges;
  if (!is_needed(cells))
    leave_blank(prune, &map->cell);
  else if (!map->node_dice && has_room_for(prune, count))
    prune_each_cell(prune, map, (uint32_t)count, cells, live);
  else
    note_filling_reads(live, &map->cell);
  if (!is_needed(cells) && map->omits_edges) map->node_dice = NULL;
}

static void prune_templates(pruner *prune, tw_generator *copy, need result, liveness *live) {
  if (result.lends_text || result.part->reading & TW_READS_TEXT) {
    TW_EACH(const tw_template *const, template, copy->templates) note_reads(live, (*template)->body);
    return;
  }
  memset(&copy->templates, 0, sizeof copy->templates);
  *TW_PUSH(prune->arena, copy->templates) = &blank;
  prune->cuts++;
}

static void prune_vars(pruner *prune, tw_generator *copy, liveness *live) {
  copy->vars.items = copy_fillings(prune, copy->vars.items, copy->vars.count);
  for (uint32_t place = copy->vars.count; place-- > 0;) {
    tw_filling *var = &copy->vars.items[place];
    if (!is_live(live, var->slot)) leave_blank(prune, var);
    live->slots[var->slot] = false;
    note_filling_reads(live, var);
  }
}

/* Only the outermost generator's state is remembered. */
static void prune_state(pruner *prune, tw_generator *copy, const liveness *live) {
  if (!copy->state.count || (copy->has_memory && prune->depth == 1)) return;
  if (is_live(live, copy->state_slot) || is_live(live, copy->previous_slot)) return;
  copy->state.count = 0;
  prune->cuts++;
}

/* `live` gets the variables that the pruned generator reads from its caller. */
static const tw_generator *prune_inner(pruner *prune, const tw_generator *generator, need need, liveness *live) {
  *live =
      (liveness){TW_NEW_ARRAY(prune->arena, bool, generator->slots.count), !has_room_for(prune, 1) || generator->cast};
  if (live->is_total) return generator;
  uint32_t cuts_before = prune->cuts;
  tw_generator *copy = TW_NEW(prune->arena, tw_generator);
  *copy = *generator;
  prune->fillings += 1 + generator->fields.count;
  prune->depth++;
  (generator->templates.count ? prune_templates : generator->map ? prune_map : prune_fields)(prune, copy, need, live);
  prune_vars(prune, copy, live);
  prune_state(prune, copy, live);
  prune->depth--;
  return prune->cuts == cuts_before ? generator : copy;
}

tw_pruned tw_prune_generator(const tw_generator *generator, tw_result_part *result) {
  pruner prune = {.arena = result->arena};
  liveness live;
  const tw_generator *pruned = prune_inner(&prune, generator, (need){result, false}, &live);
  return (tw_pruned){pruned, prune.has_partial_lists};
}
