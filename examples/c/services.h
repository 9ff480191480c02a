/* What this host gives the engine: its memory and its files. Both are optional; a game would put its own here. */
#ifndef SERVICES_H
#define SERVICES_H

#include <talewick.h>

/* Keeps in `*bytes_held` how much the engine has taken and not yet given back. */
tw_allocator counting_allocator(size_t *bytes_held);

tw_reader disk_reader(void);

#endif
