"""amplane_events, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

MAX_RESONANCES = 10
Rows = TypeVar("Rows", bound="Candidates")


@dataclass(frozen=True, eq=False, repr=False)
class Candidates:
    """Points of phase space, as a cut sees them.

    Legs are in the order of their subprocess, but that the first is of the beam along +z. Shorter
    rows are padded with zeros. A slice, a mask or an array of indices selects rows.
    """

    initial_legs: int
    pdg: NDArray[np.int32]  # (n, legs)
    momenta: NDArray[np.float64]  # (n, legs, 4): E, px, py, pz in the laboratory
    subprocess: NDArray[np.int32]  # (n,): its number in Generator.process
    label: NDArray[np.int32]  # (n,): the process id

    def __len__(self) -> int:
        return len(self.label)

    def __getitem__(self: Rows, rows: slice | NDArray[Any]) -> Rows:
        arrays = {name: getattr(self, name)[rows] for name in array_names(type(self))}
        if arrays["label"].ndim != 1:
            raise TypeError("rows are selected by a slice or an array; for one, use momenta[i]")
        return replace(self, **arrays)

    def __repr__(self) -> str:
        kind = type(self)
        return f"<amplane.{kind.__name__}: {len(self)} rows of {', '.join(array_names(kind))}>"


@dataclass(frozen=True, eq=False, repr=False)
class Weighted(Candidates):
    weight: NDArray[np.float64]  # each (n,)
    alpha_s: NDArray[np.float64]
    renormalisation_scale: NDArray[np.float64]
    factorisation_scale: NDArray[np.float64]  # the larger of the two


@dataclass(frozen=True, eq=False, repr=False)
class Points(Weighted):
    """Points of phase space. The sum of weight × |M|² estimates the cross section."""

    volume: NDArray[np.float64]  # (n,): dx1 dx2 dΦ in powers of GeV, over the number of trials


@dataclass(frozen=True, eq=False, repr=False)
class Events(Weighted):
    """Unweighted events. The mean weight is the cross section."""

    helicities: NDArray[np.int8]  # (n, legs)
    colour_tags: NDArray[np.int32]  # (n, legs, 2): Les Houches colour and anticolour
    resonance_pdg: NDArray[np.int32]  # (n, 10): 0 after the last; each before those that it holds
    resonance_legs: NDArray[np.uint32]  # (n, 10): a bit for each leg that it ends as
    weights: NDArray[np.float64]  # (n, len(weight_ids)): the further ones, as from `use_syst`
    weight_ids: tuple[str, ...]


def array_names(kind: type[Candidates]) -> list[str]:
    return [field.name for field in fields(kind)[1:] if field.name != "weight_ids"]


def read_rows(
    kind: type[Rows],
    legs: int,
    initial_legs: int,
    buffers: Mapping[str, bytearray],
    weight_ids: Sequence[str] = (),
) -> Rows:
    """The arrays share the buffers' memory."""
    row_types: dict[str, tuple[type, tuple[int, ...]]] = {
        "pdg": (np.int32, (legs,)),
        "momenta": (np.float64, (legs, 4)),
        "subprocess": (np.int32, ()),
        "label": (np.int32, ()),
        "helicities": (np.int8, (legs,)),
        "colour_tags": (np.int32, (legs, 2)),
        "resonance_pdg": (np.int32, (MAX_RESONANCES,)),
        "resonance_legs": (np.uint32, (MAX_RESONANCES,)),
    }
    arrays: dict[str, Any] = {}
    for name in array_names(kind):
        if name == "weights":
            values = np.frombuffer(buffers.get(name, bytearray()))
            arrays[name] = values.reshape(len(arrays["label"]), len(weight_ids))
            arrays["weight_ids"] = tuple(weight_ids)
        else:
            element, shape = row_types.get(name, (np.float64, ()))
            arrays[name] = np.frombuffer(buffers[name], element).reshape(-1, *shape)
    return kind(initial_legs, **arrays)
