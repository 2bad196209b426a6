# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""How tosa-opt reads each form of a model."""

import subprocess
from pathlib import Path

import numpy as np
from tflite_builder import Graph, build, constant, serialize


def run(*arguments, status=0, saying="", **options):
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(["tosa-opt", *arguments], stderr=subprocess.PIPE, **options)
    assert done.returncode == status and saying.encode() in done.stderr, (arguments, done)
    return done.stdout


graph = Graph()
x = graph.input("f32", (4096,), name="x")
graph.outputs = [graph.op("ADD", [x, constant(np.arange(4096, dtype=np.float32))], x.like())]
MODEL = serialize(build(graph))
Path("model").write_bytes(MODEL)

# The content tells the form, and each form gives the same module.
TEXT = run("model")
assert b"tfl.add" in TEXT
source = TEXT.decode().replace("\n", "\r\n").strip()
for data in (
    MODEL,
    run("model", "--emit-bytecode"),
    source.encode("utf-8-sig"),
    source.encode("utf-16"),
):
    assert run(input=data) == TEXT

# mlir-opt's options see the model as it was read.
assert b"tosa.add" in run("model", "--pass-pipeline=builtin.module(tosa-legalize-tfl,cse)")
assert run("model", "--verify-roundtrip", "--mlir-generate-reproducer=reproducer") == TEXT
assert "tfl.add" in Path("reproducer").read_text()
run("model", "--pass-pipeline=func.func(cse)", status=1, saying="must start with 'builtin.module'")
assert b"-> tensor<3x4096xf32>" in run("--input-shape=x:3x4096", input=TEXT)

Path("empty.mlir").touch()
run("empty.mlir", saying="warning: 'empty.mlir' is empty")

shown = run("--help").decode()
assert "--input-shape" in shown and "--tfl-to-tosa-pipeline" in shown
assert "--convert-linalg-to-loops" not in shown
assert b"--convert-linalg-to-loops" in run("--help-hidden")
