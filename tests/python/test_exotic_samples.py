"""Generated files of models beyond the standard one, read again for new weights and masses."""

import re

import numpy as np
import pytest

import amplane
from reference import DATA


@pytest.fixture
def generate(tmp_path, toy_protons):
    def write(process, model, parameters=None, **options):
        path, settings = tmp_path / "events.lhe", {**toy_protons, "use_syst": False}
        model = amplane.Model(DATA / "models" / model, parameters=parameters, **options)
        amplane.Generator(process, model, settings=settings, events=50, seed=1, accuracy=0.1).write(
            path
        )
        return path

    return write


def ratio(events, card, **options):
    """Of the card's one weight. The output is out.lhe."""
    events.with_name("card").write_text("launch --rwgt_name=new\n" + card)
    sample = amplane.Sample(events, **options)
    return sample.reweight(events.with_name("card"), events.with_name("out.lhe"))["new"].ratio


@pytest.mark.parametrize("helicity", ["sum", "event"])
@pytest.mark.parametrize(
    ("process", "model", "setting"),
    [
        ("u u > six g", "toy_diquarks", "ysix 0.6"),
        ("u g > trip~ d~", "toy_diquarks", "ytrip 0.4"),
        ("e+ e- > y a", "toy_gravity", "Scale 1000"),
        ("n1 > r a", "toy_gravity", "Scale 1000"),
    ],
)
def test_exotic_colours_and_spins(generate, process, model, setting, helicity):
    events = generate(process, model)
    assert ratio(events, "set " + setting, helicity=helicity) == pytest.approx(4, rel=1e-9)


@pytest.mark.parametrize("widths", ["fixed", "complex-mass"])
def test_the_files_card_gives_its_automatic_width_again(generate, widths):
    """The gluino's goes with alpha_s, which the PDF set replaces."""
    parameters = {"Wgo": "Auto", "aS": 0.09}
    events = generate("u u~ > go go, go > ul u~", "toy_susy", parameters, widths=widths)
    assert ratio(events, "set Wgo Auto") == pytest.approx(1, rel=1e-9)


def test_new_events_declare_each_particle_once(generate):
    events = generate("u u > six", "toy_diquarks", {"WSIX": "Auto"})
    events.with_name("card").write_text("change output 2.0\nset MSIX 550\nset WSIX Auto")
    amplane.Sample(events).reweight(events.with_name("card"), events.with_name("out.lhe"))
    text = events.with_name("out.lhe").read_text()
    assert re.findall(r"(?i)block qnumbers (\d+)", text) == ["9000006", "9000003"]
    width = re.search(r"DECAY +9000006 (\S+).*\n +1.0+e\+00 +2 +2 +2\n", text)[1]
    assert float(width) == pytest.approx(0.3**2 * 550 / (32 * np.pi))
