import logging
import pickle
import re

import numpy as np
import pytest

import amplane
from reference import DATA

EVENTS, CARD = DATA / "lhe/sm_ttxh.lhe", DATA / "lhe/sm_ttxh.card"


@pytest.mark.parametrize(("helicity", "name"), [("event", "sm_ttxh"), ("sum", "sm_ttxh_summed")])
def test_weights_are_madgraphs(tmp_path, helicity, name):
    summaries = amplane.Sample(EVENTS, helicity=helicity).reweight(CARD, tmp_path / "out.lhe")
    header, *rows = (DATA / f"lhe/{name}.weights").read_text().splitlines()
    ids, expected = header.split(), np.loadtxt(rows)
    assert list(summaries) == [None, *ids]
    output = (tmp_path / "out.lhe").read_text()
    for id_, weights in zip(ids, expected.T):
        written = re.findall(rf"<wgt id='{id_}'>(.*)</wgt>", output)
        np.testing.assert_allclose(np.array(written, float), weights, rtol=2e-7)
        assert summaries[id_].cross_section == pytest.approx(weights.mean(), rel=2e-7)


def test_summaries_add_up_after_pickling(tmp_path):
    sample = pickle.loads(pickle.dumps(amplane.Sample(EVENTS)))
    first = sample.reweight(CARD, tmp_path / "out.lhe.gz")
    again = sample.reweight(CARD, tmp_path / "out.lhe.gz", reuse_output=True)
    assert (first["both"].is_reused, again["both"].is_reused) == (False, True)
    total = first["both"] + pickle.loads(pickle.dumps(again["both"]))
    assert total.events == 48
    assert total.ratio == pytest.approx(first["both"].ratio)
    with pytest.raises(amplane.InputError, match="cannot be added"):
        first["both"] + first[None]


def test_existing_weights_are_replaced_only_on_request(tmp_path):
    amplane.Sample(EVENTS).reweight(CARD, tmp_path / "once.lhe")
    sample = amplane.Sample(tmp_path / "once.lhe")
    with pytest.raises(amplane.InputError, match="ymt_up"):
        sample.reweight(CARD, tmp_path / "twice.lhe")
    assert "ymt_up" in sample.reweight(CARD, tmp_path / "twice.lhe", replace_weights=True)


def test_values_follow_the_parameters():
    steps = []
    values = amplane.Sample(EVENTS).evaluate(progress=lambda *step: steps.append(step))
    doubled = amplane.Sample(EVENTS, parameters={"ymt": 346}).evaluate()
    assert len(values) == 24
    np.testing.assert_allclose(doubled, 4 * values, rtol=1e-12)
    assert steps[-1] == (24, pytest.approx(1))


def test_notes_are_logged(caplog):
    with caplog.at_level(logging.INFO, "amplane"):
        amplane.Sample(EVENTS, parameters={"MT": 170}).evaluate()
    assert "were projected" in caplog.text


def test_an_interruption_leaves_no_output(tmp_path):
    def interrupt(events, share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        amplane.Sample(EVENTS).reweight(CARD, tmp_path / "out.lhe", progress=interrupt)
    assert not list(tmp_path.iterdir())


def test_a_missing_file_is_named():
    with pytest.raises(amplane.InputError, match=r"absent\.lhe"):
        amplane.Sample("absent.lhe").evaluate()
