"""PyTorch and CuPy. Each test is skipped without its library, or without a GPU if it needs one."""

import numpy as np
import pytest

import amplane
from reference import Reference

TTG = Reference("sm/gg_ttxg")


def need_gpu():
    if obstacle := amplane.backends()["cuda"]:
        pytest.skip(obstacle)


class Torch:
    def __init__(self, device):
        self.module, self.device = pytest.importorskip("torch"), device

    def array(self, array):
        return self.module.tensor(array, device=self.device)

    def numpy(self, tensor):
        assert tensor.device.type == self.device
        return tensor.cpu().numpy()

    def new_stream(self):
        return self.module.cuda.stream(self.module.cuda.Stream())


class Cupy:
    def __init__(self):
        self.module = pytest.importorskip("cupy")
        self.array = self.module.array

    def numpy(self, array):
        return array.get()

    def new_stream(self):
        return self.module.cuda.Stream(non_blocking=True)


@pytest.fixture(params=["torch-cpu", "torch-cuda", "cupy"])
def library(request):
    if request.param != "torch-cpu":
        need_gpu()
    return Cupy() if request.param == "cupy" else Torch(request.param.removeprefix("torch-"))


on_gpu = pytest.mark.parametrize("library", ["torch-cuda", "cupy"], indirect=True)


@pytest.fixture(scope="module")
def process():
    return TTG.process()


def test_values_stay_where_the_momenta_are(library, process):
    momenta = library.array(TTG.momenta)
    TTG.check(library.numpy(process(momenta)))
    assert library.numpy(process(momenta[2])) == library.numpy(process(momenta))[2]
    assert library.numpy(process(momenta[:0])).shape == (0,)
    TTG.check(library.numpy(process(library.array(TTG.momenta.astype(np.float32)))), 1e-3)
    strided = library.array(TTG.momenta.T.repeat(2, axis=2)).swapaxes(0, 2)[1::2]
    TTG.check(library.numpy(process(strided)))


def test_all_results_are_numpys(library, process):
    count = len(TTG.values)
    numbers = np.random.default_rng(2).random((3, count))
    inputs = {"alpha_s": numbers[0], "helicity_random": numbers[1], "flow_random": numbers[2]}
    options = {"helicity_values": True, "flow_amplitudes": True, "flow_masks": [1, 0, 1, 1, 0, 1]}
    expected = process.evaluate(TTG.momenta, **inputs, **options)
    inputs = {name: library.array(array) for name, array in inputs.items()}
    result = process.evaluate(library.array(TTG.momenta), **inputs, **options)
    for name, array in vars(expected).items():
        if array is not None:
            found = library.numpy(getattr(result, name))
            np.testing.assert_allclose(found, array, 1e-9, 1e-12 * abs(array).max(), err_msg=name)


def test_host_values_go_along(library, process):
    options = {"alpha_s": 0.1, "helicities": [1, -1, 1, 9, 1]}
    changed = process.replace({"WT": 20})
    values = library.numpy(changed(library.array(TTG.momenta), **options))
    np.testing.assert_allclose(values, changed(TTG.momenta, **options), rtol=1e-9)


def test_a_bad_event_gets_the_librarys_message(library, process):
    momenta = library.array(TTG.momenta)
    momenta[2, 3, 1] = np.nan
    with pytest.raises(amplane.EventError, match=r"event 3: leg 4 \(t~\)"):
        process(momenta)
    assert list(np.flatnonzero(np.isnan(library.numpy(process(momenta, invalid="nan"))))) == [2]


def test_further_results_refuse_gradients(process):
    momenta = Torch("cpu").array(TTG.momenta).requires_grad_()
    with pytest.raises(TypeError, match="detach"):
        process.evaluate(momenta)


@on_gpu
def test_work_is_ordered_on_the_current_stream(library, process):
    process(library.array(TTG.momenta))
    with library.new_stream():
        source, slow = library.array(TTG.momenta), library.array(np.eye(4096))
        momenta = source * 0
        for _ in range(20):
            slow = slow @ slow
        momenta += source * slow[0, 0]
        TTG.check(library.numpy(process(momenta, invalid="unchecked")))


@on_gpu
def test_a_named_back_end_is_kept_to(library):
    momenta = library.array(TTG.momenta)
    TTG.check(library.numpy(TTG.process(backend="cuda")(momenta)))
    with pytest.raises(amplane.InputError, match="only the cuda back end"):
        TTG.process(backend="scalar")(momenta)
