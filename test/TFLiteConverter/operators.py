# RUN: rm -rf %t && %python %s %t

"""The boundary flags, Flex and custom ops, OpDefs and the drawings."""

import sys
from pathlib import Path

import numpy as np
from flatbuffers import flexbuffers
from litert_oracle import run_litert
from translate import operators, refuses, translate, unpack

CONVERT = "--convert-to-tflite"
SELECT = "--target_ops=TFLITE_BUILTINS,SELECT_TF_OPS"


def chain(*ops, tensor="tensor<2xf32>"):
    """A function of unary TF ops, each given as its name and perhaps its attributes."""
    lines = [f"func.func @main(%0: {tensor}) -> {tensor} {{"]
    for i, (name, _, attributes) in enumerate(op.partition(" ") for op in ops):
        types = f"({tensor}) -> {tensor}"
        lines.append(f'%{i + 1} = "tf.{name}"(%{i}) {attributes} : {types} loc("node{i}")')
    return "\n".join([*lines, f"return %{len(ops)} : {tensor}", "}"])


def names(source, *flags):
    return [name for name, _ in operators(unpack(translate(source, CONVERT, *flags)))]


def options(source, *flags):
    op = unpack(translate(source, CONVERT, *flags)).subgraphs[0].operators[0]
    return flexbuffers.GetRoot(bytes(op.customOptions))


# The boundary.
THREE = chain("Exp", "Neg", "Abs")
flags = "--input_arrays=node0", "--output_arrays=node1", "--input_shapes=1,3"
data = translate(THREE, CONVERT, *flags, "--input_data_types=DT_INT32")
assert run_litert(data, [np.int32([[1, -2, 3]])])[0].tolist() == [[-1, 2, -3]]
assert [t.name for t in unpack(data).subgraphs[0].tensors][::2] == [b"node0", b"node1"]
assert names(translate(THREE, CONVERT), "--output_arrays=node0") == ["EXP"]
refuses(THREE, CONVERT, "--output_arrays=node7", saying="no tensor named 'node7'")
refuses(THREE, CONVERT, "--input_shapes=1:2", saying="1 input(s), but there are 2 input_shapes")
refuses(THREE, CONVERT, "--input_shapes=1,x", saying="the size 'x'")
refuses(THREE, CONVERT, "--input_data_types=REAL", saying="'REAL' is no type")
refuses(THREE, "--export-tflite", "--allow_custom_ops", saying="needs --convert-to-tflite")
for flag in "output_format=TFLITE", "drop_control_dependency", "change_concat_input_ranges=FALSE":
    translate(THREE, CONVERT, f"--{flag}", warning=f"--{flag.partition('=')[0]} is ignored")

# LiteRT's ATAN2 does not broadcast.
data = translate(
    """func.func @main(%y: tensor<2xf32>, %x: tensor<f32>) -> tensor<2xf32> {
      %0 = "tf.Atan2"(%y, %x) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }""",
    CONVERT,
)
(angles,) = run_litert(data, [np.float32([1, -1]), np.array(1, np.float32)])
np.testing.assert_allclose(angles, [np.pi / 4, -np.pi / 4], rtol=1e-6)

# Operators with no builtin, or with no kernel for their type.
MIXED = chain("Abs", "Erf", "Mine")
refuses(MIXED, CONVERT, saying=["'tf.Erf' (node 'node1')", "'tf.Mine' (node 'node2')"])
refuses(MIXED, CONVERT, SELECT, saying="'tf.Mine'")
assert names(MIXED, "--allow_custom_ops") == ["ABS", "Erf", "Mine"]
assert names(MIXED, "--allow_custom_ops", SELECT) == ["ABS", "FlexErf", "Mine"]
assert names(THREE, "--target_ops=SELECT_TF_OPS") == ["FlexExp", "FlexNeg", "FlexAbs"]
refuses(translate(THREE, CONVERT), CONVERT, "--target_ops=SELECT_TF_OPS", saying="needs TFLITE_B")
DOUBLE = chain("Exp", tensor="tensor<2xf64>")
refuses(DOUBLE, CONVERT, saying="no kernel in LiteRT for f64")
assert names(DOUBLE, SELECT) == ["FlexExp"]
name, node = options(chain("Squeeze <{squeeze_dims = [3]}>"), "--target_ops=SELECT_TF_OPS").AsVector
assert (
    name.AsString == "Squeeze" and b"\x0csqueeze_dims\x12\x04\n\x02\x18\x03" in node.AsStringBytes
)

# OpDefs.
OPDEF = """name: 'Mine' input_arg: {name: 'x' type_attr: 'T'} output_arg {name: "y" type: DT_FLOAT}
  attr: {name: 'T' type: 'type'}  # A comment.
  attr: {name: 'gain' type: 'float'}
  attr: {name: 'taps' type: 'list(int)' default_value {list {i: [1, -2]}}}
  attr: {name: 'mode' type: 'string' default_value {s: "a\\x62" '\\143'}}"""
defined = "--allow_custom_ops", f"--custom_opdefs={OPDEF}", f"--custom_opdefs=op {{{OPDEF}}}"
stored = options(chain("Mine <{gain = 0.5 : f32}> {_private = 1}"), *defined).Value
assert stored == {"T": 0, "gain": 0.5, "taps": [1, -2], "mode": "abc"}, stored
refuses(chain("Mine"), CONVERT, *defined, saying="lacks the attribute 'gain'")
for text, words in [
    ("name: 'A'\n  input_arg {type: DT_REAL}", "line 2, column 14: 'DT_REAL' is not a data type"),
    ("name: 'A' inputs {}", "line 1, column 11: there is no field 'inputs'"),
    ("name: 'A", "line 1, column 7: this string has no end"),
    ("name: 'A' attr {name: 'b'", "line 1, column 26: expected '}'"),
    ("name 'A'", "line 1, column 6: expected ':'"),
    ("attr {name: 'b'}", "this OpDef has no name"),
    ("a {" * 1000, "nested too deeply"),
]:
    refuses(THREE, CONVERT, f"--custom_opdefs={text}", saying=words)

# LiteRT runs the detection op with the options that we write.
BOXES, SCORES, ANCHORS = "tensor<1x2x4xf32>", "tensor<1x2x1xf32>", "tensor<2x4xf32>"
RESULTS = "tensor<1x1x4xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>"
data = translate(
    f"""func.func @main(%b: {BOXES}, %s: {SCORES}, %a: {ANCHORS}) -> ({RESULTS}) {{
      %0:4 = "tf.TFLite_Detection_PostProcess"(%b, %s, %a) {{
        x_scale = 1.0, y_scale = 1.0, w_scale = 1.0, h_scale = 1.0, num_classes = 1,
        max_detections = 1, max_classes_per_detection = 1, nms_iou_threshold = 0.5,
        nms_score_threshold = 0.1}} : ({BOXES}, {SCORES}, {ANCHORS}) -> ({RESULTS})
      return %0#0, %0#1, %0#2, %0#3 : {RESULTS}
    }}""",
    CONVERT,
    "--allow_custom_ops",
)
anchors = np.float32([[1, 1, 2, 2], [5, 5, 2, 2]])
box, _, score, count = run_litert(
    data, [np.zeros((1, 2, 4), np.float32), np.float32([[[0.25], [0.75]]]), anchors]
)
assert (box.tolist(), score.item(), count.item()) == ([[[4, 4, 6, 6]]], 0.75, 1)

# An LSTM with only the operands that its indices name: all weights are 1, and biases 0.
X, W, B = "tensor<1x1x1xf32>", "tensor<1x1xf32>", "tensor<1xf32>"
data = translate(
    f"""func.func @main(%x: {X}) -> {X} {{
      %w = "tf.Const"() {{value = dense<1.0> : {W}}} : () -> {W}
      %b = "tf.Const"() {{value = dense<0.0> : {B}}} : () -> {B}
      %h = "tf.Const"() {{value = dense<0.0> : {W}}} : () -> {W}
      %0:3 = "tf.UnidirectionalSequenceLstm"(%x, {"%w, " * 8 + "%b, " * 4} %h, %h)
        {{_tflite_input_indices = {[*range(9), 12, 13, 14, 15, 18, 19]}}}
        : ({", ".join([X] + [W] * 8 + [B] * 4 + [W] * 2)}) -> ({X}, {W}, {X})
      return %0#2 : {X}
    }}""",
    CONVERT,
)
gate = 1 / (1 + np.exp(-1))
(hidden,) = run_litert(data, [np.ones((1, 1, 1), np.float32)])
np.testing.assert_allclose(hidden.item(), gate * np.tanh(gate * np.tanh(1)), rtol=1e-5)

# A name stays text in a drawing.
folder = Path(sys.argv[1], "graphs")
translate(THREE.replace("node1", r"a\22];\0A\5C"), CONVERT, f"--dump_graphviz_dir={folder}")
for file, op in ("toco_AT_IMPORT.dot", "tf.Neg"), ("toco_AFTER_TRANSFORMATIONS.dot", "tfl.neg"):
    text = (folder / file).read_text()
    assert op + r"\na\"];\\0A\\\n" in text and text.count(" -> ") == 4, text
