"""Processes: planned once, and then called on batches of events."""

from __future__ import annotations

import contextlib
import functools
import itertools
import operator
from collections.abc import Iterable, Mapping
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, as_number, requires_gradient
from ._batch import Batch, Invalid, Result
from ._correlations import Legs, add_pair_spins, add_spin_density, add_tensor
from ._errors import InputError, texts, warn
from ._model import Model, Path, as_model
from ._options import OffShell, Options, Precision, Stage, TchannelWidths, Threads, Widths, choose
from ._subprocess import Subprocess, read_subprocess
from ._terms import Names, Terms


class Process:
    """A process in MadGraph's syntax, or a set of them, bound to one set of parameter values.

    It never changes, and any number of threads may call it at once. `card`, `parameters` and
    `widths` are as for Model. The back end "auto" is the widest vector unit for host arrays, and
    CUDA for arrays that are on a GPU; "cuda" sends host arrays to GPU number `device` too. With
    `bwcutoff`, a single `$` makes its propagator zero within so many widths of the mass.
    """

    def __init__(
        self,
        text: str,
        model: Model | Path = "sm",
        *,
        card: Path | None = None,
        parameters: Mapping[str, float | str] | None = None,
        widths: Widths | None = None,
        backend: str = "auto",
        precision: Precision = "double",
        tchannel_widths: TchannelWidths = "keep",
        bwcutoff: float = 0,
        off_shell: OffShell = "refuse",
        threads: Threads = 1,
        device: int = 0,
    ) -> None:
        model = as_model(model, card, parameters, widths)
        options = Options(backend, precision, tchannel_widths, off_shell, threads, device, bwcutoff)
        self._set_up(text, model, options, _create(text, model, options))
        self._warn()

    def _set_up(
        self, text: str, model: Model, options: Options, handle: _core.ProcessHandle
    ) -> None:
        self._text, self._model, self._options, self._handle = text, model, options, handle
        self._backend, self._threads, self._subprocess_count = _core.process_facts(handle)
        self._on_gpu: dict[int, _core.ProcessHandle] = {}
        self._terms = Terms(handle)

    def _warn(self) -> None:
        warn(*texts(functools.partial(_core.process_warning, self._handle)))

    def replace(
        self, parameters: Mapping[str, float | str] | None = None, *, card: Path | None = None
    ) -> Process:
        """The same process with other parameter values. This is cheap: the plans are shared."""
        model = self._model.replace(parameters, card=card)
        process = Process.__new__(Process)
        handle = _core.process_rebind(self._handle, model._handle)
        process._set_up(self._text, model, self._options, handle)
        for device, handle in list(self._on_gpu.items()):
            process._on_gpu[device] = _core.process_rebind(handle, model._handle)
        process._warn()
        return process

    @property
    def text(self) -> str:
        return self._text

    @property
    def model(self) -> Model:
        return self._model

    @property
    def backend(self) -> str:
        """The one that evaluates host arrays."""
        return self._backend

    @property
    def threads(self) -> int:
        return self._threads

    @functools.cached_property
    def subprocesses(self) -> tuple[Subprocess, ...]:
        return tuple(read_subprocess(self._handle, k) for k in range(self._subprocess_count))

    @functools.cached_property
    def dependencies(self) -> tuple[str, ...]:
        """The inputs that the values can depend on, also through couplings that are zero now."""
        depends = _core.process_dependencies(self._handle, self._model._handle)
        return tuple(itertools.compress(self._model.parameters, depends))

    def show(self, stage: Stage, subprocess: int = 0) -> str:
        """One stage of a subprocess's planning, as text for people to read."""
        return _core.process_show(self._handle, subprocess, choose("stage", stage, get_args(Stage)))

    def match(self, pdg: Iterable[int]) -> tuple[int, list[int]]:
        """The number of the subprocess with these legs, and where in `pdg` each leg is."""
        codes = np.array([operator.index(code) for code in pdg], np.int32)
        index, order = _core.process_match(self._handle, codes.tobytes())
        return index, np.frombuffer(order, np.int32, len(self.subprocesses[index].pdg)).tolist()

    def __call__(
        self,
        momenta: ArrayLike,
        *,
        alpha_s: ArrayLike | None = None,
        scale: ArrayLike | None = None,
        helicities: ArrayLike | None = None,
        pdg: ArrayLike | None = None,
        subprocess: int | None = None,
        invalid: Invalid = "raise",
        parameters: Mapping[str, Any] | None = None,
    ) -> Array:
        """|M|² of each event, summed over final and averaged over initial spins and colours.

        momenta     (events, legs, 4) or (legs, 4): E, px, py, pz in GeV. A NumPy, PyTorch or CuPy
                    array of float64 or float32 is read in place, whatever its strides. The result
                    is of the same kind, on the same device, in float64.
        alpha_s     (events,), or one value; by default the model's
        scale       likewise, in GeV, for couplings that depend on MU_R
        helicities  (events, legs) or (legs,): gives only their part of the sum
        pdg         (events, legs) or (legs,): for a mixed batch, each event's codes, initial legs
                    first and padded with 0
        subprocess  or else the number of the subprocess that all events are of
        invalid     what a bad event does: "raise" EventError, give "nan", or go "unchecked"
        parameters  values for this call, as for `replace`

        PyTorch's backward() reaches the momenta, alpha_s and the parameters.
        """
        if parameters or requires_gradient(momenta) or requires_gradient(alpha_s):
            options = {
                "scale": scale,
                "helicities": helicities,
                "pdg": pdg,
                "subprocess": subprocess,
            }
            return self._call_at(parameters or {}, momenta, alpha_s, invalid=invalid, **options)
        number = self._choose(subprocess, pdg)
        is_plain = scale is None and helicities is None and pdg is None and invalid == "raise"
        if is_plain and type(momenta) is np.ndarray:
            value, array = None, momenta.__array_struct__
            if alpha_s is None:
                value = _core.evaluate_one(self._handle, number, array)
            elif isinstance(alpha_s, float):
                value = _core.evaluate_one(self._handle, number, array, alpha_s)
            if value is not None:
                return value if momenta.ndim == 2 else np.array([value])

        batch = _batch(momenta, alpha_s, helicities, pdg, scale)
        batch.run(self._handle_for(batch), number, invalid)
        return batch.output("values")

    def _call_at(
        self, parameters: Mapping[str, Any], momenta: Any, alpha_s: Any, **options: Any
    ) -> Array:
        numbers = {name: as_number(value) for name, value in parameters.items()}
        process = self.replace(numbers) if numbers else self
        inputs = {name: value for name, value in parameters.items() if requires_gradient(value)}
        if alpha_s is not None and "as" in map(str.lower, inputs):
            raise InputError("give alpha_s or a parameter aS that requires a gradient, not both")
        if requires_gradient(alpha_s):
            inputs["aS"] = alpha_s
        if not inputs and not requires_gradient(momenta):
            return process(momenta, alpha_s=alpha_s, **options)
        from ._autograd import values_with_gradients

        evaluate = functools.partial(process.evaluate, alpha_s=alpha_s, **options)
        return values_with_gradients(evaluate, momenta, inputs)

    def evaluate(
        self,
        momenta: ArrayLike,
        *,
        alpha_s: ArrayLike | None = None,
        scale: ArrayLike | None = None,
        helicities: ArrayLike | None = None,
        pdg: ArrayLike | None = None,
        subprocess: int | None = None,
        invalid: Invalid = "raise",
        helicity_values: bool = False,
        flow_amplitudes: bool = False,
        colour_correlations: bool = False,
        spin_density: Legs | None = None,
        pair_spins: Legs | None = None,
        spin_tensor: int | None = None,
        spin_colour_tensor: int | None = None,
        helicity_random: ArrayLike | None = None,
        flow_random: ArrayLike | None = None,
        flow_masks: ArrayLike | None = None,
        flow_mask_row: ArrayLike | None = None,
        gradient: Names | None = None,
        momentum_gradient: bool = False,
        diagram_values: bool = False,
        diagram_groups: Iterable[int] | None = None,
    ) -> Result:
        """As calling the process, with further results.

        helicity_values  each helicity's part of the value
        flow_amplitudes  the complex amplitude of each helicity and colour flow
        colour_correlations  <M|T_i·T_j|M> for all pairs of legs
        spin_density     some legs, from 0: their spin density matrix
        pair_spins       two fermions: their polarisations and correlations in the basis (r, n, k)
        spin_tensor      a gluon or photon: its spin-correlated tensor
        spin_colour_tensor  likewise, with its colour correlation with each leg
        helicity_random  (events,) in [0, 1): draws a helicity with these numbers
        flow_random      likewise a colour flow
        flow_masks       (masks, flows) or (flows,): the flows that may be drawn
        flow_mask_row    (events,): the mask of each event; by default the first
        gradient         names of inputs: the value's derivatives by them, at fixed momenta
        momentum_gradient  its derivatives by each leg's px, py and pz, on shell
        diagram_values   each diagram's own square, without its colour factor
        diagram_groups   each diagram's column of those, or -1: a column squares its diagrams' sum
        """
        batch = _batch(momenta, alpha_s, helicities, pdg, scale)
        number = self._choose(subprocess, pdg)
        tables = self.subprocesses[number]
        batch.extents.update(h=len(tables.helicities), f=len(tables.colour_tags))
        if helicity_values:
            batch.add_output("helicity_values")
        if flow_amplitudes:
            batch.add_output("flow_amplitudes")
        if colour_correlations:
            batch.add_output("colour_correlations")
        if spin_density is not None:
            add_spin_density(batch, spin_density, *self._example(batch, number))
        if pair_spins is not None:
            add_pair_spins(batch, pair_spins)
        if spin_tensor is not None:
            add_tensor(batch, "spin_tensor", spin_tensor)
        if spin_colour_tensor is not None:
            add_tensor(batch, "spin_colour_tensor", spin_colour_tensor)
        if helicity_random is not None:
            batch.add_input("helicity_random", helicity_random)
            batch.add_output("drawn_helicity")
        if flow_random is not None:
            batch.add_input("flow_random", flow_random)
            batch.add_output("drawn_flow")
            batch.add_output("drawn_colour_tags")
        if flow_masks is not None or flow_mask_row is not None:
            _add_masks(batch, flow_masks, flow_mask_row)
        if gradient is not None:
            self._terms.add_gradient(batch, gradient)
        if momentum_gradient:
            batch.add_output("momentum_gradient")
        if diagram_values or diagram_groups is not None:
            self._terms.add_diagram_values(batch, number, diagram_groups)
        if self._options.precision == "single":
            batch.add_output("recomputed")
        batch.run(self._handle_for(batch), number, invalid)
        return batch.result()

    def polynomial(
        self,
        momenta: ArrayLike,
        names: Names,
        *,
        alpha_s: ArrayLike | None = None,
        pdg: ArrayLike | None = None,
        subprocess: int | None = None,
        invalid: Invalid = "raise",
    ) -> Array:
        """The value as an exact polynomial in the named inputs: a coefficient for each monomial.

        If it is quadratic, that is the lower triangle over (1, *names), row by row. Where there is
        no polynomial, UnsupportedError says why.
        """
        batch = _batch(momenta, alpha_s, None, pdg)
        self._terms.add_polynomial(batch, names)
        batch.run(self._handle_for(batch), self._choose(subprocess, pdg), invalid)
        return batch.output("polynomial")

    def monomials(self, names: Names) -> list[tuple[str, ...]]:
        """What each coefficient of the polynomial multiplies."""
        return self._terms.monomials(names)

    def diagrams(self, subprocess: int = 0) -> Array:
        """(diagrams, legs - 3): each one's propagators, as bit masks of legs, and then zeros."""
        return self._terms.diagrams(subprocess)

    def _choose(self, subprocess: int | None, pdg: object) -> int:
        count = self._subprocess_count
        if subprocess is None:
            if count > 1 and pdg is None:
                raise InputError(f"'{self.text}' has {count} subprocesses: give pdg or subprocess")
            return 0
        if pdg is not None:
            raise InputError("give pdg or subprocess, not both")
        if not 0 <= subprocess < count:
            raise InputError(f"there is no subprocess {subprocess}: the process has {count}")
        return subprocess

    def _example(self, batch: Batch, number: int) -> tuple[Subprocess, list[int]]:
        """The subprocess of the first event that has one, and the places of its legs."""
        for codes in batch.arrays.get("pdg", ()):
            with contextlib.suppress(InputError):
                number, places = self.match(codes.tolist())
                return self.subprocesses[number], places
        return self.subprocesses[number], list(range(len(self.subprocesses[number].pdg)))

    def _handle_for(self, batch: Batch) -> _core.ProcessHandle:
        device, options = batch.kind.device_number, self._options
        if device is None:
            return self._handle
        if options.backend == "auto":
            if device not in self._on_gpu:
                options = options._replace(backend="cuda", device=device)
                self._on_gpu[device] = _create(self._text, self._model, options)
            return self._on_gpu[device]
        if options.backend == "cuda" and options.device != device:
            raise InputError(f"the momenta are on GPU {device}, the process on {options.device}")
        return self._handle

    def __repr__(self) -> str:
        return f"<amplane.Process {self.text!r} in {self.model.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._text, self._model, self._options)


def _create(text: str, model: Model, options: Options) -> _core.ProcessHandle:
    return _core.process_create(model._handle, text, options.encode())


@functools.lru_cache(maxsize=16)
def _restore(text: str, model: Model, options: Options) -> Process:
    """Remembered, so that a worker plans once and not for every task."""
    process = Process.__new__(Process)
    process._set_up(text, model, options, _create(text, model, options))
    return process


def _batch(
    momenta: object, alpha_s: object, helicities: object, pdg: object, scale: object = None
) -> Batch:
    batch = Batch(momenta)
    if alpha_s is not None:
        batch.add_input("alpha_s", alpha_s)
    if scale is not None:
        batch.add_input("scale", scale)
    if helicities is not None:
        batch.add_input("helicities", helicities)
    if pdg is not None:
        batch.add_input("pdg", pdg)
    return batch


def _add_masks(batch: Batch, masks: object, row: object) -> None:
    if masks is None or "flow_random" not in batch.arrays:
        raise InputError("limiting the colour flows takes both flow_masks and flow_random")
    table = batch.kind.adopt(masks)
    batch.extents["m"] = len(table) if table.ndim == 2 else 1
    batch.add_input("flow_masks", table)
    batch.add_input("flow_mask_row", 0 if row is None else row)
