#!/usr/bin/env python3
"""Measures polynomials, derivatives, single diagrams and correlations, in plain evaluations.

SMEFTsim_topU3l_MwScheme_UFO must be in AMPLANE_MODEL_PATH. A CPU is timed by its CPU time, and a
GPU by the clock.
"""

from __future__ import annotations

import argparse
import functools
import importlib
import subprocess
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

import amplane

POINTS, ROUNDS, GPU_REPEATS = 1024, 9, 64
SMEFT = "SMEFTsim_topU3l_MwScheme_UFO-massless"
CORRELATIONS: dict[str, Any] = {
    "colour_correlations": True,
    "spin_density": (2, 3),
    "pair_spins": (2, 3),
    "spin_tensor": 0,
    "spin_colour_tensor": 0,
}


class Bench:
    """One process and its events."""

    def __init__(self, options: argparse.Namespace, text: str, model: str = "sm") -> None:
        make_points = [options.amplane, "eval", text, "--model", model, "--random", str(POINTS)]
        output = subprocess.check_output([*make_points, "--write-points", "-"], text=True)
        momenta = np.loadtxt(output.splitlines())[:, :-1].reshape(POINTS, -1, 4)
        self.is_gpu = options.backend == "cuda"
        self.momenta = self.on_host = np.tile(momenta, (GPU_REPEATS if self.is_gpu else 1, 1, 1))
        if options.cupy:
            self.momenta = importlib.import_module("cupy").asarray(self.on_host)
        self.process = amplane.Process(text, model, backend=options.backend)

    def cost(self, method: Callable[..., object], **arguments: Any) -> float:
        """The ratio of the best times, taking turns. Checking the events waits for a GPU."""
        momenta = self.on_host if "pair_spins" in arguments else self.momenta
        calls = (
            functools.partial(self.process, momenta),
            functools.partial(method, momenta, **arguments),
        )
        timer = time.perf_counter if self.is_gpu else time.process_time
        rounds = [
            [timeit.timeit(call, timer=timer, number=1) for call in calls] for _ in range(ROUNDS)
        ]
        plain, more = np.min(rounds, axis=0)
        return float(more / plain)

    def cost_of(self, **arguments: Any) -> float:
        return self.cost(self.process.evaluate, **arguments)


def print_row(*cells: str | float) -> None:
    words = (cell if isinstance(cell, str) else f"{cell:.1f}" for cell in cells)
    print("|", " | ".join(words), "|", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row("Process", *titles)
    print("|---|" + "--:|" * len(titles))


def by_parameters(options: argparse.Namespace) -> None:
    """Polynomials are in 20 Wilson coefficients, first those that the process depends on."""
    print_head("Result", "Cost")
    for text in "g g > t t~ g NP<=1", "u u~ > t t~ g NP<=1":
        bench = Bench(options, text, SMEFT)
        used = bench.process.dependencies
        inputs = [name for name in bench.process.model.parameters if name.startswith("c")]
        names = sorted(inputs, key=used.__contains__, reverse=True)[:20]
        label = f"polynomial in 20 coefficients, of which {len(set(names) & set(used))} enter"
        print_row(f"`{text}`", label, bench.cost(bench.process.polynomial, names=names))
    for text, *names in (
        ("e+ e- > t t~ h", "MZ"),
        ("e+ e- > t t~ h", "ymt", "MZ"),
        ("g g > t t~ g g", "WT"),
        ("u d > u d h QCD=0", "MZ", "Gf", "WW"),
    ):
        label = f"value and derivatives by {', '.join(names)}"
        print_row(f"`{text}`", label, Bench(options, text).cost_of(gradient=names))


def by_momenta_and_diagrams(options: argparse.Namespace) -> None:
    print_head("By all momenta", "Each diagram", "Without contact diagrams")
    for text in (
        "g g > t t~",
        "e+ e- > t t~ h",
        "g g > t t~ g",
        "g g > t t~ g g",
        "u u~ > e+ e- g g",
        "g u > e+ e- u g g",
        "g g > t t~ g g g",
    ):
        bench = Bench(options, text)
        has_channel = bench.process.diagrams().all(axis=1)
        groups = np.where(has_channel, np.cumsum(has_channel) - 1, -1).tolist()
        print_row(
            f"`{text}`",
            bench.cost_of(momentum_gradient=True),
            bench.cost_of(diagram_values=True),
            bench.cost_of(diagram_groups=groups),
        )


def correlations(options: argparse.Namespace) -> None:
    print_head(*(f"`{name}`" for name in CORRELATIONS))
    for text in "g g > t t~", "g g > t t~ g", "g g > t t~ g g", "g u > t t~ g u":
        bench = Bench(options, text)
        costs = [bench.cost_of(**{name: value}) for name, value in CORRELATIONS.items()]
        print_row(f"`{text}`", *costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amplane", nargs="?", default="amplane", help="the command")
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--cupy", action="store_true", help="keep the arrays on the GPU")
    options = parser.parse_args()
    by_parameters(options)
    by_momenta_and_diagrams(options)
    correlations(options)


if __name__ == "__main__":
    main()
