# Qui le groupe rencontre : combien, à quoi faire, à quelle distance et de quelle humeur. Fixez la valeur d'état
#   terrain  forest, road, hills, swamp, ruins ou underground
# La créature dépend du terrain, et `count` donne ses dés. Sa nature (folk, beast ou uncanny) décide de l'activité, à
# l'infinitif, et de l'attitude, un adjectif au masculin qui s'accorde, suivi d'un détail invariable. Une activité ou une
# distance marquée `any` convient partout. Une tournure (`frame`) fait une phrase de WHO, DOING et WHERE ; son champ
# `several` sert au pluriel, et BUSY y devient « occupé », accordé. Un nouveau terrain demande au moins une créature,
# et une place dans les `values` de l'état.
lists:
  table.encounter.creature:
    - { text: pèlerin, gender: m, count: 2d6, tags: { kind: folk, terrain: road } }
    - { text: colporteuse, gender: f, count: 1d3, tags: { kind: folk, terrain: [road, hills] } }
    - { text: péager, gender: m, count: 1d4+1, tags: { kind: folk, terrain: road } }
    - { text: saltimbanque, gender: m, count: 1d6+1, tags: { kind: folk, terrain: road } }
    - { text: brigand, gender: m, count: 2d4, tags: { kind: folk, terrain: [road, forest, hills] } }
    - { text: déserteur, gender: m, count: 1d6, tags: { kind: folk, terrain: [road, swamp, ruins] } }
    - { text: chevalière errante, gender: f, count: "1", tags: { kind: folk, terrain: road } }
    - { text: charbonnier, gender: m, count: 1d4, tags: { kind: folk, terrain: forest } }
    - { text: braconnière, gender: f, count: 1d3, tags: { kind: folk, terrain: [forest, swamp] } }
    - { text: herboriste, gender: f, count: 1d2, tags: { kind: folk, terrain: [forest, swamp] } }
    - { text: gobelin, gender: m, count: 2d4, tags: { kind: folk, terrain: [forest, ruins, underground] } }
    - { text: bergère, gender: f, count: 1d3, tags: { kind: folk, terrain: hills } }
    - { text: prospecteur, gender: m, count: 1d4, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: ogresse, gender: f, count: 1d2, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: tourbier, gender: m, count: 1d4, tags: { kind: folk, terrain: swamp } }
    - { text: contrebandière, gender: f, count: 1d6, tags: { kind: folk, terrain: [swamp, underground] } }
    - { text: pilleur de tombes, gender: m, count: 1d4+1, tags: { kind: folk, terrain: [ruins, underground] } }
    - { text: érudite, gender: f, count: 1d2, tags: { kind: folk, terrain: ruins } }
    - { text: mineur, gender: m, count: 2d4, tags: { kind: folk, terrain: underground } }
    - { text: mercenaire, gender: m, count: 1d6, tags: { kind: folk, terrain: [road, hills, ruins] } }
    - { text: rétameur, gender: m, count: 1d2, tags: { kind: folk, terrain: [road, forest, swamp] } }
    - { text: forçat évadé, gender: m, count: 1d4, tags: { kind: folk, terrain: [forest, swamp, underground] } }
    - { text: chasseuse de primes, gender: f, count: 1d3, tags: { kind: folk, terrain: [road, swamp, ruins] } }
    - { text: arpenteuse, gender: f, count: 1d3, tags: { kind: folk, terrain: [hills, swamp, underground] } }
    - { text: moine, gender: m, count: 1d6, tags: { kind: folk, terrain: [road, hills, ruins] } }
    - { text: kobold, gender: m, count: 2d4, tags: { kind: folk, terrain: [ruins, underground] } }
    - { text: adepte masquée, gender: f, count: 1d6, tags: { kind: folk, terrain: [forest, ruins, underground] } }
    - { text: troll, gender: m, count: 1d2, tags: { kind: folk, terrain: [forest, hills, swamp] } }
    - { text: réfugiée, gender: f, count: 2d6, tags: { kind: folk, terrain: [road, swamp, ruins] } }
    - { text: éclaireuse du roi, gender: f, count: 1d3, tags: { kind: folk, terrain: [road, forest, hills] } }
    - { text: nain, gender: m, count: 1d6, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: loup, gender: m, count: 2d4, tags: { kind: beast, terrain: [forest, hills] } }
    - { text: sanglier, gender: m, count: 1d4, tags: { kind: beast, terrain: [forest, swamp] } }
    - { text: ourse, gender: f, count: 1d2, tags: { kind: beast, terrain: [forest, hills, underground] } }
    - { text: cerf blanc, gender: m, count: "1", tags: { kind: beast, terrain: forest } }
    - { text: chien errant, gender: m, count: 2d4, tags: { kind: beast, terrain: [road, ruins] } }
    - { text: mule échappée, gender: f, count: 1d3, tags: { kind: beast, terrain: road } }
    - { text: cheval sans cavalier, gender: m, count: 1d3, tags: { kind: beast, terrain: [road, hills] } }
    - { text: griffon, gender: m, count: 1d2, tags: { kind: beast, terrain: hills } }
    - { text: chèvre sauvage, gender: f, count: 2d6, tags: { kind: beast, terrain: [hills, ruins] } }
    - { text: crocodile, gender: m, count: 1d3, tags: { kind: beast, terrain: swamp } }
    - { text: crapaud géant, gender: m, count: 1d4, tags: { kind: beast, terrain: [swamp, underground] } }
    - { text: loutre noire, gender: f, count: 1d4+1, tags: { kind: beast, terrain: swamp } }
    - { text: araignée géante, gender: f, count: 1d4, tags: { kind: beast, terrain: [forest, ruins, underground] } }
    - { text: rat géant, gender: m, count: 2d6, tags: { kind: beast, terrain: [ruins, underground, swamp] } }
    - { text: chacal, gender: m, count: 1d4, tags: { kind: beast, terrain: ruins } }
    - { text: salamandre aveugle, gender: f, count: 1d4, tags: { kind: beast, terrain: underground } }
    - { text: renard, gender: m, count: 1d2, tags: { kind: beast, terrain: [road, forest, ruins] } }
    - { text: lynx, gender: m, count: 1d2, tags: { kind: beast, terrain: [forest, hills, ruins] } }
    - { text: blaireau, gender: m, count: 1d3, tags: { kind: beast, terrain: [road, forest, underground] } }
    - { text: vouivre, gender: f, count: "1", tags: { kind: beast, terrain: [hills, swamp, ruins] } }
    - { text: scarabée géant, gender: m, count: 1d6, tags: { kind: beast, terrain: [forest, swamp, underground] } }
    - { text: cochon sauvage, gender: m, count: 1d6, tags: { kind: beast, terrain: [road, swamp] } }
    - { text: basilic, gender: m, count: "1", tags: { kind: beast, terrain: [ruins, underground] } }
    - { text: singe savant, gender: m, count: 1d3, tags: { kind: beast, terrain: [road, forest, ruins] } }
    - { text: lézard géant, gender: m, count: 1d4, tags: { kind: beast, terrain: [hills, swamp, underground] } }
    - { text: carcajou, gender: m, count: 1d2, tags: { kind: beast, terrain: [forest, hills] } }
    - { text: épouvantail vivant, gender: m, count: 1d2, tags: { kind: uncanny, terrain: road } }
    - { text: fantôme, gender: m, count: 1d3, tags: { kind: uncanny, terrain: [road, hills, ruins] } }
    - { text: dryade, gender: f, count: 1d3, tags: { kind: uncanny, terrain: forest } }
    - { text: effigie d'osier, gender: f, count: 1d2, tags: { kind: uncanny, terrain: [forest, swamp] } }
    - { text: géant de pierre, gender: m, count: "1", tags: { kind: uncanny, terrain: [hills, underground] } }
    - { text: noyée, gender: f, count: 1d4, tags: { kind: uncanny, terrain: swamp } }
    - { text: sorcière, gender: f, count: "1", tags: { kind: uncanny, terrain: [swamp, hills] } }
    - { text: squelette, gender: m, count: 2d4, tags: { kind: uncanny, terrain: [ruins, underground] } }
    - { text: gargouille, gender: f, count: 1d3, tags: { kind: uncanny, terrain: ruins } }
    - { text: automate de bronze, gender: m, count: 1d2, tags: { kind: uncanny, terrain: [ruins, underground] } }
    - { text: ombre sans maître, gender: f, count: 1d3, tags: { kind: uncanny, terrain: [forest, road, underground] } }
    - { text: chevalier sans tête, gender: m, count: "1", tags: { kind: uncanny, terrain: [road, forest, hills] } }
    - { text: goule, gender: f, count: 1d4, tags: { kind: uncanny, terrain: [swamp, ruins, underground] } }
    - { text: changelin, gender: m, count: 1d3, tags: { kind: uncanny, terrain: [road, forest, hills] } }
    - { text: golem d'argile, gender: m, count: 1d2, tags: { kind: uncanny, terrain: [hills, swamp, underground] } }
    - { text: dame blanche, gender: f, count: "1", tags: { kind: uncanny, terrain: [road, swamp, ruins] } }
    - { text: diablotin, gender: m, count: 1d6, tags: { kind: uncanny, terrain: [road, forest, underground] } }
    - { text: statue vivante, gender: f, count: 1d2, tags: { kind: uncanny, terrain: [road, ruins] } }
    - { text: pleureuse spectrale, gender: f, count: "1", tags: { kind: uncanny, terrain: [hills, swamp] } }
  table.encounter.activity:
    - { text: enterrer un coffre à la hâte, tags: { kind: folk, terrain: any } }
    - { text: étudier une carte à l'envers, tags: { kind: folk, terrain: any } }
    - { text: préparer un repas pour vingt, tags: { kind: folk, terrain: any } }
    - { text: traîner une cloche emmaillotée de couvertures, tags: { kind: folk, terrain: any } }
    - { text: répéter des excuses, tags: { kind: folk, terrain: any } }
    - { text: compter des pièces dans une botte, tags: { kind: folk, terrain: any } }
    - { text: arracher une dent à un prisonnier, tags: { kind: folk, terrain: any } }
    - { text: brûler une pile de registres, tags: { kind: folk, terrain: any } }
    - { text: forcer la serrure d'un coffret, tags: { kind: folk, terrain: any } }
    - { text: interroger une oie, tags: { kind: folk, terrain: any } }
    - { text: bercer un nourrisson en pleurs, tags: { kind: folk, terrain: any } }
    - { text: tendre un piège démesuré, tags: { kind: folk, terrain: any } }
    - { text: transporter un vieillard endormi sur une porte, tags: { kind: folk, terrain: any } }
    - { text: gratter le blason d'un bouclier, tags: { kind: folk, terrain: any } }
    - { text: essayer des habits d'évêque, tags: { kind: folk, terrain: any } }
    - { text: poser une attelle à un inconnu, tags: { kind: folk, terrain: any } }
    - { text: chercher une bague à quatre pattes, tags: { kind: folk, terrain: any } }
    - { text: tailler des pieux par dizaines, tags: { kind: folk, terrain: any } }
    - { text: sortir une charrette du fossé, tags: { kind: folk, terrain: road } }
    - { text: retourner un poteau indicateur, tags: { kind: folk, terrain: road } }
    - { text: arracher un avis de recherche, tags: { kind: folk, terrain: road } }
    - { text: changer d'habits derrière un oratoire, tags: { kind: folk, terrain: road } }
    - { text: ramasser des lettres éparpillées par le vent, tags: { kind: folk, terrain: road } }
    - { text: enfumer un essaim dans un chêne creux, tags: { kind: folk, terrain: forest } }
    - { text: décrocher un filet où quelqu'un se débat, tags: { kind: folk, terrain: forest } }
    - { text: clouer le sceau du roi sur les plus vieux arbres, tags: { kind: folk, terrain: forest } }
    - { text: débiter en bûches une chaise à porteurs, tags: { kind: folk, terrain: forest } }
    - { text: dresser le bûcher d'un feu d'alarme, tags: { kind: folk, terrain: hills } }
    - { text: démonter un cairn pierre à pierre, tags: { kind: folk, terrain: hills } }
    - { text: faire des signaux avec un miroir, tags: { kind: folk, terrain: hills } }
    - { text: descendre un panier dans une crevasse, tags: { kind: folk, terrain: hills } }
    - { text: écoper une barque avec un casque, tags: { kind: folk, terrain: swamp } }
    - { text: déplacer les piquets qui balisent le gué, tags: { kind: folk, terrain: swamp } }
    - { text: tirer une armure de la vase, tags: { kind: folk, terrain: swamp } }
    - { text: apprendre à marcher sur des échasses, tags: { kind: folk, terrain: swamp } }
    - { text: recopier une épitaphe, tags: { kind: folk, terrain: ruins } }
    - { text: dessertir les yeux d'une statue, tags: { kind: folk, terrain: ruins } }
    - { text: compter des pas à partir d'un cadran solaire, tags: { kind: folk, terrain: ruins } }
    - { text: étendre du linge sur un trône renversé, tags: { kind: folk, terrain: ruins } }
    - { text: murer une galerie, tags: { kind: folk, terrain: underground } }
    - { text: enrouler une corde tranchée net, tags: { kind: folk, terrain: underground } }
    - { text: ranimer un pinson en cage, tags: { kind: folk, terrain: underground } }
    - { text: effacer des flèches tracées à la craie, tags: { kind: folk, terrain: underground } }
    - { text: fouiller un sac abandonné, tags: { kind: beast, terrain: any } }
    - { text: suivre une traînée de farine, tags: { kind: beast, terrain: any } }
    - { text: rôder autour d'une tente effondrée, tags: { kind: beast, terrain: any } }
    - { text: tourner autour d'un voyageur blessé, tags: { kind: beast, terrain: any } }
    - { text: mâchonner un étui à cartes, tags: { kind: beast, terrain: any } }
    - { text: pousser un tonnelet, tags: { kind: beast, terrain: any } }
    - { text: se débattre dans un collet, tags: { kind: beast, terrain: any } }
    - { text: somnoler sur un riche manteau, tags: { kind: beast, terrain: any } }
    - { text: fouiller une tombe fraîche, tags: { kind: beast, terrain: any } }
    - { text: laper une flaque de vin, tags: { kind: beast, terrain: any } }
    - { text: traîner une chaîne brisée, tags: { kind: beast, terrain: any } }
    - { text: reculer devant une chose invisible, tags: { kind: beast, terrain: any } }
    - { text: flairer un sac qui remue, tags: { kind: beast, terrain: any } }
    - { text: mettre un étendard en pièces, tags: { kind: beast, terrain: any } }
    - { text: écouter un enfant jouer de la flûte, tags: { kind: beast, terrain: any } }
    - { text: éparpiller les cendres d'un bivouac, tags: { kind: beast, terrain: any } }
    - { text: jouer avec une couronne cabossée, tags: { kind: beast, terrain: any } }
    - { text: dévorer un chargement de vivres renversé, tags: { kind: beast, terrain: road } }
    - { text: suivre un chariot sans cocher, tags: { kind: beast, terrain: road } }
    - { text: monter la garde près d'un berceau, tags: { kind: beast, terrain: road } }
    - { text: flairer le pied d'un gibet, tags: { kind: beast, terrain: road } }
    - { text: attendre sous un arbre où quelqu'un s'est réfugié, tags: { kind: beast, terrain: forest } }
    - { text: traîner les lambeaux d'un filet de chasse, tags: { kind: beast, terrain: forest } }
    - { text: dévorer les offrandes d'un autel moussu, tags: { kind: beast, terrain: forest } }
    - { text: déterrer un casque entre deux racines, tags: { kind: beast, terrain: forest } }
    - { text: boire à une source fumante, tags: { kind: beast, terrain: hills } }
    - { text: s'abriter sous un dolmen, tags: { kind: beast, terrain: hills } }
    - { text: traverser un éboulis tout frais, tags: { kind: beast, terrain: hills } }
    - { text: observer un cerf-volant que personne ne tient, tags: { kind: beast, terrain: hills } }
    - { text: patauger autour d'un carrosse englouti, tags: { kind: beast, terrain: swamp } }
    - { text: dériver sur un radeau de roseaux, tags: { kind: beast, terrain: swamp } }
    - { text: piller des nasses à anguilles, tags: { kind: beast, terrain: swamp } }
    - { text: suivre un feu follet, tags: { kind: beast, terrain: swamp } }
    - { text: se faire une litière de vieilles bannières, tags: { kind: beast, terrain: ruins } }
    - { text: gratter à une porte scellée, tags: { kind: beast, terrain: [ruins, underground] } }
    - { text: boire à une vasque qui ne tarit jamais, tags: { kind: beast, terrain: ruins } }
    - { text: tenir tête à un miroir fêlé, tags: { kind: beast, terrain: ruins } }
    - { text: grignoter des champignons luisants, tags: { kind: beast, terrain: underground } }
    - { text: tirer sur une corde qui se perd dans le noir, tags: { kind: beast, terrain: underground } }
    - { text: lécher le sel de la paroi, tags: { kind: beast, terrain: underground } }
    - { text: mettre le couvert pour des convives morts depuis longtemps, tags: { kind: uncanny, terrain: any } }
    - { text: essayer les bottes d'un mort, tags: { kind: uncanny, terrain: any } }
    - { text: creuser une tombe par membre du groupe, tags: { kind: uncanny, terrain: any } }
    - { text: remonter une horloge sans aiguilles, tags: { kind: uncanny, terrain: any } }
    - { text: jouer aux osselets avec des dents, tags: { kind: uncanny, terrain: any } }
    - { text: balancer un berceau vide, tags: { kind: uncanny, terrain: any } }
    - { text: découdre une robe de mariée, tags: { kind: uncanny, terrain: any } }
    - { text: danser sans musique, tags: { kind: uncanny, terrain: any } }
    - { text: tracer un grand cercle de sel, tags: { kind: uncanny, terrain: any } }
    - { text: écrire cent fois le même nom, tags: { kind: uncanny, terrain: any } }
    - { text: prendre les mesures d'un voyageur endormi, tags: { kind: uncanny, terrain: any } }
    - { text: enterrer un miroir, tags: { kind: uncanny, terrain: any } }
    - { text: dresser une porte sans mur, tags: { kind: uncanny, terrain: any } }
    - { text: peser des plumes et des pièces d'or, tags: { kind: uncanny, terrain: any } }
    - { text: moucher une rangée de cierges, tags: { kind: uncanny, terrain: any } }
    - { text: astiquer une armure vide, tags: { kind: uncanny, terrain: any } }
    - { text: filer des toiles d'araignée, tags: { kind: uncanny, terrain: any } }
    - { text: attendre une diligence disparue depuis des années, tags: { kind: uncanny, terrain: road } }
    - { text: compter les empreintes dans la poussière, tags: { kind: uncanny, terrain: road } }
    - { text: emporter une borne, tags: { kind: uncanny, terrain: road } }
    - { text: faire tourner en rond un enfant perdu, tags: { kind: uncanny, terrain: forest } }
    - { text: suspendre des clés aux branches, tags: { kind: uncanny, terrain: forest } }
    - { text: recoudre l'entaille d'un hêtre, tags: { kind: uncanny, terrain: forest } }
    - { text: crier des noms pour éprouver l'écho, tags: { kind: uncanny, terrain: hills } }
    - { text: frapper à la porte d'un tumulus, tags: { kind: uncanny, terrain: hills } }
    - { text: remettre un menhir dans l'alignement, tags: { kind: uncanny, terrain: hills } }
    - { text: sonner la cloche d'une chapelle engloutie, tags: { kind: uncanny, terrain: swamp } }
    - { text: allumer des lanternes sous l'eau, tags: { kind: uncanny, terrain: swamp } }
    - { text: laver un linceul brodé au nom d'un des héros, tags: { kind: uncanny, terrain: swamp } }
    - { text: relever la garde devant une porte écroulée, tags: { kind: uncanny, terrain: ruins } }
    - { text: balayer une salle sans toit, tags: { kind: uncanny, terrain: ruins } }
    - { text: recomposer une mosaïque, tags: { kind: uncanny, terrain: ruins } }
    - { text: trier des ossements par taille, tags: { kind: uncanny, terrain: underground } }
    - { text: peindre des étoiles sur la voûte, tags: { kind: uncanny, terrain: underground } }
    - { text: écouter à une fissure du sol, tags: { kind: uncanny, terrain: underground } }
  table.encounter.distance:
    - { text: à une douzaine de pas, tags: { terrain: any } }
    - { text: à portée de voix, tags: { terrain: any } }
    - { text: à une longueur de lance, tags: { terrain: any } }
    - { text: assez loin sur la gauche, tags: { terrain: any } }
    - { text: à vingt pas sur la droite, tags: { terrain: any } }
    - { text: en plein milieu du passage, tags: { terrain: any } }
    - { text: un peu en arrière, tags: { terrain: any } }
    - { text: presque hors de vue, tags: { terrain: any } }
    - { text: à portée d'arbalète, tags: { terrain: any } }
    - { text: à quelques enjambées, tags: { terrain: any } }
    - { text: au seul endroit où l'on pourrait camper, tags: { terrain: any } }
    - { text: soixante pas plus loin, tags: { terrain: any } }
    - { text: à deux pas à peine, tags: { terrain: any } }
    - { text: à bonne distance, tags: { terrain: any } }
    - { text: "non loin, dans un coin d'ombre", tags: { terrain: any } }
    - { text: droit devant, tags: { terrain: any } }
    - { text: un peu à l'écart, tags: { terrain: any } }
    - { text: juste après le tournant, tags: { terrain: road } }
    - { text: "à cent pas, au carrefour", tags: { terrain: road } }
    - { text: à l'autre bout d'un pont étroit, tags: { terrain: road } }
    - { text: "à un quart de lieue, bien en vue", tags: { terrain: road } }
    - { text: derrière la prochaine haie, tags: { terrain: road } }
    - { text: au prochain gué, tags: { terrain: [road, swamp] } }
    - { text: "au loin, en haut de la côte", tags: { terrain: [road, hills] } }
    - { text: au bord du champ voisin, tags: { terrain: road } }
    - { text: "à dix pas, derrière les fougères", tags: { terrain: forest } }
    - { text: de l'autre côté d'une clairière, tags: { terrain: forest } }
    - { text: "à une portée d'arc, entre les troncs", tags: { terrain: forest } }
    - { text: "tout près, derrière un houx", tags: { terrain: forest } }
    - { text: juste derrière un arbre abattu, tags: { terrain: forest } }
    - { text: sur l'autre rive d'un ruisseau, tags: { terrain: [forest, hills] } }
    - { text: au fond d'un vallon tout proche, tags: { terrain: [forest, hills] } }
    - { text: "à quarante pas, parmi les bouleaux", tags: { terrain: forest } }
    - { text: sur la crête voisine, tags: { terrain: hills } }
    - { text: à vingt pas en contrebas, tags: { terrain: hills } }
    - { text: "à un jet de pierre, par-delà un ravin", tags: { terrain: hills } }
    - { text: "à quelques pas, dans une trouée de brume", tags: { terrain: hills } }
    - { text: sur une corniche en surplomb, tags: { terrain: [hills, ruins, underground] } }
    - { text: "à trois pas, dans le brouillard", tags: { terrain: swamp } }
    - { text: par-delà une étendue d'eau noire, tags: { terrain: swamp } }
    - { text: "à trente pas, parmi les joncs", tags: { terrain: swamp } }
    - { text: "au loin, sur la vasière", tags: { terrain: swamp } }
    - { text: sur un îlot tout proche, tags: { terrain: swamp } }
    - { text: au bout d'un ponton vermoulu, tags: { terrain: swamp } }
    - { text: "tout près, au pied d'un saule mort", tags: { terrain: swamp } }
    - { text: juste derrière un mur branlant, tags: { terrain: ruins } }
    - { text: au fond d'une cour envahie d'orties, tags: { terrain: ruins } }
    - { text: "un étage plus bas, sous le dallage crevé", tags: { terrain: ruins } }
    - { text: tout au bout d'une colonnade, tags: { terrain: ruins } }
    - { text: au bas du prochain escalier, tags: { terrain: [ruins, underground] } }
    - { text: juste au-delà d'une arche, tags: { terrain: [ruins, underground] } }
    - { text: "tout près, derrière une grille rouillée", tags: { terrain: [ruins, underground] } }
    - { text: à la limite du halo des torches, tags: { terrain: underground } }
    - { text: juste après le prochain coude, tags: { terrain: underground } }
    - { text: de l'autre côté d'un gouffre, tags: { terrain: underground } }
    - { text: "dans une caverne, quarante pieds plus bas", tags: { terrain: underground } }
  table.encounter.attitude:
    - { text: cordial, detail: et en quête de nouvelles, tags: { kind: folk } }
    - { text: méfiant, detail: mais un troc reste possible, tags: { kind: folk } }
    - { text: hostile, detail: à moins qu'on n'y mette le prix, tags: { kind: folk } }
    - { text: soulagé, detail: car le groupe passe pour le renfort attendu, tags: { kind: folk } }
    - { text: terrifié, detail: car on raconte des horreurs sur le groupe, tags: { kind: folk } }
    - { text: gêné, detail: au point de payer pour qu'on se taise, tags: { kind: folk } }
    - { text: aimable, detail: sans doute pour gagner du temps, tags: { kind: folk } }
    - { text: désespéré, detail: au point de promettre n'importe quoi, tags: { kind: folk } }
    - { text: soupçonneux, detail: et les questions vont pleuvoir, tags: { kind: folk } }
    - { text: ivre, detail: au point de lâcher un secret, tags: { kind: folk } }
    - { text: épuisé, detail: et un repas serait le bienvenu, tags: { kind: folk } }
    - { text: hautain, detail: mais la flatterie fera merveille, tags: { kind: folk } }
    - { text: perdu, detail: sans vouloir l'avouer, tags: { kind: folk } }
    - { text: inquiet, detail: car des poursuivants approchent, tags: { kind: folk } }
    - { text: cupide, detail: et l'équipement du groupe fait envie, tags: { kind: folk } }
    - { text: querelleur, detail: et le moindre prétexte suffira, tags: { kind: folk } }
    - { text: affamé, detail: et un peu de nourriture ferait diversion, tags: { kind: beast } }
    - { text: nerveux, detail: et le moindre bruit sèmerait la panique, tags: { kind: beast } }
    - { text: agressif, detail: et il faudra faire un détour ou se battre, tags: { kind: beast } }
    - { text: curieux, detail: au point de suivre le groupe des heures durant, tags: { kind: beast } }
    - { text: indifférent, detail: tant qu'on garde ses distances, tags: { kind: beast } }
    - { text: apprivoisé, detail: au point d'obéir à un coup de sifflet, tags: { kind: beast } }
    - { text: furieux, detail: à cause d'une vieille pointe de flèche, tags: { kind: beast } }
    - { text: joueur, detail: mais sans aucune douceur, tags: { kind: beast } }
    - { text: blessé, detail: et toute approche sera risquée, tags: { kind: beast } }
    - { text: repu, detail: au point de ne bouger qu'à regret, tags: { kind: beast } }
    - { text: vigilant, detail: car des petits se cachent tout près, tags: { kind: beast } }
    - { text: effrayé, detail: mais pas par le groupe, tags: { kind: beast } }
    - { text: effronté, detail: et tout ce qui brille risque de disparaître, tags: { kind: beast } }
    - { text: hébété, detail: tant que personne ne prononce un nom, tags: { kind: uncanny } }
    - { text: courtois, detail: à la mode d'un autre siècle, tags: { kind: uncanny } }
    - { text: menaçant, detail: surtout envers qui porte du fer, tags: { kind: uncanny } }
    - { text: triste, detail: et un peu d'aide ne serait pas de refus, tags: { kind: uncanny } }
    - { text: respectueux, detail: comme devant une tête couronnée, tags: { kind: uncanny } }
    - { text: transi, detail: et la moindre flamme ferait un bon appât, tags: { kind: uncanny } }
    - { text: impatient, detail: comme si le groupe avait des années de retard, tags: { kind: uncanny } }
    - { text: amusé, detail: et une énigme servira de péage, tags: { kind: uncanny } }
    - { text: offensé, detail: à cause d'une très vieille promesse, tags: { kind: uncanny } }
    - { text: désorienté, detail: au point d'ignorer en quelle année l'on est, tags: { kind: uncanny } }
    - { text: jaloux, detail: surtout de ce qui a le sang chaud, tags: { kind: uncanny } }
    - { text: serviable, detail: pour un prix à fixer plus tard, tags: { kind: uncanny } }
  table.encounter.frame:
    - { text: "WHERE, WHO est en train de DOING", several: "WHERE, WHO sont en train de DOING" }
    - WHERE, on voit WHO DOING
    - WHERE, le groupe surprend WHO à DOING
    - { text: "WHERE, WHO est BUSY à DOING", several: "WHERE, WHO sont BUSY à DOING" }
    - { text: "WHERE, WHO continue à DOING", several: "WHERE, WHO continuent à DOING" }
    - le groupe découvre, WHERE, WHO en train de DOING
    - voici, WHERE, WHO BUSY à DOING
    - les héros aperçoivent, WHERE, WHO BUSY à DOING
    - WHERE, on peut observer WHO en train de DOING
    - WHERE, les héros voient WHO DOING
    - { text: "WHERE, WHO a commencé à DOING", several: "WHERE, WHO ont commencé à DOING" }
    - { text: "WHO est là, WHERE, à DOING", several: "WHO sont là, WHERE, à DOING" }
generators:
  table.encounter:
    locale: fr
    state:
      terrain: { start: road, values: [road, forest, hills, swamp, ruins, underground] }
    templates: >-
      {% set creature = pick('table.encounter.creature', where: {terrain: state.terrain}) %}
      {% set count = roll(creature.count) %}
      {% set activity = pick('table.encounter.activity', where: {kind: creature.tags.kind, terrain: [state.terrain, 'any']}) %}
      {% set distance = pick('table.encounter.distance', where: {terrain: [state.terrain, 'any']}) %}
      {% set attitude = pick('table.encounter.attitude', where: {kind: creature.tags.kind}) %}
      {% set frame = pick('table.encounter.frame') %}
      {% set numbers = ['zéro', 'un', 'deux', 'trois', 'quatre', 'cinq', 'six', 'sept', 'huit', 'neuf', 'dix', 'onze', 'douze'] %}
      {% set who = count == 1 ? creature|article('indefinite')
        : (numbers[count] ?? "pas moins de #{count}") ~ ' ' ~ creature|plural(count) %}
      {% set frame = count > 1 ? frame.several ?? frame : frame %}
      {{ frame|replace({WHO: who, 'de DOING': "de #{activity}"|elide, DOING: activity, WHERE: distance,
        BUSY: 'occupé'|agree(creature, count > 1)})|upper_first }}.
      {{ creature.gender == 'f' ? 'Elle' : 'Il' }}{{ count > 1 ? 's' }}
      {{ (count > 1 ? ['semblent', 'paraissent', "ont l'air"] : ['semble', 'paraît', "a l'air"])[between(0, 2)] }}
      {{ attitude|agree(creature, count > 1) }}, {{ attitude.detail }}.
