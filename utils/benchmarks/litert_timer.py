"""Times LiteRT in a process of its own. Prints JSON.

The arguments are `MODEL`, to describe it, or `MODEL THREADS CALLS [SIGNATURE]`.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert.compiled_model import CompiledModel
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from ai_edge_litert.options import Options

Array = np.typing.NDArray[Any]
_RANDOM = np.random.default_rng(0)


def _draw(detail: dict[str, Any]) -> Array:
    dtype, shape = np.dtype(detail["dtype"]), detail["shape"]
    if dtype.kind == "f":
        return np.asarray(2 * _RANDOM.random(shape, np.float32) - 1, dtype)
    return np.asarray(_RANDOM.integers(0, 256 if dtype.itemsize <= 2 else 2, shape)).astype(dtype)


def _open(model: str, **options: Any) -> Any:
    """With the inputs in the .npz file beside the model, or else with random ones."""
    interpreter, samples = Interpreter(model, **options), Path(model).with_suffix(".npz")
    given = np.load(samples) if samples.exists() else {}
    details = interpreter.get_input_details()
    inputs = [given[f"input{i}"] if given else _draw(each) for i, each in enumerate(details)]
    for detail, array in zip(details, inputs, strict=True):
        if array.shape != tuple(detail["shape"]):
            interpreter.resize_tensor_input(detail["index"], array.shape)
    interpreter.allocate_tensors()
    for detail, array in zip(details, inputs, strict=True):
        interpreter.set_tensor(detail["index"], array)
    return interpreter


def _open_signature(path: str, threads: int, key: str) -> Callable[[], object]:
    """An output with an input's name, as a cache has, shares that input's buffer."""
    options = Options()
    options.cpu_options.num_threads = threads
    model = CompiledModel.from_file(path, options=options)
    inputs = {}
    for name, detail in model.get_input_tensor_details(key).items():
        inputs[name] = model.create_input_buffer_by_name(key, name)
        inputs[name].write(_draw(detail))
    outputs = {
        name: inputs.get(name) or model.create_output_buffer_by_name(key, name)
        for name in model.get_signature_list()[key]["outputs"]
    }
    return lambda: model.run_by_name(key, inputs, outputs)


def _arena_bytes(model: str) -> int:
    """The span of the tensors that LiteRT's planner places, which it does without a delegate."""
    interpreter = _open(model, experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    placed = {detail["index"] for detail in interpreter.get_input_details()}
    # What is computed from constants alone lives outside the arena.
    for op in interpreter._get_ops_details():
        if placed.intersection(op["inputs"]):
            placed.update(op["outputs"])
    tensors = (interpreter.tensor(int(index))() for index in placed)
    views = [tensor for tensor in tensors if tensor.ndim]
    return int(max(v.ctypes.data + v.nbytes for v in views) - min(v.ctypes.data for v in views))


def describe(model: str) -> dict[str, object]:
    interpreter = _open(model)
    inputs = interpreter.get_input_details()
    scaled = [detail["quantization"][0] != 0 for detail in interpreter.get_tensor_details()]
    try:
        arena = _arena_bytes(model)
    except (ValueError, RuntimeError):  # A tensor is allocated late, or a kernel is missing.
        arena = None
    return {
        "inputs": [[detail["shape"].tolist(), np.dtype(detail["dtype"]).name] for detail in inputs],
        "arena_bytes": arena,
        "quantized": sum(scaled) > len(scaled) / 4,
    }


def time_calls(model: str, threads: int, calls: int, key: str = "") -> dict[str, float]:
    start = time.perf_counter()
    call = _open_signature(model, threads, key) if key else _open(model, num_threads=threads).invoke
    prepared = time.perf_counter() - start
    times = []
    for _ in range(calls):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return {"prepare_seconds": prepared, "least_seconds": min(times)}


if __name__ == "__main__":
    path, *rest = sys.argv[1:]
    facts = time_calls(path, int(rest[0]), int(rest[1]), *rest[2:]) if rest else describe(path)
    print(json.dumps(facts))
