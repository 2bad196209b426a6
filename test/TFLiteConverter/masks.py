# RUN: rm -rf %t && %python %s %t

"""A mask sets no range and keeps its effect, however it is written."""

import sys
from itertools import product

import numpy as np
from float_models import run_reals, save_samples
from litert_oracle import LITERT_1_2, LITERT_2_4
from tflite_builder import Graph, Tensor, build, constant, serialize
from translate import translate, unpack

CONVERT = "--convert-to-tflite"
SHAPE, LOWEST = (4, 8), np.finfo(np.float32).min
rng = np.random.default_rng(0)


class Model:
    """Takes scores, which of them to keep as bools and as floats, and an additive mask."""

    def __init__(self, off):
        self.graph, self.off = Graph(), constant(off, "f32")
        self.x, self.keep, self.weight, self.mask = (
            self.graph.input(element, SHAPE) for element in ("f32", "bool", "f32", "f32")
        )

    def op(self, name, *inputs, shape=SHAPE, **options):
        inputs = [constant(x, "f32") if isinstance(x, float) else x for x in inputs]
        return self.graph.op(name, inputs, Tensor("f32", shape), **options)

    def softmax(self, x):
        return self.op("SOFTMAX", x, beta=1.0)

    def reduce(self, name, x):
        return self.op(name, x, constant([1], "i32"), shape=(4, 1), keep_dims=True)

    def filled(self):
        return self.op("SELECT_V2", self.keep, self.x, self.off)


def selected(m):
    return m.softmax(m.op("ADD", m.x, m.op("SELECT_V2", m.keep, 0.0, m.off)))


def filled_and_scaled(m):
    return m.softmax(m.op("RESHAPE", m.op("MUL", m.filled(), 0.5), constant(SHAPE, "i32")))


def multiplied(m):
    return m.softmax(m.op("ADD", m.op("MUL", m.op("SUB", 1.0, m.weight), m.off), m.x))


def subtracted(m):
    return m.softmax(m.op("SUB", m.x, m.op("SELECT_V2", m.keep, 0.0, m.op("NEG", m.off, shape=()))))


def given(m):
    return m.softmax(m.op("ADD", m.x, m.mask))


def causal(m):
    table = np.where(np.tri(*SHAPE, 2), 0, m.off.data)
    return m.softmax(m.op("ADD", m.x, constant(table, "f32")))


def gated(m):
    return m.op("LOGISTIC", m.filled())


def pooled(m):
    return m.reduce("REDUCE_MAX", m.filled())


def spelled_out(m):
    x = m.filled()
    return m.op("EXP", m.op("SUB", x, m.reduce("REDUCE_MAX", x)))


def draw(off):
    keep = rng.random(SHAPE) < 0.6
    keep[:, 0] = True
    x = rng.uniform(-2, 2, SHAPE).astype(np.float32)
    return [x, keep, np.float32(keep), np.float32(np.where(keep, 0, off))]


def make(form, off):
    model = Model(off)
    model.graph.outputs = [form(model)]
    return serialize(build(model.graph))


FORMS = selected, filled_and_scaled, multiplied, subtracted, given, causal, gated, pooled
MODES = [
    (["--inference_type=INT8"], 0.04),
    (["--inference_type=FLOAT"], 0.04),
    (["--inference_type=INT16"], 0.004),
]
for off in (-np.inf, LOWEST, -1e4):
    samples = [draw(off) for _ in range(32)]
    folder = save_samples(f"{sys.argv[1]}/{off}", samples)
    for form, (flags, bound) in product([*FORMS, spelled_out], MODES):
        # 0 times infinity is NaN in float too.
        if (form, off) == (multiplied, -np.inf):
            continue
        source = make(form, off)
        data = translate(source, CONVERT, folder, *flags)
        if "FLOAT" not in flags[0]:
            assert all(t.type != 0 for t in unpack(data).subgraphs[0].tensors), (form, off)
        for runtime, sample in product((LITERT_1_2, LITERT_2_4), samples[:4]):
            error = abs(run_reals(data, sample, runtime=runtime) - run_reals(source, sample)).max()
            # An exp has up to four times the slope of a softmax.
            assert error < bound * (4 if form is spelled_out else 1), (form, off, flags, error)

# A mask that reaches the caller has no integer form.
source, sample = make(Model.filled, -np.inf), draw(-np.inf)
flag = save_samples(f"{sys.argv[1]}/returned", [sample])
data = translate(source, CONVERT, flag, warning="has values that no integer type holds")
np.testing.assert_allclose(run_reals(data, sample), run_reals(source, sample), atol=0.01)
