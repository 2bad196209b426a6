# RUN: %python %s

"""What an exported file holds, besides the right results."""

import copy
import io
import zipfile

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter
from litert_oracle import run_litert
from tflite_builder import Graph, Quantization, Tensor, build, constant, serialize
from translate import operators, translate, unpack


def export(source, *flags):
    return translate(source, "--export-tflite", *flags)


# Two signatures with equal weights, metadata and an archive of labels.
def scaling(name, operator):
    graph = Graph(name)
    x = graph.input("f32", (1000,), name="x")
    y = Tensor("f32", (1000,), name="y")
    graph.outputs = [graph.op(operator, [x, constant(np.arange(1000, dtype=np.float32))], y)]
    return graph


model = build(scaling("times", "MUL"), scaling("plus", "ADD"), signatures=True)
model.metadata = [schema.MetadataT(), schema.MetadataT()]
for entry, name in zip(model.metadata, ["notes", "OfflineMemoryAllocation"], strict=True):
    entry.name, entry.buffer = name, len(model.buffers)
model.buffers.append(schema.BufferT())
model.buffers[-1].data = list(b"\0\xffabc")
source = io.BytesIO(serialize(model))
with zipfile.ZipFile(source, "a") as archive:
    archive.writestr("labels.txt", "cat\ndog")

text = translate(source.getvalue(), "--import-tflite")
for flags in [[], ["--weights-after-flatbuffer"]]:
    data = export(text, *flags)
    assert data == export(source.getvalue(), *flags)
    twos = np.full(1000, 2, np.float32)
    interpreter = Interpreter(model_content=data)
    assert interpreter.get_signature_runner("times")(x=twos)["y"][999] == 1998
    assert interpreter.get_signature_runner("plus")(x=twos)["y"][999] == 1001
    assert zipfile.ZipFile(io.BytesIO(data)).read("labels.txt") == b"cat\ndog"
    model = unpack(data)
    entries = {entry.name: bytes(model.buffers[entry.buffer].data) for entry in model.metadata}
    assert entries == {b"notes": b"\0\xffabc", b"min_runtime_version": b"2.19.0".ljust(16, b"\0")}
    weights = np.arange(1000, dtype=np.float32).tobytes()
    assert data.count(weights) == 1 and data.index(weights) % 16 == 0
    assert model.buffers[1].offset == (data.index(weights) if flags else 0)

# Two signatures of one subgraph call its inputs by each other's names.
graph = Graph("first")
a, b = (graph.input("f32", (1,), name=name) for name in "ab")
graph.outputs = [graph.op("SUB", [a, b], Tensor("f32", (1,), name="y"))]
model = build(graph, signatures=True)
second = copy.deepcopy(model.signatureDefs[0])
second.signatureKey, second.outputs[0].name = "second", "z"
second.inputs[0].name, second.inputs[1].name = "b", "a"
model.signatureDefs.append(second)
interpreter = Interpreter(model_content=export(translate(model, "--import-tflite")))
arguments = {"a": np.float32([5]), "b": np.float32([3])}
assert interpreter.get_signature_runner("first")(**arguments) == {"y": 2}
assert interpreter.get_signature_runner("second")(**arguments) == {"z": -2}

# A size that may change stays so.
graph = scaling("main", "ADD")
graph.inputs[0].shape = graph.outputs[0].shape = (1, 1000)
graph.inputs[0].shape_signature = graph.outputs[0].shape_signature = (-1, 1000)
tensor = unpack(export(build(graph), "--dynamic-shapes")).subgraphs[0].tensors[-1]
assert (list(tensor.shape), list(tensor.shapeSignature)) == ([1, 1000], [-1, 1000])


def version(name, data, taps, channels=1, **options):
    """The version of a layer on `data` with weights of `taps`."""
    graph = Graph()
    scale = None if data == "f32" else Quantization.per_tensor(1)
    shape = (2, 2) if name == "FULLY_CONNECTED" else (2, 1, 1, 2)
    shape, axis = ((1, 1, 1, 2), 3) if name.startswith("DEPTH") else (shape, 0)
    scales = None if taps == "f32" else Quantization.per_channel([1] * channels, axis)
    x = graph.input(data, shape[:-1] + (2,), scale)
    options |= {} if name == "FULLY_CONNECTED" else {"stride_h": 1, "stride_w": 1}
    graph.outputs = [
        graph.op(name, [x, constant(np.ones(shape), taps, scales)], x.like(), **options)
    ]
    return operators(unpack(export(build(graph))))[0][1]


assert version("CONV_2D", "f32", "f32") == 1
assert version("CONV_2D", "f32", "i8") == 2
assert version("CONV_2D", "i8", "i8", 2) == 3
assert version("CONV_2D", "i16", "i8") == 4
assert version("CONV_2D", "f32", "i8", 2) == 5
assert version("DEPTHWISE_CONV_2D", "f32", "f32", dilation_h_factor=2) == 2
assert version("DEPTHWISE_CONV_2D", "f32", "i8", 2) == 6
assert version("FULLY_CONNECTED", "i8", "i8") == 4
assert version("FULLY_CONNECTED", "i8", "i8", keep_num_dims=True) == 5
assert version("FULLY_CONNECTED", "f32", "i8", asymmetric_quantize_inputs=True) == 9

# Regions that capture an argument, a result and a constant, two levels deep.
data = export("""
func.func @main(%x: tensor<i32>, %limit: tensor<i32>) -> tensor<i32> {
  %ten = arith.constant dense<10> : tensor<i32>
  %twice = tfl.add %x, %x : tensor<i32>
  %last = "tfl.while"(%x) ({
  ^bb0(%i: tensor<i32>):
    %more = tfl.less(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>):
    %small = tfl.less(%i, %ten) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %next = "tfl.if"(%small) ({
      %sum = tfl.add %i, %twice : tensor<i32>
      "tfl.yield"(%sum) : (tensor<i32>) -> ()
    }, {
      %product = tfl.mul %i, %ten : tensor<i32>
      "tfl.yield"(%product) : (tensor<i32>) -> ()
    }) : (tensor<i1>) -> tensor<i32>
    "tfl.yield"(%next) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return %last : tensor<i32>
}""")
assert len(unpack(data).subgraphs) == 5
# 2, 6, 10, 100, 1000
assert run_litert(data, [np.array(2, np.int32), np.array(500, np.int32)]) == [1000]

# TensorFlow prints the int64 bias of a 16-bit layer as int32.
I16, I8, I32 = (f"!quant.uniform<i{bits}:f32, 1.0>" for bits in (16, 8, 32))
X, W, B = f"tensor<1x1x1x1x{I16}>", f"tensor<1x1x1x1x{I8}>", f"tensor<1x{I32}>"
data = export(f"""
func.func @main(%x: {X}) -> {X} {{
  %w = "tfl.pseudo_qconst"() <{{qtype = {W}, value = dense<3> : tensor<1x1x1x1xi8>}}> : () -> {W}
  %b = "tfl.pseudo_qconst"() <{{qtype = {B}, value = dense<-5> : tensor<1xi32>}}> : () -> {B}
  %y = "tfl.conv_2d"(%x, %w, %b) : ({X}, {W}, {B}) -> {X}
  return %y : {X}
}}""")
assert run_litert(data, [np.full((1, 1, 1, 1), 100, np.int16)])[0].item() == 295
