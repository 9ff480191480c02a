"""The methods of a game that need more than a call of the library. GameMethods has the public ones."""

from typing import Any

from . import _native
from ._errors import describe_exception
from ._handle import HandleOwner
from ._methods import GameMethods


def _formatted(event: object, format: object) -> Any:
    return event if format is None or event is None else _native.to_json(event)


def _check_format(method: str, format: object) -> None:
    if format is not None and format != "json":
        raise TypeError(f'{method}: the only format is "json"')


class Game(GameMethods, HandleOwner):
    """A story or an adventure that is being played. `Engine.play` opens one."""

    def __init__(self, handle: _native.Handle) -> None:
        self._handle = handle

    def _next(self, format: object) -> Any:
        _check_format("next", format)
        event = self._handle.call("next")
        if event and format is None and event["kind"] == "error" and event.get("reason") == "handler-failed":
            self._add_exception(event)
        return _formatted(event, format)

    def _add_exception(self, event: dict[str, Any]) -> None:
        exception = self._handle.take_handled()
        if exception is not None and describe_exception(exception).decode() == event["args"].get("cause"):
            event["exception"] = exception

    def _state(self, format: object) -> Any:
        _check_format("state", format)
        return _formatted(self._handle.call("state"), format)
