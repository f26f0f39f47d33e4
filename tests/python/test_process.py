import multiprocessing
import pickle
import sys
import threading
import tracemalloc

import numpy as np
import pytest

import amplane
from reference import DATA, Reference

TTG = Reference("sm/gg_ttxg")
EVENTS = len(TTG.values)
USABLE = [name for name, obstacle in amplane.backends().items() if obstacle is None]


@pytest.fixture(scope="module")
def process():
    return TTG.process()


def many_events(count):
    return np.resize(TTG.momenta, (count, 5, 4))


@pytest.mark.parametrize("backend", USABLE)
def test_values_are_madgraphs(backend):
    process = TTG.process(backend=backend)
    assert process.backend == backend
    TTG.check(process(TTG.momenta))


def test_one_event_gives_a_number_and_none_an_empty_array(process):
    value = process(TTG.momenta[3])
    assert isinstance(value, float)
    assert value == process(TTG.momenta)[3]
    assert process(TTG.momenta[:0]).shape == (0,)


def test_one_event_is_checked(process):
    event = TTG.momenta[0]
    assert process(event, alpha_s=0.2) == process(TTG.momenta, alpha_s=0.2)[0]
    for bad, message in (2 * event, "shell"), (event[:4], "4 legs"), (event.T, "shape"):
        with pytest.raises(amplane.InputError, match=message):
            process(bad)


def misaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def in_records(array):
    records = np.zeros(len(array), [("momenta", "f8", array.shape[1:]), ("flag", "i4")])
    records["momenta"] = array
    return records["momenta"]


IN_PLACE = [
    np.asfortranarray,
    lambda momenta: momenta[::-1].copy()[::-1],
    lambda momenta: momenta.repeat(2, axis=2)[:, :, ::2],
    lambda momenta: np.broadcast_to(momenta, momenta.shape),  # read-only
]
CONVERTED = [np.ndarray.tolist, misaligned, in_records, lambda momenta: momenta.astype(">f8")]


@pytest.mark.parametrize("lay_out", IN_PLACE + CONVERTED)
def test_layout_changes_no_bit(process, lay_out):
    values = process(TTG.momenta)
    np.testing.assert_array_equal(process(lay_out(TTG.momenta)), values)
    assert process(lay_out(TTG.momenta)[1]) == values[1]
    assert process(lay_out(TTG.momenta)[1:2]).tolist() == [values[1]]


@pytest.mark.parametrize("lay_out", [*IN_PLACE, np.float32])
def test_momenta_are_not_copied(process, lay_out):
    momenta = lay_out(many_events(4096))
    tracemalloc.start()
    process(momenta)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < momenta.nbytes / 4


def test_other_threads_run_during_a_call(process):
    momenta, steps = many_events(20_000), []

    def work():
        for _ in range(20):
            process(momenta)
            if steps:
                break
        steps.append("worker")

    # With this interval a thread runs only if the other one lets go of the interpreter.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    worker = threading.Thread(target=work)
    worker.start()
    steps.append("main")
    worker.join()
    sys.setswitchinterval(interval)
    assert steps == ["main", "worker"]


def test_single_precision_and_threads(process):
    result = TTG.process(precision="single").evaluate(TTG.momenta.astype(np.float32))
    TTG.check(result.values, 1e-3)
    assert set(result.recomputed) <= {0, 1}
    threaded, momenta = TTG.process(threads=2), many_events(3000)
    assert threaded.threads == 2
    np.testing.assert_array_equal(threaded(momenta), process(momenta))


def test_alpha_s(process):
    default = process.model.parameter("aS").value
    alpha_s = np.linspace(0.08, 0.15, EVENTS)
    TTG.check(process(TTG.momenta, alpha_s=alpha_s) * (default / alpha_s) ** 3)
    TTG.check(process(TTG.momenta, alpha_s=2 * default) / 8)


def test_helicities_are_madgraphs():
    lines = (DATA / "reference/helicity/gg_ttx.txt").read_text().splitlines()
    point = np.loadtxt([line[5:] for line in lines if line.startswith("point")])[0]
    rows = np.loadtxt([line[3:] for line in lines if line.startswith("hel")])[:16]
    momenta, helicities, values = point[:-1].reshape(4, 4), rows[:, :-1], rows[:, -1] / 4
    process = amplane.Process("g g > t t~", card=TTG.card)
    close = {"rtol": 0, "atol": 1e-10 * point[-1]}

    given = process(np.broadcast_to(momenta, (16, 4, 4)), helicities=helicities)
    np.testing.assert_allclose(given, values, **close)
    np.testing.assert_array_equal(process.subprocesses[0].helicities, helicities)
    result = process.evaluate(momenta, helicity_values=True)
    np.testing.assert_allclose(result.helicity_values, values, **close)
    summed = process(momenta, helicities=[amplane.HELICITY_SUM] * 4)
    np.testing.assert_allclose(summed, point[-1], **close)


def first_past(weights, numbers):
    return (weights.cumsum(1) > (numbers * weights.sum(1))[:, None]).argmax(1)


def test_draws_follow_their_weights(process):
    numbers = np.random.default_rng(1).random((2, EVENTS))
    result = process.evaluate(
        TTG.momenta,
        helicity_values=True,
        flow_amplitudes=True,
        helicity_random=numbers[0],
        flow_random=numbers[1],
    )
    flow_weights = (abs(result.flow_amplitudes) ** 2).sum(1)
    TTG.check(result.values)
    assert list(result.drawn_helicity) == list(first_past(result.helicity_values, numbers[0]))
    assert list(result.drawn_flow) == list(first_past(flow_weights, numbers[1]))
    tags = process.subprocesses[0].colour_tags
    np.testing.assert_array_equal(result.drawn_colour_tags, tags[result.drawn_flow])


def test_masks_limit_the_flows(process):
    rows, masks = np.arange(EVENTS) % 6, np.eye(6, dtype=bool)
    result = process.evaluate(TTG.momenta, flow_random=0.5, flow_masks=masks, flow_mask_row=rows)
    assert list(result.drawn_flow) == list(rows)
    assert set(process.evaluate(TTG.momenta, flow_random=0.5, flow_masks=masks[4]).drawn_flow) == {
        4
    }


def test_mixed_batch():
    quarks = Reference("sm/uux_ttx")
    process = amplane.Process("p p > t t~; g g > t t~ g", card=TTG.card)
    padded = np.pad(quarks.momenta[:, [0, 1, 3, 2]], ((0, 0), (0, 1), (0, 0)))
    pdg = [[2, -2, -6, 6, 0]] * len(padded) + [[21, 21, 6, -6, 21]] * EVENTS
    values = process(np.concatenate([padded, TTG.momenta]), pdg=pdg)
    quarks.check(values[: len(padded)])
    TTG.check(values[len(padded) :])

    number, order = process.match(pdg[0])
    assert (process.subprocesses[number].name, order) == ("u u~ > t t~", [0, 1, 3, 2])
    quarks.check(process(quarks.momenta, subprocess=number))
    with pytest.raises(amplane.InputError, match="give pdg or subprocess"):
        process(quarks.momenta)
    with pytest.raises(amplane.EventError, match="no subprocess has the legs 2 2 6 -6"):
        process(quarks.momenta, pdg=[2, 2, 6, -6])


def test_a_bad_event_spoils_only_itself(process):
    momenta = TTG.momenta.copy()
    momenta[2, 3, 1] = np.nan
    with pytest.raises(amplane.EventError, match=r"event 3: leg 4 \(t~\).*not finite"):
        process(momenta)
    result = process.evaluate(momenta, invalid="nan")
    assert list(np.flatnonzero(np.isnan(result.values))) == [2]
    assert result.event_status[2] == amplane.EventStatus.NOT_FINITE
    assert process(1.01 * TTG.momenta, invalid="unchecked").min() > 0


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"momenta": TTG.momenta[:, :4]}, ValueError, "4 legs an event, but 'g g > t t~ g' has 5"),
        ({"momenta": TTG.momenta[:, :0]}, ValueError, "have shape"),
        ({"momenta": TTG.momenta[..., :3]}, ValueError, r"not \(events, legs, 4\)"),
        ({"momenta": TTG.momenta + 0j}, TypeError, "real numbers"),
        ({"momenta": "points.txt"}, TypeError, "real numbers"),
        ({"momenta": np.broadcast_to(1.0, (9, 5, 4))}, ValueError, "one number"),
        ({"momenta": 1.01 * TTG.momenta}, amplane.EventError, "shell"),
        ({"alpha_s": [0.1, 0.2]}, ValueError, r"alpha_s has shape \(2,\)"),
        ({"alpha_s": -1}, amplane.EventError, "alpha_s is -1"),
        ({"helicities": [1, 1, 0.5, 0.5, 1]}, ValueError, "whole numbers"),
        ({"helicities": [1, 1, 257, 1, 1]}, ValueError, "fit int8"),
        ({"helicities": [0, 1, 1, 1, 1]}, amplane.EventError, "cannot have the helicity 0"),
        ({"subprocess": -1}, ValueError, "no subprocess -1"),
        ({"invalid": "skip"}, ValueError, "one of 'raise'"),
        ({"flow_masks": [1] * 6}, ValueError, "flow_random"),
        ({"flow_masks": [1] * 5, "flow_random": 0.5}, ValueError, "flow_masks has shape"),
    ],
)
def test_bad_arguments(process, arguments, error, message):
    with pytest.raises(error, match=message):
        process.evaluate(**{"momenta": TTG.momenta, **arguments})


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        ("g g > t tbar", {}, amplane.InputError, "tbar"),
        ("g g >" + " g" * 12, {}, amplane.LimitError, "limit"),
        ("g g > t t~", {"precision": "half"}, amplane.InputError, "'double', 'single'"),
        ("g g > t t~", {"threads": 0}, amplane.InputError, "threads"),
    ],
)
def test_bad_processes(text, options, error, message):
    with pytest.raises(error, match=message):
        amplane.Process(text, **options)


def test_a_back_end_that_cannot_run_says_why():
    name = "sse2" if "neon" in USABLE else "neon"
    with pytest.raises(amplane.UnsupportedError) as caught:
        amplane.Process("g g > t t~", backend=name)
    assert str(caught.value) == amplane.backends()[name]


def test_replace_leaves_the_original():
    higgs = Reference("sm/gg_ttxh")
    process = higgs.process()
    doubled = process.replace({"ymt": 2 * process.model.parameter("ymt").value})
    higgs.check(doubled(higgs.momenta) / 4)
    higgs.check(process(higgs.momenta))


def test_pickles_keep_options_and_every_bit():
    process = TTG.process(parameters={"WT": 10 / 3}, tchannel_widths="zero")
    copy = pickle.loads(pickle.dumps(process))
    np.testing.assert_array_equal(copy(TTG.momenta), process(TTG.momenta))
    assert pickle.loads(pickle.dumps(process)) is copy


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(method):
    process = TTG.process(threads=2)
    process(many_events(3000))
    with multiprocessing.get_context(method).Pool(2) as pool:
        TTG.check(np.concatenate(pool.map(process, np.array_split(TTG.momenta, 3))))
        with pytest.raises(amplane.EventError, match="shell"):
            pool.apply(process, [2 * TTG.momenta])
