"""A model's inputs and outputs, and how arrays stand for them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import Error

Array = NDArray[Any]


@dataclass(frozen=True)
class Tensor:
    """An input or an output, as LiteRT's interpreter would show it.

    A size that is open is None in `shape`, and so is the whole shape if the rank is unknown. A
    quantized tensor has one scale and zero point, or one for each index along `axis`.
    """

    name: str
    shape: tuple[int | None, ...] | None
    dtype: np.dtype[Any]
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int


@dataclass(frozen=True)
class Interface:
    """The inputs and outputs of one signature, in order."""

    inputs: tuple[Tensor, ...]
    outputs: tuple[Tensor, ...]


class Port:
    """A tensor, with the form that it has in TOSA."""

    def __init__(self, description: _native._Port, name: str) -> None:
        self.names, shape, user_type, scales, zero_points, axis, tosa_type, self._bits = description
        dtype, self._tosa_type = np.dtype(user_type), np.dtype(tosa_type)
        sizes = None if shape is None else tuple(shape)
        self.tensor = Tensor(name, sizes, dtype, tuple(scales), tuple(zero_points), axis)
        # The type in which compiled code takes or gives the tensor.
        self.stored_type: np.dtype[Any] = self._tosa_type
        self.is_plain = dtype.kind == "b" or self._bits == 8 * dtype.itemsize
        if self.is_plain:
            self.stored_type = dtype
        elif self._tosa_type.kind == "f" and self._bits < 8 * self._tosa_type.itemsize:
            self.stored_type = np.dtype(np.uint16)

    def store_shape(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return (*shape, 2) if self.tensor.dtype.kind == "c" else shape

    def store(self, array: Array) -> Array:
        """`array`, which has the tensor's type, as compiled code takes it."""
        array = np.require(array, self.tensor.dtype, ["C", "A", "E"])
        if self.is_plain:
            return array
        if array.dtype.kind == "c":
            return array[..., np.newaxis].view(self.stored_type)
        if array.dtype.kind == "f":
            return self._store_floats(array)
        least = 0 if self._tosa_type.kind == "u" else -(1 << (self._bits - 1))
        for value in (int(array.min(initial=0)), int(array.max(initial=0))):
            if not 0 <= value - least < 1 << self._bits:
                name = self.tensor.name
                raise Error(f"input '{name}' has {value}, which does not fit in {self._bits} bits")
        return np.asarray(array & (1 << self._bits) - 1).astype(self.stored_type)

    def _store_floats(self, array: Array) -> Array:
        if self.stored_type.kind == "f":
            return array.astype(self.stored_type)
        # bf16 is the upper half of an f32, and ties round to even.
        bits = array.astype(np.float32).view(np.uint32).astype(np.uint64)
        halves = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
        return np.where(np.isnan(array), 0x7FC0, halves).astype(np.uint16)

    def restore(self, array: Array) -> Array:
        """What compiled code gave, in the tensor's type."""
        dtype = self.tensor.dtype
        if self.is_plain:
            return array
        if dtype.kind == "c":
            return array.view(dtype)[..., 0]
        if dtype.kind == "f" and array.dtype.kind == "u":
            array = np.asarray(array.astype(np.uint32) << np.uint32(16)).view(np.float32)
        elif dtype.kind != "f" and (unused := 8 * array.itemsize - self._bits):
            array = array << unused >> unused
        return np.asarray(array, dtype)


@dataclass(frozen=True)
class Function:
    """A public function of a TOSA module."""

    symbol: bytes
    keys: list[str]
    inputs: list[Port]
    outputs: list[Port]

    @property
    def interface(self) -> Interface:
        return Interface(*(tuple(p.tensor for p in ports) for ports in (self.inputs, self.outputs)))


def _name_ports(descriptions: list[_native._Port], kind: str) -> list[Port]:
    ports: dict[str, Port] = {}
    for index, description in enumerate(descriptions):
        name = description[0][0] if description[0] else f"{kind}{index}"
        while name in ports:
            name += f"_{index}"
        ports[name] = Port(description, name)
    return list(ports.values())


def describe(module: _native.Module) -> list[Function]:
    """The functions of `module`, with its entry first."""
    return [
        Function(
            symbol,
            keys or [symbol.decode(errors="backslashreplace")],
            _name_ports(inputs, "input"),
            _name_ports(outputs, "output"),
        )
        for symbol, keys, inputs, outputs in module.describe()
    ]
