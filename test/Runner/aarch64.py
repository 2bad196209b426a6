# REQUIRES: aarch64-emulation
# RUN: %python %s %t
"""Objects for AArch64, with and without SDOT, give this machine's results under qemu-user."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from random_layers import Layers

folder = Path(sys.argv[1])
for seed, cpu in enumerate(["cortex-a53", "cortex-a76"]):
    layers = Layers(seed).add(20)
    expected = layers.run(folder, "-O0")
    target = ["--triple=aarch64-linux-gnu", f"--cpu={cpu}"]
    model = folder / "layers.mlir"
    subprocess.run(["tosa-run", model, *target, f"--emit-object={folder}/layers.o"], check=True)

    # The program reads the inputs' bytes, and writes the outputs'.
    names = [f"b{i}" for i in range(len(layers.inputs) + len(expected))]
    lines = ['#include "layers.h"', "#include <stdio.h>", "int main(void) {"]
    for name, array in zip(names, layers.inputs + expected, strict=True):
        lines.append(f"static _Alignas(4) char {name}[{array.nbytes}];")
    inputs, outputs = names[: len(layers.inputs)], names[len(layers.inputs) :]
    lines += [f"if (!fread({name}, sizeof {name}, 1, stdin)) return 1;" for name in inputs]
    lines.append(f"if (layers_run({', '.join(f'(void *){name}' for name in names)})) return 1;")
    lines += [f"fwrite({name}, sizeof {name}, 1, stdout);" for name in outputs]
    (folder / "main.c").write_text("\n".join([*lines, "}\n"]))
    link = ["aarch64-linux-gnu-gcc", "-static", "main.c", "layers.o", "-lm", "-o", "main"]
    subprocess.run(link, cwd=folder, check=True)
    given = b"".join(array.tobytes() for array in layers.inputs)
    written = subprocess.check_output(["qemu-aarch64", "-cpu", cpu, folder / "main"], input=given)

    offsets = np.cumsum([0] + [array.nbytes for array in expected[:-1]])
    actual = [
        np.frombuffer(written, array.dtype, array.size, offset).reshape(array.shape)
        for array, offset in zip(expected, offsets, strict=True)
    ]
    layers.compare(actual, expected, cpu)
