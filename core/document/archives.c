#include "document/archives.h"

#include "base/buffer.h"
#include "base/names.h"
#include "base/unicode.h"
#include <unzip.h>

/* An archive is held in memory. The second limit is for all that is unpacked from it at one time. */
enum { LARGEST_ARCHIVE = 1 << 30, MOST_UNPACKED = 256 << 20, LONGEST_NAME = 1024, PIECE = 16384 };

typedef struct tw_archive {
  tw_arena arena;
  const char *path;
  char *bytes;
  size_t length, capacity, cursor, unpacked;
  unzFile zip;
  const char *fault; /* NULL, or why it cannot be read */
  tw_names files;    /* an unz64_file_pos for each, by its path within */
  tw_names folders;  /* the tw_names inside each, by its path within */
} archive;

/* ---- The file functions that minizip calls, over the bytes in memory ---- */

static voidpf ZCALLBACK open_bytes(voidpf opaque, const void *name, int mode) {
  (void)name, (void)mode;
  return opaque;
}

static uLong ZCALLBACK read_bytes(voidpf opaque, voidpf stream, void *into, uLong wanted) {
  (void)stream;
  archive *read = opaque;
  size_t size = wanted < read->length - read->cursor ? wanted : read->length - read->cursor;
  if (size) memcpy(into, read->bytes + read->cursor, size);
  read->cursor += size;
  return (uLong)size;
}

static ZPOS64_T ZCALLBACK tell_place(voidpf opaque, voidpf stream) {
  (void)stream;
  return ((const archive *)opaque)->cursor;
}

static long ZCALLBACK seek_place(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
  (void)stream;
  archive *read = opaque;
  size_t base = origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : origin == ZLIB_FILEFUNC_SEEK_END ? read->length : read->cursor;
  if (offset > read->length - base) return -1;
  read->cursor = base + (size_t)offset;
  return 0;
}

static int ZCALLBACK do_nothing(voidpf opaque, voidpf stream) {
  (void)opaque, (void)stream;
  return 0;
}

/* ---- Opening one ---- */

/* The origin may be the host's, so this must not unwind. */
static bool keep_bytes(void *user, const char *bytes, size_t length) {
  archive *read = user;
  tw_context *context = read->arena.context;
  if (length > LARGEST_ARCHIVE - read->length) read->fault = "the zip file is larger than 1 GB";
  if (read->fault) return false;
  if (length > read->capacity - read->length) {
    size_t capacity = read->length * 2 + length;
    char *grown = context->allocator.resize(context->allocator.user, read->bytes, read->capacity, capacity);
    if (!grown) read->fault = "out of memory";
    if (!grown) return false;
    read->bytes = grown;
    read->capacity = capacity;
  }
  if (length) memcpy(read->bytes + read->length, bytes, length);
  read->length += length;
  return true;
}

/* Some of Windows' own tools write backslashes. The Finder adds a folder that holds no part of the files. */
static void add_entry(archive *read, char *name) {
  tw_buffer path = tw_buffer_make(&read->arena);
  bool is_folder = *name && strchr("/\\", name[strlen(name) - 1]);
  for (size_t length; *name; name += length + (name[length] != '\0')) {
    tw_text part = {name, length = strcspn(name, "/\\")};
    if (tw_text_is(part, "__MACOSX") || tw_text_is(part, "..")) return;
    if (!length || tw_text_is(part, ".")) continue;
    tw_names_intern(&read->arena, tw_names_item(&read->arena, &read->folders, tw_buffer_text(&path), sizeof(tw_names)),
                    part);
    tw_buffer_add_byte(&path, '/');
    tw_buffer_add(&path, part);
  }
  if (is_folder)
    tw_names_item(&read->arena, &read->folders, tw_buffer_text(&path), sizeof(tw_names));
  else
    unzGetFilePos64(read->zip,
                    tw_names_item(&read->arena, &read->files, tw_buffer_text(&path), sizeof(unz64_file_pos)));
}

static void read_directory(archive *read) {
  tw_names_item(&read->arena, &read->folders, tw_text_of(""), sizeof(tw_names));
  int status = unzGoToFirstFile(read->zip);
  for (; status == UNZ_OK; status = unzGoToNextFile(read->zip)) {
    char name[LONGEST_NAME] = "";
    if (unzGetCurrentFileInfo64(read->zip, NULL, name, sizeof name - 1, NULL, 0, NULL, 0) != UNZ_OK) break;
    add_entry(read, name);
  }
  if (status != UNZ_END_OF_LIST_OF_FILE) read->fault = "the zip file is damaged";
}

static void fill_archive(const tw_archives *archives, archive *read, tw_text path) {
  zlib_filefunc64_def functions = {open_bytes, read_bytes, NULL, tell_place, seek_place, do_nothing, do_nothing, read};
  read->path = tw_arena_copy(&read->arena, path).bytes;
  const char *cause = archives->origin.read(archives->origin.user, read->path, (tw_sink){keep_bytes, read});
  if (!read->fault) read->fault = tw_arena_copy_string(&read->arena, cause);
  if (read->fault) return;
  read->zip = unzOpen2_64(read->path, &functions);
  if (read->zip)
    read_directory(read);
  else
    read->fault = "it is not a zip file, or it is empty or cut short";
}

void tw_close_archives(tw_archives *archives) {
  archive *read = archives->open;
  if (!read) return;
  if (read->zip) unzClose(read->zip);
  tw_release(archives->context, read->bytes, read->capacity);
  tw_arena_free(&read->arena);
  tw_release(archives->context, read, sizeof *read);
  archives->open = NULL;
}

static bool is_folder_of_origin(const tw_archives *archives, const char *path);

static void open_archive(tw_archives *archives, tw_text path) {
  archive *read = archives->open = tw_allocate(archives->context, sizeof *read);
  *read = (archive){.arena = tw_arena_make(archives->context)};
  if (!is_folder_of_origin(archives, tw_arena_copy(&read->arena, path).bytes)) fill_archive(archives, read, path);
}

static bool note_name(void *has_any, const char *bytes, size_t length) {
  (void)bytes, (void)length;
  return *(bool *)has_any = true;
}

/* A real folder may be called "mod.zip" too, as when it was unpacked under that name. */
static bool is_folder_of_origin(const tw_archives *archives, const char *path) {
  bool has_any = false;
  return archives->origin.list(archives->origin.user, path, (tw_sink){note_name, &has_any}) && has_any;
}

/* How much of the path names an archive; 0 if none of it does. */
static size_t length_of_archive(const char *path) {
  for (const char *dot = path; (dot = strchr(dot, '.')); dot++)
    if (strcspn(dot, "/") == strlen(".zip") && tw_text_is_any_case((tw_text){dot, strlen(".zip")}, ".zip"))
      return (size_t)(dot - path) + strlen(".zip");
  return 0;
}

/* NULL if the path is the origin's to answer. `*within` is "" for the archive itself, and else begins with "/". */
static archive *archive_for(tw_archives *archives, const char *path, tw_text *within) {
  static archive unopened = {.fault = "out of memory"};
  tw_text own = {path, length_of_archive(path)};
  if (!own.length) return NULL;
  *within = tw_text_of(strcmp(path + own.length, "/") == 0 ? "" : path + own.length);
  if (archives->open && archives->open->path && tw_text_is(own, archives->open->path)) return archives->open;
  tw_close_archives(archives);
  tw_guard guard;
  TW_ATTEMPT(archives->context, &guard) open_archive(archives, own);
  if (tw_succeeded(&guard)) return archives->open && archives->open->path ? archives->open : NULL;
  tw_close_archives(archives);
  return &unopened;
}

/* ---- The reader ---- */

static const char *unpack(archive *read, tw_sink sink) {
  char piece[PIECE];
  int size;
  while ((size = unzReadCurrentFile(read->zip, piece, sizeof piece)) > 0) {
    read->unpacked += (size_t)size;
    if (read->unpacked > MOST_UNPACKED) break;
    if (!sink.write(sink.user, piece, (size_t)size)) return NULL;
  }
  return size ? "the zip file is damaged" : NULL;
}

static const char *send_entry(archive *read, const unz64_file_pos *entry, tw_sink sink) {
  enum { ENCRYPTED = 1 };
  unz_file_info64 about;
  if (unzGoToFilePos64(read->zip, entry) != UNZ_OK ||
      unzGetCurrentFileInfo64(read->zip, &about, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
    return "the zip file is damaged";
  if (about.flag & ENCRYPTED) return "the zip file has a password; make it again without one";
  if (about.compression_method != 0 && about.compression_method != Z_DEFLATED)
    return "the zip file is compressed by another method than Deflate; make it again with the usual settings";
  if (about.uncompressed_size > MOST_UNPACKED || read->unpacked + about.uncompressed_size > MOST_UNPACKED)
    return "the zip file's code and content unpack to more than 256 MB";
  if (unzOpenCurrentFile(read->zip) != UNZ_OK) return "the zip file is damaged";
  const char *fault = unpack(read, sink);
  return unzCloseCurrentFile(read->zip) == UNZ_OK || fault ? fault : "the zip file is damaged";
}

static const char *read_file(void *user, const char *path, tw_sink sink) {
  tw_archives *archives = user;
  tw_text within;
  archive *read = archive_for(archives, path, &within);
  if (!read) return archives->origin.read(archives->origin.user, path, sink);
  if (read->fault) return read->fault;
  const unz64_file_pos *entry = tw_names_get(&read->files, within);
  if (entry) return send_entry(read, entry, sink);
  return tw_names_get(&read->folders, within) ? "it is a folder" : "the zip file has no such file";
}

static bool list_folder(void *user, const char *path, tw_sink sink) {
  tw_archives *archives = user;
  tw_text within;
  const archive *read = archive_for(archives, path, &within);
  if (!read) return archives->origin.list(archives->origin.user, path, sink);
  const tw_names *inside = read->fault ? NULL : tw_names_get(&read->folders, within);
  if (inside)
    TW_EACH(const tw_name, name, *inside) sink.write(sink.user, name->text.bytes, name->text.length);
  return inside != NULL;
}

tw_reader tw_archive_reader(tw_archives *archives) { return (tw_reader){read_file, list_folder, archives}; }

void tw_stamp_through_archives(void *user, const char *path, tw_sink sink) {
  tw_archives *archives = user;
  tw_text within;
  const archive *read = archive_for(archives, path, &within);
  if (!read || read->path) archives->stamp(archives->origin.user, read ? read->path : path, sink);
}
