local grammar = require "spec.support.grammar"

describe("French", function()
  local function check(...)
    grammar.check("fr", ...)
  end

  it("elides before a vowel sound", function()
    check(
      "elide",
      [[le arbre > l'arbre;La île > L'île;de or > d'or;je ai > j'ai;me a > m'a;te a > t'a;se en > s'en;ne a > n'a
      que il > qu'il;lorsque on > lorsqu'on;puisque il > puisqu'il;quoique il > quoiqu'il;si il > s'il;si elle
      ce homme > cet homme;ce est > c'est;ma épée > mon épée;ta âme > ton âme;sa ombre > son ombre;de yeux > d'yeux
      de œil > d'œil;la héroïne > l'héroïne;la huître > l'huître;le ^arbre > le arbre]]
    )
  end)

  it("elides after an opening bracket or quotation mark", function()
    check("elide", "(le arbre) > (l'arbre);«\u{A0}De le roi\u{A0}» > «\u{A0}Du roi\u{A0}»;de (le roi);(le ^arbre) > (le arbre);( le ) (")
  end)

  it("does not elide before a blocker, however inflected", function()
    check("elide", "le héros;de hautes tours;la hideuse;la hurlante;le hanté;de hiboux;le onze;le yacht;la hache.")
    check("elide", "le héros\u{A0}!;«\u{A0}de\u{A0}le roi\u{202F}!;«\u{A0}de le roi\u{202F}! > «\u{A0}du roi\u{202F}!")
  end)

  it("elides before a mute h that starts like an aspirated one", function()
    for word in
      ("honneur honnête haleine hallucination harmonie hameçon héraldique horreur hôte humeur"):gmatch "%S+"
    do
      check("elide", ("de %s > d'%s"):format(word, word))
    end
  end)

  it("contracts", function()
    check(
      "elide",
      [[de le roi > du roi;de les rois > des rois;à les rois > aux rois;À le hameau > Au hameau
      à le étang > à l'étang;jusque à le pont > jusqu'au pont;jusqu'à le pont > jusqu'au pont]]
    )
  end)

  it("has articles", function()
    check("article", "roi > le roi;arbre > l'arbre;^arbre > le arbre")
    check("article('indefinite', 'f')", "épée > une épée")
    check("article('partitive')", "pain > du pain;or > de l'or")
    check("article('partitive', 'f')", "bière > de la bière")
    check("article('demonstrative')", "roi > ce roi;arbre > cet arbre")
    check("article('indefinite', plural = true)", "cheval > des chevaux")
  end)

  it("makes feminines", function()
    check(
      "agree('f')",
      [[rouge;heureux > heureuse;menteur > menteuse;meilleur > meilleure;intérieur > intérieure;vif > vive;fier > fière
      cruel > cruelle;vermeil > vermeille;ancien > ancienne;bon > bonne;muet > muette;grand > grande;blanc > blanche
      vieux > vieille;beau > belle;long > longue;gros > grosse;doux > douce;faux > fausse;roux > rousse;sec > sèche
      frais > fraîche;gris > grise;inquiet > inquiète;secret > secrète;protecteur > protectrice;aigu > aiguë
      visiteur > visiteuse;démon > démone;gentil > gentille;sot > sotte;jaloux > jalouse
      couvert de mousse > couverte de mousse;très grand et fort > très grande et forte;en bois;bleu clair]]
    )
  end)

  it("makes plurals", function()
    check(
      "plural",
      [[souris;noix;nez;cheval > chevaux;bal > bals;rail > rails;vitrail > vitraux;seau > seaux;feu > feux;bleu > bleus
      trou > trous;hibou > hiboux;Œil > Yeux;pomme de terre > pommes de terre;épée longue > épées longues
      coup d'épée > coups d'épée;loup-garou > loups-garous;arc-en-ciel > arcs-en-ciel;demi-elfe > demi-elfes]]
    )
  end)
end)
