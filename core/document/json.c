/* Joins cJSON's tree to the scanned positions: both are in the order written. */
#include "base/number.h"
#include "base/unicode.h"
#include "document/document.h"
#include "document/json_scan.h"
#include <cjson/cJSON.h>
#include <math.h>

typedef struct joiner {
  const tw_source *source;
  tw_document_memory memory;
  const tw_json_token *token;
} joiner;

static void join_value(joiner *join, const cJSON *item, tw_node *node);

/* The file's text is composed already, but not what its escapes spell. */
static tw_text keep_string(const joiner *join, const tw_json_token *token, const char *string) {
  tw_text text = tw_text_of(string);
  return tw_arena_copy(join->memory.keep, token->may_compose ? tw_compose(join->memory.scratch, text) : text);
}

static void join_children(joiner *join, const cJSON *item, tw_node *node) {
  uint32_t count = (uint32_t)cJSON_GetArraySize(item);
  tw_node *child = TW_NEW_ARRAY(join->memory.scratch, tw_node, count);
  node->value = cJSON_IsObject(item) ? tw_map(NULL, count) : tw_sequence(NULL, count);
  node->children = child;
  for (const cJSON *member = item->child; member; member = member->next, child++) {
    if (node->value.type == TW_MAP) {
      child->key = keep_string(join, join->token, member->string);
      child->key_line = join->token->line;
      child->key_column = join->token++->column;
    }
    join_value(join, member, child);
  }
  if (node->value.type == TW_MAP) tw_refuse_duplicate_keys(join->memory.scratch, node);
}

static void join_value(joiner *join, const cJSON *item, tw_node *node) {
  const tw_json_token *token = join->token++;
  node->position = tw_place_at(join->source, token->line, token->column);
  node->written = tw_text_slice(join->source->text, token->offset, token->offset + token->length);
  if (cJSON_IsObject(item) || cJSON_IsArray(item)) {
    join_children(join, item, node);
  } else if (cJSON_IsString(item)) {
    node->written = keep_string(join, token, item->valuestring);
    node->value = tw_string(node->written);
  } else if (cJSON_IsBool(item)) {
    node->value = tw_boolean(cJSON_IsTrue(item));
  } else if (cJSON_IsNumber(item)) {
    /* From the text, since cJSON keeps only a double. */
    tw_read_number(node->written, &node->value);
    if (!isfinite(tw_as_double(node->value)))
      tw_raise(join->memory.keep->context, "InvalidDefinition", node->position, "this number is too large");
  }
}

/* cJSON reads numbers through the locale, and only 63 bytes of each. Their values come from the text, so it is shown a
 * copy in which each is a bare 0. */
static const char *with_blank_numbers(const tw_source *source, tw_arena *scratch) {
  char *copy = (char *)tw_arena_copy(scratch, source->text).bytes;
  for (char *cursor = copy; *cursor; cursor++) {
    if (*cursor == '"') {
      for (cursor++; *cursor != '"'; cursor++) cursor += *cursor == '\\';
    } else if (*cursor == '-' || tw_is_digit(*cursor)) {
      memset(cursor, ' ', strspn(cursor, "0123456789+-.eE"));
      *cursor = '0';
    }
  }
  return copy;
}

const tw_node *tw_parse_json(const tw_source *source, tw_document_memory memory) {
  tw_context *context = memory.keep->context;
  joiner join = {source, memory, tw_scan_json(source, memory.scratch)};
  tw_node *root = TW_NEW(memory.scratch, tw_node);
  const char *text = with_blank_numbers(source, memory.scratch), *end = NULL;
  cJSON *tree = cJSON_ParseWithLengthOpts(text, source->text.length + 1, &end, true);
  /* The scan has passed the text, so only memory can have failed. */
  if (!tree) tw_raise_no_memory(context);
  tw_guard guard;
  TW_ATTEMPT(context, &guard) join_value(&join, tree, root);
  cJSON_Delete(tree);
  tw_propagate(&guard);
  return root;
}
