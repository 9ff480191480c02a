-- Every finding that is check's own: its severity, its message and its fix. `{name}` stands for one of its values.
-- The loader words those that have no message here.

---@type table<string, { [1]: "error"|"warning"|"info", [2]: string?, fix: string }>
return {
  -- Conditions that cannot hold.
  ["cond-never-true"] = { "error", "this rule can never run: it needs {lack}", fix = "{remedy}, or remove the rule" },
  ["hint-stuck"] = { "error", "this hint never gives way: it needs {lack}", fix = '{remedy}, or change "until"' },
  ["topic-never-visible"] = {
    "warning",
    "this topic is never offered: it needs {lack}",
    fix = "{remedy}, or remove the topic",
  },
  ["choice-dead"] = {
    "warning",
    "this option is never offered: it needs {lack}",
    fix = "{remedy}, or remove the option",
  },
  ["listener-dead"] = {
    "warning",
    "this listener never runs: it needs {lack}",
    fix = "{remedy}, or remove the listener",
  },
  ["objective-impossible"] = {
    "error",
    'objective "{id}" cannot be done: it needs {lack}',
    fix = '{remedy}, or change "done"',
  },
  ["objective-undoable"] = {
    "warning",
    'objective "{id}" stops holding when {where} takes away "{name}"',
    fix = 'test a flag that stays set in its "done"',
  },
  ["seen-never-recorded"] = {
    "error",
    'nothing records "{id}" as seen',
    fix = 'name a topic (topic.ID), or an option (choice.ID) or a listener (event.ID) that has "once"',
  },
  ["actor-missing"] = {
    "error",
    'room "{room}" has no actor for "{id}"',
    fix = "give the room one, or test another room",
  },
  ["prop-ambiguous"] = {
    "error",
    'outside a room, "{id}" is the prop of whichever room the player is in',
    fix = 'write "{room}.{id}"',
  },

  -- Flags, items and events.
  ["flag-never-set"] = {
    "warning",
    'flag "{id}" is read, but nothing sets it',
    fix = "set it, or remove the test",
  },
  ["flag-never-read"] = {
    "warning",
    'flag "{id}" is set, but nothing reads it',
    fix = 'test it or remove it; if the host reads it, add "flag-never-read:{id}" to lint.ignore',
  },
  ["flag-self-locked"] = {
    "warning",
    'flag "{id}" is set only where it must be set already',
    fix = 'test "!{id}" there, or set it somewhere else first',
  },
  ["item-never-gained"] = {
    "warning",
    'item "{id}" is needed here, but nothing gives it',
    fix = 'add a "gain" for it, or put it in start.inventory',
  },
  ["item-red-herring"] = {
    "warning",
    'item "{id}" can be had, but nothing needs it',
    fix = 'give it a use; if it is meant to mislead, add "item-red-herring:{id}" to lint.ignore',
  },
  ["event-never-heard"] = {
    "warning",
    'event "{id}" is emitted, but nothing listens or waits for it',
    fix = 'add a listener under "events", or remove this',
  },
  ["event-never-emitted"] = {
    "warning",
    'nothing emits the event "{id}"',
    fix = 'add an "emit" for it, or remove this',
  },
  ["action-dead"] = {
    "info",
    "nothing that this {kind} changes bears on the ending",
    fix = "if it is more than colour, make something on the way to the ending test what it changes",
  },

  -- Rules, menus and hints.
  ["rule-shadowed"] = {
    "warning",
    'the rule at {where} always answers "{action}" first',
    fix = 'move this rule above that one, or give that one another "if"',
  },
  ["rule-empty"] = { "warning", "this rule does nothing", fix = 'give its "do" a line or a command, or remove it' },
  ["listener-empty"] = { "warning", "this listener does nothing", fix = 'give its "do" a command, or remove it' },
  ["choice-single"] = { "info", "this choice has only one option", fix = "add another, or make it a plain line" },
  ["hero-looks-default"] = {
    "info",
    '{count} options of this choice match no variant of "{id}", so they look alike',
    fix = "add a variant for each but one",
  },
  ["hint-never-fires"] = {
    "warning",
    'the hint at {where} has the same "until", so this one is never given',
    fix = 'join their lines, or change one "until"',
  },
  ["hints-missing"] = { "warning", 'room "{id}" has rules, but no hints', fix = 'add "hints" to it' },

  -- Words.
  ["text-too-long"] = {
    "warning",
    "this text has {length} characters, which is over {most}",
    fix = "shorten it, or split it",
  },
  ["look-missing"] = { "warning", 'there is nothing to say on looking at "{id}"', fix = "add a text under {field}" },
  ["fallback-missing"] = { "warning", 'verb "{id}" has no fallback line', fix = "add one under rules.fallbacks.{id}" },
  ["person-silent"] = { "warning", '"{id}" is a person, but has nothing to say', fix = "add a topic under talk.{id}" },
  ["sound-unknown"] = { "error", 'audio.{group} has no "{id}"', fix = "add it there, or name one that it has" },

  -- Rooms and layouts.
  ["room-unreachable"] = {
    "warning",
    'nothing leads from the start to room "{id}"',
    fix = 'add an exit, a "goto" or an unlocked place that leads there',
  },
  ["exit-one-way"] = {
    "warning",
    'there is no way back from "{to}" to "{room}"',
    fix = "add an exit that leads back, or mark this one with oneWay: true",
  },
  ["exit-locked-silent"] = { "info", 'exit "{id}" says nothing while it is shut', fix = 'give it a "locked" line' },
  ["region-unknown"] = { "error", 'the map has no region "{id}"', fix = "add it to map.regions" },
  ["prop-blank"] = { "error", 'prop "{id}" has nothing to show', fix = 'give it "img" or "states"' },
  ["layout-missing"] = { "warning", 'room "{id}" has no layout, though others have', fix = "add layout/{id}.json" },
  ["layout-no-default"] = {
    "warning",
    'the layout of "{id}" has no default entry',
    fix = "add entries.default: [x, y]",
  },
  ["layout-incomplete"] = { "error", 'the layout does not place "{id}"', fix = 'add it to "{group}" in {file}' },
  ["layout-entry-unknown"] = { "error", fix = 'add it to the layout\'s "entries", or name one that is there' },
  ["layout-unused"] = { "warning", fix = "correct the name, or remove it from the layout" },

  -- Scripts and routes.
  ["script-never-waits"] = {
    "error",
    'script "{id}" loops, but none of its steps waits',
    fix = 'add a "wait", a "waitUntil" or a "waitEvent" step',
  },
  ["wait-misplaced"] = {
    "warning",
    '"waitUntil" here holds up its whole list, since it is not a step of a script',
    fix = 'move it to the top level of a script\'s "do"',
  },
  ["route-blocked-forever"] = {
    "error",
    'route "{id}" waits for ever at exit "{exit}", which needs {lack}',
    fix = "{remedy}, or take another exit",
  },
  ["route-resume-misplaced"] = {
    "error",
    'route "{id}" cannot go on from here, since "{who}" {why}',
    fix = 'first move "{who}" to "{room}"',
  },
  ["route-never-starts"] = {
    "warning",
    'route "{id}" is manual, and nothing starts it',
    fix = 'add a "startScript" for it, or remove "manual"',
  },
  ["route-script-conflict"] = {
    "warning",
    'this moves "{who}", who may be following the route "{id}"',
    fix = "stop or suspend that route first",
  },

  -- The definition.
  ["migration-gap"] = {
    "warning",
    "there is no migration from version {id}, so saves up to that version cannot be loaded",
    fix = "add one with from: {id}, even if it changes nothing",
  },
  ["field-ignored"] = { "warning", '"{id}" is ignored', fix = "correct the name, or remove the field" },
  ["ignore-invalid"] = {
    "warning",
    "{fault}",
    fix = 'write lint.ignore as a list of "code", "code:id" or "code:room/path"',
  },

  -- Stories.
  ["node-unknown"] = { "error", 'there is no node "{id}"', fix = "write that node, or name one that exists" },
  ["node-unreachable"] = {
    "warning",
    'nothing leads to node "{id}"',
    fix = "lead to it from another node, or remove it",
  },
  ["entry-unused"] = {
    "info",
    'nothing leads to "{id}", so only a host can start it',
    fix = 'lead to it; if a host starts it, ignore "entry-unused:{id}"',
  },
  ["return-without-call"] = {
    "error",
    'node "{id}" returns, but can be reached with no call to return from',
    fix = 'reach it with a "call", or make it an "end"',
  },
  ["loop-endless"] = {
    "error",
    "this loop has no line, no choice and no way out",
    fix = "add a line or a choice to it, or a condition that leaves it",
  },
  ["loop-unchanging"] = {
    "warning",
    "this loop has no line or choice, and nothing in it changes what it tests",
    fix = "add a line or a choice to it, or set what its condition reads",
  },
  ["outcome-unhandled"] = {
    "error",
    'action "{action}" can end as "{id}", which has no continuation here',
    fix = "{remedy}",
  },
  ["outcome-undeclared"] = {
    "warning",
    '{handler} never ends as "{id}"',
    fix = "use one of its outcomes: {outcomes}",
  },
  ["function-unknown"] = { "warning", fix = "define it in a plugin, or declare it in a .ysls.json file" },
  ["command-unknown"] = { "warning", fix = "if it is the host's, declare it in a .ysls.json file" },
  ["command-left-to-host"] = { "warning", fix = "mend its words, or declare it in a .ysls.json file" },
  ["command-arity"] = { "warning", fix = "give it the words that its .ysls.json file lists" },
  ["start-missing"] = { "warning", fix = 'add a "start" to one story, or open the game idle' },
  ["path-missing"] = { "warning", fix = "mend the path, or remove it" },
  ["key-ignored"] = { "warning", fix = "mend the key, or remove it" },
  ["variable-undeclared"] = { "warning", fix = "add a <<declare>> for it" },
  ["markup-invalid"] = { "warning", fix = "close each [marker], and write \\[ for a plain bracket" },
  ["node-empty"] = { "warning", fix = "give it a line, or remove it" },
  ["statement-misread"] = { "warning", fix = "write each statement on a line of its own, between << and >>" },

  -- Translations.
  ["file-ignored"] = { "warning", fix = "rename it, or move it out of the project" },
  ["translation-missing"] = {
    "warning",
    '{id} has no "{language}" translation',
    fix = "`talewick strings export --lang {language}` writes a table with a row for it",
  },
  ["translation-outdated"] = {
    "warning",
    "the source of {id} has changed since it was translated",
    fix = "revise this row and empty its lock; the source is now: {text}",
  },
  ["translation-invalid"] = {
    "warning",
    "a spreadsheet took the text of {id} for a formula",
    fix = "type the translation again, with the values of its source",
  },
  ["translation-unused"] = { "warning", "the project has no text {id}", fix = "correct the id, or remove the row" },

  -- Tables.
  ["list-unused"] = { "warning", 'no template picks from list "{id}"', fix = "pick from it, or remove it" },
  ["entry-never-drawn"] = {
    "warning",
    'no pick from list "{id}" can give "{text}"',
    fix = 'give it a tag that some "where" asks for, or remove it',
  },
  ["tag-never-drawn"] = {
    "warning",
    'no entry of list "{id}" has {tag}: {value}',
    fix = 'tag an entry so, or take the value out of "where"',
  },
  ["tag-unused"] = {
    "info",
    'no pick from list "{id}" asks for the tag "{tag}"',
    fix = 'ask for it in a "where", or remove it',
  },
  ["pick-empty"] = {
    "error",
    'no entry of list "{id}" passes this pick, so it always fails',
    fix = 'add such an entry, or ask for less in "where" and "not"',
  },

  -- Pictures, sounds and fonts, and the rest of what the stock player reads.
  ["asset-missing"] = {
    "warning",
    'there is no file for the {kind} "{id}" (tried {tried})',
    fix = "put the file in {folder}/, or correct the name",
  },
  ["asset-elsewhere"] = {
    "info",
    'the {kind} "{id}" is not here (tried {tried}), so the host or the game must bring it',
    fix = 'put the file in {folder}/, or ignore "asset-elsewhere"',
  },
  ["asset-case"] = {
    "warning",
    'the {kind} "{id}" is spelt differently in {path}, so Linux, a browser and a packed game will not find it',
    fix = "rename the file or change the name, so that their capitals and accents agree",
  },
  ["asset-backslash"] = {
    "warning",
    'the {kind} "{id}" has a backslash, which only Windows takes for a slash',
    fix = "write / between folders",
  },
  ["asset-outside"] = {
    "warning",
    'the {kind} "{id}" is never found, since ".." cannot be used to leave {folder}/',
    fix = "move the file into {folder}/, and name it from there",
  },
  ["asset-format"] = {
    "warning",
    'the {kind} "{id}" is {path}, in a format that LÖVE cannot read',
    fix = "convert it to one of {formats}",
  },
  ["pose-missing"] = {
    "warning",
    'the sprites of "{who}" have no pose "{id}"',
    fix = 'add it to the character\'s "sprites", or ask for another',
  },
  ["field-invalid"] = { "warning", "{fault}", fix = "{remedy}" },
  ["color-invalid"] = {
    "warning",
    '{id} is not read as a colour, which is "#rrggbb" or "#rrggbbaa", in quotes',
    fix = 'write it as in "#ffd27a"',
  },
  ["field-undrawn"] = {
    "info",
    'the stock player does not use this "{id}", or any other like it',
    fix = 'remove it, or ignore "field-undrawn:{id}"',
  },

  -- Plugins.
  ["change-conflict"] = {
    "warning",
    'plugins "{id}" and "{other}" both change {path}, so the order of loading decides; "{other}" wins',
    fix = 'leave one out, or name "{id}" under "optional" in the manifest of "{other}"',
  },
  ["change-replaced"] = {
    "info",
    'plugins "{id}" and "{other}" both change {path}; "{other}" wins, since it names the other in its manifest',
    fix = 'if that is meant, ignore "change-replaced:{id}"',
  },
  ["change-skipped"] = { "warning", fix = "install the optional plugin that it is for, or correct the id" },
  ["count-unreachable"] = { "warning", fix = 'give the item a "stack" that is large enough, or lower the count' },
  ["setting-unused"] = { "warning", fix = "install that plugin, or remove its settings" },
  ["table-hidden"] = { "warning", fix = "say override: true, or extend: true" },
  ["text-unknown"] = { "error", 'no file in locales/ has the text "{id}"', fix = "add it to the plugin's locales/" },
  ["text-value-unknown"] = {
    "warning",
    'this translation of "{id}" shows the value "{name}", which its source does not have',
    fix = "keep the names between braces as the source has them",
  },
  ["plugin-conflict"] = {
    "warning",
    'plugins "{id}" and "{other}" both override the {kind} "{name}", so the order of loading decides; "{other}" wins',
    fix = 'leave one out, or name "{id}" under "optional" in the manifest of "{other}"',
  },
}
