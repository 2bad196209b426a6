"""How far a result may be from LiteRT's. An integer result that is not listed must be identical."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bound:
    reason: str
    absolute: float = 0
    # A share of 1 + the largest magnitude in the result.
    relative: float = 0


FLOAT_BOUNDS = {
    "f32": Bound("sums are reordered, and maths libraries differ", relative=1e-5),
    "f16": Bound("two steps of f16", relative=2e-3),
}

_BOUNDS = {
    ("ATAN2", "f32"): Bound("atan comes from a table of 513 int16 entries", absolute=1e-4),
    ("RESIZE_BILINEAR", "qu8"): Bound("LiteRT interpolates uint8 in float", absolute=1),
}


def stated_bound(recipe):
    """The recipe's own bound, or None."""
    return _BOUNDS.get((recipe.operator, recipe.kind))
