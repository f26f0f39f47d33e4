import os
import subprocess

import pytest


@pytest.fixture
def toy_protons(tmp_path_factory, monkeypatch):
    """Installs a small PDF set, and gives the run card's entry for it."""
    if "WRITE_TOY_PDF" not in os.environ:
        pytest.skip("WRITE_TOY_PDF names the program that writes the toy PDF set")
    folder = tmp_path_factory.mktemp("pdfs")
    subprocess.run([os.environ["WRITE_TOY_PDF"], folder, "Toy", "990000"], check=True)
    monkeypatch.setenv("LHAPDF_DATA_PATH", str(folder))
    return {"lhaid": 990000}
