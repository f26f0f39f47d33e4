"""What a batch needs to know for correlations of spins."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Union

import numpy as np

from ._batch import Batch
from ._errors import InputError
from ._subprocess import Subprocess

Legs = Union[int, Iterable[int]]

MOST_SPIN_LEGS, MOST_SPIN_STATES = 4, 64


def listed_legs(batch: Batch, legs: Legs) -> list[int]:
    """Negative numbers count from the end."""
    count = batch.extents["l"]
    numbers = [operator.index(leg) for leg in (legs if isinstance(legs, Iterable) else [legs])]
    for leg in numbers:
        if not -count <= leg < count:
            raise InputError(f"there is no leg {leg}: an event has {count}, which count from 0")
    return [leg % count for leg in numbers]


def _set_numbers(batch: Batch, name: str, numbers: Sequence[int]) -> None:
    batch.settings[name] = np.array(numbers, np.int32).tobytes()


def add_spin_density(batch: Batch, legs: Legs, example: Subprocess, places: Sequence[int]) -> None:
    """The matrix has the size that it has for `example`, whose legs are at `places`."""
    numbers = listed_legs(batch, legs)
    columns = dict(zip(places, example.helicities.T))
    states = math.prod(len(set(columns[leg].tolist())) for leg in numbers if leg in columns)
    if not 1 <= len(numbers) <= MOST_SPIN_LEGS or states > MOST_SPIN_STATES:
        raise InputError(
            f"spin_density takes 1 to {MOST_SPIN_LEGS} legs with up to {MOST_SPIN_STATES} states"
        )
    _set_numbers(batch, "spin_legs", numbers)
    batch.settings["spin_state_count"] = batch.extents["s"] = states
    batch.add_output("spin_density")


def add_tensor(batch: Batch, name: str, leg: int) -> None:
    [number] = listed_legs(batch, operator.index(leg))
    if batch.settings.setdefault("tensor_leg", number) != number:
        raise InputError("spin_tensor and spin_colour_tensor must be of one leg in one call")
    batch.add_output(name)


def add_pair_spins(batch: Batch, legs: Legs) -> None:
    numbers = listed_legs(batch, legs)
    if len(numbers) not in (2, 3):
        raise InputError("pair_spins takes two legs, and perhaps the beam as a third")
    _set_numbers(batch, "pair_legs", numbers)
    batch.add_output("pair_spins")
