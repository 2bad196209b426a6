"""Writes a model that multiplies a sequence of any length by itself, and two inputs."""

from pathlib import Path

import numpy as np
from tflite_builder import Graph, build, serialize

graph = Graph()
x = graph.input("f32", (1, 1, 4))
y = x.like((1, 1, 1))
x.shape_signature, y.shape_signature = (1, -1, 4), (1, -1, -1)
graph.outputs = [graph.op("BATCH_MATMUL", [x, x], y, adj_y=True)]
Path("model.tflite").write_bytes(serialize(build(graph)))
for name, length in (("short", 3), ("long", 20)):
    np.save(name, np.ones((1, length, 4), np.float32))
