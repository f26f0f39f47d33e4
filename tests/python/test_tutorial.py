"""docs/tutorial.md, followed from after its installation."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from reference import ROOT

TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL, re.DOTALL | re.MULTILINE)


def rounded(text):
    return re.sub(r"\d\.\d{16}e[-+]\d+", lambda number: f"{float(number[0]):.9e}", text)


def test_each_command_prints_what_the_tutorial_shows(tmp_path):
    *inputs, _ = re.search(r"^cp -r (.*)", TUTORIAL, re.MULTILINE)[1].split()
    for path in map(ROOT.joinpath, inputs):
        (shutil.copytree if path.is_dir() else shutil.copy)(path, tmp_path / path.name)
    (script,) = blocks("python")
    (tmp_path / "ww.py").write_text(script, encoding="utf-8")
    folder = shlex.quote(str(Path(os.environ["AMPLANE"]).parent))
    preamble = f'exec 2>&1; PATH={folder}:$PATH; python() {{ {shlex.quote(sys.executable)} "$@"; }}'

    steps = re.split(r"^\$ ", "".join(blocks("console")), flags=re.MULTILINE)[1:]
    assert len(steps) >= 10
    for step in steps:
        command, shown = step.split("\n", 1)
        run = subprocess.run(
            f"{preamble}; {command}", shell=True, cwd=tmp_path, capture_output=True, check=False
        )
        printed = rounded(run.stdout.decode())
        pattern = ".*".join(map(re.escape, rounded(shown).split("...")))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {command}\n{printed}"
        assert run.returncode == ("error:" in shown)
    assert "<svg" in (tmp_path / "ww.svg").read_text(encoding="utf-8")
