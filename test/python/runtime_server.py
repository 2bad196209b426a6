"""Runs models for litert_oracle.py in one runtime, which is first on the path of this process.

Each request on standard input is a pickle, and so is its answer: the outputs, or why there are
none. Two releases of LiteRT cannot share a process, and any runtime may crash on a model.
"""

import ctypes
import os
import pickle
import signal
import sys
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Arrays = list[NDArray[Any]]

_M_PERTURB = -6
_SECONDS_PER_MODEL = 120
_ARENA_BYTES = 1 << 22

if sys.argv[1] == "tflite-micro":
    from tflite_micro.python.tflite_micro import runtime
    from tflite_micro.tensorflow.lite.micro.python.schema_py_generated import Model

    def run(model: bytes, inputs: Arrays, steps: int, optimized: bool) -> Arrays:
        interpreter = runtime.Interpreter.from_bytes(model, arena_size=_ARENA_BYTES)
        for _ in range(steps):
            for index, values in enumerate(inputs):
                interpreter.set_input(values, index)
            interpreter.invoke()
        count = Model.GetRootAs(model).Subgraphs(0).OutputsLength()
        return [np.array(interpreter.get_output(index)) for index in range(count)]

else:
    from ai_edge_litert.interpreter import Interpreter, OpResolverType

    def run(model: bytes, inputs: Arrays, steps: int, optimized: bool) -> Arrays:
        interpreter = Interpreter(
            model_content=model,
            experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
            if optimized
            else OpResolverType.BUILTIN_REF,
        )
        interpreter.allocate_tensors()
        indices = [detail["index"] for detail in interpreter.get_input_details()]
        for _ in range(steps):
            for index, values in zip(indices, inputs, strict=True):
                interpreter.set_tensor(index, values)
            interpreter.invoke()
        return [interpreter.get_tensor(port["index"]) for port in interpreter.get_output_details()]


def _send(answers: BinaryIO, answer: Arrays | str) -> None:
    pickle.dump(answer, answers)
    answers.flush()


def _serve(answers: BinaryIO) -> None:
    # Some kernels read memory that they never wrote. This makes malloc give zeros.
    ctypes.CDLL(None).mallopt(_M_PERTURB, 0xFF)
    while sys.stdin.buffer.peek(1):
        request = pickle.load(sys.stdin.buffer)
        signal.alarm(_SECONDS_PER_MODEL)
        try:
            _send(answers, run(*request))
        except (RuntimeError, ValueError) as error:
            _send(answers, str(error))
        signal.alarm(0)


def main() -> None:
    with os.fdopen(os.dup(1), "wb") as answers:
        # The runtimes print to both.
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        while child := os.fork():
            if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
                return
            _send(answers, "it crashes")
        _serve(answers)


main()
