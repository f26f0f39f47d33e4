"""The user's functions, and threads."""

import gc
import itertools
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import amplane


class Trouble(Exception):
    pass


def muons(**options):
    return amplane.Generator("e+ e- > mu+ mu-", events=3000, seed=1, **options)


def keep_all(points):
    return np.ones(len(points), bool)


def test_progress_goes_through_the_phases():
    steps = []
    muons(progress=lambda *step: steps.append(step)).events()
    phases = [(name, list(group)) for name, group in itertools.groupby(steps, lambda s: s[0])]
    assert [name for name, _ in phases] == ["training", "integrating", "generating"]
    assert all(group == sorted(group) for _, group in phases)
    assert all(0 <= share <= 1 for _, share in steps)


def test_the_bar_is_drawn_and_cleared(capsys):
    muons(progress=True).events()
    *drawn, cleared, rest = capsys.readouterr().err.split("\r")
    assert drawn[-1].startswith("generating  [")
    assert (cleared, rest) == (" " * len(drawn[-1].rstrip()), "")


@pytest.mark.parametrize("on_caller", [True, False])
def test_a_cuts_exception_comes_out_from_any_thread(on_caller):
    trouble, caller, raised = Trouble(), threading.current_thread(), []

    def cut(points):
        if not raised and (threading.current_thread() is caller) == on_caller:
            raised.append(True)
            raise trouble
        return keep_all(points)

    def draw_until_that_thread_has_a_turn():
        while not raised:
            generator.points(100000)

    generator = muons(cut=cut, threads=3)
    with pytest.raises(Trouble) as caught:
        draw_until_that_thread_has_a_turn()
    assert caught.value is trouble
    assert caught.traceback[-1].name == "cut"
    np.testing.assert_array_equal(generator.events().momenta, muons(cut=keep_all).events().momenta)


def test_an_exception_of_progress_leaves_no_file(tmp_path):
    def progress(phase, share):
        if phase == "generating":
            raise Trouble

    with pytest.raises(Trouble):
        muons(progress=progress).write(tmp_path / "events.lhe")
    assert not list(tmp_path.iterdir())


def test_a_handlers_exception_ends_the_run():
    with pytest.raises(ZeroDivisionError):
        muons().run(lambda events: 1 / 0)


@pytest.mark.parametrize(
    "cut", [lambda points: None, lambda points: True, lambda points: points.momenta[:, 2, 0]]
)
def test_a_cut_must_give_a_bool_for_each_point(cut):
    with pytest.raises(amplane.InputError, match="one bool for each"):
        muons(cut=cut).integrate()


def test_a_callback_may_evaluate_but_not_enter_again():
    generator, values = muons(), []
    generator.run(lambda events: values.extend(generator.process(events.momenta)))
    assert values == list(generator.process(generator.events().momenta))
    with pytest.raises(amplane.InputError, match="already at work"):
        generator.run(lambda events: generator.integrate())


def test_a_second_thread_is_refused():
    generator = muons()
    with ThreadPoolExecutor(1) as pool:
        refusals = []
        generator.run(lambda _: refusals.append(pool.submit(generator.events).exception()))
        assert "already at work" in str(refusals[0])
        assert len(pool.submit(generator.events).result()) == 3000


def test_a_generator_that_its_own_cut_refers_to_is_freed():
    class Analysis:
        def __init__(self):
            self.generator = muons(cut=self.cut)

        def cut(self, points):
            return keep_all(points)

    analysis = Analysis()
    analysis.generator.integrate()
    generator = weakref.ref(analysis.generator)
    del analysis
    gc.collect()
    assert generator() is None
