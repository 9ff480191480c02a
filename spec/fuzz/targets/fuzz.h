/* What the fuzz targets share. A target returns if all is well, and aborts at a fault. */
#ifndef FUZZ_H
#define FUZZ_H

#include "talewick.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct text {
  const char *bytes;
  size_t length;
} text;

/* ---- targets.c, content.c, importers.c ---- */

typedef void (*fuzz_target)(text input);

/* Exits if there is none of that name. */
fuzz_target find_target(const char *name);
void run_target(fuzz_target target, text input);

void fuzz_documents(text input);
void fuzz_tables(text input);
void fuzz_templates(text input);
void fuzz_dice(text input);
void fuzz_games(text input);
void fuzz_stories(text input);
void fuzz_yarn(text input);
void fuzz_translations(text input);
void fuzz_saves(text input);
void fuzz_importers(text input);

/* ---- memory_files.c ---- */

tw_reader memory_reader(void);
void forget_files(void);
/* Keeps `content`, uncopied. */
void add_file(const char *path, text content);
/* The input is the file `first` in the folder "project", up to a line "-- PATH --", which begins another. */
void add_project(const char *first, text input);

/* ---- engines.c ---- */

/* Loading the shipped plugins is most of the cost of a small game, so only an input that may use them gets them. */
void choose_engine(text input);
/* Opening an engine costs more than most inputs do, so one serves many. */
tw_engine *shared_engine(void);
/* Also checks that they gave back all their memory. */
void close_engines(void);

/* ---- verdicts.c ---- */

_Noreturn void fault(const char *what, const char *detail);
/* Whether a call succeeded. If not, its errors must be fit to show. */
bool accepted(tw_status status);
/* The same for a call that reads a file, so that each error must name one. */
bool accepted_file(tw_status status);
void must_succeed(tw_status status, const char *what);
void check_message(text message);
/* Reads every byte of a value, which must be fit to write as JSON. */
void check_value(tw_value value);

/* ---- texts.c ---- */

typedef struct buffer {
  char *bytes; /* terminated, and the caller's to free */
  size_t length;
} buffer;

void append(buffer *to, text more);
buffer json_of(tw_value value);
text text_of(const char *terminated);
text text_in(buffer held);
/* Empty for what is no string. */
text string_at(tw_value map, const char *key);
tw_value string_value(text content);
bool same_text(text one, text other);
/* The offset of `part`, or the length of `whole`. */
size_t find_text(text whole, const char *part);
text text_after(text whole, size_t offset);

/* ---- player.c ---- */

/* If the content or the save loads, makes a few moves, and goes on from a save of its own part way. */
void play(const char *path, tw_play_options options, uint64_t seed);

#endif
