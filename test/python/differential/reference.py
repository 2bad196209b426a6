"""Works out what a graph should give, with the runtimes."""

import contextlib
import re
from dataclasses import replace

import numpy as np
from litert_oracle import LITERT_1_2, LITERT_2_4, MICRO, ModelRejected, run_litert
from tflite_builder import Graph, Tensor, build, serialize

from .faults import is_faulty, needs_optimized

# Every model is called this many times, so that state shows in the results.
STEPS = 2


class Rejected(Exception):
    """The draw is dropped for this reason, and drawn again."""


def _summarize(message):
    """A runtime's complaint without what differs from draw to draw."""
    message = re.sub(r"Node number.*|\S*/|\(.*?\)", "", message.strip().partition("\n")[0])
    return re.sub(r"-?\b\d+(\.\d+)?\b", "N", message)[:100].strip()


class Reference:
    """The results that the option `kernels` promises.

    What the chosen runtime lacks has LiteRT 1.2's results, or else LiteRT 2.4's.
    """

    def __init__(self, kernels):
        self.kernels = kernels
        # The runtimes that have given results.
        self.used = set()

    def run(self, runtime, graph, inputs):
        if any(is_faulty(runtime, operator) for operator in graph.operators):
            raise ModelRejected("its kernel is known to be faulty")
        optimized = any(needs_optimized(runtime, operator) for operator in graph.operators)
        return run_litert(serialize(build(graph)), inputs, STEPS, optimized, runtime)

    def _run_litert(self, graph, inputs):
        order = [LITERT_2_4, LITERT_1_2] if self.kernels == LITERT_2_4 else [LITERT_1_2, LITERT_2_4]
        for runtime in order:
            try:
                return runtime, self.run(runtime, graph, inputs)
            except ModelRejected as error:
                reason = str(error)
        raise Rejected(f"LiteRT rejects it: {_summarize(reason)}")

    def evaluate_graph(self, graph, values):
        """The values of the graph's outputs, given those of its inputs in `values`."""
        inputs = [values[tensor] for tensor in graph.inputs]
        runtime, results = self._run_litert(graph, inputs)
        if self.kernels == MICRO:
            # TFLite Micro takes shapes from the file.
            for tensor, result in zip(graph.outputs, results, strict=True):
                tensor.shape = result.shape
            with contextlib.suppress(ModelRejected):
                runtime, results = MICRO, self.run(MICRO, graph, inputs)
        self.used.add(runtime)
        return results

    def evaluate(self, operator, values):
        """The values of one operator's outputs."""
        inputs = [tensor for tensor in dict.fromkeys(operator.inputs) if tensor in values]
        return self.evaluate_graph(Graph("main", inputs, operator.outputs, [operator]), values)


def _dequantize(operator, tensor, stored):
    quantization = tensor.quantization
    if not quantization:
        return stored
    if operator.outputs[0].type == "f32" and len(operator.inputs) > 1:
        # A hybrid kernel reads its weights as signed and symmetric.
        stored = stored.view(np.int8) if tensor.type == "u8" else stored
        quantization = replace(quantization, zero_points=(0,) * len(quantization.scales))
    return quantization.dequantize(stored)


def evaluate_in_float(operator, values, change=lambda position, real: real, **options):
    """What the operator gives on the real values of its operands, after `change` to each."""
    values = dict(values)

    def real(position, tensor):
        if tensor is None or not (tensor.quantization or tensor.type[0] == "f"):
            return tensor
        result = replace(tensor, type="f32", quantization=None)
        stored = values.get(tensor, tensor.data)
        if stored is not None:
            reals = _dequantize(operator, tensor, stored)
            changed = np.asarray(change(position, reals), np.float32)
            if tensor in values:
                values[result] = changed
            else:
                result.data = changed
        return result

    twin = replace(
        operator,
        inputs=[real(position, tensor) for position, tensor in enumerate(operator.inputs)],
        outputs=[Tensor("f32", tensor.shape) for tensor in operator.outputs],
        options={
            key: options.get(key, value)
            for key, value in operator.options.items()
            if key != "quantized_bias_type"
        },
    )
    return Reference(LITERT_1_2).evaluate(twin, values)
