"""Fully connected layers and batched matrix products."""

import numpy as np
from tflite_builder import Operator, Quantization, constant

from ..reference import Rejected, evaluate_in_float
from ..registry import QUANTIZED, recipe
from .conversion import sparse_weights
from .parameters import bias, bias_options, blockwise, symmetric, weights


@recipe({"FULLY_CONNECTED": f"f32 {QUANTIZED}"}, chains=True)
@recipe({"FULLY_CONNECTED": "f32"}, "hybrid")
@recipe({"FULLY_CONNECTED": "f32"}, "hybrid_int4")
@recipe({"FULLY_CONNECTED": "f32"}, "hybrid_int2")
@recipe({"FULLY_CONNECTED": "f32"}, "hybrid_uint8")
@recipe({"FULLY_CONNECTED": "qi8 qi16"}, "int2")
@recipe({"FULLY_CONNECTED": "qi16"}, "int16_weights")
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


@recipe({"FULLY_CONNECTED": QUANTIZED}, "many_rows")
def fully_connected_on_many_rows(d):
    """So many sums that some lie next to a tie. Scales in a simple ratio put them on one."""
    x = d.input((2000, d.int(1, 4)))
    matrix = weights(d, (d.int(1, 12), x.shape[1]), 0)
    result = d.result()
    if d.flip(0.3):
        product = x.quantization.scales[0] * max(matrix.quantization.scales)
        scale = product * d.choice(6, 10, 64, 100)
        result.quantization = Quantization.per_tensor(scale, x.quantization.zero_points[0])
    return d.op([x, matrix, bias(d, x, matrix, matrix.shape[0])], result, keep_num_dims=False)


@recipe({"FULLY_CONNECTED": "f32"}, "tanh")
def hybrid_fully_connected_with_tanh(d):
    """The hybrid kernel applies it. The float one would not."""
    x = d.input((d.int(1, 5), d.int(1, 30)), between=(-1, 1))
    inputs = [x, symmetric(d, (d.int(1, 9), x.shape[1]), largest=0.3), None]
    layer = Operator(d.operator, inputs, [d.result()], {"fused_activation_function": "TANH"})
    [sums] = evaluate_in_float(layer, d.values, fused_activation_function="NONE")
    [hybrid] = d.reference.evaluate(layer, d.values)
    assert np.allclose(hybrid, np.tanh(sums), atol=30 * 0.3 / 254)
    d.graph.operators.append(layer)
    d.record(layer.outputs, [np.tanh(sums)])
    return layer.outputs


@recipe({"FULLY_CONNECTED": "f32"}, "blockwise")
def blockwise_fully_connected(d):
    """LiteRT has no reference kernel for this, so the result is that of float weights."""
    x = d.input((d.int(1, 5), 32 * d.int(1, 3)))
    matrix, real = blockwise(d, (d.int(1, 9), x.shape[1]))
    result = d.op([x, constant(real), bias(d, x, matrix, len(real))], keep_num_dims=False)
    d.graph.operators[-1].inputs[1] = matrix
    return result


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
@recipe({"BATCH_MATMUL": "qi16"}, "by_int8")
def batch_matmul(d):
    # With two batch dimensions, LiteRT's hybrid kernel takes the scales of the wrong rows.
    batch_rank = 1 if d.variant == "hybrid" else 3
    shape = (*d.ints(1, 3, d.int(0, batch_rank)), d.int(1, 12), d.int(1, 20))
    x = d.source(2, 5, shape)
    adj_x, adj_y = d.flip(0.3), d.flip(0.3)
    matrix = (x.shape[-2 if adj_x else -1], d.int(1, 20))
    shape = (*d.broadcastable(x.shape[:-2])[-batch_rank:], *(matrix[::-1] if adj_y else matrix))
    if adj_x and len(x.shape) > 2 and x.shape[-3] > 1 and shape[-3:-2] == (1,):
        raise Rejected("LiteRT merges this batch into the rows, though they are transposed")
    if d.variant in ("hybrid", "by_int8"):
        y = symmetric(d, shape, constant_chance=1 if d.variant == "hybrid" else 0.5)
    else:
        y = d.operand(shape)
    result = d.result()
    if d.variant == "to_int32":
        result = d.result("i32")
        scale = x.quantization.scales[0] * y.quantization.scales[0]
        result.quantization = Quantization.per_tensor(scale)
    return d.op([x, y], result, adj_x=adj_x, adj_y=adj_y, asymmetric_quantize_inputs=d.flip())


@recipe({"BATCH_MATMUL": "qi8 qi16"}, "per_channel")
def batch_matmul_per_channel(d):
    """No reference kernel reads more than one scale, so each column is a product of its own."""
    x, adj_y = d.input((*d.ints(1, 3, d.int(1, 2)), d.int(1, 20))), d.flip()
    rows = symmetric(d, (d.int(2, 5), x.shape[-1]), axis=0, largest=0.5)
    result, columns = d.result(), []
    result.quantization = Quantization.per_tensor(x.quantization.scales[0] * d.real(0.5, 3))
    for row, scale in zip(rows.data, rows.quantization.scales, strict=True):
        y = constant(row[:, None], "i8", Quantization.per_tensor(scale))
        columns += d.reference.evaluate(Operator(d.operator, [x, y], [result]), d.values)
    scales = Quantization.per_channel(rows.quantization.scales, 0 if adj_y else 1)
    y = constant(rows.data if adj_y else rows.data.T, "i8", scales)
    d.record([result], [np.concatenate(columns, -1)])
    return d.graph.op(d.operator, [x, y], result, adj_y=adj_y)
