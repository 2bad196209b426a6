"""Runs a model as an object file for another CPU: under qemu-user, or under node for wasm32."""

import subprocess

import numpy as np

# For each CPU, its triple and its emulator.
LINUX = {
    "cortex-a53": ("aarch64-linux-gnu", "qemu-aarch64 -cpu cortex-a53"),
    "cortex-a76": ("aarch64-linux-gnu", "qemu-aarch64 -cpu cortex-a76"),
    "cortex-a7": ("arm-linux-gnueabihf", "qemu-arm -cpu cortex-a7"),
    "armv7-a": ("arm-linux-gnueabihf", "qemu-arm -cpu cortex-a7,neon=off"),
    "rv64gc": ("riscv64-linux-gnu", "qemu-riscv64"),
}
BASELINES = ("armv7-a", "rv64gc")

# Its arguments are the sizes of the inputs and outputs, and the count of the inputs.
NODE = """
const fs = require("fs"), [sizes, inputs] = JSON.parse(process.argv[1]), given = fs.readFileSync(0);
const env = {tanhf: Math.tanh, expf: Math.exp};
const code = new WebAssembly.Module(fs.readFileSync("layers.wasm"));
const {memory, layers_run} = new WebAssembly.Instance(code, {env}).exports;
const starts = sizes.map(size => memory.grow(Math.ceil(size / 65536)) * 65536);
const views = sizes.map((size, i) => new Uint8Array(memory.buffer, starts[i], size));
views.slice(0, inputs).reduce((at, view) => at + given.copy(view, 0, at), 0);
process.exitCode = layers_run(...starts);
process.stdout.write(Buffer.concat(views.slice(inputs)));
"""


def _split(written, expected):
    offsets = np.cumsum([0] + [array.nbytes for array in expected[:-1]])
    return [
        np.frombuffer(written, array.dtype, array.size, offset).reshape(array.shape)
        for array, offset in zip(expected, offsets, strict=True)
    ]


def run_emulated(folder, model, cpu, arrays, expected, *options):
    """The outputs for the input `arrays`, with the shapes and types of `expected`."""
    triple, emulator = LINUX[cpu]
    target = [f"--triple={triple}", f"--cpu={'' if cpu in BASELINES else cpu}"]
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
    link = [f"{triple}-gcc", "-static", "main.c", "layers.o", "-lm", "-o", "main"]
    subprocess.run(link, cwd=folder, check=True)
    given = b"".join(array.tobytes() for array in arrays)
    written = subprocess.check_output([*emulator.split(), folder / "main"], input=given)
    return _split(written, expected)


def run_in_node(folder, model, arrays, expected, *options):
    """The same for wasm32."""
    emit = f"--emit-object={folder}/layers.o"
    subprocess.run(["tosa-run", model, "--triple=wasm32", *options, emit], check=True)
    link = "wasm-ld --no-entry --import-undefined --export=layers_run layers.o -o layers.wasm"
    subprocess.run(link.split(), cwd=folder, check=True)
    sizes = str([[array.nbytes for array in arrays + expected], len(arrays)])
    given = b"".join(array.tobytes() for array in arrays)
    written = subprocess.check_output(["node", "-e", NODE, sizes], input=given, cwd=folder)
    return _split(written, expected)
