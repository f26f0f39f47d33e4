import pickle
import re

import pytest

import amplane
from reference import DATA, ROOT, Reference


def test_the_package_has_the_librarys_version():
    project = (ROOT / "pyproject.toml").read_text()
    assert re.findall('^version = "(.*)"', project, re.MULTILINE) == [amplane.__version__]


def test_parameters_and_particles():
    model = amplane.Model("sm-ckm", parameters={"mass 6": 170})
    assert model.parameter("mt") == ("MT", "mass 6", 170, "input")
    assert model.parameters["MW"].kind == "derived"
    assert model.parameter("CKM1x3").value.imag < 0
    assert model.particle("t~") == model.particle(-6)
    assert model.particle(-6)._replace(width=0) == ("t~", "t", -6, 170, 0, -2 / 3, 2, -3)
    assert model.replace({"MT": 160}).particle("t").mass == 160
    assert model.parameter("MT").value == 170


def test_a_process_names_the_inputs_that_matter():
    assert amplane.Process("g g > t t~").dependencies == ("aS", "MT", "WT")


def test_models_are_listed_with_their_restrictions(monkeypatch):
    monkeypatch.setenv("AMPLANE_MODEL_PATH", str(DATA / "models"))
    assert amplane.models()["toy_susy"] == ["default", "full"]
    assert "ckm_no_b_mass" in amplane.models()["sm"]


def test_cards_as_text_and_as_files(tmp_path):
    model = amplane.Model(parameters={"MZ": 100 / 1.1})
    (tmp_path / "card.dat").write_text(model.card)
    assert amplane.Model(card=model.card).parameters == model.parameters
    assert amplane.Model().replace(card=tmp_path / "card.dat").parameters == model.parameters


def test_warnings_name_the_caller():
    with pytest.warns(amplane.AmplaneWarning, match="default MT") as caught:
        amplane.Process("g g > t t~", card="block sminputs\n 3 0.12\ndecay 6 1.5\n")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: amplane.Model("nonesuch"), "unknown model 'nonesuch'"),
        (lambda: amplane.Model(card="absent\udcff.dat"), "absent"),
        (lambda: amplane.Model(card="block mass\n 6 heavy\n"), "2"),
        (lambda: amplane.Model(parameters={"MW": 80}), "derive"),
        (lambda: amplane.Model(parameters={"MT": float("nan")}), "finite"),
        (lambda: amplane.Model().parameter("MX"), "MX"),
        (lambda: amplane.Model().particle(99), "no particle 99"),
    ],
)
def test_errors(action, message):
    with pytest.raises(amplane.InputError, match=message):
        action()


def test_a_ufo_model_is_unpickled_from_any_directory(monkeypatch, tmp_path):
    gluinos = Reference("ufo/susy_gg_gogo")
    monkeypatch.chdir(DATA)
    with pytest.warns(amplane.AmplaneWarning, match="fixed by the model's restriction"):
        model = amplane.Model("models/toy_susy", card=gluinos.card)
    monkeypatch.chdir(tmp_path)
    copy = pickle.loads(pickle.dumps(model))
    assert copy.parameters == model.parameters
    gluinos.check(amplane.Process(gluinos.text, copy)(gluinos.momenta))


def test_complex_masses_survive_a_pickle():
    reference = Reference("complex-mass/cms_wide__epem_ttxh")
    process = amplane.Process(reference.text, card=reference.card, widths="complex-mass")
    copy = pickle.loads(pickle.dumps(process))
    assert copy.model.widths == "complex-mass"
    assert copy.model.parameter("sw2").value.imag != 0
    reference.check(copy(reference.momenta))
    with pytest.raises(amplane.InputError, match="was loaded with"):
        amplane.Process(reference.text, copy.model, widths="fixed")


def test_each_event_has_its_scale():
    momenta = Reference("sm/gg_ttx").momenta[:2]
    process = amplane.Process("u u~ > t t~ QCD=0", DATA / "models/toy_scale")
    expected = [process.replace({"MU_R": mu})(p) for mu, p in zip((10, 2000), momenta)]
    assert process(momenta, scale=[10, 2000]) == pytest.approx(expected, rel=1e-11)
