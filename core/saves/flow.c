#include "saves/flow.h"

static bool is_transfer(const tw_element *part) {
  return tw_is_instruction(part) &&
         (part->instruction->operation == TW_OP_JUMP || part->instruction->operation == TW_OP_CALL);
}

uint32_t tw_node_of_block(const tw_outline *outline, const tw_block *block) {
  uint32_t number = block ? tw_find_key(outline, TW_OWN_KEY, block->key) : TW_NONE;
  return number != TW_NONE && tw_is_graph_node(tw_element_at(outline, number)) ? number : TW_NONE;
}

/* ---- Ranking: Tarjan's search for strongly connected components, with no recursion, since a story may be long ---- */

/* What the search knows of an element. */
typedef struct visit {
  uint32_t order, low; /* when it was reached, from 1; and the earliest open node that it is known to lead to */
  uint32_t part;       /* the descendant to look at next */
  uint32_t caller;     /* the node that the search came from */
  uint32_t loop;       /* the first node of its component, or 0 while that is open */
  uint32_t target;     /* of a part that is a transfer: the node that it leads to, or TW_NONE */
} visit;

typedef struct ranker {
  tw_arena *arena;
  const tw_outline *outline;
  visit *visits;
  uint32_t reached, unranked;
  TW_VECTOR(uint32_t) open;
  uint32_t *nodes; /* by rank */
} ranker;

static uint32_t enter(ranker *rank, uint32_t node, uint32_t caller) {
  rank->reached++;
  rank->visits[node] = (visit){rank->reached, rank->reached, node + 1, caller, .loop = 0};
  *TW_PUSH(rank->arena, rank->open) = node;
  return node;
}

/* Gives the node to go on with. */
static uint32_t leave(ranker *rank, uint32_t node) {
  const visit *own = &rank->visits[node];
  tw_element_at(rank->outline, node)->rank = --rank->unranked;
  rank->nodes[rank->unranked] = node;
  while (own->low == own->order && !own->loop) rank->visits[rank->open.items[--rank->open.count]].loop = node;
  if (own->caller != TW_NONE && own->low < rank->visits[own->caller].low) rank->visits[own->caller].low = own->low;
  return own->caller;
}

/* Looks at the node's next part. Gives the node to go on with. */
static uint32_t follow(ranker *rank, uint32_t node) {
  visit *own = &rank->visits[node];
  const tw_element *part = tw_element_at(rank->outline, own->part);
  uint32_t to = is_transfer(part) ? tw_node_of_block(rank->outline, part->instruction->as.target) : TW_NONE;
  rank->visits[own->part++].target = to;
  if (to == TW_NONE) return node;
  if (!rank->visits[to].order) return enter(rank, to, node);
  if (!rank->visits[to].loop && rank->visits[to].order < own->low) own->low = rank->visits[to].order;
  return node;
}

static void rank_from(ranker *rank, uint32_t node) {
  if (rank->visits[node].order) return;
  for (node = enter(rank, node, TW_NONE); node != TW_NONE;)
    node = rank->visits[node].part < tw_element_at(rank->outline, node)->end ? follow(rank, node) : leave(rank, node);
}

static void add_node(tw_arena *arena, tw_flow *flow, const ranker *rank, uint32_t number) {
  const tw_element *node = tw_element_at(rank->outline, number);
  flow->loops[node->rank] = tw_element_at(rank->outline, rank->visits[number].loop)->rank;
  if (tw_has_flag(node, TW_REPEATS_EFFECT)) *TW_PUSH(arena, flow->effects) = number;
  if (tw_node_does(node, TW_OP_CHOICE)) *TW_PUSH(arena, flow->menus) = number;
  if (tw_node_does(node, TW_OP_RETURN)) *TW_PUSH(arena, flow->returns) = node->rank;
  for (uint32_t part = number + 1; part < node->end; part++) {
    if (rank->visits[part].target == TW_NONE) continue;
    bool is_call = tw_element_at(rank->outline, part)->instruction->operation == TW_OP_CALL;
    *TW_PUSH(arena, flow->edges) =
        (tw_edge){node->rank, tw_element_at(rank->outline, rank->visits[part].target)->rank, is_call};
  }
}

static tw_element_numbers nodes_of_entries(tw_arena *arena, const tw_outline *outline, const tw_names *entries) {
  tw_element_numbers nodes = {0};
  TW_EACH(const tw_name, name, *entries) {
    for (const tw_story_entry *entry = name->item; entry; entry = entry->namesake) {
      uint32_t node = tw_node_of_block(outline, entry->block);
      if (node != TW_NONE) *TW_PUSH(arena, nodes) = node;
    }
  }
  return nodes;
}

static void add_starts(tw_arena *arena, tw_flow *flow, const tw_outline *outline, tw_element_numbers entries) {
  bool *is_called = TW_NEW_ARRAY(arena, bool, flow->count);
  TW_EACH(const tw_edge, edge, flow->edges) is_called[edge->to] |= edge->is_call;
  TW_EACH(const uint32_t, entry, entries) {
    uint32_t rank = tw_element_at(outline, *entry)->rank;
    if (!is_called[rank]) *TW_PUSH(arena, flow->starts) = rank;
  }
}

const tw_flow *tw_trace_flow(tw_arena *arena, const tw_outline *outline, const tw_names *entries) {
  uint32_t count = 0;
  TW_EACH(const tw_element, element, outline->elements) count += tw_is_graph_node(element);
  if (!count) return NULL;
  ranker rank = {arena, outline, TW_NEW_ARRAY(arena, visit, outline->elements.count), .unranked = count,
                 .nodes = TW_NEW_ARRAY(arena, uint32_t, count)};
  /* A loop begins where play enters it, so the search starts from the entries. */
  tw_element_numbers entered = nodes_of_entries(arena, outline, entries);
  TW_EACH(const uint32_t, node, entered) rank_from(&rank, *node);
  for (uint32_t number = 0; number < outline->elements.count; number++)
    if (tw_is_graph_node(tw_element_at(outline, number))) rank_from(&rank, number);
  tw_flow *flow = TW_NEW(arena, tw_flow);
  *flow = (tw_flow){count, TW_NEW_ARRAY(arena, uint32_t, count), .edges = {0}};
  for (uint32_t index = 0; index < count; index++) add_node(arena, flow, &rank, rank.nodes[index]);
  add_starts(arena, flow, outline, entered);
  return flow;
}

/* ---- Sides. Whatever leads into a loop ranks before all of it, so one pass each way is enough. ---- */

static void spread_forward(const tw_flow *flow, tw_sides *sides) {
  TW_EACH(const tw_edge, edge, flow->edges) {
    if (edge->is_call) continue;
    const tw_sides *from = &sides[edge->from];
    if (edge->from < edge->to) sides[edge->to].follows |= from->follows | from->here;
    sides[flow->loops[edge->to]].loop_follows |= sides[flow->loops[edge->from]].loop_follows;
  }
}

static void spread_back(const tw_flow *flow, tw_sides *sides) {
  for (uint32_t index = flow->edges.count; index-- > 0;) {
    tw_edge edge = flow->edges.items[index];
    if (edge.is_call) continue;
    if (edge.from < edge.to) sides[edge.from].leads_to |= sides[edge.to].leads_to | sides[edge.to].here;
    sides[flow->loops[edge.from]].loop_leads_to |= sides[flow->loops[edge.to]].loop_leads_to;
  }
}

/* What a call runs is on the sides that the call is on. */
static void spread_into_calls(const tw_flow *flow, tw_sides *sides, tw_view view) {
  TW_EACH(const tw_edge, edge, flow->edges) {
    tw_sides *from = &sides[edge->from], *to = &sides[edge->to];
    to->called_past |= from->called_past | (edge->is_call ? from->past[view] : 0);
    to->called_due |= from->called_due | (edge->is_call ? from->due[view] | from->begins : 0);
  }
  for (tw_sides *own = sides; own < sides + flow->count; own++) {
    own->past[view] |= own->called_past;
    own->due[view] |= own->called_due;
  }
}

/* Gives each loop the places that are in it, and returns those that are in any. */
static uint64_t gather_places(const tw_flow *flow, tw_sides *sides) {
  uint64_t in_loops = 0;
  for (uint32_t rank = 0; rank < flow->count; rank++) {
    tw_sides *loop = &sides[flow->loops[rank]];
    loop->loop_leads_to = loop->loop_follows |= sides[rank].here;
  }
  for (uint32_t rank = 0; rank < flow->count; rank++)
    if (flow->loops[rank] != rank) in_loops |= sides[flow->loops[rank]].loop_follows;
  return in_loops;
}

void tw_find_sides(const tw_flow *flow, tw_sides *sides) {
  uint64_t in_loops = gather_places(flow, sides);
  spread_forward(flow, sides);
  spread_back(flow, sides);
  for (uint32_t rank = 0; rank < flow->count; rank++) {
    tw_sides *own = &sides[rank];
    uint64_t past = sides[flow->loops[rank]].loop_leads_to & ~own->here,
             due = sides[flow->loops[rank]].loop_follows & ~own->here;
    own->past[TW_BY_ROUND] = own->past[TW_BY_CALLS] = past & (own->leads_to | ~own->follows);
    own->due[TW_BY_ROUND] = own->due[TW_BY_CALLS] = due & (own->follows | ~own->leads_to);
    own->past[TW_BY_LOOP] = past;
    own->due[TW_BY_LOOP] = due;
  }
  spread_into_calls(flow, sides, TW_BY_CALLS);
  spread_into_calls(flow, sides, TW_BY_LOOP);
  for (tw_sides *own = sides; own < sides + flow->count; own++) {
    own->past[TW_BY_LOOP] &= in_loops;
    own->due[TW_BY_LOOP] &= in_loops;
  }
}

/* ---- Detours ---- */

/* Gives whether it has found more. Loops may take several passes. */
static bool extend_detours(const tw_flow *flow, uint32_t avoided, tw_detour *ways) {
  bool has_grown = false;
  for (uint32_t index = flow->edges.count; index-- > 0;) {
    tw_edge edge = flow->edges.items[index];
    if (edge.is_call || edge.from == avoided || ways[edge.from].is_held) continue;
    has_grown |= ways[edge.to].returns && !ways[edge.from].returns;
    ways[edge.from].returns |= ways[edge.to].returns;
  }
  TW_EACH(const tw_edge, edge, flow->edges) {
    tw_detour *from = &ways[edge->from], *to = &ways[edge->to];
    has_grown |= edge->is_call && from->is_held && to->returns;
    if (edge->is_call && to->returns) from->is_held = false;
    if (edge->from == avoided || !from->is_reached || (from->is_held && !edge->is_call)) continue;
    has_grown |= !to->is_reached;
    to->is_reached = true;
  }
  return has_grown;
}

void tw_find_detours(const tw_flow *flow, uint32_t avoided, tw_detour *ways) {
  memset(ways, 0, flow->count * sizeof *ways);
  TW_EACH(const uint32_t, rank, flow->starts) ways[*rank].is_reached = true;
  TW_EACH(const uint32_t, rank, flow->returns) ways[*rank].returns = true;
  TW_EACH(const tw_edge, edge, flow->edges) ways[edge->from].is_held |= edge->is_call;
  while (extend_detours(flow, avoided, ways)) continue;
}
