# Le départ d'une aventure : qui demande, quoi, où, pourquoi, et un revirement à cacher aux joueurs.
# Tout se combine avec tout : aucun élément n'en nomme un autre. Une mission finit par la préposition qui amène le lieu,
# sauf si PLACE en marque l'endroit. Évitez qu'un participe la précède : « volée dans » ferait du lieu celui du vol.
# Le texte d'une entrée se lit tel quel. Son champ facultatif `swap: [AVANT, APRÈS]` en remplace quelques mots, puis
# chaque mot en capitales est tiré de la liste du même nom : TRADE pour un commanditaire ; PERSON, THING, BEAST, FACTION,
# EVENT ou CRIME pour une mission ou un revirement. Tous sont au singulier, mais leur genre varie : n'accordez rien avec
# eux. Un commanditaire qui a un `gender` (m ou f) reçoit un nom, et TRADE prend ce genre. `elide` fait les élisions et
# les contractions. Une accroche sur quatre parle d'un premier échec.
lists:
  table.hook.patron:
    - { text: un bourreau à la retraite, swap: [bourreau, TRADE], gender: m }
    - { text: une sage-femme dont la tête est mise à prix, swap: [sage-femme, TRADE], gender: f }
    - { text: une duchesse de douze ans, swap: [douze ans, douze ans déguisée en TRADE], gender: f }
    - { text: un marchand d'épices ruiné, swap: [marchand d'épices, TRADE], gender: m }
    - text: une abbesse qui a perdu la foi
      swap: [abbesse qui a perdu la foi, ancienne TRADE devenue abbesse]
      gender: f
    - { text: un cartographe qui perd la vue, swap: [cartographe, TRADE], gender: m }
    - { text: le goûteur de la reine, swap: [goûteur, TRADE attitré], gender: m }
    - { text: une juge fort mal déguisée, swap: [déguisée, déguisée en TRADE], gender: f }
    - { text: un fossoyeur étrangement riche, swap: [fossoyeur, TRADE], gender: m }
    - { text: la dernière femme à parler la langue des collines, swap: [femme, TRADE], gender: f }
    - { text: l'ambassadeur d'un pays englouti, swap: [l'ambassadeur, un TRADE rescapé], gender: m }
    - { text: une apprentie magicienne jamais payée, swap: [magicienne, TRADE], gender: f }
    - text: un chevalier trop vieux pour monter en selle
      swap: [chevalier trop vieux pour monter en selle, TRADE adoubé par erreur]
      gender: m
    - text: la veuve d'un fondeur de cloches
      swap: [la veuve d'un fondeur de cloches, une TRADE quatre fois veuve]
      gender: f
    - { text: un homme déclaré mort au printemps dernier, swap: [homme, TRADE], gender: m }
    - { text: une contrebandière devenue bourgmestre, swap: [contrebandière, TRADE], gender: f }
    - { text: un astrologue en disgrâce, swap: [astrologue, TRADE], gender: m }
    - { text: une aubergiste qui ne dort jamais, swap: [aubergiste, TRADE], gender: f }
    - { text: un collecteur d'impôts pris de remords, swap: [collecteur d'impôts, TRADE], gender: m }
    - { text: une comédienne qui sert de sosie à la princesse, swap: [comédienne, TRADE], gender: f }
    - { text: une cuisinière tout juste sortie de prison, swap: [cuisinière, TRADE], gender: f }
    - { text: un tailleur qui a survécu à trois pendaisons, swap: [tailleur, TRADE], gender: m }
    - { text: une brasseuse qui prétend au trône, swap: [brasseuse, TRADE], gender: f }
    - { text: un meunier qui a vendu son ombre, swap: [meunier, TRADE], gender: m }
    - { text: une tisserande qui n'a plus qu'un mois à vivre, swap: [tisserande, TRADE], gender: f }
    - { text: un barbier qui espionne pour deux rois, swap: [barbier, TRADE], gender: m }
    - { text: une potière élevée par les fées, swap: [potière, TRADE], gender: f }
    - { text: un copiste qu'un sort empêche de mentir, swap: [copiste, TRADE], gender: m }
    - { text: une boulangère qui vient d'hériter d'un château, swap: [boulangère, TRADE], gender: f }
    - { text: un fauconnier rentré de vingt ans d'exil, swap: [fauconnier, TRADE], gender: m }
    - { text: une joaillière que les pauvres tiennent pour sainte, swap: [joaillière, TRADE], gender: f }
    - { text: un serrurier qui se change lentement en pierre, swap: [serrurier, TRADE], gender: m }
    - { text: une herboriste chassée de sa guilde, swap: [herboriste, TRADE], gender: f }
    - { text: un tanneur sans aucun souvenir d'avant l'hiver dernier, swap: [tanneur, TRADE], gender: m }
    - { text: une imprimeuse qui mena jadis une révolte, swap: [imprimeuse, TRADE], gender: f }
    - { text: un berger qui entend les morts, swap: [berger, TRADE], gender: m }
  table.hook.trade:
    - { text: fossoyeur, f: fossoyeuse }
    - { text: cartographe, f: cartographe }
    - { text: astrologue, f: astrologue }
    - { text: aubergiste, f: aubergiste }
    - { text: apothicaire, f: apothicaire }
    - { text: horloger, f: horlogère }
    - { text: fauconnier, f: fauconnière }
    - { text: serrurier, f: serrurière }
    - { text: brasseur, f: brasseuse }
    - { text: meunier, f: meunière }
    - { text: tisserand, f: tisserande }
    - { text: joaillier, f: joaillière }
    - { text: copiste, f: copiste }
    - { text: cuisinier, f: cuisinière }
    - { text: chirurgien, f: chirurgienne }
    - { text: alchimiste, f: alchimiste }
    - { text: marionnettiste, f: marionnettiste }
    - { text: parfumeur, f: parfumeuse }
    - { text: armurier, f: armurière }
    - { text: relieur, f: relieuse }
    - { text: apiculteur, f: apicultrice }
    - { text: jardinier, f: jardinière }
    - { text: architecte, f: architecte }
    - { text: portraitiste, f: portraitiste }
    - { text: embaumeur, f: embaumeuse }
    - { text: marchand de chevaux, f: marchande de chevaux }
    - { text: usurier, f: usurière }
    - { text: musicien, f: musicienne }
    - { text: herboriste, f: herboriste }
    - { text: boulanger, f: boulangère }
    - { text: teinturier, f: teinturière }
    - { text: chasseur de rats, f: chasseuse de rats }
    - { text: messager, f: messagère }
    - { text: forgeron, f: forgeronne }
  table.hook.name.m:
    [Aubin, Amaury, Anselme, Baudouin, Bertrand, Clovis, Colin, Enguerrand, Eudes, Firmin, Foulques, Gaspard,
     Gauvain, Géraud, Guilhem, Hugues, Jehan, Josselin, Lambert, Léandre, Mathurin, Odilon, Perrin, Raoul, Renaud,
     Thibaut, Tristan, Urbain]
  table.hook.name.f:
    [Adèle, Agnès, Aliénor, Alix, Aude, Béatrix, Berthe, Blanche, Clémence, Colombe, Douce, Ermeline, Flore, Gisèle,
     Héloïse, Isaure, Jacquette, Léonie, Mahaut, Margot, Mélisende, Odile, Perrine, Radegonde, Sibylle, Tiphaine,
     Ursule, Yolande]
  table.hook.surname.start:
    [Aigle, Aigre, Aube, Bois, Brise, Castel, Cendre, Chante, Fauve, Givre, Hurle, Maigre, Mire, Morne, Orme, Passe,
     Perce, Pierre, Roche, Ronce, Rouge, Sauve, Sombre, Taille, Tourne, Tremble]
  table.hook.surname.end:
    [bec, bourg, bray, champ, chêne, combe, court, fond, fosse, garde, lac, lande, lieu, mare, mont, pont, pré, puy,
     rive, ru, saule, tour, val, vent, ville, vigne]
  table.hook.request:
    - demande aux héros de
    - supplie les héros de
    - engage les héros pour
    - promet double solde à qui acceptera de
    - offre un an de gages à qui saura
    - cherche des gens discrets pour
    - recrute par voie d'affiche des volontaires pour
    - réveille les héros à minuit et les presse de
    - réglera les dettes des héros s'ils acceptent de
    - met les héros au défi de
    - rappelle aux héros un vieux service et les somme de
    - prie les héros, dans un billet chiffré, de
    - invite les héros à dîner et leur propose de
    - a tout vendu pour envoyer les héros
    - a besoin de gens de sang-froid pour
    - compte sur les héros pour
    - promet une maison à qui voudra bien
    - a marché dix jours pour prier les héros de
    - tire les héros de prison, à charge pour eux de
    - enrôle des étrangers pour
    - livrera un précieux secret aux héros s'ils parviennent à
    - paie les héros d'avance pour
    - dépêche un valet pour convaincre les héros de
    - se résigne à charger les héros de
    - offre trois bons chevaux à qui osera
    - vouera une gratitude éternelle à qui pourra
  table.hook.task:
    - { text: reprendre un reliquaire à des voleurs terrés dans, swap: [un reliquaire, THING] }
    - { text: escorter un enfant muet jusque dans, swap: [un enfant muet, PERSON] }
    - { text: livrer un cercueil vide à, swap: [un cercueil vide à, THING à quelqu'un qui attend dans] }
    - text: arracher un faussaire à ses geôliers dans
      swap: [arracher un faussaire à ses geôliers, libérer PERSON que l'on séquestre]
    - text: garder trois nuits une lampe allumée dans
      swap: [garder trois nuits une lampe allumée, veiller trois nuits sur PERSON]
    - text: rapporter en secret une couronne jusque dans
      swap: [rapporter en secret une couronne jusque dans, se glisser dans PLACE afin d'y remettre THING à sa place]
    - { text: découvrir qui envoie des signaux depuis, swap: [signaux, signaux à FACTION] }
    - text: brûler une liasse de lettres cachée dans
      swap: [brûler une liasse de lettres cachée dans, chercher dans PLACE des preuves de CRIME]
    - { text: empêcher un duel prévu à, swap: [un duel prévu à, EVENT d'avoir lieu dans] }
    - { text: capturer vivante la bête qui hante, swap: [vivante la bête, BEAST] }
    - { text: aller chercher un fiancé en fuite dans, swap: [un fiancé en fuite, PERSON] }
    - { text: lever le plan exact de, swap: [exact de, exact de PLACE pour le compte de FACTION] }
    - { text: porter une rançon à, swap: [porter une rançon à, se rendre dans PLACE afin d'y payer la rançon de PERSON] }
    - text: remporter des enchères clandestines dans
      swap: [remporter des enchères clandestines, acheter THING aux enchères clandestines qui se tiennent]
    - { text: faire croire qu'un spectre hante, swap: [croire, croire à FACTION] }
    - { text: enterrer la mâchoire d'un saint sous, swap: [la mâchoire d'un saint, THING] }
    - { text: expulser un prétendu prophète de, swap: [expulser un prétendu prophète de, déloger FACTION qui occupe] }
    - { text: éveiller la femme qui dort dans, swap: [la femme qui dort, PERSON qui dort d'un sommeil magique] }
    - { text: épier un conseil tenu à minuit dans, swap: [un conseil tenu à minuit, EVENT qui doit avoir lieu] }
    - { text: murer une porte apparue dans, swap: [murer une porte apparue, emmurer BEAST] }
    - { text: voler un registre dans, swap: [un registre, THING] }
    - text: remplacer un tableau par une copie dans
      swap: [remplacer un tableau par une copie dans, s'introduire dans PLACE afin d'y remplacer THING par une copie]
    - { text: attirer un ours loin de, swap: [un ours, BEAST] }
    - text: repousser des émeutiers devant
      swap: [repousser des émeutiers devant, défendre PLACE jusqu'à l'aube contre FACTION]
    - { text: négocier une trêve avec les rebelles dans, swap: [les rebelles, FACTION] }
    - { text: infiltrer une secte qui a son repaire dans, swap: [une secte, FACTION] }
    - { text: mettre en scène la mort d'un témoin dans, swap: [d'un témoin, de PERSON] }
    - { text: maintenir l'ordre pendant une foire qui se tiendra dans, swap: [une foire, EVENT] }
    - { text: retrouver un témoin dans, swap: [un témoin dans, dans PLACE l'unique témoin de CRIME] }
    - { text: soigner un loup qui dépérit dans, swap: [un loup, BEAST] }
    - { text: se faire passer pour la famille d'un otage qui vit dans, swap: [d'un otage, de PERSON] }
    - { text: réclamer une dette à un joueur qui se terre dans, swap: [un joueur, PERSON] }
    - { text: désenvoûter un anneau dans, swap: [désenvoûter un anneau dans, gagner PLACE afin d'y désenvoûter THING] }
    - { text: arrêter un voleur dans, swap: [un voleur dans, dans PLACE l'instigateur de CRIME] }
    - { text: assister sous un faux nom à un bal qui aura lieu dans, swap: [un bal, EVENT] }
    - text: faire entrer un tigre en fraude dans
      swap: [faire entrer un tigre en fraude dans, relâcher en secret BEAST dans]
  table.hook.place:
    - la mine de sel inondée
    - le phare bâti loin de toute mer
    - l'abbaye des sœurs déchaussées
    - l'ancienne ménagerie royale
    - la cathédrale inachevée
    - le moulin qui tourne sans vent
    - l'hospice des pestiférés
    - les catacombes du marché
    - le fort que deux royaumes se disputent
    - le théâtre incendié
    - les thermes abandonnés de l'empereur
    - le manoir sans escaliers
    - le galion échoué en plein champ
    - l'observatoire du glacier
    - le hameau rayé des cartes
    - la verrerie des dunes
    - les caves de la guilde des fromagers
    - la bibliothèque penchée
    - l'auberge du col
    - le palais d'hiver du roi déchu
    - la glacière du duc
    - la vieille prison de l'estuaire
    - la carrière aux statues
    - la douane de l'ancienne frontière
    - la tour aux cent pigeonniers
    - l'école des bourreaux
    - les citernes de la ville haute
    - le labyrinthe de l'évêque
    - les arènes en ruine
    - l'ancien hôtel des monnaies
    - le quartier des teinturiers
    - le monastère de la falaise
    - le pavillon de chasse de la feue reine
    - le village sur pilotis
    - la fonderie désaffectée
    - le mausolée des sept amiraux
    - le jardin des empoisonneurs
    - le grenier à blé des géants
  table.hook.reason:
    - un mourant en a reçu la promesse
    - un héritage en dépend
    - le même rêve l'exige depuis neuf nuits
    - la trêve expire à la nouvelle lune
    - un maître chanteur ne veut rien d'autre
    - un domaine entier a été parié là-dessus
    - les lieux seront condamnés avant huit jours
    - un oracle n'a promis la pluie qu'à ce prix
    - un inspecteur du roi est en route
    - c'est la dernière clause d'un traité de paix
    - il y va de la vie d'un otage
    - un fantôme de famille ne se taira qu'à cette condition
    - une guilde y joue ses privilèges
    - un vieil ami l'a demandé dans sa dernière lettre
    - une armée y campera dans dix jours
    - l'honneur d'un innocent est en jeu
    - un mariage ne peut se faire sans cela
    - une maison rivale compte s'en charger la première
    - une pénitence vieille de trente ans l'ordonne
    - une dette envers l'esprit du fleuve arrive à échéance
    - la neige va bientôt fermer les routes
    - le guet a été payé pour ne rien faire
    - une grâce royale est promise en échange
    - les cartes l'ont ordonné trois fois
    - un testament en fait une condition expresse
    - tout un village s'est cotisé pour cela
    - personne au pays n'ose s'y risquer
    - une guerre peut encore être évitée
    - une vantardise de taverne engage son honneur
    - une guérisseuse refuse tout autre paiement
    - un procès s'ouvre dans cinq jours
    - un vieil ennemi ne s'en relèverait pas
    - un siège au conseil est à la clé
    - un vœu fait en plein naufrage l'y oblige
    - un créancier a perdu patience
    - un frère disparu a écrit pour le demander
  table.hook.failure:
    - De la dernière expédition, seul le chien est revenu
    - Trois mercenaires ont déjà filé avec l'avance
    - Ceux qui ont déjà essayé sont rentrés les cheveux blancs, sans un mot
    - L'équipe précédente croupit encore en prison
    - Un chevalier s'y est risqué, et l'on n'a retrouvé que ses bottes
    - L'unique survivante d'une première tentative est entrée dans les ordres
    - Deux frères ont accepté, puis se sont entretués en chemin
    - Un éclaireur a déjà disparu, ne laissant qu'une moitié de carte
    - Une aventurière de renom a déjà rendu l'argent, avec les intérêts
    - La bande engagée le mois dernier jure n'être jamais partie
    - Les premiers volontaires, retrouvés dans un fossé, dorment encore
    - Six vétérans envoyés au printemps sont passés à l'ennemi
  table.hook.twist:
    - text: la personne qui les engage a pris la place d'une autre, enfermée dans une cave
      swap: [enfermée dans une cave, prisonnière de FACTION]
    - text: une autre bande est payée pour les arrêter, et par la même bourse
      swap: ["une autre bande est payée pour les arrêter, et par la même bourse", la bourse qui les paie a aussi payé FACTION pour les arrêter]
    - text: la prime vient d'une tombe pillée, dont l'occupant sait compter
      swap: ["la prime vient d'une tombe pillée, dont l'occupant sait compter", "on les paiera avec THING, qu'un mort viendra réclamer"]
    - { text: l'affaire sert de diversion à un vol au trésor royal, swap: [un vol au trésor royal, CRIME] }
    - text: un jour passé là-bas dure un mois au-dehors
      swap: [au-dehors, "au-dehors, comme PERSON l'a appris trop tard"]
    - text: il n'y aura plus au retour qu'un cadavre pour les payer, et un guet pour les accuser
      swap: ["il n'y aura plus au retour qu'un cadavre pour les payer, et un guet pour les accuser", leur commanditaire tombera avant leur retour sous les coups de FACTION]
    - text: leur succès accomplira le dernier vers d'une sombre prophétie
      swap: [le dernier vers d'une sombre prophétie, une prophétie qui promet le trône à PERSON]
    - text: ils l'ont déjà fait une fois, et on le leur a fait oublier
      swap: [on le leur a fait oublier, "tout le monde l'a oublié, sauf PERSON"]
    - { text: le guide qu'on leur prête renseigne l'ennemi chaque nuit, swap: [l'ennemi, FACTION] }
    - text: quarante fugitifs se cachent sur place, et nul ne doit l'apprendre
      swap: [nul ne doit, FACTION ne doit surtout pas]
    - text: ce n'est qu'une épreuve avant une mission bien pire
      swap: [avant une mission bien pire, avant qu'on ne les mêle à CRIME]
    - text: on compte sur leur échec, et sur un échec public
      swap: ["on compte sur leur échec, et sur un échec public", "FACTION a misé une fortune sur leur échec, et compte bien gagner"]
    - { text: un parent de l'un d'eux mène le camp adverse, swap: [le camp adverse, FACTION qui leur barrera la route] }
    - text: une vieille loi lègue les lieux, dettes comprises, à qui réussira
      swap: ["dettes comprises, à qui réussira", "et un procès contre FACTION, à qui réussira"]
    - { text: leur ordre d'arrestation est déjà signé, swap: [signé, "signé, et les accuse de CRIME"] }
    - { text: l'héritier du trône se cache là-bas sous un faux nom, swap: [un faux nom, les traits de PERSON] }
    - text: le contrat recouvre un pacte écrit à l'encre invisible
      swap: [recouvre un pacte écrit à l'encre invisible, "les lie pour sept ans à FACTION, par une clause à l'encre invisible"]
    - text: une chose dort là-dessous, et le bruit du fer la réveille
      swap: ["une chose dort là-dessous, et le bruit du fer la réveille", "BEAST dort là-dessous, et se réveille au bruit du fer"]
    - { text: toute l'affaire repose sur un souvenir fabriqué par un mage, swap: [mage, mage pour couvrir CRIME] }
    - text: le seul but est d'introduire dans la place le porteur qui les accompagne
      swap: [le seul but est d'introduire dans la place le porteur qui les accompagne, le porteur qui les accompagne ne vient que pour voler THING]
    - text: ils arriveront au beau milieu d'une noce, et passeront pour les invités d'honneur
      swap: [d'une noce, de EVENT]
    - { text: "on a caché un poignard dans leurs bagages, et le guet est prévenu", swap: [un poignard, THING] }
    - { text: "leur commanditaire prend la nuit la forme d'un loup, et suivra leur piste", swap: [d'un loup, de BEAST] }
    - { text: "un ermite a tenté le coup la veille, et mis tout le monde en alerte", swap: [un ermite, PERSON] }
    - { text: ils servent d'appât dans un piège tendu à un dragon, swap: [un dragon, BEAST] }
    - text: il leur faudra, pour ressortir, l'aide d'un mendiant qui leur en veut à mort
      swap: [d'un mendiant, de PERSON]
    - { text: les lieux ont été vendus le matin même à un prince étranger, swap: [un prince étranger, FACTION] }
    - { text: "s'ils réussissent, un innocent finira au gibet à leur place", swap: [un innocent, PERSON] }
    - { text: "il n'y a plus un sou pour les payer, rien qu'une mule", swap: [qu'une mule, que BEAST en cage] }
    - text: leur salaire provient d'un cambriolage, et chaque pièce est marquée
      swap: [d'un cambriolage, de CRIME]
    - { text: "on mettra le feu aux lieux pendant un banquet, alors qu'ils seront dedans", swap: [un banquet, EVENT] }
    - text: tout le monde là-bas est sous un charme, que seule la vue d'un miroir peut rompre
      swap: [d'un miroir, de THING]
    - { text: l'un d'eux est le sosie de quelqu'un que l'on recherche là-bas pour meurtre, swap: [meurtre, CRIME] }
    - text: les gens du lieu vénèrent un serpent, et cherchent justement qui lui sacrifier
      swap: [un serpent, BEAST]
    - { text: un rival leur offrira le double pour changer de camp, swap: [un rival, PERSON] }
    - text: la personne qui les engage est morte depuis huit jours, et ne trouvera pas le repos sans sépulture
      swap: [sépulture, THING dans sa tombe]
  table.hook.person:
    - un faussaire borgne
    - un évêque défroqué
    - une jeune empoisonneuse
    - une princesse étrangère
    - un général gâteux
    - une espionne enceinte
    - un champion poltron
    - une harpiste aveugle
    - un bâtard du roi
    - une ancienne pirate
    - un faux prophète
    - une voyante acariâtre
    - un diplomate gobelin
    - une sorcière centenaire
    - un bouffon de cour
    - une duelliste célèbre
    - un assassin repenti
    - une novice somnambule
    - un trésorier véreux
    - une héritière capricieuse
    - un poète séditieux
    - une jeune géante
    - un ermite bavard
    - une nourrice royale
    - un capitaine ennemi
    - une ingénieure naine
    - un apprenti nécromancien
    - une cantatrice
  table.hook.thing:
    - la mâchoire d'un saint
    - un œuf de dragon
    - une couronne de fer
    - un cercueil de verre
    - un crâne parlant
    - une liasse de lettres d'amour
    - un rossignol mécanique
    - le masque mortuaire d'un roi
    - une fiole de peste
    - une cloche sans battant
    - une épée de bourreau
    - le registre d'un maître espion
    - une perle noire
    - une corne de licorne
    - l'étendard d'un régiment
    - un miroir d'obsidienne
    - une carte des enfers
    - la robe de noces d'une reine
    - un tonnelet de vin elfique
    - une main d'argent
    - le sceau d'un chancelier
    - un portrait scandaleux
    - une flûte en os
    - un fragment d'étoile
    - un grimoire d'alchimiste
    - un échiquier d'ivoire
  table.hook.beast:
    - un basilic
    - une jeune vouivre
    - un ours blanc
    - un griffon boiteux
    - une manticore
    - un molosse à deux têtes
    - un sanglier géant
    - une licorne noire
    - une salamandre de feu
    - un dragon édenté
    - une harpie
    - un loup doué de parole
    - une hydre
    - un sphinx
    - un crapaud monstrueux
    - un troll
    - une chimère
    - un bélier à toison d'or
    - un vieux phénix
    - un minotaure
    - un serpent ailé
    - une araignée géante
    - une jument carnivore
    - une gargouille vivante
  table.hook.faction:
    - une bande de déserteurs
    - une secte de la fin des temps
    - une guilde de voleurs
    - une compagnie de mercenaires
    - un cercle de sorcières
    - une tribu de gobelins
    - un équipage de pirates
    - une ligue de marchands
    - un ordre de moines soldats
    - une famille d'empoisonneurs
    - un réseau d'espions étrangers
    - une troupe de comédiens masqués
    - une milice paysanne
    - un collège de nécromanciens
    - un clan d'ogres
    - une confrérie de mendiants
    - une cabale de courtisans
    - un tribunal d'inquisiteurs
    - une bande de petits tire-laine
    - une société de duellistes
    - une meute de loups-garous
    - un syndicat d'usuriers
    - un gouvernement en exil
    - une dynastie de contrebandiers
  table.hook.event:
    - un duel
    - un mariage secret
    - un bal masqué
    - un couronnement
    - un exorcisme
    - un procès en sorcellerie
    - un échange de prisonniers
    - un banquet funèbre
    - un conseil de guerre
    - une invocation
    - un concours de tir à l'arc
    - une exécution
    - un baptême princier
    - une vente de reliques
    - une conférence de paix
    - une élection d'archimage
    - un adoubement
    - un tournoi de cartes
    - une séance de nécromancie
    - une foire aux voleurs
    - un rite d'initiation
    - une lecture de testament
    - un combat de lutteurs
    - un spectacle interdit
  table.hook.crime:
    - un vol au trésor royal
    - le meurtre d'un ambassadeur
    - l'enlèvement d'un prince
    - le pillage d'un temple
    - l'incendie de la flotte
    - l'empoisonnement d'une duchesse
    - un trafic de fausses reliques
    - la falsification d'un testament royal
    - un complot contre le régent
    - la profanation d'une tombe royale
    - l'attaque du convoi des impôts
    - le sabordage d'un navire de blé
    - la vente des plans de la citadelle
    - un chantage exercé sur un juge
    - l'échange de deux nouveau-nés princiers
    - une affaire de fausse monnaie
    - le vol des joyaux de la couronne
    - le sabotage d'une digue
    - le trucage d'un tournoi
    - la mise à sac d'une ambassade
    - une vente d'armes à l'ennemi
    - le détournement des fonds d'un orphelinat
    - la prise en otage d'un couvent
    - le braconnage d'un cerf sacré
generators:
  table.hook:
    locale: fr
    vars:
      patron: >-
        {% set entry = pick('table.hook.patron') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set who = text|replace({TRADE: pick('table.hook.trade')|agree(entry.gender ?? 'm')}) %}
        {% set who = who == entry.text ? who : who|elide %}
        {% if (entry.gender ?? '') in ['m', 'f'] %}
        {{ entry.gender == 'f' ? pick('table.hook.name.f') : pick('table.hook.name.m') }}
        {{ pick('table.hook.surname.start') }}{{ pick('table.hook.surname.end') }}, {{ who }},
        {% else %} {{ who|upper_first }} {% endif %}
      job: >-
        {% set entry = pick('table.hook.task') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set text = 'PLACE' in text ? text : text ~ ' PLACE' %}
        {{ text|replace({PLACE: pick('table.hook.place'),
          PERSON: pick('table.hook.person'), THING: pick('table.hook.thing'),
          BEAST: pick('table.hook.beast'), FACTION: pick('table.hook.faction'), EVENT: pick('table.hook.event'),
          CRIME: pick('table.hook.crime')}) }}
      reason: "{{ pick('table.hook.reason') }}"
      twist: >-
        {% set entry = pick('table.hook.twist') %}
        {% set text = entry.swap is defined ? entry|replace({(entry.swap.0): entry.swap.1}) : entry.text %}
        {% set text = text|replace({PERSON: pick('table.hook.person'), THING: pick('table.hook.thing'),
          BEAST: pick('table.hook.beast'), FACTION: pick('table.hook.faction'), EVENT: pick('table.hook.event'),
          CRIME: pick('table.hook.crime')}) %}
        {# Un texte resté tel quel échappe à `elide`, qui prendrait un pronom pour un article. #}
        {{ text == entry.text ? text : text|elide }}
    templates:
      - template: >-
          {{ patron }} {{ "#{pick('table.hook.request')} #{job}, parce que #{reason}"|elide }}.
          Ce que les héros ignorent : {{ twist }}.
        weight: 3
      - template: >-
          {{ patron }} {{ "#{pick('table.hook.request')} #{job}, parce que #{reason}"|elide }}.
          {{ pick('table.hook.failure') }}. Ce que les héros ignorent : {{ twist }}.
        weight: 1
