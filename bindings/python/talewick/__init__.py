"""Random tables, adventure games and stories.

>>> engine = talewick.Engine()
>>> engine.load(talewick.tables.directory())
>>> shops = engine.draw("table.shop", seed=7, count=3)["results"]
"""

from . import _native, tables, types
from ._engine import Engine
from ._errors import TalewickError
from ._game import Game
from ._handlers import HandlerGame

__all__ = ["VERSION", "Engine", "Game", "HandlerGame", "TalewickError", "characters", "is_save", "tables", "types"]

VERSION: str = _native.VERSION
__version__ = VERSION

# Tracebacks and help() then show the names that programs use.
for _public in (Engine, Game, HandlerGame, TalewickError):
    _public.__module__ = __name__


def characters(text: str) -> list[str]:
    """Splits text into what a reader sees as characters: an accent stays with its letter, and a joined emoji is one."""
    pieces: list[str] = _native.call("characters", text)
    return pieces


def is_save(contents: str | bytes) -> bool:
    """Whether a file's contents, or their beginning, are a save."""
    return bool(_native.call("is_save", contents)["is_save"])
