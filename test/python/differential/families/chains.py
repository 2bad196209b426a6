"""Several operators in a row, where folding, fusion and the handling of uint8 meet."""

import functools

from ..draw import indices, kind_of
from ..promises import IDENTICAL, promise
from ..reference import Rejected
from ..registry import QUANTIZED, RECIPES, recipe

_REPEATS = 4


@functools.cache
def _links(kind):
    """The recipes that can follow a tensor of this kind."""
    recipes = [r for r in RECIPES.values() if r.chains and r.kind == kind]
    return [r for r in recipes if promise(r) in (None, IDENTICAL)]


def _follow(d, link, x):
    """Applies a recipe to `x`. Returns its first result, or `x` if LiteRT rejects it."""
    inputs, operators = len(d.graph.inputs), len(d.graph.operators)
    d.begin(link)
    d.pending = x
    try:
        results = link.function(d)
    except Rejected:
        del d.graph.inputs[inputs:], d.graph.operators[operators:]
        return x
    return results[0] if isinstance(results, list) else results


def chain(d):
    x = d.input(d.shape(2, 4))
    outputs = []
    for _ in range(d.int(2, 6)):
        if d.flip(0.15):
            outputs.append(x)
        if links := _links(kind_of(x)):
            x = _follow(d, d.choice(*links), x)
    if len(d.graph.operators) < 2:
        raise Rejected("not a chain")
    return list(dict.fromkeys([*outputs, x]))


# Each copy of the recipe adds a chain to every round of draws.
for copy in range(_REPEATS):
    recipe({"chain": f"f32 {QUANTIZED} i32"}, str(copy))(chain)


_LAYERS = [
    "CONV_2D",
    "DEPTHWISE_CONV_2D",
    "AVERAGE_POOL_2D",
    "MAX_POOL_2D",
    "RELU",
    "TANH",
    "LEAKY_RELU",
]


@recipe({"chain": f"f32 {QUANTIZED}"}, "dynamic_batch")
def dynamic_batch(d):
    """A classifier that is stored with a batch of 1, marked unknown, and run on a larger one."""
    kind = d.kind
    x = d.input((d.int(2, 4), *d.ints(3, 9, 2), d.int(1, 4)))
    for _ in range(d.int(1, 3)):
        x = _follow(d, RECIPES[f"{d.choice(*_LAYERS)}.{kind}"], x)
        if d.flip(0.3):
            [x] = d.add("MUL", [x, d.choice(x, d.operand(x.shape[-1:]))], [d.result()])
    if d.flip():
        [x] = d.add("MEAN", [x, indices([1, 2])], [d.result()], keep_dims=d.flip())
    else:
        [x] = d.add("RESHAPE", [x, indices([-1, d.values[x][0].size])], [x.like()])
    x = _follow(d, RECIPES[f"SOFTMAX.{kind}"], x)
    results = [tensor for operator in d.graph.operators for tensor in operator.outputs]
    for tensor in [d.graph.inputs[0], *results]:
        tensor.shape_signature = (-1, *tensor.shape[1:])
        tensor.shape = (1, *tensor.shape[1:])
    return x
