# RUN: rm -rf %t && %python %s %t

"""Calibration reports the damage that it does, and each way to mend that works in LiteRT."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from float_models import dense, measure, offset_model, save_samples
from litert_oracle import LITERT_2_4, MICRO
from tflite_builder import Graph, Tensor, build, constant, serialize
from translate import refuses, translate, unpack

CONVERT = "--convert-to-tflite"
FLOAT32, INT64, INT16, INT8 = 0, 4, 7, 9
folder, rng = Path(sys.argv[1]), np.random.default_rng(0)
SAMPLES = [[x] for x in rng.normal(size=(64, 1, 16)).astype(np.float32)]
DATA, MODEL = save_samples(folder / "samples", SAMPLES), offset_model()
REPORT = f"--quantization_report={folder}/report.json"


def get_types(data):
    return {tensor.name.decode(): tensor.type for tensor in unpack(data).subgraphs[0].tensors}


def read_report():
    return json.loads((folder / "report.json").read_text())


def get_promoted():
    layers = read_report()["promoted"]
    return {layer["tensor"].removesuffix("/balanced"): layer["to"] for layer in layers}


# The error that is printed is LiteRT's, and the report tells who made it.
done = subprocess.run(["tosa-translate", CONVERT, DATA, REPORT], input=MODEL, capture_output=True)
said, error = done.stderr.decode(), measure(MODEL, done.stdout, SAMPLES)
assert error > 0.3 and "warning: quantization has damaged output 'y'" in said, said
assert abs(float(re.search(r"'y': relative error ([\d.]+)", said)[1]) - error) < 1e-4, said
report = read_report()
layers = {layer["tensor"]: layer for layer in report["layers"]}
assert list(layers) == ["first", "offset", "drop", "block0/dense", "block0/relu", "y"]
assert abs(report["outputs"][0]["error"] - error) < 1e-4 and report["samples"] == 64
assert [name for name in layers if layers[name]["own_error"] > 0.05] == ["drop"]
assert layers["y"]["inherited_error"] > 0.3 and layers["first"]["inherited_error"] == 0

# Int16 activations, with int8 weights and int64 biases.
for runtime in ("litert-1.2", LITERT_2_4, MICRO):
    data = translate(MODEL, CONVERT, DATA, "--inference_type=INT16", f"--kernels={runtime}")
    assert measure(MODEL, data, SAMPLES, runtime=runtime) < 0.02
    graph = unpack(data).subgraphs[0]
    first = graph.operators[0]
    assert [graph.tensors[i].type for i in first.inputs] == [INT16, INT8, INT64]
    assert all(not tensor.quantization.zeroPoint.any() for tensor in graph.tensors)

# Float, by the name of a tensor or of an operator.
for patterns in (["offset,dr*"], ["ADD", "tfl.mul"]):
    data = translate(MODEL, CONVERT, DATA, *(f"--keep_float={each}" for each in patterns))
    types = get_types(data)
    assert (types["first"], types["offset"], types["drop"]) == (INT8, FLOAT32, FLOAT32)
    assert measure(MODEL, data, SAMPLES) < 0.04
refuses(MODEL, CONVERT, DATA, "--keep_float=ofset", saying="no tensor or operator is named 'ofset'")
refuses(MODEL, CONVERT, DATA, "--keep_float=[z", saying="'[z' is no pattern")

# The fewest layers, and to int16 where that is enough.
for runtime in ("litert-1.2", LITERT_2_4, MICRO):
    flags = "--max_error=0.05", f"--kernels={runtime}"
    data = translate(MODEL, CONVERT, DATA, REPORT, *flags)
    assert get_promoted() == {"offset": "int16", "drop": "int16"}, get_promoted()
    assert measure(MODEL, data, SAMPLES, runtime=runtime) <= 0.05
translate(MODEL, CONVERT, DATA, REPORT, "--max_error=2")
assert get_promoted() == {}
translate(MODEL, CONVERT, DATA, REPORT, "--max_error=0.05", "--inference_type=UINT8")
assert get_promoted() == {"offset": "float", "drop": "float"}
data = translate(MODEL, CONVERT, DATA, REPORT, "--max_error=0.003", "--inference_type=FLOAT")
assert "float" in get_promoted().values() and measure(MODEL, data, SAMPLES) <= 0.003
refuses(MODEL, CONVERT, DATA, "--max_error=0.003", saying=["the least was", "Integer inputs"])
refuses(MODEL, CONVERT, DATA, "--max_error=0", saying="above zero")
refuses(MODEL, CONVERT, "--max_error=0.1", saying="need representative_data")

# A layer that gives no floats can be promoted too. In 8 bits, this one sees many ties.
graph = Graph()
x = graph.input("f32", (1, 16))
graph.outputs = [graph.op("LESS", [x, constant(0.5, "f32")], Tensor("bool", x.shape, name="is"))]
translate(
    serialize(build(graph)), CONVERT, DATA, REPORT, "--max_error=1e-3", "--inference_type=FLOAT"
)
assert get_promoted()["is"] == "float" and read_report()["outputs"][0]["error"] == 0

# An Ethos-U has int16, and no float.
data = translate(MODEL, CONVERT, DATA, "--max_error=0.05", "--target=ethos-u55")
assert FLOAT32 not in get_types(data).values()
command = ["tosa-opt", "--tfl-check-target=target=ethos-u55"]
subprocess.run(command, input=data, stdout=subprocess.DEVNULL, check=True)
flags = "--max_error=0.003", "--inference_type=INT16"
translate(MODEL, CONVERT, DATA, *flags)
refuses(MODEL, CONVERT, DATA, *flags, "--target=ethos-u55", saying="allows only some types")

# An outlier channel moves into the weights, through a bias and a reshape.
graph, gains = Graph(), np.float32([300] + [1] * 15)
x = graph.input("f32", (1, 16))
x = graph.op("MUL", [x, constant(gains)], Tensor("f32", x.shape, name="gain"))
x = graph.op("ADD", [x, constant(gains / 4)], Tensor("f32", x.shape, name="shift"))
x = graph.op("RESHAPE", [x, constant([1, 1, 16], "i32")], Tensor("f32", (1, 1, 16)))
graph.outputs = [dense(graph, x, rng.normal(size=(8, 16)) / gains, "y", keep_num_dims=True)]
OUTLIER = serialize(build(graph))
assert measure(OUTLIER, translate(OUTLIER, CONVERT, DATA, warning="damaged"), SAMPLES) > 0.3
data = translate(OUTLIER, CONVERT, DATA, "--minimize_error")
assert measure(OUTLIER, data, SAMPLES) < 0.03 and "shift/balanced" in get_types(data)

# With a long tail, a range that cuts it off has less error.
graph = Graph()
x = graph.input("f32", (4096, 16))
graph.outputs = [dense(graph, x, rng.choice([-1, 1], (8, 16)), "y")]
TAIL, samples = serialize(build(graph)), [[np.float32(rng.laplace(size=x.shape))] for _ in range(8)]
flags = save_samples(folder / "tail", samples), "--inference_output_type=INT16"
whole, clipped = (translate(TAIL, CONVERT, *flags, *more) for more in ([], ["--minimize_error"]))
scales = [unpack(data).subgraphs[0].tensors[0].quantization.scale[0] for data in (whole, clipped)]
assert scales[1] < scales[0] and measure(TAIL, clipped, samples) < measure(TAIL, whole, samples)
