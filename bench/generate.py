#!/usr/bin/env python3
"""Times `amplane generate` from start to exit, with its training and its file, and prints a table.

The processes need MadGraph's default PDF set: see docs/pdfs.md.
"""

from __future__ import annotations

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from run import hardware, markdown_table, note, output_of, scientific

HALF_HT = ["ptj=30", "dynamical_scale_choice=3"]
Z_WINDOW = ["mmll=66", "mmllmax=116"]
NO_LEPTON_CUTS = ["ptl=0", "etal=-1", "drll=0", "drjl=0"]
Z_JETS = "p p > e+ e-; p p > e+ e- j; p p > e+ e- j j"

# Each has its process, and the run card's entries that differ from the defaults.
CASES = {
    "t t~": ("p p > t t~", []),
    "t t~ j": ("p p > t t~ j", HALF_HT),
    "t t~, decayed": (
        "p p > t t~, (t > b w+, w+ > e+ ve), (t~ > b~ w-, w- > j j)",
        ["dynamical_scale_choice=4"],
    ),
    "w+ w+ j j": ("p p > w+ w+ j j QCD=0", HALF_HT),
    "g g > t t~ g g": ("g g > t t~ g g", ["ptj=30", "fixed_scale=173"]),
    "e+ e- j j": ("p p > e+ e- j j", HALF_HT + Z_WINDOW),
    "e+ ve j j": ("p p > e+ ve j j", HALF_HT),
    "e+ e- + 0-2 j, MLM": (Z_JETS, ["xqcut=19", "mmll=50"]),
}
MANY_JETS = {
    "Z + 4 jets": ("p p > e+ e- j j j j", HALF_HT + Z_WINDOW + NO_LEPTON_CUTS),
    "Z + 5 jets": ("p p > e+ e- j j j j j", HALF_HT + Z_WINDOW + NO_LEPTON_CUTS),
    "t t~ + 4 jets": ("p p > t t~ j j j j", HALF_HT),
}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def generate(options: argparse.Namespace, *words: str | Path) -> dict[str, Any]:
    flags = [f"--backend={options.backend}", f"--threads={options.threads}", "--json"]
    before = cpu_seconds()
    result: dict[str, Any] = json.loads(output_of(options.amplane, "generate", *words, *flags))
    return result | {"cpu_seconds": cpu_seconds() - before}


def measure(name: str, options: argparse.Namespace, folder: Path) -> dict[str, Any]:
    process, settings = (CASES | MANY_JETS)[name]
    job: list[str | Path] = [process, "--seed=1", f"--overweight={options.overweight}"]
    job += [f"--set={setting}" for setting in settings + options.set]
    row: dict[str, Any] = {"process": name}
    if options.train_for:
        grids = folder / "trained.grids"
        training = f"--train-for={options.train_for}", "--events=0", "--save-grids", grids
        row["training_seconds"] = generate(options, *job, *training)["seconds"]
        job = [grids, "--seed=2"]
    result = generate(options, *job, f"--events={options.events}", "-o", folder / options.file)
    is_one_core = options.threads == 1 and options.backend != "cuda"
    seconds = result["cpu_seconds" if is_one_core else "seconds"]
    keys = "cross_section", "error", "efficiency", "overweight", "threads", "backend"
    return (
        row | {key: result[key] for key in keys} | {"events_per_second": options.events / seconds}
    )


def table_row(row: dict[str, Any]) -> dict[str, str]:
    cells = {
        "Process": row["process"],
        "Cross section, pb": f"{row['cross_section']:.4g} ± {row['error']:.1g}",
        "Efficiency": f"{row['efficiency']:.0%}",
        "Overweight": f"{row['overweight']:.2%}",
        "Events/s": scientific(row["events_per_second"]),
    }
    if "training_seconds" in row:
        cells["Training, s"] = f"{row['training_seconds']:.0f}"
    if "madevent" in row:
        cells["Ratio"] = f"{row['events_per_second'] / row['madevent']['events_per_second']:.0f}"
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("amplane", help="the command to time")
    add("--events", type=int, default=1_000_000)
    add("--overweight", type=float, default=0.01, help="the default is MadEvent's")
    add("--backend", default="auto")
    add("--threads", type=int, default=1, help="one core is timed by its CPU time")
    add("--file", default="events.lhe", help="its name in a temporary folder; .gz compresses it")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="for every case")
    add("--many-jets", action="store_true", help="take the processes that want a GPU")
    add("--only", default="", metavar="REGEX", help="take the cases whose names match")
    add("--train-for", type=int, metavar="N", help="time the training apart from the events")
    add("--madevent", type=Path, metavar="JSON", help="its events per CPU second, by case")
    add("-o", "--output", type=Path, metavar="JSON", help="for chart.py")
    options = parser.parse_args()

    rates = json.loads(options.madevent.read_text()) if options.madevent else {}
    rows = []
    for name in MANY_JETS if options.many_jets else CASES:
        if re.search(options.only, name):
            with tempfile.TemporaryDirectory() as folder:
                rows.append(measure(name, options, Path(folder)))
            if name in rates:
                rows[-1]["madevent"] = {"events_per_second": rates[name]}
            note(f"{name}: {rows[-1]['events_per_second']:.3g} unweighted events/s")
    machine = hardware(options.backend == "cuda")
    if options.output:
        options.output.write_text(json.dumps({"hardware": machine, "results": rows}, indent=1))
    setting = f"{options.events} events, threads: {options.threads}"
    print(f"{machine}, {setting}\n\n{markdown_table([table_row(row) for row in rows])}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.stderr)
