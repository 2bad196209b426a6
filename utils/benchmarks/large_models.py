"""Converts generated models with gigabytes of weights, beside a copy of the file by dd."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

import numpy as np
from tflite_builder import (
    TYPES,
    Graph,
    Quantization,
    build,
    constant,
    serialize_with_weights_after,
)

from .measure import MIB, Bench, heading, row, to_tosa

_WIDTH = 2048


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mib", type=int, default=1024, help="of weights (default: 1024)")
    parser.add_argument("--types", nargs="+", default=["f32", "i8"], choices=["f32", "i8", "u8"])


def dense_layers(element_type: str, size: int) -> Iterable[Any]:
    """The pieces of a model of fully connected layers, with about `size` bytes of weights."""
    middle = 128 if element_type == "u8" else 0
    quantization = None if element_type == "f32" else Quantization.per_tensor(1 / 128, middle)
    rng, dtype = np.random.default_rng(0), np.dtype(TYPES[element_type][1])
    graph = Graph()
    x = graph.input(element_type, (1, _WIDTH), quantization)
    for _ in range(max(1, size // (_WIDTH**2 * dtype.itemsize))):
        values = rng.integers(0, 100, (_WIDTH, _WIDTH), np.uint8)
        weights = constant(values, element_type, quantization)
        x = graph.op("FULLY_CONNECTED", [x, weights, None], x.like(), keep_num_dims=False)
    graph.outputs = [x]
    return serialize_with_weights_after(build(graph))


def run(bench: Bench, args: Namespace) -> None:
    heading("weights", "MiB", "dd s", "tosa-opt s", "time / dd", "peak MiB", "peak / file")
    for element_type in args.types:
        name = f"dense_{element_type}_{args.mib}.tflite"
        model = bench.generated(name, dense_layers, element_type, args.mib * MIB)
        copy, output = bench.scratch / "copy", bench.scratch / "large.mlirbc"
        dd, ours = bench.compare(
            ["dd", f"if={model}", f"of={copy}", "bs=1M"],
            to_tosa(model, output),
            outputs=[copy, output],
        )
        size = model.stat().st_size
        row(
            element_type,
            size // MIB,
            f"{dd.seconds:.2f}",
            f"{ours.seconds:.2f}",
            f"{ours.seconds / dd.seconds:.2f}",
            ours.peak_bytes // MIB,
            f"{ours.peak_bytes / size:.2f}",
        )
