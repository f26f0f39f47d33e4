#!/usr/bin/env python3
"""Times `amplane generate` from start to exit, with its training and its file, and prints a table.

The processes need MadGraph's default PDF set: see docs/pdfs.md.
"""

from __future__ import annotations

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from run import hardware, markdown_table, note, output_of, scientific

# The run card's entries that differ from the defaults.
SETTINGS = {
    "p p > t t~": [],
    "p p > t t~ j": ["ptj=30"],
    "p p > e+ e- j j": ["ptj=30", "mmll=66", "mmllmax=116"],
    "g g > t t~ g g": ["ptj=30", "fixed_scale=173"],
}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(process: str, options: argparse.Namespace) -> dict[str, str]:
    names = "events", "overweight", "backend", "threads"
    flags = [f"--{name}={getattr(options, name)}" for name in names]
    flags += [f"--set={setting}" for setting in SETTINGS[process]]
    before = cpu_seconds()
    with tempfile.TemporaryDirectory() as folder:
        command = "generate", process, "--seed=1", "--json", "-o", Path(folder, options.file)
        result = json.loads(output_of(options.amplane, *command, *flags))
    return {
        "Process": f"`{process}`",
        "Cross section, pb": f"{result['cross_section']:.4g} ± {result['error']:.1g}",
        "Efficiency": f"{result['efficiency']:.0%}",
        "Events/s": scientific(result["events"] / result["seconds"]),
        "Events/CPU s": scientific(result["events"] / (cpu_seconds() - before)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("amplane", help="the command to time")
    add("--events", type=int, default=1_000_000)
    add("--overweight", type=float, default=0.01, help="the default is MadEvent's")
    add("--backend", default="auto")
    add("--threads", type=int, default=1)
    add("--file", default="events.lhe", help="its name in a temporary folder; .gz compresses it")
    options = parser.parse_args()

    rows = []
    for process in SETTINGS:
        rows.append(measure(process, options))
        note(f"{process}: {rows[-1]['Events/s']} unweighted events/s")
    setting = (
        f"{options.events} events, overweight {options.overweight}, threads: {options.threads}"
    )
    print(f"{hardware(options.backend == 'cuda')}, {setting}\n\n{markdown_table(rows)}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.stderr)
