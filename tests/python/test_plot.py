import re

import numpy as np
import pytest

import amplane
from reference import run_script


def cross_section(z_mass):
    """The total of e- e+ > mu- mu+ at 250 GeV, from the photon's and the Z's couplings."""
    model = amplane.Model(parameters={"MZ": z_mass})
    sw2, alpha, width = (model.parameter(name).value for name in ("sw2", "aEW", "WZ"))
    s, vector, axial = 250.0**2, 2 * sw2 - 0.5, -0.5
    z = s / complex(s - z_mass**2, z_mass * width) / (4 * sw2 * (1 - sw2))
    shape = 1 + 2 * vector**2 * z.real + (vector**2 + axial**2) ** 2 * abs(z) ** 2
    return 4 * np.pi * alpha**2 / (3 * s) * shape * 3.893794e8


def test_the_example_plots_the_analytic_cross_sections(tmp_path):
    output = run_script("examples/engine/plot_reweighting.py", tmp_path / "plot.png")
    totals = [float(total) for total in re.findall(r"(\S+) pb", output)]
    assert totals == pytest.approx([cross_section(91.188), cross_section(200)], rel=0.01)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
