/* Lua 5.4's patterns, matched in steps that count against the budget. */
#ifndef TW_PLUGIN_LUA_PATTERN_H
#define TW_PLUGIN_LUA_PATTERN_H

#include "plugin/lua_runtime.h"

enum { TW_MOST_CAPTURES = 32 };

typedef struct tw_capture {
  enum { TW_CAPTURE_OPEN, TW_CAPTURE_TEXT, TW_CAPTURE_POSITION } kind;
  size_t start, end;
} tw_capture;

typedef struct tw_matcher {
  lua_State *L;
  tw_text subject, pattern;
  size_t steps;      /* not yet paid for */
  size_t start, end; /* of the latest match */
  int capture_count;
  tw_capture captures[TW_MOST_CAPTURES];
} tw_matcher;

void tw_matcher_open(tw_matcher *matcher, lua_State *L, tw_text subject, tw_text pattern);

/* Finds the first match from `from` on, or only at `from` if it is anchored. One that ends at `spent_end` is passed
 * over. The pattern's own `^` is for the caller to take off. */
bool tw_matcher_search(tw_matcher *matcher, size_t from, bool is_anchored, size_t spent_end);

/* The same for a pattern taken as plain text. */
bool tw_matcher_search_plain(tw_matcher *matcher, size_t from);

/* Charges the steps so far and `more`. Call it before anything that may raise, and at the end. */
void tw_matcher_pay(tw_matcher *matcher, size_t more);

#endif
