"""Computed widths."""

from __future__ import annotations

import re
import struct
from typing import NamedTuple

from . import _core
from ._errors import InputError, warn

CHANNEL_LAYOUT = struct.Struct("di4i4x")  # amplane_decay_channel


class DecayChannel(NamedTuple):
    pdg: tuple[int, ...]  # of the products, the heaviest first
    width: float  # in GeV
    branching_ratio: float


class Decays(NamedTuple):
    width: float  # in GeV
    alpha_s: float  # at the particle's mass
    channels: tuple[DecayChannel, ...]  # the widest first


def read_decays(model: _core.ModelHandle, pdg: int, bodies: int) -> Decays:
    total, alpha_s, rows, warning = _core.model_decays(model, pdg, bodies)
    if warning:
        warn(warning)
    channels = (
        DecayChannel(tuple(codes[:count]), width, width / total)
        for width, count, *codes in CHANNEL_LAYOUT.iter_unpack(rows)
    )
    return Decays(total, alpha_s, tuple(channels))


def set_input(model: _core.ModelHandle, name: str, value: float | str) -> None:
    """A text is "Auto", or "Auto:N" for decays of at most N bodies."""
    if not isinstance(value, str):
        _core.model_set(model, name, value)
    elif found := re.fullmatch(r"auto(?::([234]))?", value.strip(), re.IGNORECASE):
        _core.model_set_auto(model, name, int(found[1] or 0))
    else:
        raise InputError(f"{name} takes a number or, as a width, 'Auto', not {value!r}")
