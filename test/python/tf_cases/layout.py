"""Operators that make, move, pick or reduce elements."""

import numpy as np

from .case import case, const

F32, I32, I64 = np.float32, np.int32, np.int64


def _makers(x):
    yield case("Shape", [x], lambda x: I64(x.shape))
    yield case("ShapeN", [x, x[0]], lambda *xs: [I32(x.shape) for x in xs])
    yield case("Size", [x], lambda x: x.size)
    yield case("Rank", [x], np.ndim)
    yield case("Fill", [[2, 3], x[0, 0, 0, ...]], np.full)
    yield case("Empty", [[2, 3]], lambda shape: np.zeros(shape, F32), init=True)
    yield case("Range", [7, -2, -3], lambda *bounds: I32(np.arange(*bounds)))
    yield case("LinSpace", [x[0, 0, 0, ...], 5.0, 4], np.linspace)
    yield case("InvertPermutation", [[2, 0, 1]], lambda order: I32(np.argsort(order)))
    yield case("BroadcastArgs", [[2, 1], [3]], lambda *_: [I32([2, 3])])


def _movers(x):
    yield case("Reshape", [x, const(I64([4, -1]))], np.reshape)
    yield case("Squeeze", [x[:1, :, :1].copy()], np.squeeze)
    yield case("ExpandDims", [x, -2], lambda x, _: x[:, :, None])
    yield case("Transpose", [x, const(I64([2, 0, 1]))], np.transpose)
    yield case("Reverse", [x, [True, False, True]], lambda x, _: x[::-1, :, ::-1])
    yield case("ReverseV2", [x, [-2]], lambda x, _: x[:, ::-1])
    yield case("Roll", [x, [-1, 6, 2], [1, -1, 0]], lambda x, *_: np.roll(x, (-1, 6), (1, 2)))
    yield case("Concat", [1, x, x * 2], lambda axis, *xs: np.concatenate(xs, axis))
    yield case("ConcatV2", [x, x * 2, -1], lambda a, b, axis: np.concatenate([a, b], axis))
    yield case("Pack", [x, x * 2], lambda *xs: np.stack(xs, -1), axis=-1)
    yield case("Unpack", [x], list, num=2)
    yield case("Split", [-1, x], lambda axis, x: np.split(x, 2, axis), num_split=2)
    yield case(
        "SplitV", [x, const(I64([1, -1])), 1], lambda x, *_: np.split(x, [1], 1), num_split=2
    )
    yield case("Tile", [x, [1, 2, 1]], np.tile)
    yield case("BroadcastTo", [x[0, 0], [2, 4]], np.broadcast_to)
    amounts = [[0, 1], [2, 0], [1, 1]]
    yield case("Pad", [x, amounts], np.pad)
    yield case("PadV2", [x, amounts, 7.0], lambda x, n, v: np.pad(x, n, constant_values=v))
    yield case("MirrorPad", [x, amounts], lambda x, n: np.pad(x, n, "reflect"), mode="REFLECT")
    yield case("Slice", [x, I32([1, 0, 2]), [1, 2, 2]], lambda x, *_: x[1:, :2, 2:])

    image = x.reshape(1, 4, 2, 3)
    yield case(
        "DepthToSpace",
        [image],
        lambda x: x.reshape(1, 2, 2, 2, 3).transpose(0, 3, 1, 4, 2).reshape(1, 1, 4, 6),
        block_size=2,
        data_format="NCHW",
    )
    blocks = image.reshape(2, 2, 1, 2, 3).transpose(1, 3, 0, 2, 4)
    yield case(
        "SpaceToDepth",
        [image],
        lambda _: blocks.transpose(2, 3, 0, 1, 4).reshape(1, 2, 1, 12),
        block_size=2,
    )
    batch, none = blocks.reshape(4, 2, 1, 3), [[0, 0], [0, 0]]
    yield case("SpaceToBatch", [image, none], lambda *_: batch, block_size=2)
    yield case("BatchToSpace", [batch, none], lambda *_: image, block_size=2)


def _strided_slices(x):
    for key, begin, end, strides, masks in [
        (np.s_[..., ::-2], [0, 0], [0, 0], [1, -2], {"ellipsis": 1, "begin": 2, "end": 2}),
        (
            np.s_[-1, None, 1:],
            [-1, 0, 1],
            [0, 0, 0],
            [1] * 3,
            {"shrink_axis": 1, "new_axis": 2, "end": 4},
        ),
        (
            np.s_[None, ..., 2, :3],
            [0, 0, 2, 9],
            [0, 0, 3, 3],
            [1] * 4,
            {"new_axis": 1, "ellipsis": 2, "shrink_axis": 4, "begin": 8},
        ),
        (np.s_[1], [1], [2], [1], {"begin": 1, "shrink_axis": 1}),
        (np.s_[1:], const(I64([1])), const(I64([2**63 - 1])), const(I64([1])), {}),
    ]:
        masks = {f"{name}_mask": bits for name, bits in masks.items()}
        yield case("StridedSlice", [x, begin, end, strides], lambda x, *_, key=key: x[key], **masks)


def _updated(update, x, indices, values):
    x = x.copy()
    for index, value in zip(indices, values, strict=True):
        x[*index] = update(x[*index], value)
    return x


def _with_diagonal(x, diagonal, *_):
    x = x.copy()
    x[..., range(3), range(3)] = diagonal
    return x


def _indexing(x):
    indices = I32([[1, 2], [0, 0], [1, 2]])
    yield case("Gather", [x, I64([1, 1, 0])], lambda x, i: x[i])
    yield case(
        "GatherV2",
        [x, indices[:2], -1],
        lambda x, i, _: np.take_along_axis(x, i[:, None], 2),
        batch_dims=-1,
    )
    yield case("GatherNd", [x, I64(indices)], lambda x, i: x[*i.T])
    yield case(
        "OneHot",
        [I32([2, -1, 0]), 3, 5, 1],
        lambda i, *_: I32(np.where(np.arange(3)[:, None] == i, 5, 1)),
        axis=0,
    )
    rows = x[0] * 3
    yield case(
        "ScatterNd", [indices, rows, [2, 3, 4]], lambda i, v, _: _updated(np.add, x * 0, i, v)
    )
    for name, f in {"Add": np.add, "Sub": np.subtract, "Update": lambda _, new: new}.items():
        yield case(f"TensorScatter{name}", [x, indices, rows], lambda *xs, f=f: _updated(f, *xs))
    yield case("MatrixBandPart", [x, 1, 0], lambda x, *_: np.triu(np.tril(x), -1))
    yield case("MatrixBandPart", [x, -1, 1], lambda x, *_: np.tril(x, 1))
    # A band this large is not a constant.
    wide = np.arange(3 << 19, dtype=np.float32).reshape(3, -1)
    yield case("MatrixBandPart", [wide, 1, 2], lambda x, *_: np.triu(np.tril(x, 2), -1))
    yield case("MatrixBandPart", [wide, -1, -1], lambda x, *_: x)
    diagonal = x[:, :, 0] * 2
    yield case("MatrixDiag", [diagonal], lambda d: _with_diagonal(np.zeros((2, 3, 3)), d))
    yield case(
        "MatrixDiagV3", [diagonal, 0, -1, 4, 9.0], lambda d, *_: _with_diagonal(x * 0 + 9, d)
    )
    yield case("MatrixDiagPartV3", [x, 0, 0.0], lambda x, *_: x.diagonal(0, 1, 2))
    yield case("MatrixSetDiagV3", [x, diagonal, 0], _with_diagonal)
    yield case("Bucketize", [x], lambda x: I32(np.digitize(x, [-1, 0.5])), boundaries=[-1.0, 0.5])
    yield case(
        "UnsortedSegmentSum", [rows, I64([1, 0, 1]), 2], lambda v, *_: np.stack([v[1], v[0] + v[2]])
    )


def _reductions(x):
    for name, f in {
        "Max": np.max,
        "Mean": np.mean,
        "Min": np.min,
        "Prod": np.prod,
        "Sum": np.sum,
    }.items():
        yield case(
            name,
            [x, const(I64([-1, 0]))],
            lambda x, _, f=f: f(x, (0, 2), keepdims=True),
            keep_dims=True,
        )
    yield case("Sum", [x, const(I32([]))], lambda x, _: x)
    yield case("Mean", [I32(x * 9), 1], lambda x, _: I32(x.mean(1)))
    yield case("All", [x > -1, 1], lambda x, _: x.all(1))
    yield case("Any", [x > 1, 1], lambda x, _: x.any(1))
    yield case("ArgMax", [x, const(I64(-1))], lambda x, _: x.argmax(-1))
    yield case("ArgMin", [x, 0], lambda x, _: I32(x.argmin(0)))
    yield case(
        "Cumsum",
        [x, 1],
        lambda x, _: x.sum(1, keepdims=True) - x.cumsum(1),
        exclusive=True,
        reverse=True,
    )
    yield case("EuclideanNorm", [x, 1], lambda x, _: np.linalg.norm(x, axis=1))
    for name, side in {"LowerBound": "left", "UpperBound": "right"}.items():
        operands = [I32([[1, 3, 3, 7]]), I32([[3, 0, 9]])]
        yield case(name, operands, lambda a, v, side=side: I32(a[0].searchsorted(v, side)))
    yield case("L2Loss", [x], lambda x: (x * x).sum() / 2)
    yield case("TopKV2", [x, 2], lambda x, _: [-np.sort(-x)[..., :2], I32(np.argsort(-x)[..., :2])])
    yield case("Softmax", [x], lambda x: np.exp(x) / np.exp(x).sum(-1, keepdims=True))
    yield case("LogSoftmax", [x], lambda x: x - np.log(np.exp(x).sum(-1, keepdims=True)))
    ramp = np.uint8([0, 200]).reshape(1, 1, 2, 1)
    window = {"ksize": [1, 1, 2, 1], "strides": [1] * 4, "padding": "VALID"}
    yield case("MaxPool", [ramp], lambda x: x.max(keepdims=True), **window)
    yield case(
        "ResizeBilinear",
        [ramp, [1, 4]],
        lambda *_: F32([0, 50, 150, 200]).reshape(1, 1, 4, 1),
        half_pixel_centers=True,
    )
    yield case(
        "ResizeNearestNeighbor", [ramp, [1, 3]], lambda x, _: x[:, :, [0, 1, 1]], align_corners=True
    )


def draw(rng):
    x = F32(rng.uniform(-2, 2, (2, 3, 4)))
    for family in (_makers, _movers, _strided_slices, _indexing, _reductions):
        yield from family(x)
