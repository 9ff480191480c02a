#include "tables/shipped_fit.h"

#include "tables/coercion.h"

bool tw_is_shipped(tw_position position) {
  return position.source && tw_is_shipped_path(tw_text_of(position.source->path));
}

/* ---- When the tables load ---- */

static bool is_first_visit(tw_arena *arena, tw_names *visited, tw_text name) {
  uint32_t count = visited->count;
  return tw_names_intern(arena, visited, name) == count;
}

static void complain_of_misfit(tw_context *context, const tw_generator *generator, const tw_reference *pick,
                               tw_position use) {
  tw_complain(context, "InvalidCatalog", pick->list->changed_at,
              TW_FAULT("tag-unknown",
                       "no entry of list \"{list:%.*s}\" has the tag \"{tag:%.*s}\", which the shipped generator "
                       "\"{generator:%.*s}\" needs for the draw at {use_file:%s}:{use_line:%u}",
                       "give the entries that tag, rename the list, or define \"{generator}\" too"),
              TW_SHOW(pick->list->name), TW_SHOW(pick->missing_tag), TW_SHOW(generator->name),
              use.source ? use.source->path : "", use.line);
}

/* `call` is the user's template that draws, at `term`. If it is NULL, `position` is the place of the draw. */
typedef struct draw_site {
  tw_position position;
  const tw_template *call;
  const tw_term *term;
} draw_site;

/* Finding a term's place scans its file, so this is for errors only. */
static tw_position place_of(const draw_site *site) {
  return site->call ? tw_template_span(site->call, site->term, &(tw_span_search){0}) : site->position;
}

static void check_generator(tw_fit_check *check, const tw_generator *generator, const draw_site *site) {
  if (!is_first_visit(check->scratch, &check->generators, generator->name)) return;
  TW_EACH(const tw_reference, reference, generator->references) {
    if (!tw_is_shipped(reference->position)) continue;
    if (reference->generator) check_generator(check, reference->generator, site);
    if (reference->missing_tag.length && is_first_visit(check->scratch, &check->lists, reference->list->name))
      complain_of_misfit(check->scratch->context, generator, reference, place_of(site));
  }
}

void tw_check_fit(tw_fit_check *check, const tw_generator *generator, tw_position use) {
  check_generator(check, generator, &(draw_site){.position = use});
}

void tw_check_fit_of_calls(tw_arena *scratch, const tw_catalog *catalog) {
  tw_fit_check check = {.scratch = scratch};
  TW_EACH(const tw_name, name, catalog->generators) {
    TW_EACH(const tw_reference, call, ((const tw_generator *)name->item)->references) {
      if (call->generator && !tw_is_shipped(call->position))
        check_generator(&check, call->generator, &(draw_site){call->position, call->template, call->term});
    }
  }
}

/* ---- When a draw fails ---- */

static bool holds_term(const tw_term *outer, const tw_term *wanted) {
  if (!outer) return false;
  for (uint32_t index = 0; index < outer->count; index++)
    if (holds_term(outer->parts[index], wanted)) return true;
  return outer == wanted;
}

/* Whether `term` reads a field that some entry of the list does not have. */
static bool lacks_field(const tw_list *list, const tw_term *term) {
  if (!list || !term || term->kind != TW_TERM_ACCESS || !term->names_field) return false;
  TW_EACH(const tw_entry *const, entry, list->all.entries) {
    if (tw_is_absent(tw_value_get((*entry)->fields, term->parts[1]->value.as.bytes))) return true;
  }
  return false;
}

static tw_position change_behind(const tw_reference *reference) {
  return reference->list ? reference->list->changed_at : reference->generator->changed_at;
}

/* A generator may use several definitions of the user's. The nearer one is to the failure, the likelier its cause. */
typedef enum suspicion { UNCHANGED, IN_GENERATOR, IN_TEMPLATE, LACKS_FIELD, IN_TERM } suspicion;

static suspicion suspicion_of(const tw_reference *reference, const tw_template *template, const tw_term *term) {
  if (!change_behind(reference).source) return UNCHANGED;
  if (holds_term(term, reference->term)) return IN_TERM;
  if (!template || reference->template != template) return IN_GENERATOR;
  return lacks_field(reference->list, term) ? LACKS_FIELD : IN_TEMPLATE;
}

void tw_blame_misfit(tw_context *context, tw_error *error, const tw_generator *generator, const tw_template *template,
                     const tw_term *term) {
  if (error->file || !generator || !tw_is_shipped(template ? template->position : generator->position)) return;
  if (strcmp(error->code, "LimitExceeded") == 0) return;
  const tw_reference *cause = NULL;
  suspicion highest = UNCHANGED;
  TW_EACH(const tw_reference, reference, generator->references) {
    suspicion found = suspicion_of(reference, template, term);
    if (found <= highest) continue;
    cause = reference;
    highest = found;
  }
  if (!cause) {
    tw_error_locate(context, error, generator->changed_at);
    return;
  }
  tw_text name = cause->list ? cause->list->name : cause->generator->name;
  error->message =
      tw_arena_print(&context->error_memory, "%s \"%.*s\" does not fit the shipped generator \"%.*s\": %s",
                     cause->list ? "list" : "generator", TW_SHOW(name), TW_SHOW(generator->name), error->message)
          .bytes;
  tw_error_locate(context, error, change_behind(cause));
}
