"""Adapts Python's readers and file objects to the callbacks of the extension module."""

import codecs
import errno
import io
import os
from collections.abc import Callable, Mapping
from typing import Any


def _encoded(text: object, source: str) -> bytes:
    if isinstance(text, str):
        return text.encode(errors="surrogateescape")
    if isinstance(text, (bytes, bytearray, memoryview)):
        return bytes(text)
    raise TypeError(f"a reader's `{source}` must give str or bytes, not {type(text).__name__}")


def adapt_reader(reader: object) -> Callable[[str, str], list[bytes] | bytes]:
    """Gives a function of a question and a path. Its answer is the pieces to send, or why there are none."""
    functions: dict[str, Any] = {
        name: reader.get(name) if isinstance(reader, Mapping) else getattr(reader, name, None)
        for name in ("read", "list", "stamp")
    }
    if not callable(functions["read"]) or not callable(functions["list"]):
        raise TypeError("a reader needs the functions `read` and `list`")
    if functions["stamp"] is not None and not callable(functions["stamp"]):
        raise TypeError("a reader's `stamp` must be a function")

    def ask(question: str, path: str) -> list[bytes] | bytes:
        try:
            answer = functions[question] and functions[question](path)
            if answer is not None and question == "list":
                return [_encoded(name, question) for name in answer]
        except OSError as error:
            return (error.strerror or str(error)).encode(errors="replace")
        return b"the reader has no such file" if answer is None else [_encoded(answer, question)]

    return ask


def adapt_file(file: Any) -> Callable[[bytes], None]:
    """Gives a function that writes all of a piece of UTF-8 to a binary or a text file."""
    if not callable(getattr(file, "write", None)):
        raise TypeError(f"write needs an open file, or another object with a `write` method, not {type(file).__name__}")
    # A piece may end in the middle of a character.
    decoder = codecs.getincrementaldecoder("utf-8")()

    def write_text(piece: bytes) -> None:
        file.write(decoder.decode(piece))

    def write_bytes(piece: bytes) -> None:
        file.write(piece)

    def write_unbuffered(piece: bytes) -> None:
        while piece:
            written = file.write(piece)
            if written is None:
                raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
            piece = piece[written:]

    if isinstance(file, (io.TextIOBase, codecs.StreamWriter)) or hasattr(file, "encoding"):
        return write_text
    return write_unbuffered if isinstance(file, io.RawIOBase) else write_bytes
