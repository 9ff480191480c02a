# Un oracle pour jouer en solo. Posez une question fermée, et dites où en sont les choses :
#   odds   certain, likely, even, unlikely ou impossible
#   chaos  de 1 (les héros mènent le jeu) à 9 (plus personne ne le mène)
# Un double (11, 22… 99) dont le chiffre ne dépasse pas le chaos déclenche aussi un imprévu.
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
  table.oracle.action:
    - abandonner
    - défendre
    - révéler
    - dissimuler
    - dérober
    - restaurer
    - trahir
    - convoiter
    - marchander
    - détruire
    - transmettre
    - contrefaire
    - contester
    - célébrer
    - pleurer
    - partager
    - protéger
    - exploiter
    - retrouver
    - renier
    - menacer
    - découvrir
    - céder
    - sous-estimer
  table.oracle.theme:
    - un secret
    - une dette
    - un foyer
    - une alliance
    - une relique
    - une réputation
    - une frontière
    - une coutume
    - une fortune
    - une amitié
    - une arme
    - un message
    - un serment
    - un refuge
    - un titre
    - une récolte
    - un souvenir
    - un remède
    - une rançon
    - une carte
    - une prophétie
    - un gagne-pain
    - un amour de jeunesse
    - une dernière chance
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
        {% if roll <= chance // 5 %} Oui exceptionnel
        {% elseif roll <= chance %} Oui
        {% elseif roll > 100 - (100 - chance) // 5 %} Non exceptionnel
        {% else %} Non {% endif %}
      event: >-
        {% if roll % 11 == 0 and roll // 11 <= state.chaos %}
        {{ pick('table.oracle.focus') }} : {{ pick('table.oracle.action') }} {{ pick('table.oracle.theme') }}.
        {% endif %}
  table.oracle.yes-no:
    locale: fr
    templates: "{{ pick('table.oracle.reply') }}"
  table.oracle.inspiration:
    locale: fr
    templates: "{{ pick('table.oracle.action')|upper_first }} {{ pick('table.oracle.theme') }}"
