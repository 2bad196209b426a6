# RUN: %python %s %t | FileCheck %s
"""Runs the lowerings that stand in for a float division or a libm function, on their hard inputs.

NumPy gives the right values.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
rng = np.random.default_rng(0)


def run(op, result, *inputs):
    """The result of one op on f32 vectors of equal length."""
    operand, result = (f"tensor<{len(inputs[0])}x{element}>" for element in ("f32", result))
    names = [f"%x{i}" for i in range(len(inputs))]
    (folder / "op.mlir").write_text(
        f"func.func @main({', '.join(f'{name}: {operand}' for name in names)}) -> {result} {{\n"
        f'%0 = "tfl.{op}"({", ".join(names)}) : ({", ".join([operand] * len(names))}) -> {result}\n'
        f"return %0 : {result} }}"
    )
    command = ["tosa-run", folder / "op.mlir", f"--output-dir={folder}"]
    for i, values in enumerate(inputs):
        np.save(folder / f"input{i}.npy", np.asarray(values, np.float32))
        command.append(f"--input={folder}/input{i}.npy")
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return np.load(folder / "output0.npy")


def with_neighbours(values):
    """Each f32, and the two on either side of it."""
    bits = values.astype(np.float32).view(np.int32)
    return np.concatenate([bits + step for step in range(-2, 3)]).view(np.float32)


def pairs(values):
    return (grid.ravel().astype(np.float32) for grid in np.meshgrid(values, values))


# Every tie of every code, where a product with the reciprocal goes wrong.
# CHECK: quantize i8: 0 differ
# CHECK: quantize i16: 0 differ
for width in (8, 16):
    half = 1 << (width - 1)
    differ = 0
    for scale in np.float32([0.1, 0.007843138, 41]):
        x = with_neighbours((np.arange(-half - 2, half + 2) + 0.5) * scale)
        quotient = (x / scale).astype(np.float64)
        want = np.clip(np.trunc(quotient + np.copysign(0.5, quotient)), -half, half - 1)
        differ += np.sum(run("quantize", f"!quant.uniform<i{width}:f32, {scale:.9e}>", x) != want)
    print(f"quantize i{width}: {differ} differ")

# Whole quotients and their neighbours, up to 2^22.
# CHECK: floor_div: 0 differ
# CHECK: floor_mod: 0 differ
y = np.float32(rng.choice([41, -47, 0.1, 3e-5, -7e9], 4000))
x = with_neighbours(y * rng.choice([-1, 1], 4000) * np.floor(2 ** rng.uniform(0, 22, 4000)))
y = np.tile(y, 5)
print("floor_div:", np.sum(run("floor_div", "f32", x, y) != np.floor(np.float64(x) / y)), "differ")
print("floor_mod:", np.sum(run("floor_mod", "f32", x, y) != np.mod(x, y)), "differ")

# CHECK: pow: True
x, y = pairs([0, 1, -1, 2, -2, 3, -3, 0.5, -0.5])
with np.errstate(all="ignore"):
    print("pow:", np.allclose(run("pow", "f32", x, y), x**y, rtol=1e-6, atol=0, equal_nan=True))

# A million angles at radii from 1e-30 to 1e30, and all pairs of special values.
# CHECK: atan2 is within 2e-5: True
# CHECK: atan2 keeps the sign of zero and NaN: True
angles = np.linspace(-np.pi, np.pi, 1_000_000)
radii = 10 ** rng.uniform(-30, 30, angles.size)
special_y, special_x = pairs([0, -0.0, 1, -1, 1e-44, 3e38, -3e38, np.inf, -np.inf, np.nan])
y = np.concatenate([np.float32(radii * np.sin(angles)), special_y])
x = np.concatenate([np.float32(radii * np.cos(angles)), special_x])
got, want = run("atan2", "f32", y, x), np.arctan2(np.float64(y), x)
error = np.nanmax(np.abs(got - want))
print(f"atan2 is within 2e-5: {error <= 2e-5} ({error:.2e})")
same = np.where(np.isnan(want), np.isnan(got), np.signbit(got) == np.signbit(want))
print("atan2 keeps the sign of zero and NaN:", same.all() and not np.isnan(got[want == want]).any())
