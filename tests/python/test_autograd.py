import numpy as np
import pytest

import amplane
from reference import Reference

torch = pytest.importorskip("torch")


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    return request.param


def variable(value, device):
    return torch.tensor(value, dtype=torch.float64, device=device, requires_grad=True)


def top_pairs(energy, angle, mass):
    zero, p = torch.zeros_like(energy), torch.sqrt(energy**2 - mass**2)
    x, z = p * torch.sin(angle), p * torch.cos(angle)
    legs = [(zero, zero, energy), (zero, zero, -energy), (x, zero, z), (-x, zero, -z)]
    return torch.stack([torch.stack([energy, *leg], -1) for leg in legs], -2)


@pytest.mark.parametrize("text", ["g g > t t~", "e+ e- > t t~"])
def test_gradients_are_finite_differences(text, device):
    process = amplane.Process(text)
    mass = process.model.parameters["MT"].value

    def values(energy, angle, alpha_s, mz):
        momenta = top_pairs(100 * energy, angle, mass)
        return process(momenta, alpha_s=alpha_s, parameters={"MZ": 100 * mz})

    inputs = [variable(one, device) for one in ([2.0, 3.5], [0.4, 2.1], [0.11, 0.13], 0.9)]
    assert torch.autograd.gradcheck(values, inputs, atol=1e-8, rtol=1e-6)
    one_event = [variable(one, device) for one in (2.5, 0.7, 0.12, [0.9])]
    assert torch.autograd.gradcheck(values, one_event, atol=1e-8, rtol=1e-6)


def test_a_parameter_with_numpy_momenta_and_a_masked_event(device):
    reference = Reference("sm/gg_ttxh")
    momenta, ymt = reference.momenta.copy(), variable(150, device)
    momenta[1] = np.nan
    total = reference.process()(momenta, parameters={"ymt": ymt}, invalid="nan").nansum()
    total.backward()
    assert ymt.grad.item() == pytest.approx(2 * total.item() / 150, rel=1e-12, abs=0)


def test_single_precision_momenta_get_their_own_type(device):
    reference = Reference("sm/gg_ttx")
    momenta = torch.tensor(reference.momenta, device=device).float().requires_grad_()
    reference.process()(momenta, invalid="unchecked").sum().backward()
    assert momenta.grad.dtype == torch.float32
    assert momenta.grad[..., 1:].abs().max() > 0


def test_refusals():
    reference = Reference("sm/gg_ttx")
    process, momenta = reference.process(), variable(reference.momenta, "cpu")
    with pytest.raises(RuntimeError, match="second derivatives"):
        torch.autograd.grad(process(momenta).sum(), momenta, create_graph=True)
    with pytest.raises(amplane.Error, match="helicities"):
        process(momenta, helicities=[1, 1, 1, 1])
    with pytest.raises(amplane.InputError, match="not both"):
        process(momenta, alpha_s=0.1, parameters={"aS": variable(0.1, "cpu")})
    with torch.no_grad():
        assert not process(momenta).requires_grad
