"""Runs models with tosa-run, beside LiteRT with XNNPACK and IREE."""

import hashlib
import json
import re
import statistics
import sys
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from .measure import MIB, Bench, Failed, find_models, heading, row

_CONVERT = "--convert=weights=stored hybrid=integer"
_SECONDS_PER_ROUND = 0.3
_LITERT = [sys.executable, Path(__file__).with_name("litert_timer.py")]
_IREE_FLAGS = [
    "--iree-input-type=tosa",
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
]
_IREE_TYPES = {"float32": "f32", "uint8": "i8", "int8": "i8", "int16": "i16", "bool": "i1"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("models", nargs="+", type=Path, help=".tflite files, or folders of them")
    parser.add_argument("--iree", type=Path, metavar="FOLDER", help="where iree-compile is")


@dataclass
class Runtime(ABC):
    """One way to run one model."""

    bench: Bench
    model: Path
    signature: str = ""
    compile_seconds: float = 0
    peak_bytes: int = 0
    # The least time of a call, for each number of threads.
    seconds: dict[int, float] = field(default_factory=dict)

    @abstractmethod
    def time(self, threads: int, calls: int) -> float:
        """The least seconds of `calls` calls."""

    def take_turn(self, threads: int, calls: int) -> None:
        seconds = self.time(threads, calls)
        self.seconds[threads] = min(seconds, self.seconds.get(threads, seconds))


class TosaRun(Runtime):
    @cached_property
    def command(self) -> list[object]:
        """It takes the inputs in the .npz file beside the model, if there is one."""
        command: list[object] = ["tosa-run", self.model, _CONVERT, f"--entry={self.signature}"]
        if (samples := self.model.with_suffix(".npz")).exists():
            given = np.load(samples)
            for index in range(sum(name.startswith("input") for name in given)):
                path = self.bench.scratch / f"{self.model.stem}_{index}.npy"
                np.save(path, given[f"input{index}"])
                command.append(f"--input={path}")
        return command

    def prepare(self) -> Self:
        usage = self.bench.once([*self.command, "--benchmark=1"])
        self.compile_seconds, self.peak_bytes = usage.seconds, usage.peak_bytes
        return self

    def time(self, threads: int, calls: int) -> float:
        usage = self.bench.once([*self.command, f"--threads={threads}", f"--benchmark={calls}"])
        self.arena_bytes = int(re.findall(r"arena_bytes=(.*)", usage.printed)[0])
        if threads == 1:
            self.peak_bytes = usage.peak_bytes
        return float(re.findall(r"min_ms=(.*)", usage.printed)[0]) / 1000


class Xnnpack(Runtime):
    def prepare(self) -> Self:
        facts = json.loads(self.bench.once([*_LITERT, self.model]).printed)
        self.inputs, self.arena_bytes = facts["inputs"], facts["arena_bytes"]
        self.kind = "integers" if facts["quantized"] else "floats"
        return self

    def time(self, threads: int, calls: int) -> float:
        usage = self.bench.once([*_LITERT, self.model, threads, calls, self.signature])
        timing = json.loads(usage.printed)
        if threads == 1:
            self.compile_seconds, self.peak_bytes = timing["prepare_seconds"], usage.peak_bytes
        return float(timing["least_seconds"])


class Iree(Runtime):
    def prepare(self, folder: Path, inputs: list[tuple[list[int], str]]) -> Self | None:
        """Compiles tosa-opt's TOSA, unless the scratch folder has it. None if IREE cannot."""
        self.folder, self.inputs = folder, inputs
        tosa = self.bench.scratch / f"{self.model.stem}.mlir"
        # The generic form is the one that stays the same between versions of MLIR.
        self.bench.once(
            [
                "tosa-opt",
                self.model,
                "--tfl-to-tosa-pipeline",
                *(f"--input-shape={i}:" + "x".join(map(str, x[0])) for i, x in enumerate(inputs)),
                "--tosa-inline-constants",
                "--mlir-print-op-generic",
                "-o",
                tosa,
            ]
        )
        digest = hashlib.sha256(tosa.read_bytes() + repr(_IREE_FLAGS).encode()).hexdigest()
        self.module = tosa.with_name(f"{digest}.vmfb")
        cost = self.module.with_suffix(".json")
        if not cost.exists():
            command = [folder / "iree-compile", tosa, *_IREE_FLAGS, "-o", self.module]
            try:
                usage = self.bench.once(command)
            except Failed as failure:
                print(failure, file=sys.stderr)
                return None
            cost.write_text(json.dumps([usage.seconds, usage.peak_bytes]))
        self.compile_seconds, self.peak_bytes = json.loads(cost.read_text())
        self.function = re.findall(
            r'sym_name = "(.*?)"', tosa.read_text().partition('"func.func"')[2]
        )[0]
        return self

    def time(self, threads: int, calls: int) -> float:
        device = ["--device=local-task", f"--task_topology_group_count={threads}"]
        command = [
            self.folder / "iree-benchmark-module",
            f"--module={self.module}",
            f"--function={self.function}",
            *(device if threads > 1 else ["--device=local-sync"]),
            *(
                "--input=" + "x".join([*map(str, shape), _IREE_TYPES.get(dtype, "i32")]) + "=1"
                for shape, dtype in self.inputs
            ),
            "--benchmark_min_time=1x",
            f"--benchmark_repetitions={max(min(calls // 4, 200), 5)}",
            "--benchmark_format=json",
        ]
        runs = json.loads(self.bench.once(command).printed)["benchmarks"]
        return min(float(run["real_time"]) for run in runs if run["run_type"] == "iteration") / 1000


Runtimes = tuple[TosaRun, Xnnpack, Iree | None]


def _measure(bench: Bench, model: Path, iree_folder: Path | None) -> Runtimes:
    ours, xnnpack = TosaRun(bench, model).prepare(), Xnnpack(bench, model).prepare()
    iree = Iree(bench, model).prepare(iree_folder, xnnpack.inputs) if iree_folder else None
    calls = max(int(_SECONDS_PER_ROUND / xnnpack.time(1, 3)), 5)
    for _ in range(bench.repeats):
        for runtime in filter(None, (ours, xnnpack, iree)):
            runtime.take_turn(1, calls)
    ours.take_turn(2, calls)
    return ours, xnnpack, iree


def _each(runtimes: Runtimes, show: Callable[[Runtime], str]) -> list[str]:
    return [show(runtime) if runtime else "" for runtime in runtimes]


def summarize(name: str, ratios: list[float]) -> None:
    if ratios:
        mean, worst = statistics.geometric_mean(ratios), max(ratios)
        print(f"Over {name}, {len(ratios)} models: geometric mean {mean:.2f}, worst {worst:.2f}.")


def run(bench: Bench, args: Namespace) -> None:
    names = ["tosa-run", "XNNPACK", "IREE"]
    heading("model", *names, "over XNNPACK", "over IREE", "gain from 2 threads")
    measured = []
    for model in find_models(args.models):
        try:
            ours, *peers = runtimes = _measure(bench, model, args.iree)
        except Failed as failure:
            print(failure, file=sys.stderr)
            row(model.stem, "not measured", *[""] * 5)
            continue
        measured.append(runtimes)
        times = _each(runtimes, lambda r: f"{1000 * r.seconds[1]:.3g}")
        ratios = [f"{ours.seconds[1] / peer.seconds[1]:.2f}" if peer else "" for peer in peers]
        row(model.stem, *times, *ratios, f"{ours.seconds[1] / ours.seconds[2]:.2f}")
    print("\nTimes are ms on one thread.")
    for kind in sorted({r[1].kind for r in measured}):
        for i in (1, 2):
            pairs = [(r[0], r[i]) for r in measured if r[1].kind == kind]
            shares = [own.seconds[1] / peer.seconds[1] for own, peer in pairs if peer]
            summarize(f"{names[i]} in {kind}", shares)

    print()
    heading("model", *names, "arena KiB", "over LiteRT's")
    for runtimes in measured:
        ours, litert, _ = runtimes
        costs = _each(runtimes, lambda r: f"{r.compile_seconds:.2g} / {r.peak_bytes // MIB}")
        share = f"{ours.arena_bytes / litert.arena_bytes:.2f}" if litert.arena_bytes else ""
        row(ours.model.stem, *costs, ours.arena_bytes // 1024, share)
    print("\nSeconds to compile or prepare / peak MiB of that process.")
