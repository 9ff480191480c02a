# Ce qu'on raconte sur un lieu, et ce qu'il faut en croire. Fixez la valeur d'état
#   place  un nom, avec son article s'il en prend un : le village, les Marches, l'abbaye
# Dans un on-dit, PLACE tient lieu de ce nom et SOMEONE d'une figure locale. N'accordez rien avec eux, car leur genre
# varie ; `elide` fait les élisions et les contractions. La vérité, tirée à part, est réservée au meneur de jeu.
lists:
  table.rumour.source:
    - Un charretier jure
    - Les lavandières assurent
    - Un garde éméché laisse entendre
    - Les enfants répètent à qui veut l'entendre
    - Une lettre anonyme affirme
    - Contre une pièce, un mendiant confie
    - Une chanson nouvelle insinue
    - Le barbier tient de bonne source
    - Une servante congédiée soutient
    - On chuchote aux enterrements
    - Un pèlerin a deux fois entendu dire
    - Les joueurs de dés parient
  table.rumour.someone:
    - le meunier
    - la sœur du prêtre
    - le nouveau maître d'école
    - une vieille batelière
    - l'apothicaire
    - le capitaine du guet
    - un apiculteur borgne
    - la veuve du forgeron
    - le chasseur de rats
    - l'aubergiste
  table.rumour.claim:
    - SOMEONE a gagné aux cartes les titres de propriété de PLACE
    - une cloche enfouie sous PLACE répond quand on sonne le glas
    - SOMEONE rachète un à un tous les miroirs de PLACE
    - personne n'est mort à PLACE depuis trois ans, et ce n'est pas faute d'avoir essayé
    - les rats ont quitté PLACE cette nuit, à la queue leu leu
    - le corps de SOMEONE repose depuis dix ans loin de PLACE, ce qui ne l'empêche pas d'ouvrir ses volets chaque matin
    - la solde de toute une armée dort derrière un mur de PLACE
    - on a fait exprès d'oublier PLACE sur les nouvelles cartes du roi
    - SOMEONE quitte PLACE à chaque nouvelle lune et revient avec quelques rides en moins
    - le plus vieux puits de PLACE rend, en mieux, ce qu'on y jette
    - SOMEONE a vendu à des pillards le moyen d'attaquer PLACE
    - la moitié de l'argent qui circule à PLACE se changera en feuilles mortes au solstice
    - un enfant du roi garde les chèvres près de PLACE sans savoir qui il est
    - SOMEONE fait couver un œuf de dragon dans un four à pain de PLACE
    - les bornes de PLACE se rapprochent un peu chaque nuit
    - SOMEONE tient la liste des habitants de PLACE, avec la date de leur mort
    - chaque convoi repart de PLACE avec un voyageur de trop
    - un souterrain mène de PLACE à la prison royale
    - les loups épargnent PLACE parce que SOMEONE leur paie tribut
    - un assassin fameux s'est retiré à PLACE et commence à s'ennuyer
    - les reliques vénérées à PLACE sont des os de chèvre, et guérissent quand même
    - tous les dormeurs de PLACE font le même rêve, sauf SOMEONE
    - les impôts de PLACE vont à un seigneur qui n'existe pas
    - SOMEONE possède une clé qui ouvre toutes les portes de PLACE, sauf une
  table.rumour.truth:
    - { text: Vrai, weight: 2 }
    - { text: En partie vrai, weight: 3 }
    - { text: Faux, weight: 2 }
generators:
  table.rumour:
    locale: fr
    state:
      place: le village
    fields:
      rumour: >-
        {% set claim = pick('table.rumour.claim')|replace({PLACE: state.place, SOMEONE: pick('table.rumour.someone')}) %}
        {{ pick('table.rumour.source') }} {{ "que #{claim}"|elide }}.
      truth: "{{ pick('table.rumour.truth') }}"
