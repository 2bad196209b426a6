"""Memory and instructions of integer models as firmware, under qemu. Fails past the limits."""

import argparse
from pathlib import Path

from firmware import BOARDS, run_on_board
from firmware.compare import find_differences, find_excesses, measure_micro_arena, run_on_host

from .measure import Bench, Failed, find_models, heading, row


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("models", type=Path, nargs="+", help=".tflite files, or folders of them")
    parser.add_argument("--board", choices=BOARDS, action="append", help="(default: all)")


def run(bench: Bench, args: argparse.Namespace) -> None:
    heading(
        "model",
        "CPU",
        "RAM",
        "Micro's arena",
        "stack",
        "flash",
        "`.tflite`",
        "instructions",
        "with `-O0`",
        "ratio",
    )
    problems = []
    for model in find_models(args.models):
        streams, expected = run_on_host(bench.scratch, model)
        arena = measure_micro_arena(model)
        for name in args.board or BOARDS:
            plain, tuned = (
                run_on_board(BOARDS[name], bench.scratch, model, streams, expected, *options)
                for options in (["-O0"], [])
            )
            counts = [tuned.ram_bytes, arena, tuned.stack_bytes, tuned.flash_bytes]
            counts += [model.stat().st_size, tuned.instructions, plain.instructions]
            ratio = plain.instructions / tuned.instructions
            row(model.stem, name, *(f"{count:,}" for count in counts), f"{ratio:.1f}")
            found = find_differences(plain, expected) + find_differences(tuned, expected)
            found += find_excesses(tuned, model, arena)
            problems += [f"{model.name} on {name}: {problem}" for problem in found]
    if problems:
        raise Failed("\n".join(problems))
