local grammar = require "spec.support.grammar"
local memory = require "spec.support.memory"
local refused = require("spec.tables.faults").refused

local render = grammar.render

describe("the grammar filters", function()
  it("find a locale by name, then by language", function()
    assert.equal("cheval", render("fr_CA", "{{ 'cheval'|plural(0) }}"))
    assert.equal("casa", render("pt-BR", "{{ 'casa'|plural(0) }}"))
    assert.equal("casas", render("pt-pt", "{{ 'casa'|plural(0) }}"))
    refused("InvalidCatalog", { "name-unknown", kind = "locale", name = "nl" }, render("nl", "x"))
  end)

  it("keep the singular for a singular count", function()
    local template = "{% for n in [0, 1, -1, 2] %}{{ 'rose'|plural(n) }} {% endfor %}"
    assert.equal("roses rose rose roses", render("en", template))
    assert.equal("rose rose rose roses", render("fr", template))
  end)

  it("prefer an entry's fields and tags", function()
    local lists = "{ n: [{ text: eau, plural: ondes, tags: { gender: f } }], v: [{ text: lie, past_tense: lay }] }"
    assert.equal("ondes", render("fr", "{{ pick('n')|plural }}", lists))
    assert.equal("une eau", render("fr", "{{ pick('n')|article('indefinite') }}", lists))
    assert.equal("un eau", render("fr", "{{ pick('n')|article('indefinite', 'm') }}", lists))
    assert.equal("les ondes", render("fr", "{{ pick('n')|article(plural = true) }}", lists))
    assert.equal("lay", render("en", "{{ pick('v')|past_tense }}", lists))
  end)

  it("agree with a noun's gender and number", function()
    local lists = "{ n: [{ text: eaux, gender: f, number: p }], a: [{ text: x, f: fa, plural: no }], "
      .. "b: [{ text: x, m: A, f: B, mp: C, fp: D }] }"
    assert.equal("fas", render("fr", "{{ pick('a')|agree(pick('n')) }}", lists))
    local template = "{% set b = pick('b') %}{{ b|agree }}{{ b|agree('f') }}{{ b|agree('n', true) }}"
    assert.equal("ABCD", render("fr", template .. "{{ b|agree(pick('n')) }}", lists))
  end)

  it("keep spacing", function()
    assert.equal("_an__owl_", render("en", "{{ ' a  owl '|elide|replace({' ': '_'}) }}"))
    assert.equal("an old owl", render("en", "{{ '  old   owl'|article('indefinite') }}"))
  end)

  it("give nothing for empty text, in every language", function()
    for locale in ("en fr es de it pt pt_PT"):gmatch "%S+" do
      for filter in ("elide plural article('indefinite') agree('f',true) plural_first past_tense"):gmatch "%S+" do
        assert.equal("[]", render(locale, "[{{ ''|" .. filter .. " }}]"))
      end
    end
  end)

  it("refuse null, collections, and an unknown gender or kind", function()
    for filter in ("elide plural article agree plural_first past_tense"):gmatch "%S+" do
      refused("GenerationFailed", { "not-text", user = filter }, render("en", "{{ null|" .. filter .. " }}"))
      refused("GenerationFailed", { "not-text", user = filter }, render("en", "{{ [1]|" .. filter .. " }}"))
    end
    refused("GenerationFailed", { "word-unknown", kind = "gender", word = "x" }, render("en", "{{ 'a'|agree('x') }}"))
    refused(
      "GenerationFailed",
      { "word-unknown", kind = "gender", word = "x" },
      render("en", "{{ pick('n')|article }}", "{ n: [{text: a, gender: x}] }")
    )
    refused("GenerationFailed", { "word-unknown", kind = "kind", word = "vague" }, render("en", "{{ 'a'|article('vague') }}"))
  end)
end)

describe("a plugin's language", function()
  local DUTCH = [[tw.grammar("nl", {
    plural = function(text) return text .. "en" end,
    feminine = function(text) return text .. "in" end,
    article = function(text, request) return ("%s/%s/%s %s"):format(request.kind, request.gender, request.plural, text) end,
    elide = function(text) return text:gsub("het ", "'t ") end,
    is_singular = function(count) return count == 21 end,
  })]]

  it("supplies every rule", function()
    grammar.check("nl-BE", "plural(1)", "boek > boeken", DUTCH)
    grammar.check("nl", "plural(21)", "boek", DUTCH)
    grammar.check("nl", "agree('f')", "boer > boerin", DUTCH)
    grammar.check("nl", "article('partitive', 'n', true)", "boek > partitive/n/true boeken", DUTCH)
    grammar.check("nl", "elide", "het ^boek > 't boek", DUTCH)
  end)

  it("changes nothing where it has no rule", function()
    grammar.check("ja", "article(plural = true)|agree('f')|elide", "neko", "tw.grammar('ja', {})")
  end)

  it("inherits what it leaves out or declines", function()
    local plugin =
      "tw.grammar('fr-ca', { extends = 'fr', plural = function(text) return ({ ail = 'aulx' })[text] end })"
    grammar.check("fr_CA", "article(plural = true)", "ail > les aulx;cheval > les chevaux", plugin)
    grammar.check("fr", "plural", "ail > ails", plugin)
  end)

  it("adds French blockers", function()
    local plugin = "tw.grammar('fr', { override = true, extends = 'fr', blockers = { 'Hurk', 'ork' } })"
    grammar.check("fr", "elide", "le hurk;de orks.;le héros;le orkide > l'orkide", plugin)
  end)

  it("is checked as it loads", function()
    for code, fault in pairs {
      ["'fr', {}"] = { "name-built-in", name = "fr" },
      ["'dutch', {}"] = { "language-invalid", language = "dutch" },
      ["'nl', { extends = 'xx' }"] = { "grammar-base-unknown", language = "xx" },
      ["'nl', { blockers = { 'a' } }"] = { "blockers-misplaced" },
      ["'nl', { plurel = type }"] = { "key-unknown", key = "plurel", meant = "plural" },
      ["'nl', { plural = 's' }"] = { "plugin-failed", cause = "`plural` must be a function, or one of override, extends and blockers" },
      ["'nl', {}) tw.grammar('NL', {}"] = { "name-duplicate", name = "nl" },
    } do
      local result, err = render("en", "x", nil, "\ntw.grammar(" .. code .. ")")
      refused("PluginError", fault, result, err)
      assert.same({ "mod", "mods/mod.lua", 2 }, { err.plugin, err.file, err.line })
    end
  end)

  it("is blamed for a rule that fails", function()
    local plugin = "tw.grammar('nl', { elide = function() return 1 end,\nplural = function() error 'no' end })"
    local result, err = render("nl", "{{ 'a'|plural }}", nil, plugin)
    refused("PluginError", { "handler-failed", cause = "no", kind = "grammar", name = "nl" }, result, err)
    assert.same({ "mods/mod.lua", 2 }, { err.file, err.line })
    refused(
      "PluginError",
      { "handler-failed", cause = "elide must return a string or nil, not an integer", kind = "grammar", name = "nl" },
      render("nl", "{{ 'a'|elide }}", nil, plugin)
    )
  end)

  it("may come from the host", function()
    local files = { ["t.yaml"] = "generators: { g: { locale: eo, templates: \"{{ 'kato'|plural }}\" } }" }
    local engine <close> = assert(memory.engine(files))
    assert(engine:grammar("eo", {
      plural = function(text)
        return text .. "j"
      end,
    }))
    assert(engine:load "t.yaml")
    assert.same({ "katoj" }, assert(engine:draw "g").results)
  end)
end)
