"""Converts a model with TensorFlow's own converter: `MODEL FOLDER`, in a Python that has it.

MODEL is a float .tflite, whose TF graph is rebuilt, or `mobilenet_v2`. FOLDER gets the graph as
`graph.mlir`, the samples, a .tflite for each mode, and the CPU seconds of each in `seconds.json`.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from google.protobuf import text_format
from numpy.typing import NDArray
from tensorflow.lite.python import schema_py_generated as schema
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

Function = Callable[[tf.Tensor], tf.Tensor]
CALIBRATION_SAMPLES, TEST_SAMPLES = 50, 200
_NAMES = {code: name for name, code in vars(schema.BuiltinOperator).items() if name[0] != "_"}


def _apply(name: str, options: Any, x: tf.Tensor, *others: Any) -> tf.Tensor:
    def window() -> tuple[list[int], str]:
        return [1, options.strideH, options.strideW, 1], ["SAME", "VALID"][options.padding]

    match name:
        case "CONV_2D":
            return tf.nn.conv2d(x, others[0].transpose(1, 2, 3, 0), *window()) + others[1]
        case "DEPTHWISE_CONV_2D":
            taps = others[0].reshape(*others[0].shape[1:3], x.shape[3], -1)
            return tf.nn.depthwise_conv2d(x, taps, *window()) + others[1]
        case "FULLY_CONNECTED":
            return tf.reshape(x, [-1, others[0].shape[1]]) @ others[0].T + others[1]
        case "AVERAGE_POOL_2D":
            return tf.nn.avg_pool2d(x, [options.filterHeight, options.filterWidth], *window())
        case "ADD":
            return x + others[0]
        case "RESHAPE" | "SQUEEZE":
            return x
        case "SOFTMAX":
            return tf.nn.softmax(x)
    raise ValueError(f"cannot rebuild {name}")


def rebuild(path: Path) -> tuple[Function, list[int]]:
    """The function that a chain of convolutions and residual sums computes, and its input shape."""
    model = schema.ModelT.InitFromPackedBuf(path.read_bytes())
    graph = model.subgraphs[0]

    def function(x: tf.Tensor) -> tf.Tensor:
        values = {graph.inputs[0]: x}
        for index, tensor in enumerate(graph.tensors):
            data = model.buffers[tensor.buffer].data
            if data is not None and len(data) and tensor.type == schema.TensorType.FLOAT32:
                values[index] = data.view(np.float32).reshape(tensor.shape)
        for op in graph.operators:
            code = model.operatorCodes[op.opcodeIndex]
            name = _NAMES[max(code.builtinCode, code.deprecatedBuiltinCode)]
            y = _apply(name, op.builtinOptions, *(values.get(i) for i in op.inputs))
            activation = getattr(op.builtinOptions, "fusedActivationFunction", 0)
            y = {0: tf.identity, 1: tf.nn.relu, 3: tf.nn.relu6}[activation](y)
            values[op.outputs[0]] = tf.reshape(y, graph.tensors[op.outputs[0]].shape)
        return values[graph.outputs[0]]

    return function, graph.tensors[graph.inputs[0]].shape.tolist()


def pictures(count: int, shape: list[int], rng: np.random.Generator) -> NDArray[np.float32]:
    """Noise in [0, 1] with detail at every scale, as photographs have."""
    size = shape[1:3]
    layers = [
        tf.image.resize(rng.normal(size=(count, side, side, shape[3])), size).numpy() / side**0.5
        for side in (2, 4, 8, 16, 32)
    ]
    return np.asarray(np.clip(0.5 + 0.3 * sum(layers), 0, 1), np.float32)


def mobilenet_v2(rng: np.random.Generator) -> tuple[Function, list[int]]:
    """Random weights, with batch norms fitted to the data so that no layer's output vanishes."""
    tf.keras.utils.set_random_seed(0)
    shape = [1, 224, 224, 3]
    model = tf.keras.applications.MobileNetV2(weights=None, classifier_activation=None)
    for layer in model.layers:
        if isinstance(layer, tf.keras.layers.BatchNormalization):
            layer.momentum = 0.0
    model(pictures(8, shape, rng), training=True)
    return lambda x: model(x, training=False), shape


def main(source: str, folder: Path) -> None:
    rng = np.random.default_rng(0)
    function, shape = mobilenet_v2(rng) if source == "mobilenet_v2" else rebuild(Path(source))
    traced = tf.function(function, autograph=False).get_concrete_function(tf.TensorSpec(shape))
    frozen = convert_variables_to_constants_v2(traced)
    nodes = text_format.MessageToString(frozen.graph.as_graph_def())
    (folder / "graph.mlir").write_text(tf.mlir.experimental.convert_graph_def(nodes, ""))
    samples = pictures(CALIBRATION_SAMPLES, shape, rng)
    (folder / "samples").mkdir()
    np.save(folder / "samples/all.npy", samples)
    np.save(folder / "test.npy", pictures(TEST_SAMPLES, shape, rng))

    seconds = {}
    # The first conversion also loads the converter, and is repeated.
    for mode in ("float", "float", "weights", "f16", "int8"):
        start = time.process_time()
        converter = tf.lite.TFLiteConverter.from_concrete_functions([frozen])
        converter.optimizations = [] if mode == "float" else [tf.lite.Optimize.DEFAULT]
        if mode == "f16":
            converter.target_spec.supported_types = [tf.float16]
        if mode == "int8":
            converter.representative_dataset = lambda: ([sample[None]] for sample in samples)
            converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
        (folder / f"{mode}.tflite").write_bytes(converter.convert())
        seconds[mode] = time.process_time() - start
    (folder / "seconds.json").write_text(json.dumps(seconds))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
