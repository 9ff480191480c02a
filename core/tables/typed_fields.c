/* Turns the text of a field that has a `type` into a number or a boolean. */
#include "base/number.h"
#include "base/unicode.h"
#include "tables/drawer.h"
#include <math.h>

const char *const tw_field_type_names[] = {"text", "number", "boolean", NULL};

/* Each gives an undefined value for text that is not of its type. */
static tw_value read_number(tw_text text) {
  tw_value number;
  if (!text.length) return tw_null();
  if (tw_read_number(text, &number) != text.length) return tw_undefined();
  if (number.type == TW_INTEGER) return number;
  return isfinite(number.as.number) ? tw_simplest_number(number.as.number) : tw_undefined();
}

/* A template prints true as 1, and false as nothing. */
static tw_value read_boolean(tw_arena *arena, tw_text text) {
  static const char *const words[] = {"", "0", "false", "no", "1", "true", "yes", NULL};
  enum { FIRST_TRUE_WORD = 4 };
  int place = tw_text_among(tw_lower(arena, text), words);
  return place < 0 ? tw_undefined() : tw_boolean(place >= FIRST_TRUE_WORD);
}

tw_value tw_render_typed(tw_drawer *drawer, const tw_filling *filling) {
  tw_text text = tw_text_trim(tw_string_text(tw_render(drawer, filling->template)));
  bool is_number = filling->type == TW_NUMBER_FIELD;
  tw_value value = is_number ? read_number(text) : read_boolean(&drawer->scratch, text);
  if (value.type != TW_UNDEFINED) return value;
  drawer->template = filling->template;
  drawer->term = NULL;
  tw_generation_failed(&drawer->scratch,
                       TW_FAULT("field-type-wrong", "this must give {expected:%s}, not \"{found:%.*s}\"",
                                "make it give {expected}, or remove its \"type\""),
                       is_number ? "a number" : "true or false", TW_SHOW(text));
}
