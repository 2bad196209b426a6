"""Times LiteRT in a process of its own: `MODEL THREADS CALLS`. Prints JSON."""

import json
import sys
import time

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType


def _arena_bytes(model: str) -> int:
    """The span of the tensors that LiteRT's planner places, which it does without a delegate."""
    interpreter = Interpreter(model, experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    interpreter.allocate_tensors()
    placed = {detail["index"] for detail in interpreter.get_input_details()}
    # What is computed from constants alone lives outside the arena.
    for op in interpreter._get_ops_details():
        if placed.intersection(op["inputs"]):
            placed.update(op["outputs"])
    views = [interpreter.tensor(int(index))() for index in placed]
    return int(max(v.ctypes.data + v.nbytes for v in views) - min(v.ctypes.data for v in views))


def describe(model: str) -> dict[str, object]:
    interpreter = Interpreter(model)
    inputs = interpreter.get_input_details()
    scaled = [detail["quantization"][0] != 0 for detail in interpreter.get_tensor_details()]
    try:
        arena = _arena_bytes(model)
    except ValueError:  # Some tensor is allocated only as the model runs.
        arena = None
    return {
        "inputs": [[detail["shape"].tolist(), np.dtype(detail["dtype"]).name] for detail in inputs],
        "arena_bytes": arena,
        "quantized": sum(scaled) > len(scaled) / 4,
    }


def time_calls(model: str, threads: int, calls: int) -> dict[str, float]:
    start = time.perf_counter()
    interpreter = Interpreter(model, num_threads=threads)
    interpreter.allocate_tensors()
    prepared = time.perf_counter() - start
    random = np.random.default_rng(0)
    for detail in interpreter.get_input_details():
        dtype, shape = np.dtype(detail["dtype"]), detail["shape"]
        values = random.integers(0, 256 if dtype.itemsize <= 2 else 2, shape)
        values = random.uniform(-1, 1, shape) if dtype.kind == "f" else values
        interpreter.set_tensor(detail["index"], values.astype(dtype))
    times = []
    for _ in range(calls):
        start = time.perf_counter()
        interpreter.invoke()
        times.append(time.perf_counter() - start)
    return {"prepare_seconds": prepared, "least_seconds": min(times)}


if __name__ == "__main__":
    path, *counts = sys.argv[1:]
    print(json.dumps(time_calls(path, *map(int, counts)) if counts else describe(path)))
