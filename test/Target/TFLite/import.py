# RUN: %python %s | FileCheck %s

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from tflite_builder import (
    Graph,
    Operator,
    Quantization,
    Tensor,
    build,
    constant,
    serialize_with_weights_after,
)
from translate import translate


def show(label, model, *flags):
    print("//", label, translate(model, "--import-tflite", *flags).decode(), sep="\n")


# CHECK-LABEL: layer
# CHECK:      module attributes {tfl.description = "test", tfl.metadata = {note = "\01hi"}
# CHECK:      func @main(%[[X:[^:]+]]: tensor<1x4x4x1x!quant.uniform<i8:f32, 5.0{{0*}}e-01:-3>>
# CHECK-SAME:   {tf_saved_model.index_path = ["x"], tosa_opt.name = "x"}
# CHECK-SAME:   tf.entry_function = {inputs = "x", outputs = "y"}
# CHECK-SAME:   tf_saved_model.exported_names = ["serve"]
# CHECK-DAG:  %[[W:.+]] = "tfl.pseudo_qconst"{{.*}}<i8:f32:0, {2.5{{0*}}e-01,5.0{{0*}}e-01}>
# CHECK-DAG:  %[[B:.+]] = "tfl.pseudo_qconst"{{.*}}<2x!quant.uniform<i32:f32:0, {{.*}}dense<[7, 8]>
# CHECK:      %[[Y:.+]] = "tfl.conv_2d"(%[[X]], %[[W]], %[[B]]) <{dilation_h_factor = 1 : i32
# CHECK-SAME:   function = "RELU6", padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32}>
# CHECK:      return %[[Y]]
# CHECK:      fused<"CONV_2D, operator 0 of subgraph 0">
graph = Graph("serve")
x = graph.input("i8", (1, 4, 4, 1), Quantization.per_tensor(0.5, -3), "x")
taps = constant(np.ones((2, 1, 1, 1)), "i8", Quantization.per_channel([0.25, 0.5], 0))
# This bias repeats an axis that it does not have.
bias = constant([7, 8], "i32", Quantization.per_channel([0.125, 0.25], 3))
y = Tensor("i8", (1, 2, 4, 2), x.quantization, "y")
options = {"stride_h": 2, "stride_w": 1, "padding": "VALID", "fused_activation_function": "RELU6"}
graph.outputs = [graph.op("CONV_2D", [x, taps, bias], y, **options)]
model = build(graph, signatures=True)
model.description = "test"
model.metadata = [schema.MetadataT()]
model.metadata[0].name, model.metadata[0].buffer = "note", len(model.buffers)
model.buffers.append(schema.BufferT())
model.buffers[-1].data = list(b"\1hi")
show("layer", model, "--mlir-print-debuginfo")

# CHECK-LABEL: constants
# CHECK-DAG:  dense<[-8, 7, -1]> : tensor<3xi4>
# CHECK-DAG:  dense<[true, false]> : tensor<2xi1>
# CHECK-DAG:  "tfl.pseudo_const"{{.*}}dense<4294967296> : tensor<1xi64>
# CHECK-DAG:  "tfl.pseudo_const"{{.*}}dense<5> : tensor<1xi32>
# CHECK-DAG:  dense<["a", "bc"]> : tensor<2x!tf_type.string>
# CHECK-DAG:  <i8:f32:0, {1.4{{[0-9]*}}E-45,1.0{{0*}}e+00}>
# CHECK-DAG:  dense_resource<[[NAME:buffer[0-9]+]]> : tensor<1024xf32>
# CHECK:      [[NAME]]: "0x10000000000000000000803F00000040
strings = np.frombuffer(np.int32([2, 16, 17, 19]).tobytes() + b"abc", np.uint8)
graph = Graph()
graph.outputs = [
    constant([-8, 7, -1], "i4"),
    constant([True, False]),
    constant([1 << 32], "i64", Quantization.per_tensor(0.5)),
    constant([5], "i32", Quantization.per_tensor(0)),
    Tensor("string", (2,), data=strings),
    constant([[0, 0], [1, 2]], "i8", Quantization.per_channel([0, 1], 0)),
    constant(np.arange(1024, dtype=np.float32)),
]
show("constants", b"".join(serialize_with_weights_after(build(graph))))

# CHECK-LABEL: operands
# CHECK:      func @main(%[[X:[^:]+]]:
# CHECK:      %[[SHAPE:.+]] = "tfl.pseudo_const"() <{value = dense<[-1, 2]>
# CHECK:      %[[ROWS:.+]] = "tfl.reshape"(%[[X]], %[[SHAPE]])
# CHECK:      %[[SPARSE:.+]] = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[3.{{.*}}, 4.
# CHECK-SAME:   segments = [0, 1, 2], indices = [1, 0]
# CHECK:      %[[DENSE:.+]] = "tfl.densify"(%[[SPARSE]])
# CHECK:      %[[NONE:.+]] = "tfl.no_value"
# CHECK:      %[[Y:.+]] = "tfl.fully_connected"(%[[ROWS]], %[[DENSE]], %[[NONE]])
# CHECK:      %[[STATE:.+]] = "tfl.pseudo_const"{{.*}} {tfl.is_variable}
# CHECK:      %[[Z:.+]] = "tfl.custom"(%[[Y]], %[[NONE]], %[[STATE]])
# CHECK-SAME:   custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00FF">
# CHECK:      "tfl.builtin_999"(%[[Z]])
sparsity = schema.SparsityParametersT()
sparsity.traversalOrder = [0, 1]
sparsity.dimMetadata = rows, columns = [schema.DimensionMetadataT() for _ in range(2)]
rows.denseSize, columns.format = 2, schema.DimensionType.SPARSE_CSR
columns.arraySegmentsType, columns.arraySegments = 3, schema.Uint8VectorT()
columns.arrayIndicesType, columns.arrayIndices = 2, schema.Uint16VectorT()
columns.arraySegments.values, columns.arrayIndices.values = [0, 1, 2], [1, 0]
graph = Graph()
x = graph.op("RESHAPE", [graph.input("f32", (6,))], Tensor("f32", (3, 2)), new_shape=[-1, 2])
weights = Tensor("f32", (2, 2), data=np.float32([3, 4]), sparsity=sparsity)
y, z = graph.op("FULLY_CONNECTED", [x, weights], x.like()), x.like()
state = Tensor("f32", (2,), is_variable=True)
graph.operators.append(Operator("Mine", [y, None, state], [z], custom_options=b"\0\xff"))
graph.outputs = [graph.op("GELU", [z], z.like())]
model = build(graph)
model.operatorCodes[-1].builtinCode = 999
show("operands", model)


def unary(name, operator, shape):
    graph = Graph(name)
    graph.outputs = [graph.op(operator, [graph.input("f32", shape)], Tensor("f32", shape))]
    return graph


# The else branch and the loop are stored with shapes that they do not get.
# CHECK-LABEL: control
# CHECK:      func @first(%[[C:[^:]+]]: {{.*}}, %[[X:[^:]+]]:
# CHECK:      "tfl.call_once"() <{session_init_function = "setup"}>
# CHECK:      %[[Y:.+]] = "tfl.if"(%[[C]]) ({
# CHECK-NEXT:   "tfl.abs"(%[[X]])
# CHECK:        "tfl.neg"(%[[X]]) : (tensor<3xf32>) -> tensor<3xf32>
# CHECK:      "tfl.while"(%[[Y]]) ({
# CHECK:      }, {
# CHECK-NEXT: ^bb0(%[[CARRIED:.+]]: tensor<3xf32>):
# CHECK-NEXT:   %[[NEXT:.+]] = "tfl.exp"(%[[CARRIED]])
# CHECK-NEXT:   "tfl.yield"(%[[NEXT]])
# CHECK:      func private @setup()
# CHECK:      func @second(
graph, test = Graph("first"), Graph("test")
test.outputs = [test.op("LESS", [test.input("f32", (1,))] * 2, Tensor("bool", (1,)))]
total = test.op("REDUCE_ANY", [test.outputs[0], constant([0], "i32")], Tensor("bool", ()))
test.outputs = [total]
condition, x = graph.input("bool", ()), graph.input("f32", (3,))
graph.operators.append(Operator("CALL_ONCE", [], [], {"init_subgraph_index": Graph("setup")}))
yes, no, body = unary("yes", "ABS", (3,)), unary("no", "NEG", (1,)), unary("body", "EXP", (1,))
y = graph.op("IF", [condition, x], x.like(), then_subgraph_index=yes, else_subgraph_index=no)
graph.outputs = [
    graph.op("WHILE", [y], y.like(), cond_subgraph_index=test, body_subgraph_index=body)
]
show("control", build(graph, unary("second", "ABS", (2,)), signatures=True))

# CHECK-LABEL: stored shapes
# CHECK:      "tfl.abs"(%{{.*}}) : (tensor<1x3xf32>) -> tensor<1x3xf32>
# CHECK-LABEL: dynamic shapes
# CHECK:      "tfl.abs"(%{{.*}}) : (tensor<?x3xf32>) -> tensor<?x3xf32>
# CHECK-LABEL: given shapes
# CHECK:      "tfl.abs"(%{{.*}}) : (tensor<5x2x7xf32>) -> tensor<5x2x7xf32>
graph = unary("main", "ABS", (1, 3))
graph.inputs[0].name = "in:0"
graph.inputs[0].shape_signature = graph.outputs[0].shape_signature = (-1, 3)
show("stored shapes", build(graph))
show("dynamic shapes", build(graph), "--dynamic-shapes")
show("given shapes", build(graph), "--input-shape=in:0:5x2x7")

# CHECK-LABEL: loose shapes
# CHECK:      "tfl.abs"(%{{.*}}) : (tensor<3xf32>) -> tensor<3xf32>
graph = unary("main", "ABS", (3,))
graph.outputs[0].shape = (1, 3)
show("loose shapes", build(graph))

# The text must say that this bias is not an int64 one.
# CHECK-LABEL: int32 bias
# CHECK:      "tfl.fully_connected"{{.*}}quantized_bias_type = i32
graph = Graph()
x = graph.input("i16", (1, 1), Quantization.per_tensor(0.5))
parameters = [constant([[1]], "i8", x.quantization), constant([7], "i32", x.quantization)]
graph.outputs = [graph.op("FULLY_CONNECTED", [x, *parameters], x.like())]
show("int32 bias", build(graph))
