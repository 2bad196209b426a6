# RUN: %python %s %t
"""Runs each slice of a dynamic dimension that TOSA can express, and compares it with NumPy's."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
x = np.arange(14, dtype=np.int32).reshape(7, 2)
forward = itertools.product([None, 0, 2], [None, -1, -3, 2**31 - 1], [1])
backward = itertools.product([None, -1, -3, 2**31 - 1], [None, 0, 2], [-1])
keys = [*itertools.starmap(slice, [*forward, *backward]), 0, 3, -1, -4]

lines = []
for i, key in enumerate(keys):
    shrinks = isinstance(key, int)
    bounds = (key, key + 1, 1) if shrinks else (key.start, key.stop, key.step)
    for name, bound in zip("bes", bounds, strict=True):
        lines.append(f"%{name}{i} = arith.constant dense<{bound or 0}> : tensor<1xi32>")
    masks = {"begin": bounds[0] is None, "end": bounds[1] is None, "shrink_axis": shrinks}
    attributes = ", ".join(f"{name}_mask = {int(bit)}" for name, bit in masks.items())
    lines.append(
        f'%r{i} = "tfl.strided_slice"(%x, %b{i}, %e{i}, %s{i}) {{{attributes}}} : '
        "(tensor<?x2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>"
    )
types = ", ".join(["tensor<*xi32>"] * len(keys))
lines.append(f"return {', '.join(f'%r{i}' for i in range(len(keys)))} : {types}")
text = "\n".join([f"func.func @main(%x: tensor<?x2xi32>) -> ({types}) {{", *lines, "}"])

np.save(folder / "x.npy", x)
convert = ["tosa-opt", "--tfl-to-tosa-pipeline", "-o", folder / "tosa.mlir"]
subprocess.run(convert, input=text, text=True, check=True)
flags = ["-O0", f"--input={folder}/x.npy", f"--output-dir={folder}"]
subprocess.run(["tosa-run", folder / "tosa.mlir", *flags], check=True)
for i, key in enumerate(keys):
    assert np.array_equal(np.load(folder / f"output{i}.npy"), x[key]), key
