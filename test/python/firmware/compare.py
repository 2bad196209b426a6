"""Holds firmware against this machine's results, and against TFLite Micro's memory."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from . import Array, Run

_MICRO = Path(__file__).parents[3] / ".venv/tflite-micro"
_PRINT_ARENA = """
import sys
sys.path.insert(0, sys.argv[1])
from tflite_micro.python.tflite_micro.runtime import Interpreter
Interpreter.from_file(sys.argv[2]).print_allocations()
"""
MAX_STACK_BYTES = 4 << 10
MAX_FLASH_OVER_MODEL = 64 << 10


def run_on_host(folder: Path, model: Path, steps: int = 4) -> tuple[list[Array], list[Array]]:
    """Random streams for a model of integers, and what tosa-run gives for them."""
    random = np.random.default_rng(0)
    streams = []
    for tensor in Interpreter(str(model)).get_input_details():
        limits = np.iinfo(tensor["dtype"])
        shape = (steps, *tensor["shape"])
        streams.append(random.integers(limits.min, limits.max, shape, tensor["dtype"], True))
    np.savez(folder / "inputs.npz", *streams)
    files = [f"--{name}={folder}/{name}.npz" for name in ("inputs", "outputs")]
    subprocess.run(["tosa-run", model, "--stream", *files], check=True)
    with np.load(folder / "outputs.npz") as outputs:
        return streams, list(outputs.values())


def measure_micro_arena(model: Path) -> int:
    command = [sys.executable, "-c", _PRINT_ARENA, str(_MICRO), str(model)]
    printed = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    return int(re.findall(r"Arena allocation total (\d+)", printed)[0])


def find_differences(run: Run, expected: list[Array]) -> list[str]:
    return [
        f"output {i} is not this machine's"
        for i, (got, wanted) in enumerate(zip(run.outputs, expected, strict=True))
        if not np.array_equal(got, wanted)
    ]


def find_excesses(run: Run, model: Path, arena_bytes: int) -> list[str]:
    limits = {
        "RAM": (run.ram_bytes, arena_bytes),
        "stack": (run.stack_bytes, MAX_STACK_BYTES),
        "flash": (run.flash_bytes, model.stat().st_size + MAX_FLASH_OVER_MODEL),
    }
    return [
        f"{name} takes {used} bytes, not {most}"
        for name, (used, most) in limits.items()
        if used > most
    ]
