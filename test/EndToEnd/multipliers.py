# RUN: rm -rf %t && mkdir %t && %python %s %t

"""Each runtime's multipliers to the last bit, which shows only in a few of very many results.

A second argument is the number of draws.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
from litert_oracle import LITERT_1_2, MICRO, RUNTIMES, run_litert
from tflite_builder import Graph, Quantization, Tensor, build, constant, serialize

SIZE = 256
SHAPE = (SIZE, SIZE)
DTYPES = {"i16": np.int16, "i8": np.int8, "u8": np.uint8}
folder, rng = Path(sys.argv[1]), np.random.default_rng(0)


def draw_grid(element, size):
    return Quantization.per_tensor(
        float(np.float32(size * rng.uniform(1, 2))), 128 * (element == "u8")
    )


def draw_values(element, shape):
    limits = np.iinfo(DTYPES[element])
    return rng.integers(limits.min + 1, limits.max, shape, DTYPES[element], endpoint=True)


def make_model(element, runtime):
    graph, peak = Graph(), 2 ** (int(element[1:]) - 1)
    x, y = (graph.input(element, SHAPE, draw_grid(element, 1 / peak)) for _ in range(2))
    names = []

    def add(name, inputs, size=1, shape=SHAPE, **options):
        result = Tensor(element, shape, draw_grid(element, size / peak))
        graph.outputs.append(graph.op(name, inputs, result, **options))
        names.append(name)

    def reshape(tensor, *shape):
        result = Tensor(element, shape, tensor.quantization)
        return graph.op("RESHAPE", [tensor, constant(shape, "i32")], result)

    def weights(*shape):
        """A filter, and its bias."""
        stored, sums = {"i16": ("i8", "i64")}.get(element, (element, "i32"))
        grid = draw_grid(stored, 1 / 128)
        scale = Quantization.per_tensor(x.quantization.scales[0] * grid.scales[0], 0)
        return constant(draw_values(stored, shape), stored, grid), constant([0] * SIZE, sums, scale)

    for name in ("ADD", "SUB", "MUL"):
        add(name, [x, y], 2)
    for name in ("QUANTIZE", "RELU"):
        add(name, [x])
    add("LEAKY_RELU", [x], alpha=0.3)
    pairs, axis = reshape(x, SIZE * SIZE // 2, 2), constant([1], "i32")
    add("MEAN", [pairs, axis], shape=pairs.shape[:1])
    if runtime != LITERT_1_2:
        add("SUM", [pairs, axis], 2, pairs.shape[:1])
    if element != "u8":
        add("ABS", [x])
        add("BATCH_MATMUL", [x, y], 32)
    if element == "i8":
        add("SQUARED_DIFFERENCE", [x, y], 4)
    if element != "i16":
        add("PRELU", [x, y])
    declared = {"quantized_bias_type": "INT64"} if element == "i16" else {}
    add("FULLY_CONNECTED", [x, *weights(SIZE, SIZE)], 32, **declared)
    image, strides = reshape(x, 1, 1, SIZE, SIZE), {"stride_h": 1, "stride_w": 1}
    add("CONV_2D", [image, *weights(SIZE, 1, 1, SIZE)], 32, image.shape, **strides)
    shape = constant(image.shape, "i32")
    add("TRANSPOSE_CONV", [shape, weights(SIZE, 1, 1, SIZE)[0], image], 32, image.shape, **strides)
    taps = weights(1, 1, 9, SIZE)
    add("DEPTHWISE_CONV_2D", [image, *taps], 4, image.shape, depth_multiplier=1, **strides)
    return serialize(build(graph)), names


faults = set()
draws = int(sys.argv[2]) if len(sys.argv) > 2 else 3
for element, runtime, _ in product(DTYPES, RUNTIMES, range(draws)):
    if (element, runtime) == ("u8", MICRO):
        continue
    (model, names), inputs = (
        make_model(element, runtime),
        [draw_values(element, SHAPE) for _ in "xy"],
    )
    np.savez(folder / "in.npz", *inputs)
    flags = (
        f"--convert=kernels={runtime}",
        f"--inputs={folder}/in.npz",
        f"--outputs={folder}/out.npz",
    )
    subprocess.run(["tosa-run", "-", *flags], input=model, stdout=subprocess.DEVNULL, check=True)
    results = np.load(folder / "out.npz").values(), run_litert(model, inputs, runtime=runtime)
    for name, ours, theirs in zip(names, *results, strict=True):
        if not np.array_equal(ours, theirs):
            faults.add((name, element, runtime))
assert not faults, sorted(faults)
