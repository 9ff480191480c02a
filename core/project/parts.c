#include "project/parts.h"

#include "base/unicode.h"

const char *const tw_part_names[] = {"game",    "commands",   "yarn_project", "manifest", "code",
                                     "content", "stories",    "tables",       "layouts",  "locales",
                                     "plugins", "migrations", "prove",        NULL};

static tw_part part_named(tw_text name) {
  static const struct {
    const char *name;
    tw_part part;
  } parts[] = {{"game.json", TW_PART_GAME},
               {"game.yaml", TW_PART_GAME},
               {"game.yml", TW_PART_GAME},
               {"content.json", TW_PART_CONTENT},
               {"content.yaml", TW_PART_CONTENT},
               {"content.yml", TW_PART_CONTENT},
               {"commands.json", TW_PART_COMMANDS},
               {"plugin.json", TW_PART_MANIFEST},
               {"init.lua", TW_PART_CODE},
               {"stories", TW_PART_STORIES},
               {"tables", TW_PART_TABLES},
               {"layout", TW_PART_LAYOUTS},
               {"locales", TW_PART_LOCALES},
               {"plugins", TW_PART_PLUGINS},
               {"migrations.json", TW_PART_MIGRATIONS},
               {"migrations.yaml", TW_PART_MIGRATIONS},
               {"migrations.yml", TW_PART_MIGRATIONS},
               {"prove.json", TW_PART_PROVE},
               {"prove.yaml", TW_PART_PROVE},
               {"prove.yml", TW_PART_PROVE}};
  for (size_t index = 0; index < TW_COUNT(parts); index++)
    if (tw_text_is_any_case(name, parts[index].name)) return parts[index].part;
  return TW_NO_PART;
}

tw_part tw_part_at(const char *path) {
  return tw_path_has_extension(path, "yarnproject") ? TW_PART_YARN_PROJECT : part_named(tw_path_name(path));
}

tw_part tw_part_holding(const char *within) { return part_named((tw_text){within, strcspn(within, "/")}); }

const char *tw_find_part(const tw_paths *inside, tw_part part) {
  TW_EACH(const char *const, path, *inside) {
    if (tw_part_at(*path) == part) return *path;
  }
  return NULL;
}

bool tw_is_art_folder(const char *path) {
  tw_text name = tw_path_name(path);
  return tw_text_is_any_case(name, "art") || tw_text_is_any_case(name, "audio") || tw_text_is_any_case(name, "fonts");
}

bool tw_is_document(const char *path) {
  return tw_path_has_extension(path, "json") || tw_path_has_extension(path, "yaml") ||
         tw_path_has_extension(path, "yml");
}
