"""Convolutions: plain, grouped, depthwise, transposed and 3-D."""

import struct

from ..draw import indices
from ..registry import QUANTIZED, recipe
from .parameters import bias, bias_options, weights


def image(d, spatial=2, channels=None):
    """A batch of images, channels last."""
    channels = channels or d.choice(d.int(1, 4), d.int(1, 4), d.int(5, 20))
    shape = (d.choice(1, 1, 2, 3), *d.ints(1, 11 if spatial == 2 else 6, spatial), channels)
    return d.source(spatial + 2, spatial + 2, shape)


def _filter_count(d):
    return d.choice(d.int(1, 5), d.int(1, 5), d.int(6, 35))


def _window(d, axes, dilated=True, sizes=None):
    """A kernel's size, and the options that slide it along the named axes, of these sizes."""
    options = {"padding": d.choice("SAME", "VALID"), "fused_activation_function": d.activation()}
    kernel = d.choice([1] * len(axes), *[d.ints(1, 4, len(axes))] * 4)
    for i, axis in enumerate(axes):
        options[f"stride_{axis}"] = d.choice(1, 1, 2, 2, 3)
        if dilated:
            dilation = options[f"dilation_{axis}_factor"] = d.choice(1, 1, 1, 2, 3)
            if sizes and options["padding"] == "VALID":
                kernel[i] = min(kernel[i], (sizes[i] - 1) // dilation + 1)
    return kernel, options


@recipe({"CONV_2D": f"f32 {QUANTIZED}"}, chains=True)
@recipe({"CONV_2D": f"f32 {QUANTIZED}"}, "grouped")
@recipe({"CONV_2D": "f32"}, "hybrid")
@recipe({"CONV_2D": "f32"}, "hybrid_int4")
@recipe({"CONV_2D": "f32"}, "hybrid_uint8")
@recipe({"CONV_2D": "qi8 qi16"}, "int4")
@recipe({"CONV_2D": "qi16"}, "int32_bias")
def conv_2d(d):
    groups = d.int(2, 4) if d.variant == "grouped" else 1
    x = image(d, channels=groups * d.int(1, 3) if groups > 1 else None)
    kernel, options = _window(d, "hw", sizes=x.shape[1:])
    count = groups * d.int(1, 3) if groups > 1 else _filter_count(d)
    filters = weights(d, (count, *kernel, x.shape[3] // groups), 0)
    return d.op([x, filters, bias(d, x, filters, count, False)], **options, **bias_options(d))


@recipe({"DEPTHWISE_CONV_2D": f"f32 {QUANTIZED}"}, chains=True)
@recipe({"DEPTHWISE_CONV_2D": "f32"}, "hybrid")
@recipe({"DEPTHWISE_CONV_2D": "qi8"}, "int4")
def depthwise_conv_2d(d):
    x = image(d)
    kernel, options = _window(d, "hw", sizes=x.shape[1:])
    multiplier = d.choice(1, 1, 2, 3)
    count = x.shape[3] * multiplier
    filters = weights(d, (1, *kernel, count), 3)
    # Some files leave it 0, since most of LiteRT's kernels take it from the shapes.
    needed = d.type == "i16" or d.variant == "hybrid"
    options["depth_multiplier"] = multiplier if needed or d.flip(0.7) else 0
    return d.op([x, filters, bias(d, x, filters, count, False)], **options)


@recipe({"CONV_2D DEPTHWISE_CONV_2D": "f32 qi8 qu8"}, "wide")
def wide_conv_2d(d):
    """A kernel, a dilation or a stride that is past TOSA's level."""
    x = d.input((1, 1, d.int(19_000, 22_000), 2))
    taps, dilation, stride = d.choice((9000, 1, 3000), (3, d.int(4000, 9000), 50), (3, 1, 8500))
    depthwise = d.operator != "CONV_2D"
    filters = weights(d, (1 if depthwise else 2, 1, taps, 2), 3 if depthwise else 0)
    options = {"stride_h": 1, "stride_w": stride, "dilation_w_factor": dilation}
    options |= {"padding": d.choice("SAME", "VALID")} | (
        {"depth_multiplier": 1} if depthwise else {}
    )
    return d.op([x, filters, bias(d, x, filters, 2, False)], **options)


@recipe({"CONV_3D": "f32"}, chains=True)
def conv_3d(d):
    x = image(d, 3)
    kernel, options = _window(d, "dhw", sizes=x.shape[1:])
    count = d.int(1, 5)
    filters = weights(d, (*kernel, x.shape[4], count), 4)
    return d.op([x, filters, bias(d, x, filters, count)], **options)


def _transposed_size(d, x, kernel, options, axes):
    """A size that the forward convolution would turn into that of `x`."""
    sizes = []
    for size, taps, axis in zip(x.shape[1:-1], kernel, axes, strict=True):
        stride = options[f"stride_{axis}"]
        extent = (taps - 1) * options.get(f"dilation_{axis}_factor", 1) + 1
        remainder = d.choice(0, d.int(0, stride - 1))
        if options["padding"] == "SAME":
            sizes.append(size * stride - remainder)
        else:
            sizes.append((size - 1) * stride + extent + remainder)
    return sizes


@recipe({"TRANSPOSE_CONV": f"f32 {QUANTIZED}"}, chains=True)
@recipe({"TRANSPOSE_CONV": "f32"}, "hybrid")
@recipe({"TRANSPOSE_CONV": "qi16"}, "int32_bias")
def transpose_conv(d):
    x = image(d)
    kernel, options = _window(d, "hw", dilated=False)
    count = d.int(1, 6)
    filters = weights(d, (count, *kernel, x.shape[3]), 0)
    shape = indices([x.shape[0], *_transposed_size(d, x, kernel, options, "hw"), count])
    offsets = bias(d, x, filters, count)
    inputs = [shape, filters, x] + ([offsets] if offsets else [])
    return d.op(inputs, **options, **bias_options(d))


@recipe({"CONV_3D_TRANSPOSE": "f32"})
def conv_3d_transpose(d):
    x = image(d, 3, d.int(1, 4))
    kernel, options = _window(d, "dhw")
    count = d.int(1, 3)
    filters = weights(d, (*kernel, count, x.shape[4]), 3)
    shape = indices([x.shape[0], *_transposed_size(d, x, kernel, options, "dhw"), count])
    offsets = bias(d, x, filters, count)
    return d.op([shape, filters, x] + ([offsets] if offsets else []), **options)


@recipe({"Convolution2DTransposeBias": "f32"})
def mediapipe_transpose_conv(d):
    """LiteRT has no kernel for this, so the result is that of the same TRANSPOSE_CONV."""
    x = image(d)
    strides = d.ints(1, 3, 2)
    kernel = [stride + d.int(0, 2) for stride in strides]
    options = {"padding": d.choice("SAME", "VALID"), "stride_h": strides[0], "stride_w": strides[1]}
    count = d.int(1, 6)
    filters = weights(d, (count, *kernel, x.shape[3]), 0)
    offsets = bias(d, x, filters, count, False)
    sizes = [
        (size - 1) * stride + (taps if options["padding"] == "VALID" else (size - 1) % stride + 1)
        for size, stride, taps in zip(x.shape[1:3], strides, kernel, strict=True)
    ]
    shape = indices([x.shape[0], *sizes, count])
    results = d.add("TRANSPOSE_CONV", [shape, filters, x, offsets], [d.result()], **options)
    padding = {"SAME": 1, "VALID": 2}[options["padding"]]
    d.substitute([x, filters, offsets], struct.pack("<3i", padding, strides[1], strides[0]))
    return results
