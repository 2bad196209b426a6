# RUN: env PYTHONPATH=%S/Inputs:%root/test/python %python %s %t
"""Runs each lowering on random data, with static and with dynamic shapes, against NumPy.

Arm's reference model then runs the same ops, which checks both that NumPy and --export-tosa.
"""

import math
import sys

import numpy as np
import specification as spec
from program import DTYPES, Program

# Input, weight, result, accumulator and zero points.
FLOAT = "f32", "f32", "f32", "f32", (0, 0)
HALF = "f16", "f16", "f16", "f32", (0, 0)
INT8 = "i8", "i8", "i32", "i32", (-7, 3)
INT16 = "i16", "i8", "i48", "i48", (0, 0)


def convolutions(p):
    def add(op, function, kinds, x_shape, w_shape, channels, constant=True, **window):
        for x_type, w_type, result, accumulator, zps in kinds:
            x, w = p.random(x_type, *x_shape), p.random(w_type, *w_shape)
            bias = p.random(result, channels)
            operands = [
                p.input(x, x_type),
                p.const(w, w_type)
                if constant
                else p.input(w, w_type, static=op == "transpose_conv2d"),
                p.const(bias, result) if constant else p.input(bias, result),
                p.const(zps[:1], x_type),
                p.const(zps[1:], w_type),
            ]
            expected = function(x, w, bias, zps, *window.values())
            p.expect(op, operands, expected, result, acc_type=accumulator, **window)

    plain = dict(pad=(0, 0, 0, 0), stride=(1, 1), dilation=(1, 1))
    odd = dict(pad=(1, 0, 2, 1), stride=(2, 1), dilation=(1, 2))
    add("conv2d", spec.conv, [FLOAT, HALF, INT8, INT16], (2, 6, 5, 3), (4, 3, 2, 3), 4, **odd)
    add("conv2d", spec.conv, [INT8], (2, 6, 5, 3), (4, 3, 2, 3), 1, constant=False, **odd)
    add("conv2d", spec.conv, [FLOAT, INT8], (2, 3, 2, 5), (4, 1, 1, 5), 4, **plain)
    cube = dict(pad=(1, 0, 0, 1, 1, 1), stride=(1, 2, 1), dilation=(2, 1, 1))
    add("conv3d", spec.conv, [FLOAT, INT8], (1, 4, 4, 3, 2), (3, 2, 3, 2, 2), 3, **cube)
    add("depthwise_conv2d", spec.depthwise, [FLOAT, INT16], (2, 6, 5, 3), (3, 2, 3, 1), 3, **odd)
    add(
        "depthwise_conv2d",
        spec.depthwise,
        [INT8],
        (2, 6, 5, 3),
        (3, 2, 3, 2),
        6,
        constant=False,
        **odd,
    )
    add(
        "depthwise_conv2d",
        spec.depthwise,
        [INT8],
        (1, 2, 2, 3),
        (1, 1, 3, 1),
        3,
        **(plain | dict(pad=(1, 1, 1, 1))),
    )
    for kinds, constant, pad, stride in [
        ([FLOAT, INT8, INT16], True, (-1, 2, 0, -1), (2, 3)),
        ([INT8], False, (1, 0, -1, 0), (2, 2)),
        ([FLOAT], True, (0, 0, 0, 0), (1, 1)),
    ]:
        shapes = (2, 3, 4, 2), (3, 3, 2, 2)
        add(
            "transpose_conv2d",
            spec.transpose_conv,
            kinds,
            *shapes,
            3,
            constant,
            out_pad=pad,
            stride=stride,
        )

    for element, result, zps in [
        ("f32", "f32", (0, 0)),
        ("i8", "i32", (5, -9)),
        ("i16", "i48", (0, 0)),
    ]:
        a, b = p.random(element, 2, 3, 9), p.random(element, 2, 9, 4)
        operands = [
            p.input(a, element),
            p.input(b, element),
            *(p.const([zp], element) for zp in zps),
        ]
        p.expect("matmul", operands, (spec.wide(a) - zps[0]) @ (spec.wide(b) - zps[1]), result)


def pools(p):
    for element, accumulator, zps in [
        ("f32", "f32", (0, 0)),
        ("i8", "i32", (11, -20)),
        ("i16", "i32", (0, 0)),
    ]:
        x = p.random(element, 2, 7, 6, 3)
        for pad in [(0, 0, 0, 0), (1, 1, 1, 0)]:
            window = dict(kernel=(3, 2), stride=(2, 1), pad=pad)
            operands = [p.input(x, element), *(p.const([zp], element) for zp in zps)]
            p.expect(
                "avg_pool2d",
                operands,
                spec.avg_pool(x, zps, **window),
                element,
                acc_type=accumulator,
                **window,
            )
    for element in ["f32", "i8", "ui8"]:
        x = p.random(element, 2, 7, 6, 3)
        p.expect("max_pool2d", [p.input(x, element)], spec.max_pool(x, **window), element, **window)


def reductions(p):
    for axis, element in enumerate(["f32", "i32", "ui8"]):
        x = p.random(element, 3, 4, 5)
        value = [p.input(x, element)]
        for op, function in [
            ("max", np.max),
            ("min", np.min),
            ("sum", np.sum),
            ("product", np.prod),
        ]:
            expected = function(x, axis, keepdims=True).astype(x.dtype)
            p.expect(
                f"reduce_{op}",
                value,
                expected,
                element,
                standard=(op, element) != ("product", "i32"),
                axis=axis,
            )
        p.expect("argmax", value, x.argmax(axis), "i32", standard=element == "f32", axis=axis)
    x = p.random("f32", 9, 2) > 0
    p.expect("reduce_all", [p.input(x, "i1")], x.all(1, keepdims=True), "i1", axis=1)
    p.expect("reduce_any", [p.input(x[0], "i1")], x[0].any(keepdims=True), "i1", axis=0)


def resizes(p):
    for mode, element, result in [
        ("BILINEAR", "f32", "f32"),
        ("BILINEAR", "i8", "i32"),
        ("BILINEAR", "i16", "i48"),
        ("NEAREST_NEIGHBOR", "i8", "i8"),
    ]:
        x = p.random(element, 2, 3, 6, 2)
        for geometry in [((4, 2, 3, 5), (-1, 0), (1, 0)), ((5, 3, 6, 4), (-5, 3), (0, 1))]:
            operands = [p.input(x, element), *map(p.shape, geometry)]
            p.expect(
                "resize",
                operands,
                spec.resize(x, *geometry, mode),
                result,
                mode=f"#tosa.resize_mode<{mode}>",
            )


def scalings(p):
    for source, target, zps, multiplier, shift, mode in [
        ("i32", "i8", (0, -3), [1518500250, 1073741825, 2000000001], [44, 43, 45], "DOUBLE"),
        ("i32", "i16", (0, 0), [1073741824], [34], "DOUBLE"),
        ("i8", "i32", (17, 0), [1518500250], [11], "SINGLE"),
        ("i48", "i16", (0, 0), [23170, 16385, 32767], [19, 20, 21], "SINGLE"),
        ("ui8", "i8", (200, -100), [1300000000], [30], "SINGLE"),
        ("i8", "ui8", (-5, 130), [1300000000], [30], "SINGLE"),
        ("ui16", "i16", (32768, 0), [1300000000], [30], "SINGLE"),
    ]:
        x, scale32 = p.random(source, 20, 3), source != "i48"
        scaled = spec.apply_scale(spec.wide(x) - zps[0], multiplier, shift, mode == "DOUBLE")
        operands = [
            p.input(x, source, static=len(shift) > 1),
            p.const(multiplier, "i32" if scale32 else "i16"),
            p.const(shift, "i8"),
            p.const(zps[:1], source),
            p.const(zps[1:], target),
        ]
        p.expect(
            "rescale",
            operands,
            spec.saturate(scaled + zps[1], DTYPES[target]),
            target,
            scale32=scale32,
            per_channel=len(shift) > 1,
            rounding_mode=f"#tosa.rounding_mode<{mode}_ROUND>",
            input_unsigned=source[0] == "u",
            output_unsigned=target[0] == "u",
        )
    for element, result, length in [("i8", "i8", 256), ("i16", "i32", 513)]:
        x, entries = p.random(element, 50), p.random(element, length) // 2
        x[:2] = np.iinfo(x.dtype).min, np.iinfo(x.dtype).max
        p.expect(
            "table",
            [p.input(x, element), p.input(entries, element)],
            spec.table(x, entries),
            result,
        )


def elementwise(p):
    x, y = p.random("f32", 2, 1, 5) * 3, np.abs(p.random("f32", 1, 3, 5)) + np.float32(0.1)
    signed, positive = p.input(x, "f32"), p.input(y, "f32")
    for op in ["abs", "ceil", "cos", "exp", "floor", "sin", "tanh"]:
        p.expect(op, [signed], getattr(np, op)(x), "f32")
    for op, expected in dict(
        log=np.log(y), reciprocal=1 / y, rsqrt=y**-0.5, sigmoid=1 / (1 + np.exp(-y))
    ).items():
        p.expect(op, [positive], expected, "f32")
    p.expect("erf", [signed], np.vectorize(math.erf)(x), "f32")
    p.expect("pow", [positive, signed], y**x, "f32")

    for element in ["f64", "i32", "i64", "ui8"]:
        x, y = p.random(element, 2, 1, 5), p.random(element, 1, 3, 5)
        y[0, 0] = x[0, 0]
        both = [p.input(x, element), p.input(y, element)]
        for op, expected in dict(
            add=x + y, sub=x - y, maximum=np.maximum(x, y), minimum=np.minimum(x, y)
        ).items():
            p.expect(op, both, expected, element)
        for op, expected in dict(equal=x == y, greater=x > y, greater_equal=x >= y).items():
            p.expect(op, both, expected, "i1")
    for op, expected in dict(bitwise_and=x & y, bitwise_or=x | y, bitwise_xor=x ^ y).items():
        p.expect(op, both, expected, "ui8")
    p.expect("bitwise_not", both[:1], ~x, "ui8")
    p.expect("select", [p.input(x > 99, "i1"), *both], np.where(x > 99, x, y), "ui8")
    x, y = x > 127, y > 127
    both = [p.input(x, "i1"), p.input(y, "i1")]
    for op, expected in dict(logical_and=x & y, logical_or=x | y, logical_xor=x ^ y).items():
        p.expect(op, both, expected, "i1")
    p.expect("logical_not", both[:1], ~x, "i1")

    x, y = p.random("i32", 32), p.random("i32", 32) // 1000 | 1
    both, product = [p.input(x, "i32"), p.input(y, "i32")], spec.wide(x) * y
    p.expect("intdiv", both, np.trunc(x / y), "i32")
    p.expect("mul", [*both, p.const([0], "i8")], product.astype(np.int32), "i32")
    p.expect("mul", [*both, p.input(np.int8([5]), "i8", static=True)], (product + 16) >> 5, "i32")
    p.expect("abs", both[:1], np.abs(x), "i32")
    p.expect("clz", both[:1], [32 - int(v).bit_length() for v in x.view(np.uint32)], "i32")
    n = np.arange(32, dtype=np.int32)
    both = [both[0], p.input(n, "i32")]
    p.expect("logical_left_shift", both, x << n, "i32")
    p.expect(
        "logical_right_shift", both, (x.view(np.uint32) >> n.view(np.uint32)).view(np.int32), "i32"
    )
    p.expect("arithmetic_right_shift", both, x >> n, "i32", round=False)
    p.expect("arithmetic_right_shift", both, np.floor(x / 2.0**n + 0.5), "i32", round=True)


def movements(p):
    x, y = p.random("i16", 2, 3, 4), p.random("i16", 2, 5, 4)
    for value in [p.input(x, "i16"), p.const(x, "i16")]:
        for shape in [(6, -1), (2, 3, 2, 2), (4, -1, 3), (24,)]:
            p.expect(
                "reshape",
                [value, p.shape(shape)],
                x.reshape(shape),
                "i16",
                standard=-1 not in shape,
            )
        p.expect("transpose", [value], x.transpose(2, 0, 1), "i16", perms="array<i32: 2, 0, 1>")
        p.expect("reverse", [value], x[:, ::-1], "i16", axis=1)
        p.expect(
            "slice",
            [value, p.shape((0, 1, 1)), p.shape((-1, -1, 2))],
            x[:, 1:, 1:3],
            "i16",
            standard=False,
        )
        p.expect("tile", [value, p.shape((2, 1, 3))], np.tile(x, (2, 1, 3)), "i16")
        padded = np.pad(x, [(0, 1), (0, 0), (2, 3)], constant_values=-9)
        p.expect("pad", [value, p.shape((0, 1, 0, 0, 2, 3)), p.const([-9], "i16")], padded, "i16")
        p.expect(
            "concat", [value, p.input(y, "i16"), value], np.concatenate([x, y, x], 1), "i16", axis=1
        )
    p.expect("reshape", [p.input(x[:1, :1, 0], "i16"), p.shape(())], x[0, 0, 0], "i16")
    p.expect(
        "reshape", [p.input(np.array(x[0, 0, 0]), "i16"), p.shape((1, 1))], x[:1, :1, 0], "i16"
    )

    indices, batch = np.int32([[4, 0, 2], [1, 3, 0]]), np.arange(2)[:, None]
    scattered = y.copy()
    scattered[batch, indices] = x
    for rows in [p.input(indices, "i32"), p.const(indices, "i32")]:
        p.expect("gather", [p.input(y, "i16"), rows], y[batch, indices], "i16")
        p.expect("scatter", [p.input(y, "i16"), rows, p.input(x, "i16")], scattered, "i16")


def transforms(p):
    x, y = p.random("f32", 2, 4, 16), p.random("f32", 2, 4, 16)
    both, z = [p.input(x, "f32"), p.input(y, "f32")], spec.wide(x) + 1j * y
    for op, operands, expected, attributes in [
        ("rfft2d", both[:1], np.fft.rfft2(z.real), {}),
        ("fft2d", both, np.fft.fft2(z), dict(inverse=False)),
        ("fft2d", both, np.fft.ifft2(z, norm="forward"), dict(inverse=True)),
    ]:
        p.expect(op, operands, (expected.real, expected.imag), "f32", **attributes)


for mode in ("static", "dynamic", "reference"):
    program = Program(mode)
    for family in (
        convolutions,
        pools,
        reductions,
        resizes,
        scalings,
        elementwise,
        movements,
        transforms,
    ):
        family(program)
    program.check(f"{sys.argv[1]}/{mode}")
