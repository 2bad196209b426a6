"""Exports Keras models as a user would, and compares our results with TensorFlow's."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

from .case import convert_and_run

_EXPORT = Path(__file__).parents[3] / "utils/export-tf"
_BOUND = 1e-4
keras, layers = tf.keras, tf.keras.layers


def _application(name):
    """Random weights, with batch norms that have seen data: else the output hardly varies."""
    model = getattr(keras.applications, name)(weights=None, classifier_activation=None)
    for layer in model.layers:
        if isinstance(layer, layers.BatchNormalization):
            layer.momentum = 0.0
            layer.beta.assign(np.random.uniform(-0.5, 0.5, layer.beta.shape))
    model(np.float32(np.random.uniform(0, 255, (2, 224, 224, 3))), training=True)
    return model


def _lstm():
    tokens = keras.Input((12,), dtype="int32")
    x = layers.Embedding(256, 8)(tokens)
    x = layers.Bidirectional(layers.LSTM(16, return_sequences=True))(x)
    x = layers.GRU(8)(x, mask=keras.ops.not_equal(tokens, 0))
    return keras.Model(tokens, layers.Dense(4)(x))


def _transformer():
    tokens = keras.Input((16,), dtype="int32")
    x = layers.Embedding(256, 32)(tokens)
    for _ in range(2):
        attended = layers.MultiHeadAttention(4, 8, dropout=0.1)(x, x, use_causal_mask=True)
        x = layers.LayerNormalization()(x + attended)
        x = layers.LayerNormalization()(x + layers.Dense(32)(layers.Dense(64, "gelu")(x)))
    return keras.Model(tokens, layers.Dense(10, "softmax")(layers.GlobalAveragePooling1D()(x)))


def _two_heads():
    image, side = keras.Input((12, 12, 3), name="z_image"), keras.Input((10, 4), name="a_side")
    x = layers.SeparableConv2D(8, 3, dilation_rate=2, activation="swish")(image)
    x = layers.GroupNormalization(2)(layers.Conv2DTranspose(4, 3, 2)(x))
    x = layers.UpSampling2D(interpolation="bilinear")(layers.UpSampling2D()(layers.PReLU()(x)))
    y = layers.Conv1D(6, 3, padding="causal", dilation_rate=2)(side / 255)
    y = layers.SimpleRNN(5, go_backwards=True)(layers.MaxPooling1D()(y))
    return keras.Model([image, side], [layers.Dense(3)(layers.Flatten()(x)), y])


# How to build each model, and the forms in which to save it.
_MODELS = {
    "MobileNetV2": (lambda: _application("MobileNetV2"), ["keras", "saved_model", "pb"]),
    "ResNet50": (lambda: _application("ResNet50"), ["keras"]),
    "EfficientNetB0": (lambda: _application("EfficientNetB0"), ["keras"]),
    "lstm": (_lstm, ["keras", "saved_model", "pb"]),
    "transformer": (_transformer, ["keras", "saved_model", "pb"]),
    "two_heads": (_two_heads, ["keras"]),
}


def _save(model, path, example):
    if path.suffix == ".keras":
        model.save(path)
    elif path.suffix == ".saved_model":
        model.export(str(path), verbose=False)
    else:
        traced = tf.function(lambda x: model(x, training=False)).get_concrete_function(example)
        graph = convert_variables_to_constants_v2(traced).graph
        path.write_bytes(graph.as_graph_def().SerializeToString())


def _check(name, folder):
    """Prints the error of each form, as a share of the output's range. Returns the largest."""
    keras.utils.set_random_seed(0)
    build, forms = _MODELS[name]
    model = build()
    inputs = [np.random.uniform(0, 255, (1, *x.shape[1:])).astype(x.dtype) for x in model.inputs]
    inputs[0].flat[-2:] = 0  # Tokens that are masked.
    expected = tf.nest.flatten(model(inputs if len(inputs) > 1 else inputs[0], training=False))
    errors = []
    for form in forms:
        saved, text = folder / f"{name}.{form}", folder / f"{name}.{form}.mlir"
        _save(model, saved, inputs[0])
        subprocess.run([sys.executable, _EXPORT, saved, "-o", text], check=True)
        outputs = convert_and_run(text, inputs, len(expected))
        pairs = zip(outputs, expected, strict=True)
        errors.append(np.max([np.abs(got - want).max() / np.ptp(want) for got, want in pairs]))
        print(f"{name} as {form}: error {errors[-1]:.1e} of the range", flush=True)
    return np.max(errors)


def main():
    parser = argparse.ArgumentParser("tf_cases.keras_models", description=__doc__)
    parser.add_argument("--only", action="append", choices=_MODELS)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the files here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        failed = [name for name in args.only or _MODELS if not _check(name, folder) <= _BOUND]
    sys.exit(f"past the bound of {_BOUND}: {', '.join(failed)}" if failed else None)


if __name__ == "__main__":
    main()
