#!/usr/bin/env python3
"""Times Amplane on a fixed list of processes, and CUDACPP beside it if that is given.

Prints a Markdown table, and saves the figures as JSON for chart.py. Each figure is the best
iteration of several rounds. The contenders take turns, so that a machine whose speed drifts treats
them alike.
"""

from __future__ import annotations

import argparse
import json
import platform
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Case:
    process: str
    cudacpp_name: str = ""  # as its check program prints it
    model: str = "sm"


CASES = (
    Case("e+ e- > mu+ mu-", "SM_EPEM_MUPMUM"),
    Case("g g > t t~", "SM_GG_TTX"),
    Case("g g > t t~ g", "SM_GG_TTXG"),
    Case("g g > t t~ g g", "SM_GG_TTXGG"),
    Case("g g > t t~ g g g", "SM_GG_TTXGGG"),
    Case("g g > t t~ g g g g"),
    Case("g g > g g g g"),
    Case("u u~ > e+ e- g g g"),
    Case("u d~ > e+ ve g g g"),
    Case("u u~ > u u~ g g"),
    Case("u d > u d w+ w- QCD=0"),
    Case("g g > t1 t1~", "MSSM_SLHA2_GG_T1T1X", "MSSM_SLHA2"),
    Case("g g > t t~ g NP<=1", model="SMEFTsim_topU3l_MwScheme_UFO-massless"),
)


def output_of(*command: object, directory: Path | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=directory, capture_output=True, text=True, check=True).stdout


def search(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    if not match:
        raise ValueError(f"no line matches {pattern!r} in:\n{text}")
    return match[1]


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Cudacpp:
    """One build of CUDACPP's check program, which is run in its process's P1_* directory."""

    def __init__(self, executable: Path, directory: Path) -> None:
        self.executable = executable.resolve()
        self.directory = directory
        self.events = 32
        report = self.run(self.events, 1)
        self.name = search(r"^Process\s*= SIGMA_(\w+)_[A-Z]+ ", report)
        self.on_gpu = search(r"^Process\s*= \w+_([A-Z]+) ", report) != "CPP"
        self.precision = search(r"^FP precision\s*= (\w+)", report).lower()

    def run(self, events: int, iterations: int) -> str:
        threads = min(events, 256)
        grid = events // threads, threads, iterations
        return output_of(self.executable, "-p", *grid, directory=self.directory)

    def best_seconds(self, events: int, iterations: int) -> float:
        """Of the matrix element alone: on a GPU, with the data on the device."""
        report = self.run(events, iterations)
        return float(search(r"^\[Min,Max\]TimeInMECalcOnly\s*= \[ *(\S+)", report))

    def tune(self) -> None:
        """Finds the batch size at which it is fastest."""
        self.rate = 0.0
        for power in range(12, 22) if self.on_gpu else range(5, 16, 2):
            seconds = self.best_seconds(2**power, 3)
            if 2**power / seconds > self.rate:
                self.events, self.rate = 2**power, 2**power / seconds
            if seconds > 0.2:
                break

    def measure(self, seconds: float) -> dict[str, Any]:
        iterations = min(max(3, round(seconds * self.rate / self.events)), 1000)
        # It draws its points on the host, which can take far longer than the GPU's work.
        iterations = min(iterations, max(3, 2**22 // self.events))
        return {
            "variant": self.executable.name,
            "precision": self.precision,
            "events": self.events,
            "events_per_second": self.events / self.best_seconds(self.events, iterations),
        }


def find_peers(groups: list[list[Path]], on_gpu: bool) -> list[Cudacpp]:
    peers = []
    for directory, *executables in groups:
        for executable in executables:
            try:
                peer = Cudacpp(executable, directory)
            except subprocess.CalledProcessError as error:
                note(f"left out, as it does not run here: {error}")
                continue
            if peer.on_gpu != on_gpu or all(peer.name != case.cudacpp_name for case in CASES):
                sys.exit(f"{executable} is for another kind of device, or an unlisted process")
            peers.append(peer)
    return peers


def has_model(amplane: Path, model: str) -> bool:
    command = [str(amplane), "info", "--model", model]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def measure_amplane(case: Case, options: argparse.Namespace) -> Any:
    flags = [f"--{name}={getattr(options, name)}" for name in ("backend", "precision", "threads")]
    command = "bench", case.process, "--model", case.model, "--seconds", options.seconds, "--json"
    return json.loads(output_of(options.amplane, *command, *flags))


def fastest(results: list[dict[str, Any]]) -> dict[str, Any]:
    return max(results, key=lambda result: result["events_per_second"])


def measure_case(case: Case, peers: list[Cudacpp], options: argparse.Namespace) -> dict[str, Any]:
    for peer in peers:
        peer.tune()
    ours, theirs = [], []
    for _ in range(options.rounds):
        ours.append(measure_amplane(case, options))
        theirs += [peer.measure(options.seconds) for peer in peers]

    row = fastest(ours) | {"model": case.model}
    row["plan_seconds"] = min(result["plan_seconds"] for result in ours)
    if "host_events_per_second" in row:
        row["host_events_per_second"] = max(result["host_events_per_second"] for result in ours)
    info = output_of(options.amplane, "info", case.process, "--model", case.model)
    row["operations"] = float(search(r"^\s*operations\s+(\S+)", info))
    if theirs:
        row["cudacpp"] = fastest(theirs)
    return row


def hardware(on_gpu: bool) -> str:
    if on_gpu:
        return output_of("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").splitlines()[0]
    name = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return name[1] if name else platform.machine()


def scientific(number: float) -> str:
    return re.sub(r"e\+?0?", "e", f"{number:.2e}")


def cells(row: dict[str, Any]) -> dict[str, str]:
    rate = row["events_per_second"]
    model = "" if row["model"] == "sm" else f" ({row['model'].split('_')[0]})"
    result = {
        "Process": f"`{row['process']}`{model}",
        "Plan, s": f"{row['plan_seconds']:.2g}",
        "Operations an event": scientific(row["operations"]),
        "GFLOP/s": f"{row['operations'] * rate / 1e9:.1f}",
        "Events/s": scientific(rate),
    }
    if "host_events_per_second" in row:
        result["Host to host"] = scientific(row["host_events_per_second"])
    if "cudacpp" in row:
        result["CUDACPP"] = scientific(row["cudacpp"]["events_per_second"])
        result["Ratio"] = f"{rate / row['cudacpp']['events_per_second']:.1f}"
    return result


def markdown_table(rows: list[dict[str, str]]) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, ["---"] + ["--:"] * (len(columns) - 1)]
    lines += [[row.get(column, "") for column in columns] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("amplane", help="the command to time")
    add("-o", "--output", type=Path, help="the JSON file to write")
    add("--backend", default="auto")
    add("--precision", default="double")
    add("--threads", type=int, default=1)
    add("--rounds", type=int, default=3)
    add("--seconds", type=float, default=1.0, help="of each contender in each round")
    add("--only", type=re.compile, default="", metavar="REGEX", help="the processes that match")
    add(
        "--cudacpp",
        type=Path,
        nargs="+",
        action="append",
        default=[],
        metavar=("DIRECTORY", "EXECUTABLE"),
        help="a P1_* directory and builds of its check program; the fastest counts; may repeat",
    )
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    on_gpu = options.backend == "cuda"
    peers = find_peers(options.cudacpp, on_gpu)
    rows: list[dict[str, Any]] = []
    version = output_of(options.amplane, "--version").strip()
    report = {"version": version, "hardware": hardware(on_gpu), "results": rows}
    for case in CASES:
        if not options.only.search(case.process):
            continue
        if not has_model(options.amplane, case.model):
            note(f"{case.process}: left out, as {case.model} is not in AMPLANE_MODEL_PATH")
            continue
        rivals = [peer for peer in peers if peer.name == case.cudacpp_name]
        rows.append(measure_case(case, rivals, options))
        note(f"{case.process}: {scientific(rows[-1]['events_per_second'])} events/s")
        if options.output:
            options.output.write_text(json.dumps(report, indent=1) + "\n")
    if not rows:
        sys.exit("no process was measured")

    setting = "{backend}, {precision} precision, threads: {threads}".format_map(rows[0])
    print(f"{report['hardware']}, {setting}\n\n{markdown_table([cells(row) for row in rows])}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure}\n{failure.stderr}")
