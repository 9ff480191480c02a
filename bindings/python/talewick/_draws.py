"""Going on from one draw to the next."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._options import Options

_LARGEST_HANDFUL = 4096

# Well under the most that one value may take on its way to the engine.
_MOST_EARLIER_BYTES = 48 << 20
_BYTES_PER_VALUE = 64


def _is_unique(options: Options) -> bool:
    return bool(options.get("unique")) or options.get("unique_by") is not None


def _fits(value: object) -> bool:
    room, waiting = _MOST_EARLIER_BYTES, [value]
    while waiting and room >= 0:
        part = waiting.pop()
        room -= _BYTES_PER_VALUE
        if isinstance(part, str):
            room -= len(part.encode(errors="replace"))
        elif isinstance(part, dict):
            waiting += [*part, *part.values()]
        elif isinstance(part, list):
            waiting += part
    return room >= 0


def trim_resume(options: Options) -> None:
    """Keeps what the engine needs of an earlier draw. If what that has dealt is too large, the engine works it out."""
    earlier = options["resume"]
    if not isinstance(earlier, Mapping):
        return
    kept = options["resume"] = dict(earlier)
    if not _is_unique(options) or "dealt" in kept or not _fits(kept.get("results")):
        kept.pop("results", None)
    if "dealt" in kept and not _fits(kept["dealt"]):
        del kept["dealt"]


def iterate(draw: Callable[[Options], Any], options: Options) -> Iterator[Any]:
    """Makes the first draw at once, so that a wrong name or option raises here and not in the loop."""
    count = options.get("count")
    if _is_unique(options):
        if count is None:
            raise TypeError("each: a unique draw needs a count")
        return iter(draw(options)["results"])
    is_whole = isinstance(count, (int, float)) or hasattr(count, "__index__")
    if count is not None and (not is_whole or isinstance(count, bool) or count % 1 != 0):
        raise TypeError('each: option "count" must be a whole number')
    left = math.inf if count is None else count
    first = draw({**options, "count": min(left, 1)})
    return _go_on(draw, first, left - 1)


def _go_on(draw: Callable[[Options], Any], drawn: Any, left: float) -> Iterator[Any]:
    """Draws a handful at a time. The handfuls grow, so that neither a short loop nor a long one is slow."""
    yield from drawn["results"]
    handful = 1
    while left > 0:
        handful = int(min(handful * 4, _LARGEST_HANDFUL, left))
        try:
            drawn = draw({"resume": drawn, "count": handful})
        except Exception as error:
            failure = error
        else:
            yield from drawn["results"]
            left -= handful
            continue
        # The results before the one that fails are still given, one by one.
        for _ in range(handful):
            drawn = draw({"resume": drawn, "count": 1})
            yield from drawn["results"]
        raise failure
