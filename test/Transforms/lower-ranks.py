# RUN: %python %s %t
"""Ops of rank 7 to 9 between reshapes give valid TOSA, and NumPy's results."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from strict_tosa import validate
from tflite_builder import Graph, Tensor, build, constant, serialize

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
rng = np.random.default_rng(0)
graph, inputs, wanted = Graph(), [], []


def ints(values):
    return constant(values, "i32")


def feed(values):
    inputs.append(np.float32(values).ravel())
    flat = graph.input("f32", [values.size])
    return graph.op("RESHAPE", [flat, ints(values.shape)], Tensor("f32", values.shape))


def expect(want, name, *operands, **options):
    result = graph.op(
        name, operands, Tensor("i32" if name == "ARG_MAX" else "f32", want.shape), **options
    )
    graph.outputs.append(graph.op("RESHAPE", [result, ints([-1])], result.like([want.size])))
    wanted.append(want.ravel())


for rank in (7, 8, 9):
    x = rng.integers(-99, 99, rng.integers(2, 4, rank))
    axis, begin = int(rng.integers(rank)), rng.integers(0, 2, rank)
    for order in (rng.permutation(rank), np.arange(rank)[::-1], np.roll(np.arange(rank), 2)):
        expect(x.transpose(order), "TRANSPOSE", feed(x), ints(order))
    for kept in (np.arange(rank) % 2, np.arange(rank) < 3):
        y = rng.integers(-99, 99, np.where(kept, x.shape, 1))
        expect(x * y, "MUL", feed(x), feed(y))
    expect(-x, "NEG", feed(x))
    expect(x.sum(axis), "SUM", feed(x), ints([axis]))
    expect(x.argmax(axis), "ARG_MAX", feed(x), ints(axis), output_type="INT32")
    expect(np.flip(x, axis), "REVERSE_V2", feed(x), ints([axis]))
    expect(np.concatenate([x, -x], axis), "CONCATENATION", feed(x), feed(-x), axis=axis)
    expect(np.tile(x, begin + 1), "TILE", feed(x), ints(begin + 1))
    amounts = np.transpose([begin, 1 - begin])
    expect(np.pad(x, amounts), "PAD", feed(x), ints(amounts))
    box = tuple(slice(start, None) for start in begin)
    expect(x[box], "SLICE", feed(x), ints(begin), ints([-1] * rank))

model, tosa = folder / "model.tflite", folder / "tosa.mlir"
model.write_bytes(serialize(build(graph)))
command = ["tosa-opt", model, "--tfl-to-tosa-pipeline", "-o", tosa]
assert subprocess.run(command, check=True, capture_output=True).stderr == b""
validate(tosa, False, False)
command = ["tosa-run", tosa, "-O0", f"--output-dir={folder}"]
for i, values in enumerate(inputs):
    np.save(folder / f"input{i}.npy", values)
    command.append(f"--input={folder}/input{i}.npy")
subprocess.run(command, check=True)
for i, want in enumerate(wanted):
    np.testing.assert_array_equal(np.load(folder / f"output{i}.npy"), want, f"output {i}")
