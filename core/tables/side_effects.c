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
    const tw_mentions *own = &((const tw_generator *)reached.items[index].item)->mentions;
    TW_EACH(const tw_name, called, own->generators) tw_names_put(arena, &reached, called->text, called->item);
    add_decks(arena, &effects, &own->decks);
    effects.uses_stacks |= own->stacks || (own->computed_generator && catalog->uses_stacks);
    reaches_any_deck |= own->computed_generator || own->computed_list;
  }
  effects.names_deck = effects.decks.count > 0;
  for (; reaches_any_deck && catalog; catalog = catalog->older) add_decks(arena, &effects, &catalog->decks);
  return effects;
}
