"""Branches, loops, calls and variables."""

from flatbuffers import flexbuffers
from tflite_builder import Graph, Operator, Tensor, constant

from ..draw import indices
from ..registry import recipe

_KINDS = "f32 f16 qi8 qu8 qi16 i32 i64 bool"


def _function_of(*tensors):
    return Graph(inputs=[tensor.like() for tensor in tensors])


def _constant_like(d, x, between=None):
    return constant(d.array(x.shape[-1:], between=between), x.type, x.quantization)


def _update(d, graph, x, depth):
    """Adds to `graph` something that maps `x` to a tensor of its type, nested up to `depth`."""
    if depth > 0 and d.flip(0.4):
        if d.flip():
            return _loop(d, graph, x, indices(d.int(0, 3)), depth - 1)[1]
        return _branch(d, graph, x, constant(d.flip(), "bool"), depth - 1)
    if d.type == "bool":
        return graph.op("LOGICAL_NOT", [x], x.like())
    other = _constant_like(d, x, None if d.quantized else (-2, 2))
    return graph.op(d.choice("ADD", "SUB", "MAXIMUM"), [x, other], x.like())


def _updating_function(d, x, depth):
    graph = _function_of(x)
    graph.outputs = [_update(d, graph, graph.inputs[0], depth)]
    return graph


def _branch(d, graph, x, condition, depth):
    return graph.op(
        "IF",
        [condition, x],
        x.like(),
        then_subgraph_index=_updating_function(d, x, depth),
        else_subgraph_index=_updating_function(d, x, depth),
    )


def _loop(d, graph, x, count, depth):
    """Updates `x` as often as `count` says, and returns the counter, `x` and the count."""
    carried = [constant(0, "i32"), x, count]
    cond, body = _function_of(*carried), _function_of(*carried)
    cond.outputs = [cond.op("LESS", [cond.inputs[0], cond.inputs[2]], Tensor("bool", ()))]
    step, value, limit = body.inputs
    if depth > 0 and d.flip(0.4):
        is_first = body.op("EQUAL", [step, indices(0)], Tensor("bool", ()))
        value = _branch(d, body, value, is_first, depth - 1)
    following = body.op("ADD", [step, indices(1)], step.like())
    body.outputs = [following, _update(d, body, value, depth), limit]
    results = [tensor.like() for tensor in carried]
    options = {"cond_subgraph_index": cond, "body_subgraph_index": body}
    graph.operators.append(Operator("WHILE", carried, results, options))
    return results


@recipe({"IF": _KINDS})
def branch(d):
    condition = d.input(d.choice((), (1,)), "bool")
    return d.evaluate_whole([_branch(d, d.graph, d.source(0, 4), condition, 2)])


@recipe({"WHILE": _KINDS})
def loop(d):
    count = d.operand((), "i32", between=(0, 5))
    return d.evaluate_whole(_loop(d, d.graph, d.source(0, 4), count, 2)[:2])


@recipe({"STABLEHLO_CASE": _KINDS})
def case(d):
    x = d.source(0, 4)
    branches = [_updating_function(d, x, 0) for _ in range(d.int(1, 4))]
    # An index that is out of range selects the last branch.
    index = d.input((), "i32", between=(-1, len(branches)))
    return d.op([index, x], x.like(), branch_subgraph_indices=branches)


@recipe({"STABLEHLO_COMPOSITE": _KINDS}, chains=True)
def composite(d):
    x = d.source(0, 4)
    body = _updating_function(d, x, 1)
    return d.op(
        [x],
        x.like(),
        name="test.update",
        decomposition_subgraph_index=body,
        composite_attributes=list(flexbuffers.Dumps({})),
    )


@recipe({"VAR_HANDLE READ_VARIABLE ASSIGN_VARIABLE CALL_ONCE": _KINDS})
def variable(d):
    """A variable that starts at a constant or computed value, and takes in each input."""
    x, graph, initializer = d.source(0, 4), d.graph, Graph()
    name = {"container": d.choice("", "shelf"), "shared_name": f"v{d.int(0, 2**60)}"}

    def handle(owner):
        return owner.op("VAR_HANDLE", [], Tensor("resource", ()), **name)

    start = constant(d.array(x.shape), x.type, x.quantization)
    if d.flip(0.3):
        start = _update(d, initializer, start, 1)
    initializer.operators.append(Operator("ASSIGN_VARIABLE", [handle(initializer), start], []))
    graph.operators.append(Operator("CALL_ONCE", [], [], {"init_subgraph_index": initializer}))
    resource = handle(graph)
    old = graph.op("READ_VARIABLE", [resource], x.like())
    new = graph.op("NOT_EQUAL" if d.type == "bool" else "ADD", [old, x], x.like())
    graph.operators.append(Operator("ASSIGN_VARIABLE", [resource, new], []))
    return d.evaluate_whole([old, graph.op("READ_VARIABLE", [resource], x.like())])
