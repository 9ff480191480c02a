"""Usage: host.py methods|walkthrough|waves|tour. Each prints what another host prints for the same work."""

import json
import re
import sys
from pathlib import Path

import talewick


def print_methods(owner):
    print(*sorted(name for name in dir(type(owner)) if not name.startswith("_")))


def methods():
    engine = talewick.Engine()
    print_methods(engine)
    print_methods(engine.play("well"))


def advance(game):
    """Lines, presentations, minigames and waits complete by themselves. It gives the question that is left open."""
    question = None
    while (text := game.next("json")) or "wait" in game.view():
        if not text:
            game.hurry()
            continue
        print(text)
        event = json.loads(text)
        if event["kind"] == "choice" or (event["kind"] == "action" and event["key"] != "minigame"):
            question = event
        elif "ticket" in event:
            game.answer(event["ticket"])
    return question


def walkthrough():
    game = talewick.Engine().play("lighthouse", seed=7)
    question = advance(game)
    for line in re.findall(r"^[^#\n].*", Path("lighthouse/walkthrough.txt").read_text("utf-8"), re.MULTILINE):
        word, *rest = line.split()
        if question and word.isdigit():
            game.answer(question["ticket"], int(word))
        elif word == "wait":
            game.tick(int(rest[0]) if rest else 5000)
        elif word in ("travel", "switch"):
            getattr(game, word)(*rest)
        elif word == "state":
            print(game.state("json"))
        else:
            game.act(word, *rest[::2])
        question = advance(game)


def waves():
    engine = talewick.Engine(plugins=[Path("content/plugins")])
    engine.load(Path("content/numbers.yaml"))
    engine.write("waves", sys.stdout.buffer, seed=7, count=2000, jobs=2)


def tour():
    for language in talewick.tables.LOCALES:
        engine = talewick.Engine(lang=language)
        engine.load(talewick.tables.directory(language))
        for name in talewick.tables.NAMES:
            for result in engine.each(f"table.{name}", seed=7, count=30):
                print(json.dumps(result, ensure_ascii=False, separators=(",", ":")))


{"methods": methods, "walkthrough": walkthrough, "waves": waves, "tour": tour}[sys.argv[1]]()
