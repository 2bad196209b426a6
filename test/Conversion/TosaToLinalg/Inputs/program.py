"""Collects TOSA ops with their expected results in one function, and runs it."""

import re
import subprocess
from pathlib import Path

import numpy as np
from consumers.tools import reference_model

DTYPES = {"i1": np.bool_, "i48": np.int64} | {
    f"{prefix}{bits}": np.dtype(f"{kind}{bits}")
    for prefix, kind in [("i", "int"), ("ui", "uint"), ("f", "float")]
    for bits in (8, 16, 32, 64)
    if (kind, bits) != ("float", 8)
}
TOLERANCES = {"f16": 4e-3, "f32": 1e-5, "f64": 1e-12}


def attribute(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"{value} : i32"
    return value if isinstance(value, str) else f"array<i64: {', '.join(map(str, value))}>"


def join(values):
    """The names and the types of `values`, as two lists in MLIR's syntax."""
    return ", ".join(name for name, _ in values), ", ".join(type for _, type in values)


def lower_and_run(tosa, inputs, output_count):
    folder = tosa.parent
    for i, array in enumerate(inputs):
        np.save(folder / f"input{i}.npy", array)
    flags = [f"--input=input{i}.npy" for i in range(len(inputs))]
    for command in (
        ["tosa-opt", "--tosa-lower-to-linalg", tosa, "-o", "linalg.mlir"],
        ["tosa-run", "linalg.mlir", "-O0", "--output-dir=.", *flags],
    ):
        subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL)
    return [np.load(folder / f"output{i}.npy") for i in range(output_count)]


class Program:
    """`mode` is "static"; "dynamic", where the lowering knows ranks but no extents; or
    "reference", where Arm's reference model runs the ops that are within TOSA 1.0."""

    def __init__(self, mode):
        self.dynamic, self.reference = mode == "dynamic", mode == "reference"
        self.rng = np.random.default_rng(0)
        self.arguments, self.lines, self.results = [], [], []

    def random(self, element, *shape):
        dtype = DTYPES[element]
        if element[0] == "f":
            return self.rng.uniform(-1, 1, shape).astype(dtype)
        limit = min(np.iinfo(dtype).max, 1 << 20)
        return self.rng.integers(max(np.iinfo(dtype).min, -limit), limit + 1, shape).astype(dtype)

    def type(self, shape, element, dynamic=False):
        return "tensor<" + "".join(f"{'?' if dynamic else n}x" for n in shape) + element + ">"

    def input(self, array, element, static=False):
        value = (
            f"%arg{len(self.arguments)}",
            self.type(array.shape, element, self.dynamic and not static),
        )
        self.arguments.append((value, array))
        return value

    def define(self, text, type):
        self.lines.append(f"%v{len(self.lines)} = {text} {type}")
        return f"%v{len(self.lines) - 1}", type

    def const(self, values, element):
        array = np.asarray(values, DTYPES[element])
        type = self.type(array.shape, element)
        data = array.tolist() if element == "i48" else f'"0x{array.tobytes().hex()}"'
        return self.define(f'"tosa.const"() <{{values = dense<{data}> : {type}}}> : () ->', type)

    def shape(self, values):
        data = f"dense<{list(values) or ''}> : tensor<{len(values)}xindex>"
        text = f"tosa.const_shape {{values = {data}}} : () ->"
        return self.define(text, f"!tosa.shape<{len(values)}>")

    def expect(self, op, operands, expected, element, standard=True, **attributes):
        """Adds `op`, whose result should be `expected`, or its results a tuple of arrays."""
        expected = expected if isinstance(expected, tuple) else (np.asarray(expected),)
        types = [self.type(array.shape, element, self.dynamic) for array in expected]
        names = [f"%v{len(self.lines)}_{i}" for i in range(len(types))]
        properties = ", ".join(f"{key} = {attribute(value)}" for key, value in attributes.items())
        inputs, input_types = join(operands)
        line = f'{", ".join(names)} = "tosa.{op}"({inputs}) {{{properties}}}'
        line += f" : ({input_types}) -> ({', '.join(types)})"
        if self.reference and (not standard or re.search(r"(ui\d+|[if]64)>", line)):
            return
        self.lines.append(line)
        self.results += [
            ((name, type), array, element, line)
            for name, type, array in zip(names, types, expected, strict=True)
        ]

    def check(self, folder):
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        used = set(re.findall(r"%\w+", " ".join(result[-1] for result in self.results)))
        self.arguments = [argument for argument in self.arguments if argument[0][0] in used]
        self.lines = [line for line in self.lines if re.match(r"%\w+", line)[0] in used]
        arguments = ", ".join(f"{name}: {type}" for (name, type), _ in self.arguments)
        names, types = join([result[0] for result in self.results])
        lines = [
            f"func.func @main({arguments}) -> ({types}) {{",
            *self.lines,
            f"return {names} : {types}",
            "}",
        ]
        (folder / "tosa.mlir").write_text("\n".join(lines))
        run = reference_model if self.reference else lower_and_run
        outputs = run(
            folder / "tosa.mlir", [array for _, array in self.arguments], len(self.results)
        )
        for actual, (_, expected, element, line) in zip(outputs, self.results, strict=True):
            assert actual.shape == expected.shape, line
            tolerance = TOLERANCES.get(element, 0)
            np.testing.assert_allclose(
                actual, expected, rtol=tolerance, atol=tolerance, err_msg=line
            )
