#include "tables/side_effects.h"

static void add_decks(tw_arena *arena, tw_side_effects *effects, const tw_names *decks) {
  TW_EACH(const tw_name, deck, *decks) tw_names_put(arena, &effects->decks, deck->text, deck->item);
}

tw_side_effects tw_side_effects_of(tw_arena *arena, const tw_catalog *catalog, const tw_generator *generator) {
  tw_side_effects effects = {0};
  if (!catalog->has_decks && !catalog->uses_stacks) return effects;
  tw_names reached = {0};
  bool reaches_any_deck = false;
  tw_names_put(arena, &reached, generator->name, (void *)generator);
  for (uint32_t index = 0; index < reached.count; index++) {
    const tw_generator *own = reached.items[index].item;
    TW_EACH(const tw_reference, named, own->references) {
      if (named->generator) tw_names_put(arena, &reached, named->generator->name, (void *)named->generator);
      if (named->list && named->list->is_deck)
        tw_names_put(arena, &effects.decks, named->list->name, (void *)named->list);
    }
    effects.uses_stacks |= own->uses_stacks || (own->computes_generator && catalog->uses_stacks);
    reaches_any_deck |= own->computes_generator || own->computes_list;
  }
  effects.names_deck = effects.decks.count > 0;
  for (; reaches_any_deck && catalog; catalog = catalog->older) add_decks(arena, &effects, &catalog->decks);
  return effects;
}
