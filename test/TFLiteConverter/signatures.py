# RUN: rm -rf %t && %python %s %t

"""Models with several signatures, or with open sizes, are calibrated."""

import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from float_models import dense, save_samples
from tflite_builder import Graph, build, serialize
from translate import refuses, translate, unpack

CONVERT = "--convert-to-tflite", "--inference_type=FLOAT"
folder, rng = Path(sys.argv[1]), np.random.default_rng(0)
WEIGHTS = rng.normal(size=(64, 64)).astype(np.float32)


def draw(*shape, scale=1):
    return np.float32(rng.uniform(-scale, scale, (*shape, 64)))


def check(data, key, x):
    (y,) = Interpreter(model_content=data).get_signature_runner(key)(x=x).values()
    assert 0 < np.linalg.norm(y - x @ WEIGHTS.T) < 0.02 * np.linalg.norm(x @ WEIGHTS.T)


def make(name, *shape, signature=None):
    graph = Graph(name)
    x = graph.input("f32", (*shape, 64), name="x")
    graph.outputs = [dense(graph, x, WEIGHTS, "y", keep_num_dims=True)]
    x.shape_signature = graph.outputs[0].shape_signature = signature
    return graph


# Each signature has its own ranges, from its subfolder, and they share the weights.
PAIR = serialize(build(make("small", 1), make("large", 1), signatures=True))
small, large = draw(1), draw(1, scale=100)
save_samples(folder / "pair/small", [[small]])
flag = f"--representative_data={folder}/pair"
refuses(PAIR, *CONVERT, flag, saying="no sample is for the signature 'large'")
save_samples(folder / "pair/large", [[large]])
data = translate(PAIR, *CONVERT, flag, "--max_error=0.05")
check(data, "small", small)
check(data, "large", large)
assert sum(b.data is not None and len(b.data) == 64 * 64 for b in unpack(data).buffers) == 1

# Any other file is for the signatures that it fits.
STEPS = serialize(build(make("decode", 1, 1), make("prefill", 1, 5), signatures=True))
one, five = draw(1, 1, scale=100), draw(1, 5)
flag = save_samples(folder / "steps", [[one], [five]])
data = translate(STEPS, *CONVERT, flag)
check(data, "decode", one)
check(data, "prefill", five)
save_samples(folder / "steps", [[draw(1, 3)]])
refuses(STEPS, *CONVERT, flag, saying=["000.npz", "for 'decode', input 0", "for 'prefill', input"])

# A size stays open if the samples need that.
OPEN = serialize(build(make("main", 1, 1, signature=(1, -1, 64)), signatures=True))
samples = [[draw(1, length)] for length in (30, 7, 50)]
data = translate(OPEN, *CONVERT, save_samples(folder / "open", samples), "--max_error=0.05")
check(data, None, draw(1, 4))
