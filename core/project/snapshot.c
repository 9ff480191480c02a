#include "project/snapshot.h"

/* One version of a file, which snapshots share. */
typedef struct file {
  tw_arena arena;
  uint32_t holders;
  uint64_t stamp; /* a hash of the one that it had just before it was read, or 0 */
  tw_source source;
  /* The positions in a parse name the plugin whose file it is, so the parse has a source of its own. */
  tw_arena parse;
  tw_source parsed_as;
  const tw_yarn_file *yarn;
  const tw_node *document;
  tw_value spreadsheet;
} file;

typedef struct folder {
  bool is_folder;
  tw_paths inside;
} folder;

static bool add_to_hash(void *hash, const char *bytes, size_t length) {
  if (length) *(uint64_t *)hash = tw_hash_text(*(uint64_t *)hash + TW_HASH_START, (tw_text){bytes, length});
  return true;
}

static uint64_t stamp_of(const tw_snapshot *snapshot, const char *path) {
  uint64_t hash = 0;
  if (snapshot->stamp) snapshot->stamp(snapshot->origin->user, path, (tw_sink){add_to_hash, &hash});
  return hash;
}

static void release_file(tw_context *context, file *held) {
  if (!held || --held->holders > 0) return;
  tw_arena_free(&held->parse);
  tw_arena_free(&held->arena);
  tw_release(context, held, sizeof *held);
}

/* Sets `*held` before anything else can fail. */
static void read_file(tw_snapshot *snapshot, const char *path, file **held) {
  tw_context *context = snapshot->arena.context;
  file *earlier = snapshot->earlier ? tw_names_get(&snapshot->earlier->files, tw_text_of(path)) : NULL;
  uint64_t stamp = stamp_of(snapshot, path);
  bool is_vouched_for = earlier && stamp && stamp == earlier->stamp;
  tw_text text =
      is_vouched_for ? earlier->source.text : tw_read_source(snapshot->origin, &snapshot->scratch, path)->text;
  if (is_vouched_for || (earlier && tw_text_equal(text, earlier->source.text))) {
    *held = earlier;
    earlier->holders++;
  } else {
    file *made = *held = tw_allocate(context, sizeof *made);
    *made = (file){.arena = snapshot->scratch, .holders = 1, .parse = tw_arena_make(context)};
    snapshot->scratch = tw_arena_make(context);
    made->source = (tw_source){tw_arena_copy_string(&made->arena, path), .text = text};
  }
  (*held)->stamp = stamp;
}

static file *file_at(tw_snapshot *snapshot, const char *path) {
  uint32_t index = tw_names_intern(&snapshot->arena, &snapshot->files, tw_text_of(path));
  if (snapshot->files.items[index].item) return snapshot->files.items[index].item;
  file *volatile held = NULL;
  tw_guard guard;
  TW_ATTEMPT(snapshot->arena.context, &guard) read_file(snapshot, path, (file **)&held);
  tw_arena_free(&snapshot->scratch);
  if (guard.failed) release_file(guard.context, held);
  snapshot->has_gaps |= guard.failed;
  tw_propagate(&guard);
  return snapshot->files.items[index].item = held;
}

static const folder *folder_at(tw_snapshot *snapshot, const char *path) {
  folder *listed = tw_names_get(&snapshot->folders, tw_text_of(path));
  if (listed) return listed;
  listed = TW_NEW(&snapshot->arena, folder);
  listed->is_folder = tw_list_folder(snapshot->origin, &snapshot->arena, path, &listed->inside);
  tw_names_put(&snapshot->arena, &snapshot->folders, tw_text_of(path), listed);
  return listed;
}

static const char *send_file(void *snapshot, const char *path, tw_sink sink) {
  tw_text text = file_at(snapshot, path)->source.text;
  sink.write(sink.user, text.bytes, text.length);
  return NULL;
}

/* The "." tells an empty folder from a file. */
static bool send_folder(void *snapshot, const char *path, tw_sink sink) {
  const folder *listed = folder_at(snapshot, path);
  if (listed->is_folder) sink.write(sink.user, ".", 1);
  TW_EACH(const char *const, child, listed->inside) {
    const char *name = tw_path_within(*child, path);
    sink.write(sink.user, name, strlen(name));
  }
  return listed->is_folder;
}

void tw_snapshot_open(tw_snapshot *snapshot, tw_context *context, const tw_reader *origin, tw_stamper stamp) {
  *snapshot = (tw_snapshot){.reader = {send_file, send_folder, snapshot},
                            .origin = origin,
                            .stamp = stamp,
                            .arena = tw_arena_make(context),
                            .scratch = tw_arena_make(context)};
}

void tw_snapshot_close(tw_snapshot *snapshot) {
  TW_EACH(const tw_name, name, snapshot->files) release_file(snapshot->arena.context, name->item);
  tw_arena_free(&snapshot->arena);
}

static bool is_same_folder(const folder *one, const folder *other) {
  if (one->is_folder != other->is_folder || one->inside.count != other->inside.count) return false;
  for (uint32_t index = 0; index < one->inside.count; index++)
    if (strcmp(one->inside.items[index], other->inside.items[index]) != 0) return false;
  return true;
}

/* Folders come first, so that no file is asked for that is gone. */
static bool matches_earlier(tw_snapshot *snapshot) {
  TW_EACH(const tw_name, name, snapshot->earlier->folders) {
    if (!is_same_folder(folder_at(snapshot, name->text.bytes), name->item)) return false;
  }
  TW_EACH(const tw_name, name, snapshot->earlier->files) {
    if (file_at(snapshot, name->text.bytes) != name->item) return false;
  }
  return true;
}

bool tw_snapshot_is_unchanged(tw_snapshot *snapshot) {
  if (snapshot->earlier->has_gaps) return false;
  volatile bool matches = false;
  tw_guard guard;
  TW_ATTEMPT(snapshot->arena.context, &guard) matches = matches_earlier(snapshot);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
  return matches;
}

const tw_source *tw_snapshot_source(tw_snapshot *snapshot, const char *path) {
  bool is_shipped = tw_is_shipped_path(tw_text_of(path));
  return is_shipped ? tw_read_source(snapshot->origin, &snapshot->arena, path) : &file_at(snapshot, path)->source;
}

/* The file that has, or can keep, the parse of `source`. NULL if there is none, as for the last good version of a
 * plugin that has since been edited. */
static file *keeper_of_parse(const tw_snapshot *snapshot, const tw_source *source) {
  file *found = tw_names_get(&snapshot->files, tw_text_of(source->path));
  if (!found || (source != &found->source && !tw_text_equal(source->text, found->source.text))) return NULL;
  if (found->yarn || found->document || found->spreadsheet.length) {
    const char *owner = found->parsed_as.plugin;
    return (owner && source->plugin ? strcmp(owner, source->plugin) == 0 : owner == source->plugin) ? found : NULL;
  }
  tw_arena_free(&found->parse); /* whatever a parse that failed has left */
  found->parsed_as = (tw_source){found->source.path, found->source.text,
                                 tw_arena_copy_string(&found->parse, source->plugin), source->rewords};
  return found;
}

const tw_yarn_file *tw_snapshot_yarn(tw_snapshot *snapshot, const tw_source *source) {
  file *keeper = keeper_of_parse(snapshot, source);
  if (!keeper) return tw_parse_yarn(&snapshot->arena, source);
  if (!keeper->yarn) keeper->yarn = tw_parse_yarn(&keeper->parse, &keeper->parsed_as);
  return keeper->yarn;
}

tw_value tw_snapshot_spreadsheet(tw_snapshot *snapshot, const tw_source *source, tw_parser parser) {
  file *keeper = keeper_of_parse(snapshot, source);
  if (!keeper) return parser.parse(parser.user, "strings", source->text, &snapshot->arena);
  if (!keeper->spreadsheet.length)
    keeper->spreadsheet = parser.parse(parser.user, "strings", source->text, &keeper->parse);
  return keeper->spreadsheet;
}

/* A tree takes many times the memory of its text, and a program does not need it. So it is kept only once the project
 * has been compiled a second time, which shows that someone is editing it. */
const tw_node *tw_snapshot_document(tw_snapshot *snapshot, const tw_source *source, tw_arena *scratch) {
  file *keeper = snapshot->earlier ? keeper_of_parse(snapshot, source) : NULL;
  if (!keeper) return tw_parse_document(source, (tw_document_memory){&snapshot->arena, scratch});
  if (!keeper->document)
    keeper->document = tw_parse_document(&keeper->parsed_as, (tw_document_memory){&keeper->parse, &keeper->parse});
  return keeper->document;
}
