"""What a generator tells people: its progress and its closing table."""

from __future__ import annotations

import datetime
import math
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Phase = Literal["training", "integrating", "generating"]


class Contribution(NamedTuple):
    name: str  # a process line, or the first of some subprocesses that are alike
    label: int  # the process id
    subprocesses: int  # how many
    cross_section: float
    error: float


class Variation(NamedTuple):
    """One of the weights that `use_syst` gives each event."""

    id: str
    mur: float  # the factors of the renormalisation, factorisation and emission scales
    muf: float
    alps: float
    dyn: int  # -1 for the run's scale, or else a dynamical_scale_choice
    pdf: int  # LHAPDF's number of the member
    cross_section: float  # the mean of that weight


class Uncertainty(NamedTuple):
    """The cross section lies between `cross_section - down` and `cross_section + up`."""

    name: str  # "scale", "emission scale", "central scheme", "PDF", or another set's
    cross_section: float  # the events' mean weight, or the other set's central value
    up: float
    down: float


class Reweighted(NamedTuple):
    """A weight of the reweight card, or a coefficient of the polynomial."""

    id: str
    cross_section: float  # its mean over the events
    error: float  # of that mean and of the integral, in quadrature


@dataclass(frozen=True)
class RunSummary:
    """A cross section or a width, and the latest run of events. `print` shows it as a table."""

    cross_section: float
    error: float
    unit: Literal["pb", "GeV"]  # the latter for the width of a decay
    seed: int
    events: int
    negative_events: int
    overweight_events: int

    # Before any events, these are what the integration expects.
    event_weight: float
    efficiency: float  # events for each matrix element
    overweight: float  # the share of Σ|weight| that lies above event_weight

    processes: tuple[Contribution, ...] = field(repr=False)  # one for each process id
    subprocesses: tuple[Contribution, ...] = field(repr=False)  # they add up to the processes
    training_points: int = field(repr=False)
    integration_points: int = field(repr=False)
    backend: str = field(repr=False)
    threads: int = field(repr=False, compare=False)

    # Of the latest run with `use_syst`.
    variations: tuple[Variation, ...] = field(repr=False, default=())
    uncertainties: tuple[Uncertainty, ...] = field(repr=False, default=())

    # Likewise with `reweight` or `polynomial`.
    reweighted: tuple[Reweighted, ...] = field(repr=False, default=())

    def __str__(self) -> str:
        quantity = "cross section (pb)" if self.unit == "pb" else "width (GeV)"
        rows = list(self._rows())
        names = [row[0] for table in (rows, self.uncertainties, self.reweighted) for row in table]
        width = max(map(len, ["process", *names]))
        lines = [f"{'process':{width}} {quantity:>19} {'error':>10} {'share':>9}"]
        for name, value, error in rows:
            share = value / (self.cross_section or math.nan)
            lines.append(f"{name:{width}} {value:19.6e} {error:10.2e} {share:9.2%}")
        if self.uncertainties:
            lines += ["", f"{'variation':{width}} {'central':>19} {'up':>10} {'down':>9}"]
        for name, value, up, down in self.uncertainties:
            size = abs(value) or math.nan
            lines.append(f"{name:{width}} {value:19.6e} {up / size:+10.2%} {-down / size:+9.2%}")
        if self.reweighted:
            lines += ["", f"{'weight':{width}} {'mean':>19} {'error':>10}"]
        for name, value, error in self.reweighted:
            lines.append(f"{name:{width}} {value:19.6e} {error:10.2e}")
        lines.append("")
        if self.events:
            negative = f", {self.negative_events} of them negative" if self.negative_events else ""
            lines += [
                f"events      {self.events}{negative}",
                f"efficiency  {100 * self.efficiency:.3g}% of the matrix elements became events",
                f"overweight  {100 * self.overweight:.2g}% of the weight lies above the common one,"
                f" in {self.overweight_events} events",
            ]
        return "\n".join([*lines, f"seed        {self.seed}"])

    def _rows(self) -> Iterator[tuple[str, float, float]]:
        for line in self.processes:
            yield f"{line.name} @{line.label}", line.cross_section, line.error
            parts = [part for part in self.subprocesses if part.label == line.label]
            if len(parts) > 1:
                yield from _largest_parts(parts)
        if len(self.processes) > 1:
            yield "total", self.cross_section, self.error


def _largest_parts(parts: list[Contribution], most: int = 8) -> Iterator[tuple[str, float, float]]:
    parts = sorted(parts, key=lambda part: -abs(part.cross_section))
    for part in parts[:most]:
        alike = f" and {part.subprocesses - 1} alike" if part.subprocesses > 1 else ""
        yield f"  {part.name}{alike}", part.cross_section, part.error
    if parts[most:]:
        _, _, counts, values, errors = zip(*parts[most:])
        yield f"  {sum(counts)} others", sum(values), math.hypot(*errors)


class ProgressBar:
    """One line of the standard error. It uses no escape codes, so that notebooks show it too."""

    def __init__(self) -> None:
        self._phase: Phase | None = None
        self._began = self._drawn = 0.0
        self._length = 0

    def __call__(self, phase: Phase, share: float) -> None:
        now = time.monotonic()
        if phase != self._phase:
            self._phase, self._began = phase, now
        elif now - self._drawn < 0.1:
            return
        self._drawn = now
        text = f"{phase:11} [{'#' * round(30 * share):30}] {share:4.0%}"
        if share > 0.01 and now - self._began > 0.5:
            left = round((now - self._began) * (1 - share) / share)
            text += f"  {datetime.timedelta(seconds=left)} left"
        print(f"\r{text:{self._length}}", end="", file=sys.stderr, flush=True)
        self._length = len(text)

    def clear(self) -> None:
        if self._length:
            print(f"\r{'':{self._length}}\r", end="", file=sys.stderr, flush=True)
