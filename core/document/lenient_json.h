/* JSON as the tools of .NET read it: with comments and trailing commas, and with keys in any case. */
#ifndef TW_DOCUMENT_LENIENT_JSON_H
#define TW_DOCUMENT_LENIENT_JSON_H

#include "document/document.h"

const tw_node *tw_parse_lenient_json(const tw_source *source, tw_document_memory memory);

/* The child of a map whose key is `key` (in lower case) in any case. NULL if there is none, or if it is null. */
const tw_node *tw_child_in_any_case(const tw_node *map, const char *key);

#endif
