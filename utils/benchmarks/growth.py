"""Compares the cost of each stage on a graph with that on one of ten times as many operators."""

import itertools
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from tflite_builder import Array, Graph, Quantization, Tensor, build, constant, serialize

from .measure import MIB, Bench, Command, heading, row

_CHANNELS = 4
_OPT = ["tosa-opt", "--emit-bytecode"]
# For each stage, the stage whose output it reads (None for the model) and its command.
_STAGES = {
    "import": (None, _OPT),
    "convert": (None, [*_OPT, "--tfl-to-tosa-pipeline"]),
    "lower": ("convert", [*_OPT, "--tosa-lower-to-linalg"]),
    "check-target": (None, [*_OPT, "--tfl-check-target=target=tosa-int"]),
    "transform": (None, [*_OPT, "--tfl-transform-for-target=target=tosa-fp"]),
    "to-float": (None, [*_OPT, "--tfl-quantized-to-float"]),
    "fold": ("to-float", [*_OPT, "--tfl-fold-quantization"]),
    "export": ("import", ["tosa-translate", "--export-tflite"]),
}


def _layers(graph: Graph) -> Iterator[Callable[[Tensor], Tensor]]:
    """An endless cycle of functions that each add an int8 operator, all with other constants."""
    rng = np.random.default_rng(0)

    def values(*shape: int) -> Array:
        return rng.integers(-127, 128, shape)

    def convolution(x: Tensor) -> Tensor:
        assert x.quantization
        scale = rng.uniform(0.002, 0.004)
        of_bias = Quantization.per_tensor(scale * x.quantization.scales[0])
        filters = constant(values(_CHANNELS, 1, 1, _CHANNELS), "i8", Quantization.per_tensor(scale))
        inputs = [x, filters, constant(values(_CHANNELS), "i32", of_bias)]
        return graph.op("CONV_2D", inputs, x.like(), stride_h=1, stride_w=1)

    def maximum(x: Tensor) -> Tensor:
        return graph.op("MAXIMUM", [x, constant(values(_CHANNELS), "i8", x.quantization)], x.like())

    def transpose(x: Tensor) -> Tensor:
        return graph.op("TRANSPOSE", [x, constant([0, 2, 1, 3], "i32")], x.like())

    def tanh(x: Tensor) -> Tensor:
        return graph.op("TANH", [x], x.like())

    return itertools.cycle([convolution, maximum, transpose, tanh])


def _chain(graph: Graph, x: Tensor, count: int) -> Tensor:
    for layer in itertools.islice(_layers(graph), count):
        x = layer(x)
    return x


def _wide(graph: Graph, x: Tensor, count: int) -> Tensor:
    """Branches that all read the input, and one concatenation of them all."""
    layers = _layers(graph)
    convolution = next(layers)
    branches = [layer(convolution(x)) for layer in itertools.islice(layers, count // 2)]
    joined = Tensor(x.type, (len(branches), *x.shape[1:]), x.quantization)
    return graph.op("CONCATENATION", branches, joined, axis=0)


_SHAPES = {"chain": _chain, "wide": _wide}


def _model(shape: str, count: int) -> list[bytes]:
    graph = Graph()
    x = graph.input("i8", (1, 2, 2, _CHANNELS), Quantization.per_tensor(1 / 128))
    graph.outputs = [_SHAPES[shape](graph, x, count)]
    return [serialize(build(graph))]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--operators", type=int, default=10_000, help="in the smaller graph (default: 10000)")
    add("--stages", nargs="+", choices=_STAGES, default=list(_STAGES))
    add("--shapes", nargs="+", choices=_SHAPES, default=list(_SHAPES))


def _command(bench: Bench, stage: str, model: Path, written: set[tuple[str, Path]]) -> Command:
    """The stage's command, after running those that it depends on and that are not `written`."""
    source, words = _STAGES[stage]
    if source and (source, model) not in written:
        bench.once(_command(bench, source, model, written))
    written.add((stage, model))
    input_file = model.with_suffix(f".{source}") if source else model
    return [*words, input_file, "-o", model.with_suffix(f".{stage}")]


def run(bench: Bench, args: Namespace) -> None:
    counts = args.operators, 10 * args.operators
    written: set[tuple[str, Path]] = set()
    heading(
        "graph",
        "stage",
        *(f"{count:,}: s" for count in counts),
        "ratio",
        *(f"{count:,}: MiB" for count in counts),
        "ratio",
    )
    for shape in args.shapes:
        models = [bench.generated(f"{shape}_{n}.tflite", _model, shape, n) for n in counts]
        for stage in args.stages:
            small, large = bench.compare(*(_command(bench, stage, m, written) for m in models))
            row(
                shape,
                stage,
                f"{small.seconds:.2f}",
                f"{large.seconds:.2f}",
                f"{large.seconds / small.seconds:.1f}",
                small.peak_bytes // MIB,
                large.peak_bytes // MIB,
                f"{large.peak_bytes / small.peak_bytes:.1f}",
            )
