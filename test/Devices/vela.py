# RUN: %python %s %t
"""Vela's estimates from our TOSA, over those from the .tflite. They are the same on every run."""

import sys
from pathlib import Path

from consumers.tools import compare_estimates
from translate import translate

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)

ALIASES = """
!a = tensor<1x16x16x32x!quant.uniform<i8:f32, 0.031:-5>>
!b = tensor<1x16x16x32x!quant.uniform<i8:f32, 0.047>>
!share = tensor<1x16x16x32x!quant.uniform<i8:f32, 0.00390625:-128>>
!row = tensor<1x1x1x32x!quant.uniform<i8:f32, 0.02:9>>
!deep = tensor<1x16x16x48x!quant.uniform<i8:f32, 0.031:-5>>
"""
# The result's type, the operators, and the most cycles.
LAYERS = [
    ("!a", '%r = "tfl.add"(%x, %y) : (!a, !b) -> !a', 1),
    ("!a", '%r = "tfl.mul"(%x, %y) : (!a, !b) -> !a', 1),
    (
        "!row",
        """%axes = arith.constant dense<[1, 2]> : tensor<2xi32>
        %r = "tfl.mean"(%x, %axes) {keep_dims = true} : (!a, tensor<2xi32>) -> !row""",
        1,
    ),
    (
        "!b",
        """%sum = "tfl.add"(%x, %y) : (!a, !b) -> !a
        %s = "tfl.logistic"(%sum) : (!a) -> !share
        %r = "tfl.mul"(%sum, %s) : (!a, !share) -> !b""",
        1,
    ),
    (
        "!deep",
        """%by = arith.constant dense<[[0, 0], [0, 0], [0, 0], [4, 12]]> : tensor<4x2xi32>
        %r = "tfl.pad"(%x, %by) : (!a, tensor<4x2xi32>) -> !deep""",
        1.02,
    ),
    # The known worst case, which docs/npus.md states.
    ("!share", '%r = "tfl.softmax"(%x) : (!a) -> !share', 2.05),
]

for result, body, most in LAYERS:
    arguments = "%x: !a" + ", %y: !b" * ("%y" in body)
    text = f"{ALIASES} func.func @main({arguments}) -> {result} {{ {body} return %r : {result} }}"
    (folder / "model.tflite").write_bytes(translate(text, "--export-tflite"))
    for target in "ethos-u55", "ethos-u85":
        cycles, _ = compare_estimates(folder / "model.tflite", target, folder)
        assert cycles <= most, (target, body, cycles)
