"""Prints the linear and quadratic terms of each bin of a particle's transverse momentum.

Usage: eft_table.py EVENTS NAMES|all PDG_CODE EDGE...

A bin's cross section is its first row, in pb, times 1 + Σ term × monomial.
"""

import sys

import numpy as np

import amplane


def main() -> None:
    path, names, code, *numbers = sys.argv[1:]
    edges = np.array(numbers, float)
    events = amplane.Sample(path).coefficients(names)

    is_wanted = (events.pdg == int(code)) & (events.status == 1)
    transverse = np.hypot(events.momenta[..., 1], events.momenta[..., 2])
    leading = np.where(is_wanted, transverse, -1).max(axis=1)
    bins = [(low <= leading) & (leading < high) for low, high in zip(edges, edges[1:])]
    table = np.array([events.coefficients[inside].sum(axis=0) for inside in bins]).T

    # Without a Standard Model part, the terms stay in pb.
    table[1:] /= np.where(table[0] != 0, table[0], 1)
    print(f"{'pT from':20}", *(f"{edge:12g}" for edge in edges[:-1]))
    for monomial, row in zip(events.monomials, table):
        if monomial == "constant" or row.any():
            print(f"{monomial:20}", *(f"{term:12.5e}" for term in row))


if __name__ == "__main__":
    main()
