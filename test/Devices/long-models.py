# RUN: %python %s

"""A long model is tried in parts. Each operator gets the verdict that it gets in a short one."""

import json
import subprocess

from tflite_builder import Graph, Quantization, Tensor, build, constant, serialize


def model(rounds):
    """1,024 is no multiple of a round's operators, so parts would end inside rounds."""
    graph = Graph()
    x = graph.input("f32", (2, 3))
    for _ in range(rounds):
        # These two fold, and tosa-fp could not run the second if they did not.
        shape = graph.op("SHAPE", [x], Tensor("i32", (2,)), out_type="INT32")
        shape = graph.op("MAXIMUM", [shape, constant([1], "i32")], shape.like())
        q = graph.op("QUANTIZE", [x], Tensor("i8", (2, 3), Quantization.per_tensor(0.5)))
        q = graph.op("TANH", [q], q.like())
        graph.op("CAST", [x], Tensor("f64", (2, 3)))  # Unused.
        x = graph.op("DEQUANTIZE", [q], x.like())
        x = graph.op("RESHAPE", [x, shape], x.like())
    graph.outputs = [graph.op("Unknown", [x], x.like())]
    return serialize(build(graph))


def unsupported(rounds):
    command = ["tosa-opt", "--tfl-check-target=target=tosa-fp report=-"]
    done = subprocess.run(command, input=model(rounds), capture_output=True)
    return [(op["operator"], op["reason"]) for op in json.loads(done.stdout)["unsupported"]]


*each_round, last = unsupported(1)
names = {name for name, _ in each_round}
assert "TANH" in names and not names & {"MAXIMUM", "CAST"} and last[0] == "Unknown", names
assert unsupported(1200) == each_round * 1200 + [last]
