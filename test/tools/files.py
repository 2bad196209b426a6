# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""How tosa-opt reads each kind of file, and what it leaves behind when it fails."""

import os
import resource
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

for name, data, words in [
    ("pointer.tflite", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ("bundle.task", b"\0\0PK\3\4\x14\0\0\0", "unzip it"),
    ("net", b"\x08\x07\x12\x07pytorch", "ONNX"),
    ("graph.pb", b"\n\x10\n\x01x", "GraphDef"),
    ("page.tflite", b"<!DOCTYPE html>", "web page"),
    ("empty.tflite", b"", "is empty"),
]:
    Path(name).write_bytes(data)
    run(name, status=1, saying=words)
Path("saved").mkdir()
Path("saved/saved_model.pb").touch()
run("saved", status=1, saying="SavedModel folder")
run("absent", status=1, saying="cannot open input file 'absent'")

# A failure leaves the old file, and nothing else.
Path("out").mkdir()
old = Path("out/old")
old.write_text("old")
old.chmod(0o640)
run("-o", old, input=MODEL[:100], status=1, saying="truncated")
small_disk = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))}
run("model", "-o", old, status=1, saying="cannot write 'out/old'", **small_disk)
assert os.listdir("out") == ["old"] and old.read_text() == "old"
run("model", "-o", "nowhere/new", status=1, saying="cannot write 'nowhere/new'")
reader, writer = os.pipe()
os.close(reader)
run("model", stdout=writer, status=1, saying="cannot write standard output")

# A link and the permissions stay, and the input may be the output.
Path("link").symlink_to(old)
run("model", "-o", "link")
assert old.read_bytes() == TEXT and old.stat().st_mode & 0o777 == 0o640
run("model", "-o", "model")
assert Path("model").read_bytes() == TEXT

shown = run("--help").decode()
assert "--input-shape" in shown and "--tfl-to-tosa-pipeline" in shown
assert "--convert-linalg-to-loops" not in shown
assert b"--convert-linalg-to-loops" in run("--help-hidden")
