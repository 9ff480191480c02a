local grammar = require "spec.support.grammar"

describe("English", function()
  local function check(...)
    grammar.check("en", ...)
  end

  it("chooses a or an by sound", function()
    local phrases = [[an owl;a wolf;an heir;an honest man;an honour;an hour;a house;a European;a ewe;a once-great king
      a one-eyed man;an onerous task;a ubiquitous rat;a unicorn;a urea;a useful tool;a usual day;a utility;an urn
      an uninformed guard;an unimportant man;an unusual day;a unanimous vote;an umbrella;an 8-sided die;an 11th;an 18
      an 80;a 100;a 110;an 11,000;an FBI agent;a UFO;a NATO base;a SWORD;an X-ray;a U-turn;an élan;a rôle;a naïve man]]
    for article, noun in phrases:gmatch "(an?) ([^;\n]+)" do
      check("article('indefinite')", ("%s > %s %s"):format(noun, article, noun))
      check("elide", ("a %s > %s %s;an %s > %s %s"):format(noun, article, noun, noun, article, noun))
    end
  end)

  it("elides whole words, keeping capitals and shields", function()
    check("elide", "A owl > An owl;An wolf > A wolf;(a owl > (an owl;a ^owl > a owl;^a owl > a owl;vitamin A overdose;sofa ends")
    check("article('indefinite')", "^owl > a owl;man with a axe > a man with an axe")
  end)

  it("has the other articles", function()
    check("article", "owl > the owl;^owl > the ^owl")
    check("article('partitive')", "ale > some ale")
    check("article('demonstrative')", "owl > this owl")
    check("article('demonstrative', plural = true)", "owl > these owls")
    check("article('indefinite', plural = true)", "owl > owls")
  end)

  it("makes plurals", function()
    check(
      "plural",
      [[cat > cats;boss > bosses;fox > foxes;topaz > topazes;torch > torches;dish > dishes;city > cities;key > keys
      dwarf > dwarves;Elf > Elves;knife > knives;thief > thieves;chief > chiefs;sheep;deer;fish;boots;child > children
      die > dice;foot > feet;goose > geese;mouse > mice;ox > oxen;person > people;tooth > teeth;woman > women
      swordsman > swordsmen;human > humans;hero > heroes;piano > pianos;monarch > monarchs;oasis > oases
      WOLF > WOLVES;NPC > NPCs]]
    )
  end)

  it("finds the head noun", function()
    check(
      "plural",
      [[dire wolf > dire wolves;potion of healing > potions of healing;mother-in-law > mothers-in-law
      half-elf > half-elves;passer-by > passers-by;sword (broken) > swords (broken);sword +1 > swords +1
      chest full of gold > chests full of gold;jack-in-the-box > jack-in-the-boxes]]
    )
    check("plural_first", "wolf cub > wolves cub;attorney general > attorneys general")
  end)

  it("puts an article in front, and changes nothing else", function()
    check("prefix_article", "owl > an owl;hour glass > an hour glass;vitamin a injection > a vitamin a injection;^_^ > a ^_^;x^2 > an x^2")
    grammar.check("it", "prefix_article", "scudo di il re > uno scudo di il re")
  end)

  it("puts the last word in the past", function()
    check("past_tense_last", "walk > walked;slowly go > slowly went")
  end)

  it("puts the first word in the past", function()
    check(
      "past_tense",
      [[walk > walked;bake > baked;cry > cried;play > played;stop > stopped;visit > visited;admit > admitted
      fix > fixed;rain > rained;Go home > Went home;cut;overthrow > overthrew;behave > behaved;panic > panicked]]
    )
  end)
end)
