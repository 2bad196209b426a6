# RUN: rm -rf %t && mkdir %t && %python %s %t

"""Quantized models run in LiteRT, and stay close to the float model."""

import sys
from pathlib import Path

import numpy as np
from litert_oracle import run_litert
from tflite_builder import Graph, Tensor, build, constant, serialize
from translate import operators, refuses, translate, unpack

CONVERT = "--convert-to-tflite"
FLOAT32, FLOAT16, INT32, UINT8, INT64, INT16, INT8 = 0, 1, 2, 3, 4, 7, 9
rng = np.random.default_rng(0)


def network(trained):
    """Convolutions, a branch that is joined again, and a classifier; with FakeQuant if trained."""
    graph = Graph()

    def ranged(x, limit):
        return graph.op("FAKE_QUANT", [x], x.like(), min=-limit, max=limit, num_bits=8)

    def op(name, inputs, shape, limit=None, **options):
        y = graph.op(name, inputs, Tensor("f32", shape, name=name.lower()), **options)
        return ranged(y, limit) if trained and limit else y

    def layer(name, x, taps, fan_in, shape, **options):
        weights = constant(rng.uniform(-1, 1, taps) / np.sqrt(fan_in), "f32")
        weights = ranged(weights, 1 / np.sqrt(fan_in)) if trained else weights
        bias = constant(rng.uniform(-0.2, 0.2, shape[-1]), "f32")
        return op(name, [x, weights, bias], shape, 2, **options)

    x, full = graph.input("f32", (1, 8, 8, 8), name="x"), (1, 8, 8, 16)
    window = {"stride_h": 1, "stride_w": 1}
    x = layer("CONV_2D", x, (16, 3, 3, 8), 72, full, fused_activation_function="RELU", **window)
    y = layer("DEPTHWISE_CONV_2D", x, (1, 9, 9, 16), 40, full, **window)
    y = op(
        "CONCATENATION", [op("ADD", [x, y], full, 3), op("TANH", [y], full)], (1, 8, 8, 32), axis=3
    )
    pool = {"filter_height": 4, "filter_width": 4, "stride_h": 4, "stride_w": 4}
    y = op(
        "RESHAPE",
        [op("MAX_POOL_2D", [y], (1, 2, 2, 32), **pool), constant([1, 128], "i32")],
        (1, 128),
    )
    graph.outputs = [layer("FULLY_CONNECTED", y, (10, 128), 128, (1, 10))]
    return serialize(build(graph))


SAMPLES = rng.uniform(-1, 1, (16, 1, 8, 8, 8)).astype(np.float32)


def run(data):
    """The real results for all samples, and the types of the input and the output."""
    graph = unpack(data).subgraphs[0]
    source, result = graph.tensors[graph.inputs[0]], graph.tensors[graph.outputs[0]]
    samples = SAMPLES
    if source.quantization:
        dtype = np.int8 if source.type == INT8 else np.uint8
        stored = np.round(samples / source.quantization.scale + source.quantization.zeroPoint)
        samples = np.clip(stored, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)
    values = np.array([run_litert(data, [sample], optimized=True)[0] for sample in samples])
    if result.quantization:
        values = (values - result.quantization.zeroPoint) * result.quantization.scale
    return values, (source.type, result.type)


def check(model, flags, boundary, inner, error, **expected):
    """`error` is a share of the spread of the float model's results."""
    data = translate(model, CONVERT, *flags, **expected)
    (exact, _), (values, types) = run(model), run(data)
    assert types == boundary, (flags, types)
    assert {t.type for t in unpack(data).subgraphs[0].tensors} == {INT32, *inner}, flags
    assert 0 < np.std(values - exact) < error * np.std(exact), (flags, np.std(values - exact))
    return data


# Trained with FakeQuant.
TRAINED = network(trained=True)
INPUT = ["--mean_values=128", "--std_dev_values=128"]
data = check(
    TRAINED, ["--inference_input_type=QUANTIZED_UINT8", *INPUT], (UINT8,) * 2, [UINT8], 0.04
)
scales = unpack(data).subgraphs[0].tensors[0].quantization
assert (scales.scale[0], scales.zeroPoint[0]) == (1 / 128, 128)
assert "FAKE_QUANT" not in dict(operators(unpack(data)))
flags = ["--inference_type=INT8", "--inference_output_type=FLOAT", "--mean_values=0", INPUT[1]]
check(TRAINED, flags, (INT8, FLOAT32), [INT8, FLOAT32], 0.04)

# The same from TensorFlow, whose filters have another layout and here a range for each channel.
X, W, C = "tensor<1x8x8x8xf32>", "tensor<3x3x8x8xf32>", "tensor<8xf32>"
limits, taps = np.linspace(0.05, 0.2, 8), rng.uniform(-0.2, 0.2, (3, 3, 8, 8))
TEXT = f"""func.func @main(%x: {X}) -> {X} {{
  %w = "tf.Const"() {{value = dense<{taps.tolist()}> : {W}}} : () -> {W}
  %low = "tf.Const"() {{value = dense<{(-limits).tolist()}> : {C}}} : () -> {C}
  %high = "tf.Const"() {{value = dense<{limits.tolist()}> : {C}}} : () -> {C}
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {{min = -1.0, max = 1.0}} : ({X}) -> {X}
  %1 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%w, %low, %high) {{narrow_range = true}}
    : ({W}, {C}, {C}) -> {W}
  %2 = "tf.Conv2D"(%0, %1) {{padding = "SAME", strides = [1, 1, 1, 1]}} : ({X}, {W}) -> {X}
  %3 = "tf.BiasAdd"(%2, %high) : ({X}, {C}) -> {X}
  %4 = "tf.FakeQuantWithMinMaxArgs"(%3) {{min = -2.0, max = 2.0}} : ({X}) -> {X}
  %5 = "tf.AddV2"(%4, %0) : ({X}, {X}) -> {X}
  %6 = "tf.Relu"(%5) : ({X}) -> {X}
  %7 = "tf.FakeQuantWithMinMaxArgs"(%6) {{min = 0.0, max = 3.0}} : ({X}) -> {X}
  return %7 : {X}
}}"""
data = translate(TEXT, CONVERT, "--inference_type=INT8")
assert operators(unpack(data)) == [("CONV_2D", 3), ("ADD", 2)]
np.testing.assert_allclose(
    unpack(data).subgraphs[0].tensors[1].quantization.scale, limits / 127, 1e-6
)
# One step of each of the last two ranges.
np.testing.assert_allclose(run(data)[0], run(translate(TEXT, CONVERT))[0], atol=7 / 255)

# With default ranges.
FLOAT = network(trained=False)
flags = ["--inference_type=INT8", "--default_ranges_min=-2", "--default_ranges_max=2"]
check(FLOAT, flags, (INT8, INT8), [INT8], 0.04)
refuses(FLOAT, CONVERT, flags[0], *INPUT, saying=["'conv_2d' has no range", "'add' has no range"])
refuses(FLOAT, CONVERT, *flags[:2], saying="go together")
refuses(FLOAT, CONVERT, *flags, INPUT[0], "--std_dev_values=0", saying="above zero")
refuses(FLOAT, CONVERT, "--mean_values=0,0", INPUT[1], saying="1 input(s), but there are 2 mean")
refuses(FLOAT, CONVERT, "--inference_output_type=INT8", saying="needs a quantized inference_type")

# Weights alone.
flags = ["--post_training_quantize"]
data = check(
    FLOAT,
    [*flags, "--inference_type=INT8"],
    (FLOAT32,) * 2,
    [INT8, FLOAT32],
    0.02,
    warning="overrides",
)
assert len(data) < len(FLOAT) / 2
half = check(FLOAT, [*flags, "--quantize_to_float16"], (FLOAT32,) * 2, [FLOAT16, FLOAT32], 0.001)
assert len(check(half, flags, (FLOAT32,) * 2, [INT8, FLOAT16, FLOAT32], 0.02)) < 0.8 * len(half)
refuses(FLOAT, CONVERT, "--quantize_to_float16", saying="needs post_training_quantize")

# Every finite f16, each point midway between two, and the floats next to those.
halves = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float32)
ties = (halves[1:] + halves[:-1]) / 2
values = np.concatenate([halves, -ties, np.nextafter(ties, 0), np.nextafter(ties, np.inf)])
graph = Graph(outputs=[constant(values)])
stored = unpack(translate(build(graph), CONVERT, *flags, "--quantize_to_float16")).buffers[1].data
assert stored.tobytes() == values.astype(np.float16).tobytes()

# Calibrated, on samples in each of their forms.
folder = Path(sys.argv[1])
flags = [f"--representative_data={folder}"]
refuses(FLOAT, CONVERT, *flags, saying="has no .npy or .npz file")
SAMPLES[0, 0, 0, 0, :2] = -1.5, 1.05
np.savez_compressed(folder / "a.npz", x=SAMPLES[0], label=3)
np.savez(folder / "b.npz", SAMPLES[1])
np.save(folder / "c.npy", SAMPLES[2, 0])
np.save(folder / "d.npy", SAMPLES[3:, 0])
data = check(FLOAT, flags, (INT8, INT8), [INT8], 0.03, warning="calibrating: 4/4")
scales = unpack(data).subgraphs[0].tensors[0].quantization
np.testing.assert_allclose([scales.scale[0], scales.zeroPoint[0]], [0.01, 22], rtol=1e-6)
wide = ["--inference_type=INT16", "--inference_input_type=INT8", "--inference_output_type=FLOAT"]
for model in (FLOAT, TRAINED):
    check(model, flags + wide, (INT8, FLOAT32), [INT8, INT16, INT64, FLOAT32], 0.03)

bad = folder / "0.npy"
for sample, words in [
    (SAMPLES[0].astype(np.float64), "convert it from float64"),
    (SAMPLES[0, :, :4], "must be 1x8x8x8xf32"),
    (SAMPLES[0] * np.nan, "holds a NaN"),
]:
    np.save(bad, sample)
    refuses(FLOAT, CONVERT, *flags, saying=["0.npy", words])
damaged = bytearray((folder / "a.npz").read_bytes())
damaged[200] ^= 0xFF
bad.write_bytes(damaged)
refuses(FLOAT, CONVERT, *flags, saying="it is damaged")
