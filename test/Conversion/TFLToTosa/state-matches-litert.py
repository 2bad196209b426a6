# RUN: rm -rf %t && mkdir %t && %python %s %t
"""State lasts from step to step and from one signature to another, as it does in LiteRT."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from differential import families  # noqa: F401 (registers the recipes)
from differential.case import draw_cases
from differential.registry import RECIPES
from strict_tosa import validate
from tflite_builder import Graph, Operator, Tensor, build, constant, serialize

folder = Path(sys.argv[1])
rng = np.random.default_rng(0)


def load(model):
    (folder / "model.tflite").write_bytes(model)
    return Interpreter(
        model_content=model, experimental_op_resolver_type=OpResolverType.BUILTIN_REF
    )


def stream(file, steps, *flags):
    np.save(folder / "input.npy", steps)
    command = ["tosa-run", folder / file, "--stream", "-O0", f"--input={folder}/input.npy"]
    subprocess.run([*command, f"--output-dir={folder}", *flags], check=True)
    return np.load(folder / "output0.npy")


def check_stream(recipe):
    [case] = draw_cases([(RECIPES[recipe], 1)])
    interpreter = load(serialize(build(case.graph)))
    interpreter.allocate_tensors()
    steps = rng.integers(-128, 128, (12, *case.inputs[0].shape), np.int8)
    expected = []
    for step in steps:
        interpreter.set_tensor(interpreter.get_input_details()[0]["index"], step)
        interpreter.invoke()
        expected.append(interpreter.get_tensor(interpreter.get_output_details()[0]["index"]))
    np.testing.assert_array_equal(stream("model.tflite", steps), expected)


def handle(graph):
    return graph.op("VAR_HANDLE", [], Tensor("resource", ()), shared_name="total")


def signature(name, operator, initializer):
    """Combines the variable with its input, and keeps and returns the result."""
    graph = Graph(name)
    x = graph.input("i32", (2,), name="x")
    graph.operators.append(Operator("CALL_ONCE", [], [], {"init_subgraph_index": initializer}))
    total = handle(graph)
    old = graph.op("READ_VARIABLE", [total], Tensor("i32", (2,)))
    graph.outputs = [graph.op(operator, [old, x], Tensor("i32", (2,), name="y"))]
    graph.operators.append(Operator("ASSIGN_VARIABLE", [total, *graph.outputs], []))
    return graph


CALLER = """
func.func @both(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = call @add(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %1 = call @scale(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
}
"""


def check_signatures(computes):
    initializer = Graph("initializer")
    start = constant(np.array([70000, -3], np.int32), "i32")
    if computes:
        # What reads a variable is not folded.
        initializer.operators.append(Operator("ASSIGN_VARIABLE", [handle(initializer), start], []))
        read = initializer.op("READ_VARIABLE", [handle(initializer)], start.like())
        start = initializer.op("ADD", [read, read], start.like())
    initializer.operators.append(Operator("ASSIGN_VARIABLE", [handle(initializer), start], []))
    graphs = signature("add", "ADD", initializer), signature("scale", "MUL", initializer)
    model = serialize(build(*graphs, signatures=True))
    steps = rng.choice(np.array([-3, -2, 2, 3], np.int32), (4, 2))

    scale = load(model).get_signature_runner("scale")
    expected = [scale(x=x)["y"] for x in steps]
    np.testing.assert_array_equal(stream("model.tflite", steps, "--entry=scale"), expected)

    tosa = folder / "tosa.mlir"
    command = ["tosa-opt", folder / "model.tflite", "--tfl-to-tosa-pipeline", "-o", tosa]
    subprocess.run(command, check=True)
    validate(tosa, integer=True)
    assert ("tosa.cond_if" in tosa.read_text()) == computes
    tosa.write_text(tosa.read_text().rstrip().removesuffix("}") + CALLER)
    interpreter = load(model)
    runners = [interpreter.get_signature_runner(graph.name) for graph in graphs]
    expected = [[runner(x=x)["y"] for runner in runners][-1] for x in steps]
    np.testing.assert_array_equal(stream("tosa.mlir", steps, "--entry=both"), expected)


check_stream("SVDF.qi8")
check_stream("UNIDIRECTIONAL_SEQUENCE_LSTM.qi8")
check_signatures(computes=False)
check_signatures(computes=True)
