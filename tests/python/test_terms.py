import math

import numpy as np
import pytest

import amplane
from reference import DATA, Reference, run_script

TTH = Reference("sm/gg_ttxh")


@pytest.mark.parametrize(("file", "size"), [("eft_epem_ttx", 10), ("eft_gg_ttx", 35)])
def test_a_polynomial_gives_madgraphs_values(file, size):
    reference = Reference(f"ufo/{file}")
    process = reference.process(DATA / "models" / "toy_eft")
    names = ["cD", "cDi", "cF"]
    values = {name: process.model.parameters[name].value for name in names}
    monomials = [math.prod(values[name] for name in one) for one in process.monomials(names)]
    coefficients = process.replace(dict.fromkeys(names, 0)).polynomial(reference.momenta, names)
    assert coefficients.shape == (len(reference.values), size)
    np.testing.assert_allclose(coefficients @ monomials, reference.values, rtol=1e-10)


def test_monomials_are_the_lower_triangle():
    b, t = "ymb", "ymt"
    assert TTH.process().monomials([b, t]) == [(), (b,), (b, b), (t,), (b, t), (t, t)]


def test_a_gradient_is_at_each_processes_own_point():
    process = TTH.process()
    for ymt in 100, 200:
        result = process.replace({"ymt": ymt}).evaluate(TTH.momenta, gradient=["ymt", "aS"])
        alpha_s = process.model.parameters["aS"].value
        expected = np.outer(2 * result.values, [1 / ymt, 1 / alpha_s])
        np.testing.assert_allclose(result.gradient, expected, rtol=1e-12)
    assert process.evaluate(TTH.momenta[0], gradient="ymt").gradient.shape == (1,)


def test_a_momentum_gradient_has_no_torque_and_follows_the_legs():
    process, momenta = TTH.process(), TTH.momenta
    result = process.evaluate(momenta, momentum_gradient=True)
    gradient = result.momentum_gradient
    torques = np.cross(momenta[..., 1:], gradient[..., 1:])
    assert not gradient[..., 0].any()
    assert np.abs(torques.sum(axis=1)).max() < 1e-11 * np.abs(torques).max()
    order, pdg = [0, 1, 4, 2, 3], [21, 21, 25, 6, -6]
    mixed = process.evaluate(momenta[:, order], pdg=pdg, momentum_gradient=True)
    np.testing.assert_array_equal(mixed.momentum_gradient, gradient[:, order])
    with pytest.raises(amplane.UnsupportedError, match="polarises a massive"):
        amplane.Process("g g > t{+} t~ h").evaluate(momenta, momentum_gradient=True)


def test_parameters_for_one_call():
    process, values = TTH.process(), {"ymt": 100}
    expected = process.replace(values)(TTH.momenta)
    np.testing.assert_array_equal(process(TTH.momenta, parameters=values), expected)


def test_diagram_values():
    reference = Reference("sm/gg_ttx")
    process = reference.process()
    result = process.evaluate(reference.momenta, diagram_values=True)
    np.testing.assert_allclose(result.values, reference.values, rtol=1e-10)
    propagators = process.diagrams().ravel().tolist()
    assert sorted(propagators) == [0b0110, 0b1010, 0b1100]
    exchanged = process.evaluate(reference.momenta[:, [1, 0, 2, 3]], diagram_values=True)
    t, u = propagators.index(0b1010), propagators.index(0b0110)
    np.testing.assert_allclose(exchanged.diagram_values[:, t], result.diagram_values[:, u])


def test_a_group_of_diagrams_is_added_and_then_squared():
    momenta = [[70, 0, 0, 70], [70, 0, 0, -70], [70, 42, 0, 56], [70, -42, 0, -56]]
    bhabha = amplane.Process("e+ e- > e+ e-")
    (propagators,) = bhabha.diagrams().T
    groups = (propagators == 0b1100).astype(int)
    expected = [amplane.Process(text)(momenta) for text in ("e+ mu- > e+ mu-", "e+ e- > mu+ mu-")]
    result = bhabha.evaluate(momenta, diagram_groups=groups)
    np.testing.assert_allclose(result.diagram_values, expected, rtol=1e-12)
    whole = bhabha.evaluate(momenta, diagram_groups=[1] * 4)
    np.testing.assert_allclose(whole.diagram_values, [0, whole.values], rtol=1e-12)
    one = bhabha.evaluate(momenta, diagram_groups=[-1, -1, 0, -1]).diagram_values
    each = bhabha.evaluate(momenta, diagram_values=True).diagram_values
    np.testing.assert_allclose(one, each[2:3], rtol=1e-12)
    for wrong in [0, 1], [0, 0, 0, -2], []:
        with pytest.raises((amplane.InputError, ValueError), match="diagram"):
            bhabha.evaluate(momenta, diagram_groups=wrong)


@pytest.mark.filterwarnings("ignore::amplane.AmplaneWarning")
def test_a_process_that_vanishes():
    process = amplane.Process("b b~ > h", parameters={"ymb": 0})
    half = process.model.parameters["MH"].value / 2
    z = math.sqrt(half**2 - process.model.parameters["MB"].value ** 2)
    momenta = [[half, 0, 0, z], [half, 0, 0, -z], [2 * half, 0, 0, 0]]
    assert process.polynomial(momenta, "ymt").tolist() == [0, 0, 0]
    square = process.replace({"ymb": 1})(momenta)
    np.testing.assert_allclose(process.polynomial(momenta, "ymb"), [0, 0, square], rtol=1e-13)
    assert process.evaluate(momenta, diagram_values=True).diagram_values.tolist() == [0]


def test_a_samples_polynomial_adds_up_to_its_cross_section(tmp_path):
    sample = amplane.Sample(DATA / "lhe" / "sm_ttxh.lhe", parameters={"ymt": 150})
    terms = sample.polynomial(["ymb", "ymt"], tmp_path / "out.lhe")
    assert list(terms) == [None, "constant", "ymb", "ymb*ymb", "ymt", "ymb*ymt", "ymt*ymt"]
    assert terms["ymt*ymt"].ratio * 150**2 == pytest.approx(1, rel=1e-9)


def test_a_samples_arrays_and_the_table_made_of_them():
    path = DATA / "lhe" / "sm_ttxh.lhe"
    events = amplane.Sample(path, parameters={"ymt": 150}).coefficients(["ymt"])
    assert events.monomials == ("constant", "ymt", "ymt*ymt")
    np.testing.assert_allclose(events.coefficients @ [1, 150, 150**2], events.weights, rtol=1e-10)
    signs = np.where(abs(events.status) == 1, events.status, 0)
    np.testing.assert_allclose(np.einsum("ep,epm->em", signs, events.momenta), 0, atol=1e-4)
    assert ((events.pdg == 25).sum(axis=1) == 1).all()

    own = amplane.Sample(path).coefficients("ymt").coefficients[:, 2]
    is_soft = np.hypot(*events.momenta[events.pdg == 25][:, 1:3].T) < 100
    row = run_script("examples/engine/eft_table.py", path, "ymt", 25, 0, 100, 1e4).split()[-3:]
    assert row[0] == "ymt*ymt"
    expected = own[is_soft].sum(), own[~is_soft].sum()
    np.testing.assert_allclose(np.array(row[1:], float), expected, rtol=1e-5)


def test_refusals():
    process = TTH.process()
    with pytest.raises(amplane.UnsupportedError, match="WT changes the width"):
        process.polynomial(TTH.momenta, ["WT"])
    with pytest.raises(amplane.InputError, match="no parameter 'ymtt'"):
        process.evaluate(TTH.momenta, gradient=["ymtt"])
    with pytest.raises(amplane.Error, match="mixed"):
        process.evaluate(TTH.momenta, pdg=[21, 21, 6, -6, 25], diagram_values=True)
