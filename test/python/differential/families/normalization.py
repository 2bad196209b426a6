"""Operators that scale each row by a function of the whole row."""

from tflite_builder import Quantization, Tensor, limits

from ..registry import QUANTIZED, recipe
from .unary import far_floats, fixed_result


def _rows(d):
    return d.source(1, 4, d.choice(d.shape(1, 4), (d.int(1, 4), d.int(20, 300))), **far_floats(d))


def _beta(d):
    return d.choice(1.0, 1.0, d.real(0.1, 3))


@recipe({"SOFTMAX": f"f32 f16 {QUANTIZED}"}, chains=True)
def softmax(d):
    return d.op([_rows(d)], fixed_result(d, 0, 1), beta=_beta(d))


@recipe({"SOFTMAX": QUANTIZED}, "many_rows")
def softmax_of_many_rows(d):
    """So many sums that they reach every entry of a table of reciprocals."""
    x = d.input((8000, 4), quantization=Quantization.per_tensor(d.real(1, 4) / limits(d.type)[1]))
    return d.op([x], fixed_result(d, 0, 1), beta=1.0)


@recipe({"SOFTMAX": "qi8 qu8"}, "to_int16")
def widening_softmax(d):
    result = Tensor("i16", (), Quantization.per_tensor(1 / 65536, -32768))
    return d.op([_rows(d)], result, beta=_beta(d))


@recipe({"LOG_SOFTMAX": "f32 qi8 qu8"}, chains=True)
def log_softmax(d):
    result = d.result()
    if d.quantized:
        result.quantization = Quantization.per_tensor(1 / 16, limits(d.type)[1])
    return d.op([_rows(d)], result)


@recipe({"L2_NORMALIZATION": "f32 qi8 qu8"})
def l2_normalization(d):
    return d.op([_rows(d)], fixed_result(d, -1, 1), fused_activation_function="NONE")


@recipe({"LOCAL_RESPONSE_NORMALIZATION": "f32"}, chains=True)
def local_response_normalization(d):
    return d.op(
        [d.source(4, 4)],
        radius=d.int(0, 5),
        bias=d.real(0.5, 2),
        alpha=d.real(0.01, 1),
        beta=d.choice(0.5, 1.0, 0.75, d.real(0.2, 1.5)),
    )
