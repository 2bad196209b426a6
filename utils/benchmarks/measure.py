"""Times whole processes, and prints tables."""

import multiprocessing
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MIB = 1 << 20
Command = Sequence[object]
# Gives the pieces of a file, each a buffer of bytes.
Pieces = Callable[..., Iterable[Any]]


class Failed(Exception):
    """A command could not start, or did not succeed."""


@dataclass(frozen=True, order=True)
class Usage:
    seconds: float
    peak_bytes: int
    printed: str = field(compare=False)


@dataclass(frozen=True)
class Bench:
    scratch: Path
    repeats: int
    cpu_time: bool

    def once(self, command: Command) -> Usage:
        words = [str(word) for word in command]
        with tempfile.TemporaryFile() as errors, tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            try:
                process = subprocess.Popen(words, stdout=output, stderr=errors)
            except OSError as error:
                raise Failed(f"cannot run {words[0]}: {error.strerror}") from None
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                said = errors.read(2000).decode(errors="replace")
                raise Failed(f"{shlex.join(words)} ended with {process.returncode}\n{said}")
            output.seek(0)
            printed = output.read(MIB).decode(errors="replace")
        seconds = usage.ru_utime + usage.ru_stime if self.cpu_time else wall
        return Usage(seconds, usage.ru_maxrss * 1024, printed)

    def compare(self, *commands: Command, outputs: Sequence[Path] = ()) -> list[Usage]:
        """The fastest run of each command. They take turns, so that a slow spell hits all.

        `outputs` are removed after each run, so that no command pays for replacing a file.
        """

        def run(command: Command) -> Usage:
            result = self.once(command)
            for path in outputs:
                path.unlink(missing_ok=True)
            return result

        rounds = [[run(command) for command in commands] for _ in range(self.repeats)]
        return [min(runs) for runs in zip(*rounds, strict=True)]

    def generated(self, name: str, pieces: Pieces, *arguments: object) -> Path:
        """A file in the scratch folder that holds `pieces(*arguments)`, made unless it is there."""
        path = self.scratch / name
        if not path.exists():
            # A process's peak memory starts at its parent's, so this one must stay small.
            writer = multiprocessing.Process(target=_write, args=(path, pieces, arguments))
            writer.start()
            writer.join()
            if writer.exitcode:
                raise Failed(f"cannot generate {path}")
        return path


def _write(path: Path, pieces: Pieces, arguments: Sequence[object]) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        file.writelines(pieces(*arguments))
    partial.rename(path)


def find_models(paths: Sequence[Path]) -> list[Path]:
    models = [m for p in paths for m in (sorted(p.glob("*.tflite")) if p.is_dir() else [p])]
    if not models:
        raise Failed("no .tflite file is there")
    return models


def to_tosa(model: Path, output: Path) -> list[object]:
    return ["tosa-opt", model, "--tfl-to-tosa-pipeline", "--emit-bytecode", "-o", output]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: object) -> None:
    row(*cells)
    row(*["---"] * len(cells))
