/* The tests by which modifiers choose dice, such as >=5 or [any:1|%2=0]. */
#include "dice/dice_reader.h"

static const char *const SCOPES[] = {
    [TW_SCOPE_DIE] = "die:", [TW_SCOPE_ALL] = "all:", [TW_SCOPE_ANY] = "any:", [TW_SCOPE_TOTAL] = "total:"};

static const char *const JOINS[] = {[TW_CHECK_EITHER] = "^", [TW_CHECK_OR] = "|", [TW_CHECK_AND] = "&"};

static bool sees_comparison(tw_dice_reader *reader) {
  char next = tw_dice_peek(reader);
  return tw_is_digit(next) || next == '<' || next == '>' || next == '=' || tw_dice_sees(reader, "!=");
}

/* Brackets that do not open like a test hold a label. */
bool tw_dice_sees_test(tw_dice_reader *reader) {
  tw_dice_reader ahead = *reader;
  if (!tw_dice_accept(&ahead, "[")) return sees_comparison(&ahead);
  for (size_t scope = 0; scope < TW_COUNT(SCOPES); scope++) {
    if (tw_dice_sees(&ahead, SCOPES[scope])) return true;
  }
  return sees_comparison(&ahead) || tw_dice_sees(&ahead, "%") || tw_dice_sees(&ahead, "-");
}

static tw_dice_check *read_comparison(tw_dice_reader *reader) {
  tw_dice_check *check = TW_NEW(reader->at.arena, tw_dice_check);
  *check = (tw_dice_check){.kind = TW_CHECK_INSIDE, .low = INT64_MIN, .high = INT64_MAX};
  if (tw_dice_accept(reader, "!=") || tw_dice_accept(reader, "<>")) {
    check->kind = TW_CHECK_OUTSIDE;
    check->low = check->high = tw_dice_read_signed(reader);
  } else if (tw_dice_accept(reader, "<=")) {
    check->high = tw_dice_read_signed(reader);
  } else if (tw_dice_accept(reader, "<")) {
    check->high = tw_dice_read_signed(reader) - 1;
  } else if (tw_dice_accept(reader, ">=")) {
    check->low = tw_dice_read_signed(reader);
  } else if (tw_dice_accept(reader, ">")) {
    check->low = tw_dice_read_signed(reader) + 1;
  } else {
    if (!tw_dice_accept(reader, "==")) tw_dice_accept(reader, "=");
    check->low = check->high = tw_dice_read_signed(reader);
  }
  return check;
}

static const tw_dice_check *read_check(tw_dice_reader *reader) {
  bool has_modulus = tw_dice_accept(reader, "%");
  tw_dice_site start = reader->at;
  int64_t modulus = has_modulus ? tw_dice_read_literal(reader) : 0;
  if (has_modulus && !modulus)
    tw_dice_fail(start, TW_FAULT("division-by-zero", "division by zero", "divide by something that cannot be 0"));
  tw_dice_check *check = read_comparison(reader);
  check->modulus = modulus;
  if (check->low == check->high && tw_dice_accept(reader, "..")) check->high = tw_dice_read_signed(reader);
  if (check->low > check->high)
    tw_dice_fail(start, TW_FAULT("range-reversed", "this range has its bounds the wrong way round",
                                 "put the lower bound first"));
  return check;
}

static const tw_dice_check *read_joined(tw_dice_reader *reader, tw_dice_check_kind join) {
  if (join > TW_CHECK_AND) return read_check(reader);
  const tw_dice_check *left = read_joined(reader, join + 1);
  while (tw_dice_accept(reader, JOINS[join])) {
    tw_dice_check *joined = TW_NEW(reader->at.arena, tw_dice_check);
    *joined = (tw_dice_check){.kind = join, .left = left, .right = read_joined(reader, join + 1)};
    left = joined;
  }
  return left;
}

tw_dice_test tw_dice_read_scoped_test(tw_dice_reader *reader) {
  size_t scope = 0;
  while (scope < TW_COUNT(SCOPES) && !tw_dice_accept(reader, SCOPES[scope])) scope++;
  return (tw_dice_test){scope < TW_COUNT(SCOPES) ? (tw_dice_scope)scope : TW_SCOPE_DIE,
                        read_joined(reader, TW_CHECK_EITHER)};
}

tw_dice_test tw_dice_read_test(tw_dice_reader *reader) {
  if (sees_comparison(reader)) return (tw_dice_test){TW_SCOPE_DIE, read_comparison(reader)};
  if (!tw_dice_accept(reader, "[")) tw_dice_unexpected(reader, "a test such as 1, >4 or [2..5]");
  tw_dice_test test = tw_dice_read_scoped_test(reader);
  tw_dice_expect(reader, "]");
  return test;
}

bool tw_dice_passes(const tw_dice_check *check, int64_t value) {
  switch (check->kind) {
  case TW_CHECK_EITHER: return tw_dice_passes(check->left, value) != tw_dice_passes(check->right, value);
  case TW_CHECK_OR: return tw_dice_passes(check->left, value) || tw_dice_passes(check->right, value);
  case TW_CHECK_AND: return tw_dice_passes(check->left, value) && tw_dice_passes(check->right, value);
  default:
    if (check->modulus) value = (value % check->modulus + check->modulus) % check->modulus;
    return (value >= check->low && value <= check->high) == (check->kind == TW_CHECK_INSIDE);
  }
}

bool tw_dice_set_passes(const tw_dice_site *site, tw_dice_test test, const int64_t *values, uint32_t count) {
  if (test.scope == TW_SCOPE_TOTAL) return tw_dice_passes(test.check, tw_dice_sum(site, values, count));
  uint32_t passed = 0;
  for (uint32_t index = 0; index < count; index++) passed += tw_dice_passes(test.check, values[index]);
  return passed > 0 && (test.scope == TW_SCOPE_ANY || passed == count);
}
