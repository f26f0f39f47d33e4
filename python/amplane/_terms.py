"""What a batch needs to know for polynomials, derivatives and single diagrams."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable

import numpy as np

from . import _core
from ._arrays import Array
from ._batch import Batch

Names = Iterable[str]


class Terms:
    """Asks one process, and remembers the answers that take some planning."""

    def __init__(self, process: _core.ProcessHandle) -> None:
        self._process = process
        self._polynomials: dict[bytes, tuple[int, int]] = {}
        self._diagrams: dict[int, Array] = {}

    def _inputs(self, names: Names) -> bytes:
        numbers = [_core.process_find_input(self._process, name) for name in _listed(names)]
        return np.array(numbers, np.int32).tobytes()

    def _degree_and_size(self, inputs: bytes) -> tuple[int, int]:
        if inputs not in self._polynomials:
            self._polynomials[inputs] = _core.process_polynomial(self._process, inputs)
        return self._polynomials[inputs]

    def add_polynomial(self, batch: Batch, names: Names) -> None:
        batch.settings["inputs"] = inputs = self._inputs(names)
        batch.settings["polynomial_degree"], batch.extents["c"] = self._degree_and_size(inputs)
        batch.add_output("polynomial")

    def add_gradient(self, batch: Batch, names: Names) -> None:
        names = _listed(names)
        batch.settings["inputs"], batch.extents["i"] = self._inputs(names), len(names)
        batch.add_output("gradient")

    def add_diagram_values(
        self, batch: Batch, subprocess: int, groups: Iterable[int] | None
    ) -> None:
        if groups is None:
            batch.extents["d"] = len(self.diagrams(subprocess))
        else:
            columns = np.array([operator.index(group) for group in groups], np.int32)
            batch.settings["diagram_groups"] = columns.tobytes()
            batch.extents["d"] = int(columns.max(initial=-1)) + 1
        batch.add_output("diagram_values")

    def monomials(self, names: Names) -> list[tuple[str, ...]]:
        names = _listed(names)
        degree, _ = self._degree_and_size(self._inputs(names))
        products = itertools.combinations_with_replacement(range(len(names), -1, -1), degree)
        return [tuple(names[k - 1] for k in one[::-1] if k) for one in sorted(products)]

    def diagrams(self, subprocess: int) -> Array:
        if subprocess not in self._diagrams:
            count, rows = _core.process_diagrams(self._process, subprocess)
            propagators = np.frombuffer(rows, np.uint32)
            self._diagrams[subprocess] = propagators.reshape(count, len(propagators) // count)
        return self._diagrams[subprocess]


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
