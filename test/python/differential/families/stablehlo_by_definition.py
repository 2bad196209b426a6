"""The StableHLO operators that LiteRT has no kernel for. NumPy follows their specification."""

import itertools
import math

import numpy as np
from tflite_builder import TYPES, Graph, Tensor, constant

from ..registry import recipe
from .stablehlo import combiner

_SIGNED = "f32 i8 i16 i32"
_ANY = f"{_SIGNED} u8 bool"


def _truncated_quotient(x, y):
    return x / y if x.dtype.kind == "f" else (x - np.fmod(x, y)) // y


# For each operator: its function, its kinds, and the range of each operand if it is restricted.
_ELEMENTWISE = {
    "ABS": (np.abs, _SIGNED, [None]),
    "CBRT": (np.cbrt, "f32", [None]),
    "COSINE": (np.cos, "f32", [None]),
    "EXPONENTIAL": (np.exp, "f32", [None]),
    "FLOOR": (np.floor, "f32", [None]),
    "LOG": (np.log, "f32", [(0.01, 20)]),
    "LOGISTIC": (lambda x: 1 / (1 + np.exp(-x)), "f32", [None]),
    "NEGATE": (np.negative, _SIGNED, [None]),
    "RSQRT": (lambda x: x**-0.5, "f32", [(0.01, 20)]),
    "TANH": (np.tanh, "f32", [None]),
    "DIVIDE": (_truncated_quotient, _SIGNED, [None, (1, 9)]),
    "OR": (np.bitwise_or, "i8 u8 i16 i32 bool", [None, None]),
    "POWER": (np.power, "f32", [(0.2, 3), (-2, 3)]),
    "REMAINDER": (np.fmod, _SIGNED, [None, (1, 9)]),
    "SUBTRACT": (np.subtract, _SIGNED, [None, None]),
    "CLAMP": (lambda low, x, high: np.clip(x, low, high), _SIGNED, [(-3, 0), None, (0, 3)]),
}
# In the order of the schema's enum.
_COMPARISONS = [np.equal, np.not_equal, np.greater_equal, np.greater, np.less_equal, np.less]
_REDUCTIONS = {"ADD": np.add, "MAXIMUM": np.maximum, "MINIMUM": np.minimum}


@recipe({f"STABLEHLO_{name}": kinds for name, (_, kinds, _) in _ELEMENTWISE.items()})
def elementwise(d):
    function, _, ranges = _ELEMENTWISE[d.operator.removeprefix("STABLEHLO_")]
    shape = d.shape()
    inputs = [d.input(shape, between=between) for between in ranges]
    return d.define(inputs, [function(*map(d.value, inputs))])


@recipe({"STABLEHLO_COMPARE": f"{_SIGNED} u8"})
def compare(d):
    shape, direction = d.shape(), d.int(0, len(_COMPARISONS) - 1)
    x, y = d.input(shape, extreme=True), d.operand(shape)
    result = _COMPARISONS[direction](d.value(x), d.value(y))
    return d.define([x, y], [result], comparison_direction=direction)


@recipe({"STABLEHLO_CONVERT": _ANY})
def convert(d):
    x = d.input(d.shape(), between=(0, 100))
    return d.define([x], [d.value(x).astype(TYPES[d.choice(*_ANY.split())][1])])


@recipe({"STABLEHLO_SELECT": _ANY})
def select(d):
    shape = d.shape()
    inputs = [d.input(d.choice(shape, ()), "bool"), d.input(shape), d.operand(shape)]
    return d.define(inputs, [np.where(*map(d.value, inputs))])


@recipe({"STABLEHLO_RESHAPE": _ANY})
def reshape(d):
    x = d.source()
    return d.define([x], [d.value(x).reshape(d.factors(math.prod(x.shape), d.int(1, 5)))])


@recipe({"STABLEHLO_TRANSPOSE": _ANY})
def transpose(d):
    x = d.source(1, 5)
    order = d.sample(len(x.shape), len(x.shape))
    return d.define([x], [d.value(x).transpose(order)], permutation=order)


@recipe({"STABLEHLO_BROADCAST_IN_DIM": _ANY})
def broadcast_in_dim(d):
    shape = d.shape(1, 5)
    axes = d.sample(len(shape), d.int(0, len(shape)))
    x = d.input([d.choice(shape[axis], shape[axis], 1) for axis in axes])
    padded = d.value(x).reshape(x.shape + (1,) * (len(shape) - len(axes)))
    result = np.broadcast_to(np.moveaxis(padded, range(len(axes)), axes), shape)
    return d.define([x], [result.copy()], broadcast_dimensions=axes)


@recipe({"STABLEHLO_CONCATENATE": _ANY})
def concatenate(d):
    shape = d.shape(1, 4)
    axis = d.int(0, len(shape) - 1)
    parts = [d.input((*shape[:axis], n, *shape[axis + 1 :])) for n in d.ints(1, 4, d.int(1, 3))]
    return d.define(parts, [np.concatenate([d.value(x) for x in parts], axis)], dimension=axis)


@recipe({"STABLEHLO_SLICE": _ANY})
def slice_at_constant(d):
    x = d.source(1, 4)
    starts = [d.int(0, size - 1) for size in x.shape]
    limits = [d.int(start + 1, size) for start, size in zip(starts, x.shape, strict=True)]
    strides = d.ints(1, 3, len(starts))
    result = d.value(x)[tuple(map(slice, starts, limits, strides))]
    return d.define([x], [result], start_indices=starts, limit_indices=limits, strides=strides)


@recipe({"STABLEHLO_DYNAMIC_SLICE STABLEHLO_DYNAMIC_UPDATE_SLICE": _ANY})
def window_at_run_time(d):
    x = d.source(1, 4)
    sizes = [d.int(1, size) for size in x.shape]
    starts = [d.positions(d.int(-1, size), "i32") for size in x.shape]
    first = np.clip([d.value(start) for start in starts], 0, np.subtract(x.shape, sizes))
    window = tuple(map(slice, first, first + sizes))
    if "UPDATE" not in d.operator:
        return d.define([x, *starts], [d.value(x)[window]], slice_sizes=sizes)
    update, result = d.operand(sizes), d.value(x).copy()
    result[window] = d.value(update)
    return d.define([x, update, *starts], [result])


@recipe({"STABLEHLO_IOTA": "f32 i32"})
def iota(d):
    shape = d.shape(1, 4)
    axis = d.int(0, len(shape) - 1)
    return d.define([], [np.indices(shape, TYPES[d.type][1])[axis]], iota_dimension=axis)


@recipe({"STABLEHLO_DOT_GENERAL": "f32"})
def dot_general(d):
    batch, contracted, left, right = (pair[: d.int(0, 2)] for pair in ("ab", "cd", "ef", "gh"))
    sizes = {letter: d.int(1, 3) for letter in "abcdefgh"}
    sides, options, free = [], {}, ""
    for side, own in (("lhs", left), ("rhs", right)):
        letters = "".join(d.rng.permutation(list(batch + contracted + own)))
        options[f"{side}_batching_dimensions"] = [letters.index(c) for c in batch]
        options[f"{side}_contracting_dimensions"] = [letters.index(c) for c in contracted]
        free += "".join(c for c in letters if c in own)
        sides.append(letters)
    inputs = [d.operand([sizes[c] for c in letters]) for letters in sides]
    result = np.einsum(f"{','.join(sides)}->{batch}{free}", *map(d.value, inputs))
    return d.define(inputs, [result], **options)


def _convolve(x, filters, strides, dilations, padding):
    """Channels are last in `x`; `filters` has the shape (window..., inputs, outputs)."""
    x = np.pad(x, [(0, 0), *padding, (0, 0)])
    window = np.array(filters.shape[:-2])
    ends = x.shape[1:-1] - (window - 1) * dilations
    groups = x.shape[-1] // filters.shape[-2]
    result = 0
    for tap in itertools.product(*map(range, window)):
        starts = np.multiply(tap, dilations)
        patch = x[:, *map(slice, starts, starts + ends, strides)]
        pairs = zip(np.split(patch, groups, -1), np.split(filters[tap], groups, -1), strict=True)
        result = result + np.concatenate([a @ b for a, b in pairs], -1)
    return result


@recipe({"STABLEHLO_CONVOLUTION": "f32"})
def convolution(d):
    rank, groups, depth = d.int(1, 2), d.choice(1, 1, 2), d.int(1, 3)
    x = d.array((d.int(1, 2), *d.ints(5, 8, rank), groups * depth))
    filters = d.array((*d.ints(1, 3, rank), depth, groups * d.int(1, 3)))
    strides, dilations = d.ints(1, 2, rank), d.ints(1, 2, rank)
    padding = [d.ints(0, 2, 2) for _ in range(rank)]
    result = _convolve(x, filters, strides, dilations, padding)

    def shuffled(values):
        places = d.sample(values.ndim, values.ndim)
        return np.ascontiguousarray(np.moveaxis(values, range(values.ndim), places)), places

    (x, of_x), (filters, of_filters), (result, of_result) = map(shuffled, (x, filters, result))
    return d.define(
        [d.feed(x), d.feed(filters, constant_chance=0.7)],
        [result],
        window_strides=strides,
        padding=np.ravel(padding).tolist(),
        lhs_dilation=[1] * rank,
        rhs_dilation=dilations,
        input_batch_dimension=of_x[0],
        input_spatial_dimensions=of_x[1:-1],
        input_feature_dimension=of_x[-1],
        kernel_spatial_dimensions=of_filters[:-2],
        kernel_input_feature_dimension=of_filters[-2],
        kernel_output_feature_dimension=of_filters[-1],
        output_batch_dimension=of_result[0],
        output_spatial_dimensions=of_result[1:-1],
        output_feature_dimension=of_result[-1],
        feature_group_count=groups,
        batch_group_count=1,
    )


@recipe({"STABLEHLO_REDUCE": "f32 i32"})
def reduce(d):
    x, name = d.source(1, 4), d.choice(*_REDUCTIONS)
    axes = sorted(d.sample(len(x.shape), d.int(1, len(x.shape))))
    # The specification does not say how often the initial value is combined.
    start = constant(0 if name == "ADD" else d.array(()), d.type)
    result = _REDUCTIONS[name].reduce(d.value(x), tuple(axes), start.data.dtype, initial=start.data)
    body = combiner(d, f"STABLEHLO_{name}")
    return d.define([x, start], [result], dimensions=axes, body_subgraph_index=body)


@recipe({"STABLEHLO_SORT": "f32 i32"})
def sort(d):
    x, descending, body = d.source(1, 3), d.flip(), Graph()
    axis = d.int(0, len(x.shape) - 1)
    direction = _COMPARISONS.index(np.greater if descending else np.less)
    pair = [body.input(d.type, ()), body.input(d.type, ())]
    before = body.op("STABLEHLO_COMPARE", pair, Tensor("bool", ()), comparison_direction=direction)
    body.outputs = [before]
    result = np.sort(d.value(x), axis)
    result = np.flip(result, axis) if descending else result
    return d.define([x], [result], dimension=axis, is_stable=True, comparator_subgraph_index=body)


@recipe({"STABLEHLO_WHILE": "f32 i32"})
def loop(d):
    """Doubles a tensor while a counter runs down."""
    carried = [d.input((), "i32", between=(0, 5)), d.source(0, 4)]
    cond, body = (Graph(inputs=[tensor.like() for tensor in carried]) for _ in range(2))
    cond.outputs = [cond.op("GREATER", [cond.inputs[0], constant(0, "i32")], Tensor("bool", ()))]
    left, x = body.inputs
    body.outputs = [
        body.op("STABLEHLO_ADD", [left, constant(-1, "i32")], left.like()),
        body.op("STABLEHLO_ADD", [x, x], x.like()),
    ]
    results = [np.int32(0), d.value(carried[1]) * 2 ** int(d.value(carried[0]))]
    return d.define(carried, results, cond_subgraph_index=cond, body_subgraph_index=body)
