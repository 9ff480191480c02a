import json
import traceback
import unittest

import talewick
from support import Files, drawing, lines_of, node, raising, with_story, with_table


class Filters(unittest.TestCase):
    def test_are_defined_by_a_function_a_dict_or_a_decorator(self):
        engine = with_table("{{ 'é'|loud }} {{ 'b'|times(3) }} {{ 'c'|shout }}")
        engine.filter("loud", str.upper)
        engine.filter("times", {"run": lambda text, count: text * count})

        @engine.filter("shout")
        def shout(text):
            return text + "!"

        engine.load("t.yaml")
        self.assertEqual((engine.draw("g")["results"], shout("a")), (["É bbb c!"], "a!"))

    def test_an_exception_comes_out_as_itself_with_its_traceback(self):
        for exception in (ValueError("mine"), KeyboardInterrupt(), SystemExit(3)):
            engine = drawing("{{ fail() }}", fail=raising(exception))
            try:
                engine.draw("g")
                self.fail("it did not raise")
            except type(exception) as caught:
                self.assertIs(caught, exception)
                self.assertEqual(traceback.extract_tb(caught.__traceback__)[-1].name, "function")
            self.assertEqual(engine.list()[0]["name"], "g")

    def test_a_result_that_is_not_plain_data_is_refused(self):
        self.assertRaisesRegex(TypeError, "object is not plain data", drawing("{{ odd() }}", odd=object).draw, "g")

    def test_one_engine_runs_inside_anothers_handler(self):
        inner = drawing("in")
        self.assertEqual(drawing("{{ ask() }}", ask=lambda: next(inner.each("g"))).draw("g")["results"], ["in"])

    def test_a_grammar_is_used(self):
        engine = with_table("{{ 'hundo'|plural }}", lang="eo")
        engine.grammar("eo", plural=lambda text: text + "j")
        engine.load("t.yaml")
        self.assertEqual(engine.draw("g")["results"], ["hundoj"])


class Plugins(unittest.TestCase):
    def test_are_in_the_sandbox_and_a_broken_one_is_warned_of(self):
        files = {"t.yaml": "generators: { g: { templates: '{{ spin() }}' } }", "m/b.lua": "+",
                 "m/a.lua": 'require("talewick").func("spin", function() while not io do end end)'}
        with self.assertWarnsRegex(RuntimeWarning, "m/b.lua:1") as warned:
            engine = talewick.Engine(reader=Files(files), plugins=["m"], limits={"plugin_instructions": 10**5})
        self.assertEqual((warned.filename, [problem["file"] for problem in engine.problems]), (__file__, ["m/b.lua"]))
        engine.load("t.yaml")
        with self.assertRaises(talewick.TalewickError) as caught:
            engine.draw("g")
        self.assertEqual(caught.exception.arguments["cause_reason"], "budget-instructions")

    def test_get_their_settings_and_are_heard(self):
        files = {"m/plugin.json": json.dumps({"name": "m", "settings": {"size": {"type": "integer", "default": 1}}}),
                 "m/init.lua": 'print(require("talewick").settings.size)'}
        engine = talewick.Engine(reader=Files(files), plugins=["m"], settings={"m": {"size": 4}})
        self.assertEqual(engine.log()[0]["text"], "4")


class Games(unittest.TestCase):
    def test_are_saved_loaded_and_proved(self):
        engine = talewick.Engine()
        game = engine.play("well", seed=7)
        lines_of(game)
        save = game.save()
        game.act("use", "rope", "hook")
        lines = lines_of(game)
        game.load(save)
        for loaded in (game, engine.play("well", save=save), engine.play("well", save=save.encode())):
            lines_of(loaded)
            loaded.act("use", "rope", "hook")
            self.assertEqual(lines_of(loaded), lines)
        self.assertEqual([bool(lines), talewick.is_save(save), talewick.is_save(b"{}")], [True, True, False])
        self.assertEqual(engine.prove("well")["status"], "solved")

    def test_reload_sees_a_change(self):
        files = {"a.yarn": node("Été")}
        game = talewick.Engine(reader=Files(files)).play("a.yarn")
        self.assertEqual(game.next()["text"], "Été")
        files["a.yarn"] = node("Hiver")
        game.reload()
        self.assertEqual(lines_of(game), ["Hiver"])

    def test_a_handler_reads_the_game(self):
        engine = with_story("<<declare $gold = 0>>\n<<set $gold += 2>>\n{report()}")
        engine.func("report", lambda: f"{game.variable('gold')} {game.count('arrow')} {game.get('mood')}")
        game = engine.play("a.yarn", idle=True)
        self.assertIsNone(game.next())
        game.watch("gold")
        game.gain("arrow", count=3)
        game.start("Start", channel="guard")
        self.assertEqual(game.next()["value"], 2)
        self.assertEqual(lines_of(game), ["2 3 None"])

    def test_a_handler_that_raises_changes_nothing_and_its_event_has_the_exception(self):
        engine, kept = with_story("<<declare $gold = 1>>\n<<earn 4>>\n<<fumble>>\nYou have {$gold}."), []
        writes = {"variables": ["gold"]}

        @engine.command("earn", args={"sum": "integer"}, positional=["sum"], writes=writes)
        def earn(game, args):
            kept.append(game)
            game.set_variable("gold", game.variable("gold") + args["sum"])

        engine.command("fumble", lambda game, _: game.set_variable("gold", 0) or 1 / 0, writes=writes)
        game = engine.play("a.yarn")
        event = game.next()
        self.assertEqual(event["args"]["cause"], "ZeroDivisionError: division by zero")
        self.assertIsInstance(event["exception"], ZeroDivisionError)
        self.assertEqual(game.variable("gold"), 5)
        self.assertRaisesRegex(RuntimeError, "do not keep it", kept[0].variable, "gold")

    def test_an_interrupt_is_raised_and_the_step_can_be_retried(self):
        engine, answers = with_story("{ask()}"), [lambda: "Yes.", raising(KeyboardInterrupt())]
        engine.func("ask", lambda: answers.pop()())
        game = engine.play("a.yarn")
        self.assertRaises(KeyboardInterrupt, game.next)
        game.answer(game.next()["ticket"], "retry")
        self.assertEqual(lines_of(game), ["Yes."])

    def test_an_action_gives_an_outcome_and_results_and_may_ask(self):
        engine = with_story("<<haggle>>\n<<tell>>")
        engine.action("haggle", outcomes=["Done"], run=lambda game, _: game.ask("price", None, ["Paid"]),
                      resume=lambda game, _, reply: game.say(reply["outcome"]) or "Done")
        engine.action("dig", lambda *_: ("Found", {"gems": 3}), outcomes=["Found"], results={"gems": "integer"})
        engine.command("tell", lambda game, _: game.say(repr(game.call("dig"))))
        game = engine.play("a.yarn")
        game.answer(game.next()["ticket"], "Paid")
        self.assertEqual(lines_of(game), ["Paid", "('Found', {'gems': 3})"])

    def test_hooks_and_verbs_work(self):
        engine = with_story("Hi.")
        engine.before("item:gain", lambda _, data: data["item"] != "rock" and {"count": data["count"] * 2})

        @engine.verb("dig", args={"what": "string"}, writes={"inventory": True}, completion={"what": ["gem"]},
                     when=lambda game: not game.has("gem"))
        def dig(game, args):
            game.say(game.call("give_item", {"Item": args["what"], "Count": 2})[0])

        game, said = engine.play("a.yarn", idle=True), []
        self.assertEqual(game.verbs()[0]["args"][0]["completions"], ["gem"])
        for what in ("rock", "gem"):
            game.verb("dig", {"what": what})
            said += lines_of(game)
        self.assertEqual((said, game.count("gem"), game.verbs()[0]["available"]), (["Declined", "Received"], 4, False))

    def test_a_refused_method_of_a_handlers_game_raises(self):
        engine = with_story("<<steal>>")
        engine.command("steal", lambda game, _: game.gain("gem"))
        self.assertRegex(str(engine.play("a.yarn").next()["exception"]), "inventory")
