/* Interned names: each gets the next index, and may carry an item. */
#ifndef TW_BASE_NAMES_H
#define TW_BASE_NAMES_H

#include "base/arena.h"

#define TW_NONE UINT32_MAX

typedef struct tw_name {
  tw_text text; /* terminated */
  void *item;
} tw_name;

/* Empty when zeroed. TW_EACH visits the names in the order they came. */
typedef struct tw_names {
  tw_name *items;
  uint32_t count, capacity;
  uint32_t *buckets;
  uint32_t bucket_count;
} tw_names;

/* An empty table that will not have to grow until it has `count` names. */
tw_names tw_names_with_room(tw_arena *arena, uint32_t count);

/* The index of `text`, or TW_NONE. */
uint32_t tw_names_find(const tw_names *names, tw_text text);

/* The index of `text`, which is copied in if it is new. */
uint32_t tw_names_intern(tw_arena *arena, tw_names *names, tw_text text);

/* The item under `text`, or NULL. */
void *tw_names_get(const tw_names *names, tw_text text);
void tw_names_put(tw_arena *arena, tw_names *names, tw_text text, void *item);

/* The item under `text`; `size` zeroed bytes are put there first if it has none. */
void *tw_names_item(tw_arena *arena, tw_names *names, tw_text text, size_t size);

/* Looks for the nearest spelling of a word that names nothing. */
typedef struct tw_suggestion {
  tw_text word;
  size_t distance;
  char name[65]; /* the nearest so far, or empty; it is the {meant} of a TW_FAULT */
} tw_suggestion;

tw_suggestion tw_suggestion_for(tw_text word);
void tw_suggestion_offer(tw_suggestion *suggestion, tw_text candidate);
void tw_suggestion_offer_names(tw_suggestion *suggestion, const tw_names *names);
tw_suggestion tw_nearest_name(tw_text word, const tw_names *names);
tw_suggestion tw_nearest_word(tw_text word, const char *const *words);

#endif
