"""The Fourier transform and complex values."""

from ..draw import indices
from ..registry import recipe


@recipe({"RFFT2D": "f32"})
def rfft2d(d):
    lengths = [2 ** d.int(0, 3), 2 ** d.int(1, 5)]
    # The input is cropped or padded to the lengths.
    sizes = [d.choice(n, n, d.int(1, n + 3)) for n in lengths]
    return d.op([d.input((*d.ints(1, 3, d.int(0, 2)), *sizes)), indices(lengths)], d.result("c64"))


@recipe({"COMPLEX_ABS IMAG REAL": "c64"})
def part(d):
    return d.op([d.source(0, 4)], d.result("f32"))
