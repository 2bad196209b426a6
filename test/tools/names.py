# RUN: rm -rf %t && mkdir -p %t/work && cd %t/work && %python %s

"""A model's names stay text in every output, and never become a path."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
from tflite_builder import Graph, Tensor, build, constant, serialize
from translate import unpack

NAME = '../up"\\ */ {0} %s <b>\x1b[2J\u009b\r\nerror: forged\x00é\\'


def run(*command, status=0):
    """All that is printed, after checking that none of it steers a terminal or forges a line."""
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == status, done
    check_text(done.stdout + done.stderr)
    return done.stdout + done.stderr


def check_text(data):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]|\nerror: forged", data.decode()), data


def write(path, operator):
    graph = Graph(NAME)
    table = constant(np.arange(1000, dtype=np.float32), name=NAME + "table")
    x = graph.input("i32", (1,), name=NAME)
    graph.outputs = [graph.op(operator, [table, x], Tensor("f32", (1,), name=NAME + "y"))]
    other = Graph(NAME + "other")
    other.outputs = [other.input("f64" if operator == NAME else "f32", (1,))]
    Path(path).write_bytes(serialize(build(graph, other, signatures=True)))


write("good", "GATHER")
write("custom", NAME)

# MLIR, and back.
run("tosa-opt", "good", "--mlir-print-debuginfo", "-o", "good.mlir")
check_text(Path("good.mlir").read_bytes())
run("tosa-translate", "--export-tflite", "good.mlir", "-o", "copy")
copy = unpack(Path("copy").read_bytes())
assert copy.subgraphs[0].tensors[copy.subgraphs[0].inputs[0]].name == NAME.encode()
run("tosa-opt", "good", "--tfl-to-tosa-pipeline", "--mlir-print-debuginfo")

# Messages, about a model and about its text.
run("tosa-opt", "custom", "--mlir-print-debuginfo", "-o", "custom.mlir")
run("tosa-opt", "custom", "-o", "lines.mlir")
for model in ("custom", "custom.mlir", "lines.mlir"):
    run("tosa-opt", model, "--tfl-to-tosa-pipeline", status=1)

# Text that does not verify. The file that a location names is not opened.
Path("other").write_text("private\n")
quoted = '"' + "".join(f"\\{byte:02X}" for byte in NAME.encode()) + '"'
for text, said in {
    f"func.func private @{quoted}()\n" * 2: "bad.mlir:2:1: error: redefinition",
    f'"tfl.add"() : () -> () loc({quoted}:1:2)': "forged\\00é\\:1:2: error: 'tfl.add'",
    '"tfl.add"() : () -> () loc("other":1:2)': "other:1:2: error: 'tfl.add'",
    '"tfl.add"() : () -> () loc(callsite("bad.mlir":1:2 at "other":1:2))': "bad.mlir:1:2: error",
}.items():
    Path("bad.mlir").write_text(text)
    for tool in (["tosa-opt"], ["tosa-run"], ["tosa-translate", "--export-tflite"]):
        errors = run(*tool, "bad.mlir", status=1).decode()
        assert said in errors and "private" not in errors.splitlines(), errors

run("tosa-opt", "good", "--input-shape=absent:1", status=1)
run("tosa-run", "good", "--entry=absent", status=1)
for bad_input in ("dense<1000> : tensor<1xi32>", "dense<1> : tensor<2xi32>"):
    run("tosa-run", "good", f"--input={bad_input}", status=1)
run("tosa-run", "good", "--profile", "--output-dir=out")

run("tosa-opt", "custom", "--tfl-check-target=target=cpu report=report.json", status=1)
[entry] = json.loads(Path("report.json").read_text())["unsupported"]
assert (entry["operator"], entry["tensor"]) == (NAME, NAME + "y")

run("tosa-translate", "--convert-to-tflite", "good", "--dump_graphviz_dir=dot", "-o", "copy")
for path in Path("dot").iterdir():
    check_text(path.read_bytes())
    assert "forged" not in re.sub(r'"([^"\\]|\\.)*"', "", path.read_text())

run("tosa-run", "good", "--emit-object=model.o")
check_text(Path("model.h").read_bytes())
subprocess.run(["cc", "-fsyntax-only", "-Wall", "-Werror", "model.h"], check=True)

assert not [path for path in Path("..").rglob("*") if "up" in path.name]
