# Un lieu habité. Cette valeur se règle dans l'état ou par `with` :
#   size  any, hamlet, village, town ou city
# La taille choisit la population et la charge de qui gouverne. Un pays (coast, river, marsh, hills, forest ou plain),
# tiré d'abord, choisit le site, la spécialité et le début du nom. Tout le reste doit convenir à toute taille et à tout
# pays. Une réaction peut suivre n'importe quel malheur : elle n'en nomme aucun.
lists:
  # La population vaut `people` fois `unit` : plus le lieu est grand, plus le nombre est rond.
  table.settlement.size.by-state:
    - { text: hamlet, label: hameau, people: 1d80+19, unit: 1, weight: 3, tags: { asked: [hamlet, any] } }
    - { text: village, label: village, people: 1d180+19, unit: 5, weight: 4, tags: { asked: [village, any] } }
    - { text: town, label: bourg, people: 1d140+19, unit: 50, weight: 3, tags: { asked: [town, any] } }
    - { text: city, label: cité, people: 1d421+79, unit: 100, tags: { asked: [city, any] } }
  table.settlement.name.root:
    [baron, bertin, bérard, baudry, chanoine, corbin, dragon, faucon, ferrand, flamme, gaillard, garnier, gautier,
     givre, griffon, guérin, guyon, jouvin, jourdain, lambert, landry, loup, louvet, martel, marcel, merle, milan,
     moine, morin, pèlerin, perrin, prieur, renard, renaud, richard, robert, roland, sorcier, thibaut, thierry,
     valier, varin, vidal, vivien]
  table.settlement.name.feature.by-land:
    - { text: Port-, tags: { land: coast } }
    - { text: Cap-, tags: { land: coast } }
    - { text: Anse-, tags: { land: coast } }
    - { text: Havre-, tags: { land: coast } }
    - { text: Grève-, tags: { land: coast } }
    - { text: Dune-, tags: { land: coast } }
    - { text: Pont, tags: { land: river } }
    - { text: Gué-, tags: { land: river } }
    - { text: Rive-, tags: { land: river } }
    - { text: Moulin-, tags: { land: river } }
    - { text: Font, tags: { land: river } }
    - { text: Vau, tags: { land: river } }
    - { text: Mare-, tags: { land: marsh } }
    - { text: Noue-, tags: { land: marsh } }
    - { text: Étang-, tags: { land: marsh } }
    - { text: Île-, tags: { land: marsh } }
    - { text: Saule-, tags: { land: marsh } }
    - { text: Marais-, tags: { land: marsh } }
    - { text: Mont, tags: { land: hills } }
    - { text: Roche, tags: { land: hills } }
    - { text: Puy, tags: { land: hills } }
    - { text: Combe, tags: { land: hills } }
    - { text: Pierre-, tags: { land: hills } }
    - { text: Val, tags: { land: hills } }
    - { text: Bois-, tags: { land: forest } }
    - { text: Chêne-, tags: { land: forest } }
    - { text: Breuil-, tags: { land: forest } }
    - { text: Orme-, tags: { land: forest } }
    - { text: Frêne-, tags: { land: forest } }
    - { text: Haie-, tags: { land: forest } }
    - { text: Champ-, tags: { land: plain } }
    - { text: Pré-, tags: { land: plain } }
    - { text: Lande-, tags: { land: plain } }
    - { text: Croix-, tags: { land: plain } }
    - { text: Grange-, tags: { land: plain } }
    - { text: Ville, tags: { land: plain } }
  table.settlement.site.by-land:
    - { text: "Sur une langue de galets, entre deux baies", tags: { land: coast } }
    - { text: Au bord d'une falaise que la mer ronge d'année en année, tags: { land: coast } }
    - { text: Sur une île qu'on gagne à pied à marée basse, tags: { land: coast } }
    - { text: Derrière des dunes toujours en marche, tags: { land: coast } }
    - { text: Au fond d'une crique que le soleil visite peu, tags: { land: coast } }
    - { text: "Plus bas que la mer, à l'abri d'une grande digue", tags: { land: coast } }
    - { text: Sur les deux rives d'un fleuve lent et brun, tags: { land: river } }
    - { text: Près du seul gué à vingt lieues à la ronde, tags: { land: river } }
    - { text: Dans le grondement d'une grande cascade, tags: { land: river } }
    - { text: Au confluent d'une rivière claire et d'une rivière boueuse, tags: { land: river } }
    - { text: Dans un méandre qui lui sert de douves, tags: { land: river } }
    - { text: Sur une longue île au milieu du courant, tags: { land: river } }
    - { text: "Sur pilotis, au-dessus des roselières", tags: { land: marsh } }
    - { text: Au bout d'une chaussée de deux lieues à travers les marais, tags: { land: marsh } }
    - { text: Sur la seule butte sèche du marécage, tags: { land: marsh } }
    - { text: Parmi des canaux qui tiennent lieu de rues, tags: { land: marsh } }
    - { text: En bordure d'une tourbière noire, tags: { land: marsh } }
    - { text: Dans le lit d'un lac à demi asséché, tags: { land: marsh } }
    - { text: Sur des terrasses taillées à flanc de montagne, tags: { land: hills } }
    - { text: Juste au-dessous d'un col battu des vents, tags: { land: hills } }
    - { text: Dans le cratère d'un volcan éteint, tags: { land: hills } }
    - { text: Sur un piton où ne monte qu'un seul chemin, tags: { land: hills } }
    - { text: Au creux d'une carrière abandonnée, tags: { land: hills } }
    - { text: Tout au bord d'une gorge, tags: { land: hills } }
    - { text: Dans une clairière qu'il faut défricher chaque printemps, tags: { land: forest } }
    - { text: Sous des chênes plus vieux que le royaume, tags: { land: forest } }
    - { text: À l'entrée d'une forêt où seul le roi peut chasser, tags: { land: forest } }
    - { text: Parmi des sapins si serrés qu'on allume les lampes à midi, tags: { land: forest } }
    - { text: Dans de jeunes bois nés d'un grand incendie, tags: { land: forest } }
    - { text: Là où se perd la dernière route forestière, tags: { land: forest } }
    - { text: "À un carrefour, dans une mer d'orge", tags: { land: plain } }
    - { text: Dans les retranchements d'une armée oubliée, tags: { land: plain } }
    - { text: "Sur le chemin des troupeaux, en pleine lande", tags: { land: plain } }
    - { text: Parmi les tumulus d'une plaine herbeuse, tags: { land: plain } }
    - { text: Au milieu de vergers à perte de vue, tags: { land: plain } }
    - { text: Sur un ancien champ de bataille rendu à la charrue, tags: { land: plain } }
  table.settlement.landmark:
    - d'une tour sans porte
    - de la tête d'un colosse enseveli
    - d'une source qui fume tout l'hiver
    - d'un temple qui n'a jamais reçu de toit
    - d'un if où pendent des souliers d'enfants
    - de la carcasse blanchie d'un dragon
    - d'une cloche si lourde qu'on n'a jamais pu la suspendre
    - d'un cercle de neuf pierres penchées
    - d'un puits où descend un escalier
    - du tombeau du cheval favori d'une reine
    - d'un donjon incendié où nichent les choucas
    - d'une statue qui change de visage à chaque règne
    - d'un feu qui brûle depuis trois siècles
    - d'un bloc de fer tombé du ciel
    - d'un couvent dont on ne voit jamais les sœurs
    - d'un gibet envahi de rosiers
    - d'une horloge qui marque treize heures
    - de la dernière arche d'un aqueduc
    - d'un jardin clos dont nul n'a la clef
    - d'une épée haute comme un mât, fichée en terre
    - d'une auberge plus ancienne que tout le reste
    - d'un gouffre fermé par une grille de bronze
    - d'un labyrinthe de buis taillé à hauteur de genou
    - d'un colombier grand comme un château
    - d'une arène où broutent des chèvres
    - d'une colonne au sommet de laquelle vit un ermite
    - d'un bassin que rien ne ride ni ne gèle
    - d'une tour de siège restée là où elle s'est embourbée
    - de deux chapelles qui se tournent le dos
    - d'un pavement de mosaïque à ciel ouvert
    - d'un arbre changé en pierre
    - d'un obélisque que personne ne sait lire
  table.settlement.produce.by-land:
    - { text: ses harengs fumés, tags: { land: coast } }
    - { text: son sel gris, tags: { land: coast } }
    - { text: ses pilotes intrépides, tags: { land: coast } }
    - { text: sa teinture pourpre, tags: { land: coast } }
    - { text: ses huîtres larges comme des assiettes, tags: { land: coast } }
    - { text: sa toile à voiles, tags: { land: coast } }
    - { text: sa fleur de farine, tags: { land: river } }
    - { text: son papier de chiffon, tags: { land: river } }
    - { text: ses barques à fond plat, tags: { land: river } }
    - { text: ses perles de rivière, tags: { land: river } }
    - { text: ses tourtes aux écrevisses, tags: { land: river } }
    - { text: son cuir rouge et souple, tags: { land: river } }
    - { text: ses anguilles en gelée, tags: { land: marsh } }
    - { text: ses sangsues médicinales, tags: { land: marsh } }
    - { text: ses paniers si serrés qu'ils gardent l'eau, tags: { land: marsh } }
    - { text: son eau-de-vie au goût de tourbe, tags: { land: marsh } }
    - { text: ses édredons en duvet d'oie, tags: { land: marsh } }
    - { text: ses flûtes de roseau, tags: { land: marsh } }
    - { text: son fromage affiné en grotte, tags: { land: hills } }
    - { text: son ardoise bleue, tags: { land: hills } }
    - { text: ses mules au pied sûr, tags: { land: hills } }
    - { text: ses filigranes d'argent, tags: { land: hills } }
    - { text: sa laine que la pluie ne traverse pas, tags: { land: hills } }
    - { text: ses faucons de chasse, tags: { land: hills } }
    - { text: ses arcs en bois d'if, tags: { land: forest } }
    - { text: son miel noir, tags: { land: forest } }
    - { text: ses cochons truffiers, tags: { land: forest } }
    - { text: ses masques sculptés, tags: { land: forest } }
    - { text: son verre couleur de mousse, tags: { land: forest } }
    - { text: ses jambons de sanglier, tags: { land: forest } }
    - { text: ses chevaux pommelés, tags: { land: plain } }
    - { text: sa forte bière brune, tags: { land: plain } }
    - { text: son lin si fin qu'on lit au travers, tags: { land: plain } }
    - { text: son alcool de poire, tags: { land: plain } }
    - { text: son safran, tags: { land: plain } }
    - { text: sa moutarde féroce, tags: { land: plain } }
  table.settlement.custom:
    - le procès annuel où l'on condamne l'hiver à mort
    - l'interdiction d'y siffler après la nuit tombée
    - ses enterrements, plus gais que ses noces
    - sa course en armure complète
    - ses portes, qu'on ne verrouille jamais
    - son accent, que personne d'autre ne comprend
    - le nombre étonnant de ses jumeaux
    - ses chats, qui ont le droit d'hériter
    - la journée où, chaque année, les enfants gouvernent
    - ses querelles, qui se règlent en chantant
    - le couvert qu'on y met à chaque table pour l'étranger
    - ses façades, dont la couleur dit les dettes du propriétaire
    - son saint, qu'aucun temple ne reconnaît
    - sa foire, qui ne se tient que de nuit
    - ses mariages, à renouveler tous les sept ans
    - son concours de mensonges du solstice
    - l'affront qu'on y fit jadis à un roi
    - l'heure de silence qu'on y observe chaque midi
    - son jeu de balle, qui casse plusieurs jambes par an
    - ses morts, qu'on enterre debout
    - l'asile qu'y trouve tout débiteur
    - son calendrier, en retard de neuf jours sur les autres
    - les cerfs-volants qu'on y lance à chaque naissance
    - son péage, qu'on peut acquitter d'une histoire
    - le brigand célèbre qui y est né
    - l'absence de tout miroir
    - ses femmes, qui choisissent leur mari à la lutte
    - les cigognes qui nichent sur tous ses toits
    - sa soupe, qui mijote depuis la fondation
    - le faux nom qu'on y attribue à chaque visiteur
    - sa farandole, qui dure trois jours
    - la chance de n'avoir jamais connu la peste
  table.settlement.ruler.female:
    [Adélaïde, Alaïs, Aveline, Bathilde, Bertille, Catherine, Clarisse, Clotilde, Denise, Edmée, Ermengarde, Florie,
     Geneviève, Gillette, Hersende, Honorine, Isaure, Léonore, Mathilde, Nicolette, Pétronille, Richilde, Ségolène,
     Thomasse]
  table.settlement.ruler.male:
    [Adhémar, Alban, Archambaud, Aymar, Benoît, Clément, Denis, Étienne, Eustache, Fulbert, Gaston, Gontran, Herbert,
     Hilaire, Honoré, Jacquemin, Lothaire, Martial, Maurin, Norbert, Philibert, Raymond, Sylvestre, Théobald]
  table.settlement.ruler.family:
    [Aubriot, Bellanger, Brissac, Carbonnel, Chastel, Courtois, Daumont, Delorme, Esnault, Fauvel, Fromentin,
     Garrigue, Hamelin, Joubert, Lachaume, Lestrange, Malherbe, Marescot, Noguès, Orsel, Pasquier, Quesnel, Rambaud,
     Sabatier, Taillandier, Thévenin, Vasseur, Vauquelin, Vernier, Yvelin]
  # Une charge porte son féminin dans `f`, s'il diffère.
  table.settlement.office.by-size:
    - { text: le maire, f: la mairesse, tags: { size: [hamlet, village] } }
    - text: le doyen de la famille fondatrice
      f: la doyenne de la famille fondatrice
      tags: { size: [hamlet, village] }
    - text: l'intendant d'un seigneur absent
      f: l'intendante d'un seigneur absent
      tags: { size: [hamlet, village] }
    - { text: le prêtre, f: la prêtresse, tags: { size: [hamlet, village] } }
    - { text: propriétaire de l'unique four, tags: { size: [hamlet, village] } }
    - text: un chevalier sans écuyer ni fortune
      f: une femme chevalier sans écuyer ni fortune
      tags: { size: [hamlet, village] }
    - text: que le sort a désigné au printemps
      f: que le sort a désignée au printemps
      tags: { size: [hamlet, village] }
    - { text: la seule personne à savoir lire, tags: { size: [hamlet, village] } }
    - { text: un brigand repenti, f: une voleuse repentie, tags: { size: [hamlet, village] } }
    - { text: le guérisseur, f: la guérisseuse, tags: { size: [hamlet, village] } }
    - text: un sergent qu'on a oublié de rappeler
      f: une sergente qu'on a oublié de rappeler
      tags: { size: [hamlet, village] }
    - { text: à qui tout le monde doit de l'argent, tags: { size: [hamlet, village] } }
    - { text: l'aubergiste, tags: { size: [hamlet, village] } }
    - { text: qui a gagné le fief aux cartes, tags: { size: [hamlet, village] } }
    - { text: à la tête de la plus grande maisonnée, tags: { size: [hamlet, village] } }
    - { text: un courtisan en exil, f: une dame de la cour en exil, tags: { size: [hamlet, village] } }
    - { text: élu faute de rival, f: élue faute de rival, tags: { size: [hamlet, village] } }
    - text: le régisseur d'une lointaine abbaye
      f: la régisseuse d'une lointaine abbaye
      tags: { size: [hamlet, village] }
    - { text: le bourgmestre, f: la bourgmestre, tags: { size: [town, city] } }
    - { text: le gouverneur royal, f: la gouverneure royale, tags: { size: [town, city] } }
    - { text: le comte, f: la comtesse, tags: { size: [town, city] } }
    - { text: le prévôt des marchands, f: la prévôte des marchands, tags: { size: [town, city] } }
    - { text: régent pour un enfant de six ans, f: régente pour un enfant de six ans, tags: { size: [town, city] } }
    - { text: le grand prêtre, f: la grande prêtresse, tags: { size: [town, city] } }
    - text: un capitaine mercenaire jamais reparti
      f: une capitaine mercenaire jamais repartie
      tags: { size: [town, city] }
    - text: le banquier qui a racheté la charte
      f: la banquière qui a racheté la charte
      tags: { size: [town, city] }
    - { text: le premier magistrat, f: la première magistrate, tags: { size: [town, city] } }
    - { text: le recteur du collège de magie, f: la rectrice du collège de magie, tags: { size: [town, city] } }
    - { text: le meneur de la dernière révolte, f: la meneuse de la dernière révolte, tags: { size: [town, city] } }
    - { text: le commandant de la garnison, f: la commandante de la garnison, tags: { size: [town, city] } }
    - { text: un cousin mal-aimé du roi, f: une cousine mal-aimée du roi, tags: { size: [town, city] } }
    - { text: porte-parole du conseil des Douze, tags: { size: [town, city] } }
  table.settlement.rule:
    - tranche les cas difficiles aux dés
    - n'a pas mis le nez dehors depuis un an
    - connaît les affaires de chacun et n'en oublie aucune
    - suit en tout l'avis de sa vieille nourrice
    - est d'une honnêteté qu'on lui pardonne mal
    - accepte les pots-de-vin et les reverse aux pauvres
    - cherche à qui céder la place
    - interroge en personne tous les voyageurs
    - se meurt et a désigné trois héritiers
    - édicte une nouvelle règle chaque matin
    - dépense tout en fortifications
    - se promène sous un déguisement qui ne trompe personne
    - vit sur le souvenir d'un unique acte de bravoure
    - maintient à grand-peine la paix entre deux familles
    - consulte un corbeau en cage avant toute décision
    - a survécu à quatre empoisonnements
    - ne pense qu'à la chasse
    - finit toujours par gracier tout le monde
    - ne verse plus rien à la couronne depuis des années
    - a trouvé une place à chacun de ses parents
    - se fait bâtir un tombeau démesuré
    - ne tolère aucun sorcier de passage
    - ne reçoit les doléances qu'au petit déjeuner
    - gouverne fort bien jusqu'au premier verre
    - paie cher toute nouvelle d'un fils disparu
    - vient de tomber en dévotion
    - fait voter sur tout, puis n'en tient aucun compte
    - travaille plus que quiconque et ne délègue rien
    - rêve d'une visite royale
    - mange dans la main des contrebandiers
    - n'a jamais manqué à sa parole
    - ne dort jamais, à ce qu'on dit
  table.settlement.problem:
    - L'eau des puits est devenue amère
    - Quelque chose ouvre les tombes par en dessous
    - Le grain de l'hiver a disparu d'un grenier fermé à clef
    - Des soldats sans solde campent aux abords et refusent de partir
    - Les enfants font tous le même rêve
    - La moitié des pièces en circulation se révèlent fausses
    - Une maladie du sommeil passe de maison en maison
    - Une vouivre s'est mise à enlever le bétail
    - Un incendie éclate à chaque nouvelle lune
    - Aucun convoi n'est arrivé depuis trois semaines
    - Deux seigneurs réclament chacun tout l'impôt de l'année
    - Le sol se dérobe sous les maisons
    - On a volé la relique qui protégeait les lieux
    - Les jeunes gens s'en vont suivre un prédicateur
    - Des lettres anonymes étalent les secrets de chacun
    - Les rats sont si nombreux qu'ils font fuir les chiens
    - Un homme pendu le mois dernier a été vu devant sa porte
    - Des brigands exigent le dixième de tout
    - Aucun enfant n'est né depuis deux ans
    - Tout le fer tombe en rouille
    - Un héritier a surgi, muni d'un titre sur toutes les maisons
    - Des voyageurs disparaissent de leur lit
    - Des fiançailles rompues ont déjà fait trois morts
    - Des ronces barrent les chemins chaque nuit
    - Un géant est venu réclamer ce qu'on lui promit jadis
    - Un messager du roi y a été retrouvé mort
    - Des loups rôdent en plein jour entre les maisons
    - Il arrive plus de réfugiés qu'on n'en peut nourrir
    - Des habitants se réveillent avec un an de souvenirs en moins
    - Des recruteurs ont emmené de force les meilleurs ouvriers
    - Une moisissure noire gâte tous les pains
    - On trace un signe sur certaines portes, et la mort y entre
  table.settlement.response:
    - La plupart des gens accusent les derniers arrivés
    - Personne n'en parle devant les étrangers
    - Un inconnu offre de tout arranger, sans dire son prix
    - Ceux qui en ont les moyens font leurs malles
    - On promet une récompense, sans avoir de quoi la payer
    - La dernière personne à avoir enquêté n'est pas revenue
    - Une vieille femme l'avait prédit, et on l'a enfermée
    - Une famille en tire un profit suspect
    - Les anciens disent que c'est déjà arrivé une fois
    - Trois personnes s'en sont accusées, chacune de son côté
    - Des têtes chaudes s'arment pour marcher sur les voisins
    - Il faut que rien ne s'ébruite avant un grand mariage
    - Certains se remettent à prier un dieu plus ancien
    - Un inquisiteur est en route, ce qu'on redoute plus encore
    - Les héros engagés pour y remédier ont filé avec l'avance
    - Une fillette dit savoir pourquoi, mais nul ne l'écoute
    - On parle de tirer au sort une victime à sacrifier
    - Il est désormais interdit d'y faire allusion
    - Un colporteur s'enrichit en vendant des amulettes
    - Quatre suppliques au roi sont restées sans réponse
    - La seule personne capable d'aider a été bannie l'an dernier
    - Un bouc émissaire sera jugé dans trois jours
    - Un couvre-feu a été décrété, en pure perte
    - Chaque assemblée à ce sujet finit en bagarre
    - Une sorcière veut bien aider, pourvu qu'on lui fasse des excuses
    - Les prêtres ont ordonné un jeûne
    - Une page qui pourrait l'expliquer manque aux registres
    - Un baron voisin offre sa protection, contre une soumission entière
    - Des volontaires masqués patrouillent désormais la nuit
    - Tout a commencé la semaine où l'on a ouvert un vieux caveau
    - Les gens ne travaillent plus et festoient tant qu'ils le peuvent
    - Tout voyageur armé passe pour le sauveur annoncé
generators:
  table.settlement:
    locale: fr
    state:
      size: { start: any, values: [any, hamlet, village, town, city] }
    vars:
      size: "{{ pick('table.settlement.size.by-state', where: {asked: size ?? state.size}) }}"
      land: "{{ pick('table.settlement.site.by-land').tags.land|first }}"
    fields:
      # La racine prend une majuscule après un trait d'union, qui sépare aussi deux lettres pareilles.
      name: >-
        {% set root = pick('table.settlement.name.root').text %}
        {% set feature = pick('table.settlement.name.feature.by-land', where: {land: land}).text %}
        {% set feature = feature|last == root|first ? feature ~ '-' : feature %}
        {{ feature }}{{ feature ends with '-' ? root|upper_first : root }}
      kind: "{{ pick('table.settlement.size.by-state', where: {asked: size}).label }}"
      population:
        template: >-
          {% set kind = pick('table.settlement.size.by-state', where: {asked: size}) %}
          {{ roll(kind.people) * kind.unit }}
        type: number
      setting: >-
        {{ pick('table.settlement.site.by-land', where: {land: land}) }},
        {{ size == 'city' ? 'la' : 'le' }} {{ kind }} a grandi autour {{ pick('table.settlement.landmark') }}.
      known_for: >-
        On {{ size == 'city' ? 'la' : 'le' }} connaît
        pour {{ pick('table.settlement.produce.by-land', where: {land: land}) }}
        et pour {{ pick('table.settlement.custom') }}.
      ruler: >-
        {% set gender = random(['female', 'male']) %}
        {% set office = pick('table.settlement.office.by-size', where: {size: size}) %}
        {{ pick('table.settlement.ruler.' ~ gender) }} {{ pick('table.settlement.ruler.family') }},
        {{ gender == 'female' ? office.f ?? office : office }}, {{ pick('table.settlement.rule') }}.
      trouble: "{{ pick('table.settlement.problem') }}. {{ pick('table.settlement.response') }}."
