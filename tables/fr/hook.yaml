# Le départ d'une aventure : qui demande, quoi, où, pourquoi, et un revirement à cacher aux joueurs.
# Tout se combine avec tout : aucun élément n'en nomme un autre. Une mission finit par la préposition qui amène le lieu,
# et `elide` fait les élisions et les contractions. Une accroche sur quatre parle d'une troupe qui a déjà échoué.
lists:
  table.hook.patron:
    - un bourreau à la retraite
    - une sage-femme dont la tête est mise à prix
    - une duchesse de douze ans
    - un marchand d'épices ruiné
    - une abbesse qui a perdu la foi
    - un cartographe qui perd la vue
    - le goûteur de la reine
    - une juge fort mal déguisée
    - un fossoyeur étrangement riche
    - la dernière femme à parler la langue des collines
    - l'ambassadeur d'un pays englouti
    - une apprentie magicienne jamais payée
    - un chevalier trop vieux pour monter en selle
    - la veuve d'un fondeur de cloches
    - un homme déclaré mort au printemps dernier
    - une contrebandière devenue bourgmestre
    - un astrologue en disgrâce
    - une aubergiste qui ne dort jamais
    - un collecteur d'impôts pris de remords
    - une comédienne qui sert de sosie à la princesse
  table.hook.task:
    - reprendre un reliquaire à des voleurs terrés dans
    - escorter un enfant muet jusque dans
    - livrer un cercueil vide à
    - arracher un faussaire à ses geôliers dans
    - garder trois nuits une lampe allumée dans
    - rapporter en secret une couronne volée dans
    - découvrir qui envoie des signaux depuis
    - brûler une liasse de lettres cachée dans
    - empêcher un duel prévu à
    - capturer vivante la bête qui hante
    - aller chercher un fiancé en fuite dans
    - lever le plan exact de
    - porter une rançon à
    - remporter des enchères clandestines dans
    - faire croire qu'un spectre hante
    - enterrer la mâchoire d'un saint sous
    - expulser un prétendu prophète de
    - éveiller la femme qui dort dans
    - épier un conseil tenu à minuit dans
    - murer une porte apparue dans
  table.hook.place:
    - la mine de sel inondée
    - le phare bâti loin de toute mer
    - l'abbaye des sœurs déchaussées
    - l'ancienne ménagerie royale
    - la cathédrale inachevée
    - le moulin qui tourne sans vent
    - l'hospice des pestiférés
    - les catacombes du marché
    - le fort que deux royaumes se disputent
    - le théâtre incendié
    - les thermes abandonnés de l'empereur
    - le manoir sans escaliers
    - le galion échoué en plein champ
    - l'observatoire du glacier
    - le hameau rayé des cartes
    - la verrerie des dunes
    - les caves de la guilde des fromagers
    - la bibliothèque penchée
    - l'auberge du col
    - le palais d'hiver du roi déchu
  table.hook.reason:
    - un mourant en a reçu la promesse
    - un héritage en dépend
    - le même rêve l'exige depuis neuf nuits
    - la trêve expire à la nouvelle lune
    - un maître chanteur ne veut rien d'autre
    - un domaine entier a été parié là-dessus
    - les lieux seront condamnés avant huit jours
    - un oracle n'a promis la pluie qu'à ce prix
    - un inspecteur du roi est en route
    - c'est la dernière clause d'un traité de paix
    - il y va de la vie d'un otage
    - un fantôme de famille ne se taira qu'à cette condition
    - une guilde y joue ses privilèges
    - un vieil ami l'a demandé dans sa dernière lettre
    - une armée y campera dans dix jours
    - l'honneur d'un innocent est en jeu
    - un mariage ne peut se faire sans cela
    - une maison rivale compte s'en charger la première
    - une pénitence vieille de trente ans l'ordonne
    - une dette envers l'esprit du fleuve arrive à échéance
  table.hook.twist:
    - la personne qui les engage a pris la place d'une autre, enfermée dans une cave
    - une autre bande est payée pour les arrêter, et par la même bourse
    - la prime vient d'une tombe pillée, dont l'occupant sait compter
    - l'affaire sert de diversion à un vol au trésor royal
    - un jour passé là-bas dure un mois au-dehors
    - il n'y aura plus au retour qu'un cadavre pour les payer, et un guet pour les accuser
    - leur succès accomplira le dernier vers d'une sombre prophétie
    - ils l'ont déjà fait une fois, et on le leur a fait oublier
    - le guide qu'on leur prête renseigne l'ennemi chaque nuit
    - quarante fugitifs se cachent sur place, et nul ne doit l'apprendre
    - ce n'est qu'une épreuve avant une mission bien pire
    - on compte sur leur échec, et sur un échec public
    - un parent de l'un d'eux mène le camp adverse
    - une vieille loi lègue les lieux, dettes comprises, à qui réussira
    - leur ordre d'arrestation est déjà signé
    - l'héritier du trône se cache là-bas sous un faux nom
    - le contrat recouvre un pacte écrit à l'encre invisible
    - une chose dort là-dessous, et le bruit du fer la réveille
    - toute l'affaire repose sur un souvenir fabriqué par un mage
    - le seul but est d'introduire dans la place le porteur qui les accompagne
generators:
  table.hook:
    locale: fr
    vars:
      patron: "{{ pick('table.hook.patron')|upper_first }}"
      job: "{{ pick('table.hook.task') }} {{ pick('table.hook.place') }}"
      reason: "{{ pick('table.hook.reason') }}"
      twist: "{{ pick('table.hook.twist') }}"
    templates:
      - template: >-
          {{ patron }} demande aux héros {{ "de #{job}, parce que #{reason}"|elide }}.
          Ce qu'ils ignorent : {{ twist }}.
        weight: 3
      - template: >-
          {{ patron }} promet double solde à qui acceptera {{ "de #{job}, parce que #{reason}"|elide }}.
          De la dernière expédition, seul le chien est revenu. Ce que les héros ignorent : {{ twist }}.
        weight: 1
