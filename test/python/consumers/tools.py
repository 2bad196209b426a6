"""Each function gives a file of TOSA to one tool, and returns the outputs that it computes."""

import csv
import json
import re
import shutil
import subprocess

import numpy as np

_SECONDS_PER_TOOL = 1200
# Below this, a ratio says nothing.
_LEAST_SRAM_KIB = 16
ETHOS_CONFIGS = {
    "ethos-u55": "ethos-u55-128",
    "ethos-u65": "ethos-u65-256",
    "ethos-u85": "ethos-u85-256",
}
COMPILED_TARGETS = [*ETHOS_CONFIGS, "vgf"]


class Failure(Exception):
    """A tool refused the model, or computed something else than it should."""


def call(*command, cwd=None, env=None):
    program = shutil.which(command[0])
    if not program:
        raise Failure(f"{command[0]} is not on PATH")
    try:
        done = subprocess.run(
            [program, *map(str, command[1:])],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_SECONDS_PER_TOOL,
            cwd=cwd,
            env=env,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]}: timed out") from None
    if done.returncode:
        # Vela says much before and around its error.
        noise = "(?i)warning: |Traceback|  |$"
        said = [line for line in done.stdout.splitlines() if not re.match(noise, line)]
        raise Failure(f"{command[0]} ended with {done.returncode}: {' '.join(said)[:600]}")
    return done.stdout


def stored(array):
    """The array that stands for a model's input or output in its TOSA."""
    if array.dtype.kind == "c":
        return np.stack([array.real, array.imag], axis=-1)
    if array.dtype.kind in "iu":
        return array.astype(f"i{min(array.itemsize, 4)}")
    return array


def restored(array, like):
    """Undoes `stored`, for an output that is expected to be `like`."""
    if like.dtype.kind == "c":
        array = array[..., 0] + 1j * array[..., 1]
    # A scalar may come back with one dimension.
    return (array.reshape(()) if array.size == 1 and not like.ndim else array).astype(like.dtype)


def _save_inputs(inputs, folder):
    for index, array in enumerate(inputs):
        np.save(folder / f"input{index}.npy", array.copy(order="C"))
    return [f"input{index}" for index in range(len(inputs))]


def _export(tosa):
    exported = tosa.with_suffix(".tosa")
    call("tosa-translate", "--export-tosa", tosa, "-o", exported)
    return exported


def reference_model(tosa, inputs, output_count, steps=1):
    """Fails too if the graph breaks a rule of the specification, or a result is unpredictable."""
    folder, text = tosa.parent, tosa.read_text()
    variables = re.findall(r"tosa\.variable @(\S+)", text)
    names = {
        "ifm": _save_inputs(inputs, folder),
        "ofm": [f"output{index}" for index in range(output_count)],
        "variable": [f"variable{index}" for index in range(len(variables))],
    }
    description = {"tosa_file": _export(tosa).name}
    for role, listed in names.items():
        description |= {f"{role}_name": listed, f"{role}_file": [f"{n}.npy" for n in listed]}
    (folder / "desc.json").write_text(json.dumps(description))
    for step in range(steps):
        resume = f"--initialize_variable_tensor_from_numpy={int(step > 0)}"
        # With no PATH, it does not start a debugger when it refuses a graph.
        command = "tosa_reference_model", f"--test_desc={folder}/desc.json", resume
        said = call(*command, "--tosa_level=EIGHTK", env={"PATH": ""})
        if re.search("UNPREDICTABLE|REQUIRE", said):
            raise Failure(f"tosa_reference_model: {said}")
    return [np.load(folder / f"{name}.npy") for name in names["ofm"]]


def estimate(model, target):
    """Vela's cycles and KiB of SRAM for a .tosa or .tflite file. None if it needs the CPU."""
    output = model.with_name(f"{model.name}.{target}")
    config = f"--accelerator-config={ETHOS_CONFIGS[target]}"
    said = call("vela", model, config, f"--output-dir={output}")
    if not any(path.stat().st_size for path in output.glob("*_vela.*")):
        raise Failure("vela wrote no compiled model")
    if re.search("CPU operators = [1-9]", said):
        return None
    [summary] = output.glob("*_summary_*.csv")
    row = next(csv.DictReader(summary.read_text().splitlines()))
    return float(row["cycles_total"]), float(row["sram_memory_used"])


def compare_estimates(model, target, folder, options=""):
    """Cycles and SRAM through TOSA over those from the .tflite. None if that needs the CPU."""
    copy, tosa = folder / "direct.tflite", folder / "model.mlir"
    shutil.copyfile(model, copy)
    if not (direct := estimate(copy, target)):
        return None
    call("tosa-opt", model, f"--tfl-to-tosa-pipeline=target={target} {options}", "-o", tosa)
    cycles, sram = estimate(_export(tosa), target)
    return cycles / direct[0], max(sram, _LEAST_SRAM_KIB) / max(direct[1], _LEAST_SRAM_KIB)


def compile_for(target, tosa):
    """Only compiles, with the target's own compiler: the result needs the device to run."""
    if target in ETHOS_CONFIGS:
        estimate(_export(tosa), target)
        return
    output = tosa.with_suffix(".vgf")
    call("model-converter", "--input", _export(tosa), "--output", output)
    if not output.stat().st_size:
        raise Failure("model-converter wrote nothing")


def iree(tosa, inputs, output_count, steps=1):
    """With several steps it only compiles, since iree-run-module keeps no state between calls."""
    folder = tosa.parent
    target = [
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        "--iree-llvmcpu-target-cpu=host",
    ]
    # docs/consumers.md says why IREE needs each of these.
    flags = "--tosa-inline-constants", "--mlir-print-op-generic"
    call("tosa-opt", tosa, *flags, "-o", folder / "generic.mlir")
    call("iree-compile", folder / "generic.mlir", *target, "-o", folder / "model.vmfb")
    if steps != 1:
        return None
    outputs = [folder / f"output{index}.npy" for index in range(output_count)]
    call(
        "iree-run-module",
        "--device=local-sync",
        f"--module={folder}/model.vmfb",
        *(f"--input=@{folder}/{name}.npy" for name in _save_inputs(inputs, folder)),
        *(f"--output=@{path}" for path in outputs),
    )
    return [np.load(path) for path in outputs]
