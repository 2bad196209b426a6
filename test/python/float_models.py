"""Small float models that are hard to quantize, and a way to measure their quantized forms."""

from pathlib import Path

import numpy as np
from litert_oracle import run_litert
from tflite_builder import Graph, Tensor, build, constant, serialize
from translate import unpack

_DTYPES = {3: np.uint8, 7: np.int16, 9: np.int8}


def dense(graph, x, weights, name, **options):
    result = Tensor("f32", (*x.shape[:-1], len(weights)), name=name)
    return graph.op("FULLY_CONNECTED", [x, constant(weights, "f32"), None], result, **options)


def offset_model(name="offset"):
    """Between harmless layers, one channel gets a large offset that the next layer drops."""
    rng, graph = np.random.default_rng(0), Graph()
    x = graph.input("f32", (1, 16), name="x")
    x = dense(graph, x, rng.normal(size=(16, 16)) / 4, "first")
    x = graph.op("ADD", [x, constant([500] + [0] * 15, "f32")], Tensor("f32", x.shape, name=name))
    x = graph.op("MUL", [x, constant([0] + [1] * 15, "f32")], Tensor("f32", x.shape, name="drop"))
    x = dense(graph, x, np.linalg.qr(rng.normal(size=(16, 16)))[0], "block0/dense")
    x = graph.op("LEAKY_RELU", [x], Tensor("f32", x.shape, name="block0/relu"), alpha=0.9)
    graph.outputs = [dense(graph, x, rng.normal(size=(8, 16)) / 4, "y")]
    return serialize(build(graph, signatures=True))


def save_samples(folder, samples):
    """Writes each list of arrays as a file, and returns the flag that calibrates on them."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for i, sample in enumerate(samples):
        np.savez(Path(folder, f"{i:03}.npz"), *sample)
    return f"--representative_data={folder}"


def run_reals(data, inputs, **options):
    """The first output in LiteRT, with real numbers for the quantized inputs and for it."""
    graph = unpack(data).subgraphs[0]
    stored = []
    for index, values in zip(graph.inputs, inputs, strict=True):
        tensor = graph.tensors[index]
        if tensor.type in _DTYPES:
            grid, dtype = tensor.quantization, _DTYPES[tensor.type]
            levels = np.round(values / np.float64(grid.scale[0])) + grid.zeroPoint[0]
            values = np.clip(levels, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)
        stored.append(values)
    result, grid = run_litert(data, stored, **options)[0], graph.tensors[graph.outputs[0]]
    if grid.type not in _DTYPES:
        return result
    return (np.float64(result) - grid.quantization.zeroPoint[0]) * grid.quantization.scale[0]


def measure(source, data, samples, **options):
    """The relative L2 error of `data` against `source`."""
    right = np.array([run_reals(source, sample) for sample in samples])
    actual = np.array([run_reals(data, sample, **options) for sample in samples])
    return np.linalg.norm(actual - right) / np.linalg.norm(right)
