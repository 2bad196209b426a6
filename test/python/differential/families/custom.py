"""Custom operators that LiteRT itself has no kernel for."""

import struct

import numpy as np
from flatbuffers import flexbuffers

from ..draw import indices
from ..registry import recipe

_PADDING = {"SAME": 1, "VALID": 2}


def _tiles(d):
    """MediaPipe's options for windows that tile an image, their size, and the pooled shape."""
    height, width = d.ints(1, 3, 2)
    fields = (_PADDING[d.choice(*_PADDING)], width, height, width, height)
    return struct.pack("<5i20x", *fields), height, width, d.ints(1, 4, 4)


@recipe({"MaxPoolingWithArgmax2D": "f32"})
def max_pool_with_argmax(d):
    """The second result is the position of each maximum in its window, plus 0.1."""
    options, height, width, (batch, rows, columns, depth) = _tiles(d)
    x = d.input((batch, rows * height, columns * width, depth))
    windows = d.value(x).reshape(batch, rows, height, columns, width, depth)
    windows = windows.transpose(0, 1, 3, 5, 2, 4).reshape(batch, rows, columns, depth, -1)
    return d.define([x], [windows.max(-1), np.float32(windows.argmax(-1) + 0.1)], options)


@recipe({"MaxUnpooling2D": "f32"})
def max_unpool(d):
    options, height, width, shape = _tiles(d)
    x, positions = d.input(shape), d.feed(d.rng.integers(0, height * width, shape) + 0.1)
    chosen = d.value(positions).astype(int)[..., None] == np.arange(height * width)
    windows = (d.value(x)[..., None] * chosen).reshape(*shape, height, width)
    result = windows.transpose(0, 1, 4, 2, 5, 3).reshape(shape[0], shape[1] * height, -1, shape[3])
    return d.define([x, positions], [result], options)


def _field(number, payload):
    """A short, length-delimited field of a protocol buffer."""
    return bytes([number << 3 | 2, len(payload)]) + payload


def _type_attribute(name, data_type):
    return _field(5, _field(1, name) + _field(2, bytes([6 << 3, data_type])))


@recipe({"FlexTranspose": "f32 i32"})
def flex_transpose(d):
    x = d.source(1, 6)
    order = d.sample(len(x.shape), len(x.shape))
    data_types = {"f32": 1, "i32": 3}
    node = _field(1, b"Transpose") + _field(2, b"Transpose") + _field(3, b"") * 2
    node += _type_attribute(b"T", data_types[d.type]) + _type_attribute(b"Tperm", data_types["i32"])
    options = bytes(flexbuffers.Dumps(["Transpose", node.decode()]))
    return d.define([x, indices(order)], [d.value(x).transpose(order)], options)
