# Ce qu'on raconte sur un lieu, et ce qu'il faut en croire. Fixez la valeur d'état
#   place  un nom, avec son article s'il en prend un : le village, les Marches, l'abbaye
# Dans un on-dit, PLACE tient lieu de ce nom et SOMEONE d'une figure locale. Son champ facultatif `swap: [AVANT, APRÈS]`
# en remplace quelques mots, et peut amener CREATURE, TREASURE ou SPOT (au singulier, avec l'article), GOODS ou STRANGERS
# (au pluriel, sans article), tirés de la liste du même nom. N'accordez rien avec ces mots, car leur genre varie ;
# `elide` fait les élisions et les contractions. La vérité, tirée à part, est réservée au meneur de jeu.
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
    - Un rétameur de passage rapporte
    - Le sonneur est persuadé
    - Une inscription à la craie prétend
    - Deux vieux sur un banc soutiennent
    - Un prisonnier crie à travers ses barreaux
    - La sage-femme fait savoir
    - Un berger marmonne
    - Une diseuse de bonne aventure prévient
    - Le garçon d'écurie croit savoir
    - Un prêcheur des rues proclame
    - Un montreur de marionnettes donne à entendre
    - Un soldat écrit à sa mère
    - Les poissonnières racontent
    - Un clerc de notaire avoue, après boire,
    - Un colporteur a révélé sur son lit de mort
    - Le bruit court au marché
    - Un perroquet répète sans cesse
    - La femme du receveur raconte partout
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
    - le fossoyeur
    - la mère du bourgmestre
    - le bailli
    - un ancien capitaine au long cours
    - la gardeuse d'oies
    - l'usurier
    - une peintre étrangère
    - le bourreau
    - la boulangère
    - un moine défroqué
    - l'intendant du seigneur
    - la rebouteuse
    - le crieur public
    - un pensionnaire de l'auberge
    - le ramoneur
    - la fille du juge
    - le garde-chasse
    - la dentellière
    - le péager
    - le boucher
  table.rumour.claim:
    - SOMEONE a gagné aux cartes les titres de propriété de PLACE
    - text: une cloche enfouie sous PLACE répond quand on sonne le glas
      swap: [une cloche enfouie, CREATURE qui gît]
    - { text: SOMEONE rachète un à un tous les miroirs de PLACE, swap: [un à un tous les miroirs, en secret les GOODS] }
    - text: personne n'est mort à PLACE depuis trois ans, et ce n'est pas faute d'avoir essayé
      swap: ["trois ans, et ce n'est pas faute d'avoir essayé", que SOMEONE a battu la Mort aux dés]
    - { text: "les rats ont quitté PLACE cette nuit, à la queue leu leu", swap: [leu leu, "leu leu, derrière SOMEONE"] }
    - le corps de SOMEONE repose depuis dix ans loin de PLACE, ce qui ne l'empêche pas d'ouvrir ses volets chaque matin
    - { text: la solde de toute une armée dort derrière un mur de PLACE, swap: [la solde de toute une armée, TREASURE] }
    - text: on a fait exprès d'oublier PLACE sur les nouvelles cartes du roi
      swap: [du roi, "du roi, pour mieux cacher TREASURE"]
    - SOMEONE quitte PLACE à chaque nouvelle lune et revient avec quelques rides en moins
    - text: le plus vieux puits de PLACE rend, en mieux, ce qu'on y jette
      swap: ["le plus vieux puits de PLACE rend, en mieux, ce qu'on y jette", tout objet laissé une nuit près de SPOT de PLACE se retrouve comme neuf]
    - { text: SOMEONE a vendu à des pillards le moyen d'attaquer PLACE, swap: [des pillards, des STRANGERS] }
    - text: la moitié de l'argent qui circule à PLACE se changera en feuilles mortes au solstice
      swap: [la moitié de l'argent qui circule à PLACE se changera, les GOODS de PLACE se changeront]
    - text: un enfant du roi garde les chèvres près de PLACE sans savoir qui il est
      swap: [près de PLACE, "de SOMEONE, près de PLACE,"]
    - SOMEONE fait couver un œuf de dragon dans un four à pain de PLACE
    - text: les bornes de PLACE se rapprochent un peu chaque nuit
      swap: [un peu chaque nuit, chaque nuit un peu plus de SPOT]
    - SOMEONE tient la liste des habitants de PLACE, avec la date de leur mort
    - text: chaque convoi repart de PLACE avec un voyageur de trop
      swap: [chaque convoi repart de PLACE avec un voyageur de trop, CREATURE a pris forme humaine pour quitter PLACE avec le dernier convoi]
    - { text: un souterrain mène de PLACE à la prison royale, swap: [PLACE, SPOT de PLACE] }
    - { text: les loups épargnent PLACE parce que SOMEONE leur paie tribut, swap: [les loups, des STRANGERS] }
    - text: un assassin fameux s'est retiré à PLACE et commence à s'ennuyer
      swap: [PLACE et, "PLACE, chez SOMEONE, et"]
    - text: les reliques vénérées à PLACE sont des os de chèvre, et guérissent quand même
      swap: [des os de chèvre, les os de CREATURE]
    - tous les dormeurs de PLACE font le même rêve, sauf SOMEONE
    - text: les impôts de PLACE vont à un seigneur qui n'existe pas
      swap: [un seigneur qui n'existe pas, des STRANGERS déguisés en receveurs du roi]
    - SOMEONE possède une clé qui ouvre toutes les portes de PLACE, sauf une
    - { text: SOMEONE nourrit un ours dans une cave de PLACE, swap: [un ours, CREATURE] }
    - text: des brigands se réunissent la nuit près du moulin de PLACE
      swap: [brigands se réunissent la nuit près du moulin, STRANGERS se réunissent la nuit près de SPOT]
    - { text: un spectre demande à tous les passants le chemin de PLACE, swap: [un spectre, CREATURE] }
    - { text: SOMEONE a déterré un trésor près de PLACE et ne sait qu'en faire, swap: [un trésor, TREASURE] }
    - { text: "des soldats comptent passer l'hiver à PLACE, de gré ou de force", swap: [soldats, STRANGERS] }
    - { text: les cuillères que l'on vend à PLACE proviennent de tombes pillées, swap: [cuillères, GOODS] }
    - text: quiconque dort près du calvaire de PLACE se réveille en parlant une langue morte
      swap: [du calvaire, de SPOT]
    - text: le premier enfant qui naîtra cette année à PLACE est promis à une sorcière
      swap: [une sorcière, CREATURE]
    - { text: la reine va venir incognito à PLACE pour y chercher sa bague, swap: [sa bague, TREASURE] }
    - { text: SOMEONE a caché un cadavre près du moulin de PLACE, swap: [du moulin, de SPOT] }
    - { text: les pèlerins qui viennent d'arriver à PLACE sont en réalité des espions, swap: [espions, STRANGERS] }
    - { text: des espions font sortir leurs messages de PLACE dans des caisses de fromages, swap: [fromages, GOODS] }
    - { text: SOMEONE a épousé en secret une fée qui vit près de PLACE, swap: [une fée, CREATURE] }
    - { text: un condamné a caché son butin à cent pas de PLACE, swap: [son butin, TREASURE] }
    - { text: une porte apparaît près de la chapelle de PLACE les soirs d'orage, swap: [la chapelle, SPOT] }
    - { text: la fièvre est entrée à PLACE avec un chargement de couvertures, swap: [couvertures, GOODS] }
    - { text: un loup régnait jadis sur PLACE et entend reprendre son bien, swap: [un loup, CREATURE] }
    - { text: des voleurs fouillent PLACE à la recherche d'un enfant marqué d'une étoile, swap: [voleurs, STRANGERS] }
    - { text: "SOMEONE doit une fortune à des pirates, et leur a donné PLACE en gage", swap: [pirates, STRANGERS] }
    - text: le prochain tournoi de PLACE aura pour prix une baronnie, et que tout est joué d'avance
      swap: [une baronnie, TREASURE]
  table.rumour.creature:
    - un troll
    - un vampire
    - une sirène
    - une ogresse
    - un loup-garou
    - un jeune dragon
    - une sorcière des marais
    - un géant borgne
    - un démon mineur
    - un ange déchu
    - un sphinx
    - une goule
    - un roi gobelin
    - une gorgone
    - un centaure
    - une harpie
    - un dieu oublié
    - un ours doué de parole
    - un faune
    - un minotaure
    - une femme-serpent
    - un seigneur elfe
    - une fée
    - une liche
  table.rumour.treasure:
    - la solde de toute une armée
    - la couronne de l'ancien roi
    - le butin d'un pirate
    - la dot d'une princesse
    - une épée invincible
    - le vrai testament du roi
    - une coupe qui guérit du poison
    - une cloche d'or massif
    - le grimoire d'un archimage
    - un cœur de dragon
    - un rubis gros comme le poing
    - un flacon d'eau de jouvence
    - la main droite d'un saint
    - la carte des mines d'argent
    - une harpe qui joue toute seule
    - une cape d'invisibilité
    - la rançon d'un empereur
    - la pierre philosophale
    - l'alliance d'un géant
    - un cor qui réveille les morts
    - le sceau perdu du royaume
    - une idole de jade
    - une bourse inépuisable
    - une armure de facture naine
  table.rumour.spot:
    - le vieux puits
    - le lavoir
    - le gibet
    - la grange aux dîmes
    - la chapelle en ruine
    - le pigeonnier
    - la tannerie
    - le grand chêne
    - la forge
    - le cimetière
    - la tour de guet
    - le moulin
    - le pont de pierre
    - le pressoir
    - la halle
    - le pilori
    - la glacière
    - le four à chaux
    - la pierre levée
    - l'hospice
    - la fontaine
    - le relais de poste
    - le beffroi
    - la bergerie
  table.rumour.goods:
    - miroirs
    - chandelles
    - clés
    - bottes
    - cuillères
    - poupées
    - livres
    - couteaux
    - alliances
    - couvertures
    - fers à cheval
    - lanternes
    - perruques
    - dés
    - chapeaux
    - marmites
    - gants
    - pelles
    - peignes
    - violons
    - cartes à jouer
    - horloges
    - boutons
    - amulettes
  table.rumour.strangers:
    - pillards
    - déserteurs
    - contrebandiers
    - gobelins
    - chasseurs de sorcières
    - marchands d'esclaves
    - rebelles
    - nécromanciens
    - mercenaires
    - pirates du fleuve
    - pilleurs de tombes
    - hérétiques
    - espions étrangers
    - ogres
    - voleurs de chevaux
    - nobles en exil
    - faux-monnayeurs
    - assassins
    - forçats évadés
    - loups-garous
    - chevaliers félons
    - braconniers
    - adorateurs du diable
    - elfes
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
        {% set entry = pick('table.rumour.claim') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set claim = text|replace({PLACE: state.place, SOMEONE: pick('table.rumour.someone'),
          CREATURE: pick('table.rumour.creature'), TREASURE: pick('table.rumour.treasure'),
          SPOT: pick('table.rumour.spot'), GOODS: pick('table.rumour.goods'),
          STRANGERS: pick('table.rumour.strangers')}) %}
        {{ pick('table.rumour.source') }} {{ "que #{claim}"|elide }}.
      truth: "{{ pick('table.rumour.truth') }}"
