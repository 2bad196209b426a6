"""The weights and biases of convolutions and matrix products."""

import math

import numpy as np
from tflite_builder import Quantization, limits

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
    values = d.array(shape, "q" + stored_type, between=(-high, high))
    return d.feed(values, "q" + stored_type, quantization, constant_chance)


def weights(d, shape, channel_axis):
    """Weights in the form that the recipe's kind and variant call for."""
    axis = d.choice(channel_axis, channel_axis, None)
    if d.variant.endswith("int4"):
        return symmetric(d, shape, "i4", axis)
    if d.variant == "hybrid":
        return symmetric(d, shape, axis=axis)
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
        size = min(1000 * size, 2**29)
    values = d.array([channels], kind, between=(-size, size))
    return d.feed(values, kind, Quantization.per_channel(scales, 0), _CONSTANT_CHANCE)


def bias_options(d):
    return {"quantized_bias_type": "INT32"} if d.variant == "int32_bias" else {}
