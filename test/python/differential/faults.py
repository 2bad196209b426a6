"""Where a runtime runs an operator without a word, and computes something else.

Such a kernel counts as missing. docs/runtimes.md lists them for users.
"""

from flatbuffers import flexbuffers
from litert_oracle import LITERT_1_2, LITERT_2_4, MICRO

# LiteRT's reference set lacks these, or computes the last wrongly.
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


def needs_optimized(runtime, operator):
    """Whether LiteRT's default kernel stands in for its reference one."""
    quantized_sum = operator.name == "SUM" and operator.outputs[0].quantization
    return bool(operator.name in _OPTIMIZED_ONLY or (quantized_sum and runtime == LITERT_1_2))


def _is_per_channel(tensor):
    return bool(tensor.quantization) and len(tensor.quantization.scales) > 1


def _is_faulty_in_micro(operator, first):
    if any(tensor.sparsity for tensor in operator.tensors()):
        return True
    match operator.name:
        case "DEPTHWISE_CONV_2D":
            return operator.options["depth_multiplier"] == 0
        case "DEQUANTIZE" | "EMBEDDING_LOOKUP" | "QUANTIZE":
            return any(map(_is_per_channel, operator.tensors()))
        case "GREATER":
            return first.type == "i16"
        case "MUL":
            is_plain = not first.quantization
            return first.type == "i16" and (is_plain or operator.outputs[0].type != "i16")
        case "SPACE_TO_BATCH_ND":
            return bool(first.quantization)
        case "TFLite_Detection_PostProcess":
            return flexbuffers.Loads(operator.custom_options)["max_classes_per_detection"] > 1
        case "UNIDIRECTIONAL_SEQUENCE_LSTM":
            return first.type == "f32" and operator.options["fused_activation_function"] != "TANH"
        case "TRANSPOSE_CONV":
            return "quantized_bias_type" in operator.options
    return False


def is_faulty(runtime, operator):
    first = operator.inputs[0] if operator.inputs else None
    if any(tensor.blocks for tensor in operator.tensors()):
        return runtime != LITERT_2_4
    if operator.name in ("EQUAL", "NOT_EQUAL") and runtime == LITERT_2_4:
        return first.type == "i16" and not all(t.quantization for t in operator.inputs)
    if operator.name == "PADV2" and runtime == LITERT_1_2:
        return operator.inputs[2].quantization != operator.outputs[0].quantization
    if operator.name == "SUM" and runtime == LITERT_1_2:
        return first.type == "i16"
    return runtime == MICRO and _is_faulty_in_micro(operator, first)
