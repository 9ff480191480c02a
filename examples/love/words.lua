-- The window's own words. The game's `ui` texts come first, so its translators can replace any of them.
local WORDS = {
  en = {
    language = "English",
    menu = "Menu",
    resume = "Resume",
    new_game = "New game",
    quit = "Quit",
    close = "Close",
    save = "Save",
    load = "Load",
    slot = "Slot %s",
    auto = "Autosave",
    empty = "empty",
    saved = "Saved.",
    reloaded = "Reloaded.",
    pick_up = "Answer",
    go_on = "Go on",
    purse = "Purse: %s",
    retry = "Try again",
    cancel = "Cancel",
    fault = "Something went wrong",
    the_end = "The end",
    here = "You are here",
  },
  fr = {
    language = "Français",
    menu = "Menu",
    resume = "Reprendre",
    new_game = "Nouvelle partie",
    quit = "Quitter",
    close = "Fermer",
    save = "Sauver",
    load = "Charger",
    slot = "Partie %s",
    auto = "Automatique",
    empty = "vide",
    saved = "Partie sauvée.",
    reloaded = "Fichiers relus.",
    pick_up = "Répondre",
    go_on = "Continuer",
    purse = "Bourse : %s",
    retry = "Réessayer",
    cancel = "Annuler",
    fault = "Une erreur est survenue",
    the_end = "Fin",
    here = "Vous êtes ici",
  },
}

local words = {}
local language, from_game = "en", {}

---@param chosen string
---@param texts table<string, string>?
function words.choose(chosen, texts)
  language, from_game = chosen, texts or {}
end

---@return string
function words.language() return language end

---@param code string
---@return string name of that language, in itself
function words.name_of(code) return WORDS[code] and WORDS[code].language or code end

---@param key string
---@return string
function words.get(key) return from_game[key] or (WORDS[language] or WORDS.en)[key] or key end

return words
