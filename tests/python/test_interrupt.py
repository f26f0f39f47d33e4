"""A signal's exception ends a long call. Each call here would otherwise take minutes or hours."""

import contextlib
import signal
import threading

import numpy as np
import pytest

import amplane


@contextlib.contextmanager
def interrupted(seconds=0.2):
    """The timer counts CPU time, and its handler is that of Ctrl-C."""
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


ANGLES = 2 * np.pi * np.arange(5) / 5
GLUONS = np.array(
    [
        [250, 0, 0, 250],
        [250, 0, 0, -250],
        *([100, 100 * np.cos(a), 100 * np.sin(a), 0] for a in ANGLES),
    ]
)


@pytest.mark.parametrize("threads", [1, 2])
def test_evaluation(threads):
    process = amplane.Process("g g > g g g g g", threads=threads)
    value = process(GLUONS)
    with interrupted():
        process(np.broadcast_to(GLUONS, (10**8, 7, 4)))
    assert process(GLUONS) == value


def test_planning():
    with interrupted():
        amplane.Process("p p > t t~ j j j j j")


def test_reweighting(tmp_path):
    lines = [
        f"21 {-1 if k < 2 else 1} 0 0 0 0 {x} {y} {z} {e} 0 0 9"
        for k, (e, x, y, z) in enumerate(GLUONS)
    ]
    event = "\n".join(["<event>", "7 1 1 100 0.0075 0.118", *lines, "</event>\n"])
    init = "<init>\n2212 2212 6500 6500 0 0 0 0 -4 1\n1 0 1 1\n</init>"
    events, card = tmp_path / "events.lhe", tmp_path / "card.dat"
    events.write_text(f"<LesHouchesEvents>\n{init}\n{event * 2000}</LesHouchesEvents>\n")
    card.write_text("".join(f"launch\nset MT {100 + k}\n" for k in range(500)))
    with interrupted():
        amplane.Sample(events, backend="scalar").reweight(card, tmp_path / "out.lhe")
    assert sorted(tmp_path.iterdir()) == [card, events]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("cut", [None, lambda points: points.momenta[:, 2, 3] > 0])
def test_generation(tmp_path, threads, cut):
    generator = amplane.Generator("e+ e- > t t~", events=10**10, seed=1, threads=threads, cut=cut)
    with interrupted():
        generator.write(tmp_path / "events.lhe.gz")
    assert not list(tmp_path.iterdir())
    assert generator.integrate().cross_section > 0


def test_other_threads_run_during_an_integration():
    """This one has no callback, and only the other thread ends it."""
    generator = amplane.Generator("e+ e- > e+ e- a a a", events=0, accuracy=1e-6, seed=1)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGVTALRM])
    with interrupted(seconds=0):
        timer.start()
        generator.integrate()
