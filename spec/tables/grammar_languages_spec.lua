local grammar = require "spec.support.grammar"

-- `rows` has, for each kind, the phrases of `noun` that `forms` asks for.
local function check_articles(locale, noun, forms, rows)
  for kind, expected in pairs(rows) do
    local phrases = {}
    for index, form in ipairs(forms) do
      phrases[index] = assert(grammar.render(locale, ("{{ '%s'|article('%s', %s) }}"):format(noun, kind, form)))
    end
    assert.equal(expected, table.concat(phrases, ", "))
  end
end

local FORMS = { "'m'", "'f'", "'m', true", "'f', true" }

describe("Spanish", function()
  local function check(...)
    grammar.check("es", ...)
  end

  it("elides", function()
    check(
      "elide",
      [[la agua > el agua;Una hacha. > Un hacha.;la arena;la alta torre;la alta > el alta;de el rey > del rey
      A el rey > Al rey;de El Dorado;de la águila > del águila;la ^agua > la agua]]
    )
  end)

  it("has articles", function()
    check_articles("es", "guía", FORMS, {
      definite = "el guía, la guía, los guías, las guías",
      indefinite = "un guía, una guía, unos guías, unas guías",
      partitive = "guía, guía, guías, guías",
      demonstrative = "este guía, esta guía, estos guías, estas guías",
    })
    check("article('definite', 'n')", "bueno > lo bueno")
    check("article('definite', 'f')", "agua > el agua")
  end)

  it("makes feminines and plurals", function()
    check(
      "agree('f')",
      [[cortés;mayor;superior;afín;rojo > roja;traidor > traidora;francés > francesa;alemán > alemana;verde
      burlón > burlona;cubierto de musgo > cubierta de musgo]]
    )
    check(
      "plural",
      [[carácter > caracteres;club > clubes;régimen > regímenes;casa > casas;café > cafés;luz > luces;rubí > rubíes
      dragón > dragones;inglés > ingleses;país > países;baúl > baúles;crisis;tórax;mes > meses;joven > jóvenes
      examen > exámenes;tren > trenes;árbol > árboles;poción de vida > pociones de vida;lobo gris > lobos grises]]
    )
  end)
end)

describe("German", function()
  local function check(...)
    grammar.check("de", ...)
  end

  it("contracts", function()
    check(
      "elide",
      [[an dem > am;bei dem > beim;In dem Wald > Im Wald;von dem > vom;zu dem > zum;an das > ans;in das > ins
      zu der > zur;in der;in ^dem > in dem]]
    )
  end)

  it("has articles", function()
    check_articles("de", "Ring", { "'m'", "'f'", "'n'", "'n', true" }, {
      definite = "der Ring, die Ring, das Ring, die Ringe",
      indefinite = "ein Ring, eine Ring, ein Ring, Ringe",
      partitive = "Ring, Ring, Ring, Ringe",
      demonstrative = "dieser Ring, diese Ring, dieses Ring, diese Ringe",
    })
  end)

  it("makes plurals, and no feminines", function()
    check("agree('f')", "groß")
    check(
      "plural",
      [[Hexe > Hexen;Ritter;Schlüssel;Wagen;Fräulein;Königin > Königinnen;Stein > Steine;Rüstung > Rüstungen
      Freiheit > Freiheiten;Legion > Legionen;Abtei > Abteien;Geheimnis > Geheimnisse;Bus > Busse;Museum > Museen
      Auto > Autos;Apfel > Äpfel;Ei > Eier;Traum > Träume;Elf > Elfen;Langschwert > Langschwerter;Pinsel
      Ring von Eisen > Ringe von Eisen;Buch der Schatten > Bücher der Schatten;alter Mann > alte Männer]]
    )
  end)
end)

describe("Italian", function()
  local function check(...)
    grammar.check("it", ...)
  end

  it("elides and fuses", function()
    check(
      "elide",
      [[il orco > l'orco;La isola > L'isola;una ascia > un'ascia;un orco;i orchi > gli orchi;il scudo > lo scudo
      un gnomo > uno gnomo;i zii > gli zii;il sole;la iena;di il re > del re;a il orco > all'orco;da la > dalla
      In i occhi > Negli occhi;su le > sulle;di il zio > dello zio;a i > ai;di l'acqua > dell'acqua]]
    )
  end)

  it("has articles", function()
    check_articles("it", "nipote", FORMS, {
      definite = "il nipote, la nipote, i nipoti, le nipoti",
      indefinite = "un nipote, una nipote, dei nipoti, delle nipoti",
      partitive = "del nipote, della nipote, dei nipoti, delle nipoti",
      demonstrative = "questo nipote, questa nipote, questi nipoti, queste nipoti",
    })
  end)

  it("makes feminines and plurals", function()
    check("agree('f')", "traditore > traditrice;rosso > rossa;verde")
    check(
      "plural",
      [[bar;città;crisi;specie;magico > magici;fuoco > fuochi;mago > maghi;occhio > occhi;barca > barche
      strega > streghe;camicia > camicie;freccia > frecce;casa > case;cane > cani;mano > mani;amico > amici;re
      uomo > uomini;uovo > uova;antico > antichi;pozione di cura > pozioni di cura;spada lunga > spade lunghe]]
    )
  end)
end)

describe("Portuguese", function()
  local function check(...)
    grammar.check("pt", ...)
    grammar.check("pt_PT", ...)
  end

  it("contracts", function()
    check(
      "elide",
      [[de o rei > do rei;Em as > Nas;por a > pela;a o > ao;a a > à;a os > aos;a as > às;de este > deste;por isso
      em isso. > nisso.;de aquelas > daquelas;a aquele > àquele;A aquilo > Àquilo;de ^o > de o]]
    )
  end)

  it("has articles", function()
    check_articles("pt", "guia", FORMS, {
      definite = "o guia, a guia, os guias, as guias",
      indefinite = "um guia, uma guia, uns guias, umas guias",
      partitive = "guia, guia, guias, guias",
      demonstrative = "este guia, esta guia, estes guias, estas guias",
    })
  end)

  it("makes feminines and plurals", function()
    check(
      "agree('f')",
      [[chorão > chorona;leão > leoa;judeu > judia;cortês;hindu;melhor;superior;anão > anã;inglês > inglesa
      europeu > europeia;velho > velha;cru > crua;traidor > traidora;verde;bom > boa]]
    )
    check(
      "plural",
      [[dragão > dragões;cão > cães;mão > mãos;homem > homens;flor > flores;luz > luzes;mês > meses;país > países
      lápis;deus > deuses;punhal > punhais;azul > azuis;anel > anéis;farol > faróis;barril > barris;túnel > túneis
      fóssil > fósseis;tórax;casa > casas;mal > males;poção de cura > poções de cura;guarda-chuva > guarda-chuvas]]
    )
  end)
end)
