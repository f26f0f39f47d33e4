"""The arrays of one call. The C side trusts their shapes and types, so all are checked here."""

from __future__ import annotations

import enum
import itertools
from dataclasses import dataclass
from typing import Any, Literal

from . import _core
from ._arrays import Array, Shape, arrays_like
from ._errors import EventError, InputError
from ._options import choose

Invalid = Literal["raise", "nan", "unchecked"]

HELICITY_SUM = 9
"""In `helicities`: sum over this leg's states. Les Houches files use the same number."""

# The library's table of a batch's arrays: each one's type of element, and a letter for each axis.
ARRAYS = {
    row[0]: row[1:]
    for row in itertools.takewhile(bool, map(_core.batch_array, itertools.count()))
    if row
}


class EventStatus(enum.IntEnum):
    OK = 0
    NOT_FINITE = 1
    BAD_ENERGY = 2
    NOT_CONSERVED = 3
    OFF_SHELL = 4
    BAD_ALPHA_S = 5
    SINGULAR = 6
    NO_SUBPROCESS = 7
    BAD_HELICITY = 8


@dataclass(frozen=True, eq=False)
class Result:
    """Arrays of the momenta's kind, with events first. What was not asked for is None."""

    values: Array
    event_status: Array = None  # of EventStatus
    helicity_values: Array = None  # (events, rows)
    drawn_helicity: Array = None  # a row of Subprocess.helicities
    drawn_flow: Array = None  # a row of Subprocess.colour_tags
    drawn_colour_tags: Array = None  # (events, legs, 2)
    flow_amplitudes: Array = None  # (events, rows, flows), complex
    recomputed: Array = None  # in single precision: 1 where double was needed
    gradient: Array = None  # (events, names)
    momentum_gradient: Array = None  # (events, legs, 4)
    diagram_values: Array = None  # (events, diagrams)
    colour_correlations: Array = None  # (events, legs, legs)
    spin_density: Array = None  # (events, n, n), complex
    pair_spins: Array = None  # (events, 4, 4)
    spin_tensor: Array = None  # (events, 4, 4)
    spin_colour_tensor: Array = None  # (events, legs, 4, 4)


class Batch:
    """Arrays under the names of amplane_batch's members."""

    __slots__ = ("arrays", "capsules", "extents", "is_one_event", "kind", "settings")

    def __init__(self, momenta: Any) -> None:
        self.kind = kind = arrays_like(momenta)
        momenta = kind.adopt(momenta)
        if momenta.dtype not in kind.float_types:
            momenta = self._convert("momenta", momenta, "float64")
        shape = momenta.shape
        if len(shape) not in (2, 3) or shape[-1] != 4 or not shape[-2]:
            raise InputError(
                f"the momenta have shape {tuple(shape)}, not (events, legs, 4) or (legs, 4)"
            )
        self.is_one_event = len(shape) == 2
        if self.is_one_event:
            momenta = momenta[None]
        self.extents = {"e": momenta.shape[0], "l": momenta.shape[1], "2": 2, "4": 4}
        self.settings: dict[str, int | bytes] = {}  # its other members; lists are of int32
        self.arrays = {"momenta": momenta}
        self.capsules = {"momenta": kind.capsule(momenta)}

    def _convert(self, name: str, array: Array, dtype: str) -> Array:
        if not self.kind.is_real(array):
            raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
        converted = self.kind.cast(array, dtype)
        if converted is not array and dtype != "float64" and not (converted == array).all():
            raise InputError(f"{name} must hold whole numbers that fit {dtype}")
        return converted

    def _describe(self, name: str) -> tuple[str, Shape]:
        dtype, axes = ARRAYS[name]
        return dtype, tuple(map(self.extents.__getitem__, axes))

    def add_input(self, name: str, value: Any) -> None:
        """A value without the first axis holds for all events."""
        dtype, shape = self._describe(name)
        array = self._convert(name, self.kind.adopt(value), dtype)
        if array.shape not in (shape, shape[1:]):
            raise InputError(f"{name} has shape {tuple(array.shape)}, not {shape} or {shape[1:]}")
        self.arrays[name] = array = self.kind.dense(array, shape)
        self.capsules[name] = self.kind.capsule(array)

    def add_output(self, name: str) -> None:
        dtype, shape = self._describe(name)
        self.arrays[name] = array = self.kind.empty(shape, dtype)
        self.capsules[name] = self.kind.capsule(array)

    def output(self, name: str) -> Array:
        return self.arrays[name][0] if self.is_one_event else self.arrays[name]

    def result(self) -> Result:
        names = self.arrays.keys() & Result.__annotations__
        return Result(**{name: self.output(name) for name in names})

    def run(self, process: _core.ProcessHandle, subprocess: int, invalid: Invalid) -> None:
        if "polynomial" not in self.arrays:  # which would take a pass of its own for them
            self.add_output("values")
        if invalid == "raise" or choose("invalid", invalid, ("raise", "nan", "unchecked")) == 1:
            self.add_output("event_status")
        try:
            _core.evaluate(process, subprocess, self.capsules, self.kind.stream, self.settings)
        except EventError:
            if invalid != "nan":
                raise
        if (
            self.kind.stream is not None
            and invalid == "raise"
            and self.arrays["event_status"].any()
        ):
            self._explain_refusal(process, subprocess)

    def _explain_refusal(self, process: _core.ProcessHandle, subprocess: int) -> None:
        """The library words a refusal only for host arrays, so the batch runs again from there."""
        copies = {name: self.kind.to_numpy(array) for name, array in self.arrays.items()}
        capsules = {name: array.__array_struct__ for name, array in copies.items()}
        _core.evaluate(process, subprocess, capsules, None, self.settings)
