# Qui le groupe rencontre : combien, à quoi faire, à quelle distance et de quelle humeur. Fixez la valeur d'état
#   terrain  forest, road, hills, swamp, ruins ou underground
# La créature dépend du terrain, et `count` donne ses dés. Sa nature (folk, beast ou uncanny) décide de l'activité, à
# l'infinitif, et de l'attitude, un adjectif au masculin qui s'accorde, suivi d'un détail invariable. Une activité
# marquée `any` convient partout. Un nouveau terrain demande au moins une créature, une distance, et une place
# dans les `values` de l'état.
lists:
  table.encounter.creature:
    - { text: pèlerin, gender: m, count: 2d6, tags: { kind: folk, terrain: road } }
    - { text: colporteuse, gender: f, count: 1d3, tags: { kind: folk, terrain: [road, hills] } }
    - { text: péager, gender: m, count: 1d4+1, tags: { kind: folk, terrain: road } }
    - { text: saltimbanque, gender: m, count: 1d6+1, tags: { kind: folk, terrain: road } }
    - { text: brigand, gender: m, count: 2d4, tags: { kind: folk, terrain: [road, forest, hills] } }
    - { text: déserteur, gender: m, count: 1d6, tags: { kind: folk, terrain: [road, swamp, ruins] } }
    - { text: chevalière errante, plural: chevalières errantes, gender: f, count: "1", tags: { kind: folk, terrain: road } }
    - { text: charbonnier, gender: m, count: 1d4, tags: { kind: folk, terrain: forest } }
    - { text: braconnière, gender: f, count: 1d3, tags: { kind: folk, terrain: [forest, swamp] } }
    - { text: herboriste, gender: f, count: 1d2, tags: { kind: folk, terrain: [forest, swamp] } }
    - { text: gobelin, gender: m, count: 2d4, tags: { kind: folk, terrain: [forest, ruins, underground] } }
    - { text: bergère, gender: f, count: 1d3, tags: { kind: folk, terrain: hills } }
    - { text: prospecteur, gender: m, count: 1d4, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: ogresse, gender: f, count: 1d2, tags: { kind: folk, terrain: [hills, underground] } }
    - { text: tourbier, gender: m, count: 1d4, tags: { kind: folk, terrain: swamp } }
    - { text: contrebandière, gender: f, count: 1d6, tags: { kind: folk, terrain: [swamp, underground] } }
    - { text: pilleur de tombes, plural: pilleurs de tombes, gender: m, count: 1d4+1, tags: { kind: folk, terrain: [ruins, underground] } }
    - { text: érudite, gender: f, count: 1d2, tags: { kind: folk, terrain: ruins } }
    - { text: mineur, gender: m, count: 2d4, tags: { kind: folk, terrain: underground } }
    - { text: loup, gender: m, count: 2d4, tags: { kind: beast, terrain: [forest, hills] } }
    - { text: sanglier, gender: m, count: 1d4, tags: { kind: beast, terrain: [forest, swamp] } }
    - { text: ourse, gender: f, count: 1d2, tags: { kind: beast, terrain: [forest, hills, underground] } }
    - { text: cerf blanc, plural: cerfs blancs, gender: m, count: "1", tags: { kind: beast, terrain: forest } }
    - { text: chien errant, plural: chiens errants, gender: m, count: 2d4, tags: { kind: beast, terrain: [road, ruins] } }
    - { text: mule échappée, plural: mules échappées, gender: f, count: 1d3, tags: { kind: beast, terrain: road } }
    - { text: cheval sans cavalier, plural: chevaux sans cavalier, gender: m, count: 1d3, tags: { kind: beast, terrain: [road, hills] } }
    - { text: griffon, gender: m, count: 1d2, tags: { kind: beast, terrain: hills } }
    - { text: chèvre sauvage, plural: chèvres sauvages, gender: f, count: 2d6, tags: { kind: beast, terrain: [hills, ruins] } }
    - { text: crocodile, gender: m, count: 1d3, tags: { kind: beast, terrain: swamp } }
    - { text: crapaud géant, plural: crapauds géants, gender: m, count: 1d4, tags: { kind: beast, terrain: [swamp, underground] } }
    - { text: loutre noire, plural: loutres noires, gender: f, count: 1d4+1, tags: { kind: beast, terrain: swamp } }
    - { text: araignée géante, plural: araignées géantes, gender: f, count: 1d4, tags: { kind: beast, terrain: [forest, ruins, underground] } }
    - { text: rat géant, plural: rats géants, gender: m, count: 2d6, tags: { kind: beast, terrain: [ruins, underground, swamp] } }
    - { text: chacal, gender: m, count: 1d4, tags: { kind: beast, terrain: ruins } }
    - { text: salamandre aveugle, plural: salamandres aveugles, gender: f, count: 1d4, tags: { kind: beast, terrain: underground } }
    - { text: épouvantail vivant, plural: épouvantails vivants, gender: m, count: 1d2, tags: { kind: uncanny, terrain: road } }
    - { text: fantôme, gender: m, count: 1d3, tags: { kind: uncanny, terrain: [road, hills, ruins] } }
    - { text: dryade, gender: f, count: 1d3, tags: { kind: uncanny, terrain: forest } }
    - { text: effigie d'osier, plural: effigies d'osier, gender: f, count: 1d2, tags: { kind: uncanny, terrain: [forest, swamp] } }
    - { text: géant de pierre, plural: géants de pierre, gender: m, count: "1", tags: { kind: uncanny, terrain: [hills, underground] } }
    - { text: noyée, gender: f, count: 1d4, tags: { kind: uncanny, terrain: swamp } }
    - { text: sorcière, gender: f, count: "1", tags: { kind: uncanny, terrain: [swamp, hills] } }
    - { text: squelette, gender: m, count: 2d4, tags: { kind: uncanny, terrain: [ruins, underground] } }
    - { text: gargouille, gender: f, count: 1d3, tags: { kind: uncanny, terrain: ruins } }
    - { text: automate de bronze, plural: automates de bronze, gender: m, count: 1d2, tags: { kind: uncanny, terrain: [ruins, underground] } }
    - { text: ombre sans maître, plural: ombres sans maître, gender: f, count: 1d3, tags: { kind: uncanny, terrain: [forest, road, underground] } }
  table.encounter.activity:
    - { text: enterrer un coffre à la hâte, tags: { kind: folk, terrain: any } }
    - { text: étudier une carte à l'envers, tags: { kind: folk, terrain: any } }
    - { text: préparer un repas pour vingt, tags: { kind: folk, terrain: any } }
    - { text: traîner une cloche emmaillotée de couvertures, tags: { kind: folk, terrain: any } }
    - { text: répéter des excuses, tags: { kind: folk, terrain: any } }
    - { text: sortir une charrette du fossé, tags: { kind: folk, terrain: road } }
    - { text: retourner un poteau indicateur, tags: { kind: folk, terrain: road } }
    - { text: arracher un avis de recherche, tags: { kind: folk, terrain: road } }
    - { text: enfumer un essaim dans un chêne creux, tags: { kind: folk, terrain: forest } }
    - { text: décrocher un filet où quelqu'un se débat, tags: { kind: folk, terrain: forest } }
    - { text: dresser le bûcher d'un feu d'alarme, tags: { kind: folk, terrain: hills } }
    - { text: démonter un cairn pierre à pierre, tags: { kind: folk, terrain: hills } }
    - { text: écoper une barque avec un casque, tags: { kind: folk, terrain: swamp } }
    - { text: déplacer les piquets qui balisent le gué, tags: { kind: folk, terrain: swamp } }
    - { text: recopier une épitaphe, tags: { kind: folk, terrain: ruins } }
    - { text: dessertir les yeux d'une statue, tags: { kind: folk, terrain: ruins } }
    - { text: murer une galerie, tags: { kind: folk, terrain: underground } }
    - { text: enrouler une corde tranchée net, tags: { kind: folk, terrain: underground } }
    - { text: fouiller un sac abandonné, tags: { kind: beast, terrain: any } }
    - { text: suivre une traînée de farine, tags: { kind: beast, terrain: any } }
    - { text: rôder autour d'une tente effondrée, tags: { kind: beast, terrain: any } }
    - { text: tourner autour d'un voyageur blessé, tags: { kind: beast, terrain: any } }
    - { text: dévorer un chargement de vivres renversé, tags: { kind: beast, terrain: road } }
    - { text: suivre un chariot sans cocher, tags: { kind: beast, terrain: road } }
    - { text: attendre sous un arbre où quelqu'un s'est réfugié, tags: { kind: beast, terrain: forest } }
    - { text: traîner les lambeaux d'un filet de chasse, tags: { kind: beast, terrain: forest } }
    - { text: boire à une source fumante, tags: { kind: beast, terrain: hills } }
    - { text: s'abriter sous un dolmen, tags: { kind: beast, terrain: hills } }
    - { text: patauger autour d'un carrosse englouti, tags: { kind: beast, terrain: swamp } }
    - { text: dériver sur un radeau de roseaux, tags: { kind: beast, terrain: swamp } }
    - { text: se faire une litière de vieilles bannières, tags: { kind: beast, terrain: ruins } }
    - { text: gratter à une porte scellée, tags: { kind: beast, terrain: [ruins, underground] } }
    - { text: clouer le sceau du roi sur les plus vieux arbres, tags: { kind: folk, terrain: forest } }
    - { text: débiter en bûches une chaise à porteurs, tags: { kind: folk, terrain: forest } }
    - { text: changer d'habits derrière un oratoire, tags: { kind: folk, terrain: road } }
    - { text: ramasser des lettres éparpillées par le vent, tags: { kind: folk, terrain: road } }
    - { text: faire des signaux avec un miroir, tags: { kind: folk, terrain: hills } }
    - { text: descendre un panier dans une crevasse, tags: { kind: folk, terrain: hills } }
    - { text: tirer une armure de la vase, tags: { kind: folk, terrain: swamp } }
    - { text: apprendre à marcher sur des échasses, tags: { kind: folk, terrain: swamp } }
    - { text: compter des pas à partir d'un cadran solaire, tags: { kind: folk, terrain: ruins } }
    - { text: étendre du linge sur un trône renversé, tags: { kind: folk, terrain: ruins } }
    - { text: ranimer un pinson en cage, tags: { kind: folk, terrain: underground } }
    - { text: effacer des flèches tracées à la craie, tags: { kind: folk, terrain: underground } }
    - { text: dévorer les offrandes d'un autel moussu, tags: { kind: beast, terrain: forest } }
    - { text: déterrer un casque entre deux racines, tags: { kind: beast, terrain: forest } }
    - { text: monter la garde près d'un berceau, tags: { kind: beast, terrain: road } }
    - { text: flairer le pied d'un gibet, tags: { kind: beast, terrain: road } }
    - { text: traverser un éboulis tout frais, tags: { kind: beast, terrain: hills } }
    - { text: observer un cerf-volant que personne ne tient, tags: { kind: beast, terrain: hills } }
    - { text: piller des nasses à anguilles, tags: { kind: beast, terrain: swamp } }
    - { text: suivre un feu follet, tags: { kind: beast, terrain: swamp } }
    - { text: boire à une vasque qui ne tarit jamais, tags: { kind: beast, terrain: ruins } }
    - { text: tenir tête à un miroir fêlé, tags: { kind: beast, terrain: ruins } }
    - { text: grignoter des champignons luisants, tags: { kind: beast, terrain: underground } }
    - { text: tirer sur une corde qui se perd dans le noir, tags: { kind: beast, terrain: underground } }
    - { text: faire tourner en rond un enfant perdu, tags: { kind: uncanny, terrain: forest } }
    - { text: attendre une diligence disparue depuis des années, tags: { kind: uncanny, terrain: road } }
    - { text: crier des noms pour éprouver l'écho, tags: { kind: uncanny, terrain: hills } }
    - { text: sonner la cloche d'une chapelle engloutie, tags: { kind: uncanny, terrain: swamp } }
    - { text: relever la garde devant une porte écroulée, tags: { kind: uncanny, terrain: ruins } }
    - { text: trier des ossements par taille, tags: { kind: uncanny, terrain: underground } }
    - { text: lécher le sel de la paroi, tags: { kind: beast, terrain: underground } }
    - { text: mettre le couvert pour des convives morts depuis longtemps, tags: { kind: uncanny, terrain: any } }
    - { text: essayer les bottes d'un mort, tags: { kind: uncanny, terrain: any } }
    - { text: creuser une tombe par membre du groupe, tags: { kind: uncanny, terrain: any } }
    - { text: compter les empreintes dans la poussière, tags: { kind: uncanny, terrain: road } }
    - { text: emporter une borne, tags: { kind: uncanny, terrain: road } }
    - { text: suspendre des clés aux branches, tags: { kind: uncanny, terrain: forest } }
    - { text: recoudre l'entaille d'un hêtre, tags: { kind: uncanny, terrain: forest } }
    - { text: frapper à la porte d'un tumulus, tags: { kind: uncanny, terrain: hills } }
    - { text: remettre un menhir dans l'alignement, tags: { kind: uncanny, terrain: hills } }
    - { text: allumer des lanternes sous l'eau, tags: { kind: uncanny, terrain: swamp } }
    - { text: laver un linceul brodé au nom d'un des héros, tags: { kind: uncanny, terrain: swamp } }
    - { text: balayer une salle sans toit, tags: { kind: uncanny, terrain: ruins } }
    - { text: recomposer une mosaïque, tags: { kind: uncanny, terrain: ruins } }
    - { text: peindre des étoiles sur la voûte, tags: { kind: uncanny, terrain: underground } }
    - { text: écouter à une fissure du sol, tags: { kind: uncanny, terrain: underground } }
  table.encounter.distance:
    - { text: "à dix pas, derrière les fougères", tags: { terrain: forest } }
    - { text: de l'autre côté d'une clairière, tags: { terrain: forest } }
    - { text: "à une portée d'arc, entre les troncs", tags: { terrain: forest } }
    - { text: "tout près, derrière un houx", tags: { terrain: forest } }
    - { text: juste après le tournant, tags: { terrain: road } }
    - { text: "à cent pas, au carrefour", tags: { terrain: road } }
    - { text: à l'autre bout d'un pont étroit, tags: { terrain: road } }
    - { text: "à un quart de lieue, bien en vue", tags: { terrain: road } }
    - { text: sur la crête voisine, tags: { terrain: hills } }
    - { text: à vingt pas en contrebas, tags: { terrain: hills } }
    - { text: "à un jet de pierre, par-delà un ravin", tags: { terrain: hills } }
    - { text: "à quelques pas, dans une trouée de brume", tags: { terrain: hills } }
    - { text: "à trois pas, dans le brouillard", tags: { terrain: swamp } }
    - { text: par-delà une étendue d'eau noire, tags: { terrain: swamp } }
    - { text: "à trente pas, parmi les joncs", tags: { terrain: swamp } }
    - { text: "au loin, sur la vasière", tags: { terrain: swamp } }
    - { text: juste derrière un mur branlant, tags: { terrain: ruins } }
    - { text: au fond d'une cour envahie d'orties, tags: { terrain: ruins } }
    - { text: "un étage plus bas, sous le dallage crevé", tags: { terrain: ruins } }
    - { text: tout au bout d'une colonnade, tags: { terrain: ruins } }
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
    - { text: affamé, detail: et un peu de nourriture ferait diversion, tags: { kind: beast } }
    - { text: nerveux, detail: et le moindre bruit sèmerait la panique, tags: { kind: beast } }
    - { text: agressif, detail: et il faudra faire un détour ou se battre, tags: { kind: beast } }
    - { text: curieux, detail: au point de suivre le groupe des heures durant, tags: { kind: beast } }
    - { text: indifférent, detail: tant qu'on garde ses distances, tags: { kind: beast } }
    - { text: apprivoisé, detail: au point d'obéir à un coup de sifflet, tags: { kind: beast } }
    - { text: furieux, detail: à cause d'une vieille pointe de flèche, tags: { kind: beast } }
    - { text: hébété, detail: tant que personne ne prononce un nom, tags: { kind: uncanny } }
    - { text: courtois, detail: à la mode d'un autre siècle, tags: { kind: uncanny } }
    - { text: menaçant, detail: surtout envers qui porte du fer, tags: { kind: uncanny } }
    - { text: triste, detail: et un peu d'aide ne serait pas de refus, tags: { kind: uncanny } }
    - { text: respectueux, detail: comme devant une tête couronnée, tags: { kind: uncanny } }
    - { text: transi, detail: et la moindre flamme ferait un bon appât, tags: { kind: uncanny } }
    - { text: impatient, detail: comme si le groupe avait des années de retard, tags: { kind: uncanny } }
generators:
  table.encounter:
    locale: fr
    state:
      terrain: { start: road, values: [road, forest, hills, swamp, ruins, underground] }
    templates: >-
      {% set creature = pick('table.encounter.creature', where: {terrain: state.terrain}) %}
      {% set count = roll(creature.count) %}
      {% set activity = pick('table.encounter.activity', where: {kind: creature.tags.kind, terrain: [state.terrain, 'any']}) %}
      {% set distance = pick('table.encounter.distance', where: {terrain: state.terrain}) %}
      {% set attitude = pick('table.encounter.attitude', where: {kind: creature.tags.kind}) %}
      {{ count }} {{ creature|plural(count) }} en train {{ "de #{activity}"|elide }}, {{ distance }}.
      {{ creature.gender == 'f' ? 'Elle' : 'Il' }}{{ count > 1 ? 's semblent' : ' semble' }}
      {{ attitude|agree(creature, count > 1) }}, {{ attitude.detail }}.
