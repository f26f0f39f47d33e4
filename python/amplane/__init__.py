"""Tree-level |M|², cross sections and events for any process and model, at run time.

>>> process = amplane.Process("g g > t t~ g")
>>> process(momenta)  # shape (events, legs, 4), each leg as E, px, py, pz in GeV
>>> amplane.Generator("e+ e- > t t~", events=1000).events()
"""

from ._batch import HELICITY_SUM, EventStatus, Result
from ._core import version as __version__
from ._errors import (
    AmplaneWarning,
    DeviceError,
    Error,
    EventError,
    InputError,
    LimitError,
    UnsupportedError,
)
from ._events import Candidates, Events, Points
from ._generator import Generator
from ._model import Model, Parameter, Particle, models
from ._options import backends
from ._process import Process
from ._report import Contribution, Reweighted, RunSummary, Uncertainty, Variation
from ._sample import Coefficients, Sample, WeightSummary
from ._subprocess import Subprocess
from ._widths import DecayChannel, Decays

__all__ = [
    "HELICITY_SUM",
    "AmplaneWarning",
    "Candidates",
    "Coefficients",
    "Contribution",
    "DecayChannel",
    "Decays",
    "DeviceError",
    "Error",
    "EventError",
    "EventStatus",
    "Events",
    "Generator",
    "InputError",
    "LimitError",
    "Model",
    "Parameter",
    "Particle",
    "Points",
    "Process",
    "Result",
    "Reweighted",
    "RunSummary",
    "Sample",
    "Subprocess",
    "Uncertainty",
    "UnsupportedError",
    "Variation",
    "WeightSummary",
    "__version__",
    "backends",
    "models",
]
