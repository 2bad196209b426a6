# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""A bad index or a zero divisor ends a run with an error that names the operator."""

import subprocess
from pathlib import Path

import numpy as np
from tflite_builder import Graph, Quantization, Tensor, build, constant, serialize

TABLE = np.arange(12, dtype=np.float32).reshape(3, 4)


def ints(values):
    return constant(values, "i32")


def run(model, values, *flags):
    np.save("in.npy", np.int32(values))
    command = ["tosa-run", model, "--input=in.npy", "--output-dir=out", *flags]
    return subprocess.run(command, capture_output=True, text=True)


def check(name, operands, good, expected, bad_inputs, saying="index out of range", **options):
    """`operands` has None for the input."""
    graph = Graph()
    x = graph.input("i32", np.shape(good))
    result = Tensor("i32" if "zero" in saying else "f32", np.shape(expected))
    graph.outputs = [graph.op(name, [each or x for each in operands], result, **options)]
    Path("model.tflite").write_bytes(serialize(build(graph)))
    subprocess.run(["tosa-opt", "model.tflite", "-o", "model.mlir"], check=True)

    assert run("model.tflite", good).returncode == 0, name
    trials = [("model.tflite", f"{name}, operator 0", bad) for bad in bad_inputs]
    for model, named, *rest in [
        *trials,
        ("model.mlir", f"tfl.{name.lower()}", bad_inputs[0], "-O0"),
    ]:
        done = run(model, *rest)
        assert done.returncode == 1 and named in done.stderr and saying in done.stderr, (rest, done)
    assert np.array_equal(np.load("out/output0.npy"), expected), name


table = constant(TABLE)
check("GATHER", [table, None], [2], TABLE[[2]], [[3], [-1], [2**31 - 1]])
check("EMBEDDING_LOOKUP", [None, table], [2], TABLE[[2]], [[3]])

# The first three would be valid as flat indices.
outside = [[[0, 4]], [[1, -1]], [[2**30, 0]], [[3, 0]]]
one = np.float32(TABLE == 11)
check("GATHER_ND", [table, None], [[2, 3]], [11], outside)
check("SCATTER_ND", [None, constant([1], "f32"), ints([3, 4])], [[2, 3]], one, outside)
check("SCATTER_ND", [None, constant([1], "f32"), ints([2])], [[1]], [0, 1], [[[2]], [[-1]]])
sparse = [None, ints([3, 4]), constant([1], "f32"), constant(0, "f32")]
check("SPARSE_TO_DENSE", sparse, [[2, 3]], one, outside)

check("SLICE", [table, None, ints([2, 4])], [1, 0], TABLE[1:], [[2, 0], [-1, 0], [0, 1]])
check("SLICE", [table, None, ints([3, 4])], [0, 0], TABLE, [[1, 0], [0, -1]])
row = [table, None, ints([0]), ints([1])]
check("STRIDED_SLICE", row, [-1], TABLE[-1], [[3], [-4]], shrink_axis_mask=1)
check("STRIDED_SLICE", row, [0], TABLE, [[1]], end_mask=1)

for name, result in [("DIV", -3), ("FLOOR_DIV", -4), ("FLOOR_MOD", -1)]:
    check(name, [ints([7]), None], [-2], [result], [[0]], saying="division by zero")

graph = Graph()
x = graph.input("u8", (1,), Quantization.per_tensor(0.5, 100))
graph.outputs = [graph.op("DIV", [x, x], x.like())]
command = ["tosa-run", "--input=dense<100> : tensor<1xui8>"]
done = subprocess.run(command, input=serialize(build(graph)), capture_output=True)
assert done.returncode == 1 and b"division by zero" in done.stderr, done
