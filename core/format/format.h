/* Each file format as a table of fields, and the one validator that holds a document to its table. The JSON Schemas and
 * docs/reference are generated from the same tables by `./dev schemas`.
 *
 *   tw_validator validator = {scratch, .warn = keep_warning, .user = program};
 *   const tw_node *game = tw_remains(tw_validate(&validator, root, &tw_game_type));
 *
 * tw_validate complains of every fault and goes on. It never writes to the tree that it is given, which may be cached
 * or shared by aliases. It gives back that same tree if nothing is wrong, and otherwise a copy in which:
 *
 * - A node that is wrong is faulty (tw_is_faulty). It keeps its key, its position and its place among its siblings, but
 *   its value is null, so tw_child and tw_get_text and the like take it for absent.
 * - A map that lacks a required field, or whose required field is faulty, is itself faulty, as is a tuple with a faulty
 *   part. So every node that is not faulty is all that its type says, and a compiler reads it without checks.
 * - tw_remains gives what is sound of a faulty map, for a compiler that still wants its names in the index. Any field
 *   may be missing from it, and if it is of no known case, none has been checked. tw_any_child finds a faulty field.
 * - A fault in a type that `keeps_place`, such as a condition, spreads no further. tw_child still gives that node, so
 *   the one function that compiles the type begins with tw_is_faulty and gives a stand-in.
 * - TW_EACH_SOUND and tw_check_children pass over faulty members. TW_EACH_CHILD visits them, to declare their keys.
 *
 * Nothing is said twice. tw_reject, tw_required and tw_expect_name unwind in silence at a faulty node or its remains, a
 * second validation passes over faulty nodes, and one validator never repeats a message at one place.
 *
 * What a name refers to, and rules that join several fields, are the compiler's to check. So is whatever a table marks
 * as DEFERRED, which may be wrong so long as it is not used: the compiler validates such a part when it uses it. */
#ifndef TW_FORMAT_FORMAT_H
#define TW_FORMAT_FORMAT_H

#include "document/shape.h"

typedef enum tw_type_kind {
  TW_TYPE_ANY,
  TW_TYPE_TEXT,
  TW_TYPE_BOOLEAN,
  TW_TYPE_TRUE,
  TW_TYPE_INTEGER, /* 2.0 is one too */
  TW_TYPE_NUMBER,  /* finite */
  TW_TYPE_SCALAR,  /* text, a number or a boolean */
  TW_TYPE_LIST,    /* of `item` */
  TW_TYPE_TUPLE,   /* a list of exactly its `fields` */
  TW_TYPE_MAP,     /* with `fields`, and perhaps `cases`; other keys hold an `item` if it has one */
  TW_TYPE_EITHER,  /* the one of `choices` that suits the node's type, else the first */
  TW_TYPE_LENIENT, /* schemas and pages say `item`, but loading demands only `demanded`, if that */
  TW_TYPE_REFUSED, /* a field that is always its `fault` */
} tw_type_kind;

typedef struct tw_type_spec tw_type_spec;

/* A field of a map, a part of a tuple, or a case of a map. A list of them ends with a zeroed one. */
typedef struct tw_field_spec {
  tw_text key;
  const tw_type_spec *type; /* NULL for a host's or an editor's field, which is listed only so that it is no slip */
  const char *about;
  bool is_required;
  const char *mistaken_as;     /* words that people write for it, with a space after each */
  const char *const *excludes; /* fields that cannot be beside it, on pain of the map's `fault` */
  const tw_type_spec *with;    /* of a case: a map of the further fields that go with it */
  bool is_yielding;            /* a host or a plugin may have its own use for this key, or for one that is like it */
  bool is_closed_if_bare;      /* of a case: other keys are errors unless one of those further fields is given */
} tw_field_spec;

struct tw_type_spec {
  tw_type_kind kind;
  const char *name, *about; /* a type with a name is a definition in the schema, and a section of the page */
  const char *noun;         /* what messages call one of its words or cases, or a scalar */
  const char *names;        /* the kind of thing that this text names, or that a map's keys do */
  const char *role;         /* the index gets each node of this type, as a use of the kind "art" with this role */
  const char *const *words;
  double least, most;  /* of a number. For text and lists, `least` is the shortest length. */
  const char *pattern; /* of text, or of a map's keys. Only schemas have it: the compiler checks these itself. */
  const tw_type_spec *item, *demanded, *const *choices;
  const tw_field_spec *fields;

  /* An open map may have other keys, and is warned only of those that look like slips. */
  enum { TW_OPEN, TW_CLOSED, TW_CLOSED_IN_SCHEMA } openness;
  const char *const *needs;     /* it must have one of these fields; a boolean one counts when it is true */
  bool needs_only_one;          /* and no more */
  const char *const *misplaced; /* keys that are warned of wherever its case does not read them */
  const char *note_prefix;      /* keys that begin so may hold anything */

  /* The word under `tag` chooses a case. With no tag, the case is the first of them whose key the map has, in the
   * table's order or as written. A map that has none has the fields of `otherwise`, or else is unknown. */
  const tw_field_spec *cases;
  const char *tag;
  const tw_type_spec *otherwise;

  bool goes_by_written_order;
  bool excludes_least;
  bool is_for_player; /* of LENIENT: only the stock player demands `item`, so its faults and slips go to the index */
  bool skips_null;    /* its members may be null, and are then absent */
  bool keeps_place;   /* see above */

  /* TW_FAULTs. `fault` replaces the usual one for a wrong length or range, a null scalar, an unmet `needs`, or a node
   * that can have no case. Its one argument, if it takes any, is the node's key as a "%s". For EITHER, it is for a node
   * that suits no choice, and the argument is that node's type. */
  const char *fault;
  const char *id_fault;       /* makes each member of a list need an "id"; "" gives the usual message */
  const char *lone_key_fault; /* for a map whose only key is unknown, which in YAML is often text with a colon */
  const char *unknown_fix;    /* for an unknown case that is near no other */
};

/* game_format.c and command_format.c */
extern const tw_type_spec tw_game_type, tw_content_type, tw_custom_commands_type;
extern const tw_type_spec tw_command_type, tw_command_list_type, tw_condition_type, tw_frame_lists_type;
extern const tw_type_spec tw_point_type, tw_words_type, tw_flag_value_type, tw_other_player_type, tw_global_talk_type;
extern const tw_type_spec tw_keyed_command_type, tw_migrations_type;
extern const tw_type_spec tw_item_type, tw_keyed_condition_type, tw_condition_list_type;

#define TW_ID_MISSING_IN_PLUGIN                                                                                        \
  TW_FAULT("id-missing", "what a plugin adds to a list needs an \"id\"",                                               \
           "add an \"id\" that nothing else in the game has")

/* layout_format.c */
extern const tw_type_spec tw_layout_type, tw_placing_type, tw_state_placing_type, tw_depth_scale_type;
extern const tw_type_spec tw_walk_zone_type, tw_walk_zones_type, tw_walk_links_type, tw_link_gate_type;

/* story_format.c */
extern const tw_type_spec tw_story_type, tw_story_text_type, tw_story_action_type, tw_story_entities_type;
extern const tw_type_spec tw_story_target_type, tw_story_value_type, tw_story_expression_type;

/* table_format.c */
extern const tw_type_spec tw_table_file_type, tw_list_type, tw_generator_type;

/* project_format.c */
extern const tw_type_spec tw_manifest_type, tw_proof_file_type, tw_translation_type, tw_plugin_translation_type,
    tw_lint_type;

/* player_format.c */
extern const tw_type_spec tw_picture_type, tw_frames_type, tw_colour_type, tw_sound_type, tw_track_type;
extern const tw_type_spec tw_undrawn_type, tw_sprites_type, tw_mouths_type, tw_origin_type, tw_stage_type;
extern const tw_type_spec tw_theme_type, tw_screen_type, tw_skin_type, tw_ending_type, tw_audio_type;

/* `fields` are a type's fields or its cases. A field that yields does not count. */
static inline bool tw_has_field(const tw_field_spec *fields, tw_text key) {
  while (fields->key.length && !tw_text_equal(fields->key, key)) fields++;
  return fields->key.length > 0 && !fields->is_yielding;
}

typedef struct tw_validator {
  tw_arena *scratch; /* holds the copies */
  /* Takes a warning's event, which is in `scratch`. Without it, no slips are looked for. */
  void (*warn)(void *user, tw_value warning);
  void *user;
  /* The rest is the validator's own, and begins zeroed. */
  tw_names said;
  uint32_t repeats;
  bool is_lenient;    /* within a part whose faults do not count */
  bool is_for_player; /* within a part whose type says so */
} tw_validator;

/* NULL only if `node` is. Any faulty node in the result has an error in the context. */
const tw_node *tw_validate(tw_validator *validator, const tw_node *node, const tw_type_spec *type);

/* The one of `type->cases` that `map` is, or NULL. */
const tw_field_spec *tw_case_of(const tw_type_spec *type, const tw_node *map);

#endif
