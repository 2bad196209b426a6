# REQUIRES: firmware
# RUN: %python %s %t
"""Whole models give this machine's results on each microcontroller, within the limits of memory."""

import sys
from pathlib import Path

import numpy as np
from firmware import BOARDS, run_on_board
from firmware.compare import find_differences, find_excesses, measure_micro_arena, run_on_host
from firmware.models import make_classifier, make_listener

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
model = folder / "model.tflite"
for make in (make_classifier, make_listener):
    model.write_bytes(make())
    streams, expected = run_on_host(folder, model)
    assert len(np.unique(expected[0])) > 8, expected
    arena = measure_micro_arena(model)
    for name, board in BOARDS.items():
        run = run_on_board(board, folder, model, streams, expected)
        problems = find_differences(run, expected) + find_excesses(run, model, arena)
        assert not problems, (make.__name__, name, problems)
