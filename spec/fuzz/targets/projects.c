/* Games, stories, Yarn, translations and saves. What loads is played. */
#include "fuzz.h"

static void play_project(const char *first, text input, const char *language) {
  add_project(first, input);
  play("project", (tw_play_options){.seed = "fuzz", .language = language}, input.length);
}

void fuzz_games(text input) { play_project("game.yaml", input, NULL); }

void fuzz_stories(text input) { play_project("stories/story.yaml", input, NULL); }

void fuzz_yarn(text input) { play_project("stories/story.yarn", input, NULL); }

void fuzz_translations(text input) {
  play_project("locales/fr.csv", input, "fr");
  tw_value strings;
  if (accepted_file(tw_engine_strings(shared_engine(), "project", &strings))) check_value(strings);
}

/* A save comes with its project, whose files follow it. */
void fuzz_saves(text input) {
  text save = {input.bytes, find_text(input, "\n-- ")};
  add_project("save.json", input);
  play("project", (tw_play_options){.save = save.bytes, .save_length = save.length, .save_name = "save.json"},
       input.length);
}
