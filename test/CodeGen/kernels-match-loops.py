# RUN: %python %s %t
"""Random layers give the results of plain loops, with each kind of x86 that this machine can run.

For a longer search, give a first and a last seed after the folder.
"""

import subprocess
import sys

from random_layers import Layers

NOTHING = b"func.func @main() { return }"


def can_run(option):
    return not subprocess.run(["tosa-run", option], input=NOTHING, capture_output=True).returncode


folder = sys.argv[1]
# SSE2, AVX2, AVX-512 without VNNI, and AVX2 with VNNI.
cpus = [f"--cpu={name}" for name in ("x86-64", "x86-64-v3", "x86-64-v4", "alderlake")]
variants = ["--threads=1", "--threads=2", *filter(can_run, cpus)]
first, last = map(int, sys.argv[2:]) if sys.argv[2:] else (0, len(variants) - 1)
for seed in range(first, last + 1):
    layers, variant = Layers(seed).add(30), variants[seed % len(variants)]
    expected = layers.run(folder, "-O0")
    actual = layers.run(folder, variant)
    layers.compare(actual, expected, f"seed {seed} and {variant}")
    if variant == "--threads=2":
        # Later calls find the second thread awake.
        again = layers.run(folder, variant, "--steps=20") + layers.run(folder)
        assert [x.tobytes() for x in again] == [x.tobytes() for x in actual] * 2, f"seed {seed}"
