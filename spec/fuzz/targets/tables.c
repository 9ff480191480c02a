/* Table files, templates and dice formulas. What loads is drawn. */
#include "fuzz.h"
#include <stdio.h>
#include <stdlib.h>

/* Enough results for the engine to keep memos. */
enum { LONG_DRAW = 17 };

enum { MOST_GENERATORS = 8 };

static const char LISTS[] =
    "lists:\n"
    "  plain: [ash, elm, oak]\n"
    "  names: { markov: true, entries: [Marin, Corin, Maren, Doran, Coral] }\n"
    "  things:\n"
    "    - { text: axe, weight: 5, price: 3, gender: f, tags: { sea: [north, east], size: big } }\n"
    "    - { text: hibou, price: 0.5, gender: m, plural: hiboux, tags: { sea: south } }\n"
    "generators:\n"
    "  tree: { templates: \"{{ pick('plain') }}\" }\n"
    "  dice: { state: { formula: { start: d6 } }, templates: \"{{ roll(state.formula) }}\" }\n";

static bool load(const char *path, text content) {
  add_file(path, content);
  return accepted_file(tw_engine_load(shared_engine(), (const char *[]){path, NULL}));
}

static bool discard(void *user, const char *bytes, size_t length) {
  (void)user, (void)bytes, (void)length;
  return true;
}

static void draw(const char *generator, tw_draw_options options) {
  tw_value drawn;
  options.seed = "fuzz";
  if (accepted(tw_engine_draw(shared_engine(), generator, &options, &drawn))) check_value(drawn);
}

static void write_in_each_format(const char *generator) {
  for (tw_format format = TW_FORMAT_TEXT; format <= TW_FORMAT_CSV; format++) {
    tw_value drawn;
    tw_draw_options options = {.seed = "fuzz", .count = 2, .unique = format == TW_FORMAT_JSON};
    tw_output output = {.sink = {discard, NULL}, .format = format};
    if (!accepted(tw_engine_write(shared_engine(), generator, &options, &output, &drawn))) return;
  }
}

void fuzz_tables(text input) {
  if (!load("tables.yaml", input)) return;
  for (uint32_t index = 0; index < MOST_GENERATORS; index++) {
    tw_value generators;
    must_succeed(tw_engine_list(shared_engine(), &generators), "the generators cannot be listed");
    if (index >= generators.length) break;
    buffer name = {0};
    append(&name, string_at(generators.as.items[index], "name"));
    draw(name.bytes, (tw_draw_options){.count = LONG_DRAW});
    write_in_each_format(name.bytes);
    free(name.bytes);
  }
  /* The next input may define the same names. */
  close_engines();
}

static void load_lists_once(void) {
  tw_value generators;
  must_succeed(tw_engine_list(shared_engine(), &generators), "the generators cannot be listed");
  if (!generators.length && !load("lists.yaml", text_of(LISTS))) fault("the target's own lists do not load", "");
}

/* Half of all inputs are French, whose grammar does the most. */
void fuzz_templates(text input) {
  static unsigned long serial;
  load_lists_once();
  char name[32], path[40], opening[96];
  (void)snprintf(name, sizeof name, "input%lu", ++serial);
  (void)snprintf(path, sizeof path, "%s.json", name);
  (void)snprintf(opening, sizeof opening, "{\"generators\": {\"%s\": {\"locale\": \"%s\", \"templates\": ", name,
                 input.length % 2 ? "fr" : "en");
  buffer file = {0}, quoted = json_of(string_value(input));
  append(&file, text_of(opening));
  append(&file, text_in(quoted));
  append(&file, text_of("}}}"));
  if (load(path, text_in(file))) draw(name, (tw_draw_options){.count = LONG_DRAW});
  free(quoted.bytes);
  free(file.bytes);
}

void fuzz_dice(text input) {
  load_lists_once();
  tw_pair formula = {string_value(text_of("formula")), string_value(input)};
  draw("dice", (tw_draw_options){.count = 3, .state = {.type = TW_MAP, .length = 1, .as.pairs = &formula}});
}
