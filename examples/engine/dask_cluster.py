"""Spreads a sample over a Dask cluster, for the cross section of g g > t t~ at one energy.

Usage: dask_cluster.py [SCHEDULER_ADDRESS]     without one, a cluster is started on this machine
"""

import sys

import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray

import amplane

ENERGY = 500.0  # GeV
PICOBARN = 3.893794e8  # in 1 GeV⁻²
CHUNKS, CHUNK_EVENTS = 8, 50_000


def top_pairs(seed: int, speed: float) -> NDArray[np.float64]:
    """Momenta that are flat in phase space, as (events, legs, 4)."""
    cosines = np.random.default_rng(seed).uniform(-1, 1, CHUNK_EVENTS)
    momenta = np.zeros((CHUNK_EVENTS, 4, 4))
    momenta[:, :, 0] = 1
    momenta[:, 0, 3] = 1
    momenta[:, 2, 1], momenta[:, 2, 3] = speed * np.sqrt(1 - cosines**2), speed * cosines
    momenta[:, 1::2, 1:] = -momenta[:, ::2, 1:]
    return momenta * ENERGY / 2


def cross_section(client: Client) -> tuple[float, float]:
    process = amplane.Process("g g > t t~")
    speed = np.sqrt(1 - (2 * process.model.particle("t").mass / ENERGY) ** 2)

    # The events are made on the workers and stay there. Each worker plans the process once.
    chunks = client.map(top_pairs, range(CHUNKS), speed=speed)
    values = np.concatenate(client.gather(client.map(process, chunks)))

    weights = values * speed / (16 * np.pi * ENERGY**2) * PICOBARN
    return weights.mean(), weights.std() / np.sqrt(len(weights))


def main() -> None:
    if len(sys.argv) > 1:
        with Client(sys.argv[1]) as client:
            result = cross_section(client)
    else:
        cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        with cluster, Client(cluster) as client:
            result = cross_section(client)
    print("{:.3f} ± {:.3f} pb".format(*result))


if __name__ == "__main__":
    main()
