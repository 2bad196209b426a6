"""Runs the functions of wide-integers.mlir, against NumPy."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from strict_tosa import validate

validate(Path(sys.argv[1]), draft=True)


def run(name, *inputs, steps=1):
    """The output, or the error."""
    with tempfile.TemporaryDirectory() as folder:
        np.savez(f"{folder}/x.npz", *inputs)
        flags = [f"--entry={name}", f"--inputs={folder}/x.npz", f"--steps={steps}"]
        command = ["tosa-run", sys.argv[1], *flags, f"--output-dir={folder}"]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stderr if done.returncode else np.load(f"{folder}/output0.npy")


some = np.int64([-(2**30), -1, 7, 2**30])
np.testing.assert_array_equal(run("hash", some), some * 5000000029)
np.testing.assert_array_equal(run("total", some << 30, steps=3), 3 * (some << 30))
np.testing.assert_array_equal(run("gather", some << 30, np.int64([3])), [2**60])
assert "index out of range" in run("gather", some, np.int64([2**32]))
np.testing.assert_array_equal(run("tf_scatter", np.int64([[1]]), np.int32([5])), [0, 5])
assert "index out of range" in run("tf_scatter", np.int64([[2**32 + 1]]), np.int32([5]))
np.testing.assert_array_equal(run("tf_index", some, np.int64([-2])), 7)
assert "index out of range" in run("tf_index", some, np.int64([2**32 + 1]))

# Around each tie between two floats, a second rounding would show.
ties = [
    (1 << n) + (odd << (n - 24)) + off
    for n in range(24, 63)
    for odd in (1, 3)
    for off in (-1, 0, 1)
]
random = np.random.default_rng(0)
drawn = random.integers(-(2**63), 2**63, 1000) >> random.integers(0, 64, 1000)
integers = np.int64([0, 2**63 - 1, -(2**63), *ties, *(-tie for tie in ties), *drawn])
floats = integers.astype(np.float32)
np.testing.assert_array_equal(run("to_float", integers), floats)
floats = np.float32([*floats, 0.99, -0.99, 2.5, -3.5, 1e30, -1e30])
saturated = [min(max(int(x), -(2**63)), 2**63 - 1) for x in floats]
np.testing.assert_array_equal(run("from_float", floats), np.int64(saturated))
