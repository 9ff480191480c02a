/* What the executable asks of its operating system, besides the disk. */
#ifndef TW_SYSTEM_PROCESS_H
#define TW_SYSTEM_PROCESS_H

#include <lua.h>
#include <stdbool.h>
#include <stdio.h>

/* Sets the standard streams and the signals up. It comes before any output. */
void tw_prepare_process(void);

bool tw_is_terminal(FILE *file);

/* 0 when it is not known. */
int tw_terminal_columns(FILE *file);

/* Puts what was flushed on the disk. False sets errno. */
bool tw_sync_file(FILE *file);

long tw_process_id(void);

/* From some fixed moment. */
double tw_seconds(void);

/* Until it is called with "", a signal that ends the process removes that file first. It keeps `path`. */
void tw_remove_if_stopped(const char *path);

/* The file that the engine was loaded from, or NULL where it is a part of the executable. */
const char *tw_engine_file(void);

/* zip_writer.c: `zip` of "talewick.cli.packing". */
int tw_zip_entries(lua_State *L);

/* The modules "talewick.cli.system", "talewick.cli.packing" and "talewick.cli.editor", which lua/types describes. */
int tw_open_packing(lua_State *L);
int tw_open_system(lua_State *L);
int tw_open_line_editor(lua_State *L);

#endif
