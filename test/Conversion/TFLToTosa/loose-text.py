# RUN: %python %s %S/Inputs/loose-text.txt %t
"""Makes functions of the lines of a table, and checks what the pipeline makes of each."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from strict_tosa import validate

# T, U and V are one kind of element. If it is quantized, each has its own parameters.
QUANTIZED = {
    "q8": ["i8:f32, 0.015685:-3", "i8:f32, 0.0078431:-128", "i8:f32, 0.031:17"],
    "qu8": ["u8:f32, 0.015685:125", "u8:f32, 0.0078431", "u8:f32, 0.031:145"],
    "q16": ["i16:f32, 6.1037e-5", "i16:f32, 3.0518e-5", "i16:f32, 1.0e-3"],
}
CASE = re.compile(
    r"(?:(?P<kinds>[\w ]+): )?(?P<ops>[\w ]+)\((?P<operands>.*?)\) (?P<arrow>->|=>) "
    r"(?P<results>.*?)(?: (?P<attributes>\{\w+ = .*\}))?(?: ! (?P<refusal>.*))?"
)


@dataclass
class Function:
    source: str
    text: str
    results: list
    refusal: str | None


def split(text):
    return [part for part in re.split(r"; *", text) if part]


def tensor(spelling, kind):
    parameters = QUANTIZED.get(kind)
    for i, letter in enumerate("TUV"):
        spelling = spelling.replace(letter, f"q<{parameters[i]}>" if parameters else kind)
    spelling = spelling.replace("q<", "!quant.uniform<").replace("c32", "complex<f32>")
    return f"tensor<{spelling}>"


def storage(tensor_type):
    """The type that stands for this one in TOSA."""
    tensor_type = re.sub(r"!quant\.uniform<[iu](\d+).*>>", r"i\1>", tensor_type)
    tensor_type = tensor_type.replace("complex<f32>", "2xf32").replace("ui", "i")
    return tensor_type.replace("i64", "i32").replace("i4>", "i8>")


def unranked(tensor_type):
    return re.sub(r"<([\d?]+x)*", "<*x", tensor_type, count=1)


def operand(spelling, kind):
    """The type of an operand, and the op that defines it, or None for an argument."""
    if spelling == "none":
        return "none", '"tfl.no_value"() {value} : () -> none'
    value, is_constant, spelling = spelling.rpartition("=")
    if not is_constant and re.fullmatch(r"[-\d\[\], ]+", spelling):
        shape = np.shape(json.loads(spelling))
        value, spelling = spelling, "".join(f"{size}x" for size in shape) + "i32"
    result = tensor(spelling, kind)
    if not value:
        return result, None
    if re.search(r"f\d+>$", result) and "." not in value:
        value = re.sub(r"\d+", r"\g<0>.0", value)
    if "quant" not in result:
        return result, f"arith.constant dense<{value}> : {result}"
    stored = re.sub(r"!quant\.uniform<[iu](\d+).*>>", r"i\1>", result)
    attributes = f"{{qtype = {result}, value = dense<{value}> : {stored}}}"
    return result, f'"tfl.pseudo_qconst"() {attributes} : () -> {result}'


def write_function(name, op, case, kind, results):
    operands = [operand(spelling, kind) for spelling in split(case["operands"])]
    arguments = [f"%v{i}: {t}" for i, (t, definition) in enumerate(operands) if not definition]
    lines = [f"func.func @{name}({', '.join(arguments)}) -> ({', '.join(results)}) {{"]
    lines += [f"%v{i} = {definition}" for i, (_, definition) in enumerate(operands) if definition]
    values = ", ".join(f"%v{i}" for i in range(len(operands)))
    signature = f"({', '.join(t for t, _ in operands)}) -> ({', '.join(results)})"
    lines += [f'%r:{len(results)} = "tfl.{op}"({values}) {case["attributes"] or ""} : {signature}']
    returned = ", ".join(f"%r#{i}" for i in range(len(results)))
    return " ".join([*lines, f"return {returned} : {', '.join(results)} }}"])


def read_functions(table):
    functions = []
    for number, line in enumerate(table.read_text().splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        case = CASE.fullmatch(line)
        assert case, f"line {number} is not a case"
        for op in case["ops"].split():
            for kind in (case["kinds"] or "f32").split():
                stated = [tensor(result, kind) for result in split(case["results"])]
                loose = [list(map(unranked, stated))] if case["arrow"] == "->" else []
                for results in [stated, *loose]:
                    text = write_function(f"f{len(functions)}", op, case, kind, results)
                    source = f"line {number}, {op} in {kind}"
                    functions.append(Function(source, text, stated, case["refusal"]))
    return functions


def find_fault(function, output, errors):
    if function.refusal:
        refused = any(function.refusal in error for error in errors)
        return None if refused else f"not refused for its reason: {errors}"
    if errors:
        return errors[0]
    header = re.search(r"func\.func .*?\) -> (.*)", output)[1]
    results, expected = re.findall(r"tensor<.*?>", header), list(map(storage, function.results))
    return None if results == expected else f"gives {results}, not {expected}"


def main(table, folder):
    functions = read_functions(table)
    folder.mkdir(exist_ok=True)
    # A function takes one line, and the marker after it another.
    (folder / "tfl.mlir").write_text("".join(f"{f.text}\n// -----\n" for f in functions))
    command = ["tosa-opt", folder / "tfl.mlir", "--split-input-file", "--tfl-to-tosa-pipeline"]
    done = subprocess.run([*command, "--mlir-disable-threading"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr[-4000:]

    errors = {}
    for line, message in re.findall(r"tfl\.mlir:(\d+)\b.*? error: (.*)", done.stderr):
        errors.setdefault(int(line) // 2, []).append(message)
    outputs = done.stdout.split("// -----\n")[: len(functions)]
    faults = []
    for i, (function, output) in enumerate(zip(functions, outputs, strict=True)):
        if fault := find_fault(function, output, errors.get(i, [])):
            faults.append(f"{function.source} (@f{i}): {fault}")
    print(*faults, f"{len(faults)} of {len(functions)} functions are wrong", sep="\n")

    bodies = [re.sub(r"^(module \{|\})$", "", output, flags=re.M) for output in outputs]
    for dynamic in (False, True):
        path = folder / ("dynamic.mlir" if dynamic else "static.mlir")
        path.write_text("".join(body for body in bodies if ("?" in body) == dynamic))
        validate(path, dynamic=dynamic)
    return not faults


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]), Path(sys.argv[2])) else 1)
