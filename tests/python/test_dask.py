import gzip
import os
import runpy
import signal
import time

import dask.array
import distributed
import numpy as np
import pytest

import amplane
from reference import ROOT, Reference, run_script


@pytest.fixture(scope="module")
def client():
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


@pytest.mark.usefixtures("client")
def test_a_process_maps_over_the_blocks_of_an_array():
    reference = Reference("sm/gg_ttxgg")
    momenta = dask.array.from_array(reference.momenta, chunks=(3, -1, -1))
    values = momenta.map_blocks(reference.process(), drop_axis=(1, 2), dtype=float)
    reference.check(values.compute())


def test_a_killed_worker_costs_the_other_jobs_nothing(tmp_path):
    example = runpy.run_path(str(ROOT / "examples/engine/dask_events.py"))
    generator = amplane.Generator("e+ e- > mu+ mu- a", seed=1, events=20_000)
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, distributed.Client(cluster) as client:
        address, victim = min(client.run(os.getpid).items())
        jobs = example["submit"](client, generator, 8, 20_000, tmp_path)
        next(distributed.as_completed(jobs))
        os.kill(victim, signal.SIGKILL)
        while address in client.nthreads():  # or Dask would ask it for its results for 30 s
            time.sleep(0.05)
        paths = client.gather(jobs)
    assert sorted(tmp_path.glob("*.lhe.gz")) == sorted(paths)
    assert len({gzip.decompress(path.read_bytes())[-999:] for path in paths}) == 8
    generator.replace(seed=8).write(tmp_path / "again.lhe.gz")
    assert (tmp_path / "again.lhe.gz").read_bytes() == paths[7].read_bytes()


def test_the_example_gives_the_analytic_cross_section(client):
    value, _, error, _ = run_script(
        "examples/engine/dask_cluster.py", client.scheduler.address
    ).split()
    s, alpha_s = 500.0**2, 0.118
    rho = 4 * 173.0**2 / s
    speed = np.sqrt(1 - rho)
    shape = (1 + rho + rho**2 / 16) * 2 * np.arctanh(speed) - speed * (7 / 4 + 31 / 16 * rho)
    expected = np.pi * alpha_s**2 / (3 * s) * shape * 3.893794e8
    assert float(error) < 1e-3 * expected
    assert float(value) == pytest.approx(expected, abs=4 * float(error))
