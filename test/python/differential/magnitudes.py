"""What the rounding errors of an operator's float results are a share of, element by element."""

import numpy as np

from .reference import evaluate_in_float

# Each result is a sum of products, whose error is a share of the sum of their magnitudes.
_SUMS = """
    ADD_N AVERAGE_POOL_2D BATCH_MATMUL CONV_2D CONV_3D CONV_3D_TRANSPOSE CUMSUM DEPTHWISE_CONV_2D
    FULLY_CONNECTED MEAN SCATTER_ND SEGMENT_SUM SUM TRANSPOSE_CONV UNSORTED_SEGMENT_SUM
"""
# Each result has a small error beside its own size, however near to zero it is.
_RELATIVE = """
    ADD COMPLEX_ABS DEQUANTIZE DIV EMBEDDING_LOOKUP EXP L2_NORMALIZATION L2_POOL_2D LEAKY_RELU
    LOCAL_RESPONSE_NORMALIZATION POW PRELU REDUCE_PROD RSQRT SOFTMAX SQRT SQUARE SQUARED_DIFFERENCE
    SUB UNSORTED_SEGMENT_PROD
"""
# Each result depends on one element or row, but may be a difference of numbers of size 1.
_ABSOLUTE = """
    ATAN2 COS ELU FAKE_QUANT FLOOR_DIV FLOOR_MOD GELU HARD_SWISH LOG LOG_SOFTMAX LOGISTIC MUL SIN
    TANH
"""
# Below this a float has fewer bits, and some kernels give zero.
_TINY = 1e-30


def sums_products(operator):
    return operator.name in _SUMS.split() and not any(
        t and (t.sparsity or t.blocks) for t in operator.inputs
    )


def sum_magnitudes(operator, values, change=lambda position, real: np.abs(real)):
    return evaluate_in_float(operator, values, change, fused_activation_function="NONE")[0]


def largest(results):
    """The magnitude for results whose errors spread from one element to the others."""
    sizes = [np.abs(values[np.isfinite(values)]).max(initial=0) for values in results]
    return 1 + float(max(sizes))


def magnitudes(operator, result, values):
    """The magnitudes for one float result of the operator."""
    with np.errstate(invalid="ignore"):
        own = np.abs(values[result].astype(np.complex128))
    if sums_products(operator):
        return sum_magnitudes(operator, values) + _TINY
    if operator.name in _RELATIVE.split() or (operator.name, result.type) == ("MUL", "f32"):
        return own + (_TINY if result.type != "f16" else 1e-4)
    return own + 1 if operator.name in _ABSOLUTE.split() else largest([values[result]])
