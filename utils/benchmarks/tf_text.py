"""Converts ResNet50's TF text to TOSA, beside only reading that text and writing it again."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .measure import MIB, Bench, heading, row

_ANY = "tensor<*xf32>"
# A name and a type.
Value = tuple[str, str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", type=Path, help="files to take instead")


def resnet50() -> Iterator[bytes]:
    """The lines of ResNet50 with random weights, spelled as Keras exports it."""
    rng, numbers, lines = np.random.default_rng(0), count(), []

    def op(name: str, *operands: Value, attributes: str = "", result: str = _ANY) -> Value:
        values, types = (", ".join(each[i] for each in operands) for i in (0, 1))
        value = f"%{next(numbers)}"
        lines.append(f'{value} = "tf.{name}"({values}) {{{attributes}}} : ({types}) -> {result}')
        return value, result

    def constant(values: NDArray[np.generic]) -> Value:
        element = "f32" if values.dtype == np.float32 else "i32"
        type_ = f"tensor<{''.join(f'{size}x' for size in values.shape)}{element}>"
        literal = f'value = dense<"0x{values.tobytes().hex()}"> : {type_}'
        return op("Const", attributes=literal, result=type_)

    def weights(*shape: int) -> Value:
        return constant(rng.random(shape, np.float32))

    def layer(x: Value, size: int, inputs: int, outputs: int, stride: int = 1) -> Value:
        window = f'padding = "SAME", strides = [1, {stride}, {stride}, 1]'
        x = op("Conv2D", x, weights(size, size, inputs, outputs), attributes=window)
        x = op("BiasAdd", x, weights(outputs))
        scale = op("Mul", op("Rsqrt", op("AddV2", weights(outputs), weights())), weights(outputs))
        shift = op("Sub", weights(outputs), op("Mul", weights(outputs), scale))
        return op("AddV2", op("Mul", x, scale), shift)

    image = "%image", "tensor<1x224x224x3xf32>"
    window = 'padding = "SAME", ksize = [1, 3, 3, 1], strides = [1, 2, 2, 1]'
    x, depth = op("MaxPool", op("Relu", layer(image, 7, 3, 64, 2)), attributes=window), 64
    for width, blocks, first_stride in [(64, 3, 1), (128, 4, 2), (256, 6, 2), (512, 3, 2)]:
        for block in range(blocks):
            stride = 1 if block else first_stride
            y = op("Relu", layer(x, 1, depth, width, stride))
            y = layer(op("Relu", layer(y, 3, width, width)), 1, width, 4 * width)
            shortcut = x if block else layer(x, 1, depth, 4 * width, stride)
            x, depth = op("Relu", op("AddV2", shortcut, y)), 4 * width
    x = op("MatMul", op("Mean", x, constant(np.array([1, 2], np.int32))), weights(depth, 1000))
    result, _ = op("Softmax", op("BiasAdd", x, weights(1000)))
    head = f"func.func @main({': '.join(image)}) -> {_ANY} {{"
    return (f"{line}\n".encode() for line in [head, *lines, f"return {result} : {_ANY}", "}"])


def run(bench: Bench, args: Namespace) -> None:
    heading("text", "MiB", "unchanged s", "to TOSA s", "ratio")
    for text in args.texts or [bench.generated("resnet50.mlir", resnet50)]:
        copy = ["tosa-opt", text, "--emit-bytecode", "-o", bench.scratch / "tf.mlirbc"]
        unchanged, ours = bench.compare(copy, [*copy, "--tf-to-tosa-pipeline"])
        times = unchanged.seconds, ours.seconds, ours.seconds / unchanged.seconds
        row(text.name, text.stat().st_size // MIB, *(f"{time:.2f}" for time in times))
