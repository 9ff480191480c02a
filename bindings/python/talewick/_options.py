"""Options, which come as a dict, as keyword arguments or as both. The library checks their names and values."""

from collections.abc import Callable, Mapping
from typing import Any

Options = dict[str, Any]

# The default of an argument for which None is a mistake.
MISSING: Any = object()


def merged(options: object, keywords: Options) -> Options:
    """Gives a dict that the caller may change. A keyword wins over the same key in `options`."""
    if options is not None:
        if not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {type(options).__name__}")
        keywords = {**options, **keywords}
    # 7 and "7" are one seed, so as text an integer of any size is a seed too.
    seed = keywords.get("seed")
    if isinstance(seed, int) and seed.bit_length() > 63:
        keywords["seed"] = str(seed)
    return keywords


def take_progress(options: Options) -> Callable[[int], object] | None:
    """Takes out the option that is not plain data."""
    progress: Callable[[int], object] | None = options.pop("progress", None)
    if progress is not None and not callable(progress):
        raise TypeError('option "progress" must be a function')
    return progress
