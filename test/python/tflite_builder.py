"""Builds .tflite models on LiteRT's schema module.

    graph = Graph()
    x = graph.input("f32", (1, 4), name="x")
    ones = constant(np.ones(4, np.float32))
    y = graph.op("ADD", [x, ones], x.like(), fused_activation_function="RELU")
    graph.outputs = [y]
    data = serialize(build(graph))

`build` returns the schema's own objects, which a test may edit before it serializes them.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

# For each element type, its name in the schema and the NumPy type that holds its values.
TYPES: dict[str, tuple[str, type[Any]]] = {
    "bool": ("BOOL", np.bool_),
    "i8": ("INT8", np.int8),
    "i16": ("INT16", np.int16),
    "i32": ("INT32", np.int32),
    "i64": ("INT64", np.int64),
    "u8": ("UINT8", np.uint8),
    "u16": ("UINT16", np.uint16),
    "u32": ("UINT32", np.uint32),
    "u64": ("UINT64", np.uint64),
    "f16": ("FLOAT16", np.float16),
    "f32": ("FLOAT32", np.float32),
    "f64": ("FLOAT64", np.float64),
    "c64": ("COMPLEX64", np.complex64),
    "c128": ("COMPLEX128", np.complex128),
    "i4": ("INT4", np.int8),
    "u4": ("UINT4", np.uint8),
    "i2": ("INT2", np.int8),
    "string": ("STRING", np.bytes_),
    "resource": ("RESOURCE", np.int32),
}
# Several of these share a byte, the first in its lowest bits.
_PACKED_BITS = {"i4": 4, "u4": 4, "i2": 2}


def enum_values(enum: type[Any]) -> dict[str, int]:
    """The names and values of one of the schema's enums."""
    return {name: value for name, value in vars(enum).items() if not name.startswith("_")}


BUILTINS = enum_values(schema.BuiltinOperator)

# The options tables that are not named after their operator.
_IRREGULAR_TABLES = {
    "Conv3DOptions": ["CONV_3D_TRANSPOSE"],
    "DepthwiseConv2DOptions": ["DEPTHWISE_CONV_2D"],
    "L2NormOptions": ["L2_NORMALIZATION"],
    "MaximumMinimumOptions": ["MAXIMUM", "MINIMUM"],
    "Pool2DOptions": ["AVERAGE_POOL_2D", "L2_POOL_2D", "MAX_POOL_2D"],
    "RandomOptions": ["MULTINOMIAL", "RANDOM_STANDARD_NORMAL", "RANDOM_UNIFORM"],
    "ReducerOptions": ["MEAN", "SUM"]
    + [f"REDUCE_{kind}" for kind in ("ALL", "ANY", "MAX", "MIN", "PROD")],
    "SequenceRNNOptions": ["UNIDIRECTIONAL_SEQUENCE_RNN"],
}
_TABLES = enum_values(schema.BuiltinOptions) | enum_values(schema.BuiltinOptions2)

# The name of each builtin's options table, if it has one.
OPTIONS_TABLES = {
    builtin: table
    for builtin in BUILTINS
    for table in _TABLES
    if table.upper() == builtin.replace("_", "") + "OPTIONS"
} | {builtin: table for table, builtins in _IRREGULAR_TABLES.items() for builtin in builtins}

# The options that hold an enum, which are given by the value's name.
OPTION_ENUMS: dict[str, type[Any]] = {
    "combiner": schema.CombinerType,
    "fused_activation_function": schema.ActivationFunctionType,
    "idx_out_type": schema.TensorType,
    "in_data_type": schema.TensorType,
    "kernel_type": schema.LSTMKernelType,
    "key_dtype": schema.TensorType,
    "mode": schema.MirrorPadMode,
    "out_data_type": schema.TensorType,
    "out_type": schema.TensorType,
    "output_type": schema.TensorType,
    "padding": schema.Padding,
    "quantized_bias_type": schema.TensorType,
    "reduce_function": schema.ReduceWindowFunction,
    "type": schema.LSHProjectionType,
    "value_dtype": schema.TensorType,
    "weights_format": schema.FullyConnectedOptionsWeightsFormat,
}

# LiteRT withdrew version 1 of these.
_LOWEST_VERSION = {"BROADCAST_TO": 2}
_BUFFER_ALIGNMENT = 16


@dataclass(frozen=True)
class Quantization:
    """real = scale * (stored - zero point), with one pair, or one per slice along `axis`."""

    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int = 0

    @staticmethod
    def per_tensor(scale: float, zero_point: int = 0) -> Quantization:
        return Quantization((float(np.float32(scale)),), (int(zero_point),))

    @staticmethod
    def per_channel(scales: ArrayLike, axis: int) -> Quantization:
        rounded = tuple(np.asarray(scales, np.float32).ravel().tolist())
        return Quantization(rounded, (0,) * len(rounded), axis)

    def _along_axis(self, values: Sequence[float], rank: int) -> Array:
        shape = [-1 if axis == self.axis else 1 for axis in range(rank)]
        return np.reshape(values, shape if len(values) > 1 else ())

    def quantize(self, real: Array, element_type: str) -> Array:
        stored = np.round(real / self._along_axis(self.scales, real.ndim))
        stored = stored + self._along_axis(self.zero_points, real.ndim)
        return np.asarray(np.clip(stored, *limits(element_type)), TYPES[element_type][1])

    def dequantize(self, stored: Array) -> Array:
        centred = stored.astype(np.int64) - self._along_axis(self.zero_points, stored.ndim)
        return np.asarray(centred * self._along_axis(self.scales, stored.ndim), np.float32)


def limits(element_type: str) -> tuple[int, int]:
    """The least and the greatest value of an integer type."""
    if bits := _PACKED_BITS.get(element_type):
        least = 0 if element_type[0] == "u" else -(1 << bits - 1)
        return least, least + (1 << bits) - 1
    info = np.iinfo(TYPES[element_type][1])
    return int(info.min), int(info.max)


@dataclass(eq=False)
class Tensor:
    type: str
    shape: tuple[int, ...]
    quantization: Quantization | None = None
    name: str = ""
    # A constant's values. With `sparsity` (a SparsityParametersT), those that are stored.
    data: Array | None = None
    sparsity: Any = None
    is_variable: bool = False
    # The shape with -1 for each unknown dimension.
    shape_signature: tuple[int, ...] | None = None
    # For blockwise quantization: a constant with a scale for each block of each row.
    blocks: Tensor | None = None

    def like(self, shape: Sequence[int] | None = None) -> Tensor:
        """A new tensor of the same type and quantization, and by default of the same shape."""
        return Tensor(self.type, self.shape if shape is None else tuple(shape), self.quantization)


def constant(
    values: ArrayLike,
    element_type: str | None = None,
    quantization: Quantization | None = None,
    name: str = "",
) -> Tensor:
    """A constant tensor; without `element_type`, of the type that `values` has."""
    data = np.asarray(values, TYPES[element_type][1] if element_type else None)
    element_type = element_type or next(key for key in TYPES if TYPES[key][1] is data.dtype.type)
    return Tensor(element_type, data.shape, quantization, name, data)


@dataclass(eq=False)
class Operator:
    # A builtin's name in the schema. Any other name is that of a custom operator.
    name: str
    inputs: list[Tensor | None]
    outputs: list[Tensor]
    # The fields of the options table, in snake case. A Graph stands for its subgraph index.
    # Without any, the operator has no table.
    options: dict[str, Any] = field(default_factory=dict)
    custom_options: bytes = b""
    intermediates: list[Tensor] = field(default_factory=list)

    def tensors(self) -> list[Tensor]:
        return [tensor for tensor in self.inputs + self.outputs + self.intermediates if tensor]


@dataclass(eq=False)
class Graph:
    name: str = "main"
    inputs: list[Tensor] = field(default_factory=list)
    outputs: list[Tensor] = field(default_factory=list)
    operators: list[Operator] = field(default_factory=list)

    def input(
        self,
        element_type: str,
        shape: Sequence[int],
        quantization: Quantization | None = None,
        name: str = "",
    ) -> Tensor:
        self.inputs.append(Tensor(element_type, tuple(shape), quantization, name))
        return self.inputs[-1]

    def op(
        self, name: str, inputs: Sequence[Tensor | None], output: Tensor, /, **options: Any
    ) -> Tensor:
        """Appends an operator with one result. For any other, append to `operators`."""
        self.operators.append(Operator(name, list(inputs), [output], options))
        return output

    def tensors(self) -> list[Tensor]:
        used = [tensor for operator in self.operators for tensor in operator.tensors()]
        scales = [tensor.blocks for tensor in used if tensor.blocks]
        return list(dict.fromkeys(self.inputs + used + self.outputs + scales))


def reachable_graphs(roots: Sequence[Graph]) -> list[Graph]:
    """The given graphs, then all that their operators' options refer to."""
    graphs = list(roots)
    for graph in graphs:
        for operator in graph.operators:
            for value in operator.options.values():
                for item in value if isinstance(value, list) else [value]:
                    if isinstance(item, Graph) and item not in graphs:
                        graphs.append(item)
    return graphs


def _table(name: str, /, **fields: Any) -> Any:
    """An object of the schema, with fields named in snake case."""
    table = getattr(schema, name + "T")()
    for key, value in fields.items():
        attribute = re.sub(r"_(.)", lambda match: match[1].upper(), key)
        if not hasattr(table, attribute):
            raise AttributeError(f"{name} has no field {key}")
        setattr(table, attribute, value)
    return table


def _stored_bytes(element_type: str, data: Array) -> Array:
    stored = np.ascontiguousarray(data).reshape(-1).view(np.uint8)
    if bits := _PACKED_BITS.get(element_type):
        return np.packbits(np.unpackbits(stored[:, None], 1, bits, "little"), bitorder="little")
    return stored


def _build_tensor(tensor: Tensor, indices: dict[Tensor, int], model: Any) -> Any:
    result = _table(
        "Tensor",
        name=tensor.name or f"t{indices[tensor]}",
        type=getattr(schema.TensorType, TYPES[tensor.type][0]),
        shape=list(tensor.shape),
        shape_signature=tensor.shape_signature,
        has_rank=True,
        is_variable=tensor.is_variable,
        sparsity=tensor.sparsity,
    )
    if tensor.quantization:
        result.quantization = _table(
            "QuantizationParameters",
            scale=tensor.quantization.scales,
            zero_point=tensor.quantization.zero_points,
            quantized_dimension=tensor.quantization.axis,
        )
    if tensor.blocks:
        details = _table(
            "BlockwiseQuantization",
            scales=indices[tensor.blocks],
            zero_points=-1,
            block_size=tensor.shape[-1] // tensor.blocks.shape[-1],
        )
        kind = schema.QuantizationDetails.BlockwiseQuantization
        result.quantization = _table("QuantizationParameters", details_type=kind, details=details)
    if tensor.data is not None:
        result.buffer = len(model.buffers)
        model.buffers.append(_table("Buffer", data=_stored_bytes(tensor.type, tensor.data)))
    return result


def _build_operator_code(name: str) -> Any:
    code = BUILTINS.get(name, BUILTINS["CUSTOM"])
    return _table(
        "OperatorCode",
        builtin_code=code,
        deprecated_builtin_code=min(code, BUILTINS["PLACEHOLDER_FOR_GREATER_OP_CODES"]),
        custom_code=None if name in BUILTINS else name,
        version=_LOWEST_VERSION.get(name, 1),
    )


def _encode_option(key: str, value: Any, graphs: list[Graph]) -> Any:
    if isinstance(value, Graph):
        return graphs.index(value)
    if isinstance(value, list):
        return [_encode_option(key, item, graphs) for item in value]
    if isinstance(value, str) and key in OPTION_ENUMS:
        return getattr(OPTION_ENUMS[key], value)
    return value


def _build_operator(
    operator: Operator, code: int, indices: dict[Tensor, int], graphs: list[Graph]
) -> Any:
    result = _table(
        "Operator",
        opcode_index=code,
        inputs=[indices[tensor] if tensor else -1 for tensor in operator.inputs],
        outputs=[indices[tensor] for tensor in operator.outputs],
        intermediates=[indices[tensor] for tensor in operator.intermediates] or None,
        custom_options=list(operator.custom_options) or None,
    )
    if operator.options:
        name = OPTIONS_TABLES[operator.name]
        fields = {key: _encode_option(key, v, graphs) for key, v in operator.options.items()}
        union = "builtinOptions" if hasattr(schema.BuiltinOptions, name) else "builtinOptions2"
        setattr(result, union + "Type", _TABLES[name])
        setattr(result, union, _table(name, **fields))
    return result


def _build_signature(subgraph: Any, index: int) -> Any:
    def entries(indices: list[int]) -> list[Any]:
        return [_table("TensorMap", name=subgraph.tensors[i].name, tensor_index=i) for i in indices]

    return _table(
        "SignatureDef",
        signature_key=subgraph.name,
        subgraph_index=index,
        inputs=entries(subgraph.inputs),
        outputs=entries(subgraph.outputs),
    )


def build(*roots: Graph, signatures: bool = False) -> Any:
    """The ModelT of the given graphs and those they call; optionally a signature for each root."""
    graphs = reachable_graphs(roots)
    names = list(dict.fromkeys(op.name for graph in graphs for op in graph.operators))
    model = _table(
        "Model",
        version=3,
        operator_codes=[_build_operator_code(name) for name in names],
        buffers=[_table("Buffer")],
        subgraphs=[],
    )
    for graph in graphs:
        indices = {tensor: index for index, tensor in enumerate(graph.tensors())}
        subgraph = _table(
            "SubGraph",
            name=graph.name,
            tensors=[_build_tensor(tensor, indices, model) for tensor in indices],
            inputs=[indices[tensor] for tensor in graph.inputs],
            outputs=[indices[tensor] for tensor in graph.outputs],
            operators=[
                _build_operator(op, names.index(op.name), indices, graphs) for op in graph.operators
            ],
        )
        model.subgraphs.append(subgraph)
    if signatures:
        model.signatureDefs = [_build_signature(model.subgraphs[i], i) for i in range(len(roots))]
    return model


class _AligningBuilder(flatbuffers.Builder):  # type: ignore[misc]
    """Aligns buffers as the schema asks, which its Python module leaves out."""

    def CreateNumpyVector(self, x: Array) -> int:
        self.Prep(_BUFFER_ALIGNMENT, x.nbytes)
        return int(super().CreateNumpyVector(x))


def serialize(model: Any) -> bytes:
    """The bytes of a ModelT."""
    builder = _AligningBuilder(4096)
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def serialize_with_weights_after(model: Any) -> list[bytes | memoryview]:
    """The pieces of a file whose weights follow the flatbuffer, as they must beyond 2 GiB.

    Moves the weights out of `model`.
    """
    weights = [(buffer, buffer.data) for buffer in model.buffers if buffer.data is not None]
    for buffer, data in weights:
        # A field is stored only if it is not 0, and the flatbuffer's size depends on that.
        buffer.data, buffer.offset, buffer.size = None, 1, data.size
    end = len(serialize(model))
    pieces: list[bytes | memoryview] = []
    for buffer, data in weights:
        padding = bytes(-end % _BUFFER_ALIGNMENT)
        pieces += [padding, data.data]
        buffer.offset = end + len(padding)
        end = buffer.offset + buffer.size
    return [serialize(model), *pieces]
