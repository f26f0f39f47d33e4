#!/usr/bin/env python3
"""Measures polynomials, derivatives and single diagrams, in plain evaluations of the same process.

Usage: terms.py [AMPLANE], with SMEFTsim_topU3l_MwScheme_UFO in AMPLANE_MODEL_PATH
"""

from __future__ import annotations

import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

import amplane

EVENTS, ROUNDS = 1024, 15
SMEFT = "SMEFTsim_topU3l_MwScheme_UFO-massless"
COMMAND = sys.argv[1] if len(sys.argv) > 1 else "amplane"

Call = Callable[[amplane.Process, Any], object]


def measure(label: str, text: str, call: Call, model: str = "sm") -> None:
    """Prints the ratio of the best CPU times, with the two taking turns."""
    make_points = [COMMAND, "eval", text, "--model", model, "--random", str(EVENTS)]
    output = subprocess.check_output([*make_points, "--write-points", "-"], text=True)
    momenta = np.loadtxt(output.splitlines())[:, :-1].reshape(EVENTS, -1, 4).copy()
    process = amplane.Process(text, model)
    calls = (lambda: process(momenta)), (lambda: call(process, momenta))
    rounds = [
        [timeit.timeit(one, timer=time.process_time, number=1) for one in calls]
        for _ in range(ROUNDS)
    ]
    plain, more = np.min(rounds, axis=0)
    print(f"| {label} | `{text}` | {more / plain:.1f} |", flush=True)


def polynomial(text: str) -> None:
    """In 20 Wilson coefficients, first those that the process depends on."""
    process = amplane.Process(text, SMEFT)
    inputs = [name for name in process.model.parameters if name.startswith("c")]
    names = sorted(inputs, key=lambda name: name not in process.dependencies)[:20]
    used = len(set(names) & set(process.dependencies))
    label = f"polynomial in 20 coefficients, of which {used} enter"
    measure(label, text, lambda process, momenta: process.polynomial(momenta, names), SMEFT)


def gradient(text: str, *names: str) -> None:
    label = f"value and derivatives by {', '.join(names)}"
    measure(label, text, lambda process, momenta: process.evaluate(momenta, gradient=names))


def momentum_gradient(text: str) -> None:
    label = "value and derivatives by all momenta"
    measure(label, text, lambda process, momenta: process.evaluate(momenta, momentum_gradient=True))


def diagrams(text: str) -> None:
    label = "value and each diagram"
    measure(label, text, lambda process, momenta: process.evaluate(momenta, diagram_values=True))


def main() -> None:
    print("| Result | Process | Plain evaluations |\n|---|---|--:|")
    polynomial("g g > t t~ g NP<=1")
    polynomial("u u~ > t t~ g NP<=1")
    gradient("e+ e- > t t~ h", "MZ")
    gradient("e+ e- > t t~ h", "ymt", "MZ")
    gradient("g g > t t~ g g", "WT")
    gradient("u d > u d h QCD=0", "MZ", "Gf", "WW")
    for text in "e+ e- > t t~ h", "g g > t t~ g", "g g > t t~ g g":
        momentum_gradient(text)
    for text in "g g > t t~", "g g > t t~ g", "g g > t t~ g g", "u u~ > e+ e- g g":
        diagrams(text)


if __name__ == "__main__":
    main()
