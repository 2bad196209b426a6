"""The StableHLO operators that LiteRT has kernels for. Its calls are in control_flow."""

import math

import numpy as np
from tflite_builder import Graph

from ..registry import recipe
from .indexing import coordinates

_NUMBERS = "f32 i8 i16 i32 i64"
_COMBINERS = ["STABLEHLO_ADD", "STABLEHLO_MULTIPLY", "STABLEHLO_MAXIMUM", "STABLEHLO_MINIMUM"]


@recipe(
    {
        " ".join(_COMBINERS): f"{_NUMBERS} f16 u8 u16 u32 bool",
        "STABLEHLO_AND": "i8 u8 i16 u16 i32 u32 i64 bool",
    }
)
def elementwise(d):
    shape = d.shape(1, 5)
    return d.op([d.input(shape), d.operand(shape)])


@recipe({"STABLEHLO_SHIFT_LEFT": "i8 i16 i32"})
def shift_left(d):
    shape = d.shape(1, 5)
    bits = int(d.type[1:])
    return d.op([d.input(shape, extreme=True), d.operand(shape, between=(0, bits - 1))])


@recipe({"STABLEHLO_PAD": f"{_NUMBERS} f16 u8 u16 u32 bool"})
def pad(d):
    x = d.source(1, 4)
    rank = len(x.shape)
    return d.op(
        [x, d.operand(())],
        edge_padding_low=d.ints(-1, 2, rank),
        edge_padding_high=d.ints(-1, 2, rank),
        interior_padding=[d.choice(0, 0, 1, 2) for _ in range(rank)],
    )


def combiner(d, name):
    """A function of two scalars. Without an operator's name, it returns the second."""
    graph = Graph()
    old, new = graph.input(d.type, ()), graph.input(d.type, ())
    graph.outputs = [graph.op(name, [old, new], old.like()) if name else new]
    return graph


@recipe({"STABLEHLO_REDUCE_WINDOW": f"{_NUMBERS} u8 bool"})
def reduce_window(d):
    x = d.input(d.shape(1, 3), between=(-2, 2))
    rank = len(x.shape)
    names = ["ADD", "MUL", "MAXIMUM", "MINIMUM", *_COMBINERS]
    name = d.choice(*(["LOGICAL_AND", "LOGICAL_OR"] if d.type == "bool" else names))
    return d.op(
        [x, d.operand((), between=(-2, 2))],
        window_dimensions=d.ints(1, 2, rank),
        window_strides=d.ints(1, 3, rank),
        base_dilations=[d.choice(1, 1, 2) for _ in range(rank)],
        window_dilations=[d.choice(1, 1, 2) for _ in range(rank)],
        padding=[d.choice(0, 0, 1, 2, -1) for _ in range(2 * rank)],
        body_subgraph_index=combiner(d, name),
    )


def _windows(d, shape):
    """How a batch of windows lies in a tensor, in the terms that gather and scatter share."""
    rank = len(shape)
    indexed = d.sample(rank, d.int(1, rank))
    collapsed = sorted(axis for axis in indexed if d.flip(0.6))
    sizes = [1 if axis in collapsed else d.int(1, size) for axis, size in enumerate(shape)]
    batch = d.ints(1, 3, d.int(1, 2))
    kept = rank - len(collapsed)
    window_axes = sorted(d.sample(len(batch) + kept, kept))
    starts = coordinates(d, batch, [shape[axis] - sizes[axis] + 1 for axis in indexed])
    return indexed, collapsed, sizes, window_axes, starts


@recipe({"STABLEHLO_GATHER": f"{_NUMBERS} f16 u8 u16 u32"})
def gather(d):
    x = d.source(1, 4)
    indexed, collapsed, sizes, window_axes, starts = _windows(d, x.shape)
    vector_axis = d.int(0, starts.ndim - 1)
    # A start that is too large is moved back in.
    starts = np.moveaxis(starts + d.choice(0, 0, 2), -1, vector_axis)
    return d.op(
        [x, d.positions(starts)],
        # LiteRT works out the result's sizes, but not its rank.
        x.like([1] * (starts.ndim - 1 + len(window_axes))),
        offset_dims=window_axes,
        collapsed_slice_dims=collapsed,
        start_index_map=indexed,
        index_vector_dim=vector_axis,
        slice_sizes=sizes,
    )


@recipe({"STABLEHLO_SCATTER": f"{_NUMBERS} f16 u8 u16 u32"})
def scatter(d):
    x = d.input(d.ints(1, 5, d.int(1, 3)), between=(-3, 3))
    indexed, collapsed, sizes, window_axes, starts = _windows(d, x.shape)
    batch = iter(starts.shape[:-1])
    window = (size for axis, size in enumerate(sizes) if axis not in collapsed)
    rank = starts.ndim - 1 + len(window_axes)
    shape = [next(window if axis in window_axes else batch) for axis in range(rank)]
    # The order of plain updates to one place is not defined.
    name = d.choice(*_COMBINERS, *([None] * 4 if math.prod(starts.shape[:-1]) == 1 else []))
    vector_axis = d.int(0, starts.ndim - 1)
    return d.op(
        [x, d.positions(np.moveaxis(starts, -1, vector_axis)), d.input(shape, between=(-3, 3))],
        update_window_dims=window_axes,
        inserted_window_dims=collapsed,
        scatter_dims_to_operand_dims=indexed,
        index_vector_dim=vector_axis,
        update_computation_subgraph_index=combiner(d, name),
    )
