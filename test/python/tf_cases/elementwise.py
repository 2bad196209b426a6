"""Operators on each element, with the values at which a naive formula goes wrong."""

import math

import numpy as np

from .case import case

F32 = np.float32


def _selu(x):
    return 1.0507009873554805 * np.where(x < 0, 1.6732632423543772 * np.expm1(x), x)


_OF_ANY_FLOAT = {
    "Abs": np.abs, "Atan": np.arctan, "Ceil": np.ceil, "Cos": np.cos, "Cosh": np.cosh,
    "Elu": lambda x: np.where(x < 0, np.expm1(x), x),
    "Erf": np.vectorize(math.erf), "Erfc": np.vectorize(math.erfc), "Exp": np.exp,
    "Floor": np.floor, "Inv": np.reciprocal, "LeakyRelu": lambda x: np.maximum(x, 0.2 * x),
    "Neg": np.negative, "OnesLike": np.ones_like, "Relu": lambda x: np.maximum(x, 0),
    "Relu6": lambda x: np.clip(x, 0, 6), "Rint": np.rint, "Selu": _selu,
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)), "Sign": np.sign, "Sin": np.sin,
    "Softsign": lambda x: x / (1 + np.abs(x)), "Square": np.square, "Tan": np.tan,
    "Tanh": np.tanh, "ZerosLike": np.zeros_like,
}  # fmt: skip
_OF_A_FRACTION = {
    "Acos": np.arccos, "Asin": np.arcsin, "Log": np.log, "Rsqrt": lambda x: x**-0.5,
    "Sqrt": np.sqrt,
}  # fmt: skip
_PRECISE_NEAR_ZERO = {"Atanh": np.arctanh, "Expm1": np.expm1, "Log1p": np.log1p, "Sinh": np.sinh}
_OF_TWO_NUMBERS = {
    "Add": np.add, "Equal": np.equal, "FloorDiv": np.floor_divide, "FloorMod": np.mod,
    "Greater": np.greater, "GreaterEqual": np.greater_equal, "Less": np.less,
    "LessEqual": np.less_equal, "Maximum": np.maximum, "Minimum": np.minimum, "Mod": np.fmod,
    "Mul": np.multiply, "NotEqual": np.not_equal,
    "SquaredDifference": lambda a, b: (a - b) ** 2, "Sub": np.subtract,
    "TruncateDiv": lambda a, b: np.trunc(a / b).astype(a.dtype),
}  # fmt: skip
_BITWISE = {"BitwiseAnd": np.bitwise_and, "BitwiseOr": np.bitwise_or, "BitwiseXor": np.bitwise_xor}


def _floats(rng):
    x, fractions = F32(rng.uniform(-3, 3, 9)), F32(rng.uniform(0.05, 0.95, 9))
    tiny = F32([1e-9, -3e-8, 2e-7])
    yield from (case(name, [x], f) for name, f in _OF_ANY_FLOAT.items())
    yield from (case(name, [fractions], f) for name, f in _OF_A_FRACTION.items())
    for name, f in _PRECISE_NEAR_ZERO.items():
        yield from (case(name, [values], f) for values in (fractions * 2 - 1, tiny))
    yield case("Asinh", [F32([-3e30, -5e3, 0, 2, 90])], np.arcsinh)
    yield case("Asinh", [tiny], np.arcsinh)
    yield case("Acosh", [F32([0.5, 1, 1.001, 7, 1e30])], np.arccosh)
    yield case("Log1p", [F32([-1, np.inf, 3e38])], np.log1p)
    for values in (F32([-2, 0, 3, 200]), F32([-20, -21])):
        yield case("Softplus", [values], lambda x: np.logaddexp(x, 0))
    yield case("Round", [F32([-2.5, -0.5, 0.5, 1.5, 2.4])], np.rint)
    special = F32([1, np.nan, np.inf, -np.inf])
    yield case("Sign", [special], np.sign)
    divisors = F32(range(1, 100))
    yield case("TruncateDiv", [divisors * -4, divisors], lambda a, _: a * 0 - 4)
    for name, f in {"IsNan": np.isnan, "IsInf": np.isinf, "IsFinite": np.isfinite}.items():
        yield case(name, [special], f)

    a, b = F32([0, 2, np.inf, 3]), F32([0, 4, 0, 0.5])
    yield case("DivNoNan", [a, b], lambda a, b: np.where(b == 0, 0, a / b))
    yield case("MulNoNan", [a, b], lambda a, b: np.where(b == 0, 0, a * b))
    yield case("Xdivy", [a, b], lambda a, b: np.where(a == 0, 0, a / b))
    yield case("Xlog1py", [b, -b / 8 - (b == 0)], lambda a, b: np.where(a == 0, 0, a * np.log1p(b)))
    yield case("Xlogy", [a, b], lambda a, b: np.where(a == 0, 0, a * np.log(b)))
    yield case("ApproximateEqual", [a, b], lambda a, b: abs(a - b) < 2.25, tolerance=2.25)
    yield case("Atan2", [x[:, None].copy(), x - 1], np.arctan2)
    yield case("Pow", [fractions, x], np.power)
    yield case("ClipByValue", [x, -1.0, 2.0], np.clip)
    yield case("AddN", [x], lambda x: x)
    yield case("Cast", [x * 3], lambda x: x.astype(np.int32))
    yield case("Cast", [a], lambda x: x != 0)
    rows = np.array([True, False, True])
    square = x.reshape(3, 3)
    yield case("Select", [rows, square, -square], lambda c, a, b: np.where(c[:, None], a, b))
    yield case("SelectV2", [rows, square, 1.0], np.where)


def _integers(rng):
    a, b = np.int32(rng.integers(-20, 20, (3, 4))), np.int32([3, -7, 2, -1])
    for name, f in _OF_TWO_NUMBERS.items():
        yield case(name, [a, b], f)
        yield case(name, [F32(a) + F32(0.25), F32(b) * F32(1.5)], f)
    yield case("Div", [a, b], _OF_TWO_NUMBERS["TruncateDiv"])
    yield from (case(name, [a], _OF_ANY_FLOAT[name]) for name in ("Relu", "Relu6"))
    for kind in (np.int8, np.uint8, np.int16, np.int32):
        limits = np.iinfo(kind)
        x = rng.integers(limits.min, limits.max, (2, 5), kind)
        yield from (case(name, [x, x[0, ::-1].copy()], f) for name, f in _BITWISE.items())
        yield case("Invert", [x], np.invert)
        # TensorFlow limits a shift to the width of the type.
        amounts = np.array([0, 3, limits.bits - 1, limits.bits + 2, -1]).astype(kind)
        for name, f in {"LeftShift": np.left_shift, "RightShift": np.right_shift}.items():
            yield case(name, [x, amounts], lambda x, n, f=f: f(x, n.clip(0, 8 * n.itemsize - 1)))


def draw(rng):
    yield from _floats(rng)
    yield from _integers(rng)
