# RUN: rm -rf %t && %python %s %t

"""Flags as scripts pass them to tflite_convert."""

import sys
from pathlib import Path

import numpy as np
from float_models import dense, save_samples
from tflite_builder import Graph, build, serialize
from translate import refuses, translate

CONVERT = "--convert-to-tflite"
folder, rng = Path(sys.argv[1]), np.random.default_rng(0)
graph = Graph()
x = graph.input("f32", (1, 64), name="x")
graph.outputs = [dense(graph, x, rng.normal(size=(32, 64)), "y")]
MODEL = serialize(build(graph))
graph.outputs = [graph.op("SIN", graph.outputs, graph.outputs[0].like())]
WITH_SINE = serialize(build(graph))
DATA = save_samples(folder, [[np.float32(rng.normal(size=(16, 64)))]])
INT8 = "--target_ops=TFLITE_BUILTINS_INT8"
INT16 = "--target_ops=EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8"


def convert(*flags, **expected):
    return translate(MODEL, CONVERT, *flags, **expected)


plain, weights = convert(), convert("--post_training_quantize")
assert plain != weights
assert convert("--output_file", folder / "out") == b"" and (folder / "out").read_bytes() == plain
for flags, expected in [
    (["--quantize_weights"], weights),
    (["--quantize_weights", "True"], weights),
    (["--post_training_quantize", "TRUE", "-"], weights),
    (["--post_training_quantize", "false"], plain),
    (["--allow_custom_ops", "-"], plain),
    (["--input_arrays=x,", "--output_arrays", "y,", "--input_shapes=1,64,"], plain),
    (["--target_ops", "TFLITE_BUILTINS,"], plain),
    ([DATA, INT8], convert(DATA)),
    ([DATA, INT16], convert(DATA, "--inference_type=INT16")),
]:
    assert convert(*flags) == expected, flags
for flags in [
    ["--enable_v1_converter"],
    ["--experimental_new_converter", "false"],
    ["--experimental_new_quantizer=True"],
    ["--experimental_select_user_tf_ops", "A,B"],
    ["--drop_control_dependency", "TRUE"],
]:
    assert convert(*flags, warning=f"{flags[0].partition('=')[0]} is ignored") == plain

# A set of integer operators alone allows no float.
refuses(MODEL, CONVERT, INT8, saying="needs representative_data")
refuses(MODEL, CONVERT, DATA, INT16, "--inference_type=INT8", saying="asks for int16")
refuses(WITH_SINE, CONVERT, DATA, INT8, saying="needs TFLITE_BUILTINS in target_ops")
translate(WITH_SINE, CONVERT, DATA, f"{INT8},TFLITE_BUILTINS", warning="'tfl.sin' stays in float")

kept = convert("--quantize_weights", "--keep_float=y", warning="nothing was quantized")
assert len(kept) > 3 * len(weights) / 2
