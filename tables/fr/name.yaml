# Des noms de personnes, de lieux et de tavernes. Pour une personne, ces valeurs se règlent dans l'état ou par `with` :
#   gender  any, female ou male
#   people  any, human, dwarf ou elf
# Un nom se compose d'un début (`head`) et d'une fin (`tail`), et chaque peuple a ses listes. Tout début peut rencontrer
# toute fin : essayez un nouvel élément à voix haute. Un nouveau peuple demande cinq listes, une entrée dans
# table.name.people.by-state et une place dans les `values` de chaque état.
lists:
  table.name.gender.by-state:
    - { text: female, tags: { asked: [female, any] } }
    - { text: male, tags: { asked: [male, any] } }
  table.name.people.by-state:
    - { text: human, weight: 4, tags: { asked: [human, any] } }
    - { text: dwarf, tags: { asked: [dwarf, any] } }
    - { text: elf, tags: { asked: [elf, any] } }
  table.name.human.given.head:
    [Ald, Ans, Arn, Alb, Adal, Baud, Bér, Bert, Clar, Cor, Éd, Erm, Flor, Gond, Gaud, Gér, Gisl, Guér, Herm, Isemb,
     Jor, Land, Lud, Maur, Mél, Norb, Od, Rom, Sév, Sig, Thér, Val, Théod, Ysamb]
  table.name.human.given.female:
    [aïde, aine, ande, anne, eline, elle, ette, ia, iane, ienne, ilde, ine, inde, issende, oline, onde, ora, ianthe]
  table.name.human.given.male:
    [ain, ard, ulf, éas, éric, ian, ibert, ic, ien, ier, imond, in, oald, andre, olphe, ouin, ald, ias]
  table.name.human.family.head:
    [Aubr, Berth, Blanch, Bross, Brun, Charr, Chauv, Clav, Coll, Dauv, Delm, Ferr, Fouch, Garn, Gaut, Gir, Guill,
     Jacqu, Jouv, Lanv, Lor, Marc, Mass, Math, Mich, Morl, Pell, Perr, Rab, Rav, Rouss, Sauv, Tav, Tess, Thév, Vass,
     Vern, Vill]
  table.name.human.family.tail:
    [ac, ais, andier, ard, at, aud, ault, eau, el, elin, enet, eret, eron, et, ier, ereau, in, inet, ois, "on", onnet,
     ot, oux, "y"]
  table.name.dwarf.given.head:
    [Bald, Borg, Brag, Brom, Dag, Dolg, Drun, Durg, Eld, Fald, Frod, Gald, Gorm, Grend, Gund, Harn, Hjald, Jarn, Karg,
     Keld, Korm, Morg, Nald, Norg, Orm, Rund, Skald, Sturn, Thrand, Torg, Ulg, Vond]
  table.name.dwarf.given.female:
    [a, adis, erda, hild, ida, ika, ilda, ina, ira, ora, rid, una, unn, veig, ya, yn]
  table.name.dwarf.given.male:
    [ak, ar, ek, agrim, i, ik, in, mar, nar, ok, ri, rik, ul, um, und, ur]
  table.name.dwarf.family.head:
    [Brise, Broie, Casse, Cherche, Cogne, Creuse, Croque, Fend, Flaire, Fouille, Frappe, Garde, Gratte, Hume, Lève,
     Mâche, Mord, Perce, Pèse, Porte, Racle, Ronge, Roule, Sonde, Taille, Tranche]
  table.name.dwarf.family.tail:
    [Ardoise, Argent, Airain, Basalte, Braise, Bronze, Caillou, Charbon, Cuivre, Enclume, Étain, Fer, Filon, Gemme,
     Granit, Marbre, Mont, Pierre, Plomb, Quartz, Roc, Silex]
  table.name.elf.given.head:
    [Aël, Aér, Caël, Cyr, Eil, Elv, Faël, Fin, Ial, Il, Ith, Laël, Lir, Lyth, Maël, Mir, Myth, Naév, Nim, Nyl, Oriv,
     Quel, Raël, Saël, Sil, Syl, Taël, Thal, Vaël, Vér, Yl, Yriv]
  table.name.elf.given.female:
    [aëth, ana, anwë, aria, ariel, athe, énia, essa, éthra, ia, iane, ielle, inwë, ira, ith, yra]
  table.name.elf.given.male:
    [adan, amir, andor, anor, aras, arion, ath, eth, évar, ian, ion, ir, orin, orn, oth, uin]
  table.name.elf.family.head:
    [Aile, Arc, Brise, Chant, Cœur, Danse, Écho, Éclat, Étoile, Feuille, Flèche, Fleur, Harpe, Larme, Lueur, Murmure,
     Ombre, Perle, Plume, Rameau, Reflet, Rêve, Sente, Songe, Source, Voile]
  table.name.elf.family.tail:
    [d'Ambre, d'Argent, d'Aube, d'Automne, d'Azur, de-Brume, de-Cendre, de-Cristal, d'Été, de-Givre, d'Hiver,
     d'Ivoire, de-Jade, de-Lune, de-Minuit, de-Nacre, de-Neige, d'Opale, d'Orage, de-Pluie, de-Rosée, du-Soir]
  table.name.place.head:
    [Bois-, Bourg-, Castel, Champ-, Château-, Chêne-, Clos-, Combe, Côte-, Croix-, Font, Fort-, Gué-, Lande-, Mare-,
     Mont, Motte-, Moulin-, Orme-, Pierre-, Pont, Port-, Pré-, Puy, Rive-, Roche, Tour-, Val, Vau, Ville]
  table.name.place.tail:
    [baron, bélier, bertin, bouvier, brume, cerf, chardon, corbin, dragon, faucon, ferrand, fresne, gaillard, garou,
     gautier, genêt, geai, givre, griffon, guérin, jourdain, laurier, lierre, lièvre, loup, marin, martel, merle,
     meunier, milan, morin, moine, pèlerin, perdrix, prieur, renard, robin, roi, sauge, sorbier, taureau, thierry,
     tilleul, vent]
  # Des bêtes et des gens, à qui va toute épithète. Les épithètes s'écrivent au masculin.
  table.name.tavern.figure:
    - { text: Belette, gender: f }
    - { text: Carpe, gender: f }
    - { text: Chèvre, gender: f }
    - { text: Chouette, gender: f }
    - { text: Duchesse, gender: f }
    - { text: Anguille, gender: f }
    - { text: Licorne, gender: f }
    - { text: Loutre, gender: f }
    - { text: Mule, gender: f }
    - { text: Oie, gender: f }
    - { text: Pie, gender: f }
    - { text: Reine, gender: f }
    - { text: Sirène, gender: f }
    - { text: Sorcière, gender: f }
    - { text: Taupe, gender: f }
    - { text: Veuve, gender: f }
    - { text: Abbé, gender: m }
    - { text: Bélier, gender: m }
    - { text: Blaireau, gender: m }
    - { text: Bouffon, gender: m }
    - { text: Cerf, gender: m }
    - { text: Chat, gender: m }
    - { text: Chevalier, gender: m }
    - { text: Coq, gender: m }
    - { text: Corbeau, gender: m }
    - { text: Crapaud, gender: m }
    - { text: Dragon, gender: m }
    - { text: Évêque, gender: m }
    - { text: Furet, gender: m }
    - { text: Géant, gender: m }
    - { text: Griffon, gender: m }
    - { text: Hérisson, gender: m }
    - { text: Héron, gender: m }
    - { text: Lévrier, gender: m }
    - { text: Lièvre, gender: m }
    - { text: Meunier, gender: m }
    - { text: Moine, gender: m }
    - { text: Ours, gender: m }
    - { text: Passeur, gender: m }
    - { text: Pèlerin, gender: m }
    - { text: Renard, gender: m }
    - { text: Roi, gender: m }
    - { text: Sanglier, gender: m }
    - { text: Sonneur, gender: m }
  table.name.tavern.epithet:
    [amoureux, assoiffé, aveugle, bavard, bleu, boiteux, borgne, botté, chanceux, chantant, couronné, crotté, dansant,
     dodu, doré, égaré, endormi, enrhumé, fidèle, gourmand, bougon, hilare, ivre, masqué, noyé, paresseux, repenti,
     rouge, ruiné, têtu, timide, vagabond, vert, volant]
  table.name.tavern.thing:
    [l'Ancre, l'Enclume, le Tonneau, la Cloche, le Soufflet, la Botte, le Seau, la Chandelle, le Chaudron,
     la Boussole, la Couronne, le Dé, le Tambour, la Vielle, le Pichet, la Harpe, le Cor, la Marmite, la Clef,
     l'Échelle, la Louche, la Lanterne, la Mitre, la Pipe, la Charrue, la Besace, le Sabot, la Pantoufle, le Fuseau,
     l'Écuelle]
generators:
  table.name:
    locale: fr
    state:
      gender: { start: any, values: [any, female, male] }
      people: { start: any, values: [any, human, dwarf, elf] }
    vars:
      gender: "{{ pick('table.name.gender.by-state', where: {asked: gender ?? state.gender}) }}"
      people: "{{ pick('table.name.people.by-state', where: {asked: people ?? state.people}) }}"
    templates: >-
      {{ generate('table.name.given', with: {gender: gender, people: people}) }}
      {{ generate('table.name.family', with: {people: people}) }}
  table.name.given:
    locale: fr
    state:
      gender: { start: any, values: [any, female, male] }
      people: { start: any, values: [any, human, dwarf, elf] }
    vars:
      gender: "{{ pick('table.name.gender.by-state', where: {asked: gender ?? state.gender}) }}"
      people: "{{ pick('table.name.people.by-state', where: {asked: people ?? state.people}) }}"
    templates: >-
      {{ pick('table.name.' ~ people ~ '.given.head') }}{{ pick('table.name.' ~ people ~ '.given.' ~ gender) }}
  table.name.family:
    locale: fr
    state:
      people: { start: any, values: [any, human, dwarf, elf] }
    vars:
      people: "{{ pick('table.name.people.by-state', where: {asked: people ?? state.people}) }}"
    templates: >-
      {{ pick('table.name.' ~ people ~ '.family.head') }}{{ people == 'human' ? '' : '-' -}}
      {{ pick('table.name.' ~ people ~ '.family.tail') }}
  table.name.place:
    locale: fr
    # La fin prend une majuscule après un trait d'union, qui sépare aussi deux lettres pareilles.
    templates: >-
      {% set head, tail = pick('table.name.place.head').text, pick('table.name.place.tail').text %}
      {% set head = head|last == tail|first ? head ~ '-' : head %}
      {{ head }}{{ head ends with '-' ? tail|upper_first : tail }}
  table.name.tavern:
    locale: fr
    templates:
      - template: >-
          {% set figure = pick('table.name.tavern.figure') %}
          {{ ('à ' ~ figure|article)|elide|upper_first }} {{ pick('table.name.tavern.epithet')|agree(figure) }}
        weight: 2
      - "{{ pick('table.name.tavern.figure')|article|upper_first }} et {{ pick('table.name.tavern.thing') }}"
      - >-
        {{ pick('table.name.tavern.thing')|upper_first }}
        {{ ('de ' ~ pick('table.name.tavern.figure')|article)|elide }}
