"""Runs exports of PyTorch models, one signature at a time, beside LiteRT with XNNPACK."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .measure import MIB, Bench, heading, row
from .running import TosaRun, Xnnpack, summarize

_SECONDS_PER_ROUND = 1.5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", metavar="MODEL[:SIGNATURE]")


def run(bench: Bench, args: Namespace) -> None:
    names = ["tosa-run, ms", "XNNPACK, ms", "ratio", "tosa-run, MiB", "XNNPACK, MiB", "ratio"]
    heading("model", *names, "gain from 2 threads", "compile, s")
    times, peaks = [], []
    for word in args.models:
        path, _, key = word.partition(":")
        model, key = Path(path), key or "serving_default"
        ours, peer = TosaRun(bench, model, key).prepare(), Xnnpack(bench, model, key)
        calls = max(int(_SECONDS_PER_ROUND / peer.time(1, 2)), 3)
        for _ in range(bench.repeats):
            peer.take_turn(1, calls)
            for threads in (1, 2):
                ours.take_turn(threads, calls)
        times.append(ours.seconds[1] / peer.seconds[1])
        peaks.append(ours.peak_bytes / peer.peak_bytes)
        row(
            Path(word).name.replace(".tflite", ""),
            *(f"{1000 * runtime.seconds[1]:.3g}" for runtime in (ours, peer)),
            f"{times[-1]:.2f}",
            *(runtime.peak_bytes // MIB for runtime in (ours, peer)),
            f"{peaks[-1]:.2f}",
            f"{ours.seconds[1] / ours.seconds[2]:.2f}",
            f"{ours.compile_seconds:.1f}",
        )
    print()
    summarize("XNNPACK's time", times)
    summarize("XNNPACK's memory", peaks)
