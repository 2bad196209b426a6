"""Slices, gathers and scatters, at positions that are constant or known only at run time."""

import math

import numpy as np
from tflite_builder import Tensor, constant

from ..draw import indices
from ..registry import recipe
from .layout import ANY, EVERY
from .parameters import blockwise, symmetric


def coordinates(d, batch, sizes):
    """An array of shape batch + [len(sizes)] of positions in a tensor of those sizes."""
    return d.rng.integers(0, sizes, (*batch, len(sizes)))


@recipe({"SLICE": EVERY}, chains=True)
def slice_at_constant(d):
    x = d.source(1, 5)
    begin = [d.int(0, size - 1) for size in x.shape]
    sizes = [d.choice(-1, d.int(1, n - b)) for n, b in zip(x.shape, begin, strict=True)]
    index_type = d.index_type()
    # LiteRT trusts the stored shape of a slice.
    shape = [n - b if size < 0 else size for n, b, size in zip(x.shape, begin, sizes, strict=True)]
    return d.op([x, indices(begin, index_type), indices(sizes, index_type)], x.like(shape))


@recipe({"SLICE": "f32 qi8 i32 bool"}, "runtime_begin")
def slice_at_run_time(d):
    x = d.source(1, 4)
    sizes = [d.int(1, size) for size in x.shape]
    begin = [d.int(0, whole - part) for whole, part in zip(x.shape, sizes, strict=True)]
    index_type = d.index_type()
    return d.op([x, d.feed(begin, index_type), indices(sizes, index_type)], x.like(sizes))


@recipe({"STRIDED_SLICE": EVERY}, chains=True)
def strided_slice(d):
    x = d.source(1, 5)
    rank = len(x.shape)
    # Each entry is an axis that is sliced, or the name of the mask that it sets.
    entries = list(range(d.choice(rank, rank, d.int(1, rank))))
    if d.flip(0.25):
        start = d.int(0, rank)
        # LiteRT gives an ellipsis a dimension even if the entries after it need them all.
        entries = [*range(start), "ellipsis_mask", *range(d.int(min(start + 1, rank), rank), rank)]
    if rank < 5 and d.flip(0.25):
        entries.insert(d.int(0, len(entries)), "new_axis_mask")

    masks = dict.fromkeys(("begin_mask", "end_mask", "shrink_axis_mask"), 0)
    bounds = []
    for position, entry in enumerate(entries):
        bit = 1 << position
        if isinstance(entry, str):
            masks[entry] = bit
            bounds.append((0, 0, 1))
            continue
        size = x.shape[entry]
        first, last = sorted(d.ints(0, size - 1, 2))
        if d.flip(0.2):
            masks["shrink_axis_mask"] |= bit
            begin = d.spell(first, size)
            bounds.append((begin, begin + 1, 1))
            continue
        stride = d.choice(1, 1, 1, 2, 3, -1, -2)
        if stride > 0:
            end = d.spell(last + 1, size) if last + 1 < size else size + d.int(0, 3)
            bounds.append((d.spell(first, size), end, stride))
        else:
            end = d.spell(first - 1, size) if first else -size - d.int(1, 3)
            bounds.append((d.spell(last, size), end, stride))
        masks["begin_mask"] |= bit * d.flip(0.25)
        masks["end_mask"] |= bit * d.flip(0.25)
    return d.op([x, *map(indices, zip(*bounds, strict=True))], x.like(), **masks)


@recipe({"STRIDED_SLICE": "f32 qi8"}, "offset")
def strided_slice_by_length(d):
    """With `offset`, the end is counted from the beginning."""
    x = d.source(1, 4)
    begin = [d.int(0, size - 1) for size in x.shape]
    lengths = [d.int(1, n - b) for n, b in zip(x.shape, begin, strict=True)]
    strides = d.ints(1, 2, len(begin))
    return d.op([x, indices(begin), indices(lengths), indices(strides)], x.like(), offset=True)


@recipe({"STRIDED_SLICE": "f32 qi8 i32"}, "runtime_begin")
def strided_slice_at_run_time(d):
    """x[i] and x[:, i], as they are written in a loop."""
    x = d.source(2, 4)
    axis, rank = d.int(0, 1), len(x.shape)
    begin = np.eye(rank, dtype=int)[axis] * d.int(0, x.shape[axis] - 1)
    others = (1 << rank) - 1 - (1 << axis)
    bounds = [d.feed(begin, "i32"), d.feed(begin + 1, "i32"), indices([1] * rank)]
    masks = {"begin_mask": others, "end_mask": others, "shrink_axis_mask": 1 << axis}
    return d.op([x, *bounds], x.like(), **masks)


@recipe({"DYNAMIC_UPDATE_SLICE": EVERY}, chains=True)
def dynamic_update_slice(d):
    x = d.source(1, 4)
    update = d.operand([d.int(1, size) for size in x.shape], quantization=x.quantization)
    # LiteRT moves a start that is out of range back in.
    start = [d.int(-1, size) for size in x.shape]
    return d.op([x, update, d.positions(start)], x.like())


@recipe({"GATHER": f"{ANY} f16"}, chains=True)
def gather(d):
    x = d.source(1, 4)
    rank = len(x.shape)
    axis = d.int(0, rank - 1)
    batch = d.choice(0, d.int(0, axis))
    shape = (*x.shape[:batch], *d.ints(1, 4, d.int(0, 2)))
    index_type = d.choice("i32", "i32", "i64", "i16")
    positions = d.positions(d.rng.integers(0, x.shape[axis], shape), index_type)
    if 0 < batch < len(shape):
        batch = d.spell(batch, len(shape))
    return d.op([x, positions], x.like(), axis=d.spell(axis, rank), batch_dims=batch)


@recipe({"GATHER_ND": f"{ANY} f16"}, chains=True)
def gather_nd(d):
    x = d.source(1, 5)
    values = coordinates(d, d.ints(1, 4, d.int(0, 2)), x.shape[: d.int(1, len(x.shape))])
    return d.op([x, d.positions(values, d.choice("i32", "i64", "i16"))], x.like())


@recipe({"SCATTER_ND": "f32 i8 u8 i32 i64 bool"})
def scatter_nd(d):
    """Updates at the same position add up."""
    shape = d.shape(1, 4)
    depth, batch = d.int(1, len(shape)), d.ints(1, 4, d.int(1, 2))
    positions = d.positions(coordinates(d, batch, shape[:depth]), "i32")
    return d.op([positions, d.input((*batch, *shape[depth:])), indices(shape)])


@recipe({"SCATTER_ND": "f32 i8 bool"}, "many")
def scatter_nd_in_a_loop(d):
    shape, count = (d.int(30, 40), d.int(30, 40), d.int(1, 3)), d.int(1200, 1500)
    positions = d.positions(coordinates(d, [count], shape[:2]), "i32")
    return d.op([positions, d.input((count, shape[2])), indices(shape)])


@recipe({"SPARSE_TO_DENSE": "f32 i8 u8 i32 i64"})
def sparse_to_dense(d):
    shape = d.shape(1, 4)
    flat = sorted(d.sample(math.prod(shape), d.int(1, 6)))
    positions = np.transpose(np.unravel_index(flat, shape))
    if len(shape) == 1 and d.flip():
        positions = positions[:, 0]
    index_type = d.index_type()
    values = d.input(d.choice((len(flat),), () if len(flat) == 1 else (len(flat),)))
    inputs = [d.positions(positions, index_type), indices(shape, index_type), values, d.operand(())]
    return d.op(inputs, validate_indices=d.flip())


@recipe({"ONE_HOT": "f32 i8 u8 i32 i64 bool"})
def one_hot(d):
    depth, shape = d.int(1, 7), d.shape(0, 3)
    positions = d.input(shape, d.index_type(), between=(-1, depth))
    inputs = [positions, indices(depth), d.operand(()), d.operand(())]
    return d.op(inputs, axis=d.int(-1, len(shape)))


@recipe({"REVERSE_SEQUENCE": "f32 qu8 qi16 i32 i64"}, chains=True)
def reverse_sequence(d):
    x = d.source(2, 4)
    batch, sequence = d.sample(len(x.shape), 2)
    lengths = d.positions(d.ints(0, x.shape[sequence], x.shape[batch]))
    return d.op([x, lengths], x.like(), seq_dim=sequence, batch_dim=batch)


@recipe({"BUCKETIZE": "f32 i32 i64"})
def bucketize(d):
    boundaries = np.sort(d.array([d.int(1, 8)], "f32")).tolist()
    return d.op([d.source()], d.result("i32"), boundaries=boundaries)


def _rows(d, count):
    return d.input([d.int(1, 6)], "i32", between=(0, count - 1))


@recipe({"EMBEDDING_LOOKUP": EVERY})
def embedding_lookup(d):
    table = d.operand(d.shape(2, 4), quantization=d.quantization(zero_point=0))
    return d.op([_rows(d, table.shape[0]), table], table.like())


@recipe({"EMBEDDING_LOOKUP": "qi4"}, "blockwise")
def blockwise_embedding_lookup(d):
    table, _ = blockwise(d, (d.int(1, 9), 32 * d.int(1, 3)))
    return d.op([_rows(d, table.shape[0]), table], d.result("f32"))


@recipe({"EMBEDDING_LOOKUP": "qi8 qi4 qi2"}, "to_float")
def dequantizing_embedding_lookup(d):
    table = symmetric(d, (d.int(1, 9), 4 * d.int(1, 3)), d.type, d.choice(0, None))
    return d.op([_rows(d, table.shape[0]), table], d.result("f32"))


@recipe({"EMBEDDING_LOOKUP_SPARSE": "f32"})
def embedding_lookup_sparse(d):
    table = d.operand(d.shape(2, 3))
    dense_shape = d.ints(1, 4, d.int(2, 3))
    flat = sorted(d.sample(math.prod(dense_shape), d.int(1, 8)))
    inputs = [
        d.input([len(flat)], "i32", between=(0, table.shape[0] - 1)),
        d.positions(np.transpose(np.unravel_index(flat, dense_shape)), "i32"),
        indices(dense_shape),
        d.operand([len(flat)], between=(0.2, 2)),
        table,
    ]
    return d.op(inputs, combiner=d.choice("SUM", "MEAN", "SQRTN"))


@recipe({"HASHTABLE_LOOKUP": "f32 i8 u8 i16 i32 i64 bool"})
def hashtable_lookup(d):
    """Despite its name, a search in a tensor of sorted keys."""
    table = d.operand(d.shape(1, 3))
    count = table.shape[0]
    keys = constant(sorted(d.sample(2 * count, count)), "i32")
    return d.add(d.operator, [_rows(d, 2 * count), keys, table], [table.like(), Tensor("u8", ())])
