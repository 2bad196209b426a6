"""The programs: `python -m tosa_opt opt|run|translate|compare ARGUMENTS`."""

import os
import signal
import sys

from . import _native


def _run(tool: str, arguments: list[str]) -> int:
    # Python's own handler would only run once the program has finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_tool(tool, [os.fsencode(argument) for argument in arguments])


def opt() -> int:
    return _run("opt", sys.argv[1:])


def run() -> int:
    return _run("run", sys.argv[1:])


def translate() -> int:
    return _run("translate", sys.argv[1:])


if __name__ == "__main__":
    if sys.argv[1:2] in (["opt"], ["run"], ["translate"]):
        sys.exit(_run(sys.argv[1], sys.argv[2:]))
    if sys.argv[1:2] == ["compare"]:
        from ._compare_command import main

        signal.signal(signal.SIGINT, signal.SIG_DFL)
        sys.exit(main(sys.argv[2:]))
    usage = "usage: python -m tosa_opt opt|run|translate|compare [--help] ARGUMENTS"
    if sys.argv[1:] not in (["--help"], ["-h"]):
        sys.exit(usage)
    print(usage)
