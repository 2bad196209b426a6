# REQUIRES: firmware
# RUN: %python %s %t
"""The conversions of f16 that an object brings are exact, and comparisons mind NaN."""

import sys
from pathlib import Path

import numpy as np
from firmware import BOARDS, run_on_board

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)


def check(model, inputs, expected):
    steps = [[array[None] for array in arrays] for arrays in (inputs, expected)]
    for name, board in BOARDS.items():
        run = run_on_board(board, folder, model, *steps)
        for got, wanted in zip(run.outputs, expected, strict=True):
            np.testing.assert_array_equal(got[0], wanted, name)


halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)[::3]
with np.errstate(all="ignore"):
    # Each f16, the tie after it, and the floats on both sides of that.
    ties = (np.float64(halves) + np.nextafter(halves, halves * np.float16(np.inf))) / 2
    ties = np.append(ties[::5], [65520, 1e30, np.inf, 2.0**-25, 0])
    singles, doubles = (
        np.concatenate([x, np.nextafter(x, 0), np.nextafter(x, np.inf)])
        for x in (np.float32(ties), ties)
    )
    expected = [np.float32(halves), np.float16(singles), np.float16(doubles)]
inputs = [halves, singles, doubles]
casts = [
    [f"tensor<{x.size}xf{8 * x.itemsize}>" for x in pair]
    for pair in zip(inputs, expected, strict=True)
]
arguments = ", ".join(f"%x{i}: {given}" for i, (given, _) in enumerate(casts))
results = ", ".join(result for _, result in casts)
body = "".join(f"%{i} = tosa.cast %x{i} : ({a}) -> {b}\n" for i, (a, b) in enumerate(casts))
model = folder / "casts.mlir"
model.write_text(
    f"func.func @main({arguments}) -> ({results}) {{\n{body}return %0, %1, %2 : {results}\n}}"
)
check(model, inputs, expected)

model.write_text("""
!x = tensor<8xf32>
!c = tensor<1xf32>
func.func @main(%x: !x) -> (tensor<8xi1>, tensor<8xi1>, !x, !x) {
  %c = "tosa.const"() {values = dense<0.0> : !c} : () -> !c
  %0 = tosa.greater %c, %x : (!c, !x) -> tensor<8xi1>
  %1 = tosa.greater_equal %c, %x : (!c, !x) -> tensor<8xi1>
  %2 = tosa.maximum %x, %c : (!x, !c) -> !x
  %3 = tosa.clamp %x {min_val = -0.5 : f32, max_val = 6.0 : f32} : (!x) -> !x
  return %0, %1, %2, %3 : tensor<8xi1>, tensor<8xi1>, !x, !x
}""")
x = np.float32([-1, np.nan, 0, 7, -np.nan, -np.inf, np.inf, 1])
check(model, [x], [x < 0, x <= 0, np.maximum(x, 0), x.clip(-0.5, 6)])
