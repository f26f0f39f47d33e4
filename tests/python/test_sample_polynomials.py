"""Polynomials of event files, and the cards that go through them."""

import re
import zipfile

import numpy as np
import pytest

import amplane
from reference import DATA

TTH = DATA / "lhe/sm_ttxh.lhe"


def weights_in(path):
    found = {}
    for id_, value in re.findall(r"<wgt id='(.*?)'>(.*)</wgt>", path.read_text()):
        found.setdefault(id_, []).append(float(value))
    return {id_: np.array(values) for id_, values in found.items()}


def reweighted(sample, folder, card):
    (folder / "card").write_text(card)
    sample.reweight(folder / "card", folder / "out.lhe")
    return weights_in(folder / "out.lhe")


@pytest.fixture(scope="module")
def polarised(tmp_path_factory):
    path = tmp_path_factory.mktemp("polarised") / "events.lhe"
    settings = {"lep": 1000, "polbeam1": 30, "polbeam2": -80}
    amplane.Generator("e+ e- > t t~ h", settings=settings, events=40, seed=1).write(path)
    return path


def test_an_archive_holds_the_arrays(tmp_path):
    sample = amplane.Sample(DATA / "lhe/sm_ttx_madspin.lhe", parameters={"ymt": 150})
    summaries = sample.polynomial("ymt,ymb", tmp_path / "out.npz")
    assert [path.name for path in tmp_path.iterdir()] == ["out.npz"]
    assert zipfile.ZipFile(tmp_path / "out.npz").testzip() is None
    archive, events = np.load(tmp_path / "out.npz"), sample.coefficients("ymt,ymb")
    assert sorted(archive.files) == sorted(vars(events))
    assert tuple(archive["monomials"]) == events.monomials
    for name in ("pdg", "status", "momenta", "weights", "coefficients"):
        assert archive[name].dtype == getattr(events, name).dtype
        np.testing.assert_allclose(archive[name], getattr(events, name), rtol=1e-14)
    assert archive["weights"].sum() == pytest.approx(summaries[None].cross_section)


def test_an_archive_pads_its_rows(tmp_path):
    process, path = "e+ e- > t t~ h; e+ e- > z h", tmp_path / "events.lhe"
    amplane.Generator(process, settings={"lep": 1000}, events=50, seed=1).write(path)
    amplane.Sample(path).polynomial("ymt", tmp_path / "out.npz")
    archive = np.load(tmp_path / "out.npz")
    is_short = (archive["pdg"] == 6).sum(axis=1) == 0
    assert 0 < is_short.sum() < 50
    assert not archive["momenta"][is_short, 4:].any()
    assert not archive["status"][is_short, 4:].any()
    np.testing.assert_allclose(archive["coefficients"] @ [1, 173, 173**2], archive["weights"])


def test_a_damaged_input_leaves_no_archive(tmp_path):
    (tmp_path / "cut.lhe").write_text(TTH.read_text().replace("</LesHouchesEvents>", ""))
    with pytest.raises(amplane.InputError, match="truncated"):
        amplane.Sample(tmp_path / "cut.lhe").polynomial("ymt", tmp_path / "out.npz")
    assert [path.name for path in tmp_path.iterdir()] == ["cut.lhe"]


@pytest.mark.parametrize("process", [None, "e- e+ > t t~ h", "e+ e-{L} > t t~ h"])
def test_polarised_beams_have_a_polynomial(polarised, tmp_path, process):
    sample = amplane.Sample(polarised, process=process)
    sample.polynomial("ymt", tmp_path / "terms.lhe")
    terms = np.array(list(weights_in(tmp_path / "terms.lhe").values()))
    for ymt in (0, 20, 400):
        direct = reweighted(sample, tmp_path, f"set ymt {ymt}")["rwgt_1"]
        np.testing.assert_allclose([1, ymt, ymt**2] @ terms, direct, rtol=1e-9)


@pytest.mark.parametrize("name", ["plain", "polarised", "madspin"])
def test_a_scan_has_the_weights_of_its_points(polarised, tmp_path, name):
    path = {"plain": TTH, "polarised": polarised, "madspin": DATA / "weights/madspin_ttxh.lhe"}
    points = [f"set ymt {ymt}" for ymt in (0, 1e-6, 50, -173, 300, 1e7)]
    points += ["set ymt 50; set ymb 900", "set ymt 99; set WT 9"]
    sample = amplane.Sample(path[name])
    together = reweighted(sample, tmp_path, "".join(f"launch\n{line}\n" for line in points))
    for line, weights in zip(points, together.values()):
        alone = reweighted(sample, tmp_path, line)["rwgt_1"]
        np.testing.assert_allclose(weights, alone, rtol=2e-10)


def test_terms_that_cancel_lose_no_digits(tmp_path):
    """The amplitude goes as cB - zero, so its square's three terms cancel to 1e-11."""
    model, path = DATA / "models/toy_eft", tmp_path / "events.lhe"
    amplane.Generator("h > g g", model, parameters={"cX": 0}, events=3, seed=1).write(path)
    _, _, weight, _, _, alpha_s = map(float, path.read_text().split("<event>")[1].split()[:6])
    zero = 1000 * alpha_s / (3 * np.pi * 246)
    values = zero * np.array([1 + 1e-5, 1 - 1e-5, 2, 1e6])
    found = reweighted(amplane.Sample(path), tmp_path, f"set cB scan:{values.tolist()}")
    expected = weight * ((values - zero) / (1.3 - zero)) ** 2
    np.testing.assert_allclose([each[0] for each in found.values()], expected, rtol=1e-9)


def test_a_generated_sample_keeps_its_tchannel_widths(tmp_path):
    values = {}
    for widths in ("zero", "keep"):
        path = tmp_path / f"{widths}.lhe"
        generator = amplane.Generator(
            "e+ e- > ve ve~", settings={"lep": 300}, events=20, seed=1, tchannel_widths=widths
        )
        generator.write(path)
        values[widths] = amplane.Sample(path).evaluate()
        assert (values[widths] == amplane.Sample(path, tchannel_widths=widths).evaluate()).all()
    sample = amplane.Sample(tmp_path / "zero.lhe")
    assert len(set(reweighted(sample, tmp_path, "set WW 30")["rwgt_1"])) == 1
    sample = amplane.Sample(tmp_path / "zero.lhe", tchannel_widths="keep")
    assert len(set(reweighted(sample, tmp_path, "set WW 30")["rwgt_1"])) == 20
