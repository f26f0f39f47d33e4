"""Models. They never change, so threads can share them and a pickle says all there is to say."""

from __future__ import annotations

import functools
import os
import uuid
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Union, get_args

from . import _core
from ._errors import InputError, texts, warn
from ._options import Widths, choose
from ._widths import Decays, read_decays, set_input

Path = Union[str, "os.PathLike[str]"]
ParameterKind = Literal["input", "derived", "fixed"]


class Parameter(NamedTuple):
    name: str
    entry: str | None  # its place in a card, as "mass 6"
    value: float | complex
    kind: ParameterKind  # "fixed" by the restriction


class Particle(NamedTuple):
    name: str
    antiname: str
    pdg: int
    mass: float
    width: float
    charge: float
    spin: int  # 2s + 1
    colour: int  # 1, 3, -3, 6, -6 or 8


class Source(NamedTuple):
    """One loading of a model. Loading it again is another, since its files may have changed."""

    name: str
    token: str
    widths: Widths = "fixed"

    def load(self) -> _core.ModelHandle:
        scheme = choose("widths", self.widths, get_args(Widths))
        return _core.model_load(os.fsencode(self.name), scheme)


class Model:
    """Particles and vertices, with one set of parameter values.

    `name` is NAME[-RESTRICTION]: "sm", a UFO folder, or the name of one in AMPLANE_MODEL_PATH.
    `card` is the path of an SLHA card or, if it has several lines, its text. `parameters` sets
    inputs after that, by name ("MT") or by entry ("mass 6"). With `widths="complex-mass"`, masses
    are complex in propagators and couplings, and MW is an input in place of Gf. A width may be
    "Auto", and then follows the other parameters.
    """

    def __init__(
        self,
        name: Path = "sm",
        *,
        card: Path | None = None,
        parameters: Mapping[str, float | str] | None = None,
        widths: Widths = "fixed",
    ) -> None:
        if isinstance(name, os.PathLike) or os.sep in name:
            name = os.path.abspath(name)  # a worker has another working directory
        source = Source(name, uuid.uuid4().hex, widths)
        self._set_up(source, source.load(), card, parameters)

    def _set_up(
        self,
        source: Source,
        handle: _core.ModelHandle,
        card: Path | None,
        parameters: Mapping[str, float | str] | None,
    ) -> None:
        if isinstance(card, str) and "\n" in card:
            _core.model_parse_card(handle, card)
        elif card is not None:
            _core.model_read_card(handle, os.fsencode(card))
        for name, value in (parameters or {}).items():
            set_input(handle, name, value)
        self._source, self._handle = source, handle
        warn(*texts(functools.partial(_core.model_warning, handle)))

    def replace(
        self, parameters: Mapping[str, float | str] | None = None, *, card: Path | None = None
    ) -> Model:
        """The same model with other values. This is cheap: nothing is loaded again."""
        model = Model.__new__(Model)
        model._set_up(self._source, _core.model_copy(self._handle), card, parameters)
        return model

    def freeze_widths(self) -> Model:
        """The same model with numbers for its automatic widths, which then follow nothing."""
        model = self.replace()
        _core.model_freeze_widths(model._handle)
        return model

    def decays(self, particle: str | int, *, bodies: int = 4) -> Decays:
        """Its width and branching ratios at tree level, for decays of at most so many bodies."""
        return read_decays(self._handle, self.particle(particle).pdg, bodies)

    @functools.cached_property
    def auto_widths(self) -> dict[str, str]:
        """The automatic widths, as `parameters` would set them."""
        count, _ = _core.model_counts(self._handle)
        found = (_core.model_parameter(self._handle, k) for k in range(count))
        return {facts[0]: f"Auto:{facts[-1]}" for facts in found if facts[-1]}

    @property
    def name(self) -> str:
        return self._source.name

    @property
    def widths(self) -> Widths:
        return self._source.widths

    @functools.cached_property
    def card(self) -> str:
        """The values in use, as the text of a card."""
        return _core.model_write_card(self._handle)

    @property
    def parameters(self) -> dict[str, Parameter]:
        count, _ = _core.model_counts(self._handle)
        found = (_parameter(*_core.model_parameter(self._handle, k)[:-1]) for k in range(count))
        return {parameter.name: parameter for parameter in found}

    def parameter(self, name: str) -> Parameter:
        """By name or by card entry, in any letter case."""
        return _parameter(*_core.model_parameter(self._handle, 0, name)[:-1])

    @functools.cached_property
    def particles(self) -> tuple[Particle, ...]:
        """Antiparticles are listed apart from their particles."""
        _, count = _core.model_counts(self._handle)
        return tuple(Particle(*_core.model_particle(self._handle, k)) for k in range(count))

    def particle(self, key: str | int) -> Particle:
        """By name or by PDG code."""
        for particle in self.particles:
            if (
                particle.name.lower() == key.lower()
                if isinstance(key, str)
                else particle.pdg == key
            ):
                return particle
        raise InputError(f"the model {self.name} has no particle {key!r}")

    def __repr__(self) -> str:
        return f"<amplane.Model {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._source, self.card, *self.auto_widths.items())


def adopt(handle: _core.ModelHandle, name: bytes, scheme: int) -> Model:
    """One that the library has loaded by itself."""
    model = Model.__new__(Model)
    source = Source(os.fsdecode(name), uuid.uuid4().hex, get_args(Widths)[scheme])
    model._set_up(source, handle, None, None)
    return model


def as_model(
    model: Model | Path,
    card: Path | None,
    parameters: Mapping[str, float | str] | None,
    widths: Widths | None = None,
) -> Model:
    if not isinstance(model, Model):
        return Model(model, card=card, parameters=parameters, widths=widths or "fixed")
    if widths not in (None, model.widths):
        raise InputError(f"the model was loaded with widths={model.widths!r}, not {widths!r}")
    return model.replace(parameters, card=card) if card is not None or parameters else model


def models() -> dict[str, list[str]]:
    """The models that are found by their name alone, each with its restrictions."""
    found: dict[str, list[str]] = {}
    for name, restriction in _core.model_list():
        found.setdefault(os.fsdecode(name), []).append(os.fsdecode(restriction))
    return found


def _parameter(name: str, entry: str | None, real: float, imaginary: float, kind: int) -> Parameter:
    value = complex(real, imaginary) if imaginary else real
    return Parameter(name, entry, value, get_args(ParameterKind)[kind])


@functools.lru_cache(maxsize=8)
def _load(source: Source) -> _core.ModelHandle:
    return source.load()


@functools.lru_cache(maxsize=64)
def _restore(source: Source, card: str, *auto_widths: tuple[str, str]) -> Model:
    """Remembered, since a worker is sent the same model with every task."""
    model = Model.__new__(Model)
    model._source, model._handle = source, _core.model_copy(_load(source))
    _core.model_parse_card(model._handle, card)
    for name, value in auto_widths:
        set_input(model._handle, name, value)
    return model
