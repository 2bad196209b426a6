"""Functions of two or more elements, with broadcasting."""

import numpy as np
from litert_oracle import LITERT_2_4
from tflite_builder import Quantization, Tensor, constant, limits

from ..reference import Rejected
from ..registry import QUANTIZED, recipe
from .parameters import symmetric


def _scale(tensor):
    return tensor.quantization.scales[0]


def operands(d, same_quantization=False, **options):
    x = d.source(0, d.choice(4, 4, 6), **options)
    if d.flip(0.05):
        return [x, x]
    quantization = x.quantization if same_quantization or d.flip(0.15) else None
    y = d.operand(d.broadcastable(x.shape), quantization=quantization, **options)
    return d.choice([x, y], [x, y], [y, x])


def divisor(d, shape):
    quantization = d.quantization()
    values = d.array(shape)
    zero = quantization.zero_points[0] if quantization else 0
    near_zero = np.abs(values.astype(np.float64) - zero) < 0.1
    values = np.where(near_zero, zero - 3 if zero > 3 else zero + 3, values)
    return d.feed(values, quantization=quantization, constant_chance=0.4)


@recipe(
    {
        "ADD SUB MUL": f"f32 {QUANTIZED} i32 i64",
        "ADD MUL": "f16 i16",
        "MUL": "u32 c64",
    },
    chains=True,
)
def arithmetic(d):
    # LiteRT would take the -1 of RELU_N1_TO_1 as a large unsigned number.
    activation = {"c64": "NONE", "u32": d.choice("NONE", "RELU", "RELU6")}.get(d.type)
    options = {"fused_activation_function": activation or d.activation()}
    if d.operator != "MUL":
        options["pot_scale_int16"] = False
    pair = operands(d)
    result = d.op(pair, **options)
    headroom = 2**15 if d.type == "i16" else 2**20
    aligns = d.quantized and d.operator != "MUL"
    if aligns and 2 * max(map(_scale, pair)) >= headroom * _scale(result):
        raise Rejected("LiteRT would shift by a negative amount")
    return result


@recipe({"ADD SUB MUL": "qi8 qu8"}, "all_pairs")
def all_pairs(d):
    low, high = limits(d.type)
    codes = np.arange(low, high + 1)
    return d.op([d.feed(codes[:, None]), d.feed(codes[None, :])], fused_activation_function="NONE")


@recipe({"ADD SUB": "qi16"}, "power_of_two")
def power_of_two(d):
    """The older int16 kernel, which shifts one operand to the result's scale."""
    coarse = Quantization.per_tensor(2.0 ** -d.int(10, 15))
    fine = Quantization.per_tensor(coarse.scales[0] / 2 ** d.int(0, 4))
    shape = d.shape(0, 4)
    pair = [d.input(shape, quantization=q) for q in d.choice((coarse, fine), (fine, coarse))]
    result = Tensor("i16", (), coarse)
    return d.op(pair, result, fused_activation_function=d.activation(), pot_scale_int16=True)


@recipe({"MUL": "qi16"}, "to_8_bits")
def narrowing_mul(d):
    q0_15 = Quantization.per_tensor(2.0**-15)
    shape = d.shape(0, 4)
    stored_type, zero_point = d.choice(("i8", 0), ("u8", 128))
    result = Tensor(stored_type, (), Quantization.per_tensor(2.0**-7, zero_point))
    pair = [d.input(shape, quantization=q0_15), d.operand(shape, quantization=q0_15)]
    return d.op(pair, result, fused_activation_function="NONE")


@recipe({"DIV": f"f32 {QUANTIZED} i32"})
def div(d):
    x = d.source(0, 5)
    y = divisor(d, d.broadcastable(x.shape))
    result = d.op([x, y], fused_activation_function=d.activation())
    if d.quantized:
        top, bottom = (tensor.quantization.dequantize(d.value(tensor)) for tensor in (x, y))
        is_tiny = np.abs(top / bottom) < _scale(result) / 2
        if np.any(is_tiny & (d.value(result) != result.quantization.zero_points[0])):
            raise Rejected("LiteRT has shifted an int32 by more than 31 bits")
    return result


@recipe({"FLOOR_DIV": "f32 i8 i16 i32", "FLOOR_MOD": "f32 i8 i16 i32 i64"})
def floored(d):
    x = d.source(0, 4)
    y = divisor(d, d.broadcastable(x.shape))
    if d.type == "i32" and d.flip(0.3):
        x, y = (
            d.input(x.shape, between=(1 - 2**31, 2**31 - 1)),
            d.feed(d.choice(1, -1) * (2**31 - d.int(1, 9))),
        )
    is_narrow_quotient = d.operator == "FLOOR_DIV" and d.type in ("i8", "i16")
    if is_narrow_quotient and np.any((d.value(x) == limits(d.type)[0]) & (d.value(y) == -1)):
        raise Rejected("LiteRT wraps or saturates this quotient, by its place in the tensor")
    return d.op([x, y])


@recipe({"POW": "f32 i32"})
def power(d):
    shape = d.shape()
    other = d.choice((), d.broadcastable(shape))
    if d.type == "i32":
        return d.op([d.input(shape, between=(-7, 7)), d.operand(other, between=(0, 10))])
    if d.flip():
        return d.op([d.input(shape, between=(0.2, 3)), d.operand(other, between=(-2, 3))])
    whole = d.array(other, "i32", between=(-2, 4))
    return d.op([d.input(shape), d.feed(whole, constant_chance=0.5)])


@recipe({"MAXIMUM MINIMUM": f"f32 f16 {QUANTIZED} i32 i64"}, chains=True)
def extremum(d):
    pair = operands(d, same_quantization=True)
    return d.op(pair, pair[0].like())


@recipe({"SQUARED_DIFFERENCE": "f32 qi8 i32", "LOGICAL_AND LOGICAL_OR": "bool"}, chains=True)
def without_options(d):
    return d.op(operands(d))


@recipe({"ATAN2": "f32 f16"})
def atan2(d):
    shape = d.shape()
    return d.op([d.input(shape), d.operand(shape)])


@recipe({"PRELU": f"f32 {QUANTIZED}"}, chains=True)
def prelu(d):
    x = d.source(1, 4)
    shape = [d.choice(size, 1) for size in x.shape][d.int(0, len(x.shape) - 1) :]
    return d.op([x, symmetric(d, shape) if d.type == "i16" else d.operand(shape)])


@recipe(
    {
        "EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL": f"f32 f16 {QUANTIZED} i16 i32 i64",
        "EQUAL NOT_EQUAL": "bool",
    }
)
def comparison(d):
    pair = operands(d, extreme=True)
    is_scaled = d.quantized and d.setting.kernels == LITERT_2_4
    is_later = d.operator == "NOT_EQUAL" or max(len(tensor.shape) for tensor in pair) > 4
    if d.operator in ("EQUAL", "NOT_EQUAL") and d.type == "i16" and is_later and not is_scaled:
        # As LiteRT 1.2's EQUAL. The only kernel is 2.4's, which tells fewer values apart.
        is_equal = d.value(pair[0]) == d.value(pair[1])
        return d.define(pair, [is_equal == (d.operator == "EQUAL")])
    if (d.kind in ("qi8", "qu8") or is_scaled) and max(map(_scale, pair)) >= 1:
        raise Rejected("LiteRT would shift by a negative amount")
    return d.op(pair, d.result("bool"))


@recipe({"BITWISE_XOR": "i8 u8 i16 u16 i32 u32"})
def bitwise(d):
    return d.op(operands(d, extreme=True))


@recipe({"RIGHT_SHIFT": "i8 u8 i16 u16 i32 u32"})
def right_shift(d):
    x = d.source(extreme=True)
    return d.op([x, d.operand(d.broadcastable(x.shape), between=(-3, 36))])


@recipe({"SELECT SELECT_V2": f"f32 f16 {QUANTIZED} u16 i32 i64 u32 bool c64"}, chains=True)
def select(d):
    x = d.source()
    if d.operator == "SELECT":
        condition, other = d.choice(x.shape, x.shape, x.shape[:1], ()), x.shape
    else:
        condition, other = d.broadcastable(x.shape), d.broadcastable(x.shape)
        condition = d.choice(condition if other == x.shape else other, other[1:], x.shape)
    y = d.operand(other, quantization=x.quantization)
    # LiteRT trusts the stored shape of a result with one element.
    result = x.like(
        np.broadcast_shapes(x.shape, other, () if d.operator == "SELECT" else condition)
    )
    return d.op([d.operand(condition, "bool"), *d.choice((x, y), (y, x))], result)


@recipe({"ADD_N": "f32 i32"}, chains=True)
def add_n(d):
    x = d.source()
    return d.op([x] + [d.operand(x.shape) for _ in range(d.int(1, 4))])


@recipe({"DIV MEAN SQRT RSQRT": "f32"}, "whole")
def whole_number(d):
    """A result that is whole, or next to it, and goes on to a cast, a rounding or a comparison."""
    whole, factor = d.array((d.int(1, 300), 1), "i32", (1, 3000)), d.int(1, 120)
    near = whole + d.choice(0, 0, d.array(whole.shape, "i32", (-1, 1)) * 2.0**-12)
    if d.operator == "DIV":
        x = d.op([d.feed(near * factor), d.feed(factor, constant_chance=0.4)])
    elif d.operator == "MEAN":
        x = d.op([d.feed(np.tile(whole, factor)), constant([1], "i32")], keep_dims=True)
    else:
        x = d.op([d.feed(near ** (2.0 if d.operator == "SQRT" else -2.0))])
    if d.flip(0.3):
        [x] = d.add("NEG", [x], [d.result()])
    last = d.choice("CAST", "FLOOR", "CEIL", "EQUAL")
    if last == "EQUAL":
        return d.add(last, [x, d.feed(whole)], [d.result("bool")])
    if last != "CAST":
        [x] = d.add(last, [x], [d.result()])
    return d.add("CAST", [x], [d.result("i32")])
