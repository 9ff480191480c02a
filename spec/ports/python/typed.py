"""For mypy --strict, under which each `type: ignore` fails the check unless its line is wrong."""

import io
from pathlib import Path

import talewick
from talewick.types import Drawn, View

engine = talewick.Engine(limits={"picks": 10}, plugins=[Path("mods")])
engine.load(Path("tables"), talewick.tables.directory())
engine.filter("shout", str.upper)
engine.command("rest", lambda game, args: game.set("rested", True), writes={"flags": ["rested"]})


@engine.action("try", outcomes=["Won"])
def attempt(game: talewick.HandlerGame, args: dict[str, str]) -> str | tuple[str, dict[str, int]]:
    return ("Won", {"gold": 3}) if game.has("key") else "Won"


drawn: Drawn = engine.draw("table.shop", seed=7, count=3)
seed: str = engine.draw("table.shop", {"resume": drawn})["seed"]
engine.write("table.shop", io.StringIO(), format="csv", progress=print)
engine.write("table.shop", {"count": 3}, io.BytesIO())
names: list[str] = [generator["name"] for generator in engine.list()]

with engine.play(Path("a.yarn"), seed=7) as game:
    view: View = game.view()
    save: str = game.save()
    text: str | None = game.next("json")
    game.gain("potion", count=3)

try:
    engine.read("lost.yaml")
except talewick.TalewickError as error:
    line: int | None = error.line

engine.draw("table.shop", sed=7)  # type: ignore[call-arg]
engine.draw("table.shop", count="3")  # type: ignore[arg-type]
engine.write("table.shop", io.StringIO(), format="xml")  # type: ignore[call-overload]
drawn["result"]  # type: ignore[typeddict-item]
game.act("look", 3)  # type: ignore[arg-type]
game.next()["kind"]  # type: ignore[index]
engine.command("heal", lambda game, args: game.toss("1d6"))  # type: ignore[attr-defined]
