"""Tree-level |M|² for any process and model, at run time.

>>> process = amplane.Process("g g > t t~ g")
>>> process(momenta)  # shape (events, legs, 4), each leg as E, px, py, pz in GeV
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
from ._model import Model, Parameter, Particle, models
from ._options import backends
from ._process import Process
from ._sample import Sample, WeightSummary
from ._subprocess import Subprocess

__all__ = [
    "HELICITY_SUM",
    "AmplaneWarning",
    "DeviceError",
    "Error",
    "EventError",
    "EventStatus",
    "InputError",
    "LimitError",
    "Model",
    "Parameter",
    "Particle",
    "Process",
    "Result",
    "Sample",
    "Subprocess",
    "UnsupportedError",
    "WeightSummary",
    "__version__",
    "backends",
    "models",
]
