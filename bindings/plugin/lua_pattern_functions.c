/* string.find, match, gmatch and gsub, with Lua's results and messages, on the matcher that counts its steps. */
#include "plugin/lua_pattern.h"

enum { STEPS_PER_CALL = 8, STEPS_PER_CAPTURE = 8, STEPS_PER_REPLACEMENT = 12, STEPS_TO_WRITE_A_NUMBER = 96 };

enum { SUBJECT = 1, PATTERN, REPLACEMENT };

static tw_text check_text(lua_State *L, int index) {
  tw_text text;
  text.bytes = luaL_checklstring(L, index, &text.length);
  return text;
}

static void open_on_arguments(tw_matcher *matcher, lua_State *L) {
  tw_text subject = check_text(L, SUBJECT);
  tw_matcher_open(matcher, L, subject, check_text(L, PATTERN));
}

/* The offset that `init` stands for. It is one past the length if `init` is beyond the end. */
static size_t check_start(lua_State *L, size_t length) {
  lua_Integer init = luaL_optinteger(L, 3, 1), size = (lua_Integer)length;
  if (init > 0) return init > size + 1 ? length + 1 : (size_t)init - 1;
  return init == 0 || init < -size ? 0 : (size_t)(size + init);
}

static bool take_anchor(tw_matcher *matcher) {
  bool is_anchored = matcher->pattern.length && matcher->pattern.bytes[0] == '^';
  if (is_anchored) matcher->pattern = tw_text_from(matcher->pattern, 1);
  return is_anchored;
}

static tw_capture whole_match(const tw_matcher *matcher) {
  return (tw_capture){TW_CAPTURE_TEXT, matcher->start, matcher->end};
}

/* In a pattern with no captures, the whole match stands for the first. */
static tw_capture capture_at(const tw_matcher *matcher, int index) {
  if (index < matcher->capture_count) {
    if (matcher->captures[index].kind == TW_CAPTURE_OPEN) luaL_error(matcher->L, "unfinished capture");
    return matcher->captures[index];
  }
  if (index > 0) luaL_error(matcher->L, "invalid capture index %%%d", index + 1);
  return whole_match(matcher);
}

static void push_capture(const tw_matcher *matcher, tw_capture capture) {
  if (capture.kind == TW_CAPTURE_POSITION)
    lua_pushinteger(matcher->L, (lua_Integer)capture.start + 1);
  else
    lua_pushlstring(matcher->L, matcher->subject.bytes + capture.start, capture.end - capture.start);
}

static int push_captures(tw_matcher *matcher, int least) {
  int count = matcher->capture_count > least ? matcher->capture_count : least;
  tw_matcher_pay(matcher, STEPS_PER_CALL + (size_t)count * STEPS_PER_CAPTURE);
  luaL_checkstack(matcher->L, count, "too many captures");
  for (int index = 0; index < count; index++) push_capture(matcher, capture_at(matcher, index));
  return count;
}

static int push_failure(tw_matcher *matcher) {
  tw_matcher_pay(matcher, STEPS_PER_CALL);
  lua_pushnil(matcher->L);
  return 1;
}

static bool has_magic(tw_matcher *matcher) {
  static const bool is_magic[256] = {['^'] = true, ['$'] = true, ['*'] = true, ['+'] = true, ['?'] = true,
                                     ['.'] = true, ['('] = true, ['['] = true, ['%'] = true, ['-'] = true};
  size_t index = 0;
  while (index < matcher->pattern.length && !is_magic[(unsigned char)matcher->pattern.bytes[index]]) index++;
  matcher->steps += index / 2;
  return index < matcher->pattern.length;
}

static int find(lua_State *L) {
  tw_matcher matcher;
  open_on_arguments(&matcher, L);
  size_t from = check_start(L, matcher.subject.length);
  bool found = lua_toboolean(L, 4) || !has_magic(&matcher)
                   ? tw_matcher_search_plain(&matcher, from)
                   : tw_matcher_search(&matcher, from, take_anchor(&matcher), TW_ABSENT);
  if (!found) return push_failure(&matcher);
  lua_pushinteger(L, (lua_Integer)matcher.start + 1);
  lua_pushinteger(L, (lua_Integer)matcher.end);
  return 2 + push_captures(&matcher, 0);
}

static int match(lua_State *L) {
  tw_matcher matcher;
  open_on_arguments(&matcher, L);
  size_t from = check_start(L, matcher.subject.length);
  return tw_matcher_search(&matcher, from, take_anchor(&matcher), TW_ABSENT) ? push_captures(&matcher, 1)
                                                                             : push_failure(&matcher);
}

typedef struct iteration {
  tw_text subject, pattern; /* the iterator's other upvalues keep them */
  size_t from, last_end;
} iteration;

static int next_match(lua_State *L) {
  iteration *state = lua_touserdata(L, lua_upvalueindex(3));
  tw_matcher matcher;
  tw_matcher_open(&matcher, L, state->subject, state->pattern);
  if (!tw_matcher_search(&matcher, state->from, false, state->last_end)) {
    tw_matcher_pay(&matcher, STEPS_PER_CALL);
    return 0;
  }
  state->from = state->last_end = matcher.end;
  return push_captures(&matcher, 1);
}

static int gmatch(lua_State *L) {
  tw_text subject = check_text(L, SUBJECT), pattern = check_text(L, PATTERN);
  size_t from = check_start(L, subject.length);
  lua_settop(L, PATTERN);
  *(iteration *)lua_newuserdatauv(L, sizeof(iteration), 0) = (iteration){subject, pattern, from, TW_ABSENT};
  lua_pushcclosure(L, next_match, 3);
  return 1;
}

static void add_subject(const tw_matcher *matcher, luaL_Buffer *out, size_t start, size_t end) {
  luaL_addlstring(out, matcher->subject.bytes + start, end - start);
}

static void add_escape(tw_matcher *matcher, luaL_Buffer *out, char escaped) {
  tw_matcher_pay(matcher, STEPS_PER_CAPTURE);
  if (escaped == '%') {
    luaL_addchar(out, '%');
    return;
  }
  if (!tw_is_digit(escaped)) luaL_error(matcher->L, "invalid use of '%%' in replacement string");
  tw_capture capture = escaped == '0' ? whole_match(matcher) : capture_at(matcher, escaped - '1');
  if (capture.kind == TW_CAPTURE_TEXT) {
    add_subject(matcher, out, capture.start, capture.end);
    return;
  }
  tw_matcher_pay(matcher, STEPS_TO_WRITE_A_NUMBER);
  push_capture(matcher, capture);
  luaL_addvalue(out);
}

static void add_template(tw_matcher *matcher, luaL_Buffer *out) {
  tw_text rest = check_text(matcher->L, REPLACEMENT);
  for (const char *escape; (escape = memchr(rest.bytes, '%', rest.length));) {
    size_t before = (size_t)(escape - rest.bytes);
    luaL_addlstring(out, rest.bytes, before);
    /* After a last `%` comes the string's terminator, which is refused. */
    add_escape(matcher, out, escape[1]);
    rest = tw_text_from(rest, before + 2);
  }
  luaL_addlstring(out, rest.bytes, rest.length);
}

/* Pushes what the table or the function has for the match, as text. False, with nothing pushed, to keep the match. */
static bool push_replacement(tw_matcher *matcher) {
  lua_State *L = matcher->L;
  if (lua_istable(L, REPLACEMENT)) {
    push_capture(matcher, capture_at(matcher, 0));
    lua_gettable(L, REPLACEMENT);
  } else {
    lua_pushvalue(L, REPLACEMENT);
    lua_call(L, push_captures(matcher, 1), 1);
  }
  if (!lua_toboolean(L, -1)) {
    lua_pop(L, 1);
    return false;
  }
  if (!lua_isstring(L, -1)) luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
  if (lua_type(L, -1) == LUA_TNUMBER) tw_budget_charge(L, tw_cost_to_write(L, -1));
  return true;
}

/* False if the match was kept as it is. */
static bool add_replacement(tw_matcher *matcher, luaL_Buffer *out) {
  tw_matcher_pay(matcher, STEPS_PER_REPLACEMENT);
  if (lua_isstring(matcher->L, REPLACEMENT)) {
    add_template(matcher, out);
    return true;
  }
  bool is_replaced = push_replacement(matcher);
  if (is_replaced)
    luaL_addvalue(out);
  else
    add_subject(matcher, out, matcher->start, matcher->end);
  return is_replaced;
}

static int gsub(lua_State *L) {
  tw_matcher matcher;
  open_on_arguments(&matcher, L);
  lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
  luaL_argexpected(L, lua_isstring(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
                   REPLACEMENT, "string/function/table");
  bool is_anchored = take_anchor(&matcher), has_changed = false;
  if (is_anchored && most > 1) most = 1;
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  size_t from = 0;
  for (; count < most && tw_matcher_search(&matcher, from, is_anchored, count ? from : TW_ABSENT); count++) {
    add_subject(&matcher, &out, from, matcher.start);
    has_changed |= add_replacement(&matcher, &out);
    from = matcher.end;
  }
  tw_matcher_pay(&matcher, STEPS_PER_CALL);
  if (has_changed) {
    add_subject(&matcher, &out, from, matcher.subject.length);
    luaL_pushresult(&out);
  } else {
    lua_pushvalue(L, SUBJECT);
  }
  lua_pushinteger(L, count);
  return 2;
}

void tw_replace_pattern_functions(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"find", find}, {"match", match}, {"gmatch", gmatch}, {"gsub", gsub}, {NULL, NULL}};
  lua_getglobal(L, "string");
  luaL_setfuncs(L, functions, 0);
  lua_pop(L, 1);
}
