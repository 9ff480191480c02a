-- The command line's own words within a game's narration, in the languages that it knows. Only a terminal gets them:
-- what a script prints is the same in any language, apart from the game's texts.
return {
  fr = {
    ["You are:"] = "Vous êtes\u{A0}:",
    ["You see:"] = "Vous voyez\u{A0}:",
    ["Here:"] = "Ici\u{A0}:",
    ["Exits:"] = "Sorties\u{A0}:",
    ["You carry:"] = "Vous portez\u{A0}:",
    ["You carry nothing."] = "Vous ne portez rien.",
    ["You can travel to:"] = "Vous pouvez aller à\u{A0}:",
    ["There is nowhere to travel to."] = "Aucun lieu n’est sur la carte.",
    ["This game lists no objectives."] = "Ce jeu n’a pas d’objectifs.",
    ["Where to?"] = "Où aller\u{A0}?",
    ["Stay here"] = "Rester ici",
    ["used"] = "a servi",
    ["here"] = "ici",
    ["news"] = "du nouveau",
    ["optional"] = "facultatif",
    ["asked"] = "déjà dit",
    ["unavailable"] = "indisponible",
    ["done"] = "réussi",
    ["next"] = "à faire",
    ["%s comes in."] = "%s arrive.",
    ["%s leaves."] = "%s s’en va.",
    ["A terminal cannot play it. How did it go?"] = "Un terminal ne peut pas y jouer. Quel en est le résultat\u{A0}?",
    ["The end."] = "Fin.",
  },
}
