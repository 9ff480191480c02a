/* The fields of a plugin's manifest and of a translation, and the `lint` field that several formats have. */
#include "format/notation.h"

// clang-format off
/* Only `talewick check` reads it, and says what is wrong with it. */
const tw_type_spec tw_lint_type = {TW_TYPE_LENIENT, .item = RECORD(
  REQUIRED("ignore", LIST_OF(NAME_OF("finding")), "Findings to leave out: \"code\", \"code:id\" or \"code:room/path\"."))};

static const tw_type_spec requirements = {TW_TYPE_EITHER, "requirements",
  "A range of versions for each plugin's name, or a list of names that may have ranges, as in \"quests >= 1.0\". "
  "A range is \"*\", or versions after >=, >, <=, <, = or ^, as in \">=1.2 <3\".",
  CHOICES(MAP_OF(TEXT, .names = "plugin"), LIST_OF(NAME_OF("plugin")))};

const tw_type_spec tw_manifest_type = {TW_TYPE_MAP, .about = "The name and needs of a plugin that is a folder.", FIELDS(
  REQUIRED("name", TEXT, "What other plugins and saves know it by."),
  OPTIONAL("version", TEXT, "Its version, such as \"1.2.0\"."),
  /* The loader says that a later API needs a later Talewick. */
  OPTIONAL("api", LENIENT(INTEGER(1, 1), INTEGER(1, INFINITY)), "The plugin API that it is written for."),
  OPTIONAL("depends", &requirements, "The plugins that it needs, which load before it.",
           .mistaken_as = "dependencies "),
  OPTIONAL("optional", &requirements, "Plugins that may be absent, but load before it if they are there."),
  OPTIONAL("lint", &tw_lint_type, "Settings for talewick check."),
  SCHEMA_FIELD)};

const tw_type_spec tw_translation_type = {TW_TYPE_MAP,
  .about = "The text for each id, in one language. It is empty or null while there is none.",
  .item = TEXT, .names = "text", .skips_null = true, .note_prefix = "_", FIELDS(SCHEMA_FIELD)};
// clang-format on
