"""Converts, validates and runs many cases as one model, since a process costs more than a case."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from consumers import tools as consumers
from strict_tosa import InvalidTosa, validate
from tflite_builder import Graph, build, serialize

from .forms import DYNAMIC_FORMS, TEXT_FORMS, loosen
from .promises import FLOAT_BOUNDS, Refusal
from .reference import STEPS

_SECONDS_PER_TOOL = 300


class Failure(Exception):
    """A tool failed on the model. The message is all that the tool said."""


def _call(stage, *command):
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_SECONDS_PER_TOOL,
            # Naming the frames of a crash takes seconds, each time that a batch is split.
            env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{stage}: timed out") from None
    if done.returncode:
        raise Failure(f"{stage}{' crashed' if done.returncode < 0 else ''}: {done.stderr}")
    return done.stdout


def convert(cases, folder):
    """Writes the cases as one model, and returns the path of its TOSA."""
    graph = Graph()
    for case in cases:
        graph.inputs += case.graph.inputs
        graph.outputs += case.graph.outputs
        graph.operators += case.graph.operators
    model, tosa = folder / "model.tflite", folder / "tosa.mlir"
    model.write_bytes(serialize(build(graph)))
    flags = ["--dynamic-shapes"] if cases[0].dynamic else []
    form = cases[0].form
    if form in TEXT_FORMS:
        printing = ["--mlir-print-op-generic", "--mlir-print-debuginfo"]
        text = _call("import", "tosa-opt", model, *flags, *printing)
        model = folder / "model.mlir"
        model.write_text(loosen(text, form, [tensor.name for tensor in graph.inputs]))
    elif form == "int8":
        flags.append("--tosa-convert-tfl-uint8")
    setting = cases[0].setting
    options = f"kernels={setting.kernels} {setting.options}"
    options += f" target={setting.target}" if setting.target else ""
    _call("convert", "tosa-opt", model, *flags, f"--tfl-to-tosa-pipeline={options}", "-o", tosa)
    return tosa


def _run(tosa, inputs, expected, runner):
    """The outputs. `runner` is None for plain loops, "tuned" or "reference-model"."""
    folder = tosa.parent
    if runner == "reference-model":
        try:
            outputs = consumers.reference_model(
                tosa, [*map(consumers.stored, inputs)], len(expected), STEPS
            )
        except consumers.Failure as failure:
            raise Failure(f"run: {failure}") from None
        return [*map(consumers.restored, outputs, expected)]
    flags = [f"--output-dir={folder}", f"--steps={STEPS}", *([] if runner else ["-O0"])]
    for index, values in enumerate(inputs):
        np.save(folder / f"input{index}.npy", values)
        flags.append(f"--input={folder}/input{index}.npy")
    _call("run", "tosa-run", tosa, *flags)
    return [np.load(folder / f"output{index}.npy") for index in range(len(expected))]


def _mismatch(got, want, magnitude, bound):
    """How `got` is wrong, or None."""
    if got.shape != want.shape or got.dtype != want.dtype:
        return f"got {got.dtype}{list(got.shape)}, want {want.dtype}{list(want.shape)}"
    if want.dtype.kind in "fc":
        bound = bound or FLOAT_BOUNDS["f16" if want.dtype == np.float16 else "f32"]
    with np.errstate(invalid="ignore"):
        ours, theirs = got.astype(np.complex128), want.astype(np.complex128)
        error = np.abs(ours - theirs)
        allowed = bound.absolute + bound.relative * magnitude if bound else 0
    is_near = np.isfinite(error) & (error <= allowed)
    wrong = ~((ours == theirs) | (np.isnan(ours) & np.isnan(theirs)) | is_near)
    if not wrong.any():
        return None
    at = tuple(np.argwhere(wrong)[0].tolist())
    return (
        f"{wrong.sum()} of {wrong.size} differ, by up to {error[wrong].max():.3g}; "
        f"at {list(at)} got {got[at]}, want {want[at]}"
    )


def _check_refusal(case, folder):
    try:
        convert([case], folder)
    except Failure as failure:
        said = str(failure).splitlines()
        if "crashed" in said[0]:
            raise
        if not any(case.operator in line and case.promise.reason in line for line in said):
            raise Failure(f"refused for another reason: {failure}") from None
    else:
        raise Failure("convert: it is listed as refused, but converts")


def check_together(cases, folder, runner):
    """Returns {case name: fault} for wrong results. Raises Failure if a tool fails."""
    if isinstance(cases[0].promise, Refusal):
        _check_refusal(*cases, folder)
        return {}
    tosa = convert(cases, folder)
    try:
        dynamic = cases[0].dynamic or cases[0].form in DYNAMIC_FORMS
        validate(tosa, all(case.integer for case in cases), dynamic, cases[0].setting.is_draft)
    except InvalidTosa as fault:
        raise Failure(f"validate: {fault}") from None
    if runner == "compile":
        try:
            consumers.compile_for(cases[0].setting.target, tosa)
        except consumers.Failure as failure:
            raise Failure(f"compile: {failure}") from None
        return {}
    # The reference model has no dynamic shapes, so those cases stay with tosa-run.
    if cases[0].dynamic and runner == "reference-model":
        runner = None
    inputs = [values for case in cases for values in case.inputs]
    results = [(case, i) for case in cases for i in range(len(case.expected))]
    outputs = _run(tosa, inputs, [case.expected[i] for case, i in results], runner)
    faults = {}
    for got, (case, i) in zip(outputs, results, strict=True):
        if fault := _mismatch(got, case.expected[i], case.magnitudes[i], case.promise):
            faults.setdefault(case.name, f"compare: {fault}")
    return faults


def errors_by_case(cases, message):
    """The line of a tool's message that names each case's tensors, for those that it names."""
    errors = [line for line in message.splitlines() if "error: " in line]
    return {case.name: line for case in cases for line in errors[::-1] if f"'{case.name}/" in line}


def check(cases, runner):
    """Returns {case name: fault} for every case that fails, splitting the batch to find them."""
    if not cases:
        return {}
    try:
        with tempfile.TemporaryDirectory() as folder:
            return check_together(cases, Path(folder), runner)
    except Failure as failure:
        message = str(failure)
    if len(cases) == 1:
        return {cases[0].name: message}
    if faults := errors_by_case(cases, message):
        return faults | check([case for case in cases if case.name not in faults], runner)
    middle = len(cases) // 2
    return check(cases[:middle], runner) | check(cases[middle:], runner)
