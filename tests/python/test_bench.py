import json
import os
from xml.etree import ElementTree

import pytest

from reference import run_script

# Prints what run.py reads of CUDACPP's check program, for a given time an event.
PEER = """#!/bin/sh
echo "Process = SIGMA_SM_GG_TTX_CPP [gcc]"
echo "FP precision = DOUBLE (NaN/abnormal=0, zero=0)"
echo "[Min,Max]TimeInMECalcOnly = [ $(($2 * $3 * {microseconds}))e-6 , 99 ] sec"
"""


def test_the_fastest_peer_reaches_the_table_and_the_chart(tmp_path):
    peers = {tmp_path / "slow": 50, tmp_path / "fast": 20}
    for path, microseconds in peers.items():
        path.write_text(PEER.format(microseconds=microseconds))
        path.chmod(0o755)
    report, chart = tmp_path / "report.json", tmp_path / "chart.svg"
    options = "--only", "t t~$", "--rounds=1", "--seconds=0.01", "--cudacpp", tmp_path, *peers
    table = run_script("bench/run.py", os.environ.get("AMPLANE", "amplane"), "-o", report, *options)
    (row,) = json.loads(report.read_text())["results"]
    assert row["cudacpp"]["variant"] == "fast"
    assert row["cudacpp"]["events_per_second"] == pytest.approx(5e4)
    ratio = f"{row['events_per_second'] / row['cudacpp']['events_per_second']:.1f}"
    assert f"| 5.00e4 | {ratio} |" in table

    run_script("bench/chart.py", report, "-o", chart)
    text = "".join(ElementTree.parse(chart).getroot().itertext())
    times = row["events_per_second"] / row["cudacpp"]["events_per_second"]
    assert f"{ratio if times < 100 else int(round(times, -1))}×" in text


def test_madevents_rates_reach_the_table_and_the_chart(tmp_path, toy_protons):
    rates, report, chart = tmp_path / "rates.json", tmp_path / "report.json", tmp_path / "chart.svg"
    rates.write_text('{"t t~": 10}')
    options = "--only=^t t~$", "--events=500", "--train-for=500", "--madevent", rates, "-o", report
    options += ("--set=lhaid=990000",)
    table = run_script("bench/generate.py", os.environ.get("AMPLANE", "amplane"), *options)
    (row,) = json.loads(report.read_text())["results"]
    assert f"| {row['events_per_second'] / 10:.0f} |" in table
    assert row["training_seconds"] > 0

    run_script("bench/chart.py", report, "-o", chart)
    assert "against MadEvent" in "".join(ElementTree.parse(chart).getroot().itertext())
