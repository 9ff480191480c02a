# La bonne aventure : un tirage de trois cartes différentes, une carte du jour et une prophétie.
# Chaque carte a un sens à l'endroit (`upright`) et un sens renversé (`reversed`), qui sort sur un 1 au dé à six faces ;
# son genre sert à l'accord. Une prophétie enchaîne un présage au futur, un personnage au singulier et un acte
# au futur.
lists:
  table.fortune.card:
    - { text: le Passeur, gender: m, upright: "une aide s'offre, à son juste prix", reversed: le passage coûte plus que vous n'avez }
    - { text: la Lanterne, gender: f, upright: une petite vérité montre le chemin, reversed: on vous voit avant que vous ne voyiez }
    - { text: la Pie, gender: f, upright: une trouvaille vous sourit, reversed: ce qui brille est à quelqu'un }
    - { text: la Chaise vide, gender: f, upright: une place vous est gardée, reversed: un absent commande encore }
    - { text: la Ruche, gender: f, upright: l'ouvrage se fait à plusieurs, reversed: la foule se retourne contre son maître }
    - { text: la Cloche noyée, gender: f, upright: un vieil avertissement est enfin entendu, reversed: l'alarme sonne trop tard }
    - { text: l'Accoucheuse, gender: f, upright: quelque chose naît de la douleur, reversed: un projet vient avant terme }
    - { text: le Nœud, gender: m, upright: un lien tient bon, reversed: seule une lame vous libérera }
    - { text: le Sel, gender: m, upright: l'essentiel se conserve, reversed: une rancune ne passe pas }
    - { text: la Reine aux pieds nus, gender: f, upright: la dignité survit à la fortune, reversed: l'orgueil refuse un don nécessaire }
    - { text: l'Échelle, gender: f, upright: on monte un barreau à la fois, reversed: la main qui vous soutient se fatigue }
    - { text: la Phalène, gender: f, upright: le désir connaît la route, reversed: vous aimez ce qui vous brûle }
    - { text: le Dégel, gender: m, upright: une vieille querelle s'apaise, reversed: ce qui était enfoui remonte }
    - { text: l'Épouvantail, gender: m, upright: il suffit de faire semblant, reversed: plus personne n'a peur de vous }
    - { text: l'Enclume, gender: f, upright: les coups vous façonnent, reversed: vous endurez par habitude }
    - { text: le Jumeau, gender: m, upright: un allié pense comme vous, reversed: un autre se sert de votre nom }
    - { text: le Verger, gender: m, upright: la patience porte ses fruits, reversed: la récolte pourrit pendant que vous hésitez }
    - { text: le Héron, gender: m, upright: "ne bougez pas, puis frappez une fois", reversed: l'occasion vous passe sous le nez }
    - { text: le Dernier Sou, gender: m, upright: le peu qui reste suffira, reversed: une petite dette montre les dents }
    - { text: l'Invité, gender: m, upright: un étranger apporte un présent, reversed: quelqu'un refuse de partir }
    - { text: la Braise, gender: f, upright: tout n'est pas éteint, reversed: un feu qu'on croyait mort se propage }
    - { text: la Porte ouverte, gender: f, upright: plus rien ne vous retient, reversed: autre chose est entré }
  table.fortune.omen:
    - le fleuve remontera vers sa source
    - il neigera sur la moisson
    - les abeilles essaimeront dans la salle du trône
    - deux lunes dormiront dans le même puits
    - le gibet se couvrira de feuilles
    - le dernier loup se couchera devant la porte
    - les cloches sonneront toutes seules
    - la mer rendra le septième navire
    - les statues se tourneront vers le nord
    - le pain vaudra plus cher que l'épée
    - le hibou chassera en plein midi
    - un enfant naîtra avec des cheveux gris
    - l'herbe poussera sur la route du roi
    - la montagne ôtera sa neige
    - trois veuves riront la même nuit
    - la plus vieille pièce reviendra à la fonte
    - le sel perdra son goût
    - les hirondelles resteront pour l'hiver
    - une étoile manquera à l'appel
    - le bâtisseur mort repassera son pont
    - les puits auront goût de vin
    - l'agneau poursuivra le loup
    - la marée oubliera de monter
    - les roses fleuriront sur la glace
    - le coq chantera à minuit
    - les corbeaux quitteront la tour
    - le fer flottera sur l'eau
    - les miroirs ne refléteront plus personne
    - le soleil se lèvera deux fois
    - les muets se mettront à chanter
    - un cerf entrera dans le temple
    - le vieux chêne tombera un jour sans vent
    - il pleuvra de la cendre
    - les ombres se tourneront vers le soleil
    - les cierges brûleront d'une flamme bleue
    - le lac découvrira son clocher
    - le bourreau demandera grâce
    - un navire rentrera sans équipage
    - les bornes perdront leurs chiffres
    - l'écho répondra le premier
  table.fortune.figure:
    - la fille d'un mendiant
    - le roi deux fois enterré
    - un forgeron aux mains blanches
    - la cadette de neuf sœurs
    - un étranger qui a votre visage
    - celle qu'on n'avait pas invitée
    - un soldat qui n'a jamais dégainé
    - la gardeuse d'oies
    - un menteur de bonne foi
    - l'héritier que nul n'a compté
    - un timonier aveugle
    - la fiancée du bourreau
    - un enfant nourri par les corbeaux
    - le dernier des géants
    - une reine en manteau d'emprunt
    - le dormeur de la colline
    - un moine sans dieu
    - l'ami que vous avez laissé en chemin
    - une voleuse aux poches vides
    - l'ennemi que vous avez épargné
    - un berger sans troupeau
    - la veuve de deux rois
    - un chevalier qui a peur du noir
    - le treizième convive
    - une fille née en mer
    - le bouffon qui n'a jamais ri
    - un juge enchaîné
    - le jumeau que l'on a caché
    - une harpiste manchote
    - le plus vieux des prisonniers
    - une mariée en armure
    - la servante qui sait votre nom
    - un pèlerin marchant à reculons
    - le frère de lait du loup
    - une sorcière pardonnée
    - la mère du passeur
    - un prince vendu pour du sel
    - l'unique survivante du siège
    - un fossoyeur vêtu d'or
    - le maître que vous avez trahi
  table.fortune.deed:
    - fondra la couronne pour en faire des cuillères
    - ouvrira la porte qui n'a pas d'envers
    - posera la question qui arrête la guerre
    - appellera les noyés par leur nom
    - achètera la ville pour un œuf
    - mènera la forêt jusqu'à la mer
    - éteindra le feu sacré
    - paiera la dette de sept générations
    - apprendra le chagrin au dragon
    - sèmera de l'orge dans le palais
    - brisera l'épée jamais vaincue
    - rapportera l'hiver dans un sac
    - fera le procès des dieux
    - donnera au nord un autre nom
    - refusera trois fois le trône
    - ouvrira toutes les prisons
    - regagnera une année sur la Mort
    - brûlera la seule carte exacte
    - réveillera ce que les mineurs ont muré
    - viendra vous réclamer ce qui fut promis
    - arrêtera une armée avec une berceuse
    - volera le reflet de la lune
    - labourera le champ de bataille
    - lira le livre sans mots
    - réconciliera l'eau et le feu
    - emportera la capitale pierre à pierre
    - épousera le fleuve
    - nommera le véritable assassin
    - allumera le phare du dernier rivage
    - ramènera les exilés
    - tranchera le fil qui tient les étoiles
    - nourrira un royaume d'une seule marmite
    - couronnera un épouvantail
    - fermera la route des morts
    - prendra votre place à table
    - boira la mer
    - abattra les remparts d'un murmure
    - trouvera la tombe du premier roi
    - vendra le vent aux marins
    - vous rendra ce que vous avez enterré
generators:
  table.fortune:
    locale: fr
    templates: >-
      {% for card in pick('table.fortune.card', 3) %}
      {{ ['Derrière vous', 'À vos côtés', 'Devant vous'][loop.index0] }},
      {% if roll('1d6') == 1 %} {{ card }}, {{ 'renversé'|agree(card) }} : {{ card.reversed }}.
      {% else %} {{ card }} : {{ card.upright }}. {% endif %}
      {% endfor %}
  table.fortune.day:
    locale: fr
    templates: >-
      {% set card = pick('table.fortune.card') %}
      Votre carte du jour est
      {% if roll('1d6') == 1 %} {{ card }}, {{ 'renversé'|agree(card) }} : {{ card.reversed }}.
      {% else %} {{ card }} : {{ card.upright }}. {% endif %}
  table.fortune.prophecy:
    locale: fr
    templates: >-
      Quand {{ pick('table.fortune.omen') }},
      {{ pick('table.fortune.figure') }} {{ pick('table.fortune.deed') }}.
