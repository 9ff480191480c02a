#include "batch/dealt.h"

#include "base/unicode.h"
#include "tables/coercion.h"

enum { FINGERPRINT_LENGTH = 16 };

static const char hex_digits[] = "0123456789abcdef";

/* Lua keeps neither the order of a map nor the type of an empty collection, and text that comes back in is composed,
 * so none of these may count. */
uint64_t tw_result_fingerprint(tw_arena *scratch, tw_value result) {
  if (!tw_is_collection(result)) return tw_hash_text(TW_HASH_START, tw_compose(scratch, tw_to_text(scratch, result)));
  uint64_t sum = 0;
  for (uint32_t index = 0; index < result.length; index++) {
    uint64_t key = result.type == TW_MAP ? tw_result_fingerprint(scratch, result.as.pairs[index].key) : index;
    sum += tw_hash_number(key, tw_result_fingerprint(scratch, tw_value_at(result, index)));
  }
  return tw_hash_number(sum, result.length);
}

bool tw_dealt_add(tw_arena *arena, tw_dealt *dealt, uint64_t fingerprint) {
  char digits[FINGERPRINT_LENGTH];
  for (size_t index = 0; index < sizeof digits; index++, fingerprint >>= 4)
    digits[index] = hex_digits[fingerprint % 16];
  uint32_t count_before = dealt->fingerprints.count;
  return tw_names_intern(arena, &dealt->fingerprints, (tw_text){digits, sizeof digits}) == count_before;
}

tw_value tw_dealt_text(tw_arena *arena, const tw_dealt *dealt) {
  tw_buffer out = tw_buffer_make(arena);
  TW_EACH(const tw_name, fingerprint, dealt->fingerprints) tw_buffer_add(&out, fingerprint->text);
  return tw_string(tw_buffer_text(&out));
}

tw_dealt tw_read_dealt(tw_arena *arena, tw_value text) {
  bool is_sound = text.type == TW_STRING && text.length % FINGERPRINT_LENGTH == 0;
  for (size_t index = 0; is_sound && index < text.length; index++)
    is_sound = memchr(hex_digits, text.as.bytes[index], sizeof hex_digits - 1) != NULL;
  if (!is_sound)
    tw_raise(arena->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("resume-invalid", "\"{resume_field:%s}\" of the earlier draw is not as a draw wrote it",
                      "resume from the draw as it was written"),
             "dealt");
  tw_dealt dealt = {0};
  for (size_t from = 0; from < text.length; from += FINGERPRINT_LENGTH)
    tw_names_intern(arena, &dealt.fingerprints, tw_text_slice(tw_string_text(text), from, from + FINGERPRINT_LENGTH));
  return dealt;
}
