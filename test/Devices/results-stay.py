# RUN: %python %s %t %S/Inputs/small.json | FileCheck %s
"""Runs models before and after a target has changed them, in LiteRT and as TOSA."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from litert_oracle import run_litert
from tflite_builder import (
    TYPES,
    Graph,
    Operator,
    Quantization,
    Tensor,
    build,
    constant,
    limits,
    serialize,
)

folder, small = Path(sys.argv[1]), sys.argv[2]
folder.mkdir(exist_ok=True)
rng = np.random.default_rng(0)
model = folder / "model.tflite"


def draw(kind, shape):
    if kind == "f32":
        return rng.uniform(-3, 3, shape).astype(np.float32)
    return rng.integers(*limits(kind), shape, TYPES[kind][1], endpoint=True)


def quantization(kind, width=8, lowest=None):
    """Covers a range of about this width."""
    if kind == "f32":
        return None
    low, high = limits(kind)
    zero = 0 if kind == "i16" else low + (rng.integers(90, 160) if lowest is None else lowest)
    return Quantization.per_tensor(width * rng.uniform(0.9, 1.1) / (high - low), zero)


def weights(x, shape):
    """A filter and a bias for the input `x`."""
    if x.type == "f32":
        return [constant(draw("f32", shape) / 8), constant(draw("f32", shape[0]))]
    kind = "u8" if x.type == "u8" else "i8"
    of_filter = Quantization.per_tensor(1 / 300, 131 if kind == "u8" else 0)
    of_bias = Quantization.per_tensor(x.quantization.scales[0] / 300)
    bias = rng.integers(-3000, 3000, shape[0])
    return [
        constant(np.maximum(draw(kind, shape), -127 if kind == "i8" else 0), kind, of_filter),
        constant(bias, "i64" if x.type == "i16" else "i32", of_bias),
    ]


def transform(*passes):
    """The bytes of the model after these passes."""
    text, exported = folder / "after.mlir", folder / "after.tflite"
    subprocess.run(["tosa-opt", model, *passes, "-o", text], check=True)
    subprocess.run(["tosa-translate", "--export-tflite", text, "-o", exported], check=True)
    return exported.read_bytes()


def run_tosa(target, inputs, count):
    tosa = folder / "tosa.mlir"
    convert = ["tosa-opt", model, f"--tfl-to-tosa-pipeline=target={target}", "-o", tosa]
    subprocess.run(convert, check=True)
    command = ["tosa-run", tosa, "-O0", f"--output-dir={folder}"]
    for i, values in enumerate(inputs):
        np.save(folder / f"input{i}.npy", values)
        command.append(f"--input={folder}/input{i}.npy")
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [np.load(folder / f"output{i}.npy") for i in range(count)]


def distance(got, want):
    assert got.shape == want.shape and got.dtype == want.dtype, (got, want)
    return np.abs(got.astype(np.float64) - want).max()


def needs_rewrites(kind):
    """A graph, and for each result its name and the steps by which an integer may differ."""
    graph, bounds = Graph(), []
    x, y = (graph.input(kind, (2, 6, 5, 8), quantization(kind)) for _ in range(2))

    def add(name, steps, inputs, *outputs, **options):
        graph.operators.append(Operator(name, inputs, list(outputs), options))
        graph.outputs += outputs
        bounds.extend([(name, steps)] * len(outputs))
        return outputs[0]

    def result(*shape):
        return Tensor(kind, shape or x.shape, quantization(kind))

    def ints(values):
        return constant(values, "i32")

    add("PACK", 0, [x, x], x.like((2, 6, 2, 5, 8)), axis=2, values_count=2)
    add("UNPACK", 0, [x], x.like((6, 5, 8)), x.like((6, 5, 8)), axis=0, num=2)
    add("SPLIT", 0, [ints(-1), x], x.like((2, 6, 5, 4)), x.like((2, 6, 5, 4)), num_splits=2)
    parts = x.like((2, 2, 5, 8)), x.like((2, 4, 5, 8))
    add("SPLIT_V", 0, [x, ints([2, -1]), ints(1)], *parts, num_splits=2)
    wider = add("EXPAND_DIMS", 0, [x, ints(1)], x.like((2, 1, 6, 5, 8)))
    add("SQUEEZE", 0, [wider], x.like(), squeeze_dims=[1])
    add("MUL", 0, [x, y], result(), fused_activation_function="RELU6")
    add("SUB", 1, [x, y], result(), pot_scale_int16=False)
    known = constant(draw(kind, 8), kind, quantization(kind))
    add("SUB", 1, [x, known], result(), pot_scale_int16=False)
    add("MEAN", 1, [x, ints([1, 2])], result(2, 8), keep_dims=False)
    layer = [x, *weights(x, (7, 8))]
    add("FULLY_CONNECTED", 1, layer, result(60, 7), fused_activation_function="RELU")
    return graph, bounds


# CHECK: rewrites f32: 14 of 14 results agree
# CHECK: rewrites i8: 14 of 14 results agree
# CHECK: rewrites u8: 14 of 14 results agree
# CHECK: rewrites i16: 14 of 14 results agree
for kind in ("f32", "i8", "u8", "i16"):
    graph, bounds = needs_rewrites(kind)
    model.write_bytes(serialize(build(graph)))
    inputs = [draw(kind, x.shape) for x in graph.inputs]
    changed = transform(
        f"--tfl-transform-for-target=target={small}", f"--tfl-check-target=target={small}"
    )
    before, after = run_litert(model.read_bytes(), inputs), run_litert(changed, inputs)
    agree = 0
    for (name, steps), got, want in zip(bounds, after, before, strict=True):
        if distance(got, want) <= steps * (1e-5 if kind == "f32" else 1):
            agree += 1
        else:
            print(name, "differs by", distance(got, want))
    print(f"rewrites {kind}: {agree} of {len(bounds)} results agree")


def classifier(kind):
    """The range of its convolution stands for a ReLU, as converters leave it."""
    graph = Graph()
    x = graph.input(kind, (1, 8, 8, 4), quantization(kind))
    hidden = Tensor(kind, (1, 8, 8, 6), quantization(kind, 6, lowest=0))
    x = graph.op("CONV_2D", [x, *weights(x, (6, 3, 3, 4))], hidden, stride_h=1, stride_w=1)
    x = graph.op("RESHAPE", [x, constant([64, 6], "i32")], x.like((64, 6)))
    scores = Tensor(kind, (64, 5), quantization(kind))
    layer = [x, *weights(x, (5, 6))]
    graph.outputs = [graph.op("FULLY_CONNECTED", layer, scores, keep_num_dims=False)]
    return graph


# The float graph skips the rounding of the hidden layer, which is at most half a step in each of
# six terms with weights below 0.5.
# CHECK: float i8: close to the model True, TOSA within a step True
# CHECK: float u8: close to the model True, TOSA within a step True
# CHECK: float i16: close to the model True, TOSA within a step True
for kind in ("i8", "u8", "i16"):
    graph = classifier(kind)
    model.write_bytes(serialize(build(graph)))
    inputs = [draw(kind, graph.inputs[0].shape)]
    [quantized] = run_litert(model.read_bytes(), inputs)
    [real] = run_litert(transform("--tfl-quantized-to-float", "--tfl-fold-quantization"), inputs)
    [tosa] = run_tosa("tosa-fp", inputs, 1)
    print(
        f"float {kind}: close to the model {distance(real, quantized) <= 2},",
        f"TOSA within a step {distance(tosa, real) <= 1}",
    )

# CHECK: integers in float: [0.0, 0.0, 0.0, 0.0, 0.0]
# CHECK: atan2 within 1e-6: True
graph, of_bytes = Graph(), Quantization.per_tensor(0.1, 77)
edges = np.float32([0, -0.0, 1, -1, 0.41421, 1e-20, -1e20, np.inf, -np.inf, *draw("f32", 31)])
inputs = [np.arange(256, dtype=np.uint8)] * 2 + [np.arange(-9, 20, 0.05, np.float32)]
inputs += [grid.ravel() for grid in np.meshgrid(edges, edges)]
stored, plain = graph.input("u8", [256], of_bytes), graph.input("u8", [256])
real, y, x = (graph.input("f32", values.shape) for values in inputs[2:])
inputs.append(np.int32([-(2**31), 2**31 - 1, 2**24 + 1, -65537, 2**23 - 2, 2**23 - 1]))
wide = graph.input("i32", [6])
graph.outputs = [
    graph.op("RESHAPE", [wide, constant([2, 3], "i32")], wide.like((2, 3))),
    graph.op("LESS", [wide, constant(2**23 - 1, "i32")], Tensor("bool", wide.shape)),
    graph.op("DEQUANTIZE", [stored], Tensor("f32", stored.shape)),
    graph.op("CAST", [plain], Tensor("f32", plain.shape)),
    graph.op("QUANTIZE", [real], stored.like(real.shape)),
    graph.op("ATAN2", [y, x], x.like()),
]
model.write_bytes(serialize(build(graph)))
results = run_tosa("tosa-fp", inputs, 6), run_litert(model.read_bytes(), inputs)
*exact, angle = (float(distance(got, want)) for got, want in zip(*results, strict=True))
print("integers in float:", exact)
print("atan2 within 1e-6:", angle <= 1e-6)
