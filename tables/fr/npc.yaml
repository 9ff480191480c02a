# Une personne à rencontrer. Ces valeurs se règlent dans l'état ou par `with` :
#   gender  any, female ou male
#   stage   any, young (18 à 29 ans), adult (30 à 54) ou old (55 à 80)
# L'âge de la vie choisit l'âge, la situation et le visage. Tout le reste doit convenir à quiconque, dans tout métier.
# Un souhait concerne un proche, un secret une figure locale : [who] marque leur place, et `elide` contracte.
# Pour la personne, on écrit [il], [le] et [e], qui suivent son genre. Un métier a son féminin dans `f`, s'il diffère.
lists:
  table.npc.gender.by-state:
    - { text: female, tags: { asked: [female, any] } }
    - { text: male, tags: { asked: [male, any] } }
  table.npc.stage.by-state:
    - { text: young, years: 1d12+17, weight: 3, tags: { asked: [young, any] } }
    - { text: adult, years: 1d25+29, weight: 4, tags: { asked: [adult, any] } }
    - { text: old, years: 1d26+54, weight: 3, tags: { asked: [old, any] } }
  table.npc.given.female:
    [Adèle, Aélis, Agathe, Agnès, Aliénor, Alix, Apolline, Aude, Azalaïs, Barbe, Béatrix, Berthe, Blanche, Brune,
     Clémence, Colombe, Constance, Douce, Édith, Émeline, Ermeline, Esclarmonde, Eulalie, Fantine, Flore, Gersende,
     Gisèle, Guillemette, Héloïse, Hermine, Ide, Isabeau, Iseut, Jacquette, Jehanne, Léonie, Mahaut, Margot, Marthe,
     Mélisande, Ninon, Odile, Oriane, Pernelle, Perrine, Radegonde, Rosemonde, Sabine, Sibylle, Sidonie, Tiphaine,
     Toinon, Ursule, Yolande]
  table.npc.given.male:
    [Abel, Aimery, Alaric, Amaury, Ambroise, Anselme, Arnaud, Aubin, Barnabé, Basile, Baudouin, Bertrand, Blaise,
     Clotaire, Colin, Corentin, Crépin, Éloi, Enguerrand, Eudes, Évrard, Firmin, Florent, Foulques, Gaspard, Gauthier,
     Geoffroy, Gervais, Gilles, Guérin, Hugues, Jehan, Josselin, Lambert, Landry, Léandre, Loup, Lubin, Mathurin,
     Médard, Nestor, Odilon, Perrin, Raoul, Renaud, Robin, Séverin, Siméon, Tancrède, Thibaut, Tristan, Urbain,
     Valère, Yvain]
  table.npc.family.head:
    [Vign, Bard, Barr, Bess, Boiss, Bouv, Cass, Chab, Chass, Cord, Dorl, Faur, Font, Gall, Gaud, Gerv, Goub, Jaub,
     Lam, Lang, Mall, Marn, Mor, Mour, Nog, Pasc, Pich, Prév, Rib, Roch, Sab, Serr, Thom, Touss, Vaill, Verd]
  table.npc.family.tail:
    [ac, ais, an, andeau, ault, eau, elin, enet, eret, eron, et, ier, ignac, ereau, in, inot, "on", onnier, ot, oux]
  table.npc.trade:
    - apothicaire
    - { text: armurier, f: armurière }
    - { text: boulanger, f: boulangère }
    - { text: barbier, f: barbière }
    - { text: vannier, f: vannière }
    - { text: éleveur d'abeilles, f: éleveuse d'abeilles }
    - { text: sonneur de cloches, f: sonneuse de cloches }
    - { text: forgeron, f: forgeronne }
    - { text: batelier, f: batelière }
    - { text: rebouteux, f: rebouteuse }
    - { text: relieur, f: relieuse }
    - { text: brasseur, f: brasseuse }
    - { text: boucher, f: bouchère }
    - { text: cirier, f: cirière }
    - { text: charpentier, f: charpentière }
    - { text: charretier, f: charretière }
    - { text: charbonnier, f: charbonnière }
    - { text: fromager, f: fromagère }
    - { text: cordonnier, f: cordonnière }
    - { text: cuisinier, f: cuisinière }
    - { text: tonnelier, f: tonnelière }
    - { text: teinturier, f: teinturière }
    - { text: fauconnier, f: fauconnière }
    - { text: ménétrier, f: ménétrière }
    - { text: pêcheur, f: pêcheuse }
    - { text: diseur de bonne aventure, f: diseuse de bonne aventure }
    - garde-chasse
    - { text: jardinier, f: jardinière }
    - { text: souffleur de verre, f: souffleuse de verre }
    - orfèvre
    - { text: fossoyeur, f: fossoyeuse }
    - { text: sorcier de campagne, f: sorcière de campagne }
    - herboriste
    - { text: marchand de chevaux, f: marchande de chevaux }
    - aubergiste
    - { text: geôlier, f: geôlière }
    - { text: blanchisseur, f: blanchisseuse }
    - { text: serrurier, f: serrurière }
    - cartographe
    - { text: maçon, f: maçonne }
    - { text: meunier, f: meunière }
    - { text: changeur, f: changeuse }
    - { text: veilleur de nuit, f: veilleuse de nuit }
    - { text: prêteur sur gages, f: prêteuse sur gages }
    - { text: colporteur, f: colporteuse }
    - { text: potier, f: potière }
    - { text: montreur de marionnettes, f: montreuse de marionnettes }
    - { text: chiffonnier, f: chiffonnière }
    - { text: chasseur de rats, f: chasseuse de rats }
    - { text: cordier, f: cordière }
    - { text: sellier, f: sellière }
    - copiste
    - { text: berger, f: bergère }
    - peintre d'enseignes
    - { text: couturier, f: couturière }
    - { text: tanneur, f: tanneuse }
    - { text: couvreur, f: couvreuse }
    - { text: arracheur de dents, f: arracheuse de dents }
    - { text: crieur public, f: crieuse publique }
    - { text: tisserand, f: tisserande }
  table.npc.standing.young:
    - depuis un mois à peine
    - à la place d'un père malade
    - contre l'avis de sa famille
    - très doué[e] mais encore peu écouté[e]
    - pour éponger la dette d'un parent
    - qui a fui sa famille pour apprendre le métier
    - en attendant mieux
    - avec cinq frères et sœurs à nourrir
    - formé[e] par un maître illustre
    - après un noviciat manqué
    - jeune marié[e] sans le sou
    - à l'essai pour un an
    - à peine descendu[e] de ses montagnes
    - déjà chez son troisième patron
  table.npc.standing.adult:
    - sans rival[e] à dix lieues à la ronde
    - de retour après dix ans en mer
    - récemment sorti[e] de prison
    - qui ne sait plus où donner de la tête
    - qu'un nouveau venu est en train de supplanter
    - autrefois au service de la cour
    - qui élève seul[e] trois enfants
    - exclu[e] de sa guilde
    - qui repart de rien après un incendie
    - entré[e] dans le métier par mariage
    - après douze ans dans l'armée
    - qu'on n'a pas payé[e] depuis les moissons
    - de naissance noble mais déshérité[e]
    - porte-parole du métier au conseil
    - réfugié[e] d'un pays voisin
    - que tout le monde s'arrache depuis peu
  table.npc.standing.old:
    - à la retraite, du moins en principe
    - comme cinq générations de ses aïeux
    - qui a formé la moitié du canton
    - trop pauvre pour s'arrêter
    - célèbre il y a trente ans
    - affligé[e] d'un apprenti bon à rien
    - de retour après trente ans d'exil
    - qui débute sur le tard
    - qui n'a pas chômé un jour en quarante ans
    - qu'un neveu pousse vers la sortie
    - fidèle à des méthodes que tous ont abandonnées
    - qui a enterré tous ses rivaux
    - qu'on a tiré[e] de sa retraite
    - qui ne travaille plus que pour voir du monde
  table.npc.face.young:
    - des taches de rousseur jusqu'au menton
    - une tignasse dont aucun peigne ne vient à bout
    - des oreilles qui rougissent pour un rien
    - une dent fraîchement ébréchée
    - de longs bras qui semblent l'encombrer
    - des joues rondes d'enfant
    - un œil au beurre noir qui vire au jaune
    - les cheveux ras depuis une fièvre
    - une mèche blanche dans des cheveux noirs
    - les ongles rongés jusqu'au sang
    - un maintien de statue
    - des fossettes et les dents du bonheur
    - une natte rousse qui lui tombe aux reins
    - un œil vert et l'autre brun
  table.npc.face.adult:
    - un nez cassé plus d'une fois
    - les tempes qui commencent à grisonner
    - des épaules de lutteur
    - l'œil vif et des cernes profonds
    - une vieille brûlure le long de l'avant-bras
    - un sourcil fendu par une cicatrice
    - une tache de vin dans le cou
    - deux doigts de moins à la main gauche
    - un large visage grêlé par la variole
    - une hirondelle tatouée derrière l'oreille
    - un ventre confortable et de tout petits pieds
    - une dent en or qui brille à chaque sourire
    - le crâne rasé et le sourcil épais
    - un genou raide depuis une mauvaise chute
    - les joues creuses et la mâchoire longue
    - une taille à se baisser sous toutes les portes
  table.npc.face.old:
    - un visage ridé comme une pomme d'hiver
    - des cheveux blancs, fins comme du duvet
    - un œil voilé de blanc
    - le dos courbé en faucille
    - trois dents et un beau sourire
    - des doigts noueux comme des ceps
    - des sourcils pareils à deux souris grises
    - les cheveux teints d'un noir improbable
    - un léger tremblement de la tête
    - l'allure de quelqu'un qui aurait vingt ans de moins
    - des rides de rire jusqu'aux oreilles
    - des tatouages que le temps a rendus illisibles
    - des mains tavelées comme un œuf de caille
    - une tresse gris fer
  table.npc.attire:
    - porte un manteau taillé pour quelqu'un de plus grand
    - va pieds nus par tous les temps
    - promène un trousseau de clefs qui n'ouvrent rien ici
    - sent le clou de girofle à trois pas
    - loge un furet dans sa manche
    - porte un deuil impeccable
    - porte des bottes qui valent plus que tout le reste de sa tenue
    - ne quitte jamais son écharpe jaune
    - fait tinter à chaque pas des médailles de pèlerinage
    - porte des besicles réparées avec du fil
    - tient un bâton couvert d'encoches
    - traîne partout une oie sur ses talons
    - arbore chaque jour une fleur fraîche
    - garde ses gants même à table
    - se drape dans une cape faite de cent pièces
    - mâchonne une pipe éteinte
    - porte une dent de loup au bout d'un lacet
    - s'abrite sous un immense chapeau de paille
    - porte une tunique militaire aux insignes décousus
    - semble toujours couvert[e] de poils de chat
    - porte une perle à une seule oreille
    - garde à la ceinture un fourreau vide
    - s'habille à la mode du règne précédent
    - ne porte pas deux boutons pareils
    - se noue du fil rouge aux deux poignets
    - fait claquer des sabots peints
    - superpose trois châles
    - porte une cuillère plantée dans son bonnet
    - porte une ceinture garnie de grelots
    - se farde les yeux à la suie
    - garde un livre enchaîné à sa ceinture
    - porte un gilet brodé de poissons
    - met sa chemise à l'envers pour conjurer le sort
    - transporte une lanterne même en plein jour
  table.npc.temper:
    - est d'une franchise qui frise la grossièreté
    - s'attend au pire avec beaucoup d'entrain
    - traite tout inconnu en vieil ami
    - flaire un piège dans toute gentillesse
    - ne supporte pas qu'on [le] presse
    - se vexe aussi vite qu'[il] pardonne
    - tient beaucoup à passer pour un bel esprit
    - se range à l'avis du dernier qui a parlé
    - couve tous ceux qui l'approchent
    - ne cède rien sans marchander
    - se montre d'une politesse grave même avec les chiens
    - adore la dispute, quel que soit le camp
    - ne se laisse éblouir par rien
    - s'aplatit devant le moindre titre
    - s'émeut aux larmes pour trois fois rien
    - n'oublie jamais un affront
    - raffole des nouvelles d'ailleurs
    - garde son calme quand tous perdent le leur
    - distribue des conseils que nul n'a demandés
    - voit des présages partout
    - fait du charme par pure habitude
    - applique tout règlement à la lettre
    - reste timide tant qu'on ne parle pas métier
    - ne sait pas refuser un défi
    - ne rend service qu'en maugréant
    - prend toute plaisanterie au pied de la lettre
    - embellit tout ce qu'[il] raconte
    - est prodigue du bien d'autrui
    - s'excuse de ce qui n'est pas sa faute
    - prend les choses en main sans qu'on l'en prie
    - semble toujours penser à autre chose
    - taquine surtout ceux qu'[il] aime
  table.npc.habit:
    - répète les derniers mots de son interlocuteur
    - compte ses arguments sur ses doigts
    - fredonne pendant que les autres parlent
    - appelle tout le monde « cousin »
    - ne s'assoit jamais dos à une porte
    - cite sa grand-mère à tout propos
    - chuchote les mots importants
    - a toujours quelque chose à grignoter
    - écorche tous les proverbes
    - fait craquer ses doigts avant de répondre
    - se tient un peu trop près des gens
    - mord chaque pièce qu'on lui tend
    - jure par des saints de son invention
    - rit sans faire le moindre bruit
    - redresse tout ce qui est de travers
    - oublie les noms sitôt entendus
    - ferme les yeux pour réfléchir
    - répond aux questions par d'autres questions
    - taille un bout de bois en écoutant
    - parle comme d'un bout à l'autre d'un champ
    - laisse ses phrases en suspens
    - touche du bois dès qu'il est question d'avenir
    - explique tout par des croquis dans la poussière
    - éternue à la moindre inquiétude
    - imite la voix de ceux qu'[il] cite
    - fait rouler une pièce sur ses phalanges
    - tient à toper pour la moindre broutille
    - parle à ses affaires comme à des personnes
    - tourne en rond tout en parlant
    - emploie de grands mots au petit bonheur
    - renifle tout ce qu'on lui donne
    - prend congé trois fois avant de partir
    - cligne de l'œil à contretemps
    - fait des nœuds à une ficelle pour ne rien oublier
  table.npc.wish:
    - obtenir le pardon de [who]
    - savoir pourquoi [who] n'écrit plus
    - tirer [who] de la prison pour dettes
    - confondre [who] en public
    - faire passer une lettre à [who], par-delà la frontière
    - trouver un travail honnête à [who]
    - reprendre la maison familiale à [who]
    - laver [who] d'une accusation d'incendie
    - emmener [who] voir la mer
    - dissuader [who] de se battre en duel
    - trouver un remède pour [who]
    - offrir une sépulture décente à [who]
    - battre [who] aux jeux du solstice
    - soustraire [who] à un faux prophète
    - découvrir qui a dénoncé [who]
    - ouvrir une auberge avec [who]
    - rembourser [who] avant la fin de l'année
    - obtenir que [who] déménage enfin
    - achever le pèlerinage entrepris par [who]
    - sauver [who] des griffes d'un usurier
    - lever le sort jeté à [who]
    - traîner [who] devant un juge
    - poser une seule question au fantôme de [who]
    - racheter une épée mise en gage par [who]
    - passer pour riche aux yeux de [who]
    - déchiffrer un carnet laissé par [who]
    - savoir où [who] passe ses nuits
    - placer [who] à la cour
    - se délier d'un serment fait à [who]
    - arracher [who] au travail des mines
    - empêcher [who] de vendre le verger
    - prévenir [who] avant l'arrivée des chasseurs de primes
  table.npc.intimate:
    - sa sœur jumelle
    - son frère aîné
    - sa demi-sœur
    - son frère de lait
    - sa plus jeune sœur
    - son beau-frère
    - sa belle-sœur
    - son premier amour
    - son plus vieil ami
    - son ancienne associée
    - son ancienne voisine
    - son ancienne logeuse
    - le filleul de sa mère
    - le dernier apprenti de son père
    - la veuve de son meilleur ami
    - son compagnon de taverne
    - sa rivale d'enfance
    - un cousin dépensier
    - sa cousine préférée
    - un ancien patron
    - un soupirant éconduit
    - une ancienne compagne de route
    - un pensionnaire de longue date
    - un ami connu à l'hospice
    - sa bienfaitrice
    - son ancien maître
    - sa sœur adoptive
    - la brebis galeuse de la famille
    - la vieille servante de la famille
    - le fils de sa belle-mère
  table.npc.deed:
    - fait chanter [who] avec des lettres volées
    - espionne [who] pour une couronne étrangère
    - a vu [who] enterrer un corps
    - doit à [who] plus qu'[il] ne pourra jamais rendre
    - a épousé [who] en secret
    - a laissé accuser [who] d'un vol qu'[il] avait commis
    - écrit les chansons anonymes qui ridiculisent [who]
    - a reçu de l'argent pour empoisonner [who], et l'a déjà dépensé
    - a le même père que [who], qui l'ignore
    - a fabriqué le testament qui a enrichi [who]
    - sait que [who] se change en loup à la pleine lune
    - fait de la contrebande pour [who]
    - a vendu une fausse relique à [who]
    - voit chaque nuit en rêve comment mourra [who]
    - cache un fugitif que recherche [who]
    - a jadis dévalisé un coche avec [who]
    - a menti sous serment pour protéger [who]
    - a allumé l'incendie qui a failli tuer [who]
    - a fait jeter un sort à [who] et ne sait plus l'arrêter
    - possède un double des clefs de [who]
    - adore un dieu interdit en compagnie de [who]
    - vit sous un nom d'emprunt, et personne ne le sait sauf [who]
    - creuse un tunnel vers la cave de [who]
    - dépose chaque nuit une pièce à la porte de [who]
    - aime [who] depuis des années sans en souffler mot
    - enseigne une magie défendue à [who]
    - lit en cachette tout le courrier de [who]
    - est mort[e] l'hiver dernier et doit sa résurrection à [who]
    - a aidé [who] à livrer des plans à l'ennemi
    - a trouvé un trésor sur un terrain qui appartient à [who]
    - a promis aux fées de leur livrer [who]
    - a la preuve qu'un sosie a pris la place de [who]
  table.npc.notable:
    - le juge
    - la capitaine du guet
    - le collecteur d'impôts
    - la grande prêtresse
    - l'intendant du baron
    - le bourgmestre
    - la maîtresse d'école
    - le bourreau
    - le notaire
    - la sage-femme
    - le maître du port
    - la doyenne des drapiers
    - l'astrologue de la cour
    - la comtesse douairière
    - le sergent recruteur
    - le plus riche fermier de la vallée
    - la gardienne des archives
    - le médecin
    - l'émissaire du duc
    - la tenancière du tripot
    - le maître d'armes
    - le péager
    - la première actrice du théâtre
    - le trésorier du temple
    - la marchande de grain
    - le forestier du roi
    - l'alchimiste
    - la fille du gouverneur
    - le maître de la monnaie
    - l'abbé
generators:
  table.npc:
    locale: fr
    state:
      gender: { start: any, values: [any, female, male] }
      stage: { start: any, values: [any, young, adult, old] }
    vars:
      sex: "{{ pick('table.npc.gender.by-state', where: {asked: gender ?? state.gender}) }}"
      stage: "{{ pick('table.npc.stage.by-state', where: {asked: stage ?? state.stage}) }}"
      he: "{{ sex == 'female' ? 'elle' : 'il' }}"
      him: "{{ sex == 'female' ? 'la' : 'le' }}"
      agree: "{{ sex == 'female' ? 'e' : '' }}"
    fields:
      name: >-
        {{ pick('table.npc.given.' ~ sex) }} {{ pick('table.npc.family.head') }}{{ pick('table.npc.family.tail') }}
      gender: "{{ sex == 'female' ? 'femme' : 'homme' }}"
      age:
        template: "{{ roll(pick('table.npc.stage.by-state', where: {asked: stage}).years) }}"
        type: number
      occupation: >-
        {% set trade = pick('table.npc.trade') %}
        {{ sex == 'female' ? trade.f ?? trade : trade }},
        {{ pick('table.npc.standing.' ~ stage)|replace({'[il]': he, '[le]': him, '[e]': agree}) }}
      look: >-
        {% apply replace({'[il]': he, '[le]': him, '[e]': agree}) %}
        {{ he|upper_first }} a {{ pick('table.npc.face.' ~ stage) }}, et {{ pick('table.npc.attire') }}.
        {% endapply %}
      manner: >-
        {% apply replace({'[il]': he, '[le]': him, '[e]': agree}) %}
        {{ he|upper_first }} {{ pick('table.npc.temper') }}, et {{ pick('table.npc.habit') }}.
        {% endapply %}
      wants: >-
        {% set wish = pick('table.npc.wish')|replace({'[who]': pick('table.npc.intimate').text}) %}
        {{ he|upper_first }} veut {{ wish|replace({'[il]': he, '[le]': him, '[e]': agree})|elide }}.
      secret: >-
        {% set deed = pick('table.npc.deed')|replace({'[who]': pick('table.npc.notable').text}) %}
        {{ he|upper_first }} {{ deed|replace({'[il]': he, '[le]': him, '[e]': agree})|elide }}.
