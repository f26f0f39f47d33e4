#!/usr/bin/env python3
"""Compares the installed Python package with `amplane bench`, on one event and on a batch.

Usage: python_call.py [AMPLANE]
"""

import functools
import json
import subprocess
import sys
import timeit

import numpy as np

import amplane

ROUNDS = 5


def compare(command: str, text: str, events: int) -> None:
    """Prints the best time of a call, with the contenders taking turns."""
    make_points = [command, "eval", text, "--random", str(events), "--write-points", "-"]
    rows = np.loadtxt(subprocess.check_output(make_points, text=True).splitlines(), ndmin=2)
    momenta = rows[:, :-1].reshape(events, -1, 4).copy()
    process = amplane.Process(text)
    bench = [command, "bench", text, f"--events={events}", "--threads=1", "--seconds=0.2", "--json"]
    calls = functools.partial(process, momenta, invalid="unchecked"), lambda: process(momenta)
    number = 20 if events == 1 else 1

    rounds = []
    for _ in range(ROUNDS):
        in_c = events / json.loads(subprocess.check_output(bench))["events_per_second"]
        repeat = max(3, round(0.2 / in_c / number / 2))
        in_python = (min(timeit.repeat(call, number=number, repeat=repeat)) for call in calls)
        rounds.append([in_c, *(seconds / number for seconds in in_python)])
    cells = " | ".join(f"{1e6 * seconds:.1f}" for seconds in np.min(rounds, axis=0))
    print(f"| `{text}` | {events} | {cells} |", flush=True)


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "amplane"
    print("| Process | Events | C, µs | Python, unchecked | Python |\n|---|--:|--:|--:|--:|")
    for text, events in ("g g > t t~", 1), ("g g > t t~", 8192), ("g g > t t~ g g", 256):
        compare(command, text, events)


if __name__ == "__main__":
    main()
