# Un oracle pour jouer en solo. Posez une question fermée, et dites où en sont les choses :
#   odds   certain, likely, even, unlikely ou impossible
#   chaos  de 1 (les héros mènent le jeu) à 9 (plus personne ne le mène)
# Un double (11, 22… 99) dont le chiffre ne dépasse pas le chaos déclenche aussi un imprévu.
# Une inspiration joint une action à un thème. Le champ facultatif `takes` d'une action énumère les sortes (`kind`) de
# thèmes qui lui conviennent. Une entrée sans ce champ se combine avec tout.
lists:
  table.oracle.reply:
    - { text: "Oui, et mieux encore", weight: 1 }
    - { text: "Oui", weight: 3 }
    - { text: "Oui, mais cela se paie", weight: 2 }
    - { text: "Non, mais il reste une issue", weight: 2 }
    - { text: "Non", weight: 3 }
    - { text: "Non, et tout se gâte", weight: 1 }
  table.oracle.focus:
    - Un inconnu s'en mêle
    - Un allié fait cavalier seul
    - L'ennemi avance un pion
    - Des nouvelles arrivent de loin
    - Il faut tenir une vieille promesse
    - La chance sourit aux héros
    - Les héros essuient un revers
    - Un témoin se retrouve pris dans l'affaire
    - Une vieille histoire refait surface
    - Le but se rapproche
    - Le but se dérobe
    - Les lieux changent de visage
    - Un rival a pris les devants
    - Quelqu'un retourne sa veste
    - Le temps presse
    - Une erreur éclate au grand jour
    - Un allié est en mauvaise posture
    - L'ennemi laisse voir une faille
    - Un détail prend soudain de l'importance
    - Une affaire semble réglée
    - Un messager arrive blessé
    - Le temps se gâte
    - Quelqu'un que l'on croyait mort reparaît
    - Les autorités s'intéressent à l'affaire
    - Un objet essentiel disparaît
    - L'ennemi propose un marché
    - Une foule s'assemble
    - La retraite est coupée
    - Un mensonge fait son chemin
    - Deux alliés se brouillent
    - Quelqu'un reconnaît les héros
    - Les vivres viennent à manquer
    - Un piège se referme
    - Un proche appelle à l'aide
    - Une voie nouvelle s'ouvre
    - Un animal se conduit étrangement
    - On accuse un innocent
    - Un bienfait est payé de retour
    - Un sortilège tourne mal
    - Le pouvoir change de mains
  table.oracle.action:
    - { text: abandonner, takes: [object, place, person, bond, standing, wealth, route] }
    - { text: défendre, takes: [place, person, bond, standing, route] }
    - { text: révéler, takes: [news, bond, burden] }
    - { text: dissimuler, takes: [object, person, news, wealth, burden] }
    - { text: dérober, takes: [object, wealth] }
    - { text: restaurer, takes: [place, standing, route] }
    - { text: trahir, takes: [person, bond] }
    - { text: convoiter, takes: [standing] }
    - { text: marchander, takes: [object, place, wealth] }
    - { text: détruire, takes: [object, place, standing, wealth] }
    - { text: transmettre, takes: [object, place, wealth, burden] }
    - { text: contrefaire, takes: [object] }
    - { text: contester, takes: [news, bond] }
    - { text: célébrer, takes: [person, bond] }
    - { text: pleurer, takes: [person] }
    - { text: partager, takes: [place, wealth] }
    - { text: protéger, takes: [object, place, person, wealth, route] }
    - { text: exploiter, takes: [person, news, bond, standing, burden] }
    - { text: retrouver, takes: [object, place, standing, wealth, route] }
    - { text: renier, takes: [person, bond] }
    - { text: menacer, takes: [place, person, standing, route] }
    - { text: découvrir, takes: [object, place, news, wealth, route, burden] }
    - { text: céder, takes: [object, place, wealth, route] }
    - { text: sous-estimer, takes: [person, news, burden] }
    - { text: vendre, takes: [object, place, news, wealth] }
    - { text: secourir, takes: [person] }
    - { text: accuser, takes: [person] }
    - { text: rompre, takes: [bond] }
    - { text: assiéger, takes: [place] }
    - { text: rechercher, takes: [object, place, person, wealth, route] }
    - { text: inventer, takes: [news, bond, burden] }
    - { text: sacrifier, takes: [object, person, standing, wealth] }
    - { text: oublier, takes: [news, bond, person, burden] }
    - { text: revendiquer, takes: [object, place, standing, wealth, route] }
    - { text: fuir, takes: [place, person, burden] }
    - { text: déchiffrer, takes: [news] }
    - { text: renouveler, takes: [bond] }
    - { text: perdre au jeu, takes: [object, standing, wealth] }
    - { text: maudire, takes: [object, place, person] }
    - { text: se faire passer pour, takes: [person] }
    - { text: ébruiter, takes: [news] }
    - { text: surveiller, takes: [place, person, route] }
    - { text: refuser, takes: [object, standing, bond, wealth] }
    - { text: faire passer en secret, takes: [object, news, wealth] }
  table.oracle.theme:
    - { text: une alliance, kind: bond }
    - { text: une coutume, kind: bond }
    - { text: une amitié, kind: bond }
    - { text: un serment, kind: bond }
    - { text: un traité, kind: bond }
    - { text: un vœu, kind: bond }
    - { text: un contrat, kind: bond }
    - { text: une trêve, kind: bond }
    - { text: des fiançailles, kind: bond }
    - { text: un pacte, kind: bond }
    - { text: une dette, kind: burden }
    - { text: une malédiction, kind: burden }
    - { text: une vendetta, kind: burden }
    - { text: un scandale, kind: burden }
    - { text: une faiblesse, kind: burden }
    - { text: un secret, kind: news }
    - { text: un message, kind: news }
    - { text: un souvenir, kind: news }
    - { text: une prophétie, kind: news }
    - { text: une légende, kind: news }
    - { text: une formule, kind: news }
    - { text: un aveu, kind: news }
    - { text: un avertissement, kind: news }
    - { text: un plan de bataille, kind: news }
    - { text: un mot de passe, kind: news }
    - { text: une relique, kind: object }
    - { text: une arme, kind: object }
    - { text: un remède, kind: object }
    - { text: une carte, kind: object }
    - { text: une clé, kind: object }
    - { text: une couronne, kind: object }
    - { text: un masque, kind: object }
    - { text: un sceau, kind: object }
    - { text: un talisman, kind: object }
    - { text: un étendard, kind: object }
    - { text: un joyau, kind: object }
    - { text: un amour de jeunesse, kind: person }
    - { text: un rival, kind: person }
    - { text: un pèlerin, kind: person }
    - { text: une espionne, kind: person }
    - { text: un tyran, kind: person }
    - { text: un prophète, kind: person }
    - { text: un émissaire, kind: person }
    - { text: une capitaine, kind: person }
    - { text: un mentor, kind: person }
    - { text: un otage, kind: person }
    - { text: une inconnue, kind: person }
    - { text: un traître, kind: person }
    - { text: une héritière, kind: person }
    - { text: un témoin, kind: person }
    - { text: une guérisseuse, kind: person }
    - { text: un foyer, kind: place }
    - { text: un refuge, kind: place }
    - { text: un sanctuaire, kind: place }
    - { text: une île, kind: place }
    - { text: un manoir, kind: place }
    - { text: une tour, kind: place }
    - { text: une cité, kind: place }
    - { text: une mine, kind: place }
    - { text: un port, kind: place }
    - { text: une forteresse, kind: place }
    - { text: un village, kind: place }
    - { text: une frontière, kind: route }
    - { text: un pont, kind: route }
    - { text: un col, kind: route }
    - { text: un gué, kind: route }
    - { text: une route marchande, kind: route }
    - { text: une réputation, kind: standing }
    - { text: un titre, kind: standing }
    - { text: un gagne-pain, kind: standing }
    - { text: une dernière chance, kind: standing }
    - { text: un commandement, kind: standing }
    - { text: un privilège, kind: standing }
    - { text: un trône, kind: standing }
    - { text: une fortune, kind: wealth }
    - { text: une récolte, kind: wealth }
    - { text: une rançon, kind: wealth }
    - { text: une dot, kind: wealth }
    - { text: une cargaison, kind: wealth }
    - { text: un troupeau, kind: wealth }
generators:
  table.oracle:
    locale: fr
    state:
      chaos: { start: "5", min: 1, max: 9 }
      odds: { start: even, values: [certain, likely, even, unlikely, impossible] }
    vars:
      chance: >-
        {% set base = {certain: 90, likely: 70, even: 50, unlikely: 30, impossible: 10}[state.odds] %}
        {% set shifted = base + 5 * (state.chaos - 5) %}
        {{ shifted < 1 ? 1 : shifted > 99 ? 99 : shifted }}
    fields:
      roll: "{{ roll('1d100') }}"
      answer: >-
        {% if roll <= chance // 5 %} Oui, et plus encore
        {% elseif roll <= chance %} Oui
        {% elseif roll > 100 - (100 - chance) // 5 %} Non, bien au contraire
        {% else %} Non {% endif %}
      event: >-
        {% if roll % 11 == 0 and roll // 11 <= state.chaos %}
        {% set idea = generate('table.oracle.inspiration') %}
        {{ pick('table.oracle.focus') }}. Piste : {{ idea|first|lower }}{{ idea|slice(1) }}.
        {% endif %}
  table.oracle.yes-no:
    locale: fr
    templates: "{{ pick('table.oracle.reply') }}"
  table.oracle.inspiration:
    locale: fr
    templates: >-
      {% set action = pick('table.oracle.action') %}
      {# Shuffle the themes, and take the first that suits the action, or else the very first. #}
      {% set themes = pick('table.oracle.theme', 80) %}
      {% set theme, suits = themes|first, false %}
      {% for other in themes %}
      {% if not suits and (action.takes is not defined or other.kind is not defined or other.kind in action.takes) %}
      {% set theme, suits = other, true %}
      {% endif %}
      {% endfor %}
      {{ action|upper_first }} {{ theme }}
