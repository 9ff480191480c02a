#include "tables/catalog.h"

#include "tables/template.h"

void tw_catalog_free(tw_catalog *catalog) {
  while (catalog) {
    tw_catalog *older = catalog->older;
    tw_context *context = catalog->arena.context;
    tw_arena_free(&catalog->arena);
    tw_release(context, catalog, sizeof *catalog);
    catalog = older;
  }
}

const tw_list *tw_catalog_list(const tw_catalog *catalog, tw_text name) {
  const tw_list *found = NULL;
  for (; catalog && !found; catalog = catalog->older) found = tw_names_get(&catalog->lists, name);
  return found;
}

const tw_generator *tw_catalog_generator(const tw_catalog *catalog, tw_text name) {
  const tw_generator *found = NULL;
  for (; catalog && !found; catalog = catalog->older) found = tw_names_get(&catalog->generators, name);
  return found;
}

const tw_generator *tw_catalog_drawable(const tw_catalog *catalog, tw_text name) {
  const tw_generator *generator = tw_catalog_generator(catalog, name);
  const tw_list *list = generator ? NULL : tw_catalog_list(catalog, name);
  return list ? list->generator : generator;
}

#define UNKNOWN_NAME(ending, fix) TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"" ending, fix)

tw_error *tw_complain_of_list(tw_context *context, const char *code, const tw_catalog *catalog, tw_text name) {
  if (tw_catalog_generator(catalog, name))
    return tw_complain(context, code, TW_NOWHERE,
                       UNKNOWN_NAME("; it is a {actual_kind:%s}, so use generate()", "write generate in place of pick"),
                       "list", TW_SHOW(name), "generator");
  tw_suggestion nearest = tw_suggestion_for(name);
  for (; catalog; catalog = catalog->older) tw_suggestion_offer_names(&nearest, &catalog->lists);
  return tw_complain(context, code, TW_NOWHERE,
                     UNKNOWN_NAME("{meant:%s}", "define the list \"{name}\", or name one that exists"), "list",
                     TW_SHOW(name), nearest.name);
}

tw_error *tw_complain_of_generator(tw_context *context, const char *code, const tw_catalog *catalog, tw_text name) {
  if (!catalog)
    return tw_complain(context, code, TW_NOWHERE,
                       UNKNOWN_NAME("; no tables are loaded", "load the tables that define it"), "generator",
                       TW_SHOW(name));
  if (tw_catalog_list(catalog, name))
    return tw_complain(context, code, TW_NOWHERE,
                       UNKNOWN_NAME("; it is a {actual_kind:%s}, which a template draws with pick()",
                                    "name a generator whose template has pick('{name}')"),
                       "generator", TW_SHOW(name), "list");
  tw_suggestion nearest = tw_suggestion_for(name);
  for (; catalog; catalog = catalog->older) tw_suggestion_offer_names(&nearest, &catalog->generators);
  return tw_complain(context, code, TW_NOWHERE,
                     UNKNOWN_NAME("{meant:%s}", "define the generator \"{name}\", or name one that exists"),
                     "generator", TW_SHOW(name), nearest.name);
}

tw_error *tw_complain_of_tag(tw_context *context, const char *code, const tw_list *list, tw_text name) {
  tw_suggestion nearest = tw_nearest_name(name, &list->tags);
  return tw_complain(context, code, TW_NOWHERE,
                     TW_FAULT("tag-unknown", "no entry of list \"{list:%.*s}\" has the tag \"{tag:%.*s}\"{meant:%s}",
                              "give an entry that tag, or take it out of \"where\""),
                     TW_SHOW(list->name), TW_SHOW(name), nearest.name);
}

const tw_generator *tw_require_generator(tw_context *context, const tw_catalog *catalog, tw_text name) {
  const tw_generator *generator = tw_catalog_generator(catalog, name);
  if (generator) return generator;
  tw_complain_of_generator(context, "UnknownGenerator", catalog, name);
  tw_unwind(context);
}

const tw_generator *tw_require_drawable(tw_context *context, const tw_catalog *catalog, tw_text name) {
  const tw_generator *generator = tw_catalog_drawable(catalog, name);
  return generator ? generator : tw_require_generator(context, catalog, name);
}

enum { SHORTEST_GUIDED_POOL = 256 };

/* A binary search of a million weights misses the processor's cache a dozen times. A guide narrows it to a few. */
static void make_guide(tw_arena *arena, tw_pool *pool) {
  uint32_t count = pool->entries.count, place = 0;
  uint64_t last = pool->total_weight - 1;
  while (last >> pool->guide_shift >= count / 2) pool->guide_shift++;
  uint64_t steps = (last >> pool->guide_shift) + 1;
  uint32_t *guide = TW_NEW_ARRAY(arena, uint32_t, steps + 1);
  for (uint64_t step = 0; step < steps; step++) {
    while (pool->running_weights[place] <= step << pool->guide_shift) place++;
    guide[step] = place;
  }
  guide[steps] = count - 1;
  pool->guide = guide;
}

void tw_pool_weigh(tw_arena *arena, tw_pool *pool) {
  pool->total_weight = 0;
  pool->running_weights = NULL;
  TW_EACH(const tw_entry *, entry, pool->entries) pool->total_weight += (*entry)->weight;
  if (pool->total_weight == pool->entries.count) return;
  uint64_t *running = TW_NEW_ARRAY(arena, uint64_t, pool->entries.count), total = 0;
  for (uint32_t index = 0; index < pool->entries.count; index++)
    running[index] = total += pool->entries.items[index]->weight;
  pool->running_weights = running;
  if (pool->entries.count >= SHORTEST_GUIDED_POOL) make_guide(arena, pool);
}

static void describe_state_rule(tw_arena *arena, tw_pairs *about, const tw_state_rule *rule) {
  tw_items values = {0};
  TW_EACH(const tw_name, value, rule->values) tw_items_add(arena, &values, tw_string(*(const tw_text *)value->item));
  if (values.count) tw_put(arena, about, "values", tw_items_value(values));
  if (rule->min != INT64_MIN) tw_put(arena, about, "min", tw_integer(rule->min));
  if (rule->max != INT64_MAX) tw_put(arena, about, "max", tw_integer(rule->max));
}

static tw_value describe_state(tw_arena *arena, const tw_generator *generator) {
  tw_items values = {0};
  TW_EACH(const tw_state_value, value, generator->state) {
    tw_pairs about = {0};
    tw_put(arena, &about, "name", tw_string(value->name));
    tw_put(arena, &about, "start", tw_string(value->start->text));
    if (value->next) tw_put(arena, &about, "next", tw_string(value->next->text));
    if (value->rule) describe_state_rule(arena, &about, value->rule);
    tw_items_add(arena, &values, tw_pairs_value(about));
  }
  return tw_items_value(values);
}

static tw_value describe_generator(tw_arena *arena, const tw_generator *generator) {
  tw_items fields = {0};
  TW_EACH(const tw_filling, field, generator->fields) tw_items_add(arena, &fields, tw_string(field->name));
  const char *kind = generator->map ? tw_layout_names[generator->map->layout] : fields.count ? "fields" : "text";
  if (generator->cast) kind = "cast";
  tw_pairs about = {0};
  tw_put(arena, &about, "name", tw_string(generator->name));
  tw_put(arena, &about, "kind", tw_word(kind));
  tw_put(arena, &about, "state", describe_state(arena, generator));
  tw_put(arena, &about, "fields", tw_items_value(fields));
  tw_put(arena, &about, "file", tw_word(generator->position.source->path));
  tw_put(arena, &about, "line", tw_integer(generator->position.line));
  return tw_pairs_value(about);
}

tw_value tw_catalog_describe(tw_arena *arena, const tw_catalog *catalog) {
  tw_pairs by_name = {0};
  for (; catalog; catalog = catalog->older)
    TW_EACH(const tw_name, name, catalog->generators)
      tw_pairs_add(arena, &by_name, name->text, describe_generator(arena, name->item));
  tw_pairs_sort(&by_name);
  tw_items described = {0};
  TW_EACH(const tw_pair, pair, by_name) tw_items_add(arena, &described, pair->value);
  return tw_items_value(described);
}
