/* `print`. It runs none of the plugin's code and costs nothing against its budget, so that it can change no result.
 * What it does is bounded instead: by the length of one entry, and by the number that the log holds. */
#include "base/log.h"
#include "plugin/storage.h"
#include <stdlib.h>

enum { LONGEST_TEXT = 8000, DEEPEST_TABLE = 8, MOST_KEYS = 200, STACK_FOR_A_TABLE = 8 };

typedef struct printer {
  lua_State *L;
  char text[LONGEST_TEXT + sizeof "..."];
  size_t length;
  const void *open_tables[DEEPEST_TABLE];
  int depth;
} printer;

static bool is_full(const printer *out) { return out->length == LONGEST_TEXT; }

static void add_bytes(printer *out, const char *bytes, size_t length) {
  for (size_t at = 0; at < length && !is_full(out); at++)
    out->text[out->length++] = (char)(bytes[at] ? bytes[at] : '?');
}

static void add(printer *out, const char *word) { add_bytes(out, word, strlen(word)); }

static void add_value(printer *out, int index);

/* The key is just below the value, at the top of the stack. Both are popped. */
static void add_entry(printer *out, bool is_first, bool shows_key) {
  lua_State *L = out->L;
  add(out, is_first ? " " : ", ");
  bool is_name = lua_type(L, -2) == LUA_TSTRING && lua_rawlen(L, -2) < LONGEST_TEXT &&
                 tw_is_identifier((tw_text){lua_tostring(L, -2), lua_rawlen(L, -2)});
  if (shows_key && is_name) add(out, lua_tostring(L, -2));
  if (shows_key && !is_name) {
    add(out, "[");
    add_value(out, lua_gettop(L) - 1);
    add(out, "]");
  }
  if (shows_key) add(out, " = ");
  add_value(out, lua_gettop(L));
  lua_pop(L, 2);
}

static bool add_stored_entries(printer *out, const tw_store *table) {
  uint32_t listed = tw_store_length(table);
  for (uint32_t at = 0; at < table->count && !is_full(out); at++) {
    const tw_store_slot *slot = &table->slots[at];
    bool is_in_list = slot->key.type == TW_INTEGER && slot->key.as.integer == at + 1 && at < listed;
    tw_lua_push(out->L, slot->key);
    if (slot->table)
      tw_push_proxy(out->L, slot->table);
    else
      tw_lua_push(out->L, slot->value);
    add_entry(out, at == 0, !is_in_list);
  }
  return table->count > 0;
}

static int compare_names(const void *left, const void *right) {
  return strncmp(((const tw_text *)left)->bytes, ((const tw_text *)right)->bytes, LONGEST_TEXT);
}

/* The list comes first, and the strings last, in order. */
static bool add_entries(printer *out, int table) {
  lua_State *L = out->L;
  lua_Integer listed = 0, others = 0;
  for (; !is_full(out) && lua_rawgeti(L, table, listed + 1) != LUA_TNIL; listed++) {
    lua_pushnil(L);
    lua_insert(L, -2);
    add_entry(out, listed == 0, false);
  }
  if (is_full(out)) return true;
  tw_text names[MOST_KEYS];
  size_t count = 0;
  /* The nil that ended the list begins the traversal. */
  bool has_more = lua_next(L, table);
  for (; has_more && count < MOST_KEYS && !is_full(out); has_more = lua_next(L, table)) {
    bool is_listed = lua_isinteger(L, -2) && lua_tointeger(L, -2) >= 1 && lua_tointeger(L, -2) <= listed;
    if (lua_type(L, -2) == LUA_TSTRING) {
      names[count++] = (tw_text){lua_tostring(L, -2), lua_rawlen(L, -2)};
    } else if (!is_listed) {
      lua_pushvalue(L, -2);
      lua_pushvalue(L, -2);
      add_entry(out, listed + others++ == 0, true);
    }
    lua_pop(L, 1);
  }
  if (has_more) lua_pop(L, 2);
  qsort(names, count, sizeof *names, compare_names);
  for (size_t at = 0; at < count && !is_full(out); at++) {
    lua_pushlstring(L, names[at].bytes, names[at].length);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    add_entry(out, listed + others++ == 0, true);
  }
  if (has_more) add(out, ", ...");
  return listed + others > 0;
}

static void add_table(printer *out, int index) {
  bool is_view = tw_is_view(out->L, index), is_open = false;
  const tw_store *stored = is_view ? tw_peek_at_view(out->L, index) : NULL;
  for (int depth = 0; depth < out->depth; depth++) is_open |= out->open_tables[depth] == lua_topointer(out->L, index);
  if (is_open || out->depth == DEEPEST_TABLE || (is_view && !stored) || !lua_checkstack(out->L, STACK_FOR_A_TABLE)) {
    add(out, "{...}");
    return;
  }
  out->open_tables[out->depth++] = lua_topointer(out->L, index);
  add(out, "{");
  add(out, (stored ? add_stored_entries(out, stored) : add_entries(out, index)) ? " }" : "}");
  out->depth--;
}

static void add_value(printer *out, int index) {
  lua_State *L = out->L;
  int type = lua_type(L, index);
  const char *quote = type == LUA_TSTRING && out->depth ? "\"" : "";
  if (type == LUA_TTABLE) {
    add_table(out, index);
  } else if (type == LUA_TSTRING || type == LUA_TNUMBER) {
    size_t length;
    lua_pushvalue(L, index);
    const char *bytes = lua_tolstring(L, -1, &length);
    add(out, quote);
    add_bytes(out, bytes, length);
    add(out, quote);
    lua_pop(L, 1);
  } else {
    add(out, type == LUA_TBOOLEAN ? (lua_toboolean(L, index) ? "true" : "false") : lua_typename(L, type));
  }
}

/* The arguments from `first` on, with tabs between them. The bytes that this takes are not the plugin's to pay for. */
static const char *describe_arguments(printer *out, lua_State *L, int first) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  uint64_t bytes = sandbox->bytes;
  out->L = L;
  out->length = 0;
  out->depth = 0;
  for (int index = first, last = lua_gettop(L); index <= last && !is_full(out); index++) {
    if (index > first) add(out, "\t");
    add_value(out, index);
  }
  sandbox->bytes = bytes;
  memcpy(out->text + out->length, is_full(out) ? "..." : "\0\0\0", sizeof "...");
  return out->text;
}

int tw_describe_values(lua_State *L) {
  printer out;
  lua_pushstring(L, describe_arguments(&out, L, 1));
  return 1;
}

static void add_to_log(tw_print_log *log, const char *plugin, tw_position position, const char *text) {
  tw_add_to_log(log, plugin, position, tw_text_of(*text ? tw_printable_copy(&log->arena, text) : ""));
}

static int print(lua_State *L) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  tw_print_log *log = &sandbox->context->log;
  if (sandbox->loading && sandbox->loading->is_quiet) return 0;
  printer out;
  const char *text = tw_log_is_full(log) ? "" : describe_arguments(&out, L, 1);
  lua_Debug frame;
  bool is_placed = tw_find_plugin_frame(L, &frame);
  tw_source source = {.path = is_placed ? frame.source + 1 : NULL};
  tw_position position = is_placed ? tw_place_at(&source, (uint32_t)frame.currentline, 1) : TW_NOWHERE;
  tw_guard guard;
  TW_ATTEMPT(sandbox->context, &guard) add_to_log(log, lua_tostring(L, lua_upvalueindex(1)), position, text);
  /* A lack of memory is noted in the context, and ends the call. */
  tw_succeeded(&guard);
  return 0;
}

int tw_make_print(lua_State *L) {
  lua_settop(L, 1);
  lua_pushcclosure(L, print, 1);
  return 1;
}
