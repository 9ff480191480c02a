/* Adds lists, generators and their uses to the index. docs/index.md describes the entries.
 * Each function does nothing unless an inspection is making an index. */
#ifndef TW_TABLES_TABLE_INDEX_H
#define TW_TABLES_TABLE_INDEX_H

#include "index/index.h"
#include "tables/loader.h"
#include "tables/template.h"

/* Call before any file is read. An inspection loads the tables once for each language, and this finds what the earlier
 * loads have noted, so that nothing is noted twice. */
void tw_begin_table_index(tw_loader *loader);

/* The entry for a definition of this `kind`, "list" or "generator". It may come from an earlier load. */
tw_index_entry *tw_note_table(tw_loader *loader, const char *kind, tw_text name, tw_position position);

/* Whether the index still lacks the uses within this generator, which may be NULL. */
bool tw_wants_uses(const tw_loader *loader, const tw_index_entry *generator);

/* These note a use within `loader->noted_generator`. The second is for a name that a term of a template spells. */
tw_index_entry *tw_note_use(tw_loader *loader, const char *kind, tw_text name, const char *role, tw_position position);
tw_index_entry *tw_note_term(tw_loader *loader, const tw_template *template, const tw_term *term, const char *kind,
                             tw_text name, const char *role);

/* Notes the lists or generators that a call of pick() or generate() may name. `call_use` is the use of the function. */
void tw_note_pick(tw_loader *loader, const tw_template *template, const tw_term *call, const tw_index_entry *call_use);
void tw_note_generate(tw_loader *loader, const tw_template *template, const tw_term *call);

/* Notes the tags of a list, and its entries if some pick chooses among them. Call it once every pick is noted. */
void tw_note_list(tw_loader *loader, tw_index_entry *noted, const tw_list *list, const tw_node *entries);

#endif
