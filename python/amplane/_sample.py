"""Les Houches event files: evaluating and reweighting them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InputError, report_notice
from ._model import Path
from ._options import OffShell, Options, Precision, TchannelWidths, Threads, Widths, choose

Progress = Callable[[int, float], object]


@dataclass(frozen=True)
class WeightSummary:
    """What one weight amounts to. Adding those of several files treats them as one sample."""

    id: str | None  # None for the events' own weight
    cross_section: float  # in pb
    cross_section_error: float
    ratio: float  # to the original cross section
    ratio_error: float
    effective_events: float  # (Σw)² / Σw²
    events: int
    is_collapsed: bool  # the effective events are under a tenth of the original's
    is_reused: bool  # all was read from outputs that were already complete
    _struct: bytes = field(repr=False, compare=False)

    def __add__(self, other: WeightSummary) -> WeightSummary:
        if not isinstance(other, WeightSummary):
            return NotImplemented
        if other.id != self.id:
            raise InputError(f"the weights {self.id!r} and {other.id!r} cannot be added")
        total = _core.summary_add(self._struct, other._struct)
        return WeightSummary(self.id, *_core.summary_read(total))


@dataclass(frozen=True, eq=False)
class Coefficients:
    """A sample's events as its file has them, with rows of particles padded with 0.

    Weights and coefficients are in pb, so that their sums over events are cross sections.
    """

    pdg: NDArray[np.int32]  # (events, particles)
    status: NDArray[np.int32]  # -1 incoming, 1 outgoing, 2 a resonance
    momenta: NDArray[np.float64]  # (events, particles, 4)
    weights: NDArray[np.float64]  # (events,)
    coefficients: NDArray[np.float64]  # (events, monomials)
    monomials: tuple[str, ...]  # such as "constant", "cG" and "cG*ctGRe"


class Listener:
    """Receives the library's callbacks."""

    on_notice = staticmethod(report_notice)

    def __init__(self, progress: Progress | None) -> None:
        self.progress = progress
        self.values = bytearray()
        self.codes, self.momenta = bytearray(), bytearray()
        self.lengths: list[int] = []
        self.weights: list[float] = []
        self.summaries: dict[str | None, WeightSummary] = {}

    def on_progress(self, events: int, share: float) -> None:
        if self.progress:
            self.progress(events, share)

    def on_values(self, values: bytes) -> None:
        self.values += values

    def on_event(self, codes: bytes, momenta: bytes, weight: float, coefficients: bytes) -> None:
        self.codes += codes
        self.momenta += momenta
        self.lengths.append(len(codes) // 8)
        self.weights.append(weight)
        self.values += coefficients

    def coefficients(self) -> Coefficients:
        is_there = np.arange(max(self.lengths, default=0)) < np.array(self.lengths)[:, None]
        codes, momenta = np.zeros((*is_there.shape, 2), np.int32), np.zeros((*is_there.shape, 4))
        codes[is_there] = np.frombuffer(self.codes, np.int32).reshape(-1, 2)
        momenta[is_there] = np.frombuffer(self.momenta).reshape(-1, 4)
        monomials = tuple(name for name in self.summaries if name is not None)
        weights = np.array(self.weights)
        if weights.sum() == 0:
            raise InputError("the events' weights add up to 0, so they have no cross section")
        to_pb = self.summaries[None].cross_section / weights.sum()
        values = np.frombuffer(self.values).reshape(-1, len(monomials))
        values *= to_pb
        return Coefficients(
            codes[..., 0], codes[..., 1], momenta, to_pb * weights, values, monomials
        )

    def on_summary(self, name: bytes | None, struct: bytes) -> None:
        key = None if name is None else name.decode(errors="replace")
        self.summaries[key] = WeightSummary(key, *_core.summary_read(struct))


def encode(path: Path | None) -> bytes | None:
    return None if path is None else os.fsencode(path)


def joined(names: Iterable[str]) -> str:
    return names if isinstance(names, str) else ",".join(names)


class Sample:
    """A Les Houches file, plain or gzip, and how to evaluate it. Each method reads it once.

    `model`, `card`, `parameters` and `process` say what the events were generated with, where the
    file's banner does not. `may_use_gpu` lets the back end "auto" take the GPU for a large job.
    The rest is as for Process and `amplane reweight`. Notes go to the logger "amplane".
    """

    _keeps_widths, _widths = False, 0  # for pickles without them

    def __init__(
        self,
        path: Path,
        *,
        model: Path | None = None,
        card: Path | None = None,
        parameters: Mapping[str, float | str] | None = None,
        widths: Widths | None = None,
        process: str | None = None,
        helicity: Literal["event", "sum"] | None = None,
        frame: Literal["partonic", "lab"] | None = None,
        off_shell: OffShell = "project",
        backend: str = "auto",
        precision: Precision = "double",
        tchannel_widths: TchannelWidths | None = None,
        threads: Threads = 1,
        device: int = 0,
        may_use_gpu: bool = False,
    ) -> None:
        self.path = path
        settings = tuple(
            f"{name}={value if isinstance(value, str) else float(value)}"
            for name, value in (parameters or {}).items()
        )
        self._origin = encode(model), encode(card), process, settings
        self._engine = Options(
            backend, precision, tchannel_widths or "keep", "refuse", threads, device
        ).encode()
        self._choices = (
            choose("helicity", helicity, (None, "event", "sum")),
            choose("frame", frame, (None, "partonic", "lab")),
            choose("off_shell", off_shell, ("project", "keep", "refuse")),
        )
        self._widths = choose("widths", widths, (None, *get_args(Widths)))
        self._may_use_gpu = may_use_gpu
        self._keeps_widths = tchannel_widths == "keep"

    def evaluate(self, *, progress: Progress | None = None) -> NDArray[np.float64]:
        """|M|² of each event, at its own alpha_s.

        `progress` is called now and then with the events done and their share of the file.
        """
        listener = Listener(progress)
        self._run(listener, None, None, None, False, False)
        return np.frombuffer(listener.values, np.float64)

    def reweight(
        self,
        reweight_card: Path,
        output: Path,
        *,
        replace_weights: bool = False,
        reuse_output: bool = False,
        progress: Progress | None = None,
    ) -> dict[str | None, WeightSummary]:
        """Copies the file to `output`, with the weights that a MadGraph reweight card asks for.

        Returns their summaries by id, after that of the events' own weight under None.
        `replace_weights` lets an id exist already. `reuse_output` leaves an output as it is if the
        same job has completed it.
        """
        listener = Listener(progress)
        paths = os.fsencode(reweight_card), None, os.fsencode(output)
        self._run(listener, *paths, replace_weights, reuse_output)
        return listener.summaries

    def polynomial(
        self,
        names: Iterable[str],
        output: Path,
        *,
        replace_weights: bool = False,
        reuse_output: bool = False,
        progress: Progress | None = None,
    ) -> dict[str | None, WeightSummary]:
        """As `reweight`, with a weight for each coefficient of the polynomial in the named inputs.

        `names` may be "all". The ids are such as "constant", "cG" and "cG*ctGRe". An `output` that
        ends in ".npz" gets the arrays of `coefficients`, for numpy.load.
        """
        listener = Listener(progress)
        self._run(listener, None, joined(names), os.fsencode(output), replace_weights, reuse_output)
        return listener.summaries

    def coefficients(
        self, names: Iterable[str], *, progress: Progress | None = None
    ) -> Coefficients:
        """As `polynomial`, but gives arrays and writes no file."""
        listener = Listener(progress)
        self._run(listener, None, joined(names), None, False, False)
        return listener.coefficients()

    def _run(
        self,
        listener: Listener,
        card: bytes | None,
        polynomial: str | None,
        output: bytes | None,
        replace: bool,
        reuse: bool,
    ) -> None:
        switches = self._may_use_gpu, replace, reuse, self._keeps_widths
        setting = self._origin, self._engine, (*self._choices, self._widths), switches
        _core.sample_run(listener, os.fsencode(self.path), card, polynomial, output, *setting)

    def __repr__(self) -> str:
        return f"<amplane.Sample {os.fspath(self.path)!r}>"
