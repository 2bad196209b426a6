# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %tosa_tools/tosa.fbs
"""Files that Arm's schema writes are read, or refused with the cause."""

import copy
import json
import subprocess
import sys
from pathlib import Path

import numpy as np


def tensor(name, shape=(2,), kind="INT8", **more):
    return {"name": name, "shape": list(shape), "type": kind, **more}


def operator(kind, inputs, outputs, **attribute):
    table = "".join(word.title() for word in kind.split("_")) + "Attribute"
    return {
        "op": kind,
        "attribute_type": table,
        "attribute": attribute,
        "inputs": inputs,
        "outputs": outputs,
    }


WEIGHTS = np.arange(4096, dtype=np.uint8)
# The operators are out of order, and the last feeds the first.
BLOCK = {
    "name": "main",
    "tensors": [
        tensor("x"),
        tensor("y"),
        tensor("flipped"),
        tensor("total", variable=True, variable_name="sum", data=[7, 9]),
        tensor("old"),
        tensor("large", [4096], data=WEIGHTS.tolist()),
        tensor("nibbles", [3], "INT4", data=[0xF1, 0x08]),
    ],
    "operators": [
        operator("CLAMP", ["flipped"], ["y"], min_val=[255], max_val=[1]),
        operator("VARIABLE_READ", ["total"], ["old"]),
        operator("VARIABLE_WRITE", ["x"], ["total"]),
        operator("CONST", [], ["large"]),
        operator("CONST", [], ["nibbles"]),
        operator("REVERSE", ["x"], ["flipped"], axis=0),
    ],
    "inputs": ["x"],
    "outputs": ["y", "old", "nibbles", "large"],
}


def write(block, major=1):
    version = {"_major": major, "_minor": 0, "_patch": 0, "_draft": False}
    graph = {"version": version, "regions": [{"name": "main", "blocks": [block]}]}
    Path("model.json").write_text(json.dumps(graph))
    subprocess.run(["flatc", "--binary", "--no-warnings", sys.argv[1], "model.json"], check=True)


def call(*command):
    return subprocess.run([*command, "model.tosa"], capture_output=True, text=True)


def expect_error(words):
    for tool in (["tosa-opt"], ["tosa-run"], ["tosa-translate", "--import-tosa"]):
        done = call(*tool)
        assert done.returncode == 1 and words in done.stderr, (words, done)


write(BLOCK)
text = call("tosa-translate", "--import-tosa").stdout
assert text.strip() == call("tosa-opt").stdout.strip()
assert "dense_resource<" in text and 'tosa_opt.name = "x"' in text and "tosa.variable @sum" in text
for steps, old in ((1, "[7, 9]"), (2, "[5, -5]")):
    said = call(
        "tosa-run", "--input=x=dense<[5, -5]> : tensor<2xi8>", f"--steps={steps}", "--print"
    )
    for values in ("[-1, 1]", old, "[1, -1, -8]", "[0, 1, 2, 3,"):
        assert values in said.stdout, (values, said)

whole = Path("model.tosa").read_bytes()
Path("model.tosa").write_bytes(whole[: len(whole) // 2])
expect_error("truncated or damaged")
for major, words in ((0, "older than 1.0"), (2, "newer TOSA")):
    write(BLOCK, major)
    expect_error(words)

LOOP = operator("WHILE_LOOP", ["x"], ["flipped"], cond_graph="main", body_graph="main")
for part, index, change, words in [
    ("tensors", 0, {"type": "INT64"}, "an element type that TOSA 1.0 lacks"),
    ("tensors", 0, {"shape": [0]}, "a size of 0"),
    ("tensors", 0, {"shape": [2**30] * 2}, "past the limit"),
    ("tensors", 1, {"name": "x"}, "two tensors are named 'x'"),
    ("tensors", 5, {"data": [1]}, "has 1 bytes, but needs 4096"),
    ("operators", 0, {"op": "ARGMIN"}, "no operator of code"),
    ("operators", 0, {"op": "ARGMAX"}, "the attributes of another operator"),
    (
        "operators",
        0,
        {"inputs": ["none"]},
        "CLAMP, operator 0 of main (tensor 'y'): there is no tensor",
    ),
    ("operators", 5, {"inputs": ["y"]}, "'y' is read, but not written before"),
    ("operators", 5, {"attribute": {"axis": 3}}, "axis"),
    (
        "operators",
        5,
        operator("CAST", ["x"], ["flipped"], input_unsigned=True),
        "newer than TOSA 1.0",
    ),
    ("operators", 5, operator("ADD", ["x", "x"], ["flipped"]), "did not align with any profile"),
    ("operators", 5, LOOP, "nested past the limit of 32"),
]:
    block = copy.deepcopy(BLOCK)
    block[part][index] |= change
    write(block)
    expect_error(words)
