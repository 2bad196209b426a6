"""Prints the seconds of one thing in the Python that runs it: python_timer.py WHAT [ARGUMENT]."""

import importlib
import io
import sys
import time
import timeit

_TINY = b"""func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}"""


def time_import(name: str) -> float:
    start = time.perf_counter()
    importlib.import_module(name)
    return time.perf_counter() - start


def time_conversion(model: str) -> float:
    convert = importlib.import_module("tosa_converter_for_tflite").tflite_flatbuffer_to_tosa_mlir
    return timeit.timeit(lambda: convert(model, io.BytesIO()), number=1)


def time_call() -> float:
    """A model whose kernel takes no time to speak of."""
    model = importlib.import_module("tosa_opt").load(_TINY)
    x = importlib.import_module("numpy").zeros(4, "float32")
    return timeit.timeit(lambda: model.run(x), number=100_000) / 100_000


if __name__ == "__main__":
    print(globals()[f"time_{sys.argv[1]}"](*sys.argv[2:]))
