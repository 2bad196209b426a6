"""Runs a .tflite model in LiteRT, whose reference kernels define the right result."""

from collections.abc import Sequence

from ai_edge_litert.interpreter import Interpreter, OpResolverType
from tflite_builder import Array


def run_litert(
    model: bytes, inputs: Sequence[Array], steps: int = 1, optimized: bool = False
) -> list[Array]:
    """The results of the last of `steps` calls on the same inputs, with state kept.

    `optimized` selects LiteRT's default kernels, without XNNPACK, for the operators that the
    reference set lacks. Raises ValueError or RuntimeError if LiteRT rejects the model.
    """
    interpreter = Interpreter(
        model_content=model,
        experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        if optimized
        else OpResolverType.BUILTIN_REF,
    )
    interpreter.allocate_tensors()
    indices = [detail["index"] for detail in interpreter.get_input_details()]
    for _ in range(steps):
        for index, values in zip(indices, inputs, strict=True):
            interpreter.set_tensor(index, values)
        interpreter.invoke()
    return [interpreter.get_tensor(detail["index"]) for detail in interpreter.get_output_details()]
