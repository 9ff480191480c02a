"""Engines over content that is in memory."""

import json

import talewick


class Files:
    """A reader of a dict of paths."""

    def __init__(self, contents):
        self.contents = contents

    def read(self, path):
        return self.contents.get(path)

    def list(self, path):
        return {name[len(path) + 1:].split("/")[0] for name in self.contents if name.startswith(f"{path}/")} or None


def node(body, title="Start"):
    return f"title: {title}\n---\n{body}\n===\n"


def with_table(template, **options):
    """An engine whose "t.yaml" has the generator "g", and is not loaded yet."""
    table = json.dumps({"generators": {"g": {"templates": template}}}, ensure_ascii=False)
    return talewick.Engine(reader=Files({"t.yaml": table}), **options)


def drawing(template, **functions):
    engine = with_table(template)
    for name, function in functions.items():
        engine.func(name, function)
    engine.load("t.yaml")
    return engine


def with_story(body):
    """An engine that can play "a.yarn"."""
    return talewick.Engine(reader=Files({"a.yarn": node(body)}))


def lines_of(game):
    """Answers each line, and gives their texts, and the cause of each error."""
    texts = []
    while event := game.next():
        if event["kind"] == "error":
            texts.append(event["args"]["cause"])
        if event["kind"] == "line":
            texts.append(event["text"])
            game.answer(event["ticket"])
    return texts


def raising(exception):
    def function(*_):
        raise exception

    return function
