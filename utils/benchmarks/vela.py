"""Vela's estimates for each model through TOSA, over those from the .tflite."""

import argparse
import statistics
from pathlib import Path

from consumers.tools import Failure, compare_estimates

from .measure import Bench

_TARGETS = ("ethos-u85", "ethos-u55")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("models", type=Path, nargs="+", help=".tflite files of integers only")
    parser.add_argument("--options", default="", help="for the pipeline, such as approximate")


def run(bench: Bench, args: argparse.Namespace) -> None:
    print("| model | U85 cycles | U85 SRAM | U55 cycles | U55 SRAM |\n|---|---|---|---|---|")
    columns: list[list[float]] = [[] for _ in range(2 * len(_TARGETS))]
    for model in args.models:
        cells = []
        for index, target in enumerate(_TARGETS):
            try:
                ratios = compare_estimates(model, target, bench.scratch, args.options)
            except Failure as failure:
                cells += [f"fails: {failure}", ""]
                continue
            for offset, ratio in enumerate(ratios or ()):
                columns[2 * index + offset].append(ratio)
            cells += [f"{ratio:.2f}" for ratio in ratios] if ratios else ["", ""]
        if any(cells):
            print(f"| {model.stem} | {' | '.join(cells)} |", flush=True)
    means = (f"{statistics.geometric_mean(c):.2f}" if c else "" for c in columns)
    print(f"| geometric mean | {' | '.join(means)} |")
    print(f"| worst | {' | '.join(f'{max(c):.2f}' if c else '' for c in columns)} |")
