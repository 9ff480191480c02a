import codecs
import collections
import io
import itertools
import json
import os
import pathlib
import pickle
import random
import tempfile
import types
import unittest

import talewick
from support import Files, drawing, node, raising

DICE = "{{ between(1, 1000000) }}"


class Options(unittest.TestCase):
    def test_are_keywords_or_a_dict_or_both(self):
        engine, options = drawing(DICE), {"seed": 7, "count": 2}
        expected = engine.draw("g", seed="7", count=3)
        self.assertEqual(engine.draw("g", {"seed": 7, "count": 3}), expected)
        self.assertEqual(engine.draw("g", options, count=3, state=None), expected)
        self.assertEqual(engine.draw("g", types.MappingProxyType(options), count=3), expected)
        self.assertEqual(options, {"seed": 7, "count": 2})

    def test_an_integer_of_any_size_is_the_seed_that_its_digits_are(self):
        engine = drawing(DICE)
        for seed in (0, -1, 2**53 + 1, 2**63 - 1, 2**63, -(2**63), 2**128 + 1):
            self.assertEqual(engine.draw("g", seed=seed), engine.draw("g", seed=str(seed)))

    def test_a_mistake_is_a_type_error(self):
        engine = drawing("a")
        for options in ({"sed": 1}, {"count": 1.5}, {"count": True}, {"count": "2"}, {"seed": print}, {1.5: 1}, 7):
            for method in (engine.draw, engine.each):
                with self.subTest(options), self.assertRaises(TypeError):
                    method("g", options)
        for mistake in (engine.draw, engine.load, lambda: engine.draw(7), lambda: engine.draw("g\0"),
                        lambda: engine.list(1), lambda: engine.write("g", "out.txt"), lambda: engine.write("g"),
                        lambda: engine.filter("f", None), lambda: engine.filter(print),
                        lambda: engine.each("g", unique=True), lambda: engine.play("a", save=7)):
            self.assertRaises(TypeError, mistake)
        self.assertRaisesRegex(TypeError, 'Engine: unknown option "plugin"', talewick.Engine, plugin=[])


class Errors(unittest.TestCase):
    def test_a_fault_has_its_place_and_every_problem_even_after_pickling(self):
        files = {"jeu/é.yarn": node("<<jump A>>\n<<if>>"), "jeu/ü.yarn": node("<<set>>", "B")}
        with self.assertRaises(talewick.TalewickError) as caught:
            talewick.Engine(reader=Files(files)).play("jeu")
        for error in (caught.exception, pickle.loads(pickle.dumps(caught.exception))):
            self.assertEqual((error.file, error.line), ("jeu/é.yarn", 4))
            self.assertGreater(len(error.problems), 1)
            self.assertRegex(str(error), r"^jeu/é.yarn:4:\d+: error: ")

    def test_a_fault_has_its_reason_and_arguments(self):
        with self.assertRaises(talewick.TalewickError) as caught:
            drawing("a").draw("g", count=0)
        error = caught.exception
        self.assertEqual((error.reason, error.arguments), ("number-too-small", {"key": "count", "least": 1}))


class Values(unittest.TestCase):
    def test_keep_their_types_and_their_order(self):
        text = '{"z": {}, "a": [null, [], true, 1, 0.5, -4294967297], "m": "\\ufeff日\\u0001"}'
        self.assertEqual(repr(talewick.Engine(reader=Files({"a.json": text})).read("a.json")), repr(json.loads(text)))

    def test_typed_fields_are_numbers_and_booleans(self):
        fields = {"z": {"template": "{{ 2 + 1 }}", "type": "number"}, "h": {"template": "0.5", "type": "number"},
                  "b": {"template": "true", "type": "boolean"}, "a": "3"}
        engine = talewick.Engine(reader=Files({"t.json": json.dumps({"generators": {"g": {"fields": fields}}})}))
        engine.load("t.json")
        self.assertEqual(repr(next(engine.each("g"))), "{'z': 3, 'h': 0.5, 'b': True, 'a': '3'}")

    def test_any_plain_value_goes_to_the_engine_and_back(self):
        chance, sent, taken = random.Random(1), [], []

        def text():
            return "".join(chance.choices("abé日😀", k=chance.randrange(20)))

        def value(depth=0):
            makers = [text, lambda: chance.random() < 0.5, lambda: chance.randrange(-(2**53), 2**53),
                      lambda: chance.randrange(10**6) + 0.25,
                      lambda: [value(depth + 1) for _ in range(chance.randrange(4))],
                      lambda: {"k" + text(): value(depth + 1) for _ in range(chance.randrange(4))}]
            return chance.choice(makers[:6 if depth < 3 else 4])()

        engine = drawing("a{{ take(give()) }}", give=lambda: sent.append(value()) or sent[-1], take=taken.append)
        engine.draw("g", count=2000)
        self.assertEqual((len(taken), repr(taken)), (2000, repr(sent)))

    def test_other_sequences_and_mappings_are_plain_data(self):
        ordered, taken = collections.OrderedDict(a=1, b=range(2), c=(pathlib.PurePath("x"),)), []
        ordered.move_to_end("a")
        drawing("a{{ take(give()) }}", give=lambda: ordered, take=taken.append).draw("g")
        self.assertEqual(repr(taken), "[{'b': [0, 1], 'c': ['x'], 'a': 1}]")

    def test_cyclic_vast_and_unordered_values_are_refused(self):
        engine, circle, vast = drawing("a"), {}, ["x" * 1000]
        circle["state"] = circle
        for _ in range(40):
            vast = [vast, vast]
        self.assertRaisesRegex(ValueError, "holds itself", engine.draw, "g", circle)
        for value in (vast, range(10**12), "x" * (65 << 20)):
            self.assertRaisesRegex(ValueError, "64 MB", engine.draw, "g", state={"a": value})
        self.assertRaisesRegex(TypeError, "set is not plain data", engine.draw, "g", state={"a": {1}})
        self.assertRaises(OverflowError, engine.draw, "g", state={"a": 2**64})
        self.assertRaises(UnicodeError, engine.draw, "\ud800")
        self.assertEqual(engine.draw("g")["results"], ["a"])


class Each(unittest.TestCase):
    def test_gives_the_results_of_one_draw_as_resume_does(self):
        engine = drawing(DICE)
        results = engine.draw("g", seed="a", count=100)["results"]
        earlier = engine.draw("g", seed="a", count=60)
        self.assertEqual(list(engine.each("g", seed="a", count=100)), results)
        self.assertEqual(list(itertools.islice(engine.each("g", seed="a", start=5), 95)), results[5:])
        self.assertEqual(list(engine.each("g", resume=earlier, count=40)), results[60:])
        self.assertEqual(engine.draw("g", resume=earlier, count=40)["results"], results[60:])
        self.assertEqual(len(earlier["results"]), 60)

    def test_carries_state_and_leaves_out_repeats(self):
        engine = talewick.Engine()
        engine.load(talewick.tables.file("oracle"))
        options = {"seed": 7, "count": 50, "state": {"odds": "likely", "chaos": 6}}
        self.assertEqual(list(engine.each("table.oracle", options)), engine.draw("table.oracle", options)["results"])
        engine = drawing("{{ roll('1d6') }}")
        first = engine.draw("g", seed=1, count=3, unique=True)
        self.assertCountEqual(first["results"] + list(engine.each("g", resume=first, count=3, unique=True)), "123456")

    def test_deals_on_from_a_deck_and_reshuffles_only_at_the_start(self):
        cards = [f"c{number}" for number in range(30)]
        table = json.dumps({"lists": {"cards": {"deck": True, "entries": cards}}})
        engine = talewick.Engine(reader=Files({"t.json": table}))
        engine.load("t.json")
        first = engine.draw("cards", seed=1, count=10)
        self.assertCountEqual(first["results"] + list(engine.each("cards", resume=first, count=20)), cards)
        self.assertCountEqual(engine.each("cards", resume=first, reshuffle=True, count=30), cards)

    def test_keeps_a_field_unique(self):
        fields = {"die": "{{ roll('1d6') }}", "other": DICE}
        engine = talewick.Engine(reader=Files({"t.json": json.dumps({"generators": {"g": {"fields": fields}}})}))
        engine.load("t.json")
        first = engine.draw("g", seed=1, count=2, unique_by="die")
        results = first["results"] + list(engine.each("g", resume=first, count=4, unique_by="die"))
        self.assertCountEqual([result["die"] for result in results], "123456")

    def test_draws_only_a_little_ahead(self):
        counter = itertools.count()
        results = drawing("{{ tally() }}", tally=counter.__next__).each("g")
        self.assertEqual([next(results), next(results)], ["0", "1"])
        self.assertLess(next(counter), 10)

    def test_gives_every_result_before_the_one_that_fails(self):
        expected, given = drawing(DICE).draw("g", seed=1, count=30)["results"], []
        engine = drawing("{{ check(between(1, 1000000)) }}", check=lambda n: n if str(n) != expected[-1] else 1 / 0)
        with self.assertRaises(ZeroDivisionError):
            for result in engine.each("g", seed=1):
                given.append(result)
        self.assertEqual(given, expected[:-1])

    def test_raises_a_failure_that_does_not_happen_twice(self):
        counter = itertools.count(-3)
        with self.assertRaises(ZeroDivisionError):
            list(drawing("{{ once() }}", once=lambda: 1 / next(counter)).each("g", count=50))


class Write(unittest.TestCase):
    def test_gives_the_same_text_to_every_kind_of_file(self):
        engine, options = drawing("日本😀" + DICE), {"seed": 1, "count": 20000}
        expected = "".join(f"{result}\n" for result in engine.each("g", options)).encode()

        class Slow(io.RawIOBase):
            def write(self, piece):
                return binary.write(piece[:1000])

        for wrap in (lambda file: file, lambda _: Slow(), codecs.getwriter("utf-8")):
            binary = io.BytesIO()
            self.assertEqual(engine.write("g", wrap(binary), **options)["next_start"], 20000)
            self.assertEqual(binary.getvalue(), expected)
        for text in (io.StringIO(), tempfile.NamedTemporaryFile("w+", encoding="utf-16")):
            with text:
                engine.write("g", options, text)
                text.seek(0)
                self.assertEqual(text.read(), expected.decode())

    def test_raises_what_the_file_or_progress_raised(self):
        engine, full = drawing("a"), types.SimpleNamespace(write=raising(OSError("full")))
        self.assertRaisesRegex(OSError, "full", engine.write, "g", full, count=10**6, jobs=2)
        self.assertRaises(KeyError, engine.write, "g", io.BytesIO(), progress=raising(KeyError()))
        self.assertRaisesRegex(talewick.TalewickError, "off", engine.write, "g", io.BytesIO(), progress=lambda _: False)
        made = []
        engine.write("g", io.BytesIO(), count=5, progress=made.append)
        self.assertEqual(repr(made[-1]), "5")


class Reading(unittest.TestCase):
    def test_a_path_may_be_path_like_and_need_not_be_utf8(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, os.fsdecode(b"caf\xe9.txt"))
            path.write_bytes("\ufeffÉté\r\n".encode("utf-16-le"))
            self.assertEqual(talewick.Engine().read_text(path), "Été\n")

    def test_a_readers_os_error_is_a_fault_and_its_other_exceptions_are_raised(self):
        def engine(read, list=lambda _: None):
            return talewick.Engine(reader={"read": read, "list": list})

        self.assertRaisesRegex(talewick.TalewickError, "locked", engine(raising(OSError("locked"))).read, "a.json")
        self.assertRaises(KeyError, engine(raising(KeyError())).read, "a.json")
        self.assertRaises(KeyError, engine(lambda _: "{}", raising(KeyError())).load, "a.json")
        self.assertRaises(TypeError, engine(lambda _: 7).read, "a.json")
        self.assertRaises(TypeError, talewick.Engine, reader={})

    def test_the_module_has_the_shipped_tables_and_splits_characters(self):
        self.assertIn("table.shop", talewick.tables.source("shop", "fr"))
        self.assertRaisesRegex(talewick.TalewickError, "no tables ship", talewick.tables.directory, "xx")
        self.assertEqual(talewick.characters("e\u0301🇫🇷"), ["e\u0301", "🇫🇷"])
