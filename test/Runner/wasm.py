# REQUIRES: node
# RUN: %python %s %t
"""Objects for wasm32, with and without vectors, give this machine's results."""

import sys
from pathlib import Path

from emulation import run_in_node
from random_layers import Layers

folder = Path(sys.argv[1])
for seed in range(*map(int, sys.argv[2:] or [2])):
    layers, features = Layers(seed).add(15), f"--features={'-+'[seed % 2]}simd128"
    expected = layers.run(folder, "-O0")
    actual = run_in_node(folder, folder / "layers.mlir", layers.inputs, expected, features)
    layers.compare(actual, expected, f"seed {seed} and {features}")
