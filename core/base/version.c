#include "base/version.h"

enum { PARTS = 3, MOST_DIGITS = 9 };

typedef struct version {
  int parts[PARTS];
  int count; /* 0 if it is no version */
} version;

static version read_version(tw_text text) {
  version read = {{0}, 0};
  for (size_t at = 0; read.count < PARTS; at++) {
    size_t start = at;
    for (; at < text.length && at - start < MOST_DIGITS && tw_is_digit(text.bytes[at]); at++)
      read.parts[read.count] = read.parts[read.count] * 10 + (text.bytes[at] - '0');
    if (at == start) break;
    read.count++;
    if (at == text.length || text.bytes[at] == '-' || text.bytes[at] == '+') return read;
    if (text.bytes[at] != '.') break;
  }
  return (version){{0}, 0};
}

bool tw_is_version(tw_text text) { return read_version(text).count > 0; }

static int compare(version left, version right) {
  for (int part = 0; part < PARTS; part++)
    if (left.parts[part] != right.parts[part]) return left.parts[part] < right.parts[part] ? -1 : 1;
  return 0;
}

int tw_compare_versions(tw_text left, tw_text right) { return compare(read_version(left), read_version(right)); }

/* The first number that is not 0 must be the same. */
static bool is_compatible(version found, version least) {
  for (int part = 0; part < least.count; part++) {
    if (found.parts[part] != least.parts[part]) return false;
    if (least.parts[part]) break;
  }
  return compare(found, least) >= 0;
}

static bool meets(version found, tw_text sign, version bound) {
  int order = compare(found, bound);
  if (!sign.length || tw_text_is(sign, "^")) return is_compatible(found, bound);
  if (order == 0) return sign.bytes[sign.length - 1] == '=';
  return sign.bytes[0] == (order < 0 ? '<' : '>');
}

static tw_text take(tw_text *rest, const char *bytes, bool among) {
  size_t length = 0;
  while (length < rest->length && (strchr(bytes, rest->bytes[length]) != NULL) == among) length++;
  tw_text taken = tw_text_slice(*rest, 0, length);
  *rest = tw_text_from(*rest, length);
  return taken;
}

/* False if the range is malformed. */
static bool judge(tw_text range, version found, bool *is_within) {
  static const char *const signs[] = {"", ">=", ">", "<=", "<", "=", "==", "^", NULL};
  *is_within = true;
  for (take(&range, " ,", true); range.length && !tw_text_is(range, "*"); take(&range, " ,", true)) {
    tw_text sign = take(&range, "<>=^", true);
    take(&range, " ", true);
    version bound = read_version(take(&range, " ,", false));
    if (!bound.count || tw_text_among(sign, signs) < 0) return false;
    *is_within &= meets(found, sign, bound);
  }
  return true;
}

bool tw_is_version_range(tw_text range) {
  bool is_within;
  return judge(range, (version){{0}, 0}, &is_within);
}

bool tw_version_is_within(tw_text version, tw_text range) {
  bool is_within;
  return judge(range, read_version(version), &is_within) && is_within;
}
