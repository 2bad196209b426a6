# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""Inputs are given by name or in an .npz, and outputs are written under their names."""

import subprocess
from pathlib import Path

import numpy as np
from tflite_builder import Graph, Tensor, build, serialize

graph = Graph()
operands = [graph.input("f32", (2,), name=name) for name in ("a", "b")]
graph.outputs = [graph.op("SUB", operands, Tensor("f32", (2,), name="gap"))] * 2
Path("model.tflite").write_bytes(serialize(build(graph)))
a, b = np.float32([5, 7]), np.float32([1, 3])
np.save("a.npy", a)
np.save("b.npy", b)
np.savez("named.npz", b=b, a=a)
np.savez_compressed("ordered.npz", a, b)
np.savez("short.npz", a=a)


def run(flags):
    command = ["tosa-run", "model.tflite", "--outputs=out.npz", *flags.split()]
    return subprocess.run(command, capture_output=True, text=True)


for flags in [
    "--input=b=b.npy --input=a=a.npy",
    "--input=b.npy --input=a=a.npy",
    "--inputs=named.npz",
    "--inputs=ordered.npz",
]:
    assert run(flags).returncode == 0, run(flags)
    outputs = {name: array.tolist() for name, array in np.load("out.npz").items()}
    assert outputs == {"gap": [4, 4], "gap_1": [4, 4]}, outputs
    Path("out.npz").unlink()

for flags, saying in [
    ("--input=a=a.npy --input=a=b.npy", "given twice"),
    ("--input=a=a.npy --input=c=b.npy", "names no input"),
    ("--inputs=short.npz", "short.npz"),
    ("--inputs=a.npy", "a.npy"),
    ("--inputs=named.npz --input=a.npy", "--inputs"),
]:
    done = run(flags)
    assert done.returncode == 1 and saying in done.stderr, done
    assert not Path("out.npz").exists()
