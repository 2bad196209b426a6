"""Runs a .tflite model in the runtimes whose reference kernels define the right result."""

import functools
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tflite_builder import Array

# The values of the pipeline's option `kernels`.
LITERT_1_2, LITERT_2_4, MICRO = RUNTIMES = ("litert-1.2", "litert-2.4", "tflite-micro")


class ModelRejected(Exception):
    """The runtime refuses the model, or crashes on it."""


@functools.cache
def _server(runtime: str, client: int) -> subprocess.Popen[bytes]:
    """One for each runtime and client process. The environment itself has the newest LiteRT."""
    command = [sys.executable, str(Path(__file__).with_name("runtime_server.py")), runtime]
    path = {"PYTHONPATH": str(Path(sys.prefix, runtime))}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | path)


def run_litert(
    model: bytes,
    inputs: Sequence[Array],
    steps: int = 1,
    optimized: bool = False,
    runtime: str = LITERT_1_2,
) -> list[Array]:
    """The results of the last of `steps` calls on the same inputs, with state kept.

    `optimized` selects LiteRT's default kernels, without XNNPACK, for the operators that the
    reference set lacks.
    """
    server = _server(runtime, os.getpid())
    assert server.stdin and server.stdout
    pickle.dump((model, list(inputs), steps, optimized), server.stdin)
    server.stdin.flush()
    answer: list[Array] | str = pickle.load(server.stdout)
    if isinstance(answer, str):
        raise ModelRejected(answer)
    return answer
