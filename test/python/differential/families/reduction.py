"""Reductions, running sums, segments and windows."""

import numpy as np
from tflite_builder import Quantization

from ..draw import indices
from ..reference import Rejected
from ..registry import QUANTIZED, recipe


def _axes(d, rank):
    """Some axes, which LiteRT allows to repeat or to be a scalar."""
    axes = [d.spell(axis, rank) for axis in d.sample(rank, d.int(1, rank))]
    if d.flip(0.1):
        return indices(axes[0])
    return indices(axes + axes[:1] if d.flip(0.1) else axes)


@recipe(
    {"MEAN SUM": f"f32 {QUANTIZED} i32 i64", "REDUCE_ALL REDUCE_ANY": "bool"},
    chains=True,
)
def accumulate(d):
    x = d.source(1, 5)
    axes = indices([1, 2]) if len(x.shape) == 4 and d.flip() else _axes(d, len(x.shape))
    return d.op([x, axes], x.like() if d.flip(0.3) else d.result(), keep_dims=d.flip())


@recipe({"SUM": "qi8 qu8"}, "many_rows")
def sum_of_many_rows(d):
    """So many sums that some lie next to a tie."""
    x = d.input((3000, d.choice(d.int(2, 9), d.int(10, 300))))
    result = d.result()
    if d.flip():
        scale = x.quantization.scales[0] * d.choice(2, 6, 10, 100)
        result.quantization = Quantization.per_tensor(scale, x.quantization.zero_points[0])
    return d.op([x, indices([1])], result, keep_dims=d.flip())


@recipe({"MEAN": "i32 i64"}, "large")
def mean_of_large_numbers(d):
    """The sum needs more than 32 bits, and so may that of the remainders."""
    shape = d.choice(d.shape(1, 4), (2, d.int(46_000, 100_000)), (300, 400))
    low = d.choice(-(2**31), 0, 50_000)
    x = d.input(shape, between=(low, d.choice(2**31 - 1, low + 100_000)))
    return d.op([x, indices([-1] if len(shape) == 1 else [0, -1])], keep_dims=d.flip())


@recipe({"REDUCE_MAX REDUCE_MIN": f"f32 {QUANTIZED} i32 i64 bool"}, chains=True)
def extremum(d):
    x = d.source(1, 5)
    return d.op([x, _axes(d, len(x.shape))], x.like(), keep_dims=d.flip())


@recipe({"REDUCE_PROD": "f32 qi8 qi16 i32 i64"})
def product(d):
    shape = d.factors(d.int(1, 18), d.int(1, 4))
    x = d.input(shape) if d.quantized else d.input(shape, between=(-3, 3))
    result = d.op([x, _axes(d, len(shape))], keep_dims=d.flip())
    if d.quantized:
        root = result.quantization.scales[0] ** (d.value(result).size / d.value(x).size)
        if x.quantization.scales[0] / root >= 2**14:
            raise Rejected("LiteRT would shift by a negative amount")
    return result


@recipe({"ARG_MAX ARG_MIN": "f32 qi8 qu8 i32 bool"})
def position_of_extremum(d):
    x = d.source(1, 5, extreme=True)
    axis = d.axis(len(x.shape))
    result = d.result(d.index_type())
    inputs = [x, indices(d.choice(axis, [axis]), d.index_type())]
    return d.op(inputs, result, output_type=result.type.replace("i", "INT"))


@recipe({"CUMSUM": "f32 i32 i64"}, chains=True)
def cumsum(d):
    x = d.source(1, 5)
    return d.op([x, indices(d.axis(len(x.shape)))], exclusive=d.flip(), reverse=d.flip())


@recipe({"CUMSUM": "f32 i32"}, "long")
def cumsum_in_blocks(d):
    shape = (d.int(1, 3), d.choice(d.int(64, 600), d.int(4096, 9000)), d.choice(1, 3, 9, 64))
    # Whole numbers add up exactly in any order.
    x = d.feed(d.rng.integers(-9, 10, shape), d.kind)
    return d.op([x, indices(1)], exclusive=d.flip(), reverse=d.flip())


@recipe({"SEGMENT_SUM": "f32 i32"}, chains=True)
def segment_sum(d):
    x = d.source(1, 4)
    return d.op([x, indices(np.cumsum([0, *d.ints(0, 1, x.shape[0] - 1)]))])


@recipe(
    {
        "UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_MIN": "f32 i32",
        "UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_SUM": "f32 i32",
    }
)
def unsorted_segments(d):
    shape = d.ints(1, 4, d.int(1, 3))
    count = d.int(1, 5)
    # A negative segment drops its element.
    segments = d.array(shape[: d.int(1, min(2, len(shape)))], "i32", between=(-1, count - 1))
    x = d.input(shape, between=(-3, 3))
    return d.op([x, d.positions(segments, "i32"), indices(d.choice(count, [count]))])


@recipe({"REDUCE_WINDOW": "f32 i8 u8 i16 i32 i64 bool"})
def reduce_window(d):
    functions = ["ALL", "ANY"] if d.type == "bool" else ["ADD", "MUL", "MINIMUM", "MAXIMUM"]
    x = d.input(d.shape(1, 4), between=(-2, 2))
    rank = len(x.shape)
    window = [d.int(1, min(size, 3 if rank < 3 else 2)) for size in x.shape]
    dilations = [d.choice(1, 1, 2) for _ in range(rank)]
    geometry = [indices(values, "i64") for values in (window, d.ints(1, 3, rank), dilations)]
    start = d.feed(d.array((), between=(-2, 2)), constant_chance=1)
    return d.op([x, start, *geometry], reduce_function=d.choice(*functions))
