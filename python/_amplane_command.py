"""Starts the program in the package. It lies outside, so that NumPy need not be imported first."""

import os
import signal
import sys


def main() -> None:
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "amplane", "bin", "amplane")
    os.execv(program, ["amplane", *sys.argv[1:]])
