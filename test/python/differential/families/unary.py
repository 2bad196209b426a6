"""Functions of one element. An 8-bit type gets all its values, and int16 often does."""

import numpy as np
from litert_oracle import LITERT_2_4, MICRO
from tflite_builder import Quantization, Tensor, limits

from ..reference import Rejected
from ..registry import QUANTIZED, recipe


def far_floats(d):
    """Options of `Draw.array` that, in an extreme draw, reach where exp overflows."""
    return {"between": (-120, 120)} if d.extreme and d.type == "f32" else {}


def every_value(d, quantization=None, positive=False):
    """The operand of an elementwise operator."""
    narrow = d.type in ("i8", "u8") or (d.type == "i16" and d.flip())
    if d.pending or not narrow:
        between = {"between": (1, 32767) if d.quantized else (0.01, 20)} if positive else {}
        return d.source(0, 6, quantization=quantization, **(between or far_floats(d)))
    low, high = limits(d.type)
    codes = d.rng.permutation(np.arange(0 if positive and d.type == "i16" else low, high + 1))
    return d.feed(codes.reshape(d.factors(codes.size, d.int(1, 4))), quantization=quantization)


def fixed_result(d, low, high):
    """A result with the quantization that LiteRT prescribes for the reals from `low` to `high`."""
    if not d.quantized:
        return d.result()
    if d.type == "i16":
        return Tensor("i16", (), Quantization.per_tensor(1 / 32768))
    scale = (high - low) / 256
    return Tensor(d.type, (), Quantization.per_tensor(scale, limits(d.type)[0] - low / scale))


@recipe(
    {
        "ABS": "f32 qi8 qi16 i16 i32",
        "ELU": "f32 qi8",
        "HARD_SWISH": "f32 qi8 qu8",
        "LOGICAL_NOT": "bool",
        "NEG": "f32 f16 i8 i16 i32 i64",
        "RELU RELU6 RELU_N1_TO_1 RELU_0_TO_1": "f32 qi8 qu8",
        "RELU RELU6": "qi16",
        "ZEROS_LIKE": "f32 i32 i64",
    },
    chains=True,
)
def gentle(d):
    x = every_value(d)
    result = d.op([x], x.like() if d.flip(0.2) and not d.extreme else d.result())
    ratio = x.quantization.scales[0] / result.quantization.scales[0] if d.quantized else 1
    if d.operator == "HARD_SWISH" and ratio < 2**-8:
        raise Rejected("LiteRT would shift an int16 by more than 15 bits")
    is_micro_relu6 = (d.operator, d.setting.kernels) == ("RELU6", MICRO) and d.quantized
    if is_micro_relu6 and 6 / x.quantization.scales[0] > 2**31 - 256:
        raise Rejected("TFLite Micro's limit of 6 overflows an int32")
    if d.operator.startswith("RELU") and d.quantized:
        steps = np.abs(d.values[x].astype(np.int64) - x.quantization.zero_points[0]).max()
        if int(steps) << max(np.frexp(ratio)[1].item(), 0) >= 2**31:
            raise Rejected("LiteRT shifts an input past int32")
    return result


@recipe({"NEG": "qi8 qi16"})
def quantized_neg(d):
    """Only LiteRT 2.4 has a kernel. It ignores scales, which the other settings apply."""
    if d.setting.kernels == LITERT_2_4:
        return d.op([every_value(d)])
    high = limits(d.type)[1]
    x = d.input(d.shape(), quantization=d.quantization(zero_point=0), between=(-high, high))
    return d.op([x], x.like())


@recipe(
    {
        "CEIL COS FLOOR ROUND SIN SQUARE": "f32",
        "COS FLOOR ROUND SIN": "f16",
        "EXP": "f32 qi8 qi16",
        "SIGN": "f32 i32",
    }
)
def steep(d):
    return d.op([every_value(d)])


@recipe({"LOG RSQRT SQRT": "f32 qi8 qi16"})
def of_positive(d):
    zero_point = -128 if d.type == "i8" else 0
    return d.op([every_value(d, d.quantization(zero_point=zero_point), positive=True)])


@recipe({"GELU": f"f32 f16 {QUANTIZED}"}, chains=True)
def gelu(d):
    return d.op([every_value(d)], approximate=d.flip())


@recipe({"LEAKY_RELU": f"f32 {QUANTIZED}"}, chains=True)
def leaky_relu(d):
    return d.op([every_value(d)], alpha=d.choice(0.2, 0.0, 0.5, d.real(0, 1), d.real(-1, 2)))


@recipe({"LOGISTIC TANH": f"f32 f16 {QUANTIZED}"}, chains=True)
def sigmoid(d):
    return d.op([every_value(d)], fixed_result(d, -1 if d.operator == "TANH" else 0, 1))
