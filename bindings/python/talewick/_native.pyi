"""The extension module, whose source is in bindings/python/native. A method is called by its name in the library."""

from collections.abc import Callable
from typing import Any, Literal, final

VERSION: str

@final
class Call:
    """One run of a handler."""

    def game(self, name: str, arguments: tuple[object, ...], /) -> Any: ...

@final
class Handle:
    """An engine or a game."""

    def call(self, name: str, /, *arguments: object) -> Any: ...
    def call_long(
        self,
        write: Callable[[bytes], None] | None,
        progress: Callable[[int], object] | None,
        name: str,
        /,
        *arguments: object,
    ) -> Any:
        """Calls a method that reports its progress. Signals are noticed, and other threads may run."""
    def call_with_handler(
        self, handler: Callable[[Call, list[Any]], tuple[object, object]] | None, name: str, /, *arguments: object
    ) -> Any: ...
    def take_handled(self) -> Exception | None:
        """Gives, once, the latest exception of a handler that did not make the host's call fail."""
    def close(self) -> None: ...

def open(
    reader: Callable[[str, str], list[bytes] | bytes] | None, name: Literal["new"], options: object, /
) -> Handle: ...
def call(name: str, /, *arguments: object) -> Any: ...
def to_json(value: object, /) -> str: ...
