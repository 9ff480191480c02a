/* The fields of a plugin's manifest, of a translation and of a prove.yaml, and the `lint` field that several formats
 * have. */
#include "format/notation.h"

// clang-format off
/* Only `talewick check` reads it, and says what is wrong with it. */
const tw_type_spec tw_lint_type = {TW_TYPE_LENIENT, .item = RECORD(
  REQUIRED("ignore", LIST_OF(NAME_OF("finding")), "Findings to leave out: \"code\", \"code:id\" or \"code:room/path\"."))};

static const tw_type_spec requirements = {TW_TYPE_EITHER, "requirements",
  "A range of versions for each plugin's name, or a list of names that may have ranges, as in \"quests >= 1.0\". "
  "A range is \"*\", or versions after >=, >, <=, <, = or ^, as in \">=1.2 <3\".",
  CHOICES(MAP_OF(TEXT, .names = "plugin"), LIST_OF(NAME_OF("plugin")))};

#define SETTING_VALUE TYPE(TW_TYPE_SCALAR, .noun = "a setting's value")

static const tw_type_spec setting = {TW_TYPE_MAP, "setting", "Something that a player or a host may choose.",
  .openness = TW_CLOSED, FIELDS(
  REQUIRED("type", ONE_OF("type", "boolean", "integer", "number", "string"), "What it holds."),
  REQUIRED("default", SETTING_VALUE, "Its value unless the host or the save has another."),
  OPTIONAL("min", ANY_NUMBER, "The least that a number may be."),
  OPTIONAL("max", ANY_NUMBER, "The most that a number may be."),
  OPTIONAL("choices", LIST_OF(SETTING_VALUE), "All that it may be."),
  OPTIONAL("description", TEXT, "What it does, for a host to show."))};

const tw_type_spec tw_manifest_type = {TW_TYPE_MAP, .about = "The name and needs of a plugin that is a folder.", FIELDS(
  REQUIRED("name", TEXT, "What other plugins and saves know it by."),
  OPTIONAL("version", TEXT, "Its version, such as \"1.2.0\"."),
  /* The loader says that a later API needs a later Talewick. */
  OPTIONAL("api", LENIENT(INTEGER(1, 1), INTEGER(1, INFINITY)), "The plugin API that it is written for."),
  OPTIONAL("depends", &requirements, "The plugins that it needs, which load before it.",
           .mistaken_as = "dependencies "),
  OPTIONAL("optional", &requirements, "Plugins that may be absent, but load before it if they are there."),
  OPTIONAL("conflicts", &requirements, "Plugins that cannot be loaded together with it."),
  OPTIONAL("settings", MAP_OF(&setting), "Its settings, by name."),
  OPTIONAL("lang", TEXT, "The language that its texts are written in first; default en."),
  OPTIONAL("description", ADVISED(TEXT), "What it does, for a host to show."),
  OPTIONAL("author", ANY, "Who made it."),
  OPTIONAL("license", ANY, "Its licence."),
  OPTIONAL("homepage", ANY, "Where it can be found."),
  OPTIONAL("lint", &tw_lint_type, "Settings for talewick check."),
  SCHEMA_FIELD)};

const tw_type_spec tw_proof_file_type = {TW_TYPE_MAP, .openness = TW_CLOSED,
  .about = "What talewick prove is to show of a project.", FIELDS(
  OPTIONAL("entries", LIST_OF(TEXT), "The nodes that the host may start, each as NODE or as NODE on CHANNEL."),
  OPTIONAL("goals", LIST_OF(TEXT), "Yarn expressions, each of which must stay reachable from every state."),
  OPTIONAL("never", LIST_OF(TEXT), "Yarn expressions, none of which may ever hold."),
  SCHEMA_FIELD)};

const tw_type_spec tw_translation_type = {TW_TYPE_MAP,
  .about = "The text for each id, in one language. It is empty or null while there is none.",
  .item = TEXT, .names = "text", .skips_null = true, .note_prefix = "_", FIELDS(SCHEMA_FIELD)};

static const tw_type_spec removal = {TW_TYPE_MAP, .openness = TW_CLOSED,
  FIELDS(REQUIRED("remove", ONLY_TRUE, "Takes away the translation that the game or an earlier plugin has."))};

const tw_type_spec tw_plugin_translation_type = {TW_TYPE_MAP, .item = EITHER(TEXT, &removal), .skips_null = true,
  .note_prefix = "_", FIELDS(SCHEMA_FIELD)};
// clang-format on
