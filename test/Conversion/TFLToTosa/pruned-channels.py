# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""A channel of weights whose scale is 0 or subnormal converts, and gives LiteRT's result."""

import subprocess

import numpy as np
from litert_oracle import run_litert
from tflite_builder import Graph, Quantization, build, constant, serialize

image = np.int8([-100, -1, 7, 90]).reshape(1, 2, 2, 1)
np.save("image.npy", image)
for scale, weight in [(0, 0), (1e-40, 127)]:
    graph = Graph()
    x = graph.input("i8", image.shape, Quantization.per_tensor(0.5, 3))
    taps = np.reshape([3, weight], (2, 1, 1, 1))
    filters = constant(taps, "i8", Quantization.per_channel([0.5, scale], 0))
    bias = constant([1, 1000], "i32", Quantization.per_channel([0.25, scale / 2], 0))
    y = graph.op("CONV_2D", [x, filters, bias], x.like((1, 2, 2, 2)), stride_h=1, stride_w=1)
    graph.outputs = [y]
    model = serialize(build(graph))
    subprocess.run(["tosa-run", "--input=image.npy", "--output-dir=."], input=model, check=True)
    [expected] = run_litert(model, [image])
    assert np.array_equal(np.load("output0.npy"), expected), scale
