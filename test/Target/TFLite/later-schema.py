# RUN: %python %s %t
"""What LiteRT 2.4's schema adds: blocks of scales, external buffers, and what is refused."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from tflite_builder import Graph, Quantization, Tensor, build, constant, serialize
from translate import refuses, translate, unpack

folder = Path(sys.argv[1])
shutil.rmtree(folder, ignore_errors=True)
(folder / "home").mkdir(parents=True)
path = folder / "home/model.tflite"
rng = np.random.default_rng(0)


def tool(model, *command):
    path.write_bytes(model if isinstance(model, bytes) else serialize(model))
    return subprocess.run([*command, path], capture_output=True, text=True)


def run(model, x):
    np.save(folder / "x.npy", x)
    done = tool(model, "tosa-run", f"--input={folder}/x.npy", f"--output-dir={folder}")
    assert done.returncode == 0, done.stderr
    return np.load(folder / "output0.npy")


def fails(model, words):
    done = tool(model, "tosa-opt", "--tfl-to-tosa-pipeline")
    assert done.returncode == 1 and words in done.stderr, done.stderr


def lookup(table, *others):
    """Picks rows of `table`, which is tensor 1. The others are tensors 3 and on."""
    graph = Graph()
    rows = Tensor("f32", (2, *table.shape[1:]))
    graph.outputs = [graph.op("EMBEDDING_LOOKUP", [graph.input("i32", [2]), table], rows), *others]
    model = build(graph)
    del model.subgraphs[0].outputs[1:]
    return model


# Blocks along several dimensions, with zero points, and with a scale of 0.
shape = (4, 6, 8)
picks = np.int32([3, 1])
for stored_type, kind, fields, grid in [
    ("u4", "BlockwiseQuantization", {"blockSize": 4}, (4, 6, 2)),
    ("u8", "BlockwiseQuantization", {"blockShape": [2, 3, 4]}, (2, 2, 2)),
    ("i8", "MultiAxisQuantization", {"quantizedDimensions": [0, 1]}, (4, 6, 1)),
    ("u8", "MultiAxisQuantization", {"quantizedDimensions": [0], "blockSize": 2}, (4, 1, 4)),
]:
    scales, zeros = np.float32(rng.integers(0, 9, grid) / 8), rng.integers(0, 16, grid)
    block = np.ones(np.array(shape) // grid)
    stored = np.where(np.kron(scales, block), rng.integers(0, 16, shape), np.kron(zeros, block))
    model = lookup(constant(stored, stored_type), constant(scales), constant(zeros, "i32"))
    details = getattr(schema, kind + "T")(scales=3, zeroPoints=4, **fields)
    model.subgraphs[0].tensors[1].quantization = schema.QuantizationParametersT(
        detailsType=getattr(schema.QuantizationDetails, kind), details=details
    )
    want = ((stored - np.kron(zeros, block)) * np.kron(scales, block))[picks]
    np.testing.assert_array_equal(run(model, picks), want)
    text = translate(model, "--import-tflite")
    np.testing.assert_array_equal(run(text, picks), want)
    if stored_type != "u4":  # LiteRT has no such lookup.
        copy = translate(text, "--export-tflite", "--kernels=litert-2.4")
        np.testing.assert_array_equal(run(copy, picks), want)
details.blockSize = 3
fails(model, "the blocks of scales do not divide the shape")
details.blockSize = 4
fails(model, "does not hold a number for each of 8 blocks")

# External buffers.
table = np.float32(rng.normal(size=(4, 600)))
(folder / "home/weights.bin").write_bytes(bytes(16) + table.tobytes())
shutil.copy(folder / "home/weights.bin", folder / "outside.bin")
(folder / "home/link.bin").symlink_to(folder / "outside.bin")
model = lookup(constant(table))
model.subgraphs[0].tensors[1].buffer, model.subgraphs[0].tensors[1].externalBuffer = 0, 7
model.buffers[1].data = None
model.externalBufferGroups = [group := schema.ExternalBufferGroupT("weights.bin")]
model.externalBuffers = [external := schema.ExternalBufferT(7, 0, 16, table.nbytes)]
np.testing.assert_array_equal(run(model, picks), table[picks])
assert tool(model, "tosa-translate", "--export-tflite", "-o", folder / "copy").returncode == 0
assert unpack((folder / "copy").read_bytes()).subgraphs[0].tensors[1].externalBuffer == 0
np.testing.assert_array_equal(run((folder / "copy").read_bytes(), picks), table[picks])
refuses(model, "--import-tflite", saying="the model's folder is not known")
for group.name in ("../outside.bin", str(folder / "outside.bin"), "link.bin", "."):
    fails(model, "it is not a file in the model's folder")
group.name = "missing.bin"
fails(model, "cannot read the external buffer 'missing.bin'")
group.name, external.offset = "weights.bin", 17
fails(model, "an external buffer is truncated")
external.offset, external.packing = 16, "tiled"
fails(model, "the packing 'tiled'")

# What has no TOSA form is refused by its name.
model = lookup(constant(np.zeros((4, 2)), "i8"))
model.subgraphs[0].tensors[1].type = schema.TensorType.FLOAT8_E4M3FN
fails(model, "FLOAT8")
graph = Graph()
x = graph.input("i8", (1, 2), Quantization.per_tensor(1))
graph.outputs = [graph.op("FULLY_CONNECTED", [x, x, None], x.like((1, 1)), quant_spec=[1, 2])]
fails(build(graph), "quant_spec")
