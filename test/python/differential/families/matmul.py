"""Fully connected layers and batched matrix products."""

from tflite_builder import Quantization

from ..reference import Rejected
from ..registry import QUANTIZED, recipe
from .conversion import sparse_weights
from .parameters import bias, bias_options, symmetric, weights


@recipe({"FULLY_CONNECTED": f"f32 {QUANTIZED}"}, chains=True)
@recipe({"FULLY_CONNECTED": "f32"}, "hybrid")
@recipe({"FULLY_CONNECTED": "f32"}, "hybrid_int4")
@recipe({"FULLY_CONNECTED": "f32"}, "sparse")
@recipe({"FULLY_CONNECTED": "qi8 qi16"}, "int4")
@recipe({"FULLY_CONNECTED": "qi16"}, "int32_bias")
def fully_connected(d):
    x = d.source(1, 5, (*d.shape(0, 3), d.int(1, 40)))
    keep = d.flip()
    # Without keep_num_dims, the rows may be any regrouping of the input.
    depth = x.shape[-1] * (x.shape[-2] if len(x.shape) > 1 and not keep and d.flip(0.3) else 1)
    units = d.choice(d.int(1, 6), d.int(7, 35))
    shape = (units, depth)
    matrix = sparse_weights(d, shape) if d.variant == "sparse" else weights(d, shape, 0)
    return d.op(
        [x, matrix, bias(d, x, matrix, units)],
        fused_activation_function=d.activation(),
        keep_num_dims=keep,
        asymmetric_quantize_inputs=d.flip(),
        **bias_options(d),
    )


@recipe({"FULLY_CONNECTED": "qi8"}, "weight_zero_point")
def fully_connected_with_weight_zero_point(d):
    x = d.input((d.int(1, 5), d.int(1, 30)))
    matrix = d.operand((d.int(1, 9), x.shape[1]))
    return d.op([x, matrix, bias(d, x, matrix, matrix.shape[0])], keep_num_dims=False)


@recipe({"FULLY_CONNECTED": "qu8"}, "to_int16")
def widening_fully_connected(d):
    x = d.input((d.int(1, 5), d.int(1, 30)))
    matrix = weights(d, (d.int(1, 9), x.shape[1]), 0)
    inputs = [x, matrix, bias(d, x, matrix, matrix.shape[0], False)]
    return d.op(inputs, d.result("qi16"), keep_num_dims=False)


@recipe({"BATCH_MATMUL": "f32 qi8 qi16"}, chains=True)
@recipe({"BATCH_MATMUL": "f32"}, "hybrid")
@recipe({"BATCH_MATMUL": "qi8"}, "to_int32")
def batch_matmul(d):
    def quantization():
        # For an int32 result, LiteRT ignores zero points.
        return d.quantization(zero_point=0 if d.variant == "to_int32" else None)

    shape = (*d.ints(1, 3, d.int(0, 3)), d.int(1, 12), d.int(1, 20))
    x = d.source(2, 5, shape, quantization=quantization())
    adj_x, adj_y = d.flip(0.3), d.flip(0.3)
    matrix = (x.shape[-2 if adj_x else -1], d.int(1, 20))
    shape = (*d.broadcastable(x.shape[:-2]), *(matrix[::-1] if adj_y else matrix))
    if adj_x and len(x.shape) > 2 and x.shape[-3] > 1 and shape[-3:-2] == (1,):
        raise Rejected("LiteRT merges this batch into the rows, though they are transposed")
    y = symmetric(d, shape) if d.variant == "hybrid" else d.operand(shape, None, quantization())
    result = d.result()
    if d.variant == "to_int32":
        result = d.result("i32")
        scale = x.quantization.scales[0] * y.quantization.scales[0]
        result.quantization = Quantization.per_tensor(scale)
    return d.op([x, y], result, adj_x=adj_x, adj_y=adj_y, asymmetric_quantize_inputs=d.flip())
