-- The player's own words. A game's `ui` texts come first, so its translators can replace any of them.
local pairs = require "talewick.love.pairs"

local words = {}

-- Each key has its English and its French.
local WORDS = {
  autoAdvance = { "Go on without a click", "Avancer sans clic" },
  autosave = { "Autosave", "Automatique" },
  backlog = { "What was said", "Historique" },
  broken = { "not loaded", "non chargé" },
  cancel = { "Cancel", "Annuler" },
  captions = { "Captions for sounds", "Sous-titres des sons" },
  close = { "Close", "Fermer" },
  confirmErase = {
    "Start again? The automatic save will be replaced.",
    "Recommencer ? La sauvegarde automatique sera remplacée.",
  },
  confirmOverwrite = { "Replace this save?", "Remplacer cette sauvegarde ?" },
  continue = { "Continue", "Continuer" },
  emptySlot = { "empty", "vide" },
  fault = { "Something went wrong", "Une erreur est survenue" },
  fullscreen = { "Full screen", "Plein écran" },
  goOn = { "Go on", "Continuer" },
  hint = { "Hint", "Indice" },
  load = { "Load", "Charger" },
  map = { "Map", "Carte" },
  menu = { "Menu", "Menu" },
  miniGame = { "Minigame", "Mini-jeu" },
  mods = { "Mods", "Mods" },
  modsFolder = { "Mods go in {folder}", "Les mods se placent dans {folder}" },
  more = { "More…", "Autres…" },
  newGame = { "New game", "Nouvelle partie" },
  no = { "No", "Non" },
  noMods = { "No mod is installed.", "Aucun mod n'est installé." },
  noQuickSave = { "There is no quick save yet.", "Il n'y a pas encore de sauvegarde rapide." },
  objectives = { "To do", "À faire" },
  off = { "off", "non" },
  ok = { "OK", "OK" },
  on = { "on", "oui" },
  pickUp = { "Answer", "Répondre" },
  purse = { "Purse: {n}", "Bourse : {n}" },
  quickSave = { "Quick save", "Sauvegarde rapide" },
  quit = { "Quit", "Quitter" },
  reduceMotion = { "Reduce motion", "Réduire les animations" },
  reloaded = { "Reloaded.", "Fichiers relus." },
  resume = { "Resume", "Reprendre" },
  retry = { "Try again", "Réessayer" },
  save = { "Save", "Sauver" },
  saved = { "Saved.", "Partie sauvée." },
  saves = { "Saves", "Sauvegardes" },
  settings = { "Settings", "Réglages" },
  skip = { "Skip", "Passer" },
  slot = { "Slot {n}", "Partie {n}" },
  textSize = { "Text size", "Taille du texte" },
  textSpeed = { "Text speed", "Vitesse du texte" },
  theEnd = { "The end", "Fin" },
  unfit = { '"{value}" does not fit this setting.', "« {value} » ne convient pas à ce réglage." },
  volumeMusic = { "Music", "Musique" },
  volumeSfx = { "Sounds", "Sons" },
  volumeVoice = { "Voices", "Voix" },
  yes = { "Yes", "Oui" },
}
-- The stock font has only Latin letters, so any other language goes by its code.
local LANGUAGES = {
  de = "Deutsch",
  en = "English",
  es = "Español",
  fr = "Français",
  it = "Italiano",
  nl = "Nederlands",
  pt = "Português",
}

---@param text string
---@param values table<string, any>?
---@return string filled with a value for each {name} that has one
function words.fill(text, values)
  return (text:gsub("{(%w+)}", function(name) return values and values[name] and tostring(values[name]) end))
end

---@param key string
---@param language string
---@return string
function words.stock(key, language) return WORDS[key] and WORDS[key][language:find "^fr" and 2 or 1] or key end

---@return string[] keys in order
function words.keys()
  local keys = {}
  for key in pairs(WORDS) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param code string
---@return string name of that language, in itself
function words.language_name(code) return LANGUAGES[code] or code end

return words
