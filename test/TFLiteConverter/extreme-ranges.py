# RUN: rm -rf %t && %python %s %t

"""Each runtime runs what we calibrate for it, however far apart an op's ranges are."""

import subprocess
import sys
from itertools import product

import numpy as np
from float_models import run_reals, save_samples
from litert_oracle import LITERT_1_2, LITERT_2_4, MICRO
from tflite_builder import Graph, Tensor, build, constant, serialize

SHAPE = (2, 4)
BINARY = "ADD", "SUB", "MUL", "SQUARED_DIFFERENCE", "MAXIMUM", "DIV"
UNARY = "HARD_SWISH", "LOG_SOFTMAX", "LOGISTIC", "TANH", "LEAKY_RELU", "RELU6"


def make_model(runtime):
    """Each op on its own. The first output is a root of a difference that rounds below zero."""
    graph = Graph()
    x, y = (graph.input("f32", SHAPE) for _ in range(2))

    def op(name, *inputs, shape=SHAPE, **options):
        return graph.op(name, list(inputs), Tensor("f32", shape), **options)

    gap = op("SUB", op("MUL", op("ABS", x), constant(1.00001, "f32")), op("ABS", x))
    graph.outputs = [
        op("RSQRT", op("ADD", gap, constant(1e-12, "f32"))),
        *(op(name, x, y) for name in BINARY),
        *(op(name, x) for name in UNARY),
        op("SOFTMAX", x, beta=1.0),
        op("FULLY_CONNECTED", op("SUB", x, y), constant(np.ones((4, 4)), "f32"), None),
        op("FULLY_CONNECTED", x, constant(np.ones((1, 4)), "f32"), None, shape=(2, 1)),
        op("BATCH_MATMUL", x, y, shape=(2, 2), adj_y=True),
        *(op(name, x, constant([1], "i32"), shape=(2,)) for name in ("MEAN", "SUM")),
    ]
    if runtime != MICRO:
        graph.outputs.append(op("GELU", x))
    return serialize(build(graph))


rng = np.random.default_rng(0)
unit = np.float32(rng.uniform(0.5, 1, SHAPE) * [1, -1, 1, -1])
nudged = np.nextafter(unit, np.float32(2))
SAMPLES = {
    "tiny": [1e-12 * unit, 1e-12 * unit[::-1]],
    "cancelling": [1e4 * unit, 1e4 * nudged],
    "opposite": [1e4 * unit, -1e4 * nudged],
    "unequal": [1e12 * unit, 1e-12 * unit],
    "negative": [-1e3 * abs(unit) + np.float32([0, 0, 0, 1]) * (1e3 * abs(unit) - 1e-3), unit],
}
for (name, sample), kind, runtime in product(
    SAMPLES.items(), ("INT8", "INT16"), (LITERT_1_2, LITERT_2_4, MICRO)
):
    flags = save_samples(f"{sys.argv[1]}/{name}", [sample]), f"--inference_type={kind}"
    command = ["tosa-translate", "--convert-to-tflite", *flags, f"--kernels={runtime}"]
    done = subprocess.run(command, input=make_model(runtime), capture_output=True)
    assert done.returncode == 0 and b"is unknown" not in done.stderr, (name, kind, done.stderr)
    for optimized in (False, True):
        print(name, kind, runtime, optimized)
        # The oracle raises if the runtime refuses the model or aborts.
        result = run_reals(done.stdout, sample, runtime=runtime, optimized=optimized)
        assert result.shape == SHAPE
