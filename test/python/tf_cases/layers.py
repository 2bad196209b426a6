"""Convolution, pooling, products, normalization and fake quantization."""

from functools import partial
from itertools import product

import numpy as np

from .case import case, const

F32 = np.float32


def _pads(sizes, kernel, strides, dilations, padding):
    if padding == "VALID":
        return [(0, 0)] * len(sizes)
    if padding != "SAME":
        return padding
    totals = [
        max((-(-n // s) - 1) * s + (k - 1) * d + 1 - n, 0)
        for n, k, s, d in zip(sizes, kernel, strides, dilations, strict=True)
    ]
    return [(total // 2, total - total // 2) for total in totals]


def _taps(x, kernel, strides, dilations, padding, fill=0):
    """For each position in the kernel, the elements of `x` that it reads."""
    pads = _pads(x.shape[1:-1], kernel, strides, dilations, padding)
    x = np.pad(x, [(0, 0), *pads, (0, 0)], constant_values=fill)
    for tap in product(*map(range, kernel)):
        axes = zip(tap, x.shape[1:-1], kernel, strides, dilations, strict=True)
        yield tap, x[:, *(slice(t * d, n - (k - 1 - t) * d, s) for t, n, k, s, d in axes)]


def _conv(x, w, *window):
    groups = x.shape[-1] // w.shape[-2]
    parts = zip(np.split(x, groups, -1), np.split(w, groups, -1), strict=True)
    sums = [sum(v @ b[tap] for tap, v in _taps(a, w.shape[:-2], *window)) for a, b in parts]
    return np.concatenate(sums, -1)


def _depthwise(x, w, *window):
    return _conv(x, w.reshape(*w.shape[:2], 1, -1), *window)


def _transposed(shape, w, y, *window):
    """The adjoint of `_conv`: each tap gives back to the elements that it read."""
    places = np.arange(np.prod(shape)).reshape(shape)
    x = np.zeros(places.size + 1)
    for tap, read in _taps(places, w.shape[:-2], *window, fill=-1):
        np.add.at(x, read, y @ w[tap].T)
    return x[:-1].reshape(shape)


def _pool(reduce, x, kernel, strides, _, padding):
    taps = _taps(x.astype(float), kernel, strides, [1] * len(kernel), padding, np.nan)
    return reduce([v for _, v in taps], 0).astype(x.dtype)


def _placed(strides, dilations, padding, first):
    """The attributes for a window, with the channels first or last."""

    def spread(values, other=1):
        return [other, other, *values] if first else [other, *values, other]

    letters = "DHW"[-len(strides) :]
    attributes = {"data_format": f"NC{letters}" if first else f"N{letters}C", "padding": padding}
    if not isinstance(padding, str):
        amounts = [n for pair in spread(padding, (0, 0)) for n in pair]
        attributes |= {"padding": "EXPLICIT", "explicit_paddings": amounts}
    if dilations:
        attributes["dilations"] = spread(dilations)
    return attributes | {"strides": spread(strides)}, spread


def _laid_out(first, x):
    return np.ascontiguousarray(np.moveaxis(x, -1, 1)) if first else x


def _convolutions(floats):
    for operator, image, kernel, *window, first in [
        ("Conv2D", (1, 6, 7, 2), (3, 2, 2, 3), [2, 1], [1, 1], "SAME", False),
        ("Conv2D", (2, 7, 6, 2), (2, 3, 2, 3), [1, 1], [3, 2], "VALID", True),
        ("Conv2D", (1, 5, 6, 4), (3, 3, 2, 6), [2, 3], [1, 1], [(1, 2), (0, 3)], True),
        ("DepthwiseConv2dNative", (1, 6, 5, 3), (2, 3, 3, 2), [2, 2], [1, 1], "SAME", True),
        ("DepthwiseConv2dNative", (1, 5, 5, 2), (2, 2, 2, 1), [1, 1], [2, 1], [(1, 0)] * 2, False),
        ("Conv3D", (1, 4, 5, 3, 2), (2, 3, 1, 2, 2), [1, 2, 3], [1, 1, 1], "SAME", True),
        ("Conv2DBackpropInput", (1, 6, 7, 2), (3, 2, 2, 3), [2, 3], [1, 1], "SAME", False),
        ("Conv2DBackpropInput", (1, 8, 7, 2), (3, 2, 2, 3), [2, 2], [1, 1], "VALID", True),
        ("Conv2DBackpropInput", (1, 6, 7, 2), (2, 3, 2, 1), [1, 1], [3, 2], "SAME", False),
        (
            "Conv2DBackpropInput",
            (1, 5, 6, 1),
            (3, 3, 1, 2),
            [2, 1],
            [1, 1],
            [(2, 1), (0, 1)],
            False,
        ),
        (
            "Conv3DBackpropInputV2",
            (1, 4, 3, 5, 2),
            (2, 2, 3, 2, 3),
            [2, 1, 2],
            [1] * 3,
            "SAME",
            False,
        ),
    ]:
        x, w = floats(*image), floats(*kernel)
        y = (_depthwise if "Depthwise" in operator else _conv)(x, w, *window)
        operands = [_laid_out(first, x), const(w)]
        if "Backprop" in operator:
            operands = [list(operands[0].shape), const(w), _laid_out(first, y)]
            y = _transposed(image, w, y, *window)
        want = _laid_out(first, y)
        yield case(operator, operands, lambda *_, y=want: y, **_placed(*window, first)[0])


def _pools(floats):
    for operator, image, kernel, strides, padding, first in [
        ("AvgPool", (1, 5, 6, 2), [3, 2], [2, 1], "SAME", True),
        ("MaxPool", (1, 5, 6, 2), [2, 3], [1, 2], "VALID", True),
        ("MaxPool", (1, 4, 4, 2), [3, 3], [2, 2], [(1, 2), (2, 0)], False),
        ("MaxPoolV2", (1, 5, 5, 1), [2, 2], [2, 1], "SAME", False),
        ("AvgPool3D", (2, 4, 5, 3, 2), [3, 2, 2], [2, 1, 2], "SAME", False),
        ("MaxPool3D", (1, 4, 5, 3, 2), [2, 3, 1], [1, 2, 2], "VALID", True),
    ]:
        x = floats(*image) - 3
        y = _pool(np.nanmean if "Avg" in operator else np.nanmax, x, kernel, strides, None, padding)
        attributes, spread = _placed(strides, None, padding, first)
        operands, want = [_laid_out(first, x)], _laid_out(first, y)
        if operator == "MaxPoolV2":
            operands += [spread(kernel), attributes.pop("strides")]
        else:
            attributes["ksize"] = spread(kernel)
        yield case(operator, operands, lambda *_, y=want: y, **attributes)


def _patches(floats):
    for padding in ("SAME", "VALID"):
        x = floats(2, 7, 6, 2)
        want = np.concatenate([v for _, v in _taps(x, [3, 2], [2, 1], [1, 3], padding)], -1)
        window = {"ksizes": [1, 3, 2, 1], "strides": [1, 2, 1, 1], "rates": [1, 1, 3, 1]}
        yield case("ExtractImagePatches", [x], lambda _, y=want: y, padding=padding, **window)


def _products(floats):
    x = floats(3, 2)
    yield case("MatMul", [x, const(floats(3, 4))], lambda a, b: a.T @ b, transpose_a=True)
    yield case("MatMul", [x, floats(4, 2)], lambda a, b: a @ b.T, transpose_b=True)
    yield case("BatchMatMul", [floats(2, 3, 4), floats(2, 4, 2)], np.matmul)
    yield case("BatchMatMulV2", [floats(2, 1, 3, 4), floats(3, 4, 2)], np.matmul)
    yield case(
        "BatchMatMulV3",
        [floats(2, 3, 4), const(x.T.copy())],
        lambda a, b: a.swapaxes(1, 2) @ b.T,
        adj_x=True,
        adj_y=True,
    )
    for equation, *operands in [
        ("abc,cde->abde", floats(2, 3, 4), const(floats(4, 2, 3))),
        ("btnh,bsnh->bnts", floats(2, 3, 2, 4), floats(2, 5, 2, 4)),
        ("...ij,...jk->...ki", floats(2, 1, 3, 4), floats(3, 4, 2)),
        ("ab,c->ca", floats(2, 3), floats(4)),
        ("i,i->", floats(5), floats(5)),
        ("a...b->b...", floats(2, 3, 4)),
    ]:
        yield case("Einsum", operands, partial(np.einsum, equation), equation=equation)


def _batch_norm(axis, is_training, x, scale, offset, mean, variance):
    x = np.moveaxis(x, axis, -1)
    if is_training:
        mean, variance = x.mean((0, 1, 2)), x.var((0, 1, 2))
    return np.moveaxis((x - mean) / np.sqrt(variance + F32(1e-3)) * scale + offset, -1, axis)


def _normalizations(floats):
    for version, layout, is_training in [
        ("", "NHWC", True),
        ("V2", "NCHW", True),
        ("V3", "NCHW", False),
    ]:
        operands = [floats(2, 3, 3, 3), floats(3), const(floats(3)), floats(3), floats(3) ** 2]
        reference = partial(_batch_norm, layout.index("C"), is_training)
        yield case(
            f"FusedBatchNorm{version}",
            operands,
            reference,
            data_format=layout,
            is_training=is_training,
            epsilon=1e-3,
        )
    yield case(
        "BiasAdd", [floats(2, 3, 3), floats(3)], lambda x, b: x + b[:, None], data_format="NCHW"
    )

    def local_response(x):
        near = np.abs(np.arange(5) - np.arange(5)[:, None]) <= 1
        return x / (2 + 0.5 * (x * x) @ near) ** 0.75

    yield case(
        "LRN", [floats(1, 2, 2, 5)], local_response, depth_radius=1, bias=2.0, alpha=0.5, beta=0.75
    )


def _fake_quant(x, low, high, bits, narrow, divides):
    """TensorFlow's kernels, in f32."""
    low, high, first, last = F32(low), F32(high), F32(narrow), F32(2**bits - 1)
    scale, inverse = (high - low) / (last - first), (last - first) / (high - low)
    zero = F32(np.floor(np.clip(first - low / scale, first, last).astype(float) + 0.5))
    low, high = (first - zero) * scale, (last - zero) * scale
    offset = np.clip(x, low, high) - low
    scaled = offset / scale if divides else offset * inverse
    return np.floor(scaled - np.floor(-low * inverse + F32(0.5)) + F32(0.5)) * scale


def _around_boundaries(low, high, bits, narrow):
    """The floats within three steps of a point halfway between two levels."""
    scale = (high - low) / (2**bits - 1 - narrow)
    halves = np.arange(np.floor(low / scale) - 2, high / scale + 2) + 0.5
    points = F32(halves[:: max(1, len(halves) // 200)] * scale)
    return (points.view(np.int32) + np.arange(-3, 4, dtype=np.int32)[:, None]).view(F32).ravel()


def _fake_quants(rng):
    for bits, narrow in [(8, False), (4, True), (16, False)]:
        lows, highs = F32(rng.uniform(-3, 0.1, 2)), F32(rng.uniform(0.2, 3, 2))
        low, high = float(lows[0]), float(highs[0])
        x = _around_boundaries(low, high, bits, narrow)
        levels = {"exact": True, "num_bits": bits, "narrow_range": narrow}
        rounded = partial(_fake_quant, bits=bits, narrow=narrow, divides=False)
        args = partial(rounded, low=low, high=high)
        yield case("FakeQuantWithMinMaxArgs", [x], args, min=low, max=high, **levels)
        for operand in (x, const(x)):
            yield case(
                "FakeQuantWithMinMaxVars",
                [operand, low, high],
                partial(rounded, divides=True),
                **levels,
            )
        both = np.stack(
            [x, np.resize(_around_boundaries(lows[1], highs[1], bits, narrow), len(x))], 1
        )
        yield case(
            "FakeQuantWithMinMaxVarsPerChannel",
            [both, const(lows), const(highs)],
            rounded,
            **levels,
        )
    yield case("FakeQuantWithMinMaxVars", [x, 0.0, 0.0], lambda x, *_: x * 0, exact=True)


def draw(rng):
    def floats(*shape):
        return F32(rng.uniform(-2, 2, shape))

    for family in (_convolutions, _pools, _patches, _products, _normalizations):
        yield from family(floats)
    yield from _fake_quants(rng)
