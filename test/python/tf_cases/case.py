"""One TF op with its operands and results, and the check of many such as one function."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from strict_tosa import validate

_TYPES = {"float32": "f32", "float16": "f16", "bool": "i1", "uint8": "ui8", "uint16": "ui16"}
_TYPES |= {f"int{bits}": f"i{bits}" for bits in (8, 16, 32, 64)}
# These come from the int16 table of tfl.atan2, and have its bound.
_FROM_ATAN, _ATAN_BOUND = {"Acos", "Asin", "Atan", "Atan2"}, 1e-4


@dataclass
class Constant:
    values: np.ndarray


def narrowed(values):
    """Python's numbers as 32 bits. Arrays keep their type, but for f64."""
    array = np.asarray(values)
    if array.dtype == np.float64:
        return array.astype(np.float32)
    is_python = not isinstance(values, np.ndarray | np.generic)
    return array.astype(np.int32) if is_python and array.dtype == np.int64 else array


def const(values):
    return Constant(narrowed(values))


@dataclass
class Case:
    operator: str
    operands: list
    expected: list
    attributes: dict
    exact: bool = False

    @property
    def arrays(self):
        return [x.values if isinstance(x, Constant) else x for x in self.operands]

    def __str__(self):
        shapes = ", ".join(f"{x.dtype}{list(x.shape)}" for x in self.arrays)
        return f"{self.operator}({shapes}) {self.attributes}"


def case(operator, operands, reference, exact=False, **attributes):
    """An array among `operands` is an input, and anything else a constant."""
    operands = [x if isinstance(x, np.ndarray | Constant) else const(x) for x in operands]
    made = Case(operator, operands, [], attributes, exact)
    with np.errstate(all="ignore"):
        results = reference(*made.arrays)
    made.expected = [narrowed(x) for x in (results if isinstance(results, list) else [results])]
    return made


def _type(array, ranked=True):
    sizes = "".join(f"{size}x" for size in array.shape) if ranked else "*x"
    return f"tensor<{sizes}{_TYPES[array.dtype.name]}>"


def _attribute(value):
    if isinstance(value, list):
        return f"[{', '.join(map(_attribute, value))}]"
    if isinstance(value, float):
        return f"{value:.9e} : f32"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _literal(array):
    if array.dtype == bool:
        return str(array.tolist()).lower()
    return f'"0x{array.tobytes().hex()}"' if array.size else ""


def to_text(cases):
    """One function for all cases, with unranked results, and its inputs."""
    arguments, inputs, lines, results = [], [], [], []
    for number, each in enumerate(cases):
        names = [f"%x{number}_{i}" for i in range(len(each.operands))]
        for name, operand, array in zip(names, each.operands, each.arrays, strict=True):
            if isinstance(operand, Constant):
                value = f"dense<{_literal(array)}> : {_type(array)}"
                lines.append(f'{name} = "tf.Const"() {{value = {value}}} : () -> {_type(array)}')
            else:
                arguments.append(f"{name}: {_type(array)}")
                inputs.append(array)
        attributes = ", ".join(f"{k} = {_attribute(v)}" for k, v in each.attributes.items())
        types = [_type(x, ranked=False) for x in each.expected]
        lines.append(
            f'%y{number}:{len(types)} = "tf.{each.operator}"({", ".join(names)}) {{{attributes}}}'
            f" : ({', '.join(map(_type, each.arrays))}) -> ({', '.join(types)})"
        )
        results += [(f"%y{number}#{i}", type_) for i, type_ in enumerate(types)]
    values, types = (", ".join(column) for column in zip(*results, strict=True))
    head = f"func.func @main({', '.join(arguments)}) -> ({types}) {{"
    return "\n".join([head, *lines, f"return {values} : {types}", "}"]), inputs


def convert_and_run(source, inputs, count, *flags):
    """The `count` outputs of the file `source`, by way of strictly valid TOSA."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        tosa = folder / "tosa.mlirbc"
        convert = ["tosa-opt", source, "--tf-to-tosa-pipeline", "--emit-bytecode", "-o", tosa]
        subprocess.run(convert, check=True)
        validate(tosa)
        command = ["tosa-run", tosa, f"--output-dir={folder}", *flags]
        for index, values in enumerate(inputs):
            np.save(folder / f"input{index}.npy", values)
            command.append(f"--input={folder}/input{index}.npy")
        subprocess.run(command, check=True)
        return [np.load(folder / f"output{index}.npy") for index in range(count)]


def run_text(text, inputs, count, *flags):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.mlir")
        source.write_text(text)
        return convert_and_run(source, inputs, count, *flags)


def describe_mismatch(got, want, each):
    """How `got` is wrong, or None."""
    if got.shape != want.shape or got.dtype != want.dtype:
        return f"got {got.dtype}{list(got.shape)}, want {want.dtype}{list(want.shape)}"
    if each.exact or want.dtype.kind != "f":
        right = (got == want) | ((got != got) & (want != want))
    else:
        largest = min(np.abs(want[np.isfinite(want)]).max(initial=0), 10)
        absolute = _ATAN_BOUND if each.operator in _FROM_ATAN else 1e-6 * largest
        right = np.isclose(got, want, rtol=1e-5, atol=absolute, equal_nan=True)
    if right.all():
        return None
    at = tuple(np.argwhere(~right)[0].tolist())
    return f"{(~right).sum()} of {right.size} differ; at {at} got {got[at]}, want {want[at]}"


def check(cases, *flags):
    """A line for each wrong result."""
    wanted = [(each, want) for each in cases for want in each.expected]
    outputs = run_text(*to_text(cases), len(wanted), *flags)
    faults = [
        (each, describe_mismatch(got, want, each))
        for (each, want), got in zip(wanted, outputs, strict=True)
    ]
    return [f"{each}: {fault}" for each, fault in faults if fault]
