"""Turns the engine's errors into exceptions, and a handler's exception into a message for the engine."""

import traceback
from typing import Any

from .types import Problem

_MISTAKES = ("host-argument-invalid", "host-option-invalid")


def describe_problem(problem: Problem) -> str:
    place = problem.get("file", "talewick")
    if "line" in problem:
        place += f":{problem['line']}:{problem.get('column', 1)}"
    return f"{place}: error: {problem['message']} [{problem['code']}]"


class TalewickError(Exception):
    """A fault in content, a plugin or a save, or a refused input. It has the fields of its first problem."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(describe_problem, problems)))
        first = problems[0]
        self.problems = problems
        self.code = first["code"]
        self.reason = first.get("reason")
        self.message = first["message"]
        # Every exception already has `args`, which is a tuple.
        self.arguments = first.get("args", {})
        self.fix = first.get("fix")
        self.file = first.get("file")
        self.line = first.get("line")
        self.column = first.get("column")
        self.end_line = first.get("end_line")
        self.end_column = first.get("end_column")
        self.plugin = first.get("plugin")
        self.traceback = first.get("traceback")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problems,), self.__dict__


def make_error(method: str, problems: list[Problem]) -> Exception:
    """The exception for a failed call of the library's method."""
    first = problems[0]
    if first.get("reason") in _MISTAKES:
        name = {"new": "Engine"}.get(method, method)
        return TypeError(f"{name}: {first['message'].replace('a table', 'a dict or a list')}")
    if first.get("reason") == "engine-reentered":
        return RuntimeError(first["message"])
    return TalewickError(problems)


def make_refusal(message: str) -> Exception:
    """The exception for a failed method of a handler's game."""
    return TalewickError([{"code": "Refused", "message": message}])


def describe_exception(exception: Exception) -> bytes:
    if isinstance(exception, TalewickError):
        message = exception.message
    else:
        message = "".join(traceback.format_exception_only(type(exception), exception)).strip()
    return message.encode(errors="replace")
