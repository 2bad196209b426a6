"""Links a model into firmware for a microcontroller, and runs that under qemu."""

from __future__ import annotations

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_SOURCES = Path(__file__).parent


@dataclass(frozen=True)
class Board:
    """The arguments of tosa-run, of the C compiler and of qemu."""

    target: str
    compiler: str
    emulator: str


def _arm(triple: str, cpu: str, abi: str, machine: str, counter: int) -> Board:
    return Board(
        f"--triple={triple} --cpu={cpu}",
        f"arm-none-eabi-gcc -mcpu={cpu} -mfloat-abi={abi} -DCOUNTER={counter} -nostartfiles "
        f"-T{_SOURCES}/mps.ld",
        f"qemu-system-arm -M {machine}",
    )


_PICOLIBC = (
    "--specs=picolibc.specs -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=4M,"
    "--defsym=__ram=0x80400000,--defsym=__ram_size=4M,--defsym=__stack_size=0 -Tpicolibc.ld"
)
BOARDS = {
    "cortex-m4": _arm("thumbv7em-none-eabi", "cortex-m4", "soft", "mps2-an386", 0x40028018),
    "cortex-m55": _arm(
        "thumbv8.1m.main-none-eabihf", "cortex-m55", "hard", "mps3-an547", 0x49302018
    ),
    "rv32imac": Board(
        "--triple=riscv32-unknown-elf",
        f"riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 {_PICOLIBC}",
        "qemu-system-riscv32 -M virt -bios none",
    ),
}


@dataclass(frozen=True)
class Run:
    # Each has a leading axis of steps.
    outputs: list[Array]
    instructions: int
    stack_bytes: int
    # Of the whole firmware. Its RAM holds the context, the inputs and the outputs.
    flash_bytes: int
    ram_bytes: int


def _step_type(streams: Sequence[Array]) -> np.dtype[Any]:
    """One step of all the streams, as a C struct."""
    fields = [(f"f{i}", stream.dtype, stream.shape[1:]) for i, stream in enumerate(streams)]
    return np.dtype(fields, align=True)


def _link(board: Board, folder: Path, given: Array, written: np.dtype[Any]) -> None:
    arguments = [
        f", (void *)({name} + {field[1]})"
        for name, step in (("inputs", given.dtype), ("outputs", written))
        for field in (step.fields or {}).values()
    ]
    sizes = {
        "STEPS": len(given),
        "INPUT_BYTES": given.itemsize,
        "OUTPUT_BYTES": written.itemsize,
        "ARGUMENTS": "".join(arguments),
    }
    (folder / "sizes.h").write_text("".join(f"#define {k} {v}\n" for k, v in sizes.items()))
    flags = "-O2 -Wall -Werror -I. -Wl,--gc-sections,-z,noexecstack -o firmware.elf"
    sources = [str(_SOURCES / "main.c"), "model.o", "-lm"]
    subprocess.run([*board.compiler.split(), *flags.split(), *sources], cwd=folder, check=True)


def run_on_board(
    board: Board,
    folder: Path,
    model: Path,
    streams: Sequence[Array],
    expected: Sequence[Array],
    *options: str,
) -> Run:
    """Runs each step of `streams`. The outputs have the shapes and types of `expected`."""
    emit = f"--emit-object={folder}/model.o"
    subprocess.run(["tosa-run", model, *board.target.split(), *options, emit], check=True)
    steps, written = len(streams[0]), _step_type(expected)
    given = np.zeros(steps, _step_type(streams))
    for i, stream in enumerate(streams):
        given[f"f{i}"] = stream
    (folder / "given").write_bytes(given.tobytes())
    _link(board, folder, given, written)

    # With -icount, each instruction advances the board's clock alike.
    flags = "-display none -nic none -semihosting -icount shift=3 -kernel firmware.elf"
    emulator = subprocess.run(
        [*board.emulator.split(), *flags.split()], cwd=folder, capture_output=True, timeout=600
    )
    if emulator.returncode:
        raise RuntimeError(f"the firmware ended with {emulator.returncode}: {emulator.stderr!r}")
    data = (folder / "written").read_bytes()
    outputs = np.frombuffer(data, written, steps)
    ticks, spun_ticks, spun, stack = np.frombuffer(data, "<u4", 4, outputs.nbytes).tolist()
    size = subprocess.check_output(["llvm-size", folder / "firmware.elf"], text=True)
    text, initialized, zeroed = map(int, size.splitlines()[1].split()[:3])
    return Run(
        [outputs[f"f{i}"] for i in range(len(expected))],
        round(ticks * spun / spun_ticks),
        stack,
        text + initialized,
        initialized + zeroed,
    )
