"""MadGraph's values, from tests/data."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

import amplane

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"


class Reference:
    def __init__(self, name: str) -> None:
        path = DATA / "reference" / f"{name}.ref"
        header = dict(re.findall(r"^# ([\w-]+): (.*)", path.read_text(), re.MULTILINE))
        rows = np.loadtxt(path)
        self.text, self.card = header["process"], path.parent / header["card"]
        self.momenta = rows[:, :-1].reshape(len(rows), -1, 4).copy()
        self.values = rows[:, -1]

    def process(self, model: Any = "sm", **options: Any) -> amplane.Process:
        return amplane.Process(self.text, model, card=self.card, **options)

    def check(self, values: Any, tolerance: float = 1e-10) -> None:
        np.testing.assert_allclose(values, self.values, rtol=tolerance)


def run_script(path: str, *arguments: object) -> str:
    command = [sys.executable, str(ROOT / path), *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
