# Une boutique. Son étiquette `kind`, tirée d'abord, choisit l'emblème de l'enseigne et cinq articles.
# Le prix (`price`) est en pièces d'argent entières, avant une marge commune à toute la boutique. Un article s'écrit
# sans point-virgule, une seule fois par genre de boutique. Un nouveau genre demande au moins cinq articles ; les
# emblèmes marqués `any` vont à tous. L'enseigne donne à l'emblème une épithète ou, une fois sur trois, un propriétaire.
# Un nom de marchand marqué `rare: true` cède la place, neuf fois sur dix, à un prénom suivi d'un nom de famille.
# Le trait réunit un caractère, une habitude et une histoire. Les adjectifs s'écrivent au masculin, avec `f` si le
# féminin est irrégulier ; habitudes et histoires doivent convenir à une marchande comme à un marchand.
# table.shop.priced est la même boutique, avec son stock en liste de {name, price}, pour les scripts.
lists:
  table.shop.kind:
    - { text: forge, tags: { kind: smith } }
    - { text: apothicairerie, tags: { kind: apothecary } }
    - { text: comptoir du voyageur, tags: { kind: outfitter } }
    - { text: librairie, tags: { kind: books } }
    - { text: atelier de tailleur, tags: { kind: tailor } }
    - { text: joaillerie, tags: { kind: jeweller } }
    - { text: épicerie, tags: { kind: provisions } }
    - { text: cabinet de curiosités, tags: { kind: curios } }
  # En pourcentage du prix indiqué ; 50 au moins.
  table.shop.markup:
    - { text: "80", weight: 1 }
    - { text: "90", weight: 2 }
    - { text: "100", weight: 4 }
    - { text: "110", weight: 2 }
    - { text: "125", weight: 2 }
    - { text: "150", weight: 1 }
  table.shop.emblem:
    - { text: Enclume, gender: f, weight: 3, tags: { kind: smith } }
    - { text: Marteau, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Éperon, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Gantelet, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Salamandre, gender: f, weight: 3, tags: { kind: smith } }
    - { text: Soufflet, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Heaume, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Charrue, gender: f, weight: 3, tags: { kind: smith } }
    - { text: Dragon, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Bélier, gender: m, weight: 3, tags: { kind: smith } }
    - { text: Mortier, gender: m, weight: 3, tags: { kind: apothecary } }
    - { text: Sangsue, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Mandragore, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Crapaud, gender: m, weight: 3, tags: { kind: apothecary } }
    - { text: Ortie, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Vipère, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Pavot, gender: m, weight: 3, tags: { kind: apothecary } }
    - { text: Licorne, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Chaudron, gender: m, weight: 3, tags: { kind: apothecary } }
    - { text: Cigogne, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Lanterne, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Mule, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Botte, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Boussole, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Escargot, gender: m, weight: 3, tags: { kind: outfitter } }
    - { text: Pèlerin, gender: m, weight: 3, tags: { kind: outfitter } }
    - { text: Besace, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Hirondelle, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Chameau, gender: m, weight: 3, tags: { kind: outfitter } }
    - { text: Girouette, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Plume, gender: f, weight: 3, tags: { kind: books } }
    - { text: Hibou, gender: m, weight: 3, tags: { kind: books } }
    - { text: Encrier, gender: m, weight: 3, tags: { kind: books } }
    - { text: Chouette, gender: f, weight: 3, tags: { kind: books } }
    - { text: Chandelle, gender: f, weight: 3, tags: { kind: books } }
    - { text: Corbeau, gender: m, weight: 3, tags: { kind: books } }
    - { text: Sphinx, gender: m, weight: 3, tags: { kind: books } }
    - { text: Scribe, gender: m, weight: 3, tags: { kind: books } }
    - { text: Souris, gender: f, weight: 3, tags: { kind: books } }
    - { text: Muse, gender: f, weight: 3, tags: { kind: books } }
    - { text: Aiguille, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Fuseau, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Paon, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Bobine, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Hermine, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Mouton, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Araignée, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Bonnet, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Bouton, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Cygne, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Pie, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Perle, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Anneau, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Huître, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Scarabée, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Griffon, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Étoile, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Libellule, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Calice, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Chardonneret, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Jambon, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Hareng, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Tonneau, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Oie, gender: f, weight: 3, tags: { kind: provisions } }
    - { text: Oignon, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Cochon, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Ruche, gender: f, weight: 3, tags: { kind: provisions } }
    - { text: Navet, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Louche, gender: f, weight: 3, tags: { kind: provisions } }
    - { text: Poire, gender: f, weight: 3, tags: { kind: provisions } }
    - { text: Singe, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Sablier, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Sirène, gender: f, weight: 3, tags: { kind: curios } }
    - { text: Masque, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Crocodile, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Perroquet, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Pantin, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Chimère, gender: f, weight: 3, tags: { kind: curios } }
    - { text: Tortue, gender: f, weight: 3, tags: { kind: curios } }
    - { text: Crâne, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Héron, gender: m, tags: { kind: any } }
    - { text: Renard, gender: m, tags: { kind: any } }
    - { text: Lune, gender: f, tags: { kind: any } }
    - { text: Hérisson, gender: m, tags: { kind: any } }
  table.shop.epithet:
    - joyeux
    - gris
    - doré
    - boiteux
    - endormi
    - honnête
    - bleu
    - vagabond
    - fidèle
    - chanceux
    - dansant
    - couronné
    - têtu
    - patient
    - écarlate
    - oublié
    - volant
    - renversé
    - économe
    - chantant
    - vert
    - fier
    - argenté
    - noir
    - blanc
    - rieur
    - étincelant
    - ivre
    - caché
    - fugitif
    - timide
    - royal
    - enchanté
    - vaillant
    - ailé
    - volé
    - pourpre
    - grincheux
    - béni
    - merveilleux
    - rêveur
    - savant
  table.shop.owner:
    - de la Veuve
    - du Diable
    - de la Reine
    - de l'Abbé
    - du Géant
    - du Gueux
    - de l'Amiral
    - de l'Ermite
    - du Meunier
    - de la Duchesse
    - du Bouffon
    - de la Sorcière
    - du Passeur
    - de l'Évêque
    - du Berger
    - du Contrebandier
    - de la Mariée
    - de l'Ogre
    - de l'Empereur
    - des Trois Sœurs
    - du Braconnier
    - du Guetteur
    - de l'Astrologue
    - du Vieux Roi
    - de la Fée
    - du Corsaire
    - des Jumeaux
    - du Ménestrel
    - du Sergent
    - de la Marraine
  table.shop.ware:
    - { text: sac de clous, price: 1, tags: { kind: smith } }
    - { text: jeu de fers à cheval, price: 4, tags: { kind: smith } }
    - { text: couteau à dépecer, price: 3, tags: { kind: smith } }
    - { text: hachette, price: 6, tags: { kind: smith } }
    - { text: pied-de-biche, price: 5, tags: { kind: smith } }
    - { text: épieu de chasse, price: 10, tags: { kind: smith } }
    - { text: épée sans ornement, price: 45, tags: { kind: smith } }
    - { text: casque à peine cabossé, price: 18, tags: { kind: smith } }
    - { text: cotte de mailles, price: 180, tags: { kind: smith } }
    - { text: chaîne de dix pieds, price: 12, tags: { kind: smith } }
    - { text: cadenas à deux clés, price: 14, tags: { kind: smith } }
    - { text: piège à loup, price: 16, tags: { kind: smith } }
    - { text: paire de menottes, price: 11, tags: { kind: smith } }
    - { text: sonnaille, price: 2, tags: { kind: smith } }
    - { text: écorce de saule contre la fièvre, price: 1, tags: { kind: apothecary } }
    - { text: paquet de charpie, price: 1, tags: { kind: apothecary } }
    - { text: bocal de sangsues, price: 3, tags: { kind: apothecary } }
    - { text: onguent pour les brûlures, price: 4, tags: { kind: apothecary } }
    - { text: philtre de sommeil, price: 9, tags: { kind: apothecary } }
    - { text: flacon de sels, price: 3, tags: { kind: apothecary } }
    - { text: thériaque, price: 22, tags: { kind: apothecary } }
    - { text: poudre contre les puces, price: 2, tags: { kind: apothecary } }
    - { text: sachet de mort-aux-rats, price: 6, tags: { kind: apothecary } }
    - { text: sirop de pavot, price: 14, tags: { kind: apothecary } }
    - { text: attelles de rebouteux, price: 2, tags: { kind: apothecary } }
    - { text: collyre de belladone, price: 8, tags: { kind: apothecary } }
    - { text: cordial des lendemains de fête, price: 2, tags: { kind: apothecary } }
    - { text: élixir de perle pilée, price: 40, tags: { kind: apothecary } }
    - { text: corde de cinquante pieds, price: 4, tags: { kind: outfitter } }
    - { text: lanterne sourde, price: 8, tags: { kind: outfitter } }
    - { text: fiole d'huile de lampe, price: 1, tags: { kind: outfitter } }
    - { text: briquet d'amadou, price: 2, tags: { kind: outfitter } }
    - { text: tente pour deux, price: 20, tags: { kind: outfitter } }
    - { text: couverture de bivouac, price: 4, tags: { kind: outfitter } }
    - { text: grappin, price: 7, tags: { kind: outfitter } }
    - { text: outre en peau de chèvre, price: 2, tags: { kind: outfitter } }
    - { text: paire de raquettes à neige, price: 9, tags: { kind: outfitter } }
    - { text: ligne et hameçons, price: 1, tags: { kind: outfitter } }
    - { text: bât de mulet, price: 15, tags: { kind: outfitter } }
    - { text: échelle pliante, price: 18, tags: { kind: outfitter } }
    - { text: étui à cartes en toile cirée, price: 5, tags: { kind: outfitter } }
    - { text: bottes presque étanches, price: 12, tags: { kind: outfitter } }
    - { text: flacon d'encre de galle, price: 3, tags: { kind: books } }
    - { text: douzaine de plumes d'oie, price: 1, tags: { kind: books } }
    - { text: carnet vierge, price: 12, tags: { kind: books } }
    - { text: bâton de cire à cacheter, price: 1, tags: { kind: books } }
    - { text: almanach de l'an passé, price: 2, tags: { kind: books } }
    - { text: carte des anciennes routes, price: 25, tags: { kind: books } }
    - { text: herbier annoté, price: 48, tags: { kind: books } }
    - { text: lexique à l'usage des marins, price: 15, tags: { kind: books } }
    - { text: recueil de chansons interdites, price: 20, tags: { kind: books } }
    - { text: bestiaire corrigé par un survivant, price: 90, tags: { kind: books } }
    - { text: armorial de la province, price: 35, tags: { kind: books } }
    - { text: billet doux aux noms laissés en blanc, price: 2, tags: { kind: books } }
    - { text: roman privé de sa dernière page, price: 6, tags: { kind: books } }
    - { text: paire de besicles, price: 30, tags: { kind: books } }
    - { text: pèlerine de laine, price: 12, tags: { kind: tailor } }
    - { text: chemise de lin, price: 4, tags: { kind: tailor } }
    - { text: gants de chevreau, price: 7, tags: { kind: tailor } }
    - { text: feutre à large bord, price: 5, tags: { kind: tailor } }
    - { text: manteau réversible, price: 28, tags: { kind: tailor } }
    - { text: voile de deuil, price: 6, tags: { kind: tailor } }
    - { text: gilet à poche secrète, price: 16, tags: { kind: tailor } }
    - { text: robe de noces jamais réclamée, price: 70, tags: { kind: tailor } }
    - { text: livrée de valet, price: 14, tags: { kind: tailor } }
    - { text: pelisse fourrée, price: 85, tags: { kind: tailor } }
    - { text: nécessaire à repriser, price: 1, tags: { kind: tailor } }
    - { text: paire de bas rayés, price: 2, tags: { kind: tailor } }
    - { text: pourpoint matelassé, price: 24, tags: { kind: tailor } }
    - { text: écharpe de soie, price: 10, tags: { kind: tailor } }
    - { text: anneau d'argent tout simple, price: 8, tags: { kind: jeweller } }
    - { text: chevalière à graver, price: 30, tags: { kind: jeweller } }
    - { text: pendants d'oreilles en grenat, price: 55, tags: { kind: jeweller } }
    - { text: rang de perles de rivière, price: 120, tags: { kind: jeweller } }
    - { text: médaillon à double fond, price: 35, tags: { kind: jeweller } }
    - { text: broche d'ambre, price: 26, tags: { kind: jeweller } }
    - { text: épingle de deuil en jais, price: 14, tags: { kind: jeweller } }
    - { text: torque d'or, price: 260, tags: { kind: jeweller } }
    - { text: hochet de corail, price: 12, tags: { kind: jeweller } }
    - { text: diadème en toc qui fait illusion, price: 20, tags: { kind: jeweller } }
    - { text: trébuchet de changeur, price: 18, tags: { kind: jeweller } }
    - { text: pierre de touche, price: 6, tags: { kind: jeweller } }
    - { text: fermail émaillé, price: 22, tags: { kind: jeweller } }
    - { text: dent en or, price: 15, tags: { kind: jeweller } }
    - { text: sac de biscuits de route, price: 3, tags: { kind: provisions } }
    - { text: jambon fumé, price: 8, tags: { kind: provisions } }
    - { text: tomme de brebis, price: 6, tags: { kind: provisions } }
    - { text: tresse d'oignons, price: 1, tags: { kind: provisions } }
    - { text: caque de harengs, price: 7, tags: { kind: provisions } }
    - { text: pot de miel, price: 3, tags: { kind: provisions } }
    - { text: sac d'avoine, price: 2, tags: { kind: provisions } }
    - { text: cornet de poivre, price: 15, tags: { kind: provisions } }
    - { text: tonnelet de cidre, price: 4, tags: { kind: provisions } }
    - { text: bouteille d'eau-de-vie de prune, price: 6, tags: { kind: provisions } }
    - { text: pain de sel, price: 2, tags: { kind: provisions } }
    - { text: cabas de figues sèches, price: 3, tags: { kind: provisions } }
    - { text: poule vivante, price: 2, tags: { kind: provisions } }
    - { text: pincée de safran, price: 20, tags: { kind: provisions } }
    - { text: agneau à deux têtes empaillé, price: 30, tags: { kind: curios } }
    - { text: clé d'une tour démolie, price: 4, tags: { kind: curios } }
    - { text: œil de verre, price: 9, tags: { kind: curios } }
    - { text: boîte à musique qui saute une note, price: 42, tags: { kind: curios } }
    - { text: navire en bouteille, price: 16, tags: { kind: curios } }
    - { text: jeu de cartes à cinq dames, price: 3, tags: { kind: curios } }
    - { text: prétendue dent de dragon, price: 25, tags: { kind: curios } }
    - { text: portrait qui vous ressemble fort, price: 12, tags: { kind: curios } }
    - { text: globe avec un continent de trop, price: 75, tags: { kind: curios } }
    - { text: coffret que nul n'a su ouvrir, price: 20, tags: { kind: curios } }
    - { text: bout de corde de pendu, price: 2, tags: { kind: curios } }
    - { text: hanneton mécanique, price: 60, tags: { kind: curios } }
    - { text: fiole de sable d'une cité engloutie, price: 5, tags: { kind: curios } }
    - { text: marionnette du seigneur local, price: 7, tags: { kind: curios } }
  table.shop.merchant.name:
    - { text: Mahaut Tarrou, rare: true, tags: { gender: f } }
    - { text: Ysolde Brochet, rare: true, tags: { gender: f } }
    - { text: Bertille Desfrênes, rare: true, tags: { gender: f } }
    - { text: Odile Courlis, rare: true, tags: { gender: f } }
    - { text: Perrine Aubépin, rare: true, tags: { gender: f } }
    - { text: Hedwige Voss, rare: true, tags: { gender: f } }
    - { text: Toinette Freux, rare: true, tags: { gender: f } }
    - { text: Ilka Sureau, rare: true, tags: { gender: f } }
    - { text: Sabra Calame, rare: true, tags: { gender: f } }
    - { text: Guillemette Roc, rare: true, tags: { gender: f } }
    - { text: Zohra Desmarais, rare: true, tags: { gender: f } }
    - { text: Léonie Livèche, rare: true, tags: { gender: f } }
    - { text: Aubin Grelot, rare: true, tags: { gender: m } }
    - { text: Thibaut Harle, rare: true, tags: { gender: m } }
    - { text: Anselme Grèbe, rare: true, tags: { gender: m } }
    - { text: Corentin Millet, rare: true, tags: { gender: m } }
    - { text: Gaspard Pelle, rare: true, tags: { gender: m } }
    - { text: Émeric Dusaule, rare: true, tags: { gender: m } }
    - { text: Idris Guède, rare: true, tags: { gender: m } }
    - { text: Josse Hobereau, rare: true, tags: { gender: m } }
    - { text: Lubin Chardon, rare: true, tags: { gender: m } }
    - { text: Mathurin Orvet, rare: true, tags: { gender: m } }
    - { text: Renaud Laîche, rare: true, tags: { gender: m } }
    - { text: Bachir Duchesne, rare: true, tags: { gender: m } }
  table.shop.merchant.given:
    - { text: Adèle, tags: { gender: f } }
    - { text: Aliénor, tags: { gender: f } }
    - { text: Amara, tags: { gender: f } }
    - { text: Apolline, tags: { gender: f } }
    - { text: Armelle, tags: { gender: f } }
    - { text: Aude, tags: { gender: f } }
    - { text: Béatrix, tags: { gender: f } }
    - { text: Blanche, tags: { gender: f } }
    - { text: Brunehaut, tags: { gender: f } }
    - { text: Célestine, tags: { gender: f } }
    - { text: Clémence, tags: { gender: f } }
    - { text: Colombe, tags: { gender: f } }
    - { text: Douce, tags: { gender: f } }
    - { text: Églantine, tags: { gender: f } }
    - { text: Ermeline, tags: { gender: f } }
    - { text: Eulalie, tags: { gender: f } }
    - { text: Fantine, tags: { gender: f } }
    - { text: Farida, tags: { gender: f } }
    - { text: Flore, tags: { gender: f } }
    - { text: Gervaise, tags: { gender: f } }
    - { text: Héloïse, tags: { gender: f } }
    - { text: Hermance, tags: { gender: f } }
    - { text: Isaure, tags: { gender: f } }
    - { text: Jacquette, tags: { gender: f } }
    - { text: Jehanne, tags: { gender: f } }
    - { text: Leïla, tags: { gender: f } }
    - { text: Mélisande, tags: { gender: f } }
    - { text: Margot, tags: { gender: f } }
    - { text: Ninon, tags: { gender: f } }
    - { text: Nour, tags: { gender: f } }
    - { text: Ombeline, tags: { gender: f } }
    - { text: Pétronille, tags: { gender: f } }
    - { text: Radegonde, tags: { gender: f } }
    - { text: Rosemonde, tags: { gender: f } }
    - { text: Sidonie, tags: { gender: f } }
    - { text: Solange, tags: { gender: f } }
    - { text: Tiphaine, tags: { gender: f } }
    - { text: Ursule, tags: { gender: f } }
    - { text: Vesna, tags: { gender: f } }
    - { text: Yolande, tags: { gender: f } }
    - { text: Abel, tags: { gender: m } }
    - { text: Alaric, tags: { gender: m } }
    - { text: Amaury, tags: { gender: m } }
    - { text: Ambroise, tags: { gender: m } }
    - { text: Barnabé, tags: { gender: m } }
    - { text: Basile, tags: { gender: m } }
    - { text: Baudouin, tags: { gender: m } }
    - { text: Blaise, tags: { gender: m } }
    - { text: Casimir, tags: { gender: m } }
    - { text: Clovis, tags: { gender: m } }
    - { text: Colin, tags: { gender: m } }
    - { text: Crépin, tags: { gender: m } }
    - { text: Éloi, tags: { gender: m } }
    - { text: Enguerrand, tags: { gender: m } }
    - { text: Eudes, tags: { gender: m } }
    - { text: Firmin, tags: { gender: m } }
    - { text: Florimond, tags: { gender: m } }
    - { text: Foulques, tags: { gender: m } }
    - { text: Gauthier, tags: { gender: m } }
    - { text: Géraud, tags: { gender: m } }
    - { text: Hakim, tags: { gender: m } }
    - { text: Hilaire, tags: { gender: m } }
    - { text: Hugues, tags: { gender: m } }
    - { text: Isidore, tags: { gender: m } }
    - { text: Jacquemin, tags: { gender: m } }
    - { text: Léandre, tags: { gender: m } }
    - { text: Lothaire, tags: { gender: m } }
    - { text: Malo, tags: { gender: m } }
    - { text: Médard, tags: { gender: m } }
    - { text: Nestor, tags: { gender: m } }
    - { text: Octave, tags: { gender: m } }
    - { text: Pacôme, tags: { gender: m } }
    - { text: Quentin, tags: { gender: m } }
    - { text: Rafik, tags: { gender: m } }
    - { text: Séverin, tags: { gender: m } }
    - { text: Tancrède, tags: { gender: m } }
    - { text: Tarek, tags: { gender: m } }
    - { text: Ulric, tags: { gender: m } }
    - { text: Youssef, tags: { gender: m } }
    - { text: Zénon, tags: { gender: m } }
  table.shop.merchant.family:
    - Aiguebelle
    - Avril
    - Barbeau
    - Beaufils
    - Bellanger
    - Blanchet
    - Boisvert
    - Bonnefoy
    - Bontemps
    - Bouvreuil
    - Brisebois
    - Bruyère
    - Cabanel
    - Caillou
    - Chantepie
    - Chassagne
    - Chaumette
    - Clairefond
    - Corbin
    - Courtois
    - Crèvecœur
    - Delorme
    - Desroches
    - Doucet
    - Dufour
    - Dumoulin
    - Escoffier
    - Estève
    - Fauvel
    - Fenouil
    - Ferrand
    - Fontanel
    - Fougère
    - Froment
    - Gagnepain
    - Galopin
    - Garrigue
    - Gâtebois
    - Goupil
    - Grandjean
    - Hautefeuille
    - Hurel
    - Jolivet
    - Jonquet
    - Kervella
    - Lachance
    - Lafleur
    - Lavigne
    - Leloup
    - Loriot
    - Malaterre
    - Marjolin
    - Mauduit
    - Merlet
    - Montagnac
    - Noiret
    - Noisetier
    - Ozanne
    - Pasquier
    - Passelande
    - Pinson
    - Poivre
    - Quatrevaux
    - Quesnel
    - Ravel
    - Rocheteau
    - Rossignol
    - Rousselot
    - Sabatier
    - Sansonnet
    - Sauvageot
    - Serpolet
    - Taillefer
    - Tournemine
    - Trouvé
    - Vaillant
    - Valette
    - Verdier
    - Vergne
    - Vieuxpont
  table.shop.merchant.manner:
    - bavard
    - cassant
    - tatillon
    - distrait
    - rusé
    - { text: doux, f: douce }
    - bruyant
    - solennel
    - { text: indiscret, f: indiscrète }
    - superstitieux
    - coquet
    - timide
    - { text: franc, f: franche }
    - cérémonieux
    - pingre
    - généreux
    - flegmatique
    - vif
    - bourru
    - sentimental
    - jovial
    - morose
    - rêveur
    - craintif
    - narquois
    - { text: dévot, f: dévote }
    - hautain
    - maladroit
    - méticuleux
    - théâtral
    - têtu
    - crédule
    - pédant
    - espiègle
    - { text: soupe au lait, f: soupe au lait }
    - affable
    - vantard
    - élégant
    - perspicace
    - obséquieux
  table.shop.merchant.habit:
    - mord chaque pièce, même celles de cuivre
    - consulte un vieux chat avant de fixer un prix
    - se rappelle qui a acheté quoi, et quel jour
    - se vexe si l'on ne marchande pas
    - ne vend jamais rien au premier client du jour
    - consent un rabais contre un bon ragot
    - affuble tous ses clients du même prénom
    - rejette tout sur un associé que personne n'a jamais vu
    - emballe les achats dans les pages de son épopée inachevée
    - devine d'où vous venez à la boue de vos bottes
    - garde un baluchon tout prêt sous le comptoir
    - cherche à marier son cousin à quiconque paie comptant
    - compte tout haut dans une langue morte
    - demande à chaque voyageur des nouvelles d'un frère disparu
    - fait ses adieux à chaque article vendu
    - paie des gamins pour épier la boutique d'en face
    - ne touche l'argent qu'avec des gants
    - propose de jouer la note à quitte ou double
    - cache une marque de bagnard sous un bracelet
    - sert une tisane infecte avant de parler affaires
    - fait crédit aux soldats, jamais aux prêtres
    - tient un registre secret des morts du quartier
    - renifle chaque client avant de le saluer
    - cite des proverbes que personne d'autre ne connaît
    - tricote pendant toute la vente sans baisser les yeux
    - pèse tout deux fois, sur deux balances différentes
    - laisse un choucas apprivoisé rendre la monnaie
    - refuse de prononcer le chiffre sept
    - caricature les clients dans les marges de son registre
    - signale les défauts de chaque article
    - scelle chaque marché d'une pincée de sel
    - casse des noix avec tout ce qui lui tombe sous la main
    - glisse une fleur séchée dans chaque paquet
    - se dit de la famille de toutes les célébrités
    - balaie derrière les clients à mesure qu'ils avancent
    - lit les lignes de la main en rendant la monnaie
    - se querelle avec le portrait de l'ancien propriétaire
    - sonne une cloche de navire après chaque vente
    - préfère le troc aux espèces, surtout contre du fromage
    - fredonne des marches funèbres en faisant ses additions
    - fait jurer aux clients de prendre soin de leurs achats
    - cherche sans cesse les besicles posées sur son front
    - prédit le temps d'après son mauvais genou
    - chuchote ses prix comme des secrets d'État
    - réclame un bouton à chaque étranger, pour sa collection
    - joue aux échecs contre un client qui passe une fois l'an
    - mesure chaque marchandage au sablier
    - corrige la grammaire de quiconque se plaint
    - va pieds nus en toute saison
    - invente un passé héroïque à tout ce qui garnit ses rayons
    - ne traite jamais avec quelqu'un qui porte du vert
    - pose des devinettes, avec une remise à la clé
    - réorganise ses rayons à chaque nouvelle lune
    - croque de l'ail cru pour éloigner la peste
    - rédige tous ses reçus en vers
    - appelle à grands cris un apprenti parti depuis des années
    - garde une arbalète chargée près de la caisse
    - prend l'accent de chaque client sans s'en apercevoir
    - vous conseille des remèdes pour des maux que vous n'avez pas
    - inscrit à la craie sur sa porte le nom des mauvais payeurs
  table.shop.merchant.story:
    - a gagné la boutique aux cartes
    - a jadis fait la cuisine pour un équipage de pirates
    - doit un an de recettes à un usurier
    - connaît un passage sous les remparts
    - économise pour payer la rançon d'un vieil ami
    - a quitté les cuisines d'un monastère avec le sceau de l'abbé
    - envoie chaque semaine un rapport au capitaine du guet
    - a trois veuvages à son actif et songe à se remarier
    - espère diriger la guilde d'ici le printemps
    - cache un déserteur dans son grenier
    - a survécu à un naufrage dont nul autre n'est revenu
    - écrit les pamphlets qu'on placarde sur l'hôtel de ville
    - a longtemps goûté les plats d'un duc qui craignait le poison
    - élève un enfant trouvé sur son seuil
    - possède la moitié d'une carte au trésor et sait qui détient l'autre
    - rachète des objets volés à la nuit tombée
    - a passé sept ans chez les fées et ne se souvient que d'une nuit
    - est en procès avec ses voisins depuis vingt ans
    - a pris le nom d'une personne morte en voyage pour refaire sa vie
    - laisse du pain à quelque chose qui vit dans le puits
    - a couru les foires avec un numéro de lancer de couteaux
    - a vu qui a incendié le moulin et n'en a rien dit
    - conserve un colis pour un client attendu depuis dix ans
    - paie la protection d'une bande et voudrait que cela cesse
    - a grandi avec l'héritier du trône
    - creuse un tunnel depuis sa cave
    - perd peu à peu la vue et le cache bien
    - a porté la bannière des vaincus pendant la dernière guerre
    - héberge un culte interdit les soirs de marché
    - paierait cher une escorte jusqu'à une tombe lointaine
    - a autrefois sauvé la vie d'un chef de brigands
    - perdra son bail à la fin du mois
    - étudie la magie la nuit, dans un manuel volé
    - a un sosie qui tient parfois la boutique à sa place
    - élève des pigeons qui portent les secrets des autres
    - a renoncé à un titre pour faire un mariage d'amour
    - a gardé les clés d'un ancien emploi à la prison
    - tient d'une voyante que le groupe devait passer aujourd'hui
    - nourrit en secret la moitié des mendiants de la ville
    - construit une machine volante dans sa cour
    - a laissé deux orteils et tous ses amis dans l'antre d'un dragon
    - fabrique de faux sauf-conduits pour les gens aux abois
    - reçoit une lettre de chantage à chaque pleine lune
    - a hérité d'un château et n'ose pas s'y rendre
    - connaît tous les cols de la montagne, pour y avoir fait de la contrebande
    - a juré de ne plus jamais franchir la rivière
    - a trouvé une couronne dans sa cheminée et ne sait qu'en faire
    - remporte chaque année le tournoi de lutte de la ville
  table.shop.merchant.mood:
    - { text: ravi, cause: de voir enfin un client }
    - { text: furieux, cause: contre un fournisseur }
    - { text: inquiet, cause: pour une livraison en retard, f: inquiète }
    - { text: épuisé, cause: par une nuit d'inventaire }
    - { text: méfiant, cause: depuis le vol de la veille }
    - { text: fier, cause: de son enseigne toute neuve }
    - { text: pressé, cause: de fermer boutique }
    - { text: éméché, cause: au retour d'une noce }
    - { text: nerveux, cause: à l'approche du collecteur d'impôts }
    - { text: grincheux, cause: à cause d'une rage de dents }
    - { text: soulagé, cause: d'avoir réglé une dette }
    - { text: troublé, cause: par une lettre glissée dans ses comptes }
    - { text: triste, cause: d'avoir perdu son apprenti }
    - { text: enchanté, cause: de la ruine d'un concurrent }
    - { text: curieux, cause: de savoir ce qui amène le groupe }
    - { text: terrifié, cause: par quelque chose dans l'arrière-boutique }
    - { text: tenté, cause: de tout vendre pour prendre la mer }
    - { text: outré, cause: des manières du dernier client }
    - { text: somnolent, cause: au coin du poêle }
    - { text: épris, cause: d'un membre du groupe }
    - { text: enroué, cause: après une dispute avec son propriétaire }
    - { text: radieux, cause: depuis la naissance d'une nièce }
    - { text: perplexe, cause: devant une caisse que personne n'a commandée }
    - { text: honteux, cause: d'avoir floué un ami }
    - { text: jaloux, cause: de la file d'attente du voisin, f: jalouse }
    - { text: ébranlé, cause: par son rêve de la nuit }
    - { text: affamé, cause: par trois jours de jeûne }
    - { text: mélancolique, cause: en ce jour anniversaire d'une rupture }
    - { text: affolé, cause: par la perte d'une clé }
    - { text: content, cause: d'avoir gagné un pari ce matin }
    - { text: désœuvré, cause: après une semaine de pluie }
    - { text: assommé, cause: par un gros rhume }
    - { text: intimidé, cause: par la visite imprévue d'un noble }
    - { text: indigné, cause: par les nouvelles taxes de la guilde }
    - { text: optimiste, cause: depuis que le château parle de passer commande }
    - { text: exaspéré, cause: par le joueur de cornemuse de la rue }
    - { text: essoufflé, cause: d'avoir couru après un chapardeur }
    - { text: ému, cause: par un cadeau anonyme }
    - { text: alarmé, cause: par un inconnu qui surveille la porte }
    - { text: surexcité, cause: à la veille de la foire }
    - { text: endolori, cause: après une chute d'échelle }
    - { text: nostalgique, cause: depuis qu'un passant a siffloté un air du pays }
    - { text: écœuré, cause: d'avoir trouvé des rats dans la réserve }
    - { text: résolu, cause: à battre la recette de la veille }
generators:
  table.shop:
    locale: fr
    vars:
      trade: "{{ pick('table.shop.kind').tags.kind|first }}"
      markup: "{{ pick('table.shop.markup') }}"
    fields:
      kind: "{{ pick('table.shop.kind', where: {kind: trade}) }}"
      sign: >-
        {% set emblem = pick('table.shop.emblem', where: {kind: [trade, 'any']}) %}
        {{ ('à ' ~ emblem|article)|elide|upper_first }}
        {{ between(0, 2) ? pick('table.shop.epithet')|agree(emblem) : pick('table.shop.owner') }}
      merchant: { generate: table.shop.merchant }
      stock: >-
        {% for ware in pick('table.shop.ware', 5, where: {kind: trade}) %}
        {% set price = (ware.price * markup + 50) // 100 %}
        {{ ware }} ({{ price }} {{ 'pièce'|plural(price) }} d'argent){{ loop.last ? '' : ' ;' }}
        {% endfor %}
  table.shop.merchant:
    locale: fr
    vars:
      gender: "{{ pick('table.shop.merchant.name').tags.gender|first }}"
    fields:
      name: >-
        {% set person = pick('table.shop.merchant.name', where: {gender: gender}) %}
        {% if person.rare is defined and between(1, 10) > 1 %}
        {{ pick('table.shop.merchant.given', where: {gender: gender}) }} {{ pick('table.shop.merchant.family') }}
        {% else %} {{ person }} {% endif %}
      trait: >-
        {% set subject = gender == 'f' ? 'Elle' : 'Il' %}
        {{ subject }} est {{ pick('table.shop.merchant.manner')|agree(gender) }}
        et {{ pick('table.shop.merchant.habit') }}. {{ subject }} {{ pick('table.shop.merchant.story') }}.
      mood: "{% set feeling = pick('table.shop.merchant.mood') %}{{ feeling|agree(gender) }} {{ feeling.cause }}"
  table.shop.priced:
    locale: fr
    vars:
      trade: "{{ pick('table.shop.kind').tags.kind|first }}"
      markup: "{{ pick('table.shop.markup') }}"
    fields:
      kind: "{{ pick('table.shop.kind', where: {kind: trade}) }}"
      sign: >-
        {% set emblem = pick('table.shop.emblem', where: {kind: [trade, 'any']}) %}
        {{ ('à ' ~ emblem|article)|elide|upper_first }}
        {{ between(0, 2) ? pick('table.shop.epithet')|agree(emblem) : pick('table.shop.owner') }}
      merchant: { generate: table.shop.merchant }
      stock:
        generate: table.shop.priced.item
        count: 5
        with: { trade: "{{ trade }}", markup: "{{ markup }}" }
  # Aucun dé pour le prix : un article tiré deux fois doit donner le même résultat, pour que le doublon soit écarté.
  table.shop.priced.item:
    locale: fr
    vars:
      # Une variable n'est que du texte : celle-ci porte le prix, une espace et le nom.
      label: >-
        {% set ware = pick('table.shop.ware', where: {kind: trade|default(pick('table.shop.kind').tags.kind)}) %}
        {{ (ware.price * markup|default(100) + 50) // 100 }} {{ ware }}
    fields:
      name: "{{ label|trim('0123456789', 'left') }}"
      price: "{{ label|slice(0, label|length - name|length) }}"
