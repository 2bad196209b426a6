# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""An output is written whole or not at all, and is the same on every run."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
from tflite_builder import Graph, Quantization, build, constant, serialize


def layers(name, width):
    """uint8 weights, which the conversion copies."""
    graph, quantization = Graph(name), Quantization.per_tensor(0.01, 128)
    x = graph.input("u8", (1, width), quantization)
    for _ in range(2):
        weights = constant(np.arange(width**2).reshape(width, width) % 251, "u8", quantization)
        x = graph.op("FULLY_CONNECTED", [x, weights, None], x.like(), keep_num_dims=False)
    graph.outputs = [x]
    return graph


def run(*command, status=0, saying="", **options):
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(command, stderr=subprocess.PIPE, **options)
    assert done.returncode == status and saying.encode() in done.stderr, (command, done)
    return done.stdout


MODEL = serialize(build(*(layers(f"f{i}", 600 - i % 2) for i in range(4)), signatures=True))
Path("model").write_bytes(MODEL)
Path("out").mkdir()
OLD = [Path("out", name) for name in ("old", "old.o", "output0.npy", "toco_AT_IMPORT.dot")]
for path in OLD:
    path.write_text("old")
old = OLD[0]


def check_untouched():
    assert sorted(Path("out").iterdir()) == OLD and all(p.read_text() == "old" for p in OLD)


run("tosa-opt", "-o", old, input=MODEL[:100], status=1, saying="truncated")
small_disk = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))}
for command in [
    ["tosa-opt", "-o", old],
    ["tosa-opt", f"--tfl-check-target=target=cpu report={old}"],
    ["tosa-translate", "--export-tflite", "-o", old],
    ["tosa-translate", "--convert-to-tflite", "--dump_graphviz_dir=out"],
    ["tosa-run", "--output-dir=out"],
    ["tosa-run", "--emit-object=out/old.o"],
]:
    run(*command, "model", status=1, saying="File too large", **small_disk)
    check_untouched()
run("tosa-opt", "model", "-o", "nowhere/new", status=1, saying="cannot write 'nowhere/new'")

reader, writer = os.pipe()
os.close(reader)
for command in (["tosa-opt"], ["tosa-translate", "--import-tflite"], ["tosa-run"]):
    run(*command, "model", stdout=writer, status=1, saying="cannot write standard output")

# The tool has begun its output when it prints the IR, and waits there as the pipe is full.
for interrupt in (signal.SIGINT, signal.SIGTERM):
    signal.signal(interrupt, signal.SIG_DFL)  # lit may have us ignore it.
    command = ["tosa-opt", "model", "--cse", "--mlir-print-ir-after=cse", "-o", old]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        process.stderr.read(1)
        assert len(os.listdir("out")) == len(OLD) + 1
        process.send_signal(interrupt)
        assert process.wait(timeout=120) == -interrupt
    check_untouched()

# The first is read from a mapping of the file, and the others from memory.
nested = "--pass-pipeline=builtin.module(func.func(tosa-legalize-tfl))"
for flags in (
    ["--tfl-to-tosa-pipeline", "--tosa-lower-to-linalg", "--emit-bytecode"],
    ["--tfl-to-tosa-pipeline=target=tosa-fp"],
    [nested],
):
    first = run("tosa-opt", "model", *flags, "--mlir-disable-threading")
    assert all(run("tosa-opt", *flags, input=MODEL) == first for _ in range(3)), flags

# A link and the permissions stay, and the input may be the output.
text = run("tosa-opt", "model")
old.chmod(0o640)
Path("link").symlink_to(old)
run("tosa-opt", "model", "-o", "link")
assert old.read_bytes() == text and old.stat().st_mode & 0o777 == 0o640
run("tosa-opt", "model", "-o", "model")
assert Path("model").read_bytes() == text
