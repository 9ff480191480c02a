# Un objet magique : une forme et un pouvoir font son nom, une matière et une marque son apparence. Chaque usage coûte
# une charge. Une forme énumère ses matériaux possibles (`materials`). Une matière dont le `material` n'en fait pas
# partie cède la place à une facture (make) étiquetée de l'un d'eux ; une forme ou une matière qui ne nomme aucun
# matériau va avec tout. Pouvoirs, marques et manies doivent convenir à tout petit objet solide, masculin ou féminin
# (d'où « en os » et « l'objet », qui ne s'accordent pas avec la forme).
# Le texte d'un pouvoir termine le nom de l'objet, et son champ `effect` dit ce que fait une charge.
# Une manie marquée `rare: true` cède la place, cinq fois sur six, à une réaction suivie de n'importe quel déclencheur.
lists:
  table.magic-item.form:
    - { text: anneau, materials: [precious, iron, bone, stone, glass] }
    - { text: lanterne, materials: [brass, iron] }
    - { text: clé, materials: [iron, brass, bone, glass] }
    - { text: clochette, materials: [brass, precious, glass, clay] }
    - { text: peigne, materials: [bone, wood, precious, flat] }
    - { text: dague, materials: [iron, bone] }
    - { text: pion, materials: [bone, stone, turned, clay, glass] }
    - { text: gobelet, materials: [precious, glass, clay, turned, stone] }
    - { text: flûte, materials: [bone, turned, precious] }
    - { text: broche, materials: [precious, stone, flat, bone] }
    - { text: masque, materials: [wood, clay, flat, brass, precious] }
    - { text: dé à coudre, materials: [brass, precious, clay, bone] }
    - { text: cuillère, materials: [wood, bone, precious, brass] }
    - { text: baguette, materials: [wood, turned, bone, glass] }
    - { text: cor, materials: [brass, bone] }
    - { text: bracelet, materials: [precious, stone, bone, brass] }
    - { text: fuseau, materials: [wood, turned, bone] }
    - { text: fibule, materials: [brass, iron, precious, bone] }
    - { text: encrier, materials: [glass, clay, stone, brass] }
    - { text: amulette, materials: [stone, precious, bone, flat, clay] }
    - { text: tabatière, materials: [precious, wood, stone] }
    - { text: éperon, materials: [iron, brass, precious] }
    - { text: sifflet, materials: [bone, wood, brass, clay] }
    - { text: toupie, materials: [wood, turned, brass, stone] }
    - { text: bougeoir, materials: [brass, precious, clay, turned, iron] }
    - { text: épingle à cheveux, materials: [bone, precious, wood, stone] }
    - { text: dé à jouer, materials: [bone, stone, wood, glass] }
    - { text: cachet, materials: [brass, stone, precious, bone] }
    - { text: flasque, materials: [glass, clay, precious, brass] }
    - { text: écuelle, materials: [wood, turned, clay, brass, stone] }
    - { text: serpe, materials: [iron] }
    - { text: fer à cheval, materials: [iron] }
    - { text: hameçon, materials: [iron, bone, brass] }
    - { text: boucle d'oreille, materials: [precious, stone, glass] }
    - { text: figurine, materials: [clay, wood, stone, bone, brass] }
    - { text: pipe, materials: [clay, wood, bone] }
    - { text: hochet, materials: [wood, precious, bone] }
    - { text: médaillon, materials: [precious, brass, flat, stone] }
    - { text: pilon, materials: [stone, brass, turned] }
    - { text: diadème, materials: [precious, iron, brass] }
    - { text: cadenas, materials: [iron, brass] }
    - { text: œuf, materials: [stone, glass, clay, precious, turned] }
    - { text: encensoir, materials: [brass, precious, clay] }
    - { text: navette, materials: [wood, bone] }
    - { text: rasoir, materials: [iron] }
    - { text: pendule, materials: [stone, glass, brass, precious] }
    - { text: salière, materials: [precious, glass, clay, turned] }
    - { text: bouton, materials: [bone, brass, wood, flat, stone] }
  table.magic-item.power:
    - text: du Pique-Assiette
      effect: persuade n'importe quel hôte que votre nom figurait sur sa liste
    - text: des Nuits blanches
      effect: vous dispense de sommeil pour une nuit, pendant qu'une personne de votre choix dort pour deux
    - text: de la Marée basse
      effect: assèche vingt pas de rivière ou de lac, le temps de cent respirations
    - text: du Dernier Mot
      effect: fait répéter à un mort la dernière phrase qu'il a entendue
    - text: du Maçon patient
      effect: ouvre dans un mur un passage qui se referme pierre à pierre
    - text: de la Veille
      effect: montre une pièce telle qu'elle était hier à la même heure
    - text: du Bouc émissaire
      effect: reporte votre prochaine blessure sur le plus proche de vos biens
    - text: du Pissenlit
      effect: réduit jusqu'au soir le poids d'un fardeau à celui d'une miche de pain
    - text: de la Corneille
      effect: oblige un oiseau à répondre sans mentir à trois questions, contre un repas
    - text: de l'Âtre froid
      effect: éteint toute flamme à portée de voix et vous en garde la chaleur pour plus tard
    - text: du Péager
      effect: trace une ligne que nul ne peut franchir sans vous verser une obole
    - text: de l'Ombre buissonnière
      effect: envoie votre ombre écouter aux portes pendant une heure
    - text: du Lait tourné
      effect: donne, une heure durant, un goût aigre à chaque mensonge que vous entendez
    - text: du Ramoneur
      effect: change dix pas de fumée ou de brume en un escalier solide
    - text: de la Fausse Piste
      effect: fait partir vos empreintes dans une direction que vous n'avez pas prise
    - text: du Rétameur
      effect: répare jusqu'à minuit une chose brisée dans la journée
    - text: du Parent pauvre
      effect: vous donne un air si misérable que nul ne songe à vous voler ni à vous interroger
    - text: de l'Été soudain
      effect: donne à une plante dix ans de croissance en une minute
    - text: du Souffle coupé
      effect: suspend une chute tant que vous retenez votre respiration
    - text: du Passeur
      effect: fait voguer tout un jour une porte, une table ou un cercueil comme une barque
    - text: des Messes basses
      effect: porte douze mots à quiconque a déjà partagé votre table
    - text: de la Rouille
      effect: vieillit d'un siècle une serrure, un gond ou une lame
    - text: du Sosie
      effect: échange votre visage contre celui d'un complice, jusqu'à ce que l'un de vous s'endorme
    - text: du Chien fidèle
      effect: vous guide vers le vrai propriétaire de ce que vous tenez en main
    - text: de l'Usurier
      effect: vous apprend au sou près ce qu'une personne doit, et à qui
    - text: de la Taupe
      effect: vous fait nager dans la terre meuble sur cinquante pas
    - text: de la Marche forcée
      effect: fait parcourir à votre troupe une journée de route entre le crépuscule et minuit
    - text: de l'Écho tardif
      effect: capture un son et le relâche à l'heure de votre choix
    - text: de la Trêve
      effect: bloque au fourreau toutes les lames d'une salle, jusqu'à ce que quelqu'un en sorte
    - text: de la Disette
      effect: nourrit douze personnes avec un seul pain
    - text: de l'Araignée
      effect: vous laisse marcher aux murs tant que vous gardez le silence
    - text: du Truchement
      effect: vous prête pour un jour la langue maternelle de qui vous serre la main
    - text: de la Page blanche
      effect: efface la dernière minute de la mémoire d'un témoin
    - text: des Premières Gelées
      effect: trace un sentier de glace sur une eau dormante
    - text: du Trou de souris
      effect: vous réduit à la taille d'un pouce pendant un quart d'heure
    - text: de l'Ost fantôme
      effect: fait entendre une armée en marche, juste hors de vue
    - text: de la Garde-Malade
      effect: arrête un poison ou une fièvre jusqu'à l'aube suivante
    - text: de l'Autre Porte
      effect: fait donner une porte sur une autre, que vous avez franchie dans la journée
    - text: de la Hulotte
      effect: vous fait voir dans le noir toute une nuit, mais sans les couleurs
    - text: du Faux-Monnayeur
      effect: change pour une heure une poignée de gravier en écus
    - text: de l'Oie de garde
      effect: vous réveille si quelqu'un entre dans votre camp avec de mauvaises intentions
    - text: du Bon Vent
      effect: fait souffler le vent d'où vous voulez pendant une demi-journée
    - text: de la Gargouille
      effect: vous pétrifie pour une durée fixée d'avance, sans vous ôter l'ouïe
    - text: du Sourcier
      effect: indique l'eau potable la plus proche
    - text: de la Lettre brûlée
      effect: reconstitue une page à partir d'une pincée de ses cendres
    - text: du Songe
      effect: vous introduit dans le rêve d'un dormeur dont vous savez le nom
    - text: de l'Ancre
      effect: empêche quiconque de vous pousser ou de vous soulever pendant une minute
    - text: de la Farandole
      effect: fait danser tous ceux qui vous entourent aussi longtemps que vous dansez
    - text: de l'Escamoteur
      effect: retire un objet du monde jusqu'à ce que vous le réclamiez
    - text: des Vieux Murs
      effect: fait dire à une bâtisse combien de personnes elle abrite
    - text: de la Salamandre
      effect: vous protège des flammes le temps de vingt battements de cœur
    - text: de la Doublure
      effect: laisse à votre place un double capable de hocher la tête et de dire trois phrases
    - text: du Marais
      effect: noie une rue ou une clairière dans un épais brouillard
    - text: du Parjure
      effect: scelle une promesse et marque au front celui qui la trahit
    - text: du Fauconnier
      effect: vous prête les yeux d'un oiseau que vous apercevez
    - text: de la Débandade
      effect: défait tous les nœuds, lacets et sangles à dix pas à la ronde
    - text: du Bon Gîte
      effect: dresse une cabane où brûle un bon feu, et qui disparaît au matin
    - text: du Juste Retour
      effect: renvoie à son tireur le prochain projectile qui vous vise
    - text: de la Berceuse
      effect: endort une bête, pourvu qu'elle tienne dans une grange
    - text: du Fardeau partagé
      effect: répartit les blessures d'une personne entre tous ceux qui y consentent
    - text: du Pêcheur de perles
      effect: fait durer une heure une seule goulée d'air
    - text: de la Fausse Aurore
      effect: éclaire le ciel une minute et fait chanter tous les coqs
    - text: du Bœuf
      effect: vous donne la force de dix hommes, le temps d'un seul effort
    - text: de la Lucarne
      effect: rend un pan de mur transparent comme une vitre
  table.magic-item.look:
    - { text: en os jauni, material: bone }
    - { text: en bronze mangé de vert-de-gris, material: brass }
    - { text: en verre noir où rien ne se reflète, material: glass }
    - { text: en bois flotté, material: wood }
    - { text: en monnaies fondues dont on devine encore les profils, material: precious }
    - { text: en ambre d'un seul tenant, material: stone }
    - { text: en porcelaine recollée à l'or, material: clay }
    - { text: en fer tombé du ciel, material: iron }
    - { text: en glace qui ne fond jamais, material: glass }
    - { text: en argent terni, material: precious }
    - { text: en fines écailles de poisson, material: bone }
    - { text: en fer-blanc maquillé en or, material: precious }
    - { text: en corail rouge, material: stone }
    - { text: en laque bleu scarabée, material: wood }
    - { text: en ardoise fine comme une coquille d'œuf, material: flat }
    - { text: en cire dure comme l'acier, material: stone }
    - { text: en chêne noir des tourbières, material: turned }
    - { text: en nacre laiteuse, material: stone }
    - { text: en argile rouge tirée d'une tombe, material: clay }
    - { text: en cuivre toujours humide de rosée, material: brass }
  table.magic-item.make:
    - { text: en acier bleui, tags: { material: iron } }
    - { text: en fer tiré des barreaux d'une prison, tags: { material: iron } }
    - { text: en acier moiré comme une eau courante, tags: { material: iron } }
    - { text: en fer noir toujours tiède, tags: { material: iron } }
    - { text: en acier provenant d'une épée brisée, tags: { material: iron } }
    - { text: en fer couvert d'une rouille veloutée, tags: { material: iron } }
    - { text: en acier poli comme un miroir, tags: { material: iron } }
    - { text: en clous de cercueil reforgés, tags: { material: iron } }
    - { text: en laiton repêché dans une épave, tags: { material: brass } }
    - { text: en bronze provenant d'une statue abattue, tags: { material: brass } }
    - { text: en cuivre incrusté d'émail bleu, tags: { material: brass } }
    - { text: en laiton cabossé et noir de suie, tags: { material: brass } }
    - { text: en or rose, tags: { material: precious } }
    - { text: en argent ciselé de feuilles de lierre, tags: { material: precious } }
    - { text: en étain mat, tags: { material: precious } }
    - { text: en vermeil dédoré par l'usage, tags: { material: precious } }
    - { text: en or pâle comme du beurre, tags: { material: precious } }
    - { text: en bois de frêne foudroyé, tags: { material: wood } }
    - { text: en bois de pommier qui bourgeonne encore au printemps, tags: { material: wood } }
    - { text: en bois de potence, tags: { material: wood } }
    - { text: en noyer vermoulu, tags: { material: wood } }
    - { text: en cèdre encore odorant, tags: { material: wood } }
    - { text: en ébène cerclée d'argent, tags: { material: turned } }
    - { text: en buis couleur de miel, tags: { material: turned } }
    - { text: en ivoire de morse, tags: { material: bone } }
    - { text: en bois de cerf blanc, tags: { material: bone } }
    - { text: en dent de serpent de mer, tags: { material: bone } }
    - { text: en os qui luit faiblement la nuit, tags: { material: bone } }
    - { text: en jade laiteux, tags: { material: stone } }
    - { text: en jais poli, tags: { material: stone } }
    - { text: en lapis pailleté d'or, tags: { material: stone } }
    - { text: en pierre criblée de minuscules fossiles, tags: { material: stone } }
    - { text: en cristal où flotte une fumée, tags: { material: glass } }
    - { text: en verre vert semé de bulles, tags: { material: glass } }
    - { text: en verre qui prend la couleur du ciel, tags: { material: glass } }
    - { text: en faïence bleue craquelée, tags: { material: clay } }
    - { text: en grès où se voient les doigts du potier, tags: { material: clay } }
    - { text: en écaille de tortue mouchetée, tags: { material: flat } }
    - { text: en écaille de dragon, tags: { material: flat } }
  table.magic-item.mark:
    - avec sept noms gravés dont six sont rayés
    - avec l'étiquette d'un prêteur sur gages
    - avec une dent de lait sertie sur le côté
    - avec un petit œil qui reste clos le jour
    - avec des armoiries royales à demi limées
    - avec une brûlure en forme de main
    - avec une mèche grise nouée tout autour
    - avec une inscription qui fuit sous le doigt
    - avec de profondes traces de morsure
    - avec le tracé d'une côte inconnue
    - avec un brin de mousse vivante dans une fêlure
    - avec une monture qui a perdu sa pierre
    - avec le sceau de plomb d'un temple
    - avec une rangée d'encoches qui s'allonge chaque printemps
    - avec un ruban de noces défraîchi
    - avec un poinçon daté de l'an prochain
    - avec une veine qui bat faiblement
    - avec des excuses gravées en tout petit
    - avec un coquillage impossible à décoller
    - avec un creux usé par des doigts inquiets
    - avec un labyrinthe tracé en rouge
    - avec un filet de fumée qui s'en échappe
    - avec une petite lune qui suit les phases de la vraie
    - avec une tache de sang qui revient quand on l'essuie
    - avec un numéro d'inventaire peint dessous
    - avec des initiales enlacées dans un cœur
    - avec une plume de geai attachée par un crin
    - avec une fissure d'où filtre un peu de lumière
    - avec un petit visage qui vieillit d'année en année
    - avec trois maillons d'une chaîne rompue
    - avec un trou de serrure où aucune clé n'entre
    - avec une frise de lièvres en pleine course
    - avec une toile d'araignée retissée chaque nuit
    - avec une prière écrite à l'envers
    - avec une réparation maladroite au fil de pêche
    - avec une constellation piquée à l'aiguille
    - avec une coulure de cire noire sur le flanc
    - avec l'éraflure laissée par une flèche
    - avec un serpent peint qui change de posture
    - avec cinq notes de musique gravées à la pointe
    - avec du sable du désert dans le moindre recoin
    - avec une promesse de récompense en trois langues
    - avec un unique grenat pareil à une goutte de vin
    - avec un papillon de nuit qui ne s'en éloigne jamais
    - avec la devise d'un régiment, mal orthographiée
    - avec un gland de soie verte
    - avec l'empreinte d'une main à six doigts
    - avec un cheval dessiné par un enfant
  table.magic-item.quirk:
    - { text: L'objet fredonne quand quelqu'un s'apprête à partir, rare: true }
    - { text: Les chats suivent son porteur à distance respectueuse, rare: true }
    - { text: L'objet n'obéit que si on le lui demande poliment, rare: true }
    - { text: Chaque usage blanchit une mèche de son porteur, rare: true }
    - { text: On ne retrouve jamais l'objet tout à fait là où on l'a laissé, rare: true }
    - { text: Son porteur rêve des corvées d'un ancien propriétaire, rare: true }
    - { text: Une odeur de pain chaud s'en dégage à l'approche du danger, rare: true }
    - { text: L'objet s'alourdit devant les créanciers de son porteur, rare: true }
    - { text: L'objet ronfle doucement entre deux usages, rare: true }
    - { text: "Après chaque usage, son porteur ne peut que chuchoter pendant une heure", rare: true }
    - { text: L'objet boude toute une journée si on lui préfère une autre magie, rare: true }
    - { text: Les enfants savent toujours à quoi sert l'objet, rare: true }
    - { text: De l'eau salée en suinte dans les lieux consacrés, rare: true }
    - { text: Son ombre est celle d'une chose bien plus grande, rare: true }
    - { text: "Dès qu'on le pose, l'objet glisse vers le nord", rare: true }
    - { text: Une bruine se met à tomber dans l'heure qui suit chaque usage, rare: true }
    - { text: "L'objet ne se vend pas : il se donne ou se perd au jeu", rare: true }
    - { text: L'objet répète d'un ton sceptique le dernier mot de son porteur, rare: true }
    - { text: Le reflet de son porteur a toujours un temps de retard, rare: true }
    - { text: L'objet regagne une charge à chaque enterrement, rare: true }
    - { text: "Après chaque usage, son porteur perd le goût jusqu'à l'aube", rare: true }
    - { text: L'objet hurle si on le laisse tomber, rare: true }
    - { text: Son porteur ne sait plus refuser de se resservir à table, rare: true }
    - { text: "Il faut border l'objet chaque soir, sans quoi il refuse de servir le lendemain", rare: true }
    - { text: Chaque usage change la couleur des yeux de son porteur, rare: true }
    - { text: Les pies lui apportent de menues offrandes, rare: true }
    - { text: Quiconque voit l'objet jure que sa grand-mère avait le même, rare: true }
    - { text: "Après chaque usage, son porteur parle un moment en vers", rare: true }
    - { text: Le lait tourne dans toute maison où l'objet passe la nuit, rare: true }
    - { text: L'objet n'agit que tenu de la main gauche, rare: true }
    - { text: Son porteur laisse des empreintes de chèvre, rare: true }
    - { text: Chaque usage coûte à son porteur un souvenir sans importance, rare: true }
  table.magic-item.reaction:
    - L'objet se couvre de givre
    - L'objet devient brûlant
    - L'objet ronronne
    - L'objet glousse
    - L'objet pousse un gros soupir
    - L'objet luit d'un vert maladif
    - L'objet sent le chien mouillé
    - L'objet fait un tic-tac d'horloge
    - L'objet devient invisible une minute
    - L'objet se met à trembler
    - L'objet éternue
    - L'objet crache des étincelles bleues
    - L'objet se pare d'une petite fleur blanche
    - L'objet se colle à tout ce qu'il touche
    - L'objet s'élève de quelques pouces
    - L'objet rosit
    - L'objet marmonne dans une langue oubliée
    - L'objet sue du miel
    - L'objet attire toutes les mouches des environs
    - L'objet embaume la violette
    - L'objet tinte comme une cloche lointaine
    - L'objet double de poids
    - L'objet se couvre d'un fin duvet
    - L'objet crie le nom d'un maître défunt
    - L'objet cherche à se cacher
    - L'objet sème un peu de cendre
    - L'objet fait entendre un bruit de ressac
    - L'objet ramollit comme de la pâte
    - L'objet gronde
    - L'objet compte à rebours à mi-voix
    - L'objet vire au noir d'encre
    - L'objet stridule comme un grillon
    - L'objet empeste le soufre
    - L'objet attrape le hoquet
    - L'objet se hérisse de petites épines
    - L'objet joue un petit air martial
    - L'objet palpite comme un cœur
    - L'objet rétrécit de moitié
    - L'objet toussote
    - L'objet s'enveloppe de brume
    - L'objet lâche un bêlement
    - L'objet devient glissant comme du savon
    - L'objet sanglote tout bas
    - L'objet projette un petit arc-en-ciel
    - L'objet se couvre de taches
    - L'objet se tortille
    - L'objet bâille
    - L'objet bourdonne comme une guêpe prisonnière
  table.magic-item.trigger:
    - quand son porteur ment
    - dans l'heure qui précède un orage
    - sur le coup de minuit
    - chaque fois que de l'argent change de mains
    - en présence d'une personne de sang royal
    - au passage d'un cours d'eau
    - quand on prononce le nom complet de son porteur
    - près d'une tombe sans nom
    - dès qu'une lame sort du fourreau
    - quand son porteur est suivi
    - au premier rayon de lune
    - quand quelqu'un tombe amoureux à proximité
    - si quelqu'un chante faux
    - quand son porteur saute un repas
    - quand on entre dans une maison inconnue
    - quand on jette un sort dans les parages
    - chaque fois que quelqu'un prête serment
    - à l'approche d'un prêtre
    - quand son porteur reçoit un compliment
    - si on l'abandonne dans le noir
    - quand le sang coule
    - à chaque carrefour
    - au contact d'un inconnu
    - quand son porteur se trompe de chemin
    - à moins de dix pas d'un magot caché
    - quand un nourrisson pleure
    - chaque fois qu'on verse du vin
    - au chant du coq
    - quand son porteur essaie de passer inaperçu
    - devant un miroir
    - quand on demande son prix
    - si une porte claque
    - quand son porteur perd au jeu
    - quand des loups rôdent
    - juste après chaque usage
    - quand on dit du mal d'un mort
    - au moment où son porteur s'endort
    - quand deux amis se disputent
    - près de toute personne déguisée
    - au bout d'une semaine d'inaction
    - chaque fois que quelqu'un s'excuse
    - quand son porteur a peur
    - dès qu'on descend sous terre
    - sous le regard d'un cheval
generators:
  table.magic-item:
    locale: fr
    vars:
      # Une variable n'est que du texte : une pile garde l'entrée entière pour l'apparence.
      form: "{% set entry = pick('table.magic-item.form') %}{{ push('table.magic-item.form', entry) }}{{ entry }}"
    fields:
      name: >-
        {% set power = pick('table.magic-item.power') %}
        {{ form|upper_first }} {{ power }} : {{ power.effect }}.
      appearance: >-
        {% set materials = (stack('table.magic-item.form')|last).materials ?? [] %}{{ pop('table.magic-item.form') }}
        {% set look = pick('table.magic-item.look') %}
        {% if materials and look.material is defined and look.material not in materials %}
        {% set look = pick('table.magic-item.make', where: {material: materials}) %}
        {% endif %}
        {{ look|upper_first }}, {{ pick('table.magic-item.mark') }}.
      quirk: >-
        {% set habit = pick('table.magic-item.quirk') %}
        {% if habit.rare is defined and between(1, 6) > 1 %}
        {{ pick('table.magic-item.reaction') }} {{ pick('table.magic-item.trigger') }}.
        {% else %} {{ habit }}. {% endif %}
      charges: "{{ roll('1d6+1') }}"
