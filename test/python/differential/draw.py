"""What a recipe draws with: random shapes, values and quantization, and operators on them.

Each operator is run in LiteRT as it is added. That gives its results' shapes and values, so a
recipe states neither, and the next operator of a chain can be fitted to them.
"""

import math
from dataclasses import dataclass

import numpy as np
from litert_oracle import LITERT_1_2
from tflite_builder import TYPES, Graph, Operator, Quantization, Tensor, constant, limits

from .magnitudes import largest, magnitudes, sum_magnitudes, sums_products
from .reference import Reference, Rejected, evaluate_in_float
from .twists import apply_twist

MAX_ELEMENTS = 600
_MAX_RANK = 6
# Marks a result whose quantization is to be chosen from the values that it takes.
_TO_FIT = Quantization((), ())
# LiteRT's hybrid kernels round activations to 8 bits, and a recurrent one feeds that error back.
# A draw is kept if it agrees this well with the float kernel, as a share of its largest value.
_RECURRENT_AGREEMENT = 0.1
_EXTREME_CHANCE = 0.15


@dataclass(frozen=True)
class Setting:
    # The pipeline's option, which says whose results are expected.
    kernels: str = LITERT_1_2
    # A key of twists.TWISTS.
    twist: str | None = None
    # The pipeline's target, and further options for it.
    target: str | None = None
    options: str = ""

    @property
    def is_draft(self):
        """Whether int64 keeps its whole range, and shapes are computed."""
        return "tosa-version=1.1-draft" in self.options.split()


def element_type(kind):
    return kind.removeprefix("q")


def kind_of(tensor):
    return ("q" if tensor.quantization else "") + tensor.type


def indices(values, index_type="i32"):
    """A constant of axes, sizes or positions."""
    return constant(values, index_type)


def _reject_high_rank(rank, stored_type):
    if rank + stored_type.startswith("c") > _MAX_RANK:
        raise Rejected("a tensor has more dimensions than TOSA allows")


class Draw:
    def __init__(self, rng, recipe, setting, tally):
        self.rng = rng
        self.recipe = recipe
        self.setting = setting
        self.reference = Reference(setting.kernels)
        self.tally = tally
        self.graph = Graph()
        # The values of the graph's inputs and of the operators' results.
        self.values = {}
        # In a chain, the result that the next recipe must take as its source.
        self.pending = None
        # Scales are many orders of magnitude apart, and zero points lie anywhere.
        self.extreme = self.flip(_EXTREME_CHANCE)

    def follow(self, recipe):
        """Adds the recipe's operators. Counts that by its name, and why it is dropped or None."""
        self.operator = recipe.operator
        self.kind = recipe.kind
        self.variant = recipe.variant
        self.type = element_type(recipe.kind)
        self.quantized = recipe.kind.startswith("q")
        try:
            results = recipe.function(self)
        except Rejected as rejection:
            self.tally[recipe.name, str(rejection)] += 1
            raise
        self.tally[recipe.name, None] += 1
        return results

    # Numbers and shapes. Ranges include both ends.

    def int(self, low, high):
        return int(self.rng.integers(low, high + 1))

    def ints(self, low, high, count):
        return [self.int(low, high) for _ in range(count)]

    def real(self, low, high):
        return float(np.float32(self.rng.uniform(low, high)))

    def log_real(self, low, high):
        return math.exp(self.real(math.log(low), math.log(high)))

    def flip(self, chance=0.5):
        return bool(self.rng.random() < chance)

    def choice(self, *options):
        return options[self.int(0, len(options) - 1)]

    def sample(self, size, count):
        """`count` different numbers below `size`, in random order."""
        return self.rng.permutation(size)[:count].tolist()

    def shape(self, low=0, high=5):
        shape = self.ints(1, 5, self.int(low, high))
        if shape and self.flip(0.3):
            shape[self.int(0, len(shape) - 1)] = self.int(6, 35)
        while math.prod(shape) > MAX_ELEMENTS:
            axis = self.int(0, len(shape) - 1)
            shape[axis] = (shape[axis] + 1) // 2
        return tuple(shape)

    def broadcastable(self, shape):
        """A shape that broadcasts with `shape`, in either direction."""
        if self.flip(0.3):
            return tuple(shape)
        other = [self.int(1, 3) if size == 1 else self.choice(size, size, 1) for size in shape]
        if len(shape) < 5 and self.flip(0.15):
            return (self.int(1, 3), *other)
        return tuple(other[self.choice(0, self.int(0, len(shape))) :])

    def factors(self, count, rank):
        """A shape of the given rank with `count` elements."""
        shape = [1] * rank
        for prime in range(2, count + 1):
            while count % prime == 0:
                shape[self.int(0, rank - 1)] *= prime
                count //= prime
            if count == 1:
                break
        return tuple(shape)

    def spell(self, axis, rank):
        """The axis, counted from either end."""
        return self.choice(axis, axis, axis - rank)

    def axis(self, rank):
        return self.spell(self.int(0, rank - 1), rank)

    def index_type(self):
        return self.choice("i32", "i32", "i64")

    def activation(self):
        return self.choice("NONE", "NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1")

    # Quantization and values.

    def _scale(self, scale):
        """Now and then a power of two, which makes ties in rounding common."""
        if self.extreme and self.flip():
            scale *= self.choice(self.log_real(1e-2, 1e2), self.log_real(1e-6, 1e4))
        return 2.0 ** round(math.log2(scale)) if self.flip(0.2) else scale

    def quantization(self, kind=None, zero_point=None):
        kind = kind or self.kind
        if not kind.startswith("q"):
            return None
        low, high = limits(element_type(kind))
        if zero_point is None:
            anywhere = self.int(low, high)
            eight_bit = self.choice(low, high, (low + high + 1) // 2, *[anywhere] * 5)
            zero_point = eight_bit if high - low == 255 else 0
        scale = self._scale(self.log_real(0.5, 30) / (high - low))
        return Quantization.per_tensor(scale, zero_point)

    def _fit(self, stored_type, real):
        """Quantization that roughly covers `real`, so that a few values saturate."""
        real = real[np.isfinite(real)]
        least, most = float(real.min(initial=0)), float(real.max(initial=0))
        low, high = limits(stored_type)
        if stored_type not in ("i8", "u8"):
            most = max(most, -least)
            least = -most
        span = max(most - least, 0.01)
        zero_point = round(low - least / span * (high - low)) if high - low == 255 else 0
        if self.extreme and high - low == 255:
            zero_point = self.choice(zero_point, low, high, self.int(low, high))
        scale = self._scale(span * self.log_real(0.7, 2) / (high - low))
        return Quantization.per_tensor(scale, zero_point)

    def _limits(self, stored_type):
        """TOSA 1.0 holds 64-bit integers in 32 bits."""
        is_wide = self.setting.is_draft and stored_type == "i64"
        return limits(stored_type if is_wide else stored_type.replace("64", "32"))

    def array(self, shape, kind=None, between=None, extreme=False):
        """Random stored values. Plain integers are small unless `extreme` allows any."""
        kind = kind or self.kind
        stored_type = element_type(kind)
        dtype = np.dtype(TYPES[stored_type][1])
        if dtype.kind == "b":
            values = self.rng.random(shape) < self.choice(0.1, 0.5, 0.5, 0.9)
        elif dtype.kind == "c":
            values = self.array(shape, "f32") + 1j * self.array(shape, "f32")
        elif dtype.kind == "f" and between:
            values = self.rng.uniform(*between, shape)
        elif dtype.kind == "f":
            values = self.rng.normal(0, 2, shape)
            # Halves make ties, equal elements and zeros.
            values = np.round(values * 2) / 2 + 0.0 if self.flip(0.25) else values
        else:
            low, high = self._limits(stored_type)
            if between is None and not (kind.startswith("q") or (extreme and self.flip())):
                # Products of two wide numbers, and long sums, still fit.
                size = self.choice(5, 1000) if high < 2**32 else self.choice(5, 2**31, 2**31)
                between = (-size, size)
            if between:
                low, high = max(low, between[0]), min(high, between[1])
            values = self.rng.integers(low, high, shape, endpoint=True)
            values = np.where(self.rng.random(shape) < 0.04, self.choice(low, high), values)
        return np.asarray(values, dtype)

    # Tensors.

    def feed(self, values, kind=None, quantization=None, constant_chance=0.0):
        """A tensor with these values: an input of the model or, by chance, a constant."""
        kind = kind or self.kind
        _reject_high_rank(np.ndim(values), kind)
        quantization = quantization or self.quantization(kind)
        tensor = constant(values, element_type(kind), quantization)
        if not self.flip(constant_chance):
            self.values[tensor], tensor.data = tensor.data, None
            self.graph.inputs.append(tensor)
        return tensor

    def input(self, shape, kind=None, quantization=None, constant_chance=0.0, **options):
        return self.feed(self.array(shape, kind, **options), kind, quantization, constant_chance)

    def operand(self, shape, kind=None, quantization=None, **options):
        """An input or a constant."""
        return self.input(shape, kind, quantization, 0.4, **options)

    def positions(self, values, index_type=None):
        """Indices, as an input or a constant."""
        return self.feed(values, index_type or self.index_type(), constant_chance=0.4)

    def source(self, low=0, high=5, shape=None, **options):
        """The main operand, of rank `low` to `high`: a new input, or the chain's last result."""
        if self.pending is None:
            shape = self.shape(low, high) if shape is None else shape
            # A constant source leaves the operator to the converter's folding.
            return self.input(shape, constant_chance=0.05, **options)
        tensor, self.pending = self.pending, None
        if low <= len(tensor.shape) <= high:
            return tensor
        shape = self.factors(math.prod(tensor.shape), self.int(max(low, 1), high))
        return self.add("RESHAPE", [tensor, indices(shape)], [tensor.like()])[0]

    def result(self, kind=None):
        """A result whose quantization, if it has one, will be fitted to its values."""
        kind = kind or self.kind
        return Tensor(element_type(kind), (), _TO_FIT if kind.startswith("q") else None)

    # Operators.

    def op(self, inputs, output=None, /, **options):
        """Adds the recipe's operator, with one result."""
        return self.add(self.operator, inputs, [output or self.result()], **options)[0]

    def add(self, name, inputs, outputs, /, **options):
        return self.append(Operator(name, inputs, outputs, options))

    def append(self, operator):
        fits = any(tensor.quantization is _TO_FIT for tensor in operator.outputs)
        if fits:
            reals = evaluate_in_float(operator, self.values)
            for tensor, real in zip(operator.outputs, reals, strict=True):
                tensor.quantization = self._fit(tensor.type, real)
        apply_twist(self, operator)
        results = self.reference.evaluate(operator, self.values)
        if fits and self.extreme:
            self._reject_overflow(operator)
        if self.variant.startswith("hybrid"):
            results = self._float_results(operator, results)
        self.record(operator.outputs, results)
        self.graph.operators.append(operator)
        return operator.outputs

    def evaluate_whole(self, outputs):
        """Runs the whole graph, whose operators cannot run one at a time."""
        self.graph.outputs = outputs
        self.record(outputs, self.reference.evaluate_graph(self.graph, self.values))
        return outputs

    def define(self, inputs, results, custom_options=b"", /, **options):
        """Adds the recipe's operator, for which LiteRT has no kernel, with the given results."""
        outputs = [constant(values).like() for values in results]
        self.record(outputs, [np.asarray(values) for values in results])
        self.graph.operators.append(
            Operator(self.operator, inputs, outputs, options, custom_options)
        )
        return outputs

    def value(self, tensor):
        return self.values.get(tensor, tensor.data)

    def substitute(self, inputs, custom_options):
        """Replaces the last operator by the recipe's custom one, which must give the same."""
        outputs = self.graph.operators[-1].outputs
        self.graph.operators[-1] = Operator(self.operator, inputs, outputs, {}, custom_options)

    def magnitude(self, result):
        """What the rounding errors of a float result are a share of."""
        if result.type[0] not in "fc":
            return 0
        steps = [t for step in self.graph.operators for t in step.outputs if t.type[0] in "fc"]
        if self.recipe.operator == "chain":
            return largest([self.values[tensor] for tensor in [result, *steps]])
        if steps == [result] and len(self.graph.operators) == 1:
            return magnitudes(self.graph.operators[0], result, self.values)
        return largest([self.values[result]])

    def _reject_overflow(self, operator):
        [real] = evaluate_in_float(operator, self.values, fused_activation_function="NONE")
        steps = real[np.isfinite(real)] / operator.outputs[0].quantization.scales[0]
        if np.abs(steps).max(initial=0) > 2**29:
            raise Rejected("LiteRT overflows: a result needs more than 32 bits before it saturates")

    def _float_results(self, operator, hybrid_results):
        """The float kernel's results, which the hybrid kernel's must bear out."""
        results = evaluate_in_float(operator, self.values)
        errors = [np.abs(a - b) for a, b in zip(hybrid_results, results, strict=True)]
        if not sums_products(operator):
            limit = _RECURRENT_AGREEMENT * (largest(results) - 1)
            if not all(np.all(error <= limit) for error in errors):
                raise Rejected("the error of LiteRT's 8-bit activations has built up")
            return results
        data = 2 if operator.name == "TRANSPOSE_CONV" else 0

        def one_step(position, real):
            """An input that is off by one step, the filter, and the rounding of the bias."""
            if position == data:
                return np.full_like(real, np.abs(real).max() / 127)
            return np.abs(real) * (1 if position == 1 else 1e-5)

        allowed = sum_magnitudes(operator, self.values, one_step)
        assert np.all(errors[0] <= allowed), "rounding its input does not explain LiteRT's result"
        return results

    def record(self, tensors, results):
        for tensor, values in zip(tensors, results, strict=True):
            if not 0 < values.size <= 1 << 16:
                raise Rejected("a result is empty or very large")
            _reject_high_rank(values.ndim, tensor.type)
            if tensor.type in ("i64", "u64"):
                low, high = self._limits(tensor.type)
                if values.min() < low or values.max() > high:
                    raise Rejected("a result needs 64 bits")
            tensor.shape = values.shape
            self.values[tensor] = values
