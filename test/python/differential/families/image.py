"""Pooling and resizing."""

from ..draw import indices
from ..registry import QUANTIZED, recipe
from .convolution import image


@recipe({"AVERAGE_POOL_2D MAX_POOL_2D": f"f32 {QUANTIZED}", "L2_POOL_2D": "f32"}, chains=True)
def pool(d):
    x = image(d)
    height, width = d.choice(x.shape[1:3], *[d.ints(1, 5, 2)] * 5)
    fits = height <= x.shape[1] and width <= x.shape[2]
    return d.op(
        [x],
        x.like(),
        padding=d.choice("SAME", "VALID") if fits else "SAME",
        stride_h=d.int(1, 3),
        stride_w=d.int(1, 3),
        filter_height=height,
        filter_width=width,
        fused_activation_function=d.activation(),
    )


@recipe({"AVERAGE_POOL_2D MAX_POOL_2D": QUANTIZED, "MAX_POOL_2D": "f32"}, "wide")
def wide_pool(d):
    """A window or a stride that is past TOSA's level."""
    x = d.input((1, d.int(1, 2), d.int(17_000, 20_000), d.int(1, 2)))
    width, stride = d.choice((d.int(8193, 17_000), d.int(900, 9000)), (d.int(1, 9), 8500))
    window = {"filter_height": x.shape[1], "filter_width": width, "stride_h": 1, "stride_w": stride}
    return d.op([x], x.like(), padding=d.choice("SAME", "VALID"), **window)


@recipe({"RESIZE_NEAREST_NEIGHBOR": "f16 u16 i32 u32 bool"})
@recipe({"RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR": f"f32 {QUANTIZED}"}, chains=True)
def resize(d):
    x = image(d, channels=d.int(1, 3))
    size = [d.choice(n * d.int(1, 4), d.int(1, n), d.int(1, 30)) for n in x.shape[1:3]]
    corners = d.flip(0.4)
    centers = d.flip() and not (corners and d.operator == "RESIZE_BILINEAR")
    return d.op([x, indices(size)], x.like(), align_corners=corners, half_pixel_centers=centers)
