"""Converts and quantizes TF graphs to .tflite files, beside TensorFlow's own converter."""

import json
import shutil
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from .measure import Bench, heading, row

_PEER = Path(__file__).with_name("tensorflow_peer.py")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("models", nargs="+", help="float .tflite image classifiers, or `mobilenet_v2`")
    add("--python", required=True, help="a Python that has TensorFlow")


def _modes(folder: Path) -> dict[str, list[str]]:
    return {
        "float": [],
        "weights": ["--post_training_quantize"],
        "f16": ["--post_training_quantize", "--quantize_to_float16"],
        "int8": [f"--representative_data={folder}/samples", "--inference_type=FLOAT"],
    }


def _outputs(model: Path, samples: NDArray[np.float32]) -> NDArray[np.float32]:
    interpreter = Interpreter(str(model))
    interpreter.allocate_tensors()
    (source,), (result,) = interpreter.get_input_details(), interpreter.get_output_details()
    outputs = []
    for sample in samples:
        interpreter.set_tensor(source["index"], sample[None])
        interpreter.invoke()
        outputs.append(interpreter.get_tensor(result["index"]))
    return np.array(outputs)


def run(bench: Bench, args: Namespace) -> None:
    # The peer is timed inside its process, where only CPU time compares.
    bench = replace(bench, cpu_time=True)
    columns = [name for unit in ("KiB", "error", "s") for name in (unit, "TensorFlow", "ratio")]
    heading("model", "mode", *columns)
    for model in args.models:
        folder = bench.scratch / f"tensorflow_{Path(model).stem}"
        if not (folder / "seconds.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            bench.once([args.python, "-P", _PEER, model, folder])
        their_seconds = json.loads((folder / "seconds.json").read_text())
        samples = np.load(folder / "test.npy")
        exact = _outputs(folder / "float.tflite", samples)
        for mode, flags in _modes(folder).items():
            files = ours, _ = folder / f"our_{mode}.tflite", folder / f"{mode}.tflite"
            command = ["tosa-translate", "--convert-to-tflite", folder / "graph.mlir", *flags]
            (usage,) = bench.compare([*command, "-o", ours])
            sizes = [file.stat().st_size / 1024 for file in files]
            errors = [np.sqrt(np.mean((_outputs(file, samples) - exact) ** 2)) for file in files]
            cells = []
            for (a, b), style in [
                (sizes, ".0f"),
                (errors, ".2e"),
                ((usage.seconds, their_seconds[mode]), ".2f"),
            ]:
                cells += [f"{a:{style}}", f"{b:{style}}", f"{a / b:.2f}" if b else ""]
            row(Path(model).stem, mode, *cells)
