"""Checks that the cost of long loops, long chains and large operators grows with their work."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

import numpy as np
from tflite_builder import Graph, Operator, Tensor, build, constant, serialize

from .measure import Bench, heading, row
from .running import TosaRun, Xnnpack

_WIDTH = 64
_ROW = (1, _WIDTH)
_RANDOM = np.random.default_rng(0)


def _floats(*shape: int) -> Tensor:
    return constant(_RANDOM.uniform(-0.2, 0.2, shape), "f32")


def _cell(graph: Graph, x: Tensor, state: Tensor, weights: Tensor) -> Tensor:
    mixed = graph.op("FULLY_CONNECTED", [state, weights, None], state.like(), keep_num_dims=False)
    return graph.op("TANH", [graph.op("ADD", [mixed, x], state.like())], state.like())


def _write(graph: Graph, rows: Tensor, update: Tensor, index: Tensor) -> Tensor:
    if index.data is not None:
        start = constant([int(index.data), 0], "i32")
    else:
        parts = [index, constant(0, "i32")]
        start = graph.op("PACK", parts, Tensor("i32", (2,)), values_count=2)
    return graph.op("DYNAMIC_UPDATE_SLICE", [rows, update, start], rows.like())


def _looped_rnn(steps: int) -> Graph:
    """A loop that returns its sequence, as Keras writes one."""
    graph, cond, body = Graph(), Graph("cond"), Graph("body")
    sequence = graph.input("f32", (steps, _WIDTH))
    carried = [constant(0, "i32"), _floats(*_ROW), constant(np.zeros(sequence.shape), "f32")]
    carried.append(sequence)
    for region in (cond, body):
        region.inputs = [tensor.like() for tensor in carried]
    cond.outputs = [cond.op("LESS", [cond.inputs[0], constant(steps, "i32")], Tensor("bool", ()))]
    index, state, rows, inputs = body.inputs
    x = body.op("GATHER", [inputs, index], Tensor("f32", (_WIDTH,)), axis=0)
    state = _cell(body, x, state, _floats(_WIDTH, _WIDTH))
    following = body.op("ADD", [index, constant(1, "i32")], index.like())
    body.outputs = [following, state, _write(body, rows, state, index), inputs]
    results = [tensor.like() for tensor in carried]
    options = {"cond_subgraph_index": cond, "body_subgraph_index": body}
    graph.operators.append(Operator("WHILE", [*carried], results, options))
    graph.outputs = [results[2]]
    return graph


def _unrolled_rnn(steps: int) -> Graph:
    graph = Graph()
    sequence = graph.input("f32", (steps, _WIDTH))
    weights, states = _floats(_WIDTH, _WIDTH), [graph.input("f32", _ROW)]
    for step in range(steps):
        bounds = [constant([step, 0], "i32"), constant(_ROW, "i32")]
        x = graph.op("SLICE", [sequence, *bounds], Tensor("f32", _ROW))
        states.append(_cell(graph, x, states[-1], weights))
    graph.outputs = [graph.op("CONCATENATION", states[1:], sequence.like(), axis=0)]
    return graph


def _variables(steps: int) -> Graph:
    graph = Graph()
    x = graph.input("f32", _ROW)
    for step in range(steps):
        handle = graph.op("VAR_HANDLE", [], Tensor("resource", ()), shared_name=f"v{step}")
        x = graph.op("ADD", [x, graph.op("READ_VARIABLE", [handle], x.like())], x.like())
        graph.operators.append(Operator("ASSIGN_VARIABLE", [handle, x], []))
    graph.outputs = [x]
    return graph


def _row_updates(steps: int, computed: bool = False) -> Graph:
    graph = Graph()
    rows, x = graph.input("f32", (steps, _WIDTH)), graph.input("f32", _ROW)
    first = graph.input("i32", ()) if computed else None
    for step in range(steps):
        x, index = graph.op("TANH", [x], x.like()), constant(step, "i32")
        if first:
            index = graph.op("ADD", [first, index], first.like())
        rows = _write(graph, rows, x, index)
    graph.outputs = [rows]
    return graph


_CHAINS: dict[str, Callable[[int], Graph]] = {
    "looped RNN": _looped_rnn,
    "unrolled RNN": _unrolled_rnn,
    "variables": _variables,
    "row updates": _row_updates,
    "row updates at computed places": lambda steps: _row_updates(steps, computed=True),
}


def _cumsum(axis: int, *shape: int) -> Graph:
    graph = Graph()
    x = graph.input("f32", shape)
    graph.outputs = [graph.op("CUMSUM", [x, constant(axis, "i32")], x.like(), reverse=False)]
    return graph


def _top_k(k: int, *shape: int) -> Graph:
    graph = Graph()
    inputs: list[Tensor | None] = [graph.input("f32", shape), constant(k, "i32")]
    graph.outputs = [Tensor(kind, (*shape[:-1], k)) for kind in ("f32", "i32")]
    graph.operators.append(Operator("TOPK_V2", inputs, graph.outputs))
    return graph


def _suppression(boxes: int, picks: int) -> Graph:
    """Boxes of up to a tenth of the image's width, anywhere in it."""
    graph = Graph()
    corner = _RANDOM.uniform(0, 1, (boxes, 2))
    corners = np.hstack([corner, corner + _RANDOM.uniform(0.01, 0.1, (boxes, 2))])
    inputs: list[Tensor | None] = [constant(corners, "f32"), graph.input("f32", (boxes,))]
    inputs += [constant(picks, "i32"), constant(0.5, "f32"), constant(-1, "f32")]
    graph.outputs = [Tensor("i32", (picks,)), Tensor("i32", ())]
    graph.operators.append(Operator("NON_MAX_SUPPRESSION_V4", inputs, graph.outputs))
    return graph


def _convolution(side: int, channels: int) -> Graph:
    graph = Graph()
    x = graph.input("f32", (1, side, side, side, channels))
    inputs = [x, _floats(3, 3, 3, channels, channels), _floats(channels)]
    strides = {f"stride_{axis}": 1 for axis in "dhw"}
    graph.outputs = [graph.op("CONV_3D", inputs, x.like(), padding="SAME", **strides)]
    return graph


_OPERATORS: dict[str, Callable[[], Graph]] = {
    "cumulative sum of 1,000,000": lambda: _cumsum(0, 1_000_000),
    "cumulative sum of 1,000 x 1,000, along rows": lambda: _cumsum(1, 1000, 1000),
    "cumulative sum of 1,000 x 1,000, along columns": lambda: _cumsum(0, 1000, 1000),
    "top 50 of 50,000": lambda: _top_k(50, 1, 50_000),
    "top 1,000 of 1,000,000": lambda: _top_k(1000, 1, 1_000_000),
    "top 10 of 1,000, in 256 rows": lambda: _top_k(10, 256, 1000),
    "suppression to 100 of 20,000 boxes": lambda: _suppression(20_000, 100),
    "suppression to 1,000 of 10,000 boxes": lambda: _suppression(10_000, 1000),
    "3-D convolution of 32 x 32 x 32 x 32": lambda: _convolution(32, 32),
}


def _serialized(make: Callable[..., Graph], *arguments: int) -> list[bytes]:
    return [serialize(build(make(*arguments)))]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--steps", type=int, default=300, help="in the shorter model (default: 300)"
    )
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows to measure")


def run(bench: Bench, args: Namespace) -> None:
    def write(name: str, make: Callable[..., Graph], *arguments: int) -> Path:
        stem = re.sub(r"\W+", "_", " ".join([name, *map(str, arguments)]))
        return bench.generated(f"{stem}.tflite", _serialized, make, *arguments)

    counts = args.steps, 10 * args.steps
    heading("model", "compile, s", "ratio", "run, ms", "ratio")
    for name in filter(re.compile(args.only).search, _CHAINS):
        models = [write(name, _CHAINS[name], count) for count in counts]
        short, long = (usage.seconds for usage in bench.compare(*(["tosa-run", m] for m in models)))
        few, many = (1000 * TosaRun(bench, model).time(1, 50) for model in models)
        compiling = f"{short:.2f}, {long:.2f}", f"{long / short:.1f}"
        row(name, *compiling, f"{few:.3g}, {many:.3g}", f"{many / few:.1f}")
    print(f"\nEach is for {counts[0]:,} steps and for {counts[1]:,}.\n")

    heading("operator", "tosa-run, ms", "LiteRT, ms", "ratio")
    for name in filter(re.compile(args.only).search, _OPERATORS):
        model = write(name, _OPERATORS[name])
        runtimes = TosaRun(bench, model), Xnnpack(bench, model)
        for _ in range(bench.repeats):
            for runtime in runtimes:
                runtime.take_turn(1, 10)
        ours, peer = (1000 * runtime.seconds[1] for runtime in runtimes)
        row(name, f"{ours:.3g}", f"{peer:.3g}", f"{ours / peer:.2f}")
