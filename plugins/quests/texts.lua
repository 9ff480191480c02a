-- What the journal shows, by language. The first %s is a quest's title, and the second its latest note.
return {
  en = {
    started = "New quest: %s",
    advanced = "Quest updated: %s",
    finished = "Quest completed: %s",
    failed = "Quest failed: %s",
    empty = "The journal is empty.",
    noted = "%s (in progress): %s",
    is_active = "%s (in progress)",
    is_done = "%s (completed)",
    is_failed = "%s (failed)",
  },
  fr = {
    started = "Nouvelle quête\u{A0}: %s",
    advanced = "Quête mise à jour\u{A0}: %s",
    finished = "Quête accomplie\u{A0}: %s",
    failed = "Échec de la quête\u{A0}: %s",
    empty = "Le journal est vide.",
    noted = "%s (en cours)\u{A0}: %s",
    is_active = "%s (en cours)",
    is_done = "%s (quête accomplie)",
    is_failed = "%s (échec)",
  },
}
