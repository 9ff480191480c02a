"""The methods of an engine that need more than a call of the library. EngineMethods has the public ones."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from . import _native
from ._draws import iterate, trim_resume
from ._errors import describe_problem
from ._files import adapt_file, adapt_reader
from ._game import Game
from ._handle import HandleOwner
from ._handlers import split_definition, split_grammar
from ._methods import EngineMethods
from ._options import MISSING, Options, take_progress
from .types import Problem


class Engine(EngineMethods, HandleOwner):
    """Loads content, draws from tables and opens games."""

    problems: list[Problem]
    """The faults of the plugins that were left out."""

    def _open(self, options: Options) -> None:
        reader = options.pop("reader", None)
        self._handle = _native.open(None if reader is None else adapt_reader(reader), "new", options)
        plugins = self.plugins() if options.get("plugins") else []
        self.problems = [problem for plugin in plugins for problem in plugin["problems"]]
        for problem in self.problems:
            warnings.warn(f"a plugin was left out: {describe_problem(problem)}", RuntimeWarning, stacklevel=3)

    def _load(self, *given: object) -> None:
        paths = [path for item in given for path in (item if isinstance(item, (list, tuple)) else [item])]
        if not paths:
            raise TypeError("load needs at least one path")
        self._handle.call("load", paths)

    def _draw(self, generator: str, options: Options) -> Any:
        if "resume" in options:
            trim_resume(options)
        return self._handle.call("draw", generator, options)

    def _each(self, generator: str, options: Options) -> Iterator[Any]:
        return iterate(lambda plan: self._draw(generator, plan), options)

    def _write(self, generator: str, options: Options, file: object) -> Any:
        if "resume" in options:
            trim_resume(options)
        return self._handle.call_long(adapt_file(file), take_progress(options), "write", generator, options)

    def _prove(self, path: object, options: Options) -> Any:
        return self._handle.call_long(None, take_progress(options), "prove", path, options)

    def _play(self, path: object, options: Options) -> Game:
        save = options.pop("save", None)
        if save is not None and not isinstance(save, (str, bytes, bytearray)):
            raise TypeError('play: option "save" must be the text of a save')
        return Game(self._handle.call("play", path, options, save))

    def _grammar(self, locale: str, definition: Options) -> None:
        declaration, handler = split_grammar(definition)
        self._handle.call_with_handler(handler, "define", "grammar", locale, declaration)

    def _define(self, kind: str, name: str, definition: object, keywords: Options) -> Any:
        """Given no function, it gives a decorator."""
        if not isinstance(name, str):
            raise TypeError(f"{kind}: the first argument must be a name, not {type(name).__name__}")
        if definition is MISSING and "run" not in keywords:
            return self._decorator(kind, name, keywords)
        if callable(definition):
            keywords = {**keywords, "run": definition}
        elif isinstance(definition, Mapping):
            keywords = {**definition, **keywords}
        elif definition is not MISSING:
            raise TypeError(f"{kind} takes a function, or a dict with `run`")
        declaration, handler = split_definition(kind, keywords)
        self._handle.call_with_handler(handler, "define", kind, name, declaration)
        return None

    def _decorator(self, kind: str, name: str, keywords: Options) -> Callable[[object], object]:
        def define(function: object) -> object:
            self._define(kind, name, function, keywords)
            return function

        return define
