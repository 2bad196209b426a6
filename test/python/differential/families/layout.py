"""Operators that rearrange, repeat or pad elements in a way that is known from the shapes."""

import math

import numpy as np
from tflite_builder import constant

from ..draw import indices
from ..registry import QUANTIZED, recipe

NUMBERS = f"f32 {QUANTIZED} i32 i64"
ANY = f"{NUMBERS} bool"
EVERY = f"{ANY} u16 u32 f16 c64"


def scalar_like(d, x, constant_chance=0.6):
    return d.feed(d.array(()), quantization=x.quantization, constant_chance=constant_chance)


@recipe({"RESHAPE": EVERY}, chains=True)
def reshape(d):
    x = d.source(0, 6)
    shape = list(d.factors(math.prod(x.shape), d.int(1, 6)))
    if d.flip():
        shape[d.int(0, len(shape) - 1)] = -1
    if d.flip(0.3):
        return d.op([x], x.like(), new_shape=shape)
    return d.op([x, indices(shape)], x.like())


@recipe({"SQUEEZE": EVERY}, chains=True)
def squeeze(d):
    x = d.source(1, 6, [d.choice(size, 1) for size in d.shape(1, 6)])
    axes = [d.spell(a, len(x.shape)) for a, size in enumerate(x.shape) if size == 1 and d.flip()]
    return d.op([x], x.like(), squeeze_dims=axes)


@recipe({"EXPAND_DIMS": EVERY}, chains=True)
def expand_dims(d):
    x = d.source()
    axis = d.axis(len(x.shape) + 1)
    return d.op([x, indices(d.choice(axis, [axis]), d.index_type())], x.like())


@recipe({"TRANSPOSE": EVERY}, chains=True)
def transpose(d):
    x = d.source(1, 6)
    rank = len(x.shape)
    return d.op([x, indices([d.spell(axis, rank) for axis in d.sample(rank, rank)])], x.like())


@recipe({"CONCATENATION": f"{ANY} u32 f16"}, chains=True)
def concatenation(d):
    x = d.source(1, 5)
    axis = d.axis(len(x.shape))
    parts = [x]
    # More than 64 do not fit in one TOSA operator.
    for _ in range(70 if math.prod(x.shape) < 20 and d.flip(0.05) else d.int(0, 3)):
        shape = list(x.shape)
        shape[axis] = d.int(1, 4)
        parts.insert(d.int(0, len(parts)), d.operand(shape, quantization=x.quantization))
    return d.op(parts, x.like(), axis=axis)


@recipe({"CONCATENATION": "qu8"}, "rescaling")
def rescaling_concatenation(d):
    shape = d.shape(1, 4)
    return d.op([d.input(shape) for _ in range(d.int(2, 3))], axis=d.axis(len(shape)))


@recipe({"PACK": f"{NUMBERS} u32"}, chains=True)
def pack(d):
    x = d.source(0, 4)
    parts = [x] + [d.operand(x.shape, quantization=x.quantization) for _ in range(d.int(0, 3))]
    return d.op(parts, x.like(), values_count=len(parts), axis=d.axis(len(x.shape) + 1))


@recipe({"UNPACK": f"f32 f16 {QUANTIZED} i32 bool"}, chains=True)
def unpack(d):
    x = d.source(1, 5, d.ints(1, 4, d.int(1, 5)))
    axis = d.axis(len(x.shape))
    count = x.shape[axis]
    return d.add("UNPACK", [x], [x.like() for _ in range(count)], num=count, axis=axis)


@recipe({"SPLIT": NUMBERS}, chains=True)
def split(d):
    x = d.source(1, 5)
    axis = d.axis(len(x.shape))
    count = d.choice(*(n for n in range(1, 6) if x.shape[axis] % n == 0))
    return d.add("SPLIT", [indices(axis), x], [x.like() for _ in range(count)], num_splits=count)


@recipe({"SPLIT_V": NUMBERS}, chains=True)
def split_v(d):
    x = d.source(1, 5)
    axis = d.axis(len(x.shape))
    cuts = sorted(cut + 1 for cut in d.sample(x.shape[axis] - 1, d.int(0, 3)))
    sizes = np.diff([0, *cuts, x.shape[axis]])
    if d.flip():
        sizes[d.int(0, len(cuts))] = -1
    inputs = [x, indices(sizes, d.index_type()), indices(axis)]
    return d.add("SPLIT_V", inputs, [x.like() for _ in sizes], num_splits=len(sizes))


@recipe({"PAD PADV2": f"{ANY} f16"}, chains=True)
def pad(d):
    x = d.source(1, 5)
    amounts = [[d.choice(0, 0, 1, 2), d.choice(0, 0, 1, 3)] for _ in x.shape]
    fill = [scalar_like(d, x)] if d.operator == "PADV2" else []
    return d.op([x, indices(amounts, d.index_type()), *fill], x.like())


@recipe({"MIRROR_PAD": EVERY}, chains=True)
def mirror_pad(d):
    x = d.source(1, 4)
    mode = d.choice("REFLECT", "SYMMETRIC")
    amounts = [d.ints(0, min(3, size - (mode == "REFLECT")), 2) for size in x.shape]
    return d.op([x, indices(amounts, d.index_type())], x.like(), mode=mode)


@recipe({"DILATE": "f32 f16 i8 u8 i16 u16 i32 u32 i64 bool c64"}, chains=True)
def dilate(d):
    x = d.source(1, 4)
    return d.op([x, indices(d.ints(1, 3, len(x.shape))), scalar_like(d, x)], x.like())


@recipe({"TILE": EVERY}, chains=True)
def tile(d):
    x = d.source(1, 5)
    return d.op([x, indices([d.choice(1, 1, 2, 3) for _ in x.shape], d.index_type())], x.like())


@recipe({"BROADCAST_TO": EVERY}, chains=True)
def broadcast_to(d):
    x = d.source(0, 4, [d.choice(size, 1) for size in d.shape(0, 4)])
    shape = d.ints(1, 3, d.int(not x.shape, 2)) + [n if n > 1 else d.int(1, 4) for n in x.shape]
    return d.op([x, indices(shape, d.index_type())], x.like())


@recipe({"FILL": EVERY})
def fill(d):
    value = d.operand(())
    return d.op([indices(d.shape(1, 5), d.index_type()), value], value.like())


@recipe({"REVERSE_V2": f"{ANY} f16"}, chains=True)
def reverse(d):
    x = d.source(1, 5)
    rank = len(x.shape)
    first = d.int(0, rank - 1)
    axes = [d.spell(axis, rank) for axis in range(first, d.int(first, rank - 1) + 1)]
    return d.op([x, indices(axes)], x.like())


@recipe({"SPACE_TO_DEPTH DEPTH_TO_SPACE": "f32 qi8 qu8 i32 i64"})
def depth_and_space(d):
    block = d.int(1, 3)
    scale = (1, block, block, 1) if d.operator == "SPACE_TO_DEPTH" else (1, 1, 1, block**2)
    x = d.input(np.multiply(d.ints(1, 3, 4), scale))
    return d.op([x], x.like(), block_size=block)


@recipe({"SPACE_TO_BATCH_ND": EVERY}, chains=True)
def space_to_batch(d):
    x = d.source(3, 4)
    blocks = d.ints(1, 3, len(x.shape) - 2)
    before = d.ints(0, 2, len(blocks))
    after = -np.add(x.shape[1:-1], before) % blocks
    return d.op([x, indices(blocks), indices(np.transpose([before, after]))], x.like())


@recipe({"BATCH_TO_SPACE_ND": EVERY})
def batch_to_space(d):
    blocks = d.ints(1, 3, d.int(1, 2))
    x = d.input((math.prod(blocks) * d.int(1, 2), *d.ints(1, 4, len(blocks) + 1)))
    sizes = [size * block for size, block in zip(x.shape[1:], blocks, strict=False)]
    crops = [[d.int(0, min(2, size // 2)), d.int(0, min(2, (size - 1) // 2))] for size in sizes]
    return d.op([x, indices(blocks), indices(crops)], x.like())


@recipe({"MATRIX_DIAG": "f32 i8 u8 i32 i64"})
def matrix_diag(d):
    return d.op([d.source(1, 3)])


@recipe({"MATRIX_SET_DIAG": "f32 qi8 qu8 i32 i64"}, chains=True)
def matrix_set_diag(d):
    x = d.source(2, 4)
    diagonal = d.operand((*x.shape[:-2], min(x.shape[-2:])), quantization=x.quantization)
    return d.op([x, diagonal], x.like())


@recipe({"SHAPE": EVERY})
def shape_of(d):
    result = d.result(d.index_type())
    return d.op([d.source(1, 6)], result, out_type=result.type.replace("i", "INT"))


@recipe({"RANK": EVERY})
def rank_of(d):
    return d.op([d.source(0, 6)], d.result("i32"))


@recipe({"RANGE": "f32 i32 i64"})
def arange(d):
    step = d.choice(-1, 1) * (d.choice(0.5, d.real(0.1, 3)) if d.type == "f32" else d.int(1, 4))
    start = d.int(-10, 10)
    limit = start + math.copysign(d.int(1, 20), step)
    return d.op([constant(value, d.type) for value in (start, limit, step)])


@recipe({"BROADCAST_ARGS": "i32 i64"})
def broadcast_args(d):
    shape = d.shape(1, 5)
    return d.op([d.positions(sizes, d.type) for sizes in (shape, d.broadcastable(shape) or [1])])


@recipe({"RESHAPE": "f32 qi8"}, "computed_shape")
def computed_shape(d):
    """x.reshape(x.shape[0], x.shape[1] * x.shape[2], -1), as converters write it."""
    x = d.source(3, 5)
    [shape] = d.add("SHAPE", [x], [d.result("i32")], out_type="INT32")

    def size(axis):
        bounds = [indices([axis]), indices([axis + 1]), indices([1])]
        return d.add("STRIDED_SLICE", [shape, *bounds], [d.result("i32")], shrink_axis_mask=1)[0]

    [area] = d.add("MUL", [size(1), size(2)], [d.result("i32")])
    [packed] = d.add("PACK", [size(0), area, indices(-1)], [d.result("i32")], values_count=3)
    return d.op([x, packed], x.like())
