# REQUIRES: linux-emulation
# RUN: %python %s %t
"""Objects for ARMv7-A and RV64 link by Debian's compilers, and give this machine's results."""

import sys
from pathlib import Path

from emulation import run_emulated
from random_layers import Layers

folder = Path(sys.argv[1])
cpus = ["cortex-a7", "armv7-a", "rv64gc"]
for seed in range(*map(int, sys.argv[2:] or [len(cpus)])):
    layers, cpu = Layers(seed).add(15), cpus[seed % len(cpus)]
    expected = layers.run(folder, "-O0")
    actual = run_emulated(folder, folder / "layers.mlir", cpu, layers.inputs, expected)
    layers.compare(actual, expected, f"seed {seed} and {cpu}")
