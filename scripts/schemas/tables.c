/* Prints the tables of core/format as a Lua chunk, which returns the type of each format's root. */
#include "format/format.h"
#include <math.h>
#include <stdio.h>

static const char *const kinds[] = {
    [TW_TYPE_ANY] = "any",        [TW_TYPE_TEXT] = "text",       [TW_TYPE_BOOLEAN] = "boolean",
    [TW_TYPE_TRUE] = "true",      [TW_TYPE_INTEGER] = "integer", [TW_TYPE_NUMBER] = "number",
    [TW_TYPE_SCALAR] = "scalar",  [TW_TYPE_LIST] = "list",       [TW_TYPE_TUPLE] = "tuple",
    [TW_TYPE_MAP] = "map",        [TW_TYPE_EITHER] = "either",   [TW_TYPE_LENIENT] = "lenient",
    [TW_TYPE_REFUSED] = "refused"};

/* Types refer to each other in circles, so each is printed once, under its place in this list. */
static const tw_type_spec *types[8192];
static size_t type_count;

static void print_reference(const char *key, const tw_type_spec *type) {
  if (!type) return;
  size_t index = 0;
  while (index < type_count && types[index] != type) index++;
  if (index == type_count && type_count < TW_COUNT(types)) types[type_count++] = type;
  printf("%s%stype(%zu), ", key, key[0] ? " = " : "", index);
}

static void print_text(const char *key, const char *text) {
  if (text) printf("%s = [==[%s]==], ", key, text);
}

static void print_flag(const char *key, bool is_set) {
  if (is_set) printf("%s = true, ", key);
}

static void print_words(const char *key, const char *const *words) {
  if (!words) return;
  printf("%s = {", key);
  for (; *words; words++) printf("[==[%s]==], ", *words);
  printf("}, ");
}

/* Those of hosts and editors, and those that are always refused, are left out. */
static void print_fields(const char *key, const tw_field_spec *fields, bool are_cases) {
  if (!fields) return;
  printf("%s = {", key);
  for (const tw_field_spec *field = fields; field->key.length; field++) {
    if (!are_cases && (!field->type || field->type->kind == TW_TYPE_REFUSED)) continue;
    printf("{");
    print_text("key", field->key.bytes);
    print_reference("type", field->type);
    print_text("about", field->about);
    print_flag("is_required", field->is_required);
    print_words("excludes", field->excludes);
    print_reference("with", field->with);
    printf("}, ");
  }
  printf("}, ");
}

static void print_type(const tw_type_spec *type) {
  bool is_numeric = type->kind == TW_TYPE_INTEGER || type->kind == TW_TYPE_NUMBER;
  print_text("kind", kinds[type->kind]);
  print_text("name", type->name);
  print_text("about", type->about);
  print_text("names", type->names);
  print_text("pattern", type->pattern);
  print_text("tag", type->tag);
  print_text("note_prefix", type->note_prefix);
  if (is_numeric ? isfinite(type->least) : type->least > 0) printf("least = %.16g, ", type->least);
  if (is_numeric && isfinite(type->most)) printf("most = %.16g, ", type->most);
  print_flag("excludes_least", type->excludes_least);
  print_flag("is_closed", type->openness != TW_OPEN);
  print_flag("needs_only_one", type->needs_only_one);
  print_flag("needs_ids", type->id_fault != NULL);
  print_flag("skips_null", type->skips_null);
  print_words("words", type->words);
  print_words("needs", type->needs);
  print_reference("item", type->item);
  print_reference("otherwise", type->otherwise);
  print_fields("fields", type->fields, false);
  print_fields("cases", type->cases, true);
  if (!type->choices) return;
  printf("choices = {");
  for (const tw_type_spec *const *choice = type->choices; *choice; choice++) print_reference("", *choice);
  printf("}, ");
}

int main(void) {
  printf("local type, define = ...\nlocal roots = {");
  print_reference("game", &tw_game_type);
  print_reference("content", &tw_content_type);
  print_reference("commands", &tw_custom_commands_type);
  print_reference("layout", &tw_layout_type);
  print_reference("translation", &tw_translation_type);
  print_reference("story", &tw_story_type);
  print_reference("table", &tw_table_file_type);
  print_reference("migrations", &tw_migrations_type);
  print_reference("prove", &tw_proof_file_type);
  print_reference("plugin", &tw_manifest_type);
  print_reference("command", &tw_keyed_command_type);
  printf("}\n");
  for (size_t index = 0; index < type_count; index++) {
    printf("define(%zu, {", index);
    print_type(types[index]);
    printf("})\n");
  }
  printf("return roots\n");
  return type_count == TW_COUNT(types);
}
