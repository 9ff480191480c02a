# Un butin : des pièces, jusqu'à trois gemmes, une œuvre d'art, et un objet qui cache son jeu.
# La valeur (`value`) d'une gemme ou d'une œuvre est un jet de dés, en dizaines de pièces d'argent. L'état d'une gemme
# est un adjectif au masculin, avec `f` si le féminin est irrégulier ; `never` énumère ceux qu'elle n'a jamais.
# Deux œuvres sur trois sont modestes et valent quelques pièces. Tout sujet doit convenir à toute œuvre.
# Un objet non identifié tient en une entrée : son apparence (le texte, différent d'une entrée à l'autre), sa vraie
# nature (`really_is`) et l'indice (`clue`) à donner au joueur qui l'examine. Marqué `rare: true`, il cède la place,
# sept fois sur huit, à une apparence (guise) dans un décor et à un secret suivi d'une histoire. Le secret porte
# l'étiquette `sort` de l'apparence, ou `any`. Décors, indices et histoires ne s'accordent jamais avec l'objet.
lists:
  table.loot.gem:
    - { text: agate, gender: f, value: 1d3, never: [facetté, laiteux] }
    - { text: améthyste, gender: f, value: 2d4, never: [veiné] }
    - { text: aigue-marine, gender: f, value: 3d6, never: [veiné] }
    - { text: béryl, gender: m, value: 2d6, never: [veiné] }
    - { text: héliotrope, gender: m, value: 1d6, never: [facetté, laiteux] }
    - { text: cornaline, gender: f, value: 1d6, never: [facetté, laiteux] }
    - { text: citrine, gender: f, value: 1d8, never: [veiné] }
    - { text: diamant, gender: m, value: 8d12, never: [veiné] }
    - { text: émeraude, gender: f, value: 6d10, never: [veiné] }
    - { text: grenat, gender: m, value: 2d6, never: [veiné] }
    - { text: jaspe, gender: m, value: 1d4, never: [facetté, laiteux] }
    - { text: calcédoine, gender: f, value: 2d4, never: [facetté, laiteux] }
    - { text: onyx, gender: m, value: 1d6, never: [facetté, laiteux] }
    - { text: opale, gender: f, value: 4d8, never: [facetté, laiteux] }
    - { text: péridot, gender: m, value: 2d6, never: [veiné] }
    - { text: rubis, gender: m, value: 6d12, never: [veiné] }
    - { text: saphir, gender: m, value: 6d10, never: [veiné] }
    - { text: spinelle, gender: m, value: 3d6, never: [veiné] }
    - { text: topaze, gender: f, value: 4d6, never: [veiné] }
    - { text: tourmaline, gender: f, value: 2d8, never: [veiné] }
    - { text: turquoise, gender: f, value: 1d4, never: [facetté, laiteux] }
    - { text: zircon, gender: m, value: 1d8, never: [veiné] }
  table.loot.gem.condition:
    - brut
    - poli
    - ébréché
    - terreux
    - laiteux
    - gravé
    - rayé
    - percé
    - étincelant
    - { text: taillé en poire, f: taillée en poire }
    - ovale
    - fêlé
    - poussiéreux
    - veiné
    - mal taillé
    - facetté
    - pâle
    - sombre
    - { text: taillé en cœur, f: taillée en cœur }
    - { text: noirci par le feu, f: noircie par le feu }
    - { text: sans défaut, f: sans défaut }
    - { text: taillé en carré, f: taillée en carré }
    - { text: taillé en étoile, f: taillée en étoile }
    - { text: roulé par la rivière, f: roulée par la rivière }
    - ovoïde
    - { text: cerclé de laiton, f: cerclée de laiton }
    - terne
    - { text: à demi poli, f: à demi polie }
    - triangulaire
    - { text: maculé de cire, f: maculée de cire }
  table.loot.art:
    - { text: une petite tapisserie, value: 4d6 }
    - { text: un panneau d'ivoire, value: 5d6 }
    - { text: une aiguière d'argent, value: 4d8 }
    - { text: un éventail peint, value: 1d6 }
    - { text: un coffret émaillé, value: 5d8 }
    - { text: un bas-relief de bronze, value: 2d6 }
    - { text: un triptyque doré, value: 6d10 }
    - { text: une corne à boire sculptée, value: 2d4 }
    - { text: une enluminure, value: 2d8 }
    - { text: un vase de porcelaine, value: 4d6 }
    - { text: un camée, value: 2d6 }
    - { text: un paravent laqué, value: 5d8 }
    - { text: un médaillon de vitrail, value: 3d6 }
    - { text: un bouclier d'apparat, value: 4d6 }
    - { text: une bannière brodée, value: 3d6 }
    - { text: un hanap d'or, value: 8d10 }
    - { text: une huile sur bois, value: 4d10 }
    - { text: une tablette de jade, value: 6d8 }
    - { text: un plateau en marqueterie, value: 3d6 }
    - { text: une esquisse au fusain, value: 1d4 }
    - { text: un bas-relief de marbre, value: 5d8 }
    - { text: un rouleau de soie peinte, value: 4d6 }
    - { text: un plat d'argent, value: 4d6 }
    - { text: un couvercle d'épinette peint, value: 3d8 }
    - { text: un panneau de mosaïque, value: 3d6 }
    - { text: une coupe de cristal gravé, value: 5d6 }
    - { text: une miniature sur vélin, value: 2d8 }
    - { text: un plastron repoussé, value: 5d8 }
    - { text: un tapis de soie, value: 6d8 }
    - { text: une urne d'albâtre, value: 4d8 }
    - { text: une médaille d'or, value: 3d8 }
    - { text: une défense de morse sculptée, value: 3d6 }
  table.loot.art.humble:
    - une gravure sur bois froissée
    - un carreau de faïence
    - une broderie d'écolière
    - une petite enseigne d'auberge
    - une chope d'étain
    - un moule à pain d'épice
    - un dessin à la craie sur ardoise
    - une carte à jouer coloriée
    - un œuf d'oie peint
    - une enseigne de pèlerin en plomb
    - un coussin brodé
    - un beurrier de bois sculpté
    - un pichet vernissé
    - un décor de théâtre de marionnettes
    - une sacoche de cuir repoussé
    - un lampion de papier
    - un os de baleine gravé
    - un tambourin peint
    - un mouchoir imprimé
    - une boîte en marqueterie de paille
    - un plâtre d'apprenti
    - une silhouette en papier découpé
    - un plateau de cuivre bosselé
    - une aquarelle piquée d'humidité
    - une image d'almanach
    - une porte de buffet sculptée
    - une tablette de cire
    - un cerf-volant peint
    - une calebasse gravée
    - une assiette de mariage ébréchée
  table.loot.art.subject:
    - une reine qui joue aux dés avec la Mort
    - le procès d'un chasseur par des lièvres
    - une ville bâtie sur le dos d'une carpe
    - une noce où personne ne sourit
    - un géant endormi sous un vignoble
    - un saint qui fait la barbe à un lion
    - une flotte en route vers le ciel
    - une bataille célèbre dont on a changé le vainqueur
    - douze danseurs et treize ombres
    - un renard en chaire devant des oies
    - la lune qu'on remonte d'un puits
    - un roi dont on a gratté le visage
    - le lieu même de sa découverte
    - un chevalier en fuite devant un escargot
    - deux amants de part et d'autre d'un mur
    - une moisson sous deux soleils
    - une fillette qui mène un dragon à la foire
    - un bourg englouti aux lampes encore allumées
    - l'hiver mendiant à la porte de l'été
    - un banquet où une seule chaise est renversée
    - une sirène qui ravaude le filet d'un pêcheur
    - un ours couronné par des abeilles
    - une tour qui sort d'un gland
    - trois vieilles qui mesurent une rivière
    - un siège mené par des chats
    - un passeur qui refuse l'obole d'un roi
    - un cerf aux bois garnis de chandelles
    - un astronome qui tombe dans une mare
    - une baleine qui porte un verger
    - les quatre vents attablés
    - un squelette qui apprend à lire à des enfants
    - une mariée à cheval sur un sanglier
    - un forgeron qui ferre un centaure
    - une procession de hérons masqués
    - un voleur qui remet les étoiles en place
    - un jardin dessiné comme une serrure
    - une impératrice qui lave les pieds d'un gueux
    - une louve qui allaite un agneau
    - un pont qui relie deux saisons
    - un duel à la louche
    - un navire pris dans les branches d'un chêne
    - des mineurs qui mettent au jour un œil immense
    - une bergère qui garde des nuages
    - une bibliothèque en flammes sous la neige
    - un diable coincé dans une baratte
    - sept sœurs, dont une tourne le dos
    - une licorne attelée à une charrue
    - une armée endormie dans un champ de pavots
    - un singe qui fait le portrait d'un évêque
    - un escalier qui descend dans la mer
    - un phénix qui éclôt dans un four à pain
    - un juge qui pèse une plume contre une bourse
    - une comète au-dessus d'un berceau vide
    - des grenouilles qui élisent un roi
    - une vieille guerrière qui raccroche son épée
    - un troll qui compte ses sous au pied d'un pont
    - une foire sur un lac gelé
    - une ville endormie vue par une chouette
    - un violoneux qui fait danser les noyés
    - une caravane qui entre dans le crâne d'un géant
  table.loot.unidentified:
    - text: un galet gris
      really_is: un œuf de vouivre, qui éclora dans huit jours
      clue: Il est tiède, et répond quand on toque dessus.
      rare: true
    - text: un bonnet de laine mité
      really_is: un bonnet qui rend les pensées impénétrables
      clue: Un grand calme se fait dans la tête de qui l'enfile.
      rare: true
    - text: une bouteille de vinaigre trouble
      really_is: une potion pour respirer sous l'eau
      clue: Les bulles y descendent au lieu de monter.
      rare: true
    - text: un clou rouillé
      really_is: un clou qui fixe un fantôme sur place
      clue: Quand on le déplace, son ombre met un instant à suivre.
      rare: true
    - text: une note de blanchisserie
      really_is: la liste chiffrée des espions de la couronne
      clue: On y compte quarante et une moufles gauches, chacune avec son adresse.
      rare: true
    - text: un bout de chandelle
      really_is: une chandelle qui révèle l'invisible
      clue: Sa flamme projette l'ombre de choses absentes de la pièce.
      rare: true
    - text: un cale-porte en plomb
      really_is: un lingot d'or maquillé, issu d'un vol célèbre
      clue: Une éraflure brille en jaune sur le dessous.
      rare: true
    - text: une poupée de chiffon
      really_is: un leurre qui subit une malédiction à la place de son maître
      clue: Ses cheveux ont pris la couleur des vôtres.
      rare: true
    - text: une ligne de pêche emmêlée
      really_is: un filin capable d'amarrer un vaisseau de guerre
      clue: Les couteaux s'y ébrèchent.
      rare: true
    - text: un sachet de pois secs
      really_is: des graines d'où jaillit une muraille de ronces
      clue: La toile est criblée de piqûres faites de l'intérieur.
      rare: true
    - text: un miroir à main fêlé
      really_is: un miroir qui permet de parler à qui détient son jumeau
      clue: Le souffle de quelqu'un d'autre vient parfois l'embuer.
      rare: true
    - text: un sou de cuivre usé
      really_is: une pièce qui revient toujours à qui la dépense
      clue: Il est emballé dans un avis aux marchands qui le décrit trait pour trait.
      rare: true
    - text: un carnet vierge
      really_is: le journal d'un mage défunt, lisible au clair de lune
      clue: Ses pages blanches sont cornées et salies par les doigts.
      rare: true
    - text: une boîte de cirage
      really_is: une graisse qui rend silencieux tout ce qu'elle enduit
      clue: La boîte tombe sans le moindre bruit.
      rare: true
    - text: une tasse d'argile ébréchée
      really_is: une coupe qui purge toute boisson de son poison
      clue: Une croûte noire se forme au-dehors, jamais au-dedans.
      rare: true
    - text: une houlette de berger
      really_is: le sceptre perdu des rois des collines
      clue: Les moutons s'agenouillent sur son passage.
      rare: true
    - text: un crapaud empaillé
      really_is: un ambassadeur frappé d'un sort
      clue: Il lève ses yeux de verre au ciel à chaque entorse à l'étiquette.
      rare: true
    - text: une ficelle à trois nœuds
      really_is: trois tempêtes ligotées par une sorcière des mers
      clue: Elle claque au vent dans une pièce close.
      rare: true
    - text: un morceau de charbon
      really_is: un esprit du feu endormi
      clue: Il tiédit et refroidit au rythme d'une lente respiration.
      rare: true
    - text: un couteau de table émoussé
      really_is: une lame qui ne tranche que les enchantements
      clue: Il n'entame pas le fromage, mais les amulettes s'écartent devant lui.
      rare: true
    - text: une nappe tachée
      really_is: le plan des souterrains de la capitale
      clue: Les taches de vin portent de minuscules numéros.
      rare: true
    - text: un bocal de prunes à l'eau-de-vie
      really_is: les yeux volés d'un oracle, qui voient encore
      clue: Les prunes se tournent vers la porte juste avant qu'elle s'ouvre.
      rare: true
    - text: un sifflet dont ne sort aucun son
      really_is: un sifflet qui appelle une meute de chiens fantômes
      clue: Quand on y souffle, des traces de pattes apparaissent dans la poussière.
      rare: true
    - text: un gant de cuir dépareillé
      really_is: le gant d'un maître voleur, qui se souvient de chaque serrure
      clue: Ses doigts frémissent près d'une porte fermée à clé.
      rare: true
  table.loot.unidentified.guise:
    - { text: une gourde en fer-blanc cabossée, tags: { sort: vessel } }
    - { text: un pot à confiture vide, tags: { sort: vessel } }
    - { text: une bouilloire noire de suie, tags: { sort: vessel } }
    - { text: une boîte en sapin, tags: { sort: vessel } }
    - { text: un cruchon de grès bouché, tags: { sort: vessel } }
    - { text: un moutardier d'étain, tags: { sort: vessel } }
    - { text: un encrier à sec, tags: { sort: vessel } }
    - { text: un flacon à parfum de pacotille, tags: { sort: vessel } }
    - { text: une tabatière bosselée, tags: { sort: vessel } }
    - { text: une théière au bec recollé, tags: { sort: vessel } }
    - { text: une burette à huile, tags: { sort: vessel } }
    - { text: une tirelire d'enfant, tags: { sort: vessel } }
    - { text: un bas reprisé, tags: { sort: garment } }
    - { text: un tablier graisseux, tags: { sort: garment } }
    - { text: une écharpe délavée, tags: { sort: garment } }
    - { text: une cape rapiécée, tags: { sort: garment } }
    - { text: un chapeau de paille au bord grignoté, tags: { sort: garment } }
    - { text: une ceinture de cuir craquelé, tags: { sort: garment } }
    - { text: une chemise de nuit jaunie, tags: { sort: garment } }
    - { text: un gilet sans boutons, tags: { sort: garment } }
    - { text: un châle de veuve, tags: { sort: garment } }
    - { text: un capuchon de charretier, tags: { sort: garment } }
    - { text: un col de dentelle effiloché, tags: { sort: garment } }
    - { text: un tricot de marin informe, tags: { sort: garment } }
    - { text: une recette de soupe aux navets, tags: { sort: paper } }
    - { text: un exécrable poème d'amour, tags: { sort: paper } }
    - { text: une note de taverne impayée, tags: { sort: paper } }
    - { text: une page de calcul d'écolier, tags: { sort: paper } }
    - { text: une vieille affiche de théâtre, tags: { sort: paper } }
    - { text: un sermon sur l'épargne, tags: { sort: paper } }
    - { text: une partition de gavotte, tags: { sort: paper } }
    - { text: un avis de recherche pour une chèvre, tags: { sort: paper } }
    - { text: la lettre d'une vieille tante, tags: { sort: paper } }
    - { text: un patron de couture, tags: { sort: paper } }
    - { text: l'acte de vente d'une mule, tags: { sort: paper } }
    - { text: un annuaire des marées périmé, tags: { sort: paper } }
    - { text: une truelle tordue, tags: { sort: tool } }
    - { text: un maillet de bois, tags: { sort: tool } }
    - { text: une paire de cisailles grippées, tags: { sort: tool } }
    - { text: une alêne de cordonnier, tags: { sort: tool } }
    - { text: une brosse à récurer dégarnie, tags: { sort: tool } }
    - { text: une louche roussie, tags: { sort: tool } }
    - { text: un burin ébréché, tags: { sort: tool } }
    - { text: un rouleau à pâtisserie, tags: { sort: tool } }
    - { text: une lime usée, tags: { sort: tool } }
    - { text: un tisonnier rouillé, tags: { sort: tool } }
    - { text: un tire-bouchon, tags: { sort: tool } }
    - { text: une règle pliante, tags: { sort: tool } }
    - { text: une bille de verre, tags: { sort: trinket } }
    - { text: un soldat de plomb sans tête, tags: { sort: trinket } }
    - { text: un bouton de porte en laiton, tags: { sort: trinket } }
    - { text: une pomme de pin vernie, tags: { sort: trinket } }
    - { text: un anneau de rideau, tags: { sort: trinket } }
    - { text: un chien en plâtre, tags: { sort: trinket } }
    - { text: une grosse coquille d'escargot, tags: { sort: trinket } }
    - { text: un domino dépareillé, tags: { sort: trinket } }
    - { text: un flotteur de liège, tags: { sort: trinket } }
    - { text: un canard en bois, tags: { sort: trinket } }
    - { text: une médaille de foire, tags: { sort: trinket } }
    - { text: une dent de cheval au bout d'une ficelle, tags: { sort: trinket } }
  table.loot.unidentified.secret:
    - text: un apprenti mage, métamorphosé pour son insolence
      clue: L'objet tressaille dès qu'on hausse le ton.
      tags: { sort: any }
    - text: la cachette de l'âme d'une liche
      clue: Les mouches qui s'y posent tombent mortes.
      tags: { sort: any }
    - text: un jeune monstre polymorphe, encore inoffensif
      clue: La nourriture laissée à côté a disparu au matin.
      tags: { sort: any }
    - text: une couronne volée, dissimulée par une illusion
      clue: Son ombre est hérissée de fleurons.
      tags: { sort: any }
    - text: une relique du saint patron des voleurs
      clue: Les serrures cliquettent sur son passage.
      tags: { sort: any }
    - text: un laissez-passer pour la cour des fées
      clue: Un rond de champignons pousse autour en une nuit.
      tags: { sort: any }
    - text: le mouchard d'un sorcier
      clue: En y collant l'oreille, on entend gratter une plume.
      tags: { sort: any }
    - text: une étoile tombée, qui voyage incognito
      clue: Par nuit claire, l'objet tire doucement vers le ciel.
      tags: { sort: any }
    - text: le support d'une malédiction jetée sur tout un village
      clue: L'herbe jaunit dessous en dessinant un plan de rues.
      tags: { sort: any }
    - text: un talisman qui détourne la foudre
      clue: Les cheveux se dressent quand on y touche.
      tags: { sort: any }
    - text: la dernière demeure d'un dieu oublié
      clue: Chacun baisse la voix à son approche, sans savoir pourquoi.
      tags: { sort: any }
    - text: une pièce du trésor d'un dragon, qui en flaire la trace
      clue: Les chevaux refusent de s'en approcher.
      tags: { sort: any }
    - text: la chance d'un joueur, perdue dans un pari
      clue: Les pièces lancées à côté tombent toujours sur face.
      tags: { sort: any }
    - text: une épée illustre, ensorcelée pour passer inaperçue
      clue: L'objet pèse trois livres de trop et sonne comme l'acier.
      tags: { sort: any }
    - text: la seule chose qui retienne un fantôme ici-bas
      clue: Il fait toujours froid juste à sa gauche.
      tags: { sort: any }
    - text: un souvenir venu du siècle prochain
      clue: L'objet paraît chaque jour un peu plus neuf.
      tags: { sort: any }
    - text: un gage qui vaut une faveur de la reine des mers
      clue: L'objet devient humide à marée haute.
      tags: { sort: any }
    - text: une protection que les morts-vivants ne peuvent franchir
      clue: Les ossements s'en écartent d'eux-mêmes.
      tags: { sort: any }
    - text: la voix volée d'une cantatrice
      clue: L'objet vibre à l'unisson de toute musique.
      tags: { sort: any }
    - text: un repère qui guide une bande d'assassins
      clue: Le même corbeau est toujours perché dans les parages.
      tags: { sort: any }
    - text: le cœur d'un géant, mis en lieu sûr
      clue: Un coup sourd y résonne une fois par minute.
      tags: { sort: any }
    - text: une boussole qui mène à une cité ensevelie
      clue: Une fois posé, l'objet pivote lentement, toujours dans la même direction.
      tags: { sort: any }
    - text: le familier d'une sorcière, qui se fait oublier
      clue: L'objet feule devant les chiens.
      tags: { sort: any }
    - text: une année de jeunesse dérobée à quelqu'un
      clue: Les rides s'effacent de la main qui tient l'objet.
      tags: { sort: any }
    - text: un morceau de rêve oublié au réveil
      clue: Il n'y a pas deux personnes d'accord sur sa couleur.
      tags: { sort: any }
    - text: le sceau de la prison d'un démon de la peste
      clue: Quiconque y touche tousse, une seule fois.
      tags: { sort: any }
    - text: un talisman qui désigne l'héritier d'un duché
      clue: L'objet brille un instant quand on nomme le défunt duc.
      tags: { sort: any }
    - text: le premier jour du printemps, porté disparu
      clue: La neige fond à trois pieds à la ronde.
      tags: { sort: any }
    - text: la prison d'un djinn à qui il reste un vœu à exaucer
      clue: Quelque chose frappe poliment à l'intérieur.
      tags: { sort: vessel }
      weight: 3
    - text: la bouche d'une source intarissable
      clue: On a beau en essuyer l'intérieur, il reste mouillé.
      tags: { sort: vessel }
      weight: 3
    - text: une réserve aussi vaste qu'une grange
      clue: Une miette jetée dedans met trois secondes à toucher le fond.
      tags: { sort: vessel }
      weight: 3
    - text: un piège où sont enfermés les derniers mots d'un roi
      clue: Un murmure en sort dès qu'on l'entrouvre.
      tags: { sort: vessel }
      weight: 3
    - text: un creuset d'alchimiste, qui change le plomb en argent
      clue: Une croûte brillante en tapisse le fond.
      tags: { sort: vessel }
      weight: 3
    - text: le palais d'un peuple minuscule
      clue: Au crépuscule, des points de lumière s'allument dedans.
      tags: { sort: vessel }
      weight: 3
    - text: une nuit entière d'obscurité, bien tassée
      clue: Aucune lampe ne parvient à en éclairer l'intérieur.
      tags: { sort: vessel }
      weight: 3
    - text: la boîte aux lettres magique d'un réseau de contrebandiers
      clue: L'objet sent parfois des épices qu'on n'y a jamais mises.
      tags: { sort: vessel }
      weight: 3
    - text: la peau d'une femme-phoque
      clue: L'objet sent la marée et ne sèche jamais tout à fait.
      tags: { sort: garment }
      weight: 3
    - text: un vêtement qui protège comme une armure
      clue: Aucune aiguille ne passe au travers.
      tags: { sort: garment }
      weight: 3
    - text: un déguisement qui fait passer pour un domestique
      clue: Les gens tendent leur manteau à quiconque porte l'objet.
      tags: { sort: garment }
      weight: 3
    - text: un vêtement qui amortit toutes les chutes
      clue: Lâché, l'objet met une bonne minute à toucher le sol.
      tags: { sort: garment }
      weight: 3
    - text: ce qui permet à un loup-garou de se transformer
      clue: Des poils gris poussent sur l'envers.
      tags: { sort: garment }
      weight: 3
    - text: un vêtement en peau de salamandre, à l'épreuve du feu
      clue: Les flammes ne font que nettoyer l'objet.
      tags: { sort: garment }
      weight: 3
    - text: un rapport d'espion, rédigé en points de couture
      clue: Les coutures sont bien plus compliquées que nécessaire.
      tags: { sort: garment }
      weight: 3
    - text: l'insigne du roi des gueux
      clue: Les mendiants se lèvent à sa vue.
      tags: { sort: garment }
      weight: 3
    - text: un pacte avec un diable, encore à signer
      clue: Les plumes roulent d'elles-mêmes vers le bas de la page.
      tags: { sort: paper }
      weight: 3
    - text: le vrai testament de la feue reine
      clue: Un filigrane royal apparaît à contre-jour.
      tags: { sort: paper }
      weight: 3
    - text: un sort chiffré qui abat les murailles
      clue: Le plâtre se fissure quand on en lit une ligne à voix haute.
      tags: { sort: paper }
      weight: 3
    - text: le plan des caves du Trésor, à l'encre sympathique
      clue: Le papier sent fort le citron.
      tags: { sort: paper }
      weight: 3
    - text: une page du carnet de rendez-vous de la Mort
      clue: Un nom apparaît dans la marge chaque fois que sonne le glas.
      tags: { sort: paper }
      weight: 3
    - text: un érudit prisonnier d'un texte
      clue: Les lettres se déplacent pour appeler à l'aide.
      tags: { sort: paper }
      weight: 3
    - text: un papier que tout garde prend pour un ordre officiel
      clue: Les soldats qui y jettent un œil rectifient la position.
      tags: { sort: paper }
      weight: 3
    - text: une lettre de change qui vaut une fortune
      clue: Des trous d'épingle sous certaines lettres composent une somme.
      tags: { sort: paper }
      weight: 3
    - text: un outil qui travaille seul quand personne ne regarde
      clue: On trouve au matin de menus travaux achevés.
      tags: { sort: tool }
      weight: 3
    - text: la baguette d'un archimage, retaillée par un héritier économe
      clue: Une traînée d'étincelles suit chacun de ses mouvements.
      tags: { sort: tool }
      weight: 3
    - text: la seule arme capable de tuer un certain ogre
      clue: L'objet frémit dans la main quand on parle de l'ogre.
      tags: { sort: tool }
      weight: 3
    - text: la clé d'une porte des nains
      clue: Si l'on en frappe la roche, des coups répondent depuis les profondeurs.
      tags: { sort: tool }
      weight: 3
    - text: l'arme d'un crime impuni, qui brûle de témoigner
      clue: L'objet saigne en présence d'un juge.
      tags: { sort: tool }
      weight: 3
    - text: un outil qui a servi à bâtir le monde
      clue: À son contact, les cailloux prennent la forme de petites montagnes.
      tags: { sort: tool }
      weight: 3
    - text: le levier qui réveille un colosse de bronze
      clue: Une extrémité est taillée pour s'emboîter quelque part.
      tags: { sort: tool }
      weight: 3
    - text: un outil qui répare tout ce qu'il frappe
      clue: Rien de ce qu'on range à côté ne garde la moindre éraflure.
      tags: { sort: tool }
      weight: 3
    - text: un énorme diamant sous une fausse enveloppe
      clue: À l'endroit le plus usé, l'objet raye le verre.
      tags: { sort: trinket }
      weight: 3
    - text: un pion d'une partie que disputent les dieux
      clue: L'objet avance d'un pouce à chaque bataille livrée.
      tags: { sort: trinket }
      weight: 3
    - text: un destrier, métamorphosé pour tenir dans une poche
      clue: L'objet se rapproche en douce de tout sac d'avoine.
      tags: { sort: trinket }
      weight: 3
    - text: la graine d'une tour de pierre
      clue: Posé sur la terre, l'objet y enfonce de minuscules fondations.
      tags: { sort: trinket }
      weight: 3
    - text: le signe de ralliement d'une conjuration
      clue: À sa vue, un inconnu cligne de l'œil et indique une heure.
      tags: { sort: trinket }
      weight: 3
    - text: une boule de feu, qu'un choc violent libérerait
      clue: L'objet crépite quand on le secoue.
      tags: { sort: trinket }
      weight: 3
    - text: la bonde d'un lac enchanté
      clue: L'eau renversée coule dans sa direction.
      tags: { sort: trinket }
      weight: 3
    - text: le jouet préféré de l'enfant d'un prince démon
      clue: Où qu'on range l'objet, des pleurs montent du plancher.
      tags: { sort: trinket }
      weight: 3
  table.loot.unidentified.setting:
    - dans une serviette tachée
    - au fond d'un sac de farine
    - sous une épaisse couche de poussière
    - dans un paquet noué de laine rouge
    - avec une étiquette de brocanteur
    - dans un lit de paille
    - dans un coffre qui sent le camphre
    - parmi des os de poulet
    - dans un ballot de chiffons
    - sous des coulures de chandelle
    - dans un sac de velours bien trop luxueux
    - dans un nid de souris abandonné
    - dans un lambeau de filet
    - dans un colis jamais expédié
    - sous une brassée de lavande sèche
    - entre les doigts d'un squelette
    - derrière une brique descellée
    - dans un panier de pommes ridées
    - dans les plis d'un drapeau déchiré
    - sur un tas de souliers dépareillés
    - dans une cage à oiseaux vide
    - derrière un rideau de toiles d'araignée
    - dans une sacoche à la sangle tranchée
    - au milieu d'un cercle de craie
    - sous un seau renversé
    - dans un étui à violon
    - parmi des cendres froides
    - dans le double fond d'une malle
    - avec un billet qui conseille de s'en débarrasser
    - dans une caisse de vaisselle cassée
    - dans un tambour crevé
    - sur un coussin moisi
    - sous un tas de feuilles mortes
    - dans la hotte d'un colporteur
    - dans un carré de toile cirée
    - à côté d'un piège à rats désarmé
  table.loot.unidentified.history:
    - un évêque défroqué est à sa recherche
    - la guilde des voleurs offre une prime pour l'avoir
    - son dernier propriétaire est mort de rire
    - deux universités rivales s'en disputent la propriété
    - sa possession est punie de la corde
    - un collectionneur de la capitale en donnerait une maison
    - une enfant du village voisin en rêve chaque nuit
    - sa place était dans le tombeau d'un général
    - un ordre de chevaliers a juré sa destruction
    - un ermite connaît le reste de son histoire
    - un baron comptait en faire la dot de sa fille
    - les archives royales attestent sa perte en mer
    - un faussaire en a tiré trois copies sans valeur
    - un innocent croupit en prison à cause de sa disparition
    - une ballade célèbre raconte son histoire tout de travers
    - un colporteur gobelin regrette amèrement sa vente
    - une prophétie annonce sa présence au prochain sacre
    - un temple pardonnerait n'importe quel péché contre sa restitution
    - celui qui en avait la garde compte revenir ce soir
    - une ambassade étrangère se renseigne discrètement à son sujet
    - neuf propriétaires se sont succédé cette année
    - une ancienne aventurière a perdu un bras pour l'obtenir
    - deux familles s'entretuent à son sujet depuis un siècle
    - un vampire a passé une annonce pour en faire l'achat
    - le seul livre qui en parle est enchaîné dans une abbaye
    - un collecteur d'impôts suit sa piste depuis des années
    - une capitaine pirate estime y avoir droit
    - une troupe de comédiens lui a fait passer la frontière
    - l'astrologue de la cour nie son existence
    - un antiquaire aveugle saurait l'identifier au toucher
    - deux immortels ont parié sur son sort
    - une alchimiste mourante voudrait y jeter un dernier regard
    - les druides y voient la cause des mauvaises récoltes
    - une banque croit l'avoir en gage dans ses coffres
    - sa vente aux enchères est déjà organisée, en secret
    - une femme masquée s'en enquiert dans toutes les auberges
generators:
  table.loot:
    locale: fr
    fields:
      coins: >-
        {% set gold, silver, copper = roll('2d6') - 5, roll('4d20'), roll('3d100') %}
        {% if gold > 0 %} {{ gold }} {{ 'pièce'|plural(gold) }} d'or, {% endif %}
        {{ silver }} {{ 'pièce'|plural(silver) }} d'argent et {{ copper }} {{ 'pièce'|plural(copper) }} de cuivre
      gems: >-
        {% for gem in pick('table.loot.gem', between(0, 3)) %}
        {{ gem|article('indefinite') }} {{ pick('table.loot.gem.condition', not: gem.never ?? [])|agree(gem) }}
        ({{ roll(gem.value) * 10 }} pièces d'argent){{ loop.last ? '' : ',' }}
        {% else %} aucune gemme {% endfor %}
      art: >-
        {% if roll('1d3') == 1 %} {% set piece = pick('table.loot.art') %} {% set value = roll(piece.value) * 10 %}
        {% else %} {% set piece, value = pick('table.loot.art.humble'), roll('2d4') %} {% endif %}
        {{ piece }} représentant {{ pick('table.loot.art.subject') }} ({{ value }} pièces d'argent)
      unidentified: { generate: table.loot.unidentified }
  table.loot.unidentified:
    locale: fr
    # Une variable n'est que du texte : les boucles parcourent une liste pour retrouver une entrée.
    vars:
      look: >-
        {% set item = pick('table.loot.unidentified') %}{{ item.rare is defined and between(1, 8) > 1 ? '' : item }}
      sort: "{{ look == '' ? pick('table.loot.unidentified.guise').tags.sort|first }}"
      secret: "{{ sort ? pick('table.loot.unidentified.secret', where: {sort: [sort, 'any']}) }}"
    fields:
      looks_like: >-
        {% if secret %}
        {{ pick('table.loot.unidentified.guise', where: {sort: sort}) }}, {{ pick('table.loot.unidentified.setting') }}
        {% else %} {{ look }} {% endif %}
      really_is: >-
        {% if secret %} {{ secret }} ; {{ pick('table.loot.unidentified.history') }} {% else %}
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.really_is }}{% endfor %}
        {% endif %}
      clue: >-
        {% if secret %}
        {% for item in pick('table.loot.unidentified.secret', 10000) %}{{ item.text == secret ? item.clue }}{% endfor %}
        {% else %}
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.clue }}{% endfor %}
        {% endif %}
