# REQUIRES: aarch64-emulation
# RUN: %python %s %t
"""Objects for AArch64, with and without SDOT, give this machine's results under qemu-user."""

import sys
from pathlib import Path

from emulation import run_emulated
from random_layers import Layers

folder = Path(sys.argv[1])
for seed, cpu in enumerate(["cortex-a53", "cortex-a76"]):
    layers = Layers(seed).add(30)
    expected = layers.run(folder, "-O0")
    actual = run_emulated(folder, folder / "layers.mlir", cpu, layers.inputs, expected)
    layers.compare(actual, expected, cpu)
