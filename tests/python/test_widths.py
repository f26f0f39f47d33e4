import pickle

import pytest

import amplane

MOMENTA = [[[45, 0, 0, 45], [45, 0, 0, -45], [45, 27, 0, 36], [45, -27, 0, -36]]]


def test_decays():
    model = amplane.Model()
    assert model.decays("t").channels == (((24, 5), pytest.approx(1.49147214391139), 1),)
    assert model.decays(25, bodies=2).width == pytest.approx(0.00564952693911588)
    assert (24, 11, -12) in [channel.pdg for channel in model.decays("h").channels]
    assert model.decays("b")[::2] == (0, ())
    with pytest.warns(amplane.AmplaneWarning, match="poor guide"):
        model.replace({"MT": 1, "MB": 0.5}).decays("t")


def test_auto_follows_the_parameters_also_after_a_pickle():
    process = amplane.Process("e+ e- > mu+ mu-", parameters={"WZ": "Auto", "WH": "auto:2"})
    width = amplane.Model(parameters={"MZ": 93}).decays("z").width
    expected = process(MOMENTA, parameters={"MZ": 93, "WZ": width})
    for one in process, pickle.loads(pickle.dumps(process)):
        assert one.model.auto_widths == {"WZ": "Auto:4", "WH": "Auto:2"}
        assert one(MOMENTA, parameters={"MZ": 93}) == expected
        assert one.replace({"MZ": 93}).model.particle("z").width == width
    frozen = pickle.loads(pickle.dumps(process.model.freeze_widths()))
    assert frozen.replace({"MZ": 93}).particle("z").width == process.model.particle("z").width
    with pytest.raises(amplane.InputError, match="takes a number"):
        process.replace({"WZ": "wide"})
