# Un objet magique : une forme et un pouvoir font son nom, une matière et une marque son apparence. Chaque usage coûte
# une charge. Les listes sont tirées séparément : pouvoirs, matières, marques et manies doivent convenir à tout petit
# objet solide, masculin ou féminin (d'où « en os » et « l'objet », qui ne s'accordent pas avec la forme).
# Le texte d'un pouvoir termine le nom de l'objet, et son champ `effect` dit ce que fait une charge.
lists:
  table.magic-item.form:
    - anneau
    - lanterne
    - clé
    - clochette
    - peigne
    - dague
    - pion
    - gobelet
    - flûte
    - broche
    - masque
    - dé à coudre
    - cuillère
    - baguette
    - cor
    - bracelet
    - fuseau
    - fibule
    - encrier
    - amulette
    - tabatière
    - éperon
    - sifflet
    - toupie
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
  table.magic-item.look:
    - en os jauni
    - en bronze mangé de vert-de-gris
    - en verre noir où rien ne se reflète
    - en bois flotté
    - en monnaies fondues dont on devine encore les profils
    - en ambre d'un seul tenant
    - en porcelaine recollée à l'or
    - en fer tombé du ciel
    - en glace qui ne fond jamais
    - en argent terni
    - en fines écailles de poisson
    - en fer-blanc maquillé en or
    - en corail rouge
    - en laque bleu scarabée
    - en ardoise fine comme une coquille d'œuf
    - en cire dure comme l'acier
    - en chêne noir des tourbières
    - en nacre laiteuse
    - en argile rouge tirée d'une tombe
    - en cuivre toujours humide de rosée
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
  table.magic-item.quirk:
    - L'objet fredonne quand quelqu'un s'apprête à partir
    - Les chats suivent son porteur à distance respectueuse
    - L'objet n'obéit que si on le lui demande poliment
    - Chaque usage blanchit une mèche de son porteur
    - On ne retrouve jamais l'objet tout à fait là où on l'a laissé
    - Son porteur rêve des corvées d'un ancien propriétaire
    - Une odeur de pain chaud s'en dégage à l'approche du danger
    - L'objet s'alourdit devant les créanciers de son porteur
    - L'objet ronfle doucement entre deux usages
    - Après chaque usage, son porteur ne peut que chuchoter pendant une heure
    - L'objet boude toute une journée si on lui préfère une autre magie
    - Les enfants savent toujours à quoi sert l'objet
    - De l'eau salée en suinte dans les lieux consacrés
    - Son ombre est celle d'une chose bien plus grande
    - Dès qu'on le pose, l'objet glisse vers le nord
    - Une bruine se met à tomber dans l'heure qui suit chaque usage
    - "L'objet ne se vend pas : il se donne ou se perd au jeu"
    - L'objet répète d'un ton sceptique le dernier mot de son porteur
    - Le reflet de son porteur a toujours un temps de retard
    - L'objet regagne une charge à chaque enterrement
    - Après chaque usage, son porteur perd le goût jusqu'à l'aube
    - L'objet hurle si on le laisse tomber
generators:
  table.magic-item:
    locale: fr
    fields:
      name: >-
        {% set power = pick('table.magic-item.power') %}
        {{ pick('table.magic-item.form')|upper_first }} {{ power }} : {{ power.effect }}.
      appearance: "{{ pick('table.magic-item.look')|upper_first }}, {{ pick('table.magic-item.mark') }}."
      quirk: "{{ pick('table.magic-item.quirk') }}."
      charges: "{{ roll('1d6+1') }}"
