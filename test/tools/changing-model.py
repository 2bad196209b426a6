# RUN: %python %s %t
"""A model that changes while it is mapped gives an error, and neither a crash nor a result."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from tflite_builder import Graph, build, constant, serialize

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
graph = Graph()
x = graph.input("f32", [1])
weights = constant(np.arange(1 << 20, dtype=np.float32))
graph.outputs = [graph.op("ADD", [x, weights], weights.like())]
data, model = serialize(build(graph)), folder / "model.tflite"


def truncate():
    os.truncate(model, 100)


def overwrite():
    with model.open("r+b") as file:
        file.seek(len(data) // 2)
        file.write(bytes(1000))


def replace():
    (folder / "other").write_bytes(b"")
    os.replace(folder / "other", model)


def run(change, *command):
    """The tool has mapped the model by the time that it prints, and waits for the pipe."""
    model.write_bytes(data)
    os.utime(model, (0, 0))
    with subprocess.Popen(
        [*command, model], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as tool:
        tool.stdout.read(1)
        change()
        tool.stdout.read()
        return tool.stderr.read().decode(), tool.wait()


for command in (["tosa-opt", "--tfl-to-tosa-pipeline"], ["tosa-translate", "--export-tflite"]):
    for change in (truncate, overwrite):
        said, status = run(change, *command)
        assert status == 1 and "was truncated or overwritten while it was in use" in said, said
        assert "Stack dump" not in said, said
    assert run(replace, *command) == ("", 0)
