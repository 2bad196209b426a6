"""Calibrates exports of PyTorch models, beside the static recipes of ai-edge-quantizer."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from .measure import Bench, Command, Failed, heading, row

_PEER = Path(__file__).with_name("quantizer_peer.py")
_RECIPES = ["static_wi8_ai8", "static_wi8_ai16"]
_MODES = {
    "int8": [],
    "minimize_error": ["--minimize_error"],
    "INT16": ["--inference_type=INT16"],
    "max_error=0.1": ["--max_error=0.1"],
}

Arrays = dict[str, NDArray[Any]]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("stems", nargs="+", metavar="STEM", help="has STEM_f32.tflite, STEM_calib and STEM_test")
    add("--python", help="a Python that has ai-edge-quantizer")
    add("--modes", nargs="*", choices=_MODES, default=_MODES, help="ours (default: all)")


def _run_litert(model: Path, inputs: Arrays) -> Arrays:
    results: Arrays = Interpreter(str(model)).get_signature_runner()(**inputs)
    return results


def _run_ours(bench: Bench, model: Path, inputs: Arrays) -> Arrays:
    given, taken = bench.scratch / "inputs.npz", bench.scratch / "outputs.npz"
    np.savez(given, allow_pickle=False, **inputs)
    flags = "--convert=kernels=litert-2.4", f"--inputs={given}", f"--outputs={taken}"
    bench.once(["tosa-run", model, *flags])
    return dict(np.load(taken))


def _compute(model: Path, sample: Path, run: Callable[[Path, Arrays], Arrays]) -> NDArray[Any]:
    """The real values of all outputs, as one vector."""
    signature = Interpreter(str(model)).get_signature_runner()
    inputs = dict(np.load(sample))
    for name, port in signature.get_input_details().items():
        if port["dtype"] != inputs[name].dtype:
            (scale, zero), limits = port["quantization"], np.iinfo(port["dtype"])
            stored = np.round(inputs[name] / scale) + zero
            inputs[name] = np.clip(stored, limits.min, limits.max).astype(port["dtype"])
    outputs, reals = run(model, inputs), []
    for name, port in sorted(signature.get_output_details().items()):
        scale, zero = port["quantization"]
        reals.append((outputs[name].astype(np.float64).ravel() - zero) * (scale or 1))
    return np.concatenate(reals)


def _integer_share(model: Path) -> float:
    """The share of the fully connected layers whose input is no float."""
    file = schema.ModelT.InitFromPackedBuf(model.read_bytes())
    is_integer = [
        graph.tensors[op.inputs[0]].type != schema.TensorType.FLOAT32
        for graph in file.subgraphs
        for op in graph.operators
        if file.operatorCodes[op.opcodeIndex].builtinCode == schema.BuiltinOperator.FULLY_CONNECTED
    ]
    return float(np.mean(is_integer))


def _cosines(
    model: Path, exact: dict[Path, NDArray[Any]], run: Callable[[Path, Arrays], Arrays]
) -> str:
    try:
        pairs = [(_compute(model, sample, run), right) for sample, right in exact.items()]
    except (Failed, RuntimeError):
        return "fails"
    cosines = [a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1) for a, b in pairs]
    return f"{np.mean(cosines):.4f} ({min(cosines):.4f})"


def run(bench: Bench, args: Namespace) -> None:
    bench = replace(bench, cpu_time=True)
    heading("model", "mode", "cosine in LiteRT", "in tosa-run", "size", "integer layers", "s")
    for stem in args.stems:
        source, folder = Path(f"{stem}_f32.tflite"), f"{stem}_calib"
        tests = sorted(Path(f"{stem}_test").glob("*.npz"))
        exact = {sample: _compute(source, sample, _run_litert) for sample in tests}
        ours = ["tosa-translate", "--convert-to-tflite", source, f"--representative_data={folder}"]
        commands: dict[str, Command] = {mode: [*ours, *_MODES[mode], "-o"] for mode in args.modes}
        for name in _RECIPES if args.python else []:
            commands[name] = [args.python, "-P", _PEER, source, folder, name]
        for mode, command in commands.items():
            model = bench.scratch / f"{Path(stem).name}_{mode}.tflite"
            seconds = bench.once([*command, model]).seconds
            row(
                Path(stem).name,
                mode,
                _cosines(model, exact, _run_litert),
                _cosines(model, exact, partial(_run_ours, bench)) if mode in _MODES else "",
                f"{model.stat().st_size / source.stat().st_size:.2f}",
                f"{_integer_share(model):.0%}",
                f"{seconds:.0f}",
            )
