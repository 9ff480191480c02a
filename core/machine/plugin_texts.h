/* The texts that a plugin's Lua shows. They are rows of the files in its locales/ folder. */
#ifndef TW_MACHINE_PLUGIN_TEXTS_H
#define TW_MACHINE_PLUGIN_TEXTS_H

#include "machine/machine.h"

/* The id under which a game, or another plugin, translates one of them: the plugin's name, and then the text's id. */
#define TW_PLUGIN_TEXT_PREFIX "plugin:"
#define TW_PLUGIN_TEXT_ID TW_PLUGIN_TEXT_PREFIX "%s/%.*s"

typedef struct tw_locale_rows {
  tw_text language;
  tw_names rows; /* a tw_node for each id, whose value is the text */
} tw_locale_rows;

typedef struct tw_plugin_texts {
  tw_text language; /* the one that they are written in first */
  TW_VECTOR(tw_locale_rows) locales;
} tw_plugin_texts;

/* Whether a row of a plugin's table may be one of its own texts. The ids of content have a colon or a slash. */
static inline bool tw_is_own_text_id(tw_text id) { return strcspn(id.bytes, ":/") >= id.length; }

/* While loading: marks the rows that translate plugins' texts as used, and lists those of the `listed_plugin`. */
void tw_claim_plugin_texts(tw_program *program);

/* The rows in the plugin's own language, or NULL. `texts` may be NULL. */
const tw_names *tw_source_texts(const tw_plugin_texts *texts);

/* A text of the plugin's in the game's language, as written; null if there is none. `plugin` may be NULL. */
tw_value tw_find_plugin_text(tw_machine *machine, const char *plugin, tw_text id);

typedef struct tw_text_request {
  const char *plugin;
  const tw_plugin_texts *texts; /* NULL if it has none */
  tw_text id, language;
  tw_value values;           /* null, or a map */
  const tw_program *program; /* NULL outside a game */
} tw_text_request;

/* The text, with each {name} replaced by that value. The value `count` picks among the rows ID.one, ID.other and their
 * like. Raises if there is no such text. */
tw_text tw_word_plugin_text(tw_arena *arena, tw_text_request request);

#endif
