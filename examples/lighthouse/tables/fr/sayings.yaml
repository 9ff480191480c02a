# Les dictons du calendrier et de Fenn, sous les mêmes noms que dans tables/en.
lists:
  lighthouse.sign:
    - la mouette va à pied
    - la chèvre regarde au nord
    - la bouilloire chante faux
    - le crabe prend l'escalier
    - { text: la brume entre sans frapper, weight: 2 }
  lighthouse.outcome:
    - rentre ton linge sans tarder
    - il pleuvra avant jeudi
    - enfile un deuxième tricot
    - le hareng sait pourquoi
generators:
  lighthouse.saying:
    templates: "Quand {{ pick('lighthouse.sign') }}, {{ pick('lighthouse.outcome') }}."
