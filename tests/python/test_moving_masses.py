"""`change output 2.0`: events moved to other masses are like those generated there."""

import gzip
import re
from typing import NamedTuple

import numpy as np
import pytest

import amplane
from reference import DATA

PLAIN = {"use_syst": False, "lhaid": 990000}
LEPTONIC = ", (t > w+ b, w+ > e+ ve), t~ > w- b~"
pytestmark = pytest.mark.usefixtures("toy_protons")


class File(NamedTuple):
    header: str
    init: np.ndarray  # the first process line
    heads: np.ndarray  # (events, 6)
    lines: np.ndarray  # (events, lines, 13), padded with 0


def read(path):
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()
    rows = [np.array(row.split(), float) for row in re.findall(r"<event>([^<#]*)", text)]
    lines = np.zeros((len(rows), max(int(row[0]) for row in rows), 13))
    for event, row in zip(lines, rows):
        event[: int(row[0])] = row[6:].reshape(-1, 13)
    header, init = text.split("</init>")[0].split("<init>")
    return File(
        header, np.array(init.split()[8:13], float), np.array([row[:6] for row in rows]), lines
    )


def generate(path, process, parameters, settings, events=4000, seed=1):
    settings = {**PLAIN, **settings}
    amplane.Generator(
        process, parameters=parameters, settings=settings, events=events, seed=seed, accuracy=0.004
    ).write(path)
    return path


def move(events, card, output):
    path = output.with_name("card")
    path.write_text("change output 2.0\n" + card)
    return amplane.Sample(events).reweight(path, output)


def observables(file):
    """SCALUP, alpha_s, and for the sum of the final particles and each kind of them pT, |pz|, m."""
    codes, status = file.lines[..., 0], file.lines[..., 1]
    found = [file.heads[:, 3], file.heads[:, 5]]
    kinds = [status == 1] + [(codes == code) & (status > 0) for code in (6, 5, 24, -11, 21, 25)]
    for kind in kinds:
        x, y, z, e = (file.lines[..., 6:10] * kind[..., None]).sum(axis=1).T
        mass = np.sqrt(np.abs(e**2 - x**2 - y**2 - z**2))
        found += [np.round(each, 1) for each in (np.hypot(x, y), abs(z), mass)]
    return found


def assert_alike(moved, direct):
    """The cross section, and its share below each quartile of each observable."""
    assert abs(moved.init[2] - direct.init[2]) < 3.5 * np.hypot(moved.init[3], direct.init[3])
    assert moved.init[3] < 0.02 * moved.init[2]
    for pair in zip(observables(moved), observables(direct)):
        for edge in np.quantile(pair[1], [0.25, 0.5, 0.75]) * (1 + 1e-6):
            shares, variance = [], 0
            for file, values in zip((moved, direct), pair):
                weights = file.heads[:, 2] / file.heads[:, 2].sum()
                shares.append(weights @ (values <= edge))
                variance += weights**2 @ ((values <= edge) - shares[-1]) ** 2
            assert abs(shares[0] - shares[1]) <= 4.5 * np.sqrt(variance) + 1e-9


def assert_consistent(file):
    status, mothers, momenta = file.lines[..., 1], file.lines[..., 2], file.lines[..., 6:10]
    balance = np.einsum("el,elm->em", np.where(abs(status) == 1, status, 0), momenta)
    np.testing.assert_allclose(balance, 0, atol=1e-6)
    squares = momenta[..., 3] ** 2 - (momenta[..., :3] ** 2).sum(axis=-1)
    np.testing.assert_allclose(squares, file.lines[..., 10] ** 2, atol=1e-2)
    for line in range(file.lines.shape[1]):
        is_resonance = status[:, line] == 2
        products = np.einsum("el,elm->em", mothers == line + 1, momenta)
        np.testing.assert_allclose(products[is_resonance], momenta[is_resonance, line], atol=1e-6)
    assert file.init[0] == -4
    assert file.heads[:, 2].mean() == pytest.approx(file.init[2], rel=1e-6)


@pytest.mark.parametrize(
    ("process", "settings", "name", "values"),
    [
        ("p p > t t~", {}, "MT", (172.5, 165, 180)),
        ("p p > t t~ j", {"ptj": 30, "etaj": 2}, "MT", (172.5, 165, 180)),
        ("g g > t t~" + LEPTONIC, {"dynamical_scale_choice": 3}, "MT", (172.5, 165, 180)),
        ("u u~ > t t~, t > b e+ ve", {"lpp2": -1, "dynamical_scale_choice": 1}, "MT", (173, 150)),
        ("u d~ > w+, w+ > e+ ve", {"dynamical_scale_choice": 4}, "MZ", (91.188, 100)),
        ("u u~ > z h, z > e+ e-", {"dynamical_scale_choice": 2}, "WZ", (2.4, 4)),
        ("e+ e- > t t~ h", {"lep": 600}, "MT", (172.5, 150, 200)),
        ("e+ e- > w+ b t~", {"lep": 500}, "MT", (172.5, 160)),
        ("t > w+ b, w+ > e+ ve", {}, "MT", (172.5, 120)),
    ],
)
def test_a_scan_agrees_with_generating_there(tmp_path, process, settings, name, values):
    events = generate(tmp_path / "events.lhe", process, {name: values[0]}, settings)
    card = "".join(f"launch --rwgt_name={value}\nset {name} {value}\n" for value in values)
    summaries = move(events, card, tmp_path / "out.lhe.gz")
    np.testing.assert_allclose(read(tmp_path / f"out_{values[0]}.lhe.gz").heads, read(events).heads)
    for value in values[1:]:
        moved = read(tmp_path / f"out_{value}.lhe.gz")
        assert moved.init[2] == pytest.approx(summaries[str(value)].cross_section, rel=1e-6)
        assert summaries[str(value)].effective_events > 2500
        assert_consistent(moved)
        direct = generate(tmp_path / "direct.lhe", process, {name: value}, settings, seed=2)
        assert_alike(moved, read(direct))


@pytest.mark.parametrize("process", ["p p > t t~ j", "g g > t t~" + LEPTONIC])
def test_the_way_back_gives_the_sample(tmp_path, process):
    """So the new file is a sample in its own right, with its own card, scales and alpha_s.

    Some of the events have two merges of equal measure, between which rounding must not decide.
    """
    settings = {"event_norm": "unity", "use_syst": True, "systematics_program": "none"}
    events = generate(tmp_path / "events.lhe", process, {"MT": 172.5}, settings, events=1000)
    move(events, "set MT 165\nset WT 1.3", tmp_path / "there.lhe")
    assert "<mgrwt>" not in (tmp_path / "there.lhe").read_text()
    move(tmp_path / "there.lhe", "set MT 172.5\nset WT default", tmp_path / "back.lhe")
    first, back = read(events), read(tmp_path / "back.lhe")
    np.testing.assert_allclose(back.lines, first.lines, rtol=1e-6, atol=1e-4)
    in_pb = first.heads[:, 2] / first.heads[:, 2].mean() * first.init[2]
    np.testing.assert_allclose(back.heads[:, 2], in_pb, rtol=1e-4)
    np.testing.assert_allclose(back.heads[:, 3:], first.heads[:, 3:], rtol=1e-6)


def test_without_a_new_mass_only_the_weight_changes(tmp_path):
    events = DATA / "lhe/sm_ttxh.lhe"
    move(events, "set ymt 346", tmp_path / "out.lhe")
    old, new = read(events), read(tmp_path / "out.lhe")
    assert (new.lines == old.lines).all()
    np.testing.assert_allclose(new.heads, old.heads * [1, 1, 4, 1, 1, 1], rtol=1e-9)
    assert "<wgt" not in (tmp_path / "out.lhe").read_text()
    np.testing.assert_allclose(
        amplane.Sample(tmp_path / "out.lhe").evaluate(), 4 * amplane.Sample(events).evaluate()
    )


def test_events_without_the_energy_are_left_out(tmp_path):
    settings = {"ebeam": 250, "dynamical_scale_choice": 3}
    events = generate(tmp_path / "events.lhe", "u u~ > t t~", {"MT": 172.5}, settings, events=500)
    move(events, "set MT 225", tmp_path / "out.lhe")
    moved = read(tmp_path / "out.lhe")
    assert 0 < len(moved.heads) < 500
    assert moved.lines[:, :2, 9].max() < 250
    assert_consistent(moved)


@pytest.mark.parametrize(
    ("process", "settings", "mass", "cause"),
    [
        ("u u~ > t t~", {"mxx_min_pdg": {6: 400}}, 165, "cuts on an invariant mass"),
        ("u u~ > t t~", {"e_min_pdg": {6: 200}}, 180, "cuts on an energy"),
        ("u u~ > t t~" + LEPTONIC, {"cut_decays": True}, 165, "cuts on a transverse momentum"),
        ("u u~ > t t~" + LEPTONIC, {"misset": 20}, 180, "cuts on a transverse momentum"),
        ("e+ e- > t t~ a", {}, 165, "cuts on a transverse momentum"),
        ("u u~ > t t~", {"ebeam": 300}, 120, "rapidities that the sample cannot reach"),
        ("u u~ > t t~ g", {"ickkw": 1, "xqcut": 30}, 165, "is matched"),
        ("e+ e- > t t~", {"lep": 400}, 210, "no phase space"),
    ],
)
def test_what_the_sample_does_not_cover_is_refused(tmp_path, process, settings, mass, cause):
    events = tmp_path / "events.lhe"
    settings = {**PLAIN, **settings}
    amplane.Generator(process, settings=settings, events=20, seed=1, accuracy=0.1).write(events)
    with pytest.raises(amplane.Error, match=cause):
        move(events, f"set MT {mass}", tmp_path / "out.lhe")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["card", "events.lhe"]
