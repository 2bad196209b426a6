# RUN: %python %s %S/Inputs/programs.mlir
"""Runs TF's control flow, lists and variables, straight from TF text."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal
from strict_tosa import validate

X = np.float32([[1, 2], [3, 4], [5, 6]])


def run(entry, *inputs, steps=1):
    with tempfile.TemporaryDirectory() as folder:
        command = ["tosa-run", sys.argv[1], "-O0", f"--entry={entry}", f"--steps={steps}"]
        for index, values in enumerate(inputs):
            np.save(f"{folder}/input{index}.npy", values)
            command.append(f"--input={folder}/input{index}.npy")
        subprocess.run([*command, f"--output-dir={folder}"], check=True)
        return [np.load(path) for path in sorted(Path(folder).glob("output*"))]


def expect(outputs, *expected):
    for got, want in zip(outputs, expected, strict=True):
        assert_array_equal(got, want)


with tempfile.NamedTemporaryFile() as tosa:
    subprocess.run(["tosa-opt", sys.argv[1], "--tf-to-tosa-pipeline", "-o", tosa.name], check=True)
    validate(Path(tosa.name))

# The loop stops early, so the last item is never set.
expect(run("running_sums", X, np.int32(2)), [[1, 2], [4, 6], [0, 0]])
expect(run("pushed", X), np.concatenate([X, -X]), -X, 1, [3, 2])
ZERO = [0, 0]
expect(
    run("scattered", X, np.int32([3, 0, 3])),
    [X[1], ZERO, ZERO, X[2]],
    [X[1], X[2], X[0], ZERO, [9, 9]],
    [[ZERO], [X[0]], [ZERO]],
)
expect(run("spectrum", X), np.fft.rfft(X).real)
# An index out of range, on either side, takes the last branch.
expect(run("cases", np.int32([0, 1, 2, 3, -1])), [10, 20, 30, 30, 30])
expect(run("accumulate", X[0], steps=3), 100 + 3 * X[0])
