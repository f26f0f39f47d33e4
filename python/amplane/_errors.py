"""The library's errors and warnings, as Python's."""

from __future__ import annotations

import inspect
import itertools
import warnings
from collections.abc import Callable, Iterator


class Error(Exception):
    """What Amplane's own exceptions derive from."""


class InputError(Error, ValueError):
    """An argument, a file, a process or a value is missing, malformed or senseless."""


class EventError(InputError):
    """An event was refused. The message counts events and legs from 1."""


class UnsupportedError(Error):
    """The request is valid, but Amplane or this machine cannot do it."""


class LimitError(Error):
    """The request is past a stated limit."""


class DeviceError(Error, RuntimeError):
    """CUDA reported an error."""


class AmplaneWarning(UserWarning):
    """Something was ignored, or filled in with a default."""


def error_type(status: int) -> type[Exception]:
    """For an amplane_status."""
    types = {3: UnsupportedError, 4: LimitError, 5: MemoryError, 6: DeviceError, 7: EventError}
    return types.get(status, InputError)


def texts(text_number: Callable[[int], str | None]) -> Iterator[str]:
    """Goes through one of the library's lists that end with null."""
    numbers = itertools.count()
    return iter(lambda: text_number(next(numbers)), None)


def warn(*messages: str) -> None:
    """Warns in the name of the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("amplane."):
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, AmplaneWarning, stacklevel=level)
