"""Trains once, and makes the events on a Dask cluster: one file for each job.

Usage: dask_events.py FOLDER [SCHEDULER_ADDRESS]     without one, a cluster is started here

The workers must all see FOLDER. One that is killed loses just the events of its unfinished jobs,
whose files never appear, and Dask gives those jobs to the others.
"""

import contextlib
import pickle
import sys
from pathlib import Path

from distributed import Client, Future, LocalCluster

import amplane

JOBS, JOB_EVENTS = 8, 20_000


def make_events(trained: bytes, seed: int, events: int, folder: Path) -> Path:
    path = folder / f"events_{seed}.lhe.gz"
    pickle.loads(trained).replace(seed=seed, events=events).write(path)
    return path


def submit(
    client: Client, generator: amplane.Generator, jobs: int, events: int, folder: Path
) -> "list[Future[Path]]":
    # Once it is trained, its pickle holds the model, the cards and the grids. Each job unpacks
    # its own, since a generator does one thing at a time.
    generator.integrate()
    trained = pickle.dumps(generator)
    return [client.submit(make_events, trained, job + 1, events, folder) for job in range(jobs)]


def main() -> None:
    folder = Path(sys.argv[1]).absolute()
    folder.mkdir(exist_ok=True)
    generator = amplane.Generator("e+ e- > mu+ mu- a", train_for=JOBS * JOB_EVENTS)
    with contextlib.ExitStack() as stack:
        if len(sys.argv) > 2:
            client = stack.enter_context(Client(sys.argv[2]))
        else:
            cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
            client = stack.enter_context(Client(stack.enter_context(cluster)))
        paths = client.gather(submit(client, generator, JOBS, JOB_EVENTS, folder))
    result = generator.integrate()
    print(f"{result.cross_section:.5f} ± {result.error:.5f} pb in {len(paths)} files")


if __name__ == "__main__":
    main()
