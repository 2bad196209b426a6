"""TOSA 1.0's operators in NumPy, as the specification's pseudocode defines them."""

import itertools

import numpy as np


def wide(x):
    return x.astype(np.float64 if x.dtype.kind == "f" else np.int64)


def windows(x, kernel, stride, dilation):
    """Yields each tap, and the elements of x (batch, space..., channels) that it meets."""
    counts = (np.array(x.shape[1:-1]) - 1 - (np.array(kernel) - 1) * dilation) // stride + 1
    for tap in itertools.product(*map(range, kernel)):
        spans = [
            slice(t * d, t * d + (n - 1) * s + 1, s)
            for t, d, n, s in zip(tap, dilation, counts, stride, strict=True)
        ]
        yield tap, x[(slice(None), *spans)]


def pad_space(x, pad, value=0):
    return np.pad(x, [(0, 0), *np.reshape(pad, (-1, 2)), (0, 0)], constant_values=value)


def conv(x, w, bias, zps, pad, stride, dilation):
    x, w = pad_space(wide(x) - zps[0], pad), wide(w) - zps[1]
    taps = windows(x, w.shape[1:-1], stride, dilation)
    return sum(v @ w[(slice(None), *tap)].T for tap, v in taps) + bias


def depthwise(x, w, bias, zps, pad, stride, dilation):
    x, w = pad_space(wide(x) - zps[0], pad), wide(w) - zps[1]
    total = sum(v[..., None] * w[tap] for tap, v in windows(x, w.shape[:2], stride, dilation))
    return total.reshape(*total.shape[:3], -1) + bias


def transpose_conv(x, w, bias, zps, pad, stride):
    x, w = wide(x) - zps[0], wide(w) - zps[1]
    size = [
        (x.shape[i + 1] - 1) * stride[i] + pad[2 * i] + pad[2 * i + 1] + w.shape[i + 1]
        for i in (0, 1)
    ]
    out = np.zeros((len(x), *size, len(w)), x.dtype)
    for iy, ix, ky, kx in np.ndindex(*x.shape[1:3], *w.shape[1:3]):
        oy, ox = iy * stride[0] + pad[0] + ky, ix * stride[1] + pad[2] + kx
        if 0 <= oy < size[0] and 0 <= ox < size[1]:
            out[:, oy, ox] += x[:, iy, ix] @ w[:, ky, kx].T
    return out + bias


def apply_scale(value, multiplier, shift, double_round=False):
    value, multiplier, shift = (np.asarray(v, np.int64) for v in (value, multiplier, shift))
    half = 1 << (shift - 1)
    if double_round:
        half = half + (shift > 31) * np.where(value >= 0, 1 << 30, -(1 << 30))
    return (value * multiplier + half) >> shift


def saturate(x, dtype):
    return np.clip(x, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)


def avg_pool(x, zps, kernel, stride, pad):
    def total(y):
        return sum(v for _, v in windows(pad_space(y, pad), kernel, stride, (1, 1)))

    sums, count = total(wide(x) - zps[0]), total(np.ones(x.shape, np.int64))
    if x.dtype.kind == "f":
        return sums / count
    k = np.ceil(np.log2(count)).astype(np.int64)
    return saturate(apply_scale(sums, (((1 << 30) + 1) << k) // count, 30 + k) + zps[1], x.dtype)


def max_pool(x, kernel, stride, pad):
    padded = pad_space(x.astype(np.float64), pad, -np.inf)
    return np.max([v for _, v in windows(padded, kernel, stride, (1, 1))], axis=0)


def resize(x, scale, offset, border, mode):
    out = wide(x)
    for axis in (1, 2):
        n, d = scale[2 * axis - 2 : 2 * axis]
        size = x.shape[axis]
        count = ((size - 1) * n - offset[axis - 1] + border[axis - 1]) // d + 1
        whole, rest = np.divmod(np.arange(count) * d + offset[axis - 1], n)
        low, high = (np.take(out, np.clip(whole + i, 0, size - 1), axis) for i in (0, 1))
        rest = rest.reshape(-1, *[1] * (3 - axis))
        if mode == "NEAREST_NEIGHBOR":
            out = np.where(2 * rest >= n, high, low)
        else:
            out = low * (n - rest) + high * rest
            out = out / n if x.dtype.kind == "f" else out
    return out


def table(x, entries):
    x, entries = wide(x), wide(entries)
    if len(entries) == 256:
        return entries[x + 128]
    index = (x + 32768) >> 7
    return (entries[index] << 7) + (entries[index + 1] - entries[index]) * (x & 127)
