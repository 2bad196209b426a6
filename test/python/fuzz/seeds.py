"""Valid inputs for each fuzz target. A function takes the most models that it may draw."""

import functools
import io
import re
import subprocess
import zipfile
from pathlib import Path

import containers
import numpy as np
from differential import families  # noqa: F401 (registers the recipes)
from differential.case import Case, draw_cases
from differential.forms import loosen
from differential.registry import RECIPES
from tf_cases import elementwise, layers, layout
from tf_cases.case import to_text
from tflite_builder import build, serialize

_TESTS = Path(__file__).parents[2]


@functools.cache
def _graphs(count):
    recipes = list(RECIPES.values())
    chosen = np.random.default_rng(0).permutation(len(recipes))[:count]
    cases = draw_cases([(recipes[index], 0) for index in chosen])
    return [case.graph for case in cases if isinstance(case, Case)]


def _models(count):
    return [serialize(build(g, signatures=i % 8 == 0)) for i, g in enumerate(_graphs(count))]


def _containers(count):
    for first, second in zip(*[iter(sorted(_models(count), key=len)[:8])] * 2, strict=False):
        members = {"a.tflite": first, "words": b"text", "b.tflite": second}
        yield containers.litertlm(members)
        yield containers.litertlm({"only": first})
        yield containers.task(members, zipfile.ZIP_DEFLATED)
        yield containers.task({"inner.task": containers.task(members, padding=2)})


def _convert(graph):
    """Its TOSA as text, or nothing if it is refused."""
    command = ["tosa-opt", "--tfl-to-tosa-pipeline"]
    return subprocess.run(command, input=serialize(build(graph)), capture_output=True).stdout


def _tosa_files(count):
    parts = (_TESTS / "Target/TOSA/export.mlir").read_bytes().split(b"// -----")
    for text in [*parts, *map(_convert, _graphs(count)[::3])]:
        done = subprocess.run(["tosa-translate", "--export-tosa"], input=text, capture_output=True)
        if done.stdout:
            yield done.stdout


def _texts(count):
    printer = ["tosa-opt", "--mlir-print-op-generic", "--mlir-print-debuginfo"]
    for graph in _graphs(count)[::3]:
        text = subprocess.check_output(printer, input=serialize(build(graph))).decode()
        # Without result shapes to contradict, more of the damage gets past the verifier.
        text = loosen(text, "unranked", [tensor.name for tensor in graph.inputs])
        yield re.sub(r"(?m)^#loc.*\n| loc\((#loc\d*|unknown|\"[^\"]*\")\)", "", text).encode()
    for family in (elementwise, layers, layout):
        for case in family.draw(np.random.default_rng(0)):
            yield to_text([case])[0].encode()
    for graph in _graphs(count)[1::6]:
        if tosa := _convert(graph):
            yield tosa
    for folder in ("Dialect", "Conversion", "Target/TOSA"):
        for path in sorted((_TESTS / folder).rglob("*.mlir")):
            for part in path.read_bytes().split(b"// -----"):
                yield re.sub(rb"(?m)^ *//.*\n", b"", part)


def _arrays(_count):
    values = np.arange(6).reshape(1, 2, 3)
    for dtype in ("?", "u1", ">i2", "<i8", "<f2", ">f4", "<c8"):
        for version, array in enumerate((values, values.T, values[0, 0, 1, ...]), start=1):
            file = io.BytesIO()
            np.lib.format.write_array(file, array.astype(dtype), version=(version, 0))
            yield file.getvalue()


def _archives(_count):
    for save in (np.savez, np.savez_compressed):
        file = io.BytesIO()
        save(file, np.arange(3, dtype=np.int8), second=np.ones((2, 2), np.float32))
        yield file.getvalue()


def _op_defs(_count):
    body = rb"""name: 'Mix'  # A comment.
        input_arg { name: "x" type_attr: "T" number_attr: "N" }
        output_arg: < name: "y", type_list_attr: "L" >
        attr { name: "T" type: "type" default_value { type: DT_FLOAT } }
        attr { name: "s" type: "string" default_value { s: "a\n\101\x41" "b" } }
        attr { name: "f" type: "float" default_value { f: -1.5e3 } }
        attr { name: "b" type: "bool" default_value { b: true } }
        attr { name: "i" type: "list(int)" default_value { list { i: [1, -2] i: 3 } } }
        attr { name: "shape" type: "shape" default_value { shape { dim { size: 2 } } } }
    """
    return [body, b"op {" + body + b"}"]


def _target_files(_count):
    return [path.read_bytes() for path in sorted((_TESTS / "Devices").rglob("*.json"))]


SEEDS = {
    "import": _models,
    "convert": _models,
    "passes": _models,
    "container": _containers,
    "tosa": _tosa_files,
    "text": _texts,
    "npy": _arrays,
    "npz": _archives,
    "opdef": _op_defs,
    "target": _target_files,
}
