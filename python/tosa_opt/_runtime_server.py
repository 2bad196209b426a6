"""Runs `.tflite` models in an installed runtime. It is a process of its own, as one may abort.

Each request is a line of JSON with three paths: a model, an `.npz` of its inputs, and one for its
outputs. The answer is an error, or "".
"""

import json
import os
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = list[NDArray[Any]]
Run = Callable[[Arrays], Arrays]

_RESOLVERS = {
    "litert-reference": "BUILTIN_REF",
    "litert-optimized": "BUILTIN_WITHOUT_DEFAULT_DELEGATES",
    "litert-xnnpack": "BUILTIN",
}
_ARENA_BYTES = 1 << 30


@cache
def _load_litert(path: str, runtime: str) -> Run:
    from ai_edge_litert.interpreter import Interpreter, OpResolverType

    resolver = getattr(OpResolverType, _RESOLVERS[runtime])
    interpreter = Interpreter(path, experimental_op_resolver_type=resolver)
    interpreter.allocate_tensors()

    def run(inputs: Arrays) -> Arrays:
        for port, array in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(port["index"], array)
        interpreter.invoke()
        return [interpreter.get_tensor(port["index"]) for port in interpreter.get_output_details()]

    return run


@cache
def _load_micro(path: str, runtime: str) -> Run:
    from tflite_micro.python.tflite_micro.runtime import Interpreter
    from tflite_micro.tensorflow.lite.micro.python.schema_py_generated import Model

    with open(path, "rb") as file:
        model = file.read()
    interpreter = Interpreter.from_bytes(model, arena_size=_ARENA_BYTES)
    count = Model.GetRootAs(model).Subgraphs(0).OutputsLength()

    def run(inputs: Arrays) -> Arrays:
        for index, array in enumerate(inputs):
            interpreter.set_input(array, index)
        interpreter.invoke()
        return [np.array(interpreter.get_output(index)) for index in range(count)]

    return run


def _serve(runtime: str) -> None:
    load = _load_litert if runtime in _RESOLVERS else _load_micro
    with os.fdopen(os.dup(1), "w") as answers:
        # The runtimes print too.
        os.dup2(2, 1)
        for line in sys.stdin:
            model, inputs, outputs = json.loads(line)
            answer = ""
            try:
                with np.load(inputs) as arrays:
                    np.savez(outputs, *load(model, runtime)(list(arrays.values())))
            except (ImportError, RuntimeError, ValueError) as error:
                answer = f"{runtime} fails: {error}"
            print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
