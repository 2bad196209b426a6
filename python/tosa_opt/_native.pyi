from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Names, shape, the user's type, scales, zero points, their axis, TOSA's type and its bits.
_Port = tuple[list[str], list[int | None] | None, str, list[float], list[int], int, str, int]
_Shapes = Sequence[Sequence[int]]

version: str

def run_tool(tool: str, arguments: list[bytes], /) -> int: ...
def is_imported(data: bytes, /) -> bool: ...
def read(
    data: bytes,
    folder: bytes,
    submodel: str,
    dynamic_shapes: bool,
    shapes: list[tuple[str, list[int]]],
    samples: bytes,
    beside: Module | None,
    /,
) -> Module: ...
def quantize(module: Module, options: dict[str, object], keywords: dict[str, str], /) -> bytes: ...
def to_tflite(module: Module, /) -> bytes: ...

class Module:
    def convert(self, keywords: dict[str, str], function: bytes, shapes: _Shapes, /) -> Module: ...
    def write(self, format: str, locations: bool, path: bytes | None, /) -> bytes: ...
    def check(self, target: str, report: str, /) -> None: ...
    def split(self, keywords: dict[str, str], folder: bytes, /) -> None: ...
    def describe(self) -> list[tuple[bytes, list[str], list[_Port], list[_Port]]]: ...
    def input_shapes(self, function: bytes, /) -> list[list[int]]: ...

class Side:
    def __init__(
        self,
        module: Module,
        keywords: dict[str, str],
        run: Callable[[bytes, bytes, bytes], str] | None,
        /,
    ) -> None: ...

class Compared:
    def __init__(
        self, reference: Side, candidate: Side, signature: str, samples: bytes, scratch: bytes, /
    ) -> None: ...
    def report(self, tolerance: float, /) -> str: ...
    def save_layer(self, index: int, folder: bytes, /) -> None: ...

class Function:
    shapes: list[tuple[int, ...] | None]
    reusable: list[int | None]
    def __call__(
        self, inputs: tuple[object, ...], spare: tuple[NDArray[Any] | None, ...], /
    ) -> list[NDArray[Any]] | None: ...

class Runner:
    def __init__(self, module: Module, threads: int, /) -> None: ...
    def compile(
        self,
        module: Module,
        function: bytes,
        shapes: _Shapes,
        input_types: list[np.dtype[Any]],
        output_types: list[np.dtype[Any]],
        /,
    ) -> Function: ...
    def reset(self) -> None: ...
