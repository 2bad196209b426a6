# RUN: %python %s

"""A file that is damaged, or well formed and false, gets an error that names the cause."""

import struct

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from tflite_builder import (
    Graph,
    Quantization,
    Tensor,
    build,
    constant,
    serialize,
    serialize_with_weights_after,
)
from translate import refuses


def convolution():
    """Tensors 0 to 4 are the input, the filter, the bias, and the results of CONV_2D and RELU."""
    graph = Graph()
    x = graph.input("i8", (1, 4, 4, 1), Quantization.per_tensor(0.5), "x")
    taps = constant(np.ones((2, 1, 1, 1)), "i8", Quantization.per_channel([1, 2], 0), "taps")
    y = x.like((1, 4, 4, 2))
    graph.op("CONV_2D", [x, taps, constant([0, 0], "i32")], y, stride_h=1, stride_w=1)
    graph.outputs = [graph.op("RELU", [y], y.like())]
    return build(graph)


def check(model, *words):
    refuses(model, "--import-tflite", saying=words)


CONV = "CONV_2D, operator 0 of subgraph 0 (tensor 't3')"
for path, value, *words in [
    ("model.version", 2, "schema version 2"),
    ("model.subgraphs", [], "no subgraph"),
    ("graph.inputs", [9], "tensor index 9 is out of range"),
    ("graph.outputs", [-1], "tensor index -1 is out of range"),
    ("conv.opcodeIndex", 7, "operator 0 of subgraph 0", "operator code index 7"),
    ("conv.inputs", [0, 1, 99], CONV, "tensor index 99"),
    ("conv.inputs", [4, 1, 2], CONV, "tensor 4 is read before it is written"),
    ("conv.inputs", [0], CONV, "operand #1 must be tensor"),
    ("conv.inputs", [0, 1, 2, 2], CONV, "expected 3 operands"),
    ("conv.outputs", [5], "tensor index 5"),
    ("relu.outputs", [0], "tensor 0 is written, but has a value already"),
    ("options.strideH", 0, CONV, "stride_h"),
    ("options.padding", 7, CONV, "'padding' has the unknown value 7"),
    ("taps.buffer", 9, "tensor 'taps'", "buffer index 9"),
    ("taps.shape", [2, 3, 3, 1], "tensor 'taps'", "the buffer has 2 bytes", "needs 18"),
    ("x.shape", [1, -4, 4, 1], "tensor 'x'", "negative size"),
    ("x.shape", [2**31 - 1] * 4, "tensor 'x'", "past the limit"),
    ("x.shape", [1] * 33, "the rank 33 is past the limit"),
    ("x.type", 77, "element type 77"),
    ("y.shape", [1, 5, 4, 2], CONV, "its operands give [1, 4, 4, 2]"),
    *(("scales.scale", [1, s], "positive and finite") for s in (0, -1, np.nan, np.inf)),
    ("scales.scale", [1, 1, 1], "3 scales for dimension 0"),
    ("scales.quantizedDimension", 4, "2 scales for dimension 4"),
    ("scales.zeroPoint", [0, 0, 0], "3 zero points for 2 scales"),
    ("scales.zeroPoint", [0, 128], "zero point 128 is outside"),
    ("scales.detailsType", 1, "custom quantization"),
]:
    model = convolution()
    graph = model.subgraphs[0]
    (conv, relu), (x, taps, _, y, _) = graph.operators, graph.tensors
    options, scales = conv.builtinOptions, taps.quantization
    owner, field = path.split(".")
    setattr(globals()[owner], field, value)
    check(model, *words)

whole = serialize(convolution())
check(whole[:6], "truncated")
for size in (8, 40, len(whole) // 2, len(whole) - 4):
    check(whole[:size], "truncated or damaged")
check(whole[:4] + b"TFL2" + whole[8:], 'lacks the identifier "TFL3"')
check(b"".join(serialize_with_weights_after(convolution()))[:-1], "truncated", "bytes at offset")

# A field of an options table that points past the end of the file.
table = schema.Model.GetRootAs(whole).Subgraphs(0).Operators(0).BuiltinOptions()
vtable = table.Pos - struct.unpack_from("<i", whole, table.Pos)[0]
damaged = bytearray(whole)
struct.pack_into("<H", damaged, vtable + 6, 0xFFF0)
check(bytes(damaged), CONV, "'stride_w' lies outside the file")

model = convolution()
model.subgraphs[0].tensors[0].name, model.subgraphs[0].tensors[0].type = "a\033[2J\nb", 77
check(model, r"tensor 'a\1B[2J\0Ab'")


def branches(depth, both):
    """Each subgraph runs the next, from one branch of an IF or from both."""
    graphs = [Graph(f"level{i}") for i in range(depth + 1)]
    for graph in graphs:
        graph.outputs = [graph.input("bool", ())]
    for graph, inner in zip(graphs, graphs[1:], strict=False):
        targets = {"then_subgraph_index": inner, "else_subgraph_index": graphs[-1]}
        targets |= {"else_subgraph_index": inner} if both else {}
        graph.outputs = [graph.op("IF", graph.inputs * 2, Tensor("bool", ()), **targets)]
    return build(graphs[0])


for target, words in [(0, "subgraph 0 calls itself"), (-1, "subgraph index -1")]:
    model = branches(2, both=True)
    model.subgraphs[1].operators[0].builtinOptions.elseSubgraphIndex = target
    check(model, words)
model = branches(1, both=True)
model.subgraphs[0].operators[0].inputs = [0]
check(model, "subgraph 1 takes 1 inputs, but gets 0")
check(branches(40, both=False), "nested past the limit of 32")
# 4 KB that stand for a billion operators.
check(branches(30, both=True), "past the limit of 16 times its size")

for shapes, words in [
    (["y:1"], "no input 'y'; its inputs are 0 'x'"),
    (["x:1x4x4x1", "0:1x4x4x1"], "two shapes"),
    (["0:1x4x4"], "needs rank 4"),
    (["0:1x-4"], "expected INDEX_OR_NAME:SHAPE"),
    (["0:9999999x9999999"], "too large"),
]:
    refuses(whole, "--import-tflite", *(f"--input-shape={s}" for s in shapes), saying=words)
