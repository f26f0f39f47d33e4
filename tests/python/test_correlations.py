import numpy as np
import pytest

import amplane
from reference import Reference

TTG = Reference("sm/gg_ttxg")


def test_every_result_sums_to_the_value():
    process = TTG.process().replace({"WT": 0})  # a width makes the value depend on the frame
    result = process.evaluate(
        TTG.momenta,
        colour_correlations=True,
        spin_density=(2, 3),
        spin_tensor=4,
        spin_colour_tensor=-1,
        pair_spins=(2, 3),
        helicity_values=True,
    )
    assert result.spin_density.shape == (len(TTG.values), 4, 4)
    for total in (
        result.values,
        result.helicity_values.sum(1),
        result.colour_correlations[:, 2, 2] * 3 / 4,
        np.einsum("eii", result.spin_density),
        np.einsum("eii", result.spin_tensor),
        np.einsum("ejii->e", result.spin_colour_tensor[:, :4]) / -3,
        result.pair_spins[:, 0, 0],
    ):
        np.testing.assert_allclose(total, process(TTG.momenta), rtol=1e-10)
    assert (np.linalg.eigvalsh(result.spin_density) > 0).all()


def test_a_mixed_batch_names_legs_by_their_places():
    process, order = TTG.process(), [1, 0, 4, 3, 2]
    expected = process.evaluate(TTG.momenta, spin_density=2, pair_spins=(2, 3))
    pdg = np.tile([21, 21, 21, -6, 6], (len(TTG.values), 1))
    pdg[0, 0] = 1
    found = process.evaluate(
        TTG.momenta[:, order], pdg=pdg, spin_density=4, pair_spins=(4, 3, 1), invalid="nan"
    )
    for name in "spin_density", "pair_spins":
        assert np.isnan(getattr(found, name)[0]).all()
        np.testing.assert_allclose(
            getattr(found, name)[1:], getattr(expected, name)[1:], atol=1e-12 * TTG.values.max()
        )


def test_a_refused_event_has_no_results():
    momenta = TTG.momenta.copy()
    momenta[1, 2, 1] += 5
    result = TTG.process().evaluate(momenta, pair_spins=(2, 3), spin_density=0, invalid="nan")
    for array in result.pair_spins, result.spin_density:
        assert np.isnan(array[1]).all()
        assert np.isfinite(array[[0, 2]]).all()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"spin_density": 5}, "no leg 5"),
        ({"spin_density": range(5)}, "1 to 4 legs"),
        ({"spin_tensor": 2}, "massless vector"),
        ({"spin_tensor": 0, "spin_colour_tensor": 1}, "one leg"),
        ({"pair_spins": (2, 4)}, "fermion"),
    ],
)
def test_unsuitable_legs_are_refused(keywords, message):
    with pytest.raises(amplane.InputError, match=message):
        TTG.process().evaluate(TTG.momenta, **keywords)
