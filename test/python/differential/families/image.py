"""Pooling and resizing."""

from ..draw import indices
from ..registry import QUANTIZED, recipe
from .convolution import image


@recipe({"AVERAGE_POOL_2D MAX_POOL_2D": f"f32 {QUANTIZED}", "L2_POOL_2D": "f32"}, chains=True)
def pool(d):
    x = image(d)
    height, width = d.choice(x.shape[1:3], *[d.ints(1, 5, 2)] * 5)
    return d.op(
        [x],
        x.like(),
        padding=d.choice("SAME", "VALID"),
        stride_h=d.int(1, 3),
        stride_w=d.int(1, 3),
        filter_height=height,
        filter_width=width,
        fused_activation_function=d.activation(),
    )


@recipe({"RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR": f"f32 {QUANTIZED}"}, chains=True)
def resize(d):
    x = image(d, channels=d.int(1, 3))
    size = [d.choice(n * d.int(1, 4), d.int(1, n), d.int(1, 30)) for n in x.shape[1:3]]
    return d.op(
        [x, indices(size)], x.like(), align_corners=d.flip(0.4), half_pixel_centers=d.flip(0.5)
    )
