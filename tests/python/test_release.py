"""What release 0.1.0 pickled still opens and works."""

import pickle

import numpy as np
import pytest

import amplane
from reference import DATA


@pytest.fixture
def stored():
    return pickle.loads((DATA / "release/objects.pickle").read_bytes())


def test_model_and_process(stored):
    assert stored["model"].particle("t") == stored["particle"]
    assert stored["particle"].mass == 170
    assert stored["process"](np.array(stored["momenta"])) == pytest.approx(stored["value"], 1e-13)


def test_error(stored):
    assert isinstance(stored["error"], amplane.InputError)
    assert str(stored["error"]) == "no such file"


def test_sample(stored, monkeypatch):
    monkeypatch.chdir(DATA / "release")
    values = stored["sample"].evaluate()
    assert values.tolist() == amplane.Sample("reweighted.lhe", helicity="event").evaluate().tolist()
    assert values.tolist() != amplane.Sample("reweighted.lhe").evaluate().tolist()


def test_a_summary_adds_to_a_new_one(stored, tmp_path):
    sample = amplane.Sample(DATA / "release/reweighted.lhe", helicity="event")
    card = DATA / "lhe/sm_ttxh.card"
    new = sample.reweight(card, tmp_path / "out.lhe", replace_weights=True)["both"]
    for total in stored["summary"] + new, new + stored["summary"]:
        for name in "events", "cross_section", "cross_section_error", "ratio", "ratio_error":
            assert getattr(total, name) == pytest.approx(getattr(new + new, name), 1e-7)
