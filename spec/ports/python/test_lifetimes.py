import concurrent.futures
import copy
import gc
import io
import itertools
import os
import pathlib
import signal
import sys
import threading
import time
import types
import unittest
import weakref

import talewick
from support import drawing, lines_of, raising, with_story


class Closing(unittest.TestCase):
    def test_what_is_closed_raises_and_a_game_outlives_its_engine(self):
        with with_story("Hi.") as engine:
            game = engine.play("a.yarn")
        engine.close()
        self.assertRaisesRegex(ValueError, "this engine is closed", engine.list)
        with game:
            self.assertEqual(lines_of(game), ["Hi."])
        self.assertRaisesRegex(ValueError, "this game is closed", game.next)

    def test_objects_are_dropped_or_closed_in_any_order(self):
        for order in itertools.permutations(range(3)):
            for closes in (False, True):
                engine = with_story("{name()}")
                engine.func("name", lambda: "Ada")
                held = dict(enumerate([engine, engine.play("a.yarn"), engine.play("a.yarn")]))
                del engine
                for index in order:
                    if index:
                        self.assertEqual(lines_of(held[index]), ["Ada"])
                    if closes:
                        held[index].close()
                    del held[index]

    def test_a_cycle_through_a_handler_is_collected(self):
        def make_cycle():
            engine = with_story("{name()}")
            engine.func("name", lambda: [engine, game][2])
            game = engine.play("a.yarn")
            game.next("json")
            return weakref.ref(engine), weakref.ref(game)

        references = make_cycle()
        gc.collect()
        self.assertEqual([reference() for reference in references], [None, None])

    def test_a_game_may_be_collected_while_its_engine_is_busy(self):
        engine = with_story("{drop()}")
        engine.func("drop", lambda: others.clear() or "Gone.")
        others = [engine.play("a.yarn") for _ in range(3)]
        self.assertEqual(lines_of(engine.play("a.yarn")), ["Gone."])

    def test_an_engine_is_not_copied(self):
        self.assertRaises(TypeError, copy.copy, talewick.Engine())


class Reentry(unittest.TestCase):
    def test_is_refused_from_a_filter_and_from_a_file(self):
        for misuse in (lambda *_: engine.draw("g"), lambda *_: engine.close(), lambda *_: engine.func("f", print)):
            engine = drawing("{{ misuse() }}", misuse=misuse)
            self.assertRaisesRegex(RuntimeError, "cannot call back", engine.draw, "g")
            engine, file = drawing("a"), types.SimpleNamespace(write=misuse)
            self.assertRaisesRegex(RuntimeError, "cannot call back", engine.write, "g", file)
            self.assertEqual(engine.draw("g")["results"], ["a"])

    def test_is_refused_from_a_games_handler(self):
        for method in ("next", "close", "save"):
            engine = with_story("{misuse()}")
            engine.func("misuse", lambda: getattr(game, method)())
            game = engine.play("a.yarn")
            self.assertEqual(lines_of(game), ["RuntimeError: a callback cannot call back into its engine"])

    def test_an_argument_that_closes_the_engine_does_no_harm(self):
        engine = talewick.Engine()

        class Closer:
            def __fspath__(self):
                engine.close()
                return "a.yaml"

        self.assertRaisesRegex(ValueError, "closed", engine.load, Closer())


class Threads(unittest.TestCase):
    def test_take_turns_with_one_engine(self):
        engine = drawing("{{ pause(between(1, 1000000)) }}", pause=lambda number: time.sleep(0) or number)

        def work(seed):
            file = io.BytesIO()
            engine.write("g", file, seed=seed, count=20)
            return file.getvalue(), engine.draw("g", seed=seed, count=20)

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(40))), list(map(work, range(40))))

    def test_close_waits_for_a_write(self):
        engine, file = drawing("a"), io.BytesIO()
        closer = threading.Thread(target=engine.close)
        engine.write("g", file, count=10**6, progress=lambda _: closer.ident or closer.start())
        closer.join()
        self.assertEqual(len(file.getvalue()), 2 * 10**6)
        self.assertRaises(ValueError, engine.list)

    def test_a_signal_stops_an_endless_write(self):
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        engine = drawing("{{ roll('1d1000') }}")
        with open(os.devnull, "wb") as nowhere:
            for jobs in (1, 2):
                with self.assertRaises(KeyboardInterrupt):
                    signal.setitimer(signal.ITIMER_REAL, 0.05)
                    engine.write("g", nowhere, count=10**15, jobs=jobs)
        self.assertEqual(len(engine.draw("g")["results"]), 1)


class Memory(unittest.TestCase):
    def assert_steady(self, work, count):
        """Both Python's blocks and the process's pages are counted, since the engine's memory is not Python's."""
        def used_after(count):
            for _ in range(count):
                work()
            gc.collect()
            # The interpreter's cache of attributes keeps up to a few thousand of the names that were looked up.
            sys._clear_type_cache()
            return sys.getallocatedblocks(), int(pathlib.Path("/proc/self/statm").read_text().split()[1])

        blocks, pages = used_after(count // 10)
        later_blocks, later_pages = used_after(count)
        self.assertLess(later_blocks - blocks, 100)
        self.assertLess(later_pages - pages, 256)

    def test_a_million_draws_keep_nothing(self):
        engine = drawing("{{ between(1, 1000000) }}")
        self.assert_steady(lambda: engine.draw("g", seed=7), 10**6)

    def test_handlers_and_failures_keep_nothing(self):
        working, failing = drawing("{{ echo([1, 'ab'])|last }}", echo=list), drawing("{{ fail() }}", fail=lambda: 1 / 0)

        def work():
            working.write("g", io.StringIO(), progress=bool, jobs=1)
            self.assertRaises(ZeroDivisionError, failing.draw, "g")
            self.assertRaises(talewick.TalewickError, working.draw, "lost")
            self.assertRaises(TypeError, working.draw, "g", state={"a": ["x" * 1000, raising]})

        self.assert_steady(work, 2000)

    def test_engines_and_games_that_are_dropped_keep_nothing(self):
        def work():
            engine = with_story("<<greet>>")
            engine.command("greet", lambda game, _: game.say("Hi."))
            lines_of(engine.play("a.yarn"))

        self.assert_steady(work, 200)
