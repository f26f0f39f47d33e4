#!/usr/bin/env python3
"""The CPU time of each correlation in the installed Python package, over that of the plain value.

Usage: correlations.py [AMPLANE]
"""

import functools
import subprocess
import sys
import time
import timeit
from typing import Any

import numpy as np

import amplane

ROUNDS = 30
PROCESSES = {"g g > t t~": 2048, "g g > t t~ g": 1024, "g g > t t~ g g": 256, "g u > t t~ g u": 512}
RESULTS: dict[str, Any] = {
    "colour_correlations": True,
    "spin_density": (2, 3),
    "pair_spins": (2, 3),
    "spin_tensor": 0,
    "spin_colour_tensor": 0,
}


def compare(command: str, text: str, events: int) -> None:
    """Prints the ratios of the best times, with the contenders taking turns."""
    make_points = [command, "eval", text, "--random", str(events), "--write-points", "-"]
    rows = np.loadtxt(subprocess.check_output(make_points, text=True).splitlines(), ndmin=2)
    plain = functools.partial(amplane.Process(text).evaluate, rows[:, :-1].reshape(events, -1, 4))
    calls = [plain, *(functools.partial(plain, **{name: RESULTS[name]}) for name in RESULTS)]
    rounds = [
        [timeit.timeit(call, timer=time.process_time, number=2) for call in calls]
        for _ in range(ROUNDS)
    ]
    best = np.min(rounds, axis=0)
    print(f"| `{text}` |", *(f"{seconds / best[0]:.1f} |" for seconds in best[1:]), flush=True)


def main() -> None:
    print("| Process |", *(f"`{name}` |" for name in RESULTS))
    print("|---|" + "--:|" * len(RESULTS))
    for text, events in PROCESSES.items():
        compare(sys.argv[1] if len(sys.argv) > 1 else "amplane", text, events)


if __name__ == "__main__":
    main()
