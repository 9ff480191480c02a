/* Finds the lists of commands that a plugin's code spells out for `game:play`, so that saves can follow their marks
 * through a patch. It looks for each table constructor that holds nothing but constants, and has a counted block. */
#include "base/text.h"
#include "plugin/lua_runtime.h"

enum { DEEPEST_TABLE = 200 }; /* Lua's own parser goes no deeper */

typedef struct scanner {
  lua_State *L;
  const tw_source *source;
  const char *at, *end;
  const char *counted_to; /* a byte whose line is known */
  uint32_t line;
} scanner;

typedef struct constructor {
  bool is_constant, is_counted;
} constructor;

/* ---- Tokens. The file ends with a NUL, and may not be Lua that compiles. ---- */

static bool is_word_byte(char byte) { return byte == '_' || tw_is_digit(byte) || tw_is_letter(byte); }

/* Passes [[...]] or [==[...]==], if one begins here. */
static bool pass_long_bracket(scanner *scan) {
  size_t level = *scan->at == '[' ? strspn(scan->at + 1, "=") : 0;
  if (*scan->at != '[' || scan->at[level + 1] != '[') return false;
  for (scan->at += level + 2; scan->at < scan->end; scan->at++)
    if (*scan->at == ']' && strspn(scan->at + 1, "=") == level && scan->at[level + 1] == ']') break;
  scan->at = scan->at < scan->end ? scan->at + level + 2 : scan->end;
  return true;
}

static void pass_blanks(scanner *scan) {
  while (scan->at < scan->end && (tw_is_ascii_space(*scan->at) || strncmp(scan->at, "--", 2) == 0)) {
    bool is_comment = *scan->at == '-';
    scan->at += is_comment ? 2 : 1;
    if (is_comment && !pass_long_bracket(scan)) scan->at += strcspn(scan->at, "\r\n");
  }
}

/* Empty at the end of the file. */
static tw_text next_token(scanner *scan) {
  pass_blanks(scan);
  const char *start = scan->at;
  if (start >= scan->end) return (tw_text){start, 0};
  if (*start == '"' || *start == '\'') {
    for (scan->at++; scan->at < scan->end && *scan->at != *start;) scan->at += *scan->at == '\\' ? 2 : 1;
    scan->at++;
  } else if (!pass_long_bracket(scan)) {
    for (scan->at++; is_word_byte(*start) && is_word_byte(*scan->at);) scan->at++;
  }
  if (scan->at > scan->end) scan->at = scan->end;
  return (tw_text){start, (size_t)(scan->at - start)};
}

static bool is_before_assignment(scanner *scan) {
  pass_blanks(scan);
  return scan->at[0] == '=' && scan->at[1] != '=';
}

/* Whether a table may hold the token and still be the same whenever it is made. */
static bool is_constant(scanner *scan, tw_text token) {
  static const char *const words[] = {"true", "false", "nil", NULL};
  if (!is_word_byte(token.bytes[0]))
    return strchr("\"'[]=,;.-", token.bytes[0]) && !tw_text_starts(token, tw_text_of("..."));
  return tw_is_digit(token.bytes[0]) || tw_text_among(token, words) >= 0 || is_before_assignment(scan);
}

/* ---- Constructors ---- */

static int hand_over(lua_State *L) {
  tw_plugin_note_list(tw_sandbox_of(L)->loading, tw_lua_read(L, 1), *(const tw_position *)lua_touserdata(L, 2));
  return 0;
}

static uint32_t line_of(scanner *scan, const char *byte) {
  while (scan->counted_to < byte) scan->line += *scan->counted_to++ == '\n';
  while (scan->counted_to > byte) scan->line -= *--scan->counted_to == '\n';
  return scan->line;
}

/* One that does not evaluate to plain data is left for `game:play` to refuse. */
static void note_constructor(scanner *scan, tw_text text) {
  lua_State *L = scan->L;
  int top = lua_gettop(L);
  tw_position position = tw_place_at(scan->source, line_of(scan, text.bytes), 1);
  lua_pushliteral(L, "return ");
  lua_pushlstring(L, text.bytes, text.length);
  lua_concat(L, 2);
  lua_pushcfunction(L, hand_over);
  int status = luaL_loadbufferx(L, lua_tostring(L, -2), lua_rawlen(L, -2), "=list", "t");
  if (status == LUA_OK) status = lua_pcall(L, 0, 1, 0);
  lua_pushlightuserdata(L, &position);
  if (status == LUA_OK) status = lua_pcall(L, 2, 0, 0);
  if (status == LUA_ERRMEM) luaL_error(L, "not enough memory");
  lua_settop(L, top);
}

/* Reads up to the brace that closes a constructor, or to the end of the file. The constant ones in it wait on Lua's
 * stack, as pairs of offsets, until it is known whether they are parts of a larger one. */
static constructor scan_constructor(scanner *scan, int depth) {
  static const char *const counted[] = {"once", "nth", "cycle", "random", NULL};
  const char *file = scan->source->text.bytes;
  constructor made = {depth > 0, false};
  int first = lua_gettop(scan->L) + 1;
  tw_text key = {0};
  for (tw_text token; (token = next_token(scan)).length && token.bytes[0] != '}';) {
    if (token.bytes[0] != '{' || depth == DEEPEST_TABLE) {
      made.is_constant &= is_constant(scan, token);
      made.is_counted |= tw_text_among(token, counted) >= 0;
      if (token.bytes[0] != '=') key = token;
      continue;
    }
    constructor inner = scan_constructor(scan, depth + 1);
    /* A command's effects are content already. */
    bool is_effects = tw_text_is(key, "effects");
    made = (constructor){made.is_constant && inner.is_constant && !is_effects, made.is_counted || inner.is_counted};
    if (!inner.is_constant || !inner.is_counted || is_effects) continue;
    luaL_checkstack(scan->L, LUA_MINSTACK, "too many lists");
    lua_pushinteger(scan->L, token.bytes - file);
    lua_pushinteger(scan->L, scan->at - token.bytes);
  }
  for (int index = first; !made.is_constant && index < lua_gettop(scan->L); index += 2)
    note_constructor(scan, (tw_text){file + lua_tointeger(scan->L, index), (size_t)lua_tointeger(scan->L, index + 1)});
  lua_settop(scan->L, first - 1);
  return made;
}

static void scan_file(lua_State *L, const tw_source *source) {
  const char *start = source->text.bytes;
  scan_constructor(&(scanner){L, source, start, start + source->text.length, start, 1}, 0);
}

void tw_find_written_lists(lua_State *L, const tw_plugin_code *code) {
  if (!code->files.count) scan_file(L, code->source);
  TW_EACH(const tw_name, file, code->files) {
    if (tw_text_ends(file->text, tw_text_of(".lua"))) scan_file(L, file->item);
  }
}
