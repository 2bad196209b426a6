"""What the converter promises for each recipe. The test checks it; the support table shows it.

An integer result that is not listed must be identical to LiteRT's.
"""

from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(frozen=True)
class Bound:
    reason: str
    absolute: float = 0
    # A share of the magnitude that magnitudes.py gives.
    relative: float = 0


@dataclass(frozen=True)
class Refusal:
    # Words of the converter's error.
    reason: str


IDENTICAL = Bound("")
FLOAT_BOUNDS = {
    "f32": Bound("sums are reordered, and maths libraries differ", relative=1e-5),
    "f16": Bound("two steps of f16", relative=2e-3),
}

# These only move or choose elements, so their float results are identical too.
_MOVES = """
    ABS BATCH_TO_SPACE_ND BITCAST BROADCAST_TO CAST CEIL CONCATENATION DEPTH_TO_SPACE DILATE
    DYNAMIC_UPDATE_SLICE EXPAND_DIMS FILL FLOOR FlexTranspose GATHER GATHER_ND HASHTABLE_LOOKUP IMAG
    MATRIX_DIAG MATRIX_SET_DIAG MAXIMUM MAX_POOL_2D MINIMUM MIRROR_PAD NEG ONE_HOT PACK PAD PADV2
    REAL REDUCE_MAX REDUCE_MIN RELU RELU6 RELU_0_TO_1 RELU_N1_TO_1 RESHAPE RESIZE_NEAREST_NEIGHBOR
    REVERSE_SEQUENCE REVERSE_V2 ROUND SELECT SELECT_V2 SIGN SLICE SPACE_TO_BATCH_ND SPACE_TO_DEPTH
    SPARSE_TO_DENSE SPLIT SPLIT_V SQUEEZE STABLEHLO_ABS STABLEHLO_BROADCAST_IN_DIM STABLEHLO_CLAMP
    STABLEHLO_CONCATENATE STABLEHLO_DYNAMIC_SLICE STABLEHLO_DYNAMIC_UPDATE_SLICE STABLEHLO_FLOOR
    STABLEHLO_GATHER STABLEHLO_IOTA STABLEHLO_MAXIMUM STABLEHLO_MINIMUM STABLEHLO_NEGATE
    STABLEHLO_PAD STABLEHLO_RESHAPE STABLEHLO_SELECT STABLEHLO_SLICE STABLEHLO_SORT
    STABLEHLO_TRANSPOSE STRIDED_SLICE TILE TOPK_V2 TRANSPOSE UNPACK ZEROS_LIKE
"""

# The keys are globs of recipes' names.
_PROMISES = {
    "ATAN2.f32": Bound("The arctangent comes from a table of 513 int16 entries", absolute=1e-4),
    "DEQUANTIZE.*": IDENTICAL,
    "CALL.* CONCAT_EMBEDDINGS.* DELEGATE.* STABLEHLO_CUSTOM_CALL.*": Refusal(
        "LiteRT does not define what it computes"
    ),
    "HASHTABLE.* HASHTABLE_[FIS]*": Refusal("TOSA has no elements of type !tf_type.resource"),
    "SKIP_GRAM.*": Refusal("TOSA has no elements of type !tf_type.string"),
    "LSH_PROJECTION.*": Refusal("it needs a 64-bit hash of its input's bytes"),
    "MULTINOMIAL.* RANDOM_* STABLEHLO_RNG_*": Refusal("TOSA has no random numbers"),
    "UNIQUE.* WHERE.*": Refusal("the shape of its result depends on its input's values"),
}


# What the option `approximate` changes. docs/numerics.md has the same table.
_APPROXIMATE = {
    "ADD.q* SUB.q* RESIZE_BILINEAR.*u8* RESIZE_BILINEAR.*i16*": Bound("", absolute=1),
    "LOGISTIC.qi16": Bound("", absolute=2),
    "TANH.qi16": Bound("", absolute=4),
    "*LSTM.q[iu]8*": Bound("", absolute=4),
    "*LSTM.qi16*": Bound("", absolute=128),
}


def promise(recipe, approximate=False):
    """The recipe's own Bound or Refusal, or None."""
    for globs, promised in (_PROMISES | (_APPROXIMATE if approximate else {})).items():
        if any(fnmatchcase(recipe.name, glob) for glob in globs.split()):
            return promised
    return IDENTICAL if recipe.operator in _MOVES.split() else None
