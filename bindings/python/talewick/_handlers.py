"""Turns the host's definitions into a declaration, which is plain data, and one function for the engine to call."""

from collections.abc import Callable, Mapping
from typing import Any

from . import _native
from ._methods import HandlerGameMethods
from ._options import Options

Handler = Callable[[_native.Call, list[Any]], tuple[object, object]]

_GRAMMAR_SETTINGS = ("override", "extends", "blockers")


class HandlerGame(HandlerGameMethods):
    """The game as a handler sees it. It can be used until the handler returns."""

    def __init__(self, call: _native.Call) -> None:
        self._run = call

    def _invoke(self, name: str, *arguments: object) -> Any:
        return self._run.game(name, arguments)

    def _call(self, name: str, args: object, reply: object) -> tuple[Any, Any]:
        ended = self._invoke("call", name, args, reply) or {}
        return ended.get("outcome"), ended.get("results")


def _describe_verb(definition: Options, game: HandlerGame, question: str, argument: str = "") -> object:
    """Answers one of the engine's two questions about a verb."""
    if question == "when":
        when = definition["when"]
        return bool(when(game)) if callable(when) else game.holds(when)
    completion = definition["completion"]
    offered = completion if callable(completion) else completion.get(argument)
    return offered(game, argument) if callable(offered) else offered


def _hook_result(verdict: object, data: Options) -> object:
    """A hook may change the data in place, or return the fields that it changes. The engine takes the whole."""
    if verdict is None or verdict is True:
        return data
    return {**data, **verdict} if isinstance(verdict, Mapping) else verdict


def _make_handler(kind: str, definition: Options) -> Handler:
    run, resume = definition["run"], definition.get("resume")

    def without_game(call: _native.Call, values: list[Any]) -> tuple[object, object]:
        return run(*values), None

    def with_game(call: _native.Call, values: list[Any]) -> tuple[object, object]:
        game = HandlerGame(call)
        if kind == "verb" and isinstance(values[0], str):
            return _describe_verb(definition, game, *values), None
        given = (resume if resume and len(values) > 1 else run)(game, *values)
        if kind == "before":
            return _hook_result(given, values[0]), None
        if kind == "condition":
            return bool(given), None
        is_pair = kind != "func" and isinstance(given, tuple) and len(given) == 2
        return (given[0], given[1]) if is_pair else (given, None)

    return without_game if kind == "filter" or (kind == "func" and not definition.get("game")) else with_game


def _check_completion(definition: Options) -> None:
    completion = definition.get("completion")
    if completion is None or callable(completion):
        return
    if not isinstance(completion, Mapping):
        raise TypeError("`completion` must be a function, or a dict by argument")
    for name in completion:
        if name not in definition.get("args", ()):
            raise TypeError(f"`completion` names `{name}`, which is not among its args")


def split_definition(kind: str, definition: Options) -> tuple[Options, Handler | None]:
    """The declaration has True in place of each part that the handler stands for."""
    definition = {key: value for key, value in definition.items() if value is not None}
    _check_completion(definition)
    declaration = {}
    for key, value in definition.items():
        is_code = key in ("run", "resume", "when", "completion")
        if key in ("run", "resume") and not callable(value):
            raise TypeError(f"{kind}: `{key}` must be a function")
        if callable(value) and not is_code:
            raise TypeError(f"{kind} takes no function called `{key}`")
        if key != "run":
            declaration[key] = is_code or value
    return declaration, _make_handler(kind, definition) if "run" in definition else None


def split_grammar(definition: Options) -> tuple[Options, Handler]:
    """The handler is told the rule's name, and the declaration has True for each rule that there is."""
    for key, value in definition.items():
        if key not in _GRAMMAR_SETTINGS and not callable(value):
            raise TypeError(f"grammar: `{key}` must be a function, or one of override, extends and blockers")

    def handler(call: _native.Call, values: list[Any]) -> tuple[object, object]:
        return definition[values[0]](*values[1:]), None

    return {key: callable(value) or value for key, value in definition.items()}, handler
