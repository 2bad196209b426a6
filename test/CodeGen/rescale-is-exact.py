# RUN: %python %s %t %if firmware %{ boards %}
"""The vector rescale and its short cuts equal TOSA's formula, at ties and at the ends of i32."""

import sys
from pathlib import Path

import numpy as np
from firmware import BOARDS, run_on_board
from random_layers import Layers

CHANNELS = 21


def apply_scale(values, multipliers, shifts, twice):
    """In Python's integers, which do not overflow."""
    values, multipliers, shifts = (
        np.asarray(x).astype(object) for x in (values, multipliers, shifts)
    )
    nudge = np.where(twice & (shifts > 31), np.where(values < 0, -(1 << 30), 1 << 30), 0)
    return (values * multipliers + (1 << (shifts - 1)) + nudge) >> shifts


def scale(layers, x, element, multipliers, shifts, twice, zeros=(0, 0)):
    mode = "DOUBLE_ROUND" if twice else "SINGLE_ROUND"
    return layers.apply_rescale(x, element, multipliers, shifts, mode, zeros)


def wide_case(layers, shifts, twice, floor):
    """Values next to those at which the result steps, and the largest that TOSA allows."""
    multipliers = layers.random.integers(1 << 30, 1 << 31, len(shifts))
    multipliers[::3] = 1 << 30
    limit = 2.0 ** np.minimum(shifts - 1, 31)
    steps = layers.random.integers(-140, 140, (60, CHANNELS)) + 0.5
    nudge = np.where(twice & (shifts > 31), np.sign(steps) * 2.0**30, 0)
    ties = np.floor((steps * 2.0**shifts - nudge) / multipliers)
    ends = np.full((1, CHANNELS), np.inf)
    values = np.concatenate([ties - 1, ties, ties + 1, ends, -ends]).clip(-limit, limit - 1)
    x = layers.input(values.shape, "i32")
    layers.inputs[-1] = values = values.astype(np.int32)
    exact = apply_scale(values, multipliers, shifts, twice)
    if floor is None:
        return scale(layers, x, "i32", multipliers, shifts, twice), exact
    x = scale(layers, x, "i8", multipliers, shifts, twice, (0, 5))
    return layers.clamp(x, floor, 127), (exact + 5).clip(floor, 127)


def narrow_case(layers, left, shift):
    """Every byte, shifted left and rescaled, as in a quantized add."""
    multiplier = layers.pick(1 << 30, layers.between(1 << 30, (1 << 31) - 1))
    x = layers.input([256], "i8")
    layers.inputs[-1] = values = np.arange(-128, 128, dtype=np.int8)
    x = scale(layers, x, "i32", [1 << 30], [30 - left], False, (-77, 0))
    exact = apply_scale((values.astype(int) + 77) << left, [multiplier], [shift], np.True_)
    return scale(layers, x, "i32", [multiplier], [shift], True), exact


layers = Layers(0)
cases = [
    wide_case(layers, layers.random.integers(low, high + 1, count), twice, floor)
    for low, high, count in [(32, 62, CHANNELS), (2, 62, CHANNELS), (2, 31, CHANNELS), (32, 32, 1)]
    for twice, floor in [(True, None), (False, None), (True, 5), (True, 4)]
]
cases += [narrow_case(layers, left, s) for left in (0, 7, 20) for s in (30, 31, 32, 33, 40, 52)]
layers.results, expected = zip(*cases, strict=True)
folder = Path(sys.argv[1])
runs = {"this machine": layers.run(folder)}
for name in BOARDS if sys.argv[2:] else ():
    steps = ([array[None] for array in arrays] for arrays in (layers.inputs, runs["this machine"]))
    run = run_on_board(BOARDS[name], folder, folder / "layers.mlir", *steps)
    runs[name] = [array[0] for array in run.outputs]
for name, outputs in runs.items():
    for result, got, exact in zip(layers.results, outputs, expected, strict=True):
        np.testing.assert_array_equal(got, exact.astype(np.int64), f"{result.name} on {name}")
