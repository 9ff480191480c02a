"""What an engine and a game have in common."""

from typing import NoReturn, TypeVar

from . import _native

_Self = TypeVar("_Self", bound="HandleOwner")


class HandleOwner:
    _handle: _native.Handle

    def close(self) -> None:
        """Frees it now, rather than when it is collected. Closing it again does nothing."""
        self._handle.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a talewick.{type(self).__name__} cannot be copied or pickled")
