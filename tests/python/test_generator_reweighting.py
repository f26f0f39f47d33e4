"""A generator's own weights for a card or a polynomial are those that its file would get."""

import os
import re
import shutil

import numpy as np
import pytest

import amplane
from reference import DATA

SCAN = "launch --rwgt_name=y&t\nset ymt scan:[0, 50, 100, 173, 300]\n"
CARD = SCAN + "launch\nset WT 9\nset ymt default\nchange helicity True\nlaunch\nset ymt 10\n"


def split(path):
    """The text with the weights' values taken out, and those."""
    text, number = path.read_text(), r"(?<=> )[-+]\S+(?= </wgt>)"
    return re.sub(number, "", text), np.array(re.findall(number, text), float)


def assert_same_as_file(folder, process, card, polynomial, **options):
    (folder / "card").write_text(card)
    options.update(events=1100, seed=1, accuracy=0.05)
    amplane.Generator(process, **options).write(folder / "plain.lhe")
    amplane.Sample(folder / "plain.lhe").reweight(folder / "card", folder / "after.lhe")
    if polynomial:
        os.rename(folder / "after.lhe", folder / "plain.lhe")
        amplane.Sample(folder / "plain.lhe").polynomial(polynomial, folder / "after.lhe")
    options.update(reweight=folder / "card", polynomial=polynomial)
    for threads in (1, 3):
        generator = amplane.Generator(process, threads=threads, **options)
        generator.write(folder / f"{threads}.lhe")
    assert (folder / "1.lhe").read_bytes() == (folder / "3.lhe").read_bytes()
    (text, values), (expected_text, expected) = split(folder / "1.lhe"), split(folder / "after.lhe")
    assert text.split("<init>")[0] == expected_text.split("<init>")[0]
    assert len(text) == len(expected_text)
    np.testing.assert_allclose(values, expected, rtol=2e-6, atol=1e-8 * abs(expected).mean())
    return generator, values


def test_polarised_beams_and_two_lines(tmp_path):
    settings = {"lep": 800, "polbeam1": 30, "polbeam2": -80}
    process = "e+ e- > t t~ h @7; e+ e- > t t~ z"
    generator, values = assert_same_as_file(tmp_path, process, CARD, ["ymt"], settings=settings)
    events = generator.events()
    assert events.weight_ids[4:] == ("y&t_4", "rwgt_1", "rwgt_2", "constant", "ymt", "ymt*ymt")
    np.testing.assert_allclose(events.weights.ravel(), values, rtol=1e-9)
    ids, means, errors = zip(*generator.integrate().reweighted)
    assert ids == events.weight_ids
    assert "ymt*ymt" in str(generator.integrate())
    np.testing.assert_allclose(means, events.weights.mean(axis=0), rtol=1e-9)
    assert (errors >= events.weights.std(axis=0) / np.sqrt(len(events))).all()
    generator.save(tmp_path / "grids")
    (tmp_path / "card").unlink()
    for job in amplane.Generator.load(tmp_path / "grids", seed=1), generator.replace(seed=1):
        np.testing.assert_array_equal(job.events().weights, events.weights)
    job = amplane.Generator.load(tmp_path / "grids", seed=1, reweight="")
    np.testing.assert_allclose(job.events().weights, events.weights[:, -3:], rtol=1e-12)


def test_protons_with_systematics(tmp_path, toy_protons):
    settings = {**toy_protons, "use_syst": True}
    assert_same_as_file(tmp_path, "p p > t t~ h", CARD, "ymt", settings=settings)
    (tmp_path / "card").write_text("launch --rwgt_name=2\nset ymt 1")
    with pytest.raises(amplane.InputError, match="variation has the id '2'"):
        amplane.Generator("p p > t t~ h", settings=settings, reweight=tmp_path / "card")


def test_a_chain_with_identical_legs(tmp_path):
    card = "change helicity True\nlaunch\nset WZ 2\nchange process e+ e- > mu+ mu- mu+ mu-\nlaunch"
    process, settings = "e+ e- > z z, z > mu+ mu-", {"lep": 300}
    assert_same_as_file(tmp_path, process, card, None, settings=settings)


def test_a_decay_in_a_ufo_model(tmp_path):
    model = DATA / "models/toy_eft"
    assert_same_as_file(tmp_path, "h > g g", "set cB 0.1", "all", model=model)


@pytest.mark.filterwarnings("ignore:.*is not the sample.s physics")
def test_another_model_runs_as_the_run_card_says(tmp_path):
    running, fixed = DATA / "models/toy_running", tmp_path / "fixed"
    shutil.copytree(running, fixed, ignore=shutil.ignore_patterns("running.py"))
    settings = {"lpp1": 0, "lpp2": 0, "ebeam": 500, "mue_over_ref": 3}
    card = f"change model {running}\nlaunch"
    assert_same_as_file(tmp_path, "u u~ > t t~ QCD=0", card, None, model=fixed, settings=settings)


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ("set MT 170", "moves the mass of the external t"),
        ("change output 2.0\nset MT 170", "then reweight the file"),
        ("set ymtt 1", "card:1"),
        ("change process e+ e- > b b~\nlaunch", "fits no subprocess"),
    ],
)
def test_a_fault_shows_before_the_training(tmp_path, card, cause):
    (tmp_path / "card").write_text(card)
    with pytest.raises(amplane.InputError, match=cause):
        amplane.Generator("e+ e- > t t~", reweight=tmp_path / "card")


def test_the_card_is_not_overwritten(tmp_path):
    (tmp_path / "card").write_text("set WZ 2")
    with pytest.raises(amplane.InputError, match="would overwrite"):
        amplane.Generator("e+ e- > t t~", reweight=tmp_path / "card").write(tmp_path / "card")
