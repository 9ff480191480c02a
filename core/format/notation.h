/* Short ways to write the tables of fields. Only those include it. They are plain data that calls nothing, so that the
 * generator of the schemas can be built from them alone. */
#ifndef TW_FORMAT_NOTATION_H
#define TW_FORMAT_NOTATION_H

#include "format/format.h"
#include <math.h>

// clang-format off
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FIELDS(...) .fields = (const tw_field_spec[]){__VA_ARGS__, {.type = NULL}}
#define CASES(...) .cases = (const tw_field_spec[]){__VA_ARGS__, {.type = NULL}}

/* Each takes a key, a type and perhaps a description, and then any other members of tw_field_spec by name. */
#define OPTIONAL(word, ...) {.key = {word, sizeof(word) - 1}, __VA_ARGS__}
#define REQUIRED(word, ...) OPTIONAL(word, __VA_ARGS__, .is_required = true)
#define CASE OPTIONAL
#define FOREIGN(word) OPTIONAL(word, NULL)
#define WITH(...) .with = RECORD(__VA_ARGS__)
#define SCHEMA_FIELD OPTIONAL("$schema", ADVISED(TEXT), "The schema that an editor holds this file to.")

/* Those that end in ... take further members of tw_type_spec by name. */
#define TYPE(...) (&(const tw_type_spec){.kind = __VA_ARGS__})
#define ANY TYPE(TW_TYPE_ANY)
#define TEXT TYPE(TW_TYPE_TEXT)
#define BOOLEAN TYPE(TW_TYPE_BOOLEAN)
#define ONLY_TRUE TYPE(TW_TYPE_TRUE)
#define ANY_MAP MAP_OF(ANY)
#define ANY_NUMBER NUMBER(-INFINITY, INFINITY)
#define NAME_OF(thing) TYPE(TW_TYPE_TEXT, .names = (thing))
#define ONE_OF(what, ...) TYPE(TW_TYPE_TEXT, .noun = (what), .words = WORDS(__VA_ARGS__))
#define INTEGER(from, ...) TYPE(TW_TYPE_INTEGER, .least = (from), .most = __VA_ARGS__)
#define NUMBER(from, ...) TYPE(TW_TYPE_NUMBER, .least = (from), .most = __VA_ARGS__)
#define LIST_OF(...) TYPE(TW_TYPE_LIST, .item = __VA_ARGS__)
#define MAP_OF(...) TYPE(TW_TYPE_MAP, .item = __VA_ARGS__)
#define RECORD(...) TYPE(TW_TYPE_MAP, FIELDS(__VA_ARGS__))
#define PAIR(first, first_type, second, second_type) \
  TYPE(TW_TYPE_TUPLE, FIELDS(REQUIRED(first, first_type), REQUIRED(second, second_type)))
#define CHOICES(...) .choices = (const tw_type_spec *const[]){__VA_ARGS__, NULL}
#define EITHER(...) TYPE(TW_TYPE_EITHER, CHOICES(__VA_ARGS__))
#define ONE_OR_MANY(type) EITHER(type, LIST_OF(type))

/* Where the schema is stricter than loading. Loading takes anything for what is ADVISED, and the compiler validates
 * what is DEFERRED if it comes to use it. */
#define LENIENT(published, loaded) TYPE(TW_TYPE_LENIENT, .item = (published), .demanded = (loaded))
#define ADVISED(type) LENIENT(type, NULL)
#define DEFERRED(type) LENIENT(type, NULL)

/* What the stock player reads. Loading takes anything for it, since another host may give it another meaning. */
#define FOR_PLAYER(...) TYPE(TW_TYPE_LENIENT, .is_for_player = true, .item = __VA_ARGS__)
#define PLAYERS(word, type, about) OPTIONAL(word, FOR_PLAYER(type), about, .is_yielding = true)
#define PICTURE (&tw_picture_type)
#define SOUND (&tw_sound_type)
#define TRACK (&tw_track_type)
#define UNDRAWN(word) PLAYERS(word, &tw_undrawn_type, "For other hosts.")

/* How far from the origin anything in a room may be. */
#define FARTHEST 1000000
#define COORDINATE NUMBER(-FARTHEST, FARTHEST)
// clang-format on

#endif
