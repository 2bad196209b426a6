"""Works out what a graph should give, with LiteRT."""

from dataclasses import replace

import numpy as np
from litert_oracle import run_litert
from tflite_builder import Graph, Tensor, build, serialize

# Every model is called this many times, so that state shows in the results.
STEPS = 2

# LiteRT's reference set lacks these, or computes them wrongly (the last, and quantized SUM).
_OPTIMIZED_ONLY = {
    "CEIL",
    "CUMSUM",
    "ELU",
    "RFFT2D",
    "ROUND",
    "SEGMENT_SUM",
    "STABLEHLO_AND",
    "STABLEHLO_CASE",
    "STABLEHLO_SHIFT_LEFT",
    "LOCAL_RESPONSE_NORMALIZATION",
}


class Rejected(Exception):
    """The draw is not a model that LiteRT runs, so it is drawn again."""


def _needs_optimized(operator):
    quantized_sum = operator.name == "SUM" and operator.outputs[0].quantization
    return bool(operator.name in _OPTIMIZED_ONLY or quantized_sum)


def evaluate_graph(graph, values):
    """The values of the graph's outputs, given those of its inputs in `values`."""
    model = serialize(build(graph))
    optimized = any(map(_needs_optimized, graph.operators))
    try:
        return run_litert(model, [values[tensor] for tensor in graph.inputs], STEPS, optimized)
    except (RuntimeError, ValueError) as error:
        raise Rejected(str(error)) from None


def evaluate(operator, values):
    """The values of one operator's outputs."""
    inputs = [tensor for tensor in dict.fromkeys(operator.inputs) if tensor in values]
    return evaluate_graph(Graph("main", inputs, operator.outputs, [operator]), values)


def evaluate_in_float(operator, values):
    """What the operator gives with every quantized tensor replaced by its real values."""
    values = dict(values)

    def real(tensor):
        if tensor is None or tensor.quantization is None:
            return tensor
        result = replace(tensor, type="f32", quantization=None)
        if tensor.data is not None:
            result.data = tensor.quantization.dequantize(tensor.data)
        elif tensor in values:
            values[result] = np.asarray(tensor.quantization.dequantize(values[tensor]))
        return result

    twin = replace(
        operator,
        inputs=[real(tensor) for tensor in operator.inputs],
        outputs=[Tensor("f32", tensor.shape) for tensor in operator.outputs],
        options={k: v for k, v in operator.options.items() if k != "quantized_bias_type"},
    )
    return evaluate(twin, values)
