"""Small int8 models with the layers of those that run on microcontrollers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from tflite_builder import Graph, Operator, Quantization, Tensor, build, constant, serialize

_SIGNED = Quantization.per_tensor(1 / 32, 5)
_RECTIFIED = Quantization.per_tensor(1 / 64, -128)


def _layer(
    graph: Graph, name: str, x: Tensor, shape: Sequence[int], result: Sequence[int], **options: Any
) -> Tensor:
    """A layer with random weights of `shape`, scaled so that few results saturate."""
    assert x.quantization
    random = np.random.default_rng(shape)
    filters, axis = result[-1], 3 if name == "DEPTHWISE_CONV_2D" else 0
    scales = random.uniform(0.5, 1, filters) / (40 * np.sqrt(np.prod(shape) / filters))
    weights = constant(
        random.integers(-127, 128, shape), "i8", Quantization.per_channel(scales, axis)
    )
    of_bias = Quantization.per_channel(scales * x.quantization.scales[0], 0)
    bias = constant(random.integers(-999, 999, filters), "i32", of_bias)
    is_rectified = options["fused_activation_function"] == "RELU"
    output = Tensor("i8", tuple(result), _RECTIFIED if is_rectified else _SIGNED)
    return graph.op(name, [x, weights, bias], output, **options)


def _convolve(graph: Graph, x: Tensor, taps: int, filters: int = 0, stride: int = 1) -> Tensor:
    """Without `filters`, it is depthwise."""
    _, height, width, channels = x.shape
    result = (1, -(-height // stride), -(-width // stride), filters or channels)
    options = {
        "padding": "SAME",
        "stride_h": stride,
        "stride_w": stride,
        "fused_activation_function": "RELU",
    }
    name = "CONV_2D" if filters else "DEPTHWISE_CONV_2D"
    if not filters:
        options["depth_multiplier"] = 1
    return _layer(graph, name, x, (filters or 1, taps, taps, channels), result, **options)


def _connect(graph: Graph, x: Tensor, filters: int) -> Tensor:
    shape, result = (filters, x.shape[-1]), (x.shape[0], filters)
    return _layer(graph, "FULLY_CONNECTED", x, shape, result, fused_activation_function="NONE")


def _reshape(graph: Graph, x: Tensor, *shape: int) -> Tensor:
    return graph.op("RESHAPE", [x, constant(shape, "i32")], x.like(shape))


def make_classifier() -> bytes:
    graph = Graph()
    x = _convolve(graph, graph.input("i8", (1, 24, 24, 3), _SIGNED, "image"), 3, 16, stride=2)
    x = graph.op("ADD", [x, _convolve(graph, x, 3, 16)], x.like(), fused_activation_function="RELU")
    x = _convolve(graph, _convolve(graph, x, 3, stride=2), 1, 40)
    window = {"stride_h": 3, "stride_w": 3, "filter_height": 3, "filter_width": 3}
    x = graph.op("AVERAGE_POOL_2D", [x], x.like((1, 2, 2, 40)), padding="VALID", **window)
    x = _connect(graph, _reshape(graph, x, 1, 160), 10)
    scores = Tensor("i8", x.shape, Quantization.per_tensor(1 / 256, -128), "scores")
    graph.outputs = [graph.op("SOFTMAX", [x], scores, beta=1.0)]
    return serialize(build(graph))


def make_listener() -> bytes:
    """Keeps the features of its last 8 frames in a variable."""
    graph, start = Graph(), Graph("start")

    def get_handle(owner: Graph) -> Tensor:
        return owner.op("VAR_HANDLE", [], Tensor("resource", ()), shared_name="frames")

    first = constant(np.arange(8 * 24).reshape(8, 24) - 96, "i8", _SIGNED)
    start.operators.append(Operator("ASSIGN_VARIABLE", [get_handle(start), first], []))
    graph.operators.append(Operator("CALL_ONCE", [], [], {"init_subgraph_index": start}))
    frame = _connect(graph, graph.input("i8", (1, 40), _SIGNED, "frame"), 24)
    handle = get_handle(graph)
    old = graph.op("READ_VARIABLE", [handle], first.like())
    box = [constant(values, "i32") for values in ([1, 0], [7, 24])]
    kept = graph.op("SLICE", [old, *box], old.like((7, 24)))
    new = graph.op("CONCATENATION", [kept, frame], old.like(), axis=0)
    graph.operators.append(Operator("ASSIGN_VARIABLE", [handle, new], []))
    graph.outputs = [_connect(graph, _reshape(graph, new, 1, 8 * 24), 6)]
    return serialize(build(graph))


def make_signatures(widths: Sequence[int]) -> bytes:
    """The same layers for one row, `decode`, and for many, `prefill`."""
    graphs = [Graph("decode"), Graph("prefill")]
    for graph, rows in zip(graphs, (1, 20), strict=True):
        x = graph.input("i8", (rows, widths[0]), _SIGNED, "rows")
        for width in widths[1:]:
            x = _connect(graph, x, width)
        graph.outputs = [x]
    model = build(*graphs, signatures=True)
    for own, first in zip(model.subgraphs[1].tensors, model.subgraphs[0].tensors, strict=True):
        if own.buffer:
            model.buffers[own.buffer].data = None
            own.buffer = first.buffer
    return serialize(model)
