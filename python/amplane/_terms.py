"""What a batch needs for polynomials and derivatives in a process's inputs."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

import numpy as np

from . import _core
from ._errors import InputError

Names = Iterable[str]


class Inputs:
    """Named inputs of one process, with what has been found out about them."""

    def __init__(self, process: _core.ProcessHandle, names: tuple[str, ...]) -> None:
        if not names:
            raise InputError("no parameters are named")
        self._process, self.names = process, names
        numbers = [_core.process_find_input(process, name) for name in names]
        self.numbers = np.array(numbers, np.int32).tobytes()
        self._polynomial: tuple[int, int] | None = None

    def polynomial(self) -> tuple[int, int]:
        """The degree, and the number of coefficients."""
        if self._polynomial is None:
            self._polynomial = _core.process_polynomial(self._process, self.numbers)
        return self._polynomial

    def monomials(self) -> list[tuple[str, ...]]:
        places = range(len(self.names), -1, -1)
        products = itertools.combinations_with_replacement(places, self.polynomial()[0])
        return [tuple(self.names[k - 1] for k in one[::-1] if k) for one in sorted(products)]


def as_names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
