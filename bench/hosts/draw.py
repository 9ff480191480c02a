"""Usage: draw.py TABLES GENERATOR DRAWS RUNS. It does what draw.c does, and prints the same."""

import json
import sys
import time

import talewick


def main(tables, generator, draws, runs):
    engine = talewick.Engine()
    engine.load(tables)
    times = []
    for _ in range(runs):
        start = time.process_time()
        for index in range(draws):
            drawn = engine.draw(generator, seed="1", start=index)
        times.append(time.process_time() - start)
    print(f"{min(times) / draws:.12f}", json.dumps(drawn["results"], ensure_ascii=False, separators=(",", ":")), end="")


main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
