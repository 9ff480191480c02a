#include "fuzz.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS_FOR_ONE_ENGINE = 500 };

static const struct {
  const char *name;
  fuzz_target run;
} targets[] = {
    {"documents", fuzz_documents}, {"tables", fuzz_tables},
    {"templates", fuzz_templates}, {"dice", fuzz_dice},
    {"games", fuzz_games},         {"stories", fuzz_stories},
    {"yarn", fuzz_yarn},           {"translations", fuzz_translations},
    {"saves", fuzz_saves},         {"importers", fuzz_importers},
};

fuzz_target find_target(const char *name) {
  for (size_t index = 0; index < COUNT(targets); index++)
    if (strcmp(targets[index].name, name) == 0) return targets[index].run;
  (void)fprintf(stderr, "there is no fuzz target '%s'\n", name);
  exit(2);
}

void run_target(fuzz_target target, text input) {
  static unsigned long runs;
  choose_engine(input);
  target(input);
  forget_files();
  if (++runs % INPUTS_FOR_ONE_ENGINE == 0) close_engines();
}
