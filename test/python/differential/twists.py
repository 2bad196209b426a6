"""Changes to an operator just before it is run, which no well-made model has."""

from dataclasses import replace

import numpy as np
from litert_oracle import LITERT_2_4
from tflite_builder import Quantization, limits

TWISTS = {
    "odd-scales": "integer tensors get scales and zero points that a kernel may ignore",
    "special-floats": "some floats are NaN, infinite or -0",
}

# docs/numerics.md says how each of these differs.
_DIFFER_ON_SPECIAL_FLOATS = """
    ADD ADD_N SUB MUL DIV CONV_2D CONV_3D CONV_3D_TRANSPOSE DEPTHWISE_CONV_2D TRANSPOSE_CONV
    FULLY_CONNECTED AVERAGE_POOL_2D L2_POOL_2D MAX_POOL_2D MAXIMUM MINIMUM REDUCE_MAX REDUCE_MIN
    REDUCE_WINDOW ARG_MAX ARG_MIN TOPK_V2 NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 RELU6
    FAKE_QUANT QUANTIZE CAST UNSORTED_SEGMENT_MIN LOCAL_RESPONSE_NORMALIZATION RESIZE_BILINEAR
    RFFT2D FLOOR_DIV
"""


def _odd_quantization(d, tensor):
    old = tensor.quantization
    low, high = limits(tensor.type)
    zero_point = d.int(max(low, -100), min(high, 100))
    if old is None:
        return Quantization.per_tensor(d.log_real(0.01, 0.9), d.choice(0, zero_point))
    if d.flip():
        return replace(old, zero_points=(zero_point,) * len(old.scales))
    factor = np.float32(d.real(0.4, 2.5))
    return replace(old, scales=tuple((np.float32(old.scales) * factor).tolist()))


def _odd_scales(d, operator):
    # docs/runtimes.md says that only LiteRT 2.4's NEG is followed in this.
    if operator.name == "DENSIFY" or (operator.name == "NEG" and d.setting.kernels != LITERT_2_4):
        return
    tensors = [t for t in operator.tensors() if t.type in ("i4", "i8", "u8", "i16", "i32")]
    share = d.choice(0.3, 0.3, 1)
    for tensor in dict.fromkeys(tensors):
        if d.flip(share):
            tensor.quantization = _odd_quantization(d, tensor)


def _special_floats(d, operator):
    # LiteRT raises to a single whole power with its MUL.
    is_product = operator.name == "POW" and np.prod(operator.inputs[1].shape) == 1
    if is_product or operator.name in _DIFFER_ON_SPECIAL_FLOATS.split():
        return
    for tensor in dict.fromkeys(operator.inputs):
        if tensor in d.values and tensor.type == "f32":
            values = d.values[tensor]
            special = d.rng.choice(np.float32([np.nan, np.inf, -np.inf, -0.0]), values.shape)
            d.values[tensor] = np.where(d.rng.random(values.shape) < 0.15, special, values)


def apply_twist(d, operator):
    if d.setting.twist and not d.graph.operators:
        {"odd-scales": _odd_scales, "special-floats": _special_floats}[d.setting.twist](d, operator)
