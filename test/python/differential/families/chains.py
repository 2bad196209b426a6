"""Several operators in a row, where folding, fusion and the handling of uint8 meet."""

import functools

from ..draw import indices, kind_of
from ..promises import IDENTICAL, promise
from ..reference import Rejected
from ..registry import QUANTIZED, RECIPES, recipe
from .parameters import bias, weights

_REPEATS = 4


@functools.cache
def _links(kind):
    """The recipes that can follow a tensor of this kind."""
    recipes = [r for r in RECIPES.values() if r.chains and r.kind == kind]
    return [r for r in recipes if promise(r) in (None, IDENTICAL)]


def _follow(d, link, x):
    """Applies a recipe to `x`. Returns its first result, or `x` if LiteRT rejects it."""
    inputs, operators = len(d.graph.inputs), len(d.graph.operators)
    d.pending = x
    try:
        results = d.follow(link)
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


def _same_size_layer(d, x):
    """A layer that keeps the height and width of an image."""
    name = d.choice("CONV_2D", "DEPTHWISE_CONV_2D", "MAX_POOL_2D", "RELU")
    window = {"padding": "SAME", "stride_h": 1, "stride_w": 1}
    depth, size = x.shape[3], d.choice(1, 3)
    if name == "RELU":
        return d.add(name, [x], [d.result()])[0]
    if name == "MAX_POOL_2D":
        return d.add(name, [x], [x.like()], filter_height=size, filter_width=size, **window)[0]
    if name == "CONV_2D":
        filters = weights(d, (depth, size, size, depth), 0)
    else:
        filters, window["depth_multiplier"] = weights(d, (1, size, size, depth), 3), 1
    inputs = [x, filters, bias(d, x, filters, depth, False)]
    return d.add(name, inputs, [d.result()], fused_activation_function=d.activation(), **window)[0]


def _join(d, x, y):
    name = d.choice("ADD", "ADD", "SUB", "MUL", "CONCATENATION")
    if name != "CONCATENATION" and x.shape == y.shape:
        return d.add(name, [x, y], [d.result()], fused_activation_function=d.activation())[0]
    if d.quantized:
        [y] = d.add("QUANTIZE", [y], [x.like()])
    return d.add("CONCATENATION", [x, y], [x.like()], axis=3)[0]


def graph(d):
    """Tensors that have several users, and meet again in residuals and concatenations."""
    d.extreme = False
    tensors = [d.input((d.int(1, 2), *d.ints(2, 8, 2), d.choice(d.int(1, 5), 8, 16)))]
    for _ in range(d.int(2, 4)):
        branch = _same_size_layer(d, tensors[-1])
        if d.flip(0.4):
            branch = _same_size_layer(d, branch)
        tensors += [branch, _join(d, branch, d.choice(tensors[-1], *tensors))]
    return [tensor for tensor in tensors[1:-1] if d.flip(0.2)] + tensors[-1:]


for copy in range(_REPEATS):
    recipe({"chain": f"f32 {QUANTIZED}"}, f"graph{copy}")(graph)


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
