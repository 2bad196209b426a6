# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""tosa-run compiles a model with open sizes for the shapes of its inputs."""

import subprocess
from pathlib import Path

import numpy as np
from tflite_builder import Graph, build, constant, serialize

graph = Graph()
x = graph.input("f32", (1, 1, 1, 2))
y = x.like((1, 1, 1, 1))
x.shape_signature, y.shape_signature = (1, -1, -1, 2), (1, -1, -1, 1)
inputs = [x, constant(np.ones((1, 2, 2, 2)), "f32"), constant([0], "f32")]
# The padding of a strided window depends on the size.
graph.outputs = [graph.op("CONV_2D", inputs, y, stride_h=2, stride_w=2, padding="SAME")]
Path("model.tflite").write_bytes(serialize(build(graph)))
subprocess.run(["tosa-opt", "model.tflite", "--dynamic-shapes", "-o", "model.mlir"], check=True)


def run(model, shape):
    np.save("x.npy", np.ones(shape, np.float32))
    command = ["tosa-run", model, "--input=x.npy", "--print", "--profile"]
    return subprocess.run(command, capture_output=True, text=True)


for model in ("model.tflite", "model.mlir"):
    done = run(model, (1, 2, 3, 2))
    assert "1x1x2x1xf32 = [[[[8], [4]]]]" in done.stdout and " conv_" in done.stdout, done
done = run("model.tflite", (1, 2, 3, 3))
assert done.returncode == 1 and "but is 1x2x3x3xf32" in done.stderr, done
