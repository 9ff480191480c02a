/* Lets a list be drawn by its own name, through a generator that prints one pick from it. */
#include "tables/loader.h"
#include "tables/template.h"

static const tw_term *pick_of(tw_arena *arena, const tw_list *list) {
  tw_term *pick = TW_NEW(arena, tw_term);
  *pick = (tw_term){.kind = TW_TERM_PICK, .target.list = list};
  if (list->markov || list->is_deck) {
    pick->kind = TW_TERM_BUILTIN;
    pick->as.builtin = tw_find_builtin(tw_functions, tw_text_of("pick"));
    pick->count = TW_MOST_PARAMETERS;
    pick->parts = TW_NEW_ARRAY(arena, const tw_term *, pick->count);
  }
  pick->evaluate = tw_evaluator_for(pick);
  return pick;
}

const tw_generator *tw_generator_of_list(tw_arena *arena, const tw_list *list) {
  tw_template *template = TW_NEW(arena, tw_template);
  *template = (tw_template){tw_arena_copy(arena, list->name).bytes,
                            tw_text_of(""),
                            list->position,
                            pick_of(arena, list),
                            .height = 1,
                            .keeps_lines = true};
  tw_generator *generator = TW_NEW(arena, tw_generator);
  *generator = (tw_generator){.name = list->name, .position = list->position, .keeps_lines = true};
  *TW_PUSH(arena, generator->templates) = template;
  if (list->is_deck) tw_names_put(arena, &generator->mentions.decks, list->name, (void *)list);
  return generator;
}
