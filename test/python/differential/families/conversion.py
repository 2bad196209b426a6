"""Changes of type and of quantization, and the forms in which weights are stored."""

import itertools

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from litert_oracle import LITERT_2_4, MICRO
from tflite_builder import TYPES, Quantization, Tensor, constant, limits

from ..draw import element_type
from ..reference import Rejected
from ..registry import QUANTIZED, recipe
from .unary import every_value

_CASTS = "f32 f16 i8 u8 i16 u16 i32 u32 i64 bool c64"
_REQUANTIZES_TO = {
    "qi8": "qi8 qu8",
    "qu8": "qi8 qu8 qi16",
    "qi16": "qi8 qi16 qi32",
    "qi32": "qi8 qi16",
}


def _per_channel(d, shape, stored_type, symmetric=False):
    axis = d.int(0, len(shape) - 1)
    each = [d.quantization("q" + stored_type) for _ in range(shape[axis])]
    zero_points = tuple(0 if symmetric else q.zero_points[0] for q in each)
    return Quantization(tuple(q.scales[0] for q in each), zero_points, axis)


@recipe({"QUANTIZE": "f32 f16"})
def quantize(d):
    kind = d.choice(*QUANTIZED.split())
    quantization = d.quantization(kind)
    low, high = limits(element_type(kind))
    # Half steps are ties, and some lie out of range.
    halves = d.array(d.shape(), "i32", between=(2 * low - 40, 2 * high + 40)) / 2
    steps = halves - quantization.zero_points[0] + d.choice(0, d.real(0, 1))
    return d.op([d.feed(steps * quantization.scales[0])], Tensor(kind[1:], (), quantization))


@recipe({"QUANTIZE": "f32"}, "per_channel")
def quantize_per_channel(d):
    x, stored_type = d.source(1, 4), d.choice("i8", "u8", "i16")
    quantization = _per_channel(d, x.shape, stored_type)
    if np.abs(d.value(x)).max() > 2**30 * min(quantization.scales):
        raise Rejected("LiteRT would cast a float that is out of range to int32")
    return d.op([x], Tensor(stored_type, x.shape, quantization))


@recipe({"QUANTIZE": f"{QUANTIZED} qi32"}, chains=True)
def requantize(d):
    x = every_value(d)
    kind = d.choice(*_REQUANTIZES_TO[d.kind].split())
    quantization = d.quantization(kind)
    if {d.kind, kind} == {"qi8", "qu8"} and d.flip(0.3):
        offset = 128 if kind == "qu8" else -128
        quantization = Quantization(
            x.quantization.scales, (x.quantization.zero_points[0] + offset,)
        )
    if kind == "qi32":
        quantization = Quantization.per_tensor(x.quantization.scales[0] / d.log_real(0.5, 1000))
    elif d.kind == "qi16" and d.flip(0.2):
        # TOSA's rescale is undefined for half of the inputs that this factor leaves to LiteRT.
        scale = x.quantization.scales[0] / d.real(2**15, 2**16 - 9)
        return d.op([x], Tensor(element_type(kind), (), Quantization.per_tensor(scale)))
    if np.abs(x.quantization.dequantize(d.value(x))).max() > 2**29 * quantization.scales[0]:
        raise Rejected("a result needs more than 32 bits before it saturates")
    return d.op([x], Tensor(element_type(kind), (), quantization))


@recipe({"DEQUANTIZE": f"{QUANTIZED} f16"}, chains=True)
def dequantize(d):
    return d.op([every_value(d)], d.result("f32"))


@recipe({"DEQUANTIZE": "qi8 qu8"}, "per_channel")
def dequantize_per_channel(d):
    shape = d.shape(1, 4)
    return d.op([d.operand(shape, quantization=_per_channel(d, shape, d.type))], d.result("f32"))


def _add_to_input(d, weights):
    return d.add("ADD", [d.input(weights.shape, "f32"), weights], [d.result("f32")])


@recipe({"DEQUANTIZE": f"{QUANTIZED} qi4 qu4 qi2 f16"}, "weights")
def dequantize_weights(d):
    stored = d.feed(d.array(d.shape(1, 4)), constant_chance=1)
    return _add_to_input(d, d.op([stored], d.result("f32")))


@recipe({"DEQUANTIZE": "f16"}, "every_weight")
def dequantize_every_half(d):
    return d.op([constant(np.arange(1 << 16, dtype=np.uint16).view(np.float16))], d.result("f32"))


def _sparse(d, dense):
    """The constant `dense`, stored with random blocks and a random format for each dimension."""
    rank = len(dense.shape)
    blocked = sorted(d.sample(rank, d.int(0, min(rank, 2))))
    blocks = [d.choice(*(b for b in (1, 2, 3, 4) if dense.shape[a] % b == 0)) for a in blocked]
    # Split each blocked dimension in two, and move the blocks' dimensions to the end.
    values = dense.data
    for axis, block in zip(blocked, blocks, strict=True):
        split = values.reshape(*values.shape[:axis], -1, block, *values.shape[axis + 1 :])
        values = np.moveaxis(split, axis + 1, -1)

    dimensions, rows = [], [values]
    for level, size in enumerate(values.shape):
        dimension = schema.DimensionMetadataT()
        kept = [range(size)] * len(rows)
        if level == rank - 1 or (0 < level < rank and d.flip(0.3)):
            kept = [[i for i in range(size) if row[i].any()] for row in rows]
            name = d.choice("Int32Vector", "Uint16Vector")
            dimension.format = schema.DimensionType.SPARSE_CSR
            dimension.arraySegments = getattr(schema, name + "T")()
            dimension.arraySegments.values = [0, *itertools.accumulate(map(len, kept))]
            dimension.arraySegmentsType = getattr(schema.SparseIndexVector, name)
            name = d.choice(name, "Uint8Vector")
            dimension.arrayIndices = getattr(schema, name + "T")()
            dimension.arrayIndices.values = list(itertools.chain(*kept))
            dimension.arrayIndicesType = getattr(schema.SparseIndexVector, name)
        else:
            dimension.denseSize = size
        rows = [row[i] for row, some in zip(rows, kept, strict=True) for i in some]
        dimensions.append(dimension)

    tensor = dense.like()
    tensor.data = np.array(rows, values.dtype)
    tensor.sparsity = schema.SparsityParametersT()
    tensor.sparsity.traversalOrder = list(range(values.ndim))
    tensor.sparsity.blockMap = blocked
    tensor.sparsity.dimMetadata = dimensions
    return tensor


def sparse_weights(d, shape, kind=None):
    kind = kind or d.kind
    values = np.where(d.rng.random(shape) < 0.3, d.array(shape, kind), 0)
    values.flat[d.int(0, values.size - 1)] = 1
    return _sparse(d, constant(values, element_type(kind), d.quantization(kind, zero_point=0)))


@recipe({"DENSIFY": "f32 f16 qi8"})
def densify(d):
    stored = sparse_weights(d, d.shape(1, 4))
    weights = d.op([stored], stored.like())
    if d.kind != "f32":
        [weights] = d.add("DEQUANTIZE", [weights], [d.result("f32")])
    return _add_to_input(d, weights)


@recipe({"FAKE_QUANT": "f32"})
def fake_quant(d):
    low = d.choice(d.real(-6, 0), d.real(-6, 0), 0.0, d.real(-6, 2))
    high = low + d.real(0.5, 8)
    return d.op([d.source()], min=low, max=high, num_bits=d.choice(8, d.int(2, 16)))


@recipe({"CAST": _CASTS})
def cast(d):
    target = d.choice(*_CASTS.split())
    shape = d.shape()
    if d.type[0] in "fc" and target[0] in "iu":
        low, high = limits(target)
        # LiteRT 1.2 wraps these at some places in a tensor, and saturates them at others.
        is_micro = (d.setting.kernels, d.type, target) == (MICRO, "f32", "i8")
        is_later = is_micro or d.setting.kernels == LITERT_2_4
        wraps = target in ("i8", "u16") or (d.type == "f16" and target in ("u8", "i16"))
        if d.type != "c64" and (is_later or not wraps):
            low, high = -50_000, 50_000
        size = d.choice(300, 50_000)
        values = d.array(shape, "f32", between=(max(low, -size), min(high, size)))
        x = d.feed(values, constant_chance=0.2)
    else:
        x = d.input(shape, extreme=True)
    return d.op([x], d.result(target))


@recipe({"CAST": "i4 u4 i2"})
def cast_packed(d):
    return _add_to_input(d, d.op([constant(d.array(d.shape(1, 4)), d.type)], d.result("f32")))


@recipe({"CAST": "i4 u4 i2", "QUANTIZE": "qi4 qu4"}, "to_packed")
def to_packed_and_back(d):
    x = d.input(d.shape(1, 4), "f32", between=(-20, 20))
    packed = d.graph.op(d.operator, [x], Tensor(d.type, x.shape, d.quantization()))
    return d.evaluate_whole(
        [d.graph.op("DEQUANTIZE" if d.quantized else "CAST", [packed], x.like())]
    )


@recipe({"BITCAST": "i8 u8 i16 u16 i32 u32 f32"})
def bitcast(d):
    target = d.choice("i8", "u8", "i16", "u16", "i32", "u32", "f32")
    ratio = np.dtype(TYPES[target][1]).itemsize // np.dtype(TYPES[d.type][1]).itemsize
    shape = d.shape(0, 4)
    if target == "f32":
        values = d.array((*shape, 1), "f32").view(TYPES[d.type][1])
        x = d.feed(values if ratio > 1 else values.reshape(shape))
    else:
        x = d.input((*shape, ratio) if ratio > 1 else shape, extreme=True)
    return d.op([x], d.result(target))
