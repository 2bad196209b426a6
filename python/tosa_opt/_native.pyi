from collections.abc import Sequence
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
    /,
) -> Module: ...

class Module:
    def convert(self, keywords: dict[str, str], function: bytes, shapes: _Shapes, /) -> Module: ...
    def write(self, format: str, locations: bool, path: bytes | None, /) -> bytes: ...
    def check(self, target: str, report: str, /) -> None: ...
    def split(self, keywords: dict[str, str], folder: bytes, /) -> None: ...
    def describe(self) -> list[tuple[bytes, list[str], list[_Port], list[_Port]]]: ...
    def input_shapes(self, function: bytes, /) -> list[list[int]]: ...
    def quantize(self, samples: str, to_float16: bool, integer_ends: bool, /) -> bytes: ...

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
