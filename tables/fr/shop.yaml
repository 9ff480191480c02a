# Une boutique. Son étiquette `kind`, tirée d'abord, choisit l'emblème de l'enseigne et cinq articles.
# Le prix (`price`) est en pièces d'argent entières, avant une marge commune à toute la boutique. Un article s'écrit
# sans point-virgule, une seule fois par genre de boutique. Un nouveau genre demande au moins cinq articles ; les
# emblèmes marqués `any` vont à tous. Les adjectifs s'écrivent au masculin, avec `f` si le féminin est irrégulier ;
# les habitudes doivent convenir à une marchande comme à un marchand.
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
    - { text: Mortier, gender: m, weight: 3, tags: { kind: apothecary } }
    - { text: Sangsue, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Mandragore, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Crapaud, gender: m, weight: 3, tags: { kind: apothecary } }
    - { text: Ortie, gender: f, weight: 3, tags: { kind: apothecary } }
    - { text: Lanterne, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Mule, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Botte, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Boussole, gender: f, weight: 3, tags: { kind: outfitter } }
    - { text: Escargot, gender: m, weight: 3, tags: { kind: outfitter } }
    - { text: Plume, gender: f, weight: 3, tags: { kind: books } }
    - { text: Hibou, gender: m, weight: 3, tags: { kind: books } }
    - { text: Encrier, gender: m, weight: 3, tags: { kind: books } }
    - { text: Chouette, gender: f, weight: 3, tags: { kind: books } }
    - { text: Chandelle, gender: f, weight: 3, tags: { kind: books } }
    - { text: Aiguille, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Fuseau, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Paon, gender: m, weight: 3, tags: { kind: tailor } }
    - { text: Bobine, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Hermine, gender: f, weight: 3, tags: { kind: tailor } }
    - { text: Pie, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Perle, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Anneau, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Huître, gender: f, weight: 3, tags: { kind: jeweller } }
    - { text: Scarabée, gender: m, weight: 3, tags: { kind: jeweller } }
    - { text: Jambon, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Hareng, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Tonneau, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Oie, gender: f, weight: 3, tags: { kind: provisions } }
    - { text: Oignon, gender: m, weight: 3, tags: { kind: provisions } }
    - { text: Singe, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Sablier, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Sirène, gender: f, weight: 3, tags: { kind: curios } }
    - { text: Masque, gender: m, weight: 3, tags: { kind: curios } }
    - { text: Crocodile, gender: m, weight: 3, tags: { kind: curios } }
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
    - { text: Mahaut Tarrou, tags: { gender: f } }
    - { text: Ysolde Brochet, tags: { gender: f } }
    - { text: Bertille Desfrênes, tags: { gender: f } }
    - { text: Odile Courlis, tags: { gender: f } }
    - { text: Perrine Aubépin, tags: { gender: f } }
    - { text: Hedwige Voss, tags: { gender: f } }
    - { text: Toinette Freux, tags: { gender: f } }
    - { text: Ilka Sureau, tags: { gender: f } }
    - { text: Sabra Calame, tags: { gender: f } }
    - { text: Guillemette Roc, tags: { gender: f } }
    - { text: Zohra Desmarais, tags: { gender: f } }
    - { text: Léonie Livèche, tags: { gender: f } }
    - { text: Aubin Grelot, tags: { gender: m } }
    - { text: Thibaut Harle, tags: { gender: m } }
    - { text: Anselme Grèbe, tags: { gender: m } }
    - { text: Corentin Millet, tags: { gender: m } }
    - { text: Gaspard Pelle, tags: { gender: m } }
    - { text: Émeric Dusaule, tags: { gender: m } }
    - { text: Idris Guède, tags: { gender: m } }
    - { text: Josse Hobereau, tags: { gender: m } }
    - { text: Lubin Chardon, tags: { gender: m } }
    - { text: Mathurin Orvet, tags: { gender: m } }
    - { text: Renaud Laîche, tags: { gender: m } }
    - { text: Bachir Duchesne, tags: { gender: m } }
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
        {{ ('à ' ~ emblem|article)|elide|upper_first }} {{ pick('table.shop.epithet')|agree(emblem) }}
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
      name: "{{ pick('table.shop.merchant.name', where: {gender: gender}) }}"
      trait: >-
        {{ name }} est {{ pick('table.shop.merchant.manner')|agree(gender) }}
        et {{ pick('table.shop.merchant.habit') }}.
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
        {{ ('à ' ~ emblem|article)|elide|upper_first }} {{ pick('table.shop.epithet')|agree(emblem) }}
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
