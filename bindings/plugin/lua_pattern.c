/* A backtracking matcher with its own stack of choices. As in Lua, an item is read only when the match reaches it, so a
 * fault later in a pattern is no error until then. */
#include "plugin/lua_pattern.h"

#include <ctype.h>
#include <stdlib.h>

/* Lua refuses a pattern as too complex at the same depth. */
enum { MOST_CHOICES = 199 };

/* A step is about the work of testing one character. */
enum { STEPS_PER_INSTRUCTION = 8, STEPS_PER_ITEM = 3, STEPS_ON_CREDIT = 4096, BYTES_PER_STEP = 32 };

/* One character's worth of pattern: a literal, `.`, a class or a set. */
typedef struct single {
  const char *first, *end;
} single;

/* What to try or undo when the rest of the pattern fails. */
typedef struct choice {
  enum { TAKE_FEWER, TAKE_MORE, FORGET_CAPTURE, REOPEN_CAPTURE } kind;
  single item;
  size_t least, at; /* the shortest end of a repeat and the one being tried; `at` is the index of a capture to reopen */
} choice;

typedef struct attempt {
  tw_matcher *matcher;
  const char *next, *end; /* in the pattern */
  size_t at;              /* in the subject */
  int choice_count;
  choice *choices;
} attempt;

void tw_matcher_open(tw_matcher *matcher, lua_State *L, tw_text subject, tw_text pattern) {
  matcher->L = L;
  matcher->subject = subject;
  matcher->pattern = pattern;
  matcher->steps = 0;
  matcher->capture_count = 0;
}

void tw_matcher_pay(tw_matcher *matcher, size_t more) {
  size_t steps = matcher->steps + more;
  matcher->steps = 0;
  tw_budget_charge(matcher->L, (steps + STEPS_PER_INSTRUCTION - 1) / STEPS_PER_INSTRUCTION);
}

static inline void count_steps(tw_matcher *matcher, size_t steps) {
  matcher->steps += steps;
  if (matcher->steps >= STEPS_ON_CREDIT) tw_matcher_pay(matcher, 0);
}

static _Noreturn void refuse(const attempt *trying, const char *message) {
  tw_matcher_pay(trying->matcher, 0);
  luaL_error(trying->matcher->L, "%s", message);
  abort();
}

static bool is_in_class(unsigned char character, unsigned char letter) {
  int found;
  switch (letter | 0x20) {
  case 'a': found = isalpha(character); break;
  case 'c': found = iscntrl(character); break;
  case 'd': found = isdigit(character); break;
  case 'g': found = isgraph(character); break;
  case 'l': found = islower(character); break;
  case 'p': found = ispunct(character); break;
  case 's': found = isspace(character); break;
  case 'u': found = isupper(character); break;
  case 'w': found = isalnum(character); break;
  case 'x': found = isxdigit(character); break;
  case 'z': found = character == 0; break; /* gone from the manual, but not from Lua */
  default: return character == letter;
  }
  return (found != 0) == (letter >= 'a');
}

static bool is_in_set(unsigned char character, single set) {
  const unsigned char *member = (const unsigned char *)set.first + 1, *close = (const unsigned char *)set.end - 1;
  bool is_complement = *member == '^', found = false;
  for (member += is_complement; member < close && !found;) {
    if (*member == '%') {
      found = is_in_class(character, member[1]);
      member += 2;
    } else if (close - member > 2 && member[1] == '-') {
      found = member[0] <= character && character <= member[2];
      member += 3;
    } else {
      found = *member++ == character;
    }
  }
  return found != is_complement;
}

static inline bool accepts(tw_matcher *matcher, single item, size_t at) {
  if (at >= matcher->subject.length) return false;
  unsigned char character = (unsigned char)matcher->subject.bytes[at];
  count_steps(matcher, (size_t)(item.end - item.first + 1) / 2);
  switch (*item.first) {
  case '.': return true;
  case '%': return is_in_class(character, (unsigned char)item.first[1]);
  case '[': return is_in_set(character, item);
  default: return character == (unsigned char)*item.first;
  }
}

static single read_set(const attempt *trying, const char *first) {
  size_t length = (size_t)(trying->end - first), index = length > 1 && first[1] == '^' ? 2 : 1;
  /* The first member may be a `]`. */
  for (size_t first_member = index; index < length && (index == first_member || first[index] != ']');)
    index += first[index] == '%' ? 2 : 1;
  count_steps(trying->matcher, index / 2);
  if (index >= length) refuse(trying, "malformed pattern (missing ']')");
  return (single){first, first + index + 1};
}

static single read_single(const attempt *trying) {
  const char *first = trying->next;
  if (*first == '[') return read_set(trying, first);
  if (*first != '%') return (single){first, first + 1};
  if (first + 1 == trying->end) refuse(trying, "malformed pattern (ends with '%')");
  return (single){first, first + 2};
}

static void remember(attempt *trying, choice made) {
  if (trying->choice_count == MOST_CHOICES) refuse(trying, "pattern too complex");
  trying->choices[trying->choice_count++] = made;
}

static bool match_single(attempt *trying) {
  single item = read_single(trying);
  int suffix = item.end < trying->end ? *item.end : 0;
  bool may_be_absent = suffix == '*' || suffix == '?' || suffix == '-';
  trying->next = item.end + (may_be_absent || suffix == '+');
  size_t start = trying->at;
  if (!accepts(trying->matcher, item, start)) return may_be_absent;
  if (suffix != '-') trying->at++;
  if (suffix == '*' || suffix == '+')
    while (accepts(trying->matcher, item, trying->at)) trying->at++;
  if (trying->next != item.end)
    remember(trying, (choice){suffix == '-' ? TAKE_MORE : TAKE_FEWER, item, start + (suffix == '+'), trying->at});
  return true;
}

static bool open_capture(attempt *trying) {
  tw_matcher *matcher = trying->matcher;
  bool is_position = trying->next + 1 < trying->end && trying->next[1] == ')';
  if (matcher->capture_count == TW_MOST_CAPTURES) refuse(trying, "too many captures");
  matcher->captures[matcher->capture_count++] =
      (tw_capture){is_position ? TW_CAPTURE_POSITION : TW_CAPTURE_OPEN, trying->at, trying->at};
  remember(trying, (choice){.kind = FORGET_CAPTURE});
  trying->next += 1 + is_position;
  return true;
}

static bool close_capture(attempt *trying) {
  tw_capture *captures = trying->matcher->captures;
  int index = trying->matcher->capture_count - 1;
  while (index >= 0 && captures[index].kind != TW_CAPTURE_OPEN) index--;
  if (index < 0) refuse(trying, "invalid pattern capture");
  captures[index].kind = TW_CAPTURE_TEXT;
  captures[index].end = trying->at;
  remember(trying, (choice){.kind = REOPEN_CAPTURE, .at = (size_t)index});
  trying->next++;
  return true;
}

static bool match_balanced(attempt *trying) {
  if (trying->end - trying->next < 4) refuse(trying, "malformed pattern (missing arguments to '%b')");
  tw_text subject = trying->matcher->subject;
  char opener = trying->next[2], closer = trying->next[3];
  trying->next += 4;
  if (trying->at == subject.length || subject.bytes[trying->at] != opener) return false;
  size_t depth = 1, at = trying->at + 1;
  for (; depth && at < subject.length; at++) {
    if (subject.bytes[at] == closer)
      depth--;
    else if (subject.bytes[at] == opener)
      depth++;
  }
  count_steps(trying->matcher, at - trying->at);
  trying->at = at;
  return depth == 0;
}

static bool match_frontier(attempt *trying) {
  if (trying->end - trying->next < 3 || trying->next[2] != '[') refuse(trying, "missing '[' after '%f' in pattern");
  single set = read_set(trying, trying->next + 2);
  tw_text subject = trying->matcher->subject;
  unsigned char before = trying->at ? (unsigned char)subject.bytes[trying->at - 1] : 0;
  unsigned char after = trying->at < subject.length ? (unsigned char)subject.bytes[trying->at] : 0;
  count_steps(trying->matcher, (size_t)(set.end - set.first));
  trying->next = set.end;
  return !is_in_set(before, set) && is_in_set(after, set);
}

/* Piece by piece, so that a long text which differs early costs little. */
static bool holds_text(tw_matcher *matcher, size_t at, tw_text text) {
  if (text.length > matcher->subject.length - at) return false;
  for (size_t done = 0; done < text.length; done += BYTES_PER_STEP) {
    size_t piece = text.length - done < BYTES_PER_STEP ? text.length - done : BYTES_PER_STEP;
    count_steps(matcher, 1);
    if (memcmp(matcher->subject.bytes + at + done, text.bytes + done, piece) != 0) return false;
  }
  return true;
}

static bool match_earlier_capture(attempt *trying) {
  tw_matcher *matcher = trying->matcher;
  int number = trying->next[1] - '0';
  if (number == 0 || number > matcher->capture_count || matcher->captures[number - 1].kind == TW_CAPTURE_OPEN)
    refuse(trying, lua_pushfstring(matcher->L, "invalid capture index %%%d", number));
  tw_capture earlier = matcher->captures[number - 1];
  tw_text text = {matcher->subject.bytes + earlier.start, earlier.end - earlier.start};
  if (earlier.kind == TW_CAPTURE_POSITION || !holds_text(matcher, trying->at, text)) return false;
  trying->at += text.length;
  trying->next += 2;
  return true;
}

static bool match_item(attempt *trying) {
  bool is_last = trying->next + 1 == trying->end;
  switch (*trying->next) {
  case '(': return open_capture(trying);
  case ')': return close_capture(trying);
  case '$':
    if (!is_last) break;
    trying->next++;
    return trying->at == trying->matcher->subject.length;
  case '%':
    if (is_last) break;
    if (trying->next[1] == 'b') return match_balanced(trying);
    if (trying->next[1] == 'f') return match_frontier(trying);
    if (tw_is_digit(trying->next[1])) return match_earlier_capture(trying);
    break;
  default: break;
  }
  return match_single(trying);
}

/* Goes on from the latest choice that has another way left; false if none has. */
static bool backtrack(attempt *trying) {
  tw_matcher *matcher = trying->matcher;
  for (; trying->choice_count; trying->choice_count--) {
    choice *latest = &trying->choices[trying->choice_count - 1];
    if (latest->kind == FORGET_CAPTURE) {
      matcher->capture_count--;
    } else if (latest->kind == REOPEN_CAPTURE) {
      matcher->captures[latest->at].kind = TW_CAPTURE_OPEN;
    } else if (latest->kind == TAKE_MORE ? accepts(matcher, latest->item, latest->at) : latest->at > latest->least) {
      trying->at = latest->kind == TAKE_MORE ? ++latest->at : --latest->at;
      trying->next = latest->item.end + 1;
      /* An optional item that is left out holds no place in Lua's count of depth. */
      if (*latest->item.end == '?') trying->choice_count--;
      return true;
    }
  }
  return false;
}

static bool match_to_end(attempt *trying) {
  while (trying->next < trying->end) {
    count_steps(trying->matcher, STEPS_PER_ITEM);
    if (!match_item(trying) && !backtrack(trying)) return false;
  }
  return true;
}

bool tw_matcher_search(tw_matcher *matcher, size_t from, bool is_anchored, size_t spent_end) {
  choice choices[MOST_CHOICES];
  const char *pattern = matcher->pattern.bytes;
  for (size_t start = from; start <= matcher->subject.length; start++) {
    attempt trying = {matcher, pattern, pattern + matcher->pattern.length, start, 0, choices};
    matcher->capture_count = 0;
    if (match_to_end(&trying) && trying.at != spent_end) {
      matcher->start = start;
      matcher->end = trying.at;
      return true;
    }
    if (is_anchored) break;
  }
  return false;
}

bool tw_matcher_search_plain(tw_matcher *matcher, size_t from) {
  tw_text subject = matcher->subject, sought = matcher->pattern;
  for (size_t start = from; start + sought.length <= subject.length; start++) {
    if (sought.length) {
      size_t places = subject.length - sought.length - start + 1;
      const char *found = memchr(subject.bytes + start, sought.bytes[0], places);
      size_t skipped = found ? (size_t)(found - subject.bytes) - start : places;
      count_steps(matcher, STEPS_PER_ITEM + skipped / BYTES_PER_STEP);
      if (!found) break;
      start += skipped;
    }
    if (!holds_text(matcher, start, sought)) continue;
    matcher->start = start;
    matcher->end = start + sought.length;
    return true;
  }
  return false;
}
