"""Imports, converts and calls from Python, beside tosa-converter-for-tflite."""

import statistics
import subprocess
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .measure import Bench, Failed, find_models, heading, row


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", type=Path, help=".tflite files, or folders of them")
    parser.add_argument("--ours", required=True, help="a Python with both of our wheels")
    parser.add_argument("--peer", required=True, help="a Python with tosa-converter-for-tflite")


def _time(bench: Bench, python: str, *what: str) -> float | None:
    """The best of several new processes, or None if it fails."""
    command = [python, "-I", str(Path(__file__).with_name("python_timer.py")), *what]
    times = []
    for _ in range(bench.repeats):
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            return None
        times.append(float(done.stdout))
    return min(times)


def run(bench: Bench, args: Namespace) -> None:
    heading("what", "ms")
    for label, python, *what in [
        ("`import tosa_opt`, with NumPy", args.ours, "import", "tosa_opt"),
        ("`import numpy` alone", args.ours, "import", "numpy"),
        ("importing the peer", args.peer, "import", "tosa_converter_for_tflite"),
        ("one call of a tiny model", args.ours, "call"),
    ]:
        if (seconds := _time(bench, python, *what)) is None:
            raise Failed(f"{python} fails at {label}")
        row(label, f"{1000 * seconds:.3g}")

    ratios = []
    for model in find_models(args.models):
        ours, theirs = (_time(bench, py, "conversion", str(model)) for py in (args.ours, args.peer))
        if ours is None:
            print(f"\ntosa-opt fails on {model.stem}.")
        elif theirs:
            ratios.append(theirs / ours)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nRatio on {len(ratios)} models: mean {mean:.1f}, least {min(ratios):.1f}.")
