"""Runs a model as an object file for AArch64, under qemu-user."""

import subprocess

import numpy as np


def run_emulated(folder, model, cpu, arrays, expected, *options):
    """The outputs for the input `arrays`, with the shapes and types of `expected`."""
    target = ["--triple=aarch64-linux-gnu", f"--cpu={cpu}"]
    subprocess.run(
        ["tosa-run", model, *target, *options, f"--emit-object={folder}/layers.o"], check=True
    )

    # The program reads the inputs' bytes, and writes the outputs'.
    names = [f"b{i}" for i in range(len(arrays) + len(expected))]
    lines = ['#include "layers.h"', "#include <stdio.h>", "int main(void) {"]
    for name, array in zip(names, arrays + expected, strict=True):
        lines.append(f"static _Alignas(4) char {name}[{array.nbytes}];")
    inputs, outputs = names[: len(arrays)], names[len(arrays) :]
    lines += [f"if (!fread({name}, sizeof {name}, 1, stdin)) return 1;" for name in inputs]
    lines.append(f"if (layers_run({', '.join(f'(void *){name}' for name in names)})) return 1;")
    lines += [f"fwrite({name}, sizeof {name}, 1, stdout);" for name in outputs]
    (folder / "main.c").write_text("\n".join([*lines, "}\n"]))
    link = ["aarch64-linux-gnu-gcc", "-static", "main.c", "layers.o", "-lm", "-o", "main"]
    subprocess.run(link, cwd=folder, check=True)
    given = b"".join(array.tobytes() for array in arrays)
    written = subprocess.check_output(["qemu-aarch64", "-cpu", cpu, folder / "main"], input=given)

    offsets = np.cumsum([0] + [array.nbytes for array in expected[:-1]])
    return [
        np.frombuffer(written, array.dtype, array.size, offset).reshape(array.shape)
        for array, offset in zip(expected, offsets, strict=True)
    ]
