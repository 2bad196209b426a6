"""Writes the models that the tests of the wheels and the manual's Python read."""

from pathlib import Path

import numpy as np
from containers import litertlm
from float_models import offset_model, save_samples
from tflite_builder import Graph, Operator, Quantization, Tensor, build, constant, serialize


def save(name, *graphs):
    Path(f"{name}.tflite").write_bytes(serialize(build(*graphs, signatures=True)))


def make_float():
    graph = Graph()
    x = graph.input("f32", (1, 64), name="x")
    weights = np.random.default_rng(0).normal(size=(32, 64)).astype(np.float32)
    np.save("weights.npy", weights)
    y = Tensor("f32", (1, 32), name="y")
    x.shape_signature, y.shape_signature = (-1, 64), (-1, 32)
    graph.outputs = [graph.op("FULLY_CONNECTED", [x, constant(weights), None], y)]
    save("float", graph)


def make_pair():
    graphs = [Graph("add"), Graph("sub")]
    for graph in graphs:
        operands = [graph.input("f32", (2,), name=name) for name in "ab"]
        graph.outputs = [graph.op(graph.name.upper(), operands, Tensor("f32", (2,), name="c"))]
    save("pair", *graphs)


def make_reshape(element, quantization=None):
    graph = Graph()
    x = graph.input(element, (1, 3), quantization, name="x")
    y = Tensor(element, (3, 1), quantization, name="y")
    graph.outputs = [graph.op("RESHAPE", [x, constant([3, 1], "i32")], y)]
    save(element, graph)


def make_unknown():
    graph = Graph()
    tensors = [graph.input("f32", (2,), name="x")]
    for name in ("First", "Second"):
        tensors.append(Tensor("f32", (2,), name=name.lower()))
        graph.operators.append(Operator(name, [tensors[-2]], [tensors[-1]]))
    graph.outputs = [tensors[-1]]
    save("unknown", graph)


def make_lookup():
    graph = Graph()
    index = graph.input("i32", (1,), name="index")
    table = constant([1, 2, 3], "f32")
    graph.outputs = [graph.op("GATHER", [table, index], Tensor("f32", (1,), name="y"))]
    save("lookup", graph)


def make_cache():
    graph = Graph()
    inputs = [graph.input("f32", (3, 2), name="cache"), graph.input("f32", (1, 2), name="row")]
    inputs.append(graph.input("i32", (2,), name="start"))
    graph.outputs = [graph.op("DYNAMIC_UPDATE_SLICE", inputs, Tensor("f32", (3, 2), name="new"))]
    save("cache", graph)


def make_window():
    """The size that the file stores is too short for the window."""
    graph = Graph()
    x, y = graph.input("f32", (1, 1, 1, 1), name="x"), Tensor("f32", (1, 1, 1, 1), name="y")
    x.shape_signature = y.shape_signature = (1, 1, -1, 1)
    options = {"filter_height": 1, "filter_width": 2, "stride_h": 1, "stride_w": 1}
    graph.outputs = [graph.op("MAX_POOL_2D", [x], y, padding="VALID", **options)]
    save("window", graph)


def make_halves():
    """The second of three layers has results near ties, where rounding twice shows."""
    graph, unit = Graph(), Quantization.per_tensor(1.0, 0)
    x = graph.input("i8", (256,), unit, name="x")
    factor = constant([1], "i8", Quantization.per_tensor(0.124, 0))
    x = graph.op("MAXIMUM", [x, x], Tensor("i8", (256,), unit, name="same"))
    x = graph.op("MUL", [x, factor], Tensor("i8", (256,), unit, name="scaled"))
    graph.outputs = [graph.op("MINIMUM", [x, x], Tensor("i8", (256,), unit, name="y"))]
    save("halves", graph)


Path("offset.tflite").write_bytes(offset_model())
Path("named.tflite").write_bytes(offset_model('<script>alert("&")</script>\x1b[2J'))
save_samples("offset_samples", np.random.default_rng(0).normal(size=(32, 1, 1, 16)).astype("f4"))
make_halves()
make_float()
make_cache()
make_window()
make_pair()
make_unknown()
make_lookup()
members = {name: Path(f"{name}.tflite").read_bytes() for name in ("pair", "lookup")}
Path("both.litertlm").write_bytes(litertlm(members))
make_reshape("u8", Quantization.per_tensor(0.5, 3))
for element in ("i64", "c64", "bool", "f16"):
    make_reshape(element)
