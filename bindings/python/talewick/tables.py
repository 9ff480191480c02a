"""Where the shipped tables are, for `Engine.load`."""

from . import _native

__all__ = ["LOCALES", "NAMES", "directory", "file", "source"]

_shipped = _native.call("tables")
NAMES: list[str] = _shipped["NAMES"]
LOCALES: list[str] = _shipped["LOCALES"]


def directory(language: str | None = None) -> str:
    """The path of all the tables of a language, which is English by default."""
    return str(_native.call("tables_directory", language))


def file(name: str, language: str | None = None) -> str:
    """The path of one table."""
    return str(_native.call("tables_file", name, language))


def source(name: str, language: str | None = None) -> str:
    """The text of one table."""
    return str(_native.call("tables_source", name, language))
