# REQUIRES: firmware
# RUN: %python %s %t
"""Random layers give this machine's results on each microcontroller.

For a longer search, give a first seed and an end after the folder.
"""

import sys
from pathlib import Path

from firmware import BOARDS, run_on_board
from random_layers import Layers

folder = Path(sys.argv[1])
for seed in range(*map(int, sys.argv[2:] or [2 * len(BOARDS)])):
    layers, name = Layers(seed).add(15), list(BOARDS)[seed % len(BOARDS)]
    expected = layers.run(folder, "-O0")
    steps = ([array[None] for array in arrays] for arrays in (layers.inputs, expected))
    run = run_on_board(BOARDS[name], folder, folder / "layers.mlir", *steps)
    layers.compare([array[0] for array in run.outputs], expected, f"seed {seed} and {name}")
