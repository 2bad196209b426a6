"""The weights and biases of convolutions and matrix products."""

import math

import numpy as np
from tflite_builder import Quantization, constant, limits

_CONSTANT_CHANCE = 0.85


def symmetric(d, shape, stored_type="i8", axis=None, largest=None, constant_chance=1):
    """Quantized weights with no zero point, and with a scale for each slice along `axis`."""
    high = limits(stored_type)[1]
    scale = (largest or d.log_real(0.1, 2)) / high
    if axis is None:
        quantization = Quantization.per_tensor(scale)
    else:
        scales = scale * d.rng.uniform(0.3, 1, shape[axis])
        if d.extreme and largest is None:
            # A channel that training has switched off has a scale of almost nothing.
            scales[d.int(0, scales.size - 1)] *= d.log_real(1e-14, 1e-2)
        quantization = Quantization.per_channel(scales, axis)
    values = d.array(shape, "q" + stored_type, between=(-high - (high == 1), high))
    return d.feed(values, "q" + stored_type, quantization, constant_chance)


def blockwise(d, shape):
    """Weights with a scale for each block of a row, and the floats that they stand for."""
    stored_type, block = d.choice("i4", "i4", "i2"), d.choice(32, shape[1])
    tensor = constant(d.array(shape, "q" + stored_type), stored_type)
    tensor.blocks = constant(d.rng.uniform(0.01, 0.3, (shape[0], shape[1] // block)), "f16")
    return tensor, tensor.data * np.repeat(tensor.blocks.data.astype(np.float32), block, 1)


def weights(d, shape, channel_axis):
    """Weights in the form that the recipe's kind and variant call for."""
    axis = d.choice(channel_axis, channel_axis, None)
    if d.variant.endswith("int4"):
        return symmetric(d, shape, "i4", axis)
    if d.variant.endswith("int2"):
        return symmetric(d, shape, "i2", axis)
    if d.variant == "int16_weights":
        return symmetric(d, shape, "i16", axis, constant_chance=_CONSTANT_CHANCE)
    if d.variant == "hybrid_uint8":
        # The oldest converter stored signed weights under this type.
        signed = symmetric(d, shape)
        quantization = Quantization(signed.quantization.scales, (d.int(0, 255),))
        return constant(signed.data.view(np.uint8), "u8", quantization)
    if d.variant == "hybrid":
        # LiteRT's hybrid depthwise kernel reads a scale for each channel, even if there is one.
        return symmetric(d, shape, axis=3 if d.operator == "DEPTHWISE_CONV_2D" else axis)
    if d.kind in ("qi8", "qi16"):
        return symmetric(d, shape, axis=axis, constant_chance=_CONSTANT_CHANCE)
    return d.feed(d.array(shape), constant_chance=_CONSTANT_CHANCE)


def bias(d, x, filters, channels, optional=True):
    if optional and d.flip(0.2):
        return None
    if not d.quantized:
        return d.feed(d.array([channels]), constant_chance=_CONSTANT_CHANCE)
    kind = "qi64" if d.kind == "qi16" and d.variant != "int32_bias" else "qi32"
    scales = np.float32(x.quantization.scales[0]) * np.float32(filters.quantization.scales)
    # About as large as the sum that it is added to.
    terms = math.prod(filters.shape) / channels
    size = int(limits(x.type)[1] * limits(filters.type)[1] * math.sqrt(terms) / 4)
    if d.extreme and d.flip(0.3):
        size *= 1000
    size = min(size, 2**29)
    values = d.array([channels], kind, between=(-size, size))
    return d.feed(values, kind, Quantization.per_channel(scales, 0), _CONSTANT_CHANCE)


def bias_options(d):
    return {"quantized_bias_type": "INT32"} if d.variant == "int32_bias" else {}
