"""The generator: cross sections, unweighted events and points of phase space."""

from __future__ import annotations

import collections
import functools
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Optional, TypeVar, Union, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _process
from ._errors import InputError, report_notice
from ._events import Candidates, Events, Points, Rows, read_rows
from ._model import Model, Path, adopt, as_model
from ._options import Options, Precision, TchannelWidths, Threads, Widths
from ._report import (
    Contribution,
    Phase,
    ProgressBar,
    Reweighted,
    RunSummary,
    Uncertainty,
    Variation,
)
from ._sample import joined

Cut = Optional[Callable[[Candidates], ArrayLike]]
Progress = Union[bool, Callable[[Phase, float], object], None]
BlockHandler = Callable[[int, int, dict[str, bytearray], list[str]], object]
Value = TypeVar("Value")

NO_EVENTS = -1


class Job(NamedTuple):
    """All that a generator is made from. Its numbers are as in amplane_generator_options."""

    text: str | None
    model: Model | None
    run_card: bytes | None
    settings: tuple[str, ...]
    options: Options
    events: int
    seed: int
    overweight: float
    accuracy: float
    cut: Cut
    progress: Progress
    train_for: int = 0
    grids: str | bytes | None = None  # a path, or the contents
    reweight_card: bytes | None = None
    polynomial: str | None = None
    report: bool = False


class Listener:
    """Receives the library's callbacks during one call."""

    on_notice = staticmethod(report_notice)

    def __init__(self, job: Job, on_events: BlockHandler | None = None) -> None:
        self.bar = ProgressBar()
        self.progress = job.progress if callable(job.progress) else self.bar
        self.cut, self.on_events = job.cut, on_events

    def on_progress(self, phase: int, share: float) -> None:
        self.progress(get_args(Phase)[phase], share)

    def on_cut(self, legs: int, initial_legs: int, buffers: dict[str, bytearray]) -> bytes:
        assert self.cut is not None
        points = read_rows(Candidates, legs, initial_legs, buffers)
        keep = np.asarray(self.cut(points))
        if keep.dtype != bool or keep.shape != (len(points),):
            raise InputError(
                f"the cut must return one bool for each of its {len(points)} points, "
                f"not {keep.dtype} of shape {keep.shape}"
            )
        return keep.tobytes()


class Generator:
    """Cross sections and unweighted events of a process, at leading order.

    It trains once, when first asked. One seed gives the same results for any number of threads.

    run_card    the path of MadGraph's; by default the cuts and beams that suit the process
    settings    its entries by name, applied after it
    events      by default the card's nevents; 0 if only the cross section is wanted
    seed        by default the card's iseed, or else a new one
    overweight  the share of the cross section that events hold above the common weight
    accuracy    the relative error of the cross section; by default it follows `events`
    train_for   the events that the training is to pay for, if it is saved for many jobs
    cut         takes Candidates of one subprocess, and returns a bool for each: True keeps it
    reweight    the path of a reweight card, whose weights the events get too
    polynomial  "all" or names of inputs: likewise each weight's coefficients in those
    progress    True for a bar, or a function of the phase and its share that is done
    report      True gathers what the method `report` shows

    The rest is as for Process.
    """

    def __init__(
        self,
        text: str,
        model: Model | Path = "sm",
        *,
        card: Path | None = None,
        parameters: Mapping[str, float | str] | None = None,
        widths: Widths | None = None,
        run_card: Path | None = None,
        settings: Mapping[str, object] | None = None,
        events: float | None = None,
        seed: int | None = None,
        overweight: float = 0.001,
        accuracy: float | None = None,
        train_for: float = 0,
        cut: Cut = None,
        reweight: Path | None = None,
        polynomial: Iterable[str] | None = None,
        progress: Progress = None,
        report: bool = False,
        backend: str = "auto",
        precision: Precision = "double",
        tchannel_widths: TchannelWidths = "zero",
        threads: Threads = 1,
        device: int = 0,
    ) -> None:
        # The library would take 0 for its default.
        if overweight == 0 or accuracy == 0:
            raise InputError(f"{'accuracy' if overweight else 'overweight'} must be above 0")
        job = Job(
            text,
            as_model(model, card, parameters, widths),
            None if run_card is None else os.fsencode(os.path.abspath(run_card)),
            _list_settings(settings),
            Options(backend, precision, tchannel_widths, "keep", threads, device),
            *_count_and_seed(events, seed),
            overweight,
            accuracy or 0,
            cut,
            progress,
            _whole("train_for", train_for, 63),
            report=report,
        )
        self.__setstate__(_with_weights(job, reweight, polynomial))

    @classmethod
    def load(
        cls,
        path: Path,
        *,
        events: float | None = None,
        seed: int | None = None,
        settings: Mapping[str, object] | None = None,
        cut: Cut = None,
        reweight: Path | None = None,
        polynomial: Iterable[str] | None = None,
        progress: Progress = None,
        report: bool = False,
        backend: str = "auto",
        precision: Precision = "double",
        threads: Threads = 1,
        device: int = 0,
    ) -> Generator:
        """A trained generator from the file of `save`, or of the command's --save-grids.

        Without a `seed` it draws a new one. A `cut` that it was trained with must be given again.
        `reweight` and `polynomial` replace those that it was saved with, and "" leaves one out.
        """
        options = Options(backend, precision, "zero", "keep", threads, device)
        count, seed = _count_and_seed(events, seed)
        job = Job(
            None, None, None, _list_settings(settings), options, count, seed, 0, 0, cut, progress
        )
        job = _with_weights(job, reweight, polynomial)
        return cls._of(job._replace(grids=os.fsdecode(path), report=report))

    def replace(self, *, events: float | None = None, seed: int | None = None) -> Generator:
        """One with the same training, which is done now, and another seed: by default a new one."""
        count, seed = _count_and_seed(events, seed)
        return self._of(self._trained_job()._replace(events=count or self._job.events, seed=seed))

    @classmethod
    def _of(cls, job: Job) -> Generator:
        generator = cls.__new__(cls)
        generator.__setstate__(job)
        return generator

    def __setstate__(self, job: Job) -> None:
        self._job = job._replace(grids=None)
        self._is_trained = job.grids is not None
        self._handle = _core.generator_create(
            Listener(job),
            None if job.model is None else job.model._handle,
            job.text,
            job.run_card,
            job.settings,
            job.options.encode(),
            (job.events, job.train_for, job.seed, job.overweight, job.accuracy),
            job.cut is not None,
            bool(job.progress),
            os.fsencode(job.grids) if isinstance(job.grids, str) else None,
            job.grids if isinstance(job.grids, bytes) else None,
            (job.reweight_card, job.polynomial),
            job.report,
        )

    def __getstate__(self) -> Job:
        """A copy makes the same events, so it needs the seed that was drawn."""
        return self._trained_job() if self._is_trained or not self._job.seed else self._job

    def _trained_job(self) -> Job:
        """It needs no files but the PDF set's, and those that a reweight card names."""
        seed, grids = self.integrate().seed, self._call(_core.generator_grids)
        return self._job._replace(
            text=None,
            model=None,
            run_card=None,
            settings=(),
            seed=seed,
            grids=grids,
            reweight_card=None,
        )

    @functools.cached_property
    def _inputs(self) -> tuple[str, Model, Options]:
        if self._job.text is not None and self._job.model is not None:
            return self._job.text, self._job.model, self._job.options
        handle, name, scheme, text, keeps_widths = _core.generator_inputs(self._handle)
        options = self._job.options._replace(tchannel_widths="keep" if keeps_widths else "zero")
        return text.strip().removeprefix("generate "), adopt(handle, name, scheme), options

    @functools.cached_property
    def process(self) -> _process.Process:
        """The matrix elements that it integrates, with a chain's tiny widths raised as there."""
        text, model, options = self._inputs
        raised = {
            f"decay {pdg}": width
            for pdg, width in _core.generator_widths(self._handle)
            if width > abs(model.particle(pdg).width)
        }
        if raised:
            model = model.freeze_widths().replace(raised)
        return _process._restore(text, model, options)

    def integrate(self) -> RunSummary:
        """The cross section, or the width of a decay. Only the first call does any work."""
        facts = self._call(_core.generator_integrate)
        self._is_trained = True
        for key in "processes", "subprocesses":
            facts[key] = tuple(map(Contribution._make, facts[key]))
        facts["variations"] = tuple(map(Variation._make, facts["variations"]))
        facts["uncertainties"] = tuple(map(Uncertainty._make, facts["uncertainties"]))
        facts["reweighted"] = tuple(map(Reweighted._make, facts["reweighted"]))
        return RunSummary(**facts)

    def events(self) -> Events:
        """All the events, in random order. Each call makes the same, as do `run` and `write`."""
        events = self._gather(Events, _core.generator_run)
        self._is_trained = True
        return events

    def run(self, handler: Callable[[Events], object]) -> RunSummary:
        """Hands the events to a function a block at a time, in constant memory."""
        self._call(_core.generator_run, on_events=lambda *block: handler(read_rows(Events, *block)))
        return self.integrate()

    def write(self, path: Path) -> RunSummary:
        """Writes them as a Les Houches file, whole or not at all. ".gz" compresses it."""
        self._call(_core.generator_write, os.fsencode(path))
        return self.integrate()

    def save(self, path: Path) -> RunSummary:
        """Trains, and writes all that `load` or the command needs besides the PDF set."""
        self._call(_core.generator_save, os.fsencode(path))
        return self.integrate()

    def report(self, path: Path) -> RunSummary:
        """Writes one HTML page with the cross sections, the convergence and distributions.

        It needs `report=True`, and makes the events unless a run has done so.
        """
        self._call(_core.generator_report, os.fsencode(path))
        return self.integrate()

    def points(self, trials: float, *, stream: int = 0) -> Points:
        """Those of about `trials` points from the trained maps that pass the cuts.

        A weight has all but |M|²: the volume, the flux, the PDFs and the unit. Draws with
        different `stream` are independent.
        """
        numbers = _whole("trials", trials, 63), _whole("stream", stream, 32)
        return self._gather(Points, _core.generator_points, *numbers)

    def _call(
        self,
        function: Callable[..., Value],
        *arguments: object,
        on_events: BlockHandler | None = None,
    ) -> Value:
        listener = Listener(self._job, on_events)
        try:
            return function(self._handle, listener, *arguments)
        finally:
            listener.bar.clear()

    def _gather(self, kind: type[Rows], function: Callable[..., None], *arguments: object) -> Rows:
        whole: dict[str, bytearray] = collections.defaultdict(bytearray)
        shape: tuple[int, int] | None = None
        weight_ids: list[str] = []

        def append(legs: int, initial: int, buffers: dict[str, bytearray], ids: list[str]) -> None:
            nonlocal shape, weight_ids
            shape, weight_ids = (legs, initial), ids
            for name, buffer in buffers.items():
                whole[name] += buffer

        self._call(function, *arguments, on_events=append)
        if shape is None:
            shape = max((len(one.pdg), one.initial_legs) for one in self.process.subprocesses)
        return read_rows(kind, *shape, whole, weight_ids)

    def __repr__(self) -> str:
        return f"<amplane.Generator {self._inputs[0]!r} in {self._inputs[1].name!r}>"


def _count_and_seed(events: float | None, seed: int | None) -> tuple[int, int]:
    count = 0 if events is None else _whole("events", events, 63) or NO_EVENTS
    return count, 0 if seed is None else _whole("seed", seed, 64)


def _list_settings(settings: Mapping[str, object] | None) -> tuple[str, ...]:
    return tuple(f"{name}={_spell(value)}" for name, value in (settings or {}).items())


def _with_weights(job: Job, reweight: Path | None, polynomial: Iterable[str] | None) -> Job:
    return job._replace(
        reweight_card=None
        if reweight is None
        else os.fsencode(reweight and os.path.abspath(reweight)),
        polynomial=None if polynomial is None else joined(polynomial),
    )


def _spell(value: object) -> str:
    """As in a run card. The str of a list would show its items' NumPy types."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_spell(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ", ".join(map(_spell, value))
    return str(value)


def _whole(name: str, value: Any, bits: int) -> int:
    """Takes 1e6 too."""
    is_whole_float = isinstance(value, float) and value.is_integer()
    number = int(value) if is_whole_float else operator.index(value)
    if not 0 <= number < 2**bits:
        raise InputError(f"{name} is {value}; it must be from 0 to under 2^{bits}")
    return number
