"""Compiled models, and calls on NumPy arrays."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from threading import Lock
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._errors import Error
from ._source import InputShapes, ModelLike, Option, Source, Submodel, to_keywords
from ._tensors import Array, Function, Port, Tensor, describe

Shape = tuple[int, ...]
_LONG_SIZE = 1024


@dataclass(frozen=True)
class _Program:
    """What the signatures of a model share."""

    source: _native.Module
    tosa: _native.Module
    keywords: dict[str, str]
    runner: _native.Runner


def _fits(shape: Shape, pattern: Sequence[int | None] | None) -> bool:
    return pattern is None or (
        len(shape) == len(pattern)
        and all(wanted in (None, size) for size, wanted in zip(shape, pattern, strict=True))
    )


def _open_up(tensor: Tensor, sizes: Sequence[int]) -> Tensor:
    """`tensor`, with None for each size that is -1 in `sizes`."""
    if tensor.shape is None or len(sizes) != len(tensor.shape):
        return tensor
    pairs = zip(tensor.shape, sizes, strict=True)
    return replace(tensor, shape=tuple(None if size < 0 else own for own, size in pairs))


class Signature:
    """One function of a loaded model, with its `inputs` and `outputs`.

    Where an input has an open size, the outputs' shapes are those for the file's own sizes.
    """

    def __init__(self, program: _Program, function: Function, sizes: list[list[int]]) -> None:
        self._program, self._function, self._own_inputs = program, function, len(sizes)
        self.inputs: tuple[Tensor, ...] = tuple(
            _open_up(port.tensor, sizes[index] if index < len(sizes) else [])
            for index, port in enumerate(function.inputs)
        )
        self.outputs: tuple[Tensor, ...] = function.interface.outputs
        self._input_names = [tensor.name for tensor in self.inputs]
        self._output_names = [tensor.name for tensor in self.outputs]
        self._is_plain = all(port.is_plain for port in function.inputs + function.outputs)
        self._compiled: dict[tuple[Shape, ...], _native.Function] = {}
        self._latest: _native.Function | None = None
        self._spare: list[Array] = []
        self._lock = Lock()
        shapes = [tensor.shape for tensor in self.inputs]
        if all(shape is not None and None not in shape for shape in shapes):
            self._prepare(cast(tuple[Shape, ...], tuple(shapes)))

    def run(self, *inputs: ArrayLike) -> list[Array]:
        """Takes the inputs in order, and returns the outputs in order."""
        if self._latest and not self._spare:
            outputs = self._latest(inputs, ())
            if outputs is not None:
                return outputs
        arrays, ports = self._check(inputs), self._function
        code = self._prepare(tuple(array.shape for array in arrays))
        stored = tuple(map(Port.store, ports.inputs, arrays))
        outputs = code(stored, self._take_spare(code, stored))
        assert outputs is not None
        return list(map(Port.restore, ports.outputs, outputs))

    def donate(self, *arrays: Array) -> None:
        """Gives up arrays, so that outputs of their shape and type can reuse their memory.

        If an output is an update of an input, as a cache is, the next call makes it in place.
        Any other array is reused by the first call in which it is not an input.
        """
        with self._lock:
            self._spare += [array for array in arrays if array.flags.carray]

    def __call__(self, /, *inputs: ArrayLike, **named: ArrayLike) -> dict[str, Array]:
        """Takes the inputs in order or by name, and returns the outputs by name."""
        if named:
            inputs = self._order(inputs, named)
        return dict(zip(self._output_names, self.run(*inputs), strict=False))

    def _order(
        self, inputs: tuple[ArrayLike, ...], named: dict[str, ArrayLike]
    ) -> tuple[ArrayLike, ...]:
        ordered = list(inputs)
        for port in self._function.inputs[len(inputs) :]:
            name = port.tensor.name
            if name not in named:
                name = next((other for other in port.names if other in named), name)
            if name not in named:
                raise Error(f"input '{name}' is missing; the inputs are {self._input_names}")
            ordered.append(named.pop(name))
        if named:
            extra = next(iter(named))
            raise Error(f"'{extra}' is given twice, or is none of the inputs {self._input_names}")
        return tuple(ordered)

    def _check(self, inputs: Sequence[ArrayLike]) -> list[Array]:
        if len(inputs) != len(self.inputs):
            raise Error(f"the model takes {len(self.inputs)} input(s), but got {len(inputs)}")
        arrays = []
        for value, tensor in zip(inputs, self.inputs, strict=True):
            array = np.asarray(value)
            has_type = array.dtype.newbyteorder("=") == tensor.dtype
            if not has_type or not _fits(array.shape, tensor.shape):
                raise Error(
                    f"input '{tensor.name}' must be {tensor.dtype} of shape {tensor.shape}, "
                    f"but is {array.dtype} of shape {array.shape}"
                )
            arrays.append(array)
        return arrays

    def _prepare(self, shapes: tuple[Shape, ...]) -> _native.Function:
        with self._lock:
            if shapes not in self._compiled:
                self._compiled[shapes] = self._compile(shapes)
            if self._is_plain:
                self._latest = self._compiled[shapes]
            return self._compiled[shapes]

    def _compile(self, shapes: tuple[Shape, ...]) -> _native.Function:
        program, function = self._program, self._function
        tosa = program.tosa
        if not all(map(_fits, shapes, (port.tensor.shape for port in function.inputs))):
            own = shapes[: self._own_inputs]
            tosa = program.source.convert(program.keywords, function.symbol, own)
        return program.runner.compile(
            tosa,
            function.symbol,
            list(map(Port.store_shape, function.inputs, shapes)),
            [port.stored_type for port in function.inputs],
            [port.stored_type for port in function.outputs],
        )

    def _take_spare(
        self, code: _native.Function, inputs: Sequence[Array]
    ) -> tuple[Array | None, ...]:
        """For each output, an array that was given up and that it can be written to."""
        with self._lock:
            spare = self._spare
            given = set(map(id, spare))
            updated = {
                index: inputs[index]
                for index in code.reusable
                if index is not None and id(inputs[index]) in given
            }
            if not _are_apart(inputs):
                updated.clear()
            gone = set(map(id, updated.values()))
            spare = [array for array in spare if id(array) not in gone]
            self._spare = [array for array in spare if _overlaps(array, inputs)]
        used = list(inputs)

        def take(port: Port, shape: Shape | None, index: int | None) -> Array | None:
            if index in updated and shape is not None:
                array = updated[index]
                return array if array.shape == shape else array.reshape(shape)
            for array in spare:
                is_alike = array.shape == shape and array.dtype == port.stored_type
                if is_alike and not _overlaps(array, used):
                    used.append(array)
                    return array
            return None

        return tuple(map(take, self._function.outputs, code.shapes, code.reusable))


def _overlaps(array: Array, others: Sequence[Array]) -> bool:
    return any(np.may_share_memory(array, other) for other in others)


def _are_apart(arrays: Sequence[Array]) -> bool:
    """Whether no two of these contiguous arrays overlap."""
    spans = sorted((array.ctypes.data, array.nbytes) for array in arrays)
    return all(start + size <= after for (start, size), (after, _) in pairwise(spans))


class Model:
    """A compiled model, which `load` makes. Its `signatures` share their weights and state.

    `run`, `donate`, `inputs` and `outputs` are those of the default signature.
    """

    def __init__(self, runner: _native.Runner, signatures: dict[str, Signature]) -> None:
        self._runner = runner
        self.signatures = signatures
        default = next(iter(signatures.values()))
        self.inputs, self.outputs = default.inputs, default.outputs
        self.run, self.donate = default.run, default.donate

    def reset(self) -> None:
        """Gives the state its first values again."""
        self._runner.reset()


def _convert_first(
    source: Source, module: _native.Module, declared: _native.Module, keywords: dict[str, str]
) -> tuple[_native.Module, _native.Module]:
    """The model and its TOSA. A file may store an open size too short for the model's windows."""
    try:
        return module, module.convert(keywords, b"", [])
    except Error:
        shapes = declared.input_shapes(b"")
        longer: InputShapes = {
            index: [_LONG_SIZE if size < 0 else size for size in shape]
            for index, shape in enumerate(shapes)
        }
        if any(size < 0 for shape in shapes for size in shape):
            with suppress(Error):
                module = source.read(longer)
                return module, module.convert(keywords, b"", [])
        raise


def load(
    model: ModelLike,
    *,
    threads: int = 1,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
    **options: Option,
) -> Model:
    """Converts a model as `convert` does, and compiles it for this CPU.

    Large layers are shared among `threads`. A signature with an open size is compiled when it is
    first called with each shape.
    """
    if threads < 1:
        raise Error(f"threads must be at least 1, and not {threads}")
    source, keywords = Source(model, submodel), to_keywords(options)
    if "target" not in keywords:
        keywords.setdefault("weights", "stored")
    declared = source.read(input_shapes, dynamic_shapes=True)
    module, tosa = _convert_first(source, source.read(input_shapes), declared, keywords)
    functions = describe(tosa)
    sizes = [declared.input_shapes(function.symbol) for function in functions]
    del declared, source
    runner = _native.Runner(tosa, min(threads, len(os.sched_getaffinity(0))))
    program = _Program(module, tosa, keywords, runner)
    signatures: dict[str, Signature] = {}
    for function, own_sizes in zip(functions, sizes, strict=True):
        signatures |= dict.fromkeys(function.keys, Signature(program, function, own_sizes))
    return Model(runner, signatures)
