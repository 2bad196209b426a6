"""Makes a small int8 convolutional model that tells which way a line in an image runs.

Writes line_classifier.tflite, an image for it (image.npy) and LiteRT's result (litert.npy).
The weights are written out rather than trained: one 3x3 line detector for each direction.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "test" / "python"))

from litert_oracle import run_litert
from tflite_builder import Array, Graph, Quantization, Tensor, build, constant, serialize

SIZE = 16
LINES = {
    "horizontal": [[0, 0, 0], [1, 1, 1], [0, 0, 0]],
    "vertical": [[0, 1, 0], [0, 1, 0], [0, 1, 0]],
    "falling": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "rising": [[0, 0, 1], [0, 1, 0], [1, 0, 0]],
}
PIXELS = Quantization.per_tensor(1 / 255, -128)


def activation(name: str, shape: tuple[int, ...], largest: float) -> Tensor:
    """An int8 tensor for the reals from 0 to `largest`."""
    return Tensor("i8", shape, Quantization.per_tensor(largest / 256, -128), name)


def parameters(source: Tensor, weights: Array, bias: Array) -> list[Tensor]:
    """int8 weights with a scale for each output channel, and the int32 bias that goes with them."""
    assert source.quantization
    scales = np.abs(weights).reshape(len(weights), -1).max(axis=1) / 127
    of_weights = Quantization.per_channel(scales, 0)
    of_bias = Quantization.per_channel(scales * source.quantization.scales[0], 0)
    return [
        constant(of_weights.quantize(weights, "i8"), "i8", of_weights),
        constant(of_bias.quantize(bias, "i32"), "i32", of_bias),
    ]


def make_model() -> bytes:
    classes, side = len(LINES), SIZE - 2
    graph = Graph()
    image = graph.input("i8", (1, SIZE, SIZE, 1), PIXELS, "image")

    # A detector sums to 0, so it ignores flat areas; its bias hides faint noise.
    detectors = np.array(list(LINES.values()))[..., np.newaxis] - 1 / 3
    lines = graph.op(
        "CONV_2D",
        [image, *parameters(image, detectors, np.full(classes, -0.25))],
        activation("lines", (1, side, side, classes), 2),
        padding="VALID",
        stride_h=1,
        stride_w=1,
        fused_activation_function="RELU",
    )
    pooled = graph.op(
        "MAX_POOL_2D",
        [lines],
        activation("pooled", (1, side // 2, side // 2, classes), 2),
        padding="VALID",
        stride_h=2,
        stride_w=2,
        filter_height=2,
        filter_width=2,
    )
    strength = graph.op(
        "MEAN",
        [pooled, constant([1, 2], "i32")],
        activation("strength", (1, classes), 0.5),
        keep_dims=False,
    )
    logits = graph.op(
        "FULLY_CONNECTED",
        [strength, *parameters(strength, 20 * np.eye(classes), np.zeros(classes))],
        activation("logits", (1, classes), 10),
        fused_activation_function="NONE",
    )
    scores = graph.op("SOFTMAX", [logits], activation("scores", (1, classes), 1), beta=1.0)
    graph.outputs = [scores]
    return serialize(build(graph))


def make_image() -> Array:
    """A rising line over noise."""
    noise = np.random.default_rng(0).uniform(0, 0.3, (SIZE, SIZE))
    image = np.maximum(noise, np.eye(SIZE)[::-1])
    return PIXELS.quantize(image.reshape(1, SIZE, SIZE, 1), "i8")


def write(folder: Path) -> None:
    model, image = make_model(), make_image()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "line_classifier.tflite").write_bytes(model)
    np.save(folder / "image.npy", image)
    np.save(folder / "litert.npy", run_litert(model, [image])[0])
    for row in PIXELS.dequantize(image).reshape(SIZE, SIZE):
        print("".join(" .:-=+*#"[int(value * 7)] * 2 for value in row))


def compare(folder: Path, result: Path) -> bool:
    got, want = np.load(result), np.load(folder / "litert.npy")
    print(f"{'':10}  probability  tosa-run  LiteRT")
    for name, ours, theirs in zip(LINES, got[0].tolist(), want[0].tolist(), strict=True):
        print(f"{name:10}  {(ours + 128) / 256:11.2f}  {ours:8}  {theirs:6}")
    same = bool(np.array_equal(got, want))
    print("The results are bit-identical." if same else "The results differ.")
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the files go")
    parser.add_argument(
        "--compare", type=Path, metavar="NPY", help="instead, compare a result with LiteRT's"
    )
    args = parser.parse_args()
    if args.compare:
        return 0 if compare(args.folder, args.compare) else 1
    write(args.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
