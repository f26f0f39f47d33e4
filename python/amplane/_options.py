"""amplane_options, by name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, Union, get_args

from . import _core
from ._errors import InputError, texts

Precision = Literal["double", "single"]
TchannelWidths = Literal["keep", "zero"]
Widths = Literal["fixed", "complex-mass"]
OffShell = Literal["refuse", "keep", "project"]
Stage = Literal["diagrams", "graph", "program"]
Threads = Union[int, Literal["all"]]

BACKENDS = tuple(texts(_core.backend_name))
ALL_CORES = -1


def backends() -> dict[str, str | None]:
    """For each back end None if it can run here, and otherwise the reason why it cannot."""
    return {name: _core.backend_obstacle(k) for k, name in enumerate(BACKENDS) if name != "auto"}


def choose(option: str, value: object, names: Sequence[object]) -> int:
    """The number of an enumerator, given the names of all in their order."""
    if value not in names:
        raise InputError(f"{option} is {value!r}; it must be one of {', '.join(map(repr, names))}")
    return names.index(value)


class Options(NamedTuple):
    backend: str
    precision: Precision
    tchannel_widths: TchannelWidths
    off_shell: OffShell
    threads: Threads
    device: int
    bwcutoff: float = 0

    def encode(self) -> tuple[float, ...]:
        if self.threads != "all" and (isinstance(self.threads, str) or self.threads < 1):
            raise InputError(f"threads is {self.threads!r}; it must be positive, or 'all'")
        return (
            choose("backend", self.backend, BACKENDS),
            choose("precision", self.precision, get_args(Precision)),
            choose("tchannel_widths", self.tchannel_widths, get_args(TchannelWidths)),
            choose("off_shell", self.off_shell, get_args(OffShell)),
            ALL_CORES if self.threads == "all" else self.threads,
            self.device,
            self.bwcutoff,
        )
