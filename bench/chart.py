#!/usr/bin/env python3
"""Draws Amplane's speed against a peer's as SVG, with a panel for each JSON file.

The files are all from run.py, against CUDACPP, or all from generate.py, against MadEvent.
"""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

WIDTH, ROW, HEADING = 760, 34, 34
BARS_LEFT, BARS_WIDTH, BAR = 150, 430, 12
OURS, THEIRS = "#1f6fb2", "#a9b1b8"
SUBJECTS = {"CUDACPP": "Matrix elements", "MadEvent": "Unweighted events"}


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR}" fill="{colour}"/>'


def rate_label(rate: float) -> str:
    rate = float(f"{rate:.2g}")
    thousands = min(max(int(math.log10(rate)) // 3, 0), 3)
    return f"{rate / 1000**thousands:g} {('', 'k', 'M', 'G')[thousands]}".strip()


def peers_rate(row: dict[str, Any]) -> float:
    return float((row.get("cudacpp") or row["madevent"])["events_per_second"])


def ratio(row: dict[str, Any]) -> float:
    return float(row["events_per_second"]) / peers_rate(row)


def draw_row(row: dict[str, Any], y: float, unit: float) -> Iterator[str]:
    """Bars are relative to the peer's, which is `unit` long."""
    ours = unit * ratio(row)
    yield text(BARS_LEFT - 10, y + 17, row["process"].replace(">", "→"), 'text-anchor="end"')
    yield box(BARS_LEFT, y, ours, OURS)
    yield box(BARS_LEFT, y + BAR + 1, unit, THEIRS)
    times = f"{ratio(row):.1f}" if ratio(row) < 100 else f"{round(ratio(row), -1):.0f}"
    label = f"{times}×, {rate_label(row['events_per_second'])} events/s"
    yield text(BARS_LEFT + ours + 6, y + 11, label, f'fill="{OURS}" font-weight="bold"')
    label = rate_label(peers_rate(row))
    yield text(BARS_LEFT + unit + 6, y + 24, label, 'fill="#57606a" font-size="11"')


def heading(report: dict[str, Any]) -> str:
    first = report["results"][0]
    cores = "one core" if first["threads"] == 1 else f"{first['threads']} threads"
    backend = first["backend"].upper()
    where = "data on the device" if backend == "CUDA" else f"{cores}, {backend}"
    return f"{report['hardware']}, {where}, {first.get('precision', 'double')} precision"


def draw(reports: list[dict[str, Any]]) -> str:
    peer = "MadEvent" if any("madevent" in row for row in reports[0]["results"]) else "CUDACPP"
    panels = [[row for row in report["results"] if peer.lower() in row] for report in reports]
    if not all(panels):
        sys.exit("each file needs a peer's figures: see run.py --cudacpp, generate.py --madevent")
    unit = BARS_WIDTH / max(1.0, *(ratio(row) for rows in panels for row in rows))

    shapes = [box(BARS_LEFT, 14, BAR, OURS), text(BARS_LEFT + 18, 25, "Amplane")]
    shapes += [box(BARS_LEFT + 95, 14, BAR, THEIRS), text(BARS_LEFT + 113, 25, peer)]
    y = 32
    for report, rows in zip(reports, panels):
        shapes.append(text(BARS_LEFT, y + 22, heading(report), 'font-weight="bold"'))
        y += HEADING
        for row in rows:
            shapes += draw_row(row, y, unit)
            y += ROW
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 6}" '
        f'viewBox="0 0 {WIDTH} {y + 6}" font-family="sans-serif" font-size="13" fill="#1f2328">',
        f"<title>{SUBJECTS[peer]} a second: Amplane against {peer}</title>",
        '<rect width="100%" height="100%" rx="6" fill="white"/>',
    )
    return "\n".join([*opening, *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, nargs="+", metavar="JSON")
    parser.add_argument("-o", "--output", type=Path, default=Path("docs/speed.svg"))
    options = parser.parse_args()
    svg = draw([json.loads(path.read_text()) for path in options.reports])
    options.output.write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
