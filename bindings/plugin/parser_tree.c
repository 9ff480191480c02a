#include "plugin/parser_tree.h"

#include "base/context.h"
#include "base/number.h"

enum { DEEPEST_TREE = 256, TEXTS_REMEMBERED = 256 };

typedef struct copied_text {
  const char *original, *copy;
} copied_text;

typedef struct copying {
  lua_State *L;
  tw_arena *arena;
  bool is_too_deep;
  tw_pairs open;                       /* the pairs read so far of each map that is being copied */
  copied_text texts[TEXTS_REMEMBERED]; /* most texts are the same few keys, again and again */
} copying;

static tw_value copy_top(copying *copy, int depth);

static tw_value copy_text(copying *copy, int index) {
  tw_text text;
  text.bytes = lua_tolstring(copy->L, index, &text.length);
  copied_text *known = &copy->texts[(uintptr_t)text.bytes / sizeof(void *) % TEXTS_REMEMBERED];
  if (known->original != text.bytes) *known = (copied_text){text.bytes, tw_arena_copy(copy->arena, text).bytes};
  return tw_string((tw_text){known->copy, text.length});
}

static tw_value copy_sequence(copying *copy, uint32_t count, int depth) {
  tw_value *items = tw_arena_take(copy->arena, count * sizeof *items);
  for (uint32_t index = 0; index < count; index++) {
    lua_rawgeti(copy->L, -1, index + 1);
    items[index] = copy_top(copy, depth);
    lua_pop(copy->L, 1);
  }
  return tw_sequence(items, count);
}

static tw_value copy_map(copying *copy, int depth) {
  lua_State *L = copy->L;
  uint32_t first = copy->open.count;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) continue;
    tw_value value = copy_top(copy, depth);
    tw_pairs_add(copy->arena, &copy->open, tw_string_text(copy_text(copy, -2)), value);
  }
  uint32_t count = copy->open.count - first;
  if (!count) return tw_sequence(NULL, 0);
  tw_pairs pairs = {tw_arena_take(copy->arena, count * sizeof(tw_pair)), count, count};
  memcpy(pairs.items, copy->open.items + first, count * sizeof(tw_pair));
  copy->open.count = first;
  tw_pairs_sort(&pairs);
  return tw_pairs_value(pairs);
}

static tw_value copy_table(copying *copy, int depth) {
  copy->is_too_deep |= depth == DEEPEST_TREE;
  if (copy->is_too_deep) return tw_null();
  if (!lua_checkstack(copy->L, 3)) tw_raise_no_memory(copy->arena->context);
  uint32_t count = (uint32_t)lua_rawlen(copy->L, -1);
  return count ? copy_sequence(copy, count, depth + 1) : copy_map(copy, depth + 1);
}

static tw_value copy_top(copying *copy, int depth) {
  lua_State *L = copy->L;
  switch (lua_type(L, -1)) {
  case LUA_TBOOLEAN: return tw_boolean(lua_toboolean(L, -1));
  case LUA_TNUMBER:
    return lua_isinteger(L, -1) ? tw_integer(lua_tointeger(L, -1)) : tw_simplest_number(lua_tonumber(L, -1));
  case LUA_TSTRING: return copy_text(copy, -1);
  case LUA_TTABLE: return copy_table(copy, depth);
  default: return tw_null();
  }
}

bool tw_copy_parser_tree(lua_State *L, tw_arena *arena, tw_value *tree) {
  copying copy = {L, .arena = arena};
  *tree = copy_top(&copy, 0);
  return !copy.is_too_deep;
}
