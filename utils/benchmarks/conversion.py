"""Converts a folder of models to TOSA bytecode, beside tosa-converter-for-tflite."""

import contextlib
import shutil
import statistics
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from strict_tosa import InvalidTosa, validate

from .measure import Bench, Command, Failed, find_models, heading, row, to_tosa


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", type=Path, help=".tflite files, or folders of them")
    parser.add_argument(
        "--input-shape",
        nargs=2,
        action="append",
        default=[],
        metavar=("MODEL", "INPUT:SHAPE"),
        help="for a model whose stored input shape is a placeholder",
    )
    parser.add_argument("--peer", default="tosa-converter-for-tflite", help="the peer's command")


def _verdict(bench: Bench, command: Command, output: Path) -> str:
    """Whether the output is strict TOSA 1.0, only TOSA's ops and types, or not even that."""
    try:
        bench.once(command)
    except Failed:
        return "fails"
    for verdict, dynamic in (("valid", False), ("not strict", True)):
        with contextlib.suppress(InvalidTosa):
            validate(output, dynamic=dynamic)
            return verdict
    return "invalid"


def _measure(
    bench: Bench, model: Path, peer: str, flags: list[str]
) -> tuple[list[str], list[float | None]]:
    """The verdict on each converter's output, and the seconds of each that writes one."""
    with tempfile.TemporaryDirectory(dir=bench.scratch) as folder:
        ours, theirs = Path(folder, "ours.mlirbc"), Path(folder, "theirs.mlirbc")
        commands: list[Command] = [
            [*to_tosa(model, ours), *flags],
            [peer, model, "--bytecode", "-o", theirs],
        ]
        verdicts = [_verdict(bench, *pair) for pair in zip(commands, (ours, theirs), strict=True)]
        working = [c for c, verdict in zip(commands, verdicts, strict=True) if verdict != "fails"]
        usages = iter(bench.compare(*working))
    return verdicts, [None if verdict == "fails" else next(usages).seconds for verdict in verdicts]


def run(bench: Bench, args: Namespace) -> None:
    if not shutil.which(args.peer):
        raise Failed(f"no {args.peer}; pip install tosa-converter-for-tflite, or give --peer")
    models = find_models(args.models)
    heading("model", "KiB", "tosa-opt", "ms", "peer", "ms", "ratio")
    outcomes, ratios = [], []
    for model in models:
        flags = [f"--input-shape={shape}" for name, shape in args.input_shape if name == model.stem]
        verdicts, seconds = _measure(bench, model, args.peer, flags)
        outcomes.append(verdicts)
        ratio = ""
        if seconds[0] and seconds[1]:
            ratios.append(seconds[1] / seconds[0])
            ratio = f"{ratios[-1]:.1f}"
        ours, theirs = ("" if time is None else f"{1000 * time:.0f}" for time in seconds)
        size = model.stat().st_size // 1024
        row(model.stem, size, verdicts[0], ours, verdicts[1], theirs, ratio)

    valid = [verdicts.count("valid") for verdicts in zip(*outcomes, strict=True)]
    print(f"\nValid TOSA 1.0 of {len(models)} models: tosa-opt {valid[0]}, the peer {valid[1]}.")
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"Ratio on {len(ratios)} models: geometric mean {mean:.1f}, least {min(ratios):.1f}.")
