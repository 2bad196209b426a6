"""Runs models with tosa-run, beside LiteRT with XNNPACK and IREE."""

import hashlib
import json
import re
import statistics
import sys
from dataclasses import dataclass, field
from pathlib import Path

from .measure import MIB, Failed, find_models, heading, row

_THREADS = (1, 2)
_SECONDS_PER_ROUND = 0.4
_LITERT = [sys.executable, Path(__file__).with_name("litert_timer.py")]
_IREE_FLAGS = [
    "--iree-input-type=tosa",
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
]
_IREE_TYPES = {"float32": "f32", "uint8": "i8", "int8": "i8", "int16": "i16", "bool": "i1"}


def add_arguments(parser):
    parser.add_argument("models", nargs="+", type=Path, help=".tflite files, or folders of them")
    parser.add_argument("--iree", type=Path, metavar="FOLDER", help="where iree-compile is")


@dataclass
class Runtime:
    """One way to run one model."""

    bench: object
    model: Path
    compile_seconds: float = 0
    peak_bytes: int = 0
    # The least time of a call, for each number of threads.
    seconds: dict = field(default_factory=dict)

    def take_turn(self, threads, calls):
        seconds = self.time(threads, calls)
        self.seconds[threads] = min(seconds, self.seconds.get(threads, seconds))


class TosaRun(Runtime):
    def prepare(self):
        (usage,) = self.bench.compare(["tosa-run", self.model])
        self.compile_seconds, self.peak_bytes = usage.seconds, usage.peak_bytes
        profile = self.bench.once(["tosa-run", self.model, "--profile"]).printed
        self.arena_bytes = int(re.search(r"arena_bytes=(\d+)", profile)[1])
        return self

    def time(self, threads, calls, *options):
        command = ["tosa-run", self.model, f"--threads={threads}", f"--benchmark={calls}", *options]
        return float(re.search(r"min_ms=(.*)", self.bench.once(command).printed)[1]) / 1000


class Xnnpack(Runtime):
    def prepare(self):
        facts = json.loads(self.bench.once([*_LITERT, self.model]).printed)
        self.inputs, self.arena_bytes = facts["inputs"], facts["arena_bytes"]
        self.kind = "integers" if facts["quantized"] else "floats"
        return self

    def time(self, threads, calls):
        usage = self.bench.once([*_LITERT, self.model, threads, calls])
        timing = json.loads(usage.printed)
        if threads == 1:
            self.compile_seconds, self.peak_bytes = timing["prepare_seconds"], usage.peak_bytes
        return timing["least_seconds"]


class Iree(Runtime):
    def prepare(self, folder, inputs):
        """Compiles tosa-opt's TOSA, unless the scratch folder has it. None if IREE cannot."""
        self.folder, self.inputs = folder, inputs
        tosa = self.bench.scratch / f"{self.model.stem}.mlir"
        # The generic form is the one that stays the same between versions of MLIR.
        self.bench.once(
            [
                "tosa-opt",
                self.model,
                "--tfl-to-tosa-pipeline",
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
        return self

    def time(self, threads, calls):
        device = ["--device=local-task", f"--task_topology_group_count={threads}"]
        command = [
            self.folder / "iree-benchmark-module",
            f"--module={self.module}",
            "--function=main",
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
        return min(run["real_time"] for run in runs if run["run_type"] == "iteration") / 1000


def _measure(bench, model, iree_folder):
    ours, xnnpack = TosaRun(bench, model).prepare(), Xnnpack(bench, model).prepare()
    iree = iree_folder and Iree(bench, model).prepare(iree_folder, xnnpack.inputs)
    calls = max(int(_SECONDS_PER_ROUND / xnnpack.time(1, 3)), 20)
    for _ in range(bench.repeats):
        for threads in _THREADS:
            for runtime in filter(None, (ours, xnnpack, iree)):
                runtime.take_turn(threads, calls)
    ours.plain_seconds = ours.time(1, max(calls // 20, 3), "-O0")
    return ours, xnnpack, iree


def _each(runtimes, show):
    return [show(runtime) if runtime else "" for runtime in runtimes]


def _summarize(name, ratios):
    if ratios:
        mean, worst = statistics.geometric_mean(ratios), max(ratios)
        print(f"Over {name}, {len(ratios)} models: geometric mean {mean:.2f}, worst {worst:.2f}.")


def run(bench, args):
    names = ["tosa-run", "XNNPACK", "IREE"]
    heading("model", *names, "over XNNPACK", "over IREE", "gain from 2 threads", "gain on -O0")
    measured = []
    for model in find_models(args.models):
        try:
            ours, *peers = runtimes = _measure(bench, model, args.iree)
        except Failed as failure:
            print(failure, file=sys.stderr)
            row(model.stem, "not measured", *[""] * 6)
            continue
        measured.append(runtimes)
        times = _each(
            runtimes, lambda r: " / ".join(f"{1000 * r.seconds[n]:.3g}" for n in _THREADS)
        )
        ratios = [f"{ours.seconds[1] / peer.seconds[1]:.2f}" if peer else "" for peer in peers]
        gains = ours.seconds[1] / ours.seconds[2], ours.plain_seconds / ours.seconds[1]
        row(model.stem, *times, *ratios, f"{gains[0]:.2f}", f"{gains[1]:.0f}")
    print("\nTimes are ms on one thread / on two; ratios are for one thread.")
    for kind in sorted({r[1].kind for r in measured}):
        for i in (1, 2):
            ratios = [
                r[0].seconds[1] / r[i].seconds[1] for r in measured if r[i] and r[1].kind == kind
            ]
            _summarize(f"{names[i]} in {kind}", ratios)

    print()
    heading("model", *names, "arena KiB", "over LiteRT's")
    for runtimes in measured:
        ours, litert, _ = runtimes
        costs = _each(runtimes, lambda r: f"{r.compile_seconds:.2g} / {r.peak_bytes // MIB}")
        share = f"{ours.arena_bytes / litert.arena_bytes:.2f}" if litert.arena_bytes else ""
        row(ours.model.stem, *costs, ours.arena_bytes // 1024, share)
    print("\nSeconds to compile or prepare / peak MiB of that process.")
