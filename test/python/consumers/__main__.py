"""Converts each model of a folder, and hands its TOSA to another tool.

NAME.tflite, or NAME.mlir in the tf dialect, is checked against the arrays input0, ..., output0, ...
of NAME.npz; without that file, against LiteRT on random inputs. An optional index.json gives for
each name a "tolerance" per output, the share of "outliers", the "steps" to run with state kept,
"flags" for tosa-opt and a "group". For a target, the model is only compiled.
"""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from litert_oracle import run_litert

from .tools import (
    COMPILED_TARGETS,
    Failure,
    call,
    compile_for,
    iree,
    reference_model,
    restored,
    stored,
)

_TOOLS = {"reference-model": reference_model, "iree": iree}
# Of a float output's largest magnitude, for a model with no tolerance of its own.
_RELATIVE_TOLERANCE = 1e-4


def _arrays(model, steps):
    """The inputs and the expected outputs."""
    if model.with_suffix(".npz").exists():
        data = np.load(model.with_suffix(".npz"))
        return [
            [data[f"{role}{i}"] for i in range(sum(key.startswith(role) for key in data))]
            for role in ("input", "output")
        ]
    if model.suffix != ".tflite":
        raise Failure("it has no .npz of inputs and outputs")
    rng, inputs = np.random.default_rng(0), []
    for port in Interpreter(model_path=str(model)).get_input_details():
        # A wider integer is likely to be an index.
        scale = 256 if np.dtype(port["dtype"]).itemsize == 1 else 1
        inputs.append((rng.random(port["shape"]) * scale).astype(port["dtype"]))
    return inputs, run_litert(model.read_bytes(), inputs, steps)


def _compare(got, want, tolerance, outliers):
    got = restored(got, want)
    if got.shape != want.shape:
        raise Failure(f"an output has the shape {got.shape}, not {want.shape}")
    if tolerance is None:
        largest = np.abs(want[np.isfinite(want)]).max(initial=0)
        tolerance = _RELATIVE_TOLERANCE * largest if want.dtype.kind in "fc" else 0
    got, want = got.astype(np.complex128).ravel(), want.astype(np.complex128).ravel()
    wrong = ~np.isclose(got, want, rtol=0, atol=tolerance, equal_nan=True)
    if wrong.sum() > outliers * wrong.size:
        worst = np.abs(got[wrong] - want[wrong]).max()
        raise Failure(f"{wrong.sum()} of {wrong.size} values differ, by up to {worst:.3g}")


def _check(model, case, args):
    target = "ethos-u85" if args.tool == "vela" else args.tool
    options = args.options + f" target={target}" * (target in COMPILED_TARGETS)
    pipeline = f"--{'tfl' if model.suffix == '.tflite' else 'tf'}-to-tosa-pipeline={options}"
    with tempfile.TemporaryDirectory() as folder:
        tosa = Path(folder) / "model.mlir"
        call("tosa-opt", model, pipeline, *case.get("flags", []), "-o", tosa)
        if target in COMPILED_TARGETS:
            compile_for(target, tosa)
            return
        steps = case.get("steps", 1)
        inputs, expected = _arrays(model, steps)
        outputs = _TOOLS[args.tool](tosa, [*map(stored, inputs)], len(expected), steps)
    tolerances = case.get("tolerance", [None] * len(expected))
    if outputs is not None:
        for got, want, tolerance in zip(outputs, expected, tolerances, strict=True):
            _compare(got, want, tolerance, case.get("outliers", 0))


def main():
    parser = argparse.ArgumentParser(
        "utils/consumers", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("tool", choices=[*_TOOLS, "vela", *COMPILED_TARGETS], help="vela is ethos-u85")
    add("folder", type=Path)
    add("--only", action="append", metavar="GLOB", help="names of models; may be repeated")
    add("--group", action="append", help="a group of index.json; may be repeated")
    add("--options", default="", help="for the conversion pipeline, such as rounding=single")
    add("--jobs", type=int, default=1)
    args = parser.parse_args()

    index_file = args.folder / "index.json"
    index = json.loads(index_file.read_text()) if index_file.exists() else {}
    cases = [
        (model, case)
        for model in sorted([*args.folder.glob("*.tflite"), *args.folder.glob("*.mlir")])
        for case in [index.get(model.stem, {})]
        if any(fnmatchcase(model.stem, glob) for glob in args.only or ["*"])
        # TOSA 1.0 has no dynamic shapes.
        and (case.get("group") in args.group if args.group else case.get("group") != "dynamic")
    ]
    if not cases:
        parser.error(f"no model in {args.folder} matches")

    def passes(model, case):
        try:
            _check(model, case, args)
        except Failure as failure:
            print(f"FAIL {model.stem}: {failure}", flush=True)
            return False
        return True

    with ThreadPoolExecutor(args.jobs) as pool:
        passed = sum(pool.map(passes, *zip(*cases, strict=True)))
    print(f"{passed} of {len(cases)} models pass")
    return passed == len(cases)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
