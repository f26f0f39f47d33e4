"""What a process tells of each of its subprocesses."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _core


@dataclass(frozen=True, eq=False, repr=False)
class Subprocess:
    """Legs are in process order, initial ones first; decay products take their parent's place."""

    name: str
    orders: str  # the coupling orders in its amplitude
    initial_legs: int
    label: int  # the number after "@", or 0
    plan: int  # subprocesses that share a plan have the same number
    operations: float  # additions and multiplications an event
    scratch_bytes: int  # an event
    program_bytes: int
    has_mirror: bool  # its line has it with the initial legs exchanged too
    is_interference: bool  # a squared order drops some products, so it can be negative
    pdg: NDArray[np.int32]  # (legs,)
    masses: NDArray[np.float64]  # (legs,)
    helicities: NDArray[np.int8]  # (rows, legs), in MadGraph's order
    contributes: NDArray[np.bool_]  # (rows,): false where the row is known to vanish
    colour_tags: NDArray[np.int32]  # (flows, legs, 2): Les Houches colour and anticolour

    def __repr__(self) -> str:
        return f"<amplane.Subprocess {self.name!r}>"


def read_subprocess(process: _core.ProcessHandle, index: int) -> Subprocess:
    facts, pdg, masses, helicities, contributes, tags = _core.process_subprocess(process, index)
    codes = np.frombuffer(pdg, np.int32)
    return Subprocess(
        *facts,
        pdg=codes,
        masses=np.frombuffer(masses, np.float64),
        helicities=np.frombuffer(helicities, np.int8).reshape(-1, len(codes)),
        contributes=np.frombuffer(contributes, np.bool_),
        colour_tags=np.frombuffer(tags, np.int32).reshape(-1, len(codes), 2),
    )
