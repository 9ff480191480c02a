"""Writes a town's gazetteer.md and residents.csv from one seed.

    python examples/batch/town.py SEED FOLDER
"""

import sys
from pathlib import Path

import talewick


def write_town(seed: str, folder: Path) -> None:
    with talewick.Engine() as engine:
        engine.load(talewick.tables.directory(), Path(__file__).parent / "tables" / "town.yaml")
        with open(folder / "gazetteer.md", "wb") as file:
            engine.write("town.gazetteer", file, seed=seed)
        with open(folder / "residents.csv", "wb") as file:
            engine.write("town.residents", file, seed=seed, format="csv")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: town.py SEED FOLDER")
    write_town(sys.argv[1], Path(sys.argv[2]))
