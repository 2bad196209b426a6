# RUN: rm -rf %t && mkdir %t && %python %s %t %if firmware %{ boards %}
"""Layers with narrow weights keep their size and their results, with each kind of CPU at hand.

For a longer search, give a first and a last seed after the folder.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from emulation import run_emulated
from firmware import BOARDS, run_on_board
from numpy.testing import assert_allclose, assert_array_equal
from strict_tosa import validate
from tflite_builder import Graph, Quantization, Tensor, build, constant, limits, serialize

folder = Path(sys.argv[1])
model = folder / "model.tflite"


def draw_weights(graph, random, shape, kind, block):
    """A tensor for a layer, and the floats that it stands for."""
    if kind == "f16":
        halves = constant(random.normal(size=shape), kind)
        return graph.op("DEQUANTIZE", [halves], Tensor("f32", shape)), halves.data
    low, high = limits(kind)
    tensor = constant(random.integers(low + (kind == "i8"), high + 1, shape), kind)
    if block:
        tensor.blocks = constant(
            random.uniform(0.5, 2, (shape[0], shape[1] // block)) / high, "f16"
        )
        return tensor, tensor.data * np.repeat(tensor.blocks.data.astype(np.float32), block, 1)
    tensor.quantization = Quantization.per_channel(random.uniform(0.5, 2, shape[0]) / high, 0)
    return tensor, tensor.quantization.dequantize(tensor.data)


def add_dense(graph, random, kind, block, rows, depth, filters):
    x = graph.input("f32", (rows, depth))
    weights, real = draw_weights(graph, random, (filters, depth), kind, block)
    inputs = [x, weights, constant(np.zeros(filters), "f32")]
    y = graph.op("FULLY_CONNECTED", inputs, x.like((rows, filters)), keep_num_dims=False)
    graph.outputs.append(y)
    return real


def add_convolution(graph, random, kind):
    channels, filters = random.choice([3, 8, 32]), random.choice([2, 16, 37])
    x = graph.input("f32", (2, 6, 7, channels))
    weights, _ = draw_weights(graph, random, (filters, 3, 2, channels), kind, 0)
    inputs = [x, weights, constant(random.normal(size=filters), "f32")]
    options = {"stride_h": 2, "stride_w": 1, "dilation_w_factor": int(random.choice([1, 2]))}
    graph.outputs.append(graph.op("CONV_2D", inputs, x.like((2, 3, 7, filters)), **options))


def draw_layers(random):
    graph = Graph()
    for kind, block in [("i8", 0), ("i4", 0), ("i2", 0), ("f16", 0)] + [
        (str(random.choice(["i8", "i4", "i2"])), block) for block in (32, 64, 8, 3)
    ]:
        depth = block * random.integers(2, 6) or random.choice([7, 30, 64, 320])
        rows, filters = random.choice([1, 2, 13, 110]), random.choice([3, 16, 43, 333, 1030])
        add_dense(graph, random, kind, block, int(rows), int(depth), int(filters))
        if not block:
            add_convolution(graph, random, kind)
    return graph


def write(graph, random):
    model.write_bytes(serialize(build(graph)))
    # The ranges differ, and most are lopsided.
    inputs = [np.float32(random.normal(random.normal(), 1, x.shape)) for x in graph.inputs]
    np.savez(folder / "inputs.npz", *inputs)
    return inputs


def run(options, *flags):
    files = [f"--inputs={folder}/inputs.npz", f"--outputs={folder}/outputs.npz"]
    subprocess.run(["tosa-run", model, f"--convert={options}", *files, *flags], check=True)
    return list(np.load(folder / "outputs.npz").values())


def convert(options):
    tosa = folder / "model.mlirbc"
    pipeline = f"--tfl-to-tosa-pipeline={options}"
    subprocess.run(["tosa-opt", model, pipeline, "--emit-bytecode", "-o", tosa], check=True)
    validate(tosa)
    return tosa.stat().st_size


def check_close(actual, expected, context):
    for i, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
        assert_allclose(got, wanted, 0, 1e-5 * np.abs(wanted).max(), err_msg=f"{i}, {context}")


def run_abroad(cpu, inputs, expected, option):
    if cpu not in BOARDS:
        return run_emulated(folder, model, cpu, inputs, expected, option)
    steps = ([array[None] for array in arrays] for arrays in (inputs, expected))
    return [x[0] for x in run_on_board(BOARDS[cpu], folder, model, *steps, option).outputs]


def check_kernels(seed, cpu):
    random = np.random.default_rng(seed)
    inputs, context = write(draw_layers(random), random), f"seed {seed} and {cpu}"
    convert("weights=stored hybrid=integer")
    floats, integers = run("weights=float", "-O0"), run("hybrid=integer", "-O0")
    for got, wanted in zip(integers, floats, strict=True):
        assert np.linalg.norm(got - wanted) < 0.03 * np.linalg.norm(wanted), context
    if cpu in BOARDS or cpu.startswith("cortex"):
        for options, wanted in (("", floats), ("hybrid=integer", integers)):
            check_close(run_abroad(cpu, inputs, wanted, f"--convert={options}"), wanted, context)
        return
    stored = run("weights=stored", f"--cpu={cpu}")
    check_close(stored, floats, context)
    for got, wanted in zip(stored, run("weights=float", f"--cpu={cpu}"), strict=True):
        assert_array_equal(got, wanted, context)
    check_close(run("hybrid=integer", f"--cpu={cpu}", "--threads=2"), integers, context)


def check_size_and_error(kind, block):
    graph, random = Graph(), np.random.default_rng(0)
    real = add_dense(graph, random, kind, block, 64, 1024, 512)
    (x,) = write(graph, random)
    for options in ("weights=stored", "weights=stored hybrid=integer"):
        assert convert(options) <= 1.1 * model.stat().st_size, (kind, block, options)
    if kind in ("i8", "i4"):
        litert = Interpreter(str(model))
        litert.allocate_tensors()
        litert.set_tensor(litert.get_input_details()[0]["index"], x)
        litert.invoke()
        theirs = litert.get_tensor(litert.get_output_details()[0]["index"])
        errors = [np.linalg.norm(y - x @ real.T) for y in (*run("hybrid=integer"), theirs)]
        assert errors[0] <= 1.1 * errors[1], (kind, block, errors)


def can_run(cpu):
    if cpu.startswith("cortex"):
        return shutil.which("qemu-aarch64") and shutil.which("aarch64-linux-gnu-gcc")
    nothing = b"func.func @main() { return }"
    return not subprocess.run(
        ["tosa-run", f"--cpu={cpu}"], input=nothing, capture_output=True
    ).returncode


cpus = list(filter(can_run, ["", "x86-64", "x86-64-v3", "x86-64-v4", "cortex-a53", "cortex-a76"]))
if sys.argv[2:3] == ["boards"]:
    cpus = list(BOARDS)
    del sys.argv[2]
first, last = map(int, sys.argv[2:]) if sys.argv[2:] else (0, len(cpus) - 1)
for seed in range(first, last + 1):
    check_kernels(seed, cpus[seed % len(cpus)])
for form in [("i8", 0), ("i4", 0), ("i2", 0), ("f16", 0), ("i4", 32), ("i2", 32)]:
    check_size_and_error(*form)
