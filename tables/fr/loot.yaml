# Un butin : des pièces, jusqu'à trois gemmes, une œuvre d'art une fois sur trois, et un objet qui cache son jeu.
# La valeur (`value`) d'une gemme ou d'une œuvre est un jet de dés, en dizaines de pièces d'argent. L'état d'une gemme
# est un adjectif au masculin, avec `f` si le féminin est irrégulier. Tout sujet doit convenir à toute œuvre.
# Un objet non identifié tient en une entrée : son apparence (le texte, différent d'une entrée à l'autre), sa vraie
# nature (`really_is`) et l'indice (`clue`) à donner au joueur qui l'examine.
lists:
  table.loot.gem:
    - { text: agate, gender: f, value: 1d3 }
    - { text: améthyste, gender: f, value: 2d4 }
    - { text: aigue-marine, gender: f, value: 3d6 }
    - { text: béryl, gender: m, value: 2d6 }
    - { text: héliotrope, gender: m, value: 1d6 }
    - { text: cornaline, gender: f, value: 1d6 }
    - { text: citrine, gender: f, value: 1d8 }
    - { text: diamant, gender: m, value: 8d12 }
    - { text: émeraude, gender: f, value: 6d10 }
    - { text: grenat, gender: m, value: 2d6 }
    - { text: jaspe, gender: m, value: 1d4 }
    - { text: calcédoine, gender: f, value: 2d4 }
    - { text: onyx, gender: m, value: 1d6 }
    - { text: opale, gender: f, value: 4d8 }
    - { text: péridot, gender: m, value: 2d6 }
    - { text: rubis, gender: m, value: 6d12 }
    - { text: saphir, gender: m, value: 6d10 }
    - { text: spinelle, gender: m, value: 3d6 }
    - { text: topaze, gender: f, value: 4d6 }
    - { text: tourmaline, gender: f, value: 2d8 }
    - { text: turquoise, gender: f, value: 1d4 }
    - { text: zircon, gender: m, value: 1d8 }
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
  table.loot.unidentified:
    - text: un galet gris
      really_is: un œuf de vouivre, qui éclora dans huit jours
      clue: Il est tiède, et répond quand on toque dessus.
    - text: un bonnet de laine mité
      really_is: un bonnet qui rend les pensées impénétrables
      clue: Un grand calme se fait dans la tête de qui l'enfile.
    - text: une bouteille de vinaigre trouble
      really_is: une potion pour respirer sous l'eau
      clue: Les bulles y descendent au lieu de monter.
    - text: un clou rouillé
      really_is: un clou qui fixe un fantôme sur place
      clue: Quand on le déplace, son ombre met un instant à suivre.
    - text: une note de blanchisserie
      really_is: la liste chiffrée des espions de la couronne
      clue: On y compte quarante et une moufles gauches, chacune avec son adresse.
    - text: un bout de chandelle
      really_is: une chandelle qui révèle l'invisible
      clue: Sa flamme projette l'ombre de choses absentes de la pièce.
    - text: un cale-porte en plomb
      really_is: un lingot d'or maquillé, issu d'un vol célèbre
      clue: Une éraflure brille en jaune sur le dessous.
    - text: une poupée de chiffon
      really_is: un leurre qui subit une malédiction à la place de son maître
      clue: Ses cheveux ont pris la couleur des vôtres.
    - text: une ligne de pêche emmêlée
      really_is: un filin capable d'amarrer un vaisseau de guerre
      clue: Les couteaux s'y ébrèchent.
    - text: un sachet de pois secs
      really_is: des graines d'où jaillit une muraille de ronces
      clue: La toile est criblée de piqûres faites de l'intérieur.
    - text: un miroir à main fêlé
      really_is: un miroir qui permet de parler à qui détient son jumeau
      clue: Le souffle de quelqu'un d'autre vient parfois l'embuer.
    - text: un sou de cuivre usé
      really_is: une pièce qui revient toujours à qui la dépense
      clue: Il est emballé dans un avis aux marchands qui le décrit trait pour trait.
    - text: un carnet vierge
      really_is: le journal d'un mage défunt, lisible au clair de lune
      clue: Ses pages blanches sont cornées et salies par les doigts.
    - text: une boîte de cirage
      really_is: une graisse qui rend silencieux tout ce qu'elle enduit
      clue: La boîte tombe sans le moindre bruit.
    - text: une tasse d'argile ébréchée
      really_is: une coupe qui purge toute boisson de son poison
      clue: Une croûte noire se forme au-dehors, jamais au-dedans.
    - text: une houlette de berger
      really_is: le sceptre perdu des rois des collines
      clue: Les moutons s'agenouillent sur son passage.
    - text: un crapaud empaillé
      really_is: un ambassadeur frappé d'un sort
      clue: Il lève ses yeux de verre au ciel à chaque entorse à l'étiquette.
    - text: une ficelle à trois nœuds
      really_is: trois tempêtes ligotées par une sorcière des mers
      clue: Elle claque au vent dans une pièce close.
    - text: un morceau de charbon
      really_is: un esprit du feu endormi
      clue: Il tiédit et refroidit au rythme d'une lente respiration.
    - text: un couteau de table émoussé
      really_is: une lame qui ne tranche que les enchantements
      clue: Il n'entame pas le fromage, mais les amulettes s'écartent devant lui.
    - text: une nappe tachée
      really_is: le plan des souterrains de la capitale
      clue: Les taches de vin portent de minuscules numéros.
    - text: un bocal de prunes à l'eau-de-vie
      really_is: les yeux volés d'un oracle, qui voient encore
      clue: Les prunes se tournent vers la porte juste avant qu'elle s'ouvre.
    - text: un sifflet dont ne sort aucun son
      really_is: un sifflet qui appelle une meute de chiens fantômes
      clue: Quand on y souffle, des traces de pattes apparaissent dans la poussière.
    - text: un gant de cuir dépareillé
      really_is: le gant d'un maître voleur, qui se souvient de chaque serrure
      clue: Ses doigts frémissent près d'une porte fermée à clé.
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
        {{ gem|article('indefinite') }} {{ pick('table.loot.gem.condition')|agree(gem) }}
        ({{ roll(gem.value) * 10 }} pièces d'argent){{ loop.last ? '' : ',' }}
        {% else %} aucune gemme {% endfor %}
      art: >-
        {% if roll('1d3') == 1 %} {% set piece = pick('table.loot.art') %}
        {{ piece }} représentant {{ pick('table.loot.art.subject') }} ({{ roll(piece.value) * 10 }} pièces d'argent)
        {% else %} aucune œuvre d'art {% endif %}
      unidentified: { generate: table.loot.unidentified }
  table.loot.unidentified:
    locale: fr
    vars:
      # Une variable n'est que du texte : les champs parcourent la liste pour retrouver cette entrée.
      look: "{{ pick('table.loot.unidentified') }}"
    fields:
      looks_like: "{{ look }}"
      really_is: >-
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.really_is }}{% endfor %}
      clue: >-
        {% for item in pick('table.loot.unidentified', 10000) %}{{ item.text == look ? item.clue }}{% endfor %}
