"""Plots the angular distribution of muon pairs before and after reweighting to another Z mass.

Usage: plot_reweighting.py [OUTPUT.png]
"""

import sys

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import amplane

ENERGY = 250.0  # GeV
PICOBARN = 3.893794e8  # in 1 GeV⁻²


def muon_pairs(cosines: NDArray[np.float64]) -> NDArray[np.float64]:
    """The momenta of e- e+ > mu- mu+ at these scattering angles, as (events, legs, 4)."""
    momenta = np.zeros((len(cosines), 4, 4))
    momenta[:, :, 0] = 1
    momenta[:, 0, 3] = 1
    momenta[:, 2, 1], momenta[:, 2, 3] = np.sqrt(1 - cosines**2), cosines
    momenta[:, 1::2, 1:] = -momenta[:, ::2, 1:]
    return momenta * ENERGY / 2


def main() -> None:
    random = np.random.default_rng(1)
    original = amplane.Process("e- e+ > mu- mu+")
    changed = original.replace({"MZ": 200})

    # An unweighted sample, by hit or miss.
    cosines = random.uniform(-1, 1, 200_000)
    values = original(muon_pairs(cosines))
    cross_section = values.mean() / (16 * np.pi * ENERGY**2) * PICOBARN
    cosines = cosines[random.random(len(values)) * values.max() < values]

    events = muon_pairs(cosines)
    before = np.full(len(events), cross_section / len(events))
    after = before * changed(events) / original(events)

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for name, weights in ("Standard Model", before), ("MZ = 200 GeV", after):
        label = f"{name}: {weights.sum():.3f} pb"
        axes.hist(cosines, bins=20, range=(-1, 1), weights=weights, histtype="step", label=label)
        print(label)
    axes.set(xlabel="cos θ", ylabel="pb a bin", title=f"{original.text} at {ENERGY:g} GeV")
    axes.legend()
    figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "reweighting.png")


if __name__ == "__main__":
    main()
