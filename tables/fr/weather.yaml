# Le temps d'une journée. Chaque résultat est le lendemain du précédent. À régler dans l'état ou par `with` :
#   season   spring, summer, autumn ou winter
#   climate  temperate, cold, arid ou tropical
# Deux autres servent de mémoire. `sky` se tire d'après celui de la veille, et `warmth`, l'écart à la normale en degrés,
# dérive un peu chaque jour. La température est la plus haute du jour, en degrés Celsius ; à 0 ou moins, il neige.
# La description est une phrase sur le ciel, puis une sur ce qu'on ressent. Aucune ne suppose une saison ni un paysage,
# et seule une tempête parle du vent.
lists:
  # La température normale, et le régime de la saison : humide (`damp`) ou sec (`dry`).
  table.weather.normal.by-season:
    - { text: "13", rains: damp, tags: { climate: temperate, season: spring } }
    - { text: "23", rains: damp, tags: { climate: temperate, season: summer } }
    - { text: "12", rains: damp, tags: { climate: temperate, season: autumn } }
    - { text: "3", rains: damp, tags: { climate: temperate, season: winter } }
    - { text: "2", rains: damp, tags: { climate: cold, season: spring } }
    - { text: "14", rains: damp, tags: { climate: cold, season: summer } }
    - { text: "1", rains: damp, tags: { climate: cold, season: autumn } }
    - { text: "-11", rains: damp, tags: { climate: cold, season: winter } }
    - { text: "27", rains: dry, tags: { climate: arid, season: spring } }
    - { text: "37", rains: dry, tags: { climate: arid, season: summer } }
    - { text: "28", rains: dry, tags: { climate: arid, season: autumn } }
    - { text: "16", rains: dry, tags: { climate: arid, season: winter } }
    - { text: "30", rains: damp, tags: { climate: tropical, season: spring } }
    - { text: "30", rains: damp, tags: { climate: tropical, season: summer } }
    - { text: "29", rains: damp, tags: { climate: tropical, season: autumn } }
    - { text: "27", rains: dry, tags: { climate: tropical, season: winter } }
  # Le ciel du jour, selon celui de la veille (`after`). Le premier jour vient après `nothing`.
  table.weather.change.by-sky:
    - { text: clear, weight: 5, tags: { rains: damp, after: nothing } }
    - { text: cloudy, weight: 5, tags: { rains: damp, after: nothing } }
    - { text: overcast, weight: 4, tags: { rains: damp, after: nothing } }
    - { text: fog, weight: 1, tags: { rains: damp, after: nothing } }
    - { text: rain, weight: 4, tags: { rains: damp, after: nothing } }
    - { text: storm, weight: 1, tags: { rains: damp, after: nothing } }
    - { text: clear, weight: 10, tags: { rains: damp, after: clear } }
    - { text: cloudy, weight: 7, tags: { rains: damp, after: clear } }
    - { text: overcast, weight: 1, tags: { rains: damp, after: clear } }
    - { text: fog, weight: 2, tags: { rains: damp, after: clear } }
    - { text: clear, weight: 6, tags: { rains: damp, after: cloudy } }
    - { text: cloudy, weight: 6, tags: { rains: damp, after: cloudy } }
    - { text: overcast, weight: 5, tags: { rains: damp, after: cloudy } }
    - { text: rain, weight: 3, tags: { rains: damp, after: cloudy } }
    - { text: cloudy, weight: 4, tags: { rains: damp, after: [overcast, fog] } }
    - { text: overcast, weight: 5, tags: { rains: damp, after: [overcast, fog] } }
    - { text: fog, weight: 2, tags: { rains: damp, after: [overcast, fog] } }
    - { text: rain, weight: 7, tags: { rains: damp, after: [overcast, fog] } }
    - { text: storm, weight: 2, tags: { rains: damp, after: [overcast, fog] } }
    - { text: cloudy, weight: 8, tags: { rains: damp, after: [rain, storm] } }
    - { text: overcast, weight: 4, tags: { rains: damp, after: [rain, storm] } }
    - { text: fog, weight: 1, tags: { rains: damp, after: [rain, storm] } }
    - { text: rain, weight: 5, tags: { rains: damp, after: [rain, storm] } }
    - { text: storm, weight: 2, tags: { rains: damp, after: [rain, storm] } }
    - { text: clear, weight: 13, tags: { rains: dry, after: [nothing, clear] } }
    - { text: cloudy, weight: 7, tags: { rains: dry, after: [nothing, clear] } }
    - { text: clear, weight: 9, tags: { rains: dry, after: cloudy } }
    - { text: cloudy, weight: 6, tags: { rains: dry, after: cloudy } }
    - { text: overcast, weight: 4, tags: { rains: dry, after: cloudy } }
    - { text: storm, weight: 1, tags: { rains: dry, after: cloudy } }
    - { text: cloudy, weight: 10, tags: { rains: dry, after: [overcast, fog] } }
    - { text: overcast, weight: 5, tags: { rains: dry, after: [overcast, fog] } }
    - { text: rain, weight: 3, tags: { rains: dry, after: [overcast, fog] } }
    - { text: storm, weight: 2, tags: { rains: dry, after: [overcast, fog] } }
    - { text: cloudy, weight: 6, tags: { rains: dry, after: [rain, storm] } }
    - { text: overcast, weight: 4, tags: { rains: dry, after: [rain, storm] } }
  # Le nom d'un ciel, ce qu'il ajoute à la température, et l'air (`air`) dont parle la seconde phrase.
  table.weather.kind.by-scene:
    - { text: ciel dégagé, degrees: 2, air: dry, tags: { scene: clear } }
    - { text: éclaircies, degrees: 1, air: dry, tags: { scene: cloudy } }
    - { text: ciel couvert, degrees: 0, air: dry, tags: { scene: overcast } }
    - { text: brouillard, degrees: -1, air: fog, tags: { scene: fog } }
    - { text: pluie, degrees: -1, air: wet, tags: { scene: rain } }
    - { text: tempête, degrees: -2, air: wet, tags: { scene: storm } }
    - { text: neige, air: wet, tags: { scene: snow } }
    - { text: tempête de neige, air: wet, tags: { scene: blizzard } }
    - { text: tempête de poussière, air: dust, tags: { scene: dust } }
  table.weather.wind.by-sky:
    - { text: nul, tags: { sky: [clear, cloudy, overcast, fog] } }
    - { text: faible, weight: 3, tags: { sky: [clear, cloudy, overcast, fog, rain] } }
    - { text: modéré, weight: 2, tags: { sky: [clear, cloudy, overcast, rain] } }
    - { text: fort, tags: { sky: [cloudy, overcast, rain] } }
    - { text: violent, tags: { sky: storm } }
  table.weather.view.by-scene:
    - { text: Pas un nuage d'un horizon à l'autre, tags: { scene: clear } }
    - { text: Le soleil se lève tout blanc dans un ciel vide, tags: { scene: clear } }
    - { text: L'air est si limpide que les lointains semblent à une heure de marche, tags: { scene: clear } }
    - { text: Une lune pâle s'attarde dans le bleu du matin, tags: { scene: clear } }
    - { text: "Un petit nuage se montre vers midi, puis se ravise", tags: { scene: clear } }
    - { text: "La lumière est dure, et chaque ombre nettement découpée", tags: { scene: clear } }
    - { text: Le léger voile de l'aube cède la place à un soleil sans partage, tags: { scene: clear } }
    - { text: "Le ciel, d'un bleu profond, tourne au vert à la tombée du jour", tags: { scene: clear } }
    - { text: À un jour sans nuages succède une nuit criblée d'étoiles, tags: { scene: clear } }
    - { text: Le moindre métal brille au soleil à des lieues à la ronde, tags: { scene: clear } }
    - { text: Des rapaces tournent très haut dans un ciel nu, tags: { scene: clear } }
    - { text: "Il fait grand beau, de l'aube jaune au couchant de cuivre", tags: { scene: clear } }
    - { text: "Quelques fils blancs, très haut, rayent seuls l'azur", tags: { scene: clear } }
    - { text: "Le soleil éblouit, et chacun va les yeux plissés", tags: { scene: clear } }
    - { text: L'étoile du matin tarde à quitter un ciel sans tache, tags: { scene: clear } }
    - { text: Le ciel semble balayé de frais, tags: { scene: clear } }
    - { text: Le soleil a tout le ciel pour lui, tags: { scene: clear } }
    - { text: "Le soleil ne faiblit pas, des longues ombres du matin à celles du soir", tags: { scene: clear } }
    - { text: L'ombre des nuages glisse tout le jour sur le sol, tags: { scene: cloudy } }
    - { text: "Des nuages blancs s'entassent l'après-midi, sans suite", tags: { scene: cloudy } }
    - { text: Le soleil va et vient, tags: { scene: cloudy } }
    - { text: La grisaille du matin se déchire en pans de bleu, tags: { scene: cloudy } }
    - { text: De petits nuages s'alignent comme des écailles de poisson, tags: { scene: cloudy } }
    - { text: Des rais de soleil tombent entre de lents nuages, tags: { scene: cloudy } }
    - { text: "La matinée est claire, puis des nuages arrivent de l'ouest", tags: { scene: cloudy } }
    - { text: Un halo cerne le soleil dans un ciel laiteux, tags: { scene: cloudy } }
    - { text: Un banc de nuages campe à l'horizon sans approcher, tags: { scene: cloudy } }
    - { text: Des nuages en lambeaux s'embrasent au couchant, tags: { scene: cloudy } }
    - { text: Des nuages à fond plat défilent comme une flotte, tags: { scene: cloudy } }
    - { text: "Un nuage noir menace une heure durant, puis s'éloigne", tags: { scene: cloudy } }
    - { text: De hauts nuages s'effilochent en queues de cheval, tags: { scene: cloudy } }
    - { text: "Les nuages cachent le lever du soleil, puis se dispersent", tags: { scene: cloudy } }
    - { text: Des tours de nuages se dressent çà et là dans le bleu, tags: { scene: cloudy } }
    - { text: Le ciel n'est qu'une plaque d'étain, tags: { scene: overcast } }
    - { text: Des nuages bas cachent tout ce qui dépasse, tags: { scene: overcast } }
    - { text: Le soleil n'est qu'une tache plus pâle dans le gris, tags: { scene: overcast } }
    - { text: Il fait à peine plus clair à midi qu'à l'aube, tags: { scene: overcast } }
    - { text: De lourds nuages pendent tout le jour sans crever, tags: { scene: overcast } }
    - { text: "Sous un ciel blanc et plat, rien ne fait d'ombre", tags: { scene: overcast } }
    - { text: "Les nuages s'étirent en longs sillons, comme un labour", tags: { scene: overcast } }
    - { text: "Le couvercle de nuages ne se soulève qu'au soir, sur un trait rouge", tags: { scene: overcast } }
    - { text: Un jour terne s'achève sur une nuit sans étoiles, tags: { scene: overcast } }
    - { text: Les nuages s'épaississent d'heure en heure, tags: { scene: overcast } }
    - { text: Une lumière sourde ôte sa couleur à toute chose, tags: { scene: overcast } }
    - { text: Le ciel a le gris de la laine brute, tags: { scene: overcast } }
    - { text: Le brouillard efface tout au-delà de vingt pas, tags: { scene: fog } }
    - { text: La brume emplit chaque creux et refuse de se lever, tags: { scene: fog } }
    - { text: Le brouillard s'éclaircit à midi pour mieux retomber, tags: { scene: fog } }
    - { text: Des bancs de brouillard vont et viennent sans prévenir, tags: { scene: fog } }
    - { text: Une bruine fine tombe de l'aube au soir, tags: { scene: rain } }
    - { text: "La pluie tombe, régulière, sans faire mine de cesser", tags: { scene: rain } }
    - { text: Les averses se suivent d'heure en heure, tags: { scene: rain } }
    - { text: "La matinée, d'abord sèche, finit sous des trombes d'eau", tags: { scene: rain } }
    - { text: "La pluie s'arrête plusieurs fois, juste assez pour donner espoir", tags: { scene: rain } }
    - { text: De gris rideaux de pluie traversent le pays, tags: { scene: rain } }
    - { text: Une forte pluie faiblit vers le soir et laisse un arc-en-ciel, tags: { scene: rain } }
    - { text: De grosses gouttes tambourinent pendant des heures, tags: { scene: rain } }
    - { text: "Il pleut dès avant le réveil, et plus fort à midi", tags: { scene: rain } }
    - { text: La pluie vient si doucement qu'on est trempé avant d'y prendre garde, tags: { scene: rain } }
    - { text: "À une ondée brutale, au point du jour, succèdent des heures de crachin", tags: { scene: rain } }
    - { text: "Plus d'une fois, il pleut et fait soleil en même temps", tags: { scene: rain } }
    - { text: "Le tonnerre approche toute la matinée, puis le ciel crève", tags: { scene: storm } }
    - { text: Les rafales couchent la pluie à l'horizontale, tags: { scene: storm } }
    - { text: La foudre frappe coup sur coup sous des torrents de pluie, tags: { scene: storm } }
    - { text: Des bourrasques de pluie et de grêle arrachent tout ce qui tient mal, tags: { scene: storm } }
    - { text: "Le ciel vire au violet, et le vent s'abat avec la pluie", tags: { scene: storm } }
    - { text: De gros flocons tombent sans relâche, tags: { scene: snow } }
    - { text: Une neige fine comme farine tombe d'un ciel bas, tags: { scene: snow } }
    - { text: Les averses de neige se succèdent tout le jour, tags: { scene: snow } }
    - { text: La neige commence à midi et monte aux chevilles avant la nuit, tags: { scene: snow } }
    - { text: Un grésil serré crépite sur les capuchons, tags: { scene: snow } }
    - { text: La neige de la nuit tombe encore au matin, tags: { scene: snow } }
    - { text: Un ciel jaunâtre lâche sa neige peu à peu, tags: { scene: snow } }
    - { text: Il neige si dru que l'horizon a disparu, tags: { scene: snow } }
    - { text: "La neige, chassée par le vent, confond la terre et le ciel", tags: { scene: blizzard } }
    - { text: Un vent hurlant entasse la neige en congères, tags: { scene: blizzard } }
    - { text: "La tourmente retombe un instant, puis reprend de plus belle", tags: { scene: blizzard } }
    - { text: Un mur de poussière se dresse à l'horizon et s'abat dans l'heure, tags: { scene: dust } }
    - { text: Le vent de sable réduit le soleil à une pièce rouge, tags: { scene: dust } }
    - { text: Le vent soulève la terre et la charrie tout le jour, tags: { scene: dust } }
  # `freezing` va jusqu'à 0, `cold` de 1 à 9, `mild` de 10 à 16, `warm` de 17 à 23, et `hot` commence à 24.
  table.weather.feel.by-air:
    - { text: Les outres gèlent si on ne les porte pas sous le manteau, tags: { air: dry, heat: freezing } }
    - { text: Le sol sonne comme du fer sous les pas, tags: { air: dry, heat: freezing } }
    - { text: L'haleine se change en givre sur les écharpes et les barbes, tags: { air: dry, heat: freezing } }
    - { text: Le métal nu brûle la main qui le touche, tags: { air: dry, heat: freezing } }
    - { text: Il faut dégeler le pain avant de le couper, tags: { air: dry, heat: freezing } }
    - { text: Aucun piquet de tente n'entre dans le sol, tags: { air: dry, heat: freezing } }
    - { text: Il faut casser la glace pour faire boire les bêtes, tags: { air: dry, heat: freezing } }
    - { text: L'encre gèle au bout de la plume, tags: { air: dry, heat: freezing } }
    - { text: Les chevaux hésitent sur des ornières dures comme pierre, tags: { air: dry, heat: freezing } }
    - { text: Les bottes laissées dehors sont raides comme du bois, tags: { air: dry, heat: freezing } }
    - { text: Le givre tient tout le jour dans les coins d'ombre, tags: { air: dry, heat: freezing } }
    - { text: Qui dormira sans feu cette nuit risque de ne pas se réveiller, tags: { air: dry, heat: freezing } }
    - { text: Le bois éclate de froid avec un bruit de fouet, tags: { air: dry, heat: freezing } }
    - { text: La première bouffée d'air fait mal aux dents, tags: { air: dry, heat: freezing } }
    - { text: Le vin se prend en paillettes dans la cruche, tags: { air: dry, heat: freezing } }
    - { text: Les cordes sont raides comme des perches, tags: { air: dry, heat: freezing } }
    - { text: Les enfants glissent sur la moindre flaque gelée, tags: { air: dry, heat: freezing } }
    - { text: Les fossoyeurs doivent faire du feu avant de creuser, tags: { air: dry, heat: freezing } }
    - { text: Les doigts gourds peinent sur les boucles et les lacets, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Personne ne reste longtemps immobile, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Le bois de chauffage se vend le double, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Les chevaux fument à chaque halte, tags: { air: dry, heat: [freezing, cold] } }
    - { text: "Les oiseaux se taisent, gonflés en boule", tags: { air: dry, heat: [freezing, cold] } }
    - { text: Les sentinelles battent la semelle près du brasero, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Une boisson chaude vaut tous les détours, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Le froid trouve chaque trou du manteau, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Les nez coulent et les oreilles piquent, tags: { air: dry, heat: [freezing, cold] } }
    - { text: Rien ne décide les chats à quitter l'âtre, tags: { air: dry, heat: [freezing, cold] } }
    - { text: "Les voyageurs passent, emmitouflés jusqu'aux yeux", tags: { air: dry, heat: [freezing, cold] } }
    - { text: La faim pousse les bêtes sauvages près des maisons, tags: { air: dry, heat: [freezing, cold] } }
    - { text: La mince glace du matin a fondu à midi, tags: { air: dry, heat: cold } }
    - { text: L'haleine fume une bonne partie de la matinée, tags: { air: dry, heat: cold } }
    - { text: Se laver dehors demande du courage, tags: { air: dry, heat: cold } }
    - { text: La soupe refroidit entre la marmite et la bouche, tags: { air: dry, heat: cold } }
    - { text: Le froid monte à travers les semelles, tags: { air: dry, heat: cold } }
    - { text: La viande se gardera un jour ou deux de plus, tags: { air: dry, heat: cold } }
    - { text: L'air cru réveille les vieilles blessures, tags: { air: dry, heat: cold } }
    - { text: Un bon pas suffit à se réchauffer, tags: { air: dry, heat: [cold, mild] } }
    - { text: Les chiens tiennent la piste sans peine, tags: { air: dry, heat: [cold, mild] } }
    - { text: Un feu sera le bienvenu à la nuit, tags: { air: dry, heat: [cold, mild] } }
    - { text: La rosée a trempé tout ce qui a passé la nuit dehors, tags: { air: dry, heat: [cold, mild] } }
    - { text: "Pour une fois, l'armure n'est pas pénible à porter", tags: { air: dry, heat: [cold, mild] } }
    - { text: L'air sent la terre et le feu de bois, tags: { air: dry, heat: [cold, mild] } }
    - { text: L'air vif ouvre l'appétit, tags: { air: dry, heat: [cold, mild] } }
    - { text: "On met son manteau à l'aube, et on le porte sur le bras à midi", tags: { air: dry, heat: [mild, warm] } }
    - { text: C'est un jour à faire une longue étape, tags: { air: dry, heat: [mild, warm] } }
    - { text: Du linge sèche devant chaque maison, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les chevaux sont frais et d'humeur joueuse, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les gens sortent leur ouvrage sur le pas de la porte, tags: { air: dry, heat: [mild, warm] } }
    - { text: Une seule couverture suffira cette nuit, tags: { air: dry, heat: [mild, warm] } }
    - { text: Charrettes et colporteurs se pressent sur les routes, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les passants sifflent en chemin, tags: { air: dry, heat: [mild, warm] } }
    - { text: Quiconque a un toit à réparer est sur son échelle, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les enfants restent dehors jusqu'à ce qu'on vienne les chercher, tags: { air: dry, heat: [mild, warm] } }
    - { text: "L'eau des gués est fraîche, mais supportable", tags: { air: dry, heat: [mild, warm] } }
    - { text: Personne n'est d'accord sur le besoin d'un manteau, tags: { air: dry, heat: [mild, warm] } }
    - { text: Même les mules ont l'air contentes, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les vieux sortent leur banc pour une heure, tags: { air: dry, heat: [mild, warm] } }
    - { text: "Le gibier est de sortie, et les chasseurs aussi", tags: { air: dry, heat: [mild, warm] } }
    - { text: On met la literie à prendre l'air, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les sergents en profitent pour faire manœuvrer les recrues, tags: { air: dry, heat: [mild, warm] } }
    - { text: C'est un plaisir de manger dehors, tags: { air: dry, heat: [mild, warm] } }
    - { text: Maçons et charretiers abattent une pleine journée d'ouvrage, tags: { air: dry, heat: [mild, warm] } }
    - text: Les chiens suivent les voyageurs un bout de chemin, pour le plaisir
      tags: { air: dry, heat: [mild, warm] }
    - { text: Les aubergistes laissent leur porte grande ouverte, tags: { air: dry, heat: [mild, warm] } }
    - { text: Les fenêtres restent ouvertes tout le jour, tags: { air: dry, heat: [warm, hot] } }
    - { text: La halte de midi dure plus que prévu, tags: { air: dry, heat: [warm, hot] } }
    - { text: La moindre côte met en sueur, tags: { air: dry, heat: [warm, hot] } }
    - { text: Les insectes trouvent les vivres sitôt déballés, tags: { air: dry, heat: [warm, hot] } }
    - { text: Les marchés ferment tard, tags: { air: dry, heat: [warm, hot] } }
    - { text: Les outres sont vides dès midi, tags: { air: dry, heat: hot } }
    - { text: "Au bout d'une heure, l'armure est un supplice", tags: { air: dry, heat: hot } }
    - { text: "Les chiens, affalés, renoncent à aboyer", tags: { air: dry, heat: hot } }
    - { text: Les mouches ne laissent aucun répit aux chevaux, tags: { air: dry, heat: hot } }
    - { text: Le lait tourne avant le soir, tags: { air: dry, heat: hot } }
    - { text: Les gens sensés voyagent à l'aube et dorment l'après-midi, tags: { air: dry, heat: hot } }
    - { text: "On s'échauffe vite dans la file, devant chaque puits", tags: { air: dry, heat: hot } }
    - { text: Les pierres restent tièdes bien après la nuit tombée, tags: { air: dry, heat: hot } }
    - { text: Les chandelles ramollissent dans les sacs, tags: { air: dry, heat: hot } }
    - { text: Les chemises collent au dos, tags: { air: dry, heat: hot } }
    - { text: Les insectes stridulent sans trêve, tags: { air: dry, heat: hot } }
    - { text: Le moindre trou d'eau est plein d'enfants, tags: { air: dry, heat: hot } }
    - { text: Les sentinelles somnolent sur leur lance, tags: { air: dry, heat: hot } }
    - { text: Chaque tas de fumier se sent de loin, tags: { air: dry, heat: hot } }
    - { text: Il faut laisser souffler les bêtes toutes les heures, tags: { air: dry, heat: hot } }
    - { text: "Les serpents sont vifs, et mieux vaut regarder où l'on marche", tags: { air: dry, heat: hot } }
    - { text: Beaucoup dormiront dehors cette nuit, tags: { air: dry, heat: hot } }
    - { text: Les porteurs d'eau font leur prix, tags: { air: dry, heat: hot } }
    - { text: La sueur pique les yeux et rend les mains glissantes, tags: { air: dry, heat: hot } }
    - { text: "L'après-midi, plus rien ne se fait", tags: { air: dry, heat: hot } }
    - { text: Tout ce qui peut servir d'éventail en tient lieu, tags: { air: dry, heat: hot } }
    - { text: Les traces s'effacent en quelques minutes, tags: { air: wet, heat: freezing } }
    - { text: "Les roues ne servent plus à rien, et l'on sort les traîneaux", tags: { air: wet, heat: freezing } }
    - { text: On ne distingue la route du fossé qu'en y tombant, tags: { air: wet, heat: freezing } }
    - { text: Chaque lieue en vaut deux, tags: { air: wet, heat: freezing } }
    - { text: Les toits craquent sous le poids, tags: { air: wet, heat: freezing } }
    - { text: Les cils se collent de givre, tags: { air: wet, heat: freezing } }
    - { text: La neige s'agglutine sous les sabots des chevaux, tags: { air: wet, heat: freezing } }
    - { text: Il faut dégager les portes à la pelle, tags: { air: wet, heat: freezing } }
    - { text: "Les mains, gourdes et trempées, ne savent plus faire un nœud", tags: { air: wet, heat: cold } }
    - { text: Qui se mouille grelottera jusqu'au coucher, tags: { air: wet, heat: cold } }
    - { text: Une eau glacée s'insinue dans tous les cols, tags: { air: wet, heat: cold } }
    - { text: Les charrettes s'enfoncent jusqu'à l'essieu, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: L'eau monte d'heure en heure aux gués, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Aucun feu ne prend sans amadou bien sec, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Les cordes d'arc se détendent si on ne les abrite pas, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - text: Toutes les auberges sont pleines et sentent la laine mouillée
      tags: { air: wet, heat: [cold, mild, warm, hot] }
    - { text: Les traces de la veille sont effacées, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Cartes et lettres se gondolent au fond des sacs, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - text: Les sentinelles restent à l'abri et ne voient pas grand-chose
      tags: { air: wet, heat: [cold, mild, warm, hot] }
    - { text: Chaque toit révèle ses fuites, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Les cottes de mailles auront rouillé demain, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: La boue arrache leurs fers aux chevaux, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Le pain se détrempe dans les besaces, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Des inconnus se serrent sous le moindre porche, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Un manteau pèse bientôt autant qu'un enfant, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: On sort les tonneaux pour les remplir, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Chaque pente glisse comme du savon, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Les marchands plient leurs étals et rentrent chez eux, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Les caves commencent à prendre l'eau, tags: { air: wet, heat: [cold, mild, warm, hot] } }
    - { text: Grenouilles et escargots ont la route pour eux, tags: { air: wet, heat: [warm, hot] } }
    - { text: Tout sent la terre mouillée, tags: { air: wet, heat: [warm, hot] } }
    - { text: "L'eau, tiède comme un bain, ne rafraîchit personne", tags: { air: wet, heat: hot } }
    - { text: Le sol fume à chaque accalmie, tags: { air: wet, heat: hot } }
    - { text: Le cuir moisit presque à vue d'œil, tags: { air: wet, heat: hot } }
    - { text: Les voix semblent venir du mauvais côté, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: On a vite fait de tourner en rond, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - text: Chaque poteau ressemble à quelqu'un qui attend
      tags: { air: fog, heat: [freezing, cold, mild, warm, hot] }
    - text: On sonne les cloches pour guider les voyageurs
      tags: { air: fog, heat: [freezing, cold, mild, warm, hot] }
    - text: Les contrebandiers n'en demandaient pas tant
      tags: { air: fog, heat: [freezing, cold, mild, warm, hot] }
    - { text: Les archers n'ont plus rien à viser, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Une lanterne n'éclaire plus qu'elle-même, tags: { air: fog, heat: [freezing, cold, mild, warm, hot] } }
    - text: Les charretiers descendent et mènent leurs bêtes par la bride
      tags: { air: fog, heat: [freezing, cold, mild, warm, hot] }
    - { text: Nul ne sort sans un linge sur le visage, tags: { air: dust, heat: [freezing, cold, mild, warm, hot] } }
    - { text: Chaque bouchée crisse sous la dent, tags: { air: dust, heat: [freezing, cold, mild, warm, hot] } }
    - text: Les bêtes tournent le dos et refusent d'avancer
      tags: { air: dust, heat: [freezing, cold, mild, warm, hot] }
    - { text: "Le soir venu, la piste a disparu", tags: { air: dust, heat: [freezing, cold, mild, warm, hot] } }
generators:
  table.weather:
    locale: fr
    state:
      season: { start: spring, values: [spring, summer, autumn, winter] }
      climate: { start: temperate, values: [temperate, cold, arid, tropical] }
      sky:
        start: >-
          {% set asked = {climate: state.climate, season: state.season} %}
          {% set normal = pick('table.weather.normal.by-season', where: asked) %}
          {{ pick('table.weather.change.by-sky', where: {after: 'nothing', rains: normal.rains}) }}
        next: >-
          {% set asked = {climate: state.climate, season: state.season} %}
          {% set normal = pick('table.weather.normal.by-season', where: asked) %}
          {{ pick('table.weather.change.by-sky', where: {after: previous.sky, rains: normal.rains}) }}
        values: [clear, cloudy, overcast, fog, rain, storm]
      # Il perd chaque jour un tiers de sa valeur, ce qui le tient dans ses bornes.
      warmth:
        start: "{{ roll('2d5') - 6 }}"
        next: "{{ (previous.warmth * 2 / 3)|round + between(-2, 2) }}"
        min: -7
        max: 7
    vars:
      # La saison ou le climat d'un appelant peut différer de l'état : sa journée a donc son propre ciel.
      today: >-
        {% if season is defined or climate is defined %}
        {% set asked = {climate: climate ?? state.climate, season: season ?? state.season} %}
        {% set normal = pick('table.weather.normal.by-season', where: asked) %}
        {{ pick('table.weather.change.by-sky', where: {after: 'nothing', rains: normal.rains}) }}
        {% else %}{{ state.sky }}{% endif %}
      season: "{{ season ?? state.season }}"
      climate: "{{ climate ?? state.climate }}"
      degrees: >-
        {% set normal = pick('table.weather.normal.by-season', where: {climate: climate, season: season}) %}
        {{ normal.text + state.warmth + pick('table.weather.kind.by-scene', where: {scene: today}).degrees }}
      heat: >-
        {% if degrees <= 0 %}freezing{% elseif degrees < 10 %}cold{% elseif degrees < 17 %}mild
        {% elseif degrees < 24 %}warm{% else %}hot{% endif %}
      scene: >-
        {% if today == 'storm' and climate == 'arid' %}dust
        {% elseif today == 'storm' and heat == 'freezing' %}blizzard
        {% elseif today == 'rain' and heat == 'freezing' %}snow
        {% else %}{{ today }}{% endif %}
    fields:
      sky: "{{ pick('table.weather.kind.by-scene', where: {scene: scene}) }}"
      temperature: { template: "{{ degrees }}", type: number }
      wind: "{{ pick('table.weather.wind.by-sky', where: {sky: today}) }}"
      description: >-
        {% set air = pick('table.weather.kind.by-scene', where: {scene: scene}).air %}
        {{ pick('table.weather.view.by-scene', where: {scene: scene}) }}.
        {{ pick('table.weather.feel.by-air', where: {air: air, heat: heat}) }}.
