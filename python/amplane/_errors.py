"""The library's errors and warnings, as Python's."""

from __future__ import annotations

import inspect
import itertools
import logging
import os
import warnings
from collections.abc import Callable, Iterator


class Error(Exception):
    """What Amplane's own exceptions derive from.

    The attributes hold the parts of the message, and are None where it has no such part.
    """

    file: str | None = None
    line: int | None = None  # from 1
    event: int | None = None  # from 1, in the batch or in the event file
    remedy: str | None = None  # the argument that might cure it, such as "model"
    _cause: str | None = None

    @property
    def cause(self) -> str:
        """The message without its place, event and advice."""
        return str(self) if self._cause is None else self._cause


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


# For each amplane_remedy: the argument, and the advice.
REMEDIES = {
    1: ("model", "model= names another"),
    2: ("model", "use model='sm-ckm'"),
    3: ("process", "process= names the process"),
    4: ("parameters", "see card=, parameters= and off_shell='keep'"),
    5: ("off_shell", "see off_shell="),
    6: ("off_shell", "off_shell='keep' uses their momenta all the same"),
    7: ("helicity", "see helicity='sum'"),
    8: ("replace_weights", "or pass replace_weights=True"),
}


def from_library(
    status: int, message: bytes, parts: tuple[int, int, int], line: int, event: int, remedy: int
) -> Exception:
    """The exception for the members of an amplane_error."""
    text = message.decode(errors="replace")
    if status == 5:
        return MemoryError(text)
    types = {3: UnsupportedError, 4: LimitError, 6: DeviceError, 7: EventError}
    argument, advice = REMEDIES.get(remedy, (None, None))
    error = types.get(status, InputError)(f"{text} ({advice})" if advice else text)
    cause_start, file_start, file_length = parts
    error._cause = message[cause_start:].decode(errors="replace")
    error.file = os.fsdecode(message[file_start : file_start + file_length]) or None
    error.line, error.event, error.remedy = line or None, event or None, argument
    return error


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


def report_notice(is_warning: int, text: bytes) -> None:
    report = warn if is_warning else logging.getLogger("amplane").info
    report(text.decode(errors="replace"))
