import pickle

import numpy as np
import pytest

import amplane
from reference import DATA, Reference


def raised(call, *arguments):
    with pytest.raises(amplane.Error) as caught:
        call(*arguments)
    return pickle.loads(pickle.dumps(caught.value))


@pytest.mark.parametrize("count", [1, 3])
def test_a_batch_names_the_event_and_the_remedy(count):
    case = Reference("sm/gg_ttxg")
    momenta = np.array(case.momenta[:count])
    momenta[-1] *= 2
    error = raised(case.process(), momenta)
    assert (error.file, error.line, error.event, error.remedy) == (None, None, count, "off_shell")
    assert error.cause.startswith("leg 3 (t) is off shell")
    assert str(error).endswith(f"{error.cause} (see off_shell=)")


def test_an_event_file_names_the_line(tmp_path):
    path = tmp_path / "a:1: b.lhe"
    text = (DATA / "lhe/sm_ttxh.lhe").read_text()
    path.write_text(text.replace("+7.3383964936e+01", "80"))
    error = raised(amplane.Sample(path).evaluate)
    assert (error.file, error.event, error.remedy) == (str(path), 1, None)
    assert error.line == text[: text.index("<event")].count("\n") + 1
    assert error.cause.startswith("momentum is not conserved")


def test_advice_names_arguments_and_no_flags(tmp_path):
    first, card = tmp_path / "first.lhe", tmp_path / "card"
    card.write_text("launch --rwgt_name=wide\nset WT 2")
    amplane.Sample(DATA / "lhe/sm_ttxh.lhe").reweight(card, first)
    error = raised(amplane.Sample(first).reweight, card, tmp_path / "second.lhe")
    assert error.remedy == "replace_weights"
    assert "replace_weights=True" in str(error)
    assert "--" not in str(error)


def test_an_error_pickled_without_fields_opens():
    error = pickle.loads(b"camplane._errors\nInputError\n(Vno such file\ntR.")
    assert (error.cause, error.file, error.event) == ("no such file", None, None)
