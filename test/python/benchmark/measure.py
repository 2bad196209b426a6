"""Times whole processes, and prints tables."""

import multiprocessing
import os
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

MIB = 1 << 20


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

    def once(self, command):
        command = [str(word) for word in command]
        with tempfile.TemporaryFile() as errors, tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            try:
                process = subprocess.Popen(command, stdout=output, stderr=errors)
            except OSError as error:
                raise Failed(f"cannot run {command[0]}: {error.strerror}") from None
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                said = errors.read(2000).decode(errors="replace")
                raise Failed(f"{shlex.join(command)} ended with {process.returncode}\n{said}")
            output.seek(0)
            printed = output.read(MIB).decode(errors="replace")
        seconds = usage.ru_utime + usage.ru_stime if self.cpu_time else wall
        return Usage(seconds, usage.ru_maxrss * 1024, printed)

    def compare(self, *commands, outputs=()):
        """The fastest run of each command. They take turns, so that a slow spell hits all.

        `outputs` are removed after each run, so that no command pays for replacing a file.
        """

        def run(command):
            result = self.once(command)
            for path in outputs:
                path.unlink(missing_ok=True)
            return result

        rounds = [[run(command) for command in commands] for _ in range(self.repeats)]
        return [min(runs) for runs in zip(*rounds, strict=True)]

    def generated(self, name, pieces, *arguments):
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


def _write(path, pieces, arguments):
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        file.writelines(pieces(*arguments))
    partial.rename(path)


def find_models(paths):
    models = [m for p in paths for m in (sorted(p.glob("*.tflite")) if p.is_dir() else [p])]
    if not models:
        raise Failed("no .tflite file is there")
    return models


def to_tosa(model, output):
    return ["tosa-opt", model, "--tfl-to-tosa-pipeline", "--emit-bytecode", "-o", output]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    row(*cells)
    row(*["---"] * len(cells))
