/* Any bytes, as text, as JSON and as YAML. */
#include "fuzz.h"

static void read_document(const char *path) {
  tw_value document;
  if (!accepted_file(tw_engine_read(shared_engine(), path, &document))) return;
  check_value(document);
}

void fuzz_documents(text input) {
  add_file("input.json", input);
  add_file("input.yaml", input);
  tw_value clean;
  if (!accepted_file(tw_engine_read_text(shared_engine(), "input.json", &clean))) return;
  check_value(clean);
  read_document("input.json");
  read_document("input.yaml");
}
