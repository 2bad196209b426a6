# RUN: %python %s %t
"""An object has all signatures. They share their weights, their state and their scratch."""

import ctypes
import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from firmware.models import make_signatures

Path(sys.argv[1]).mkdir(exist_ok=True)
os.chdir(sys.argv[1])


def emit(model, name, *options):
    command = ["tosa-run", model, f"--emit-object={name}.o", *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def load(name):
    subprocess.run(["clang", "-shared", f"{name}.o", "-o", f"{name}.so"], check=True)
    size = re.search(r"_CONTEXT_BYTES (\d+)", Path(f"{name}.h").read_text())[1]
    return ctypes.CDLL(f"./{name}.so"), ctypes.create_string_buffer(int(size))


def measure_weights(name):
    sizes = subprocess.check_output(["llvm-size", "-A", f"{name}.o"], text=True)
    return int(re.search(rf"\.rodata\.{name}_weights +(\d+)", sizes)[1])


# Layers above and below the size from which any kernel lays out its weights alike.
widths = [300, 256, 96, 200, 48]
Path("two.tflite").write_bytes(make_signatures(widths))
stored = sum(a * b for a, b in itertools.pairwise(widths))
for target in ("thumbv7em-none-eabi", "riscv32-unknown-elf", "aarch64-linux-gnu"):
    emit("two.tflite", "two", f"--triple={target}")
    assert stored < measure_weights("two") < 1.06 * stored, target
emit("two.tflite", "two")
emit("two.tflite", "one", "--entry=prefill")
assert measure_weights("two") < 1.02 * measure_weights("one")
assert "decode" not in Path("one.h").read_text()

library, context = load("two")
for key, function, rows in [
    ("decode", library.two_run_in, 1),
    ("decode", library.two_decode_run_in, 1),
    ("prefill", library.two_prefill_run_in, 20),
]:
    given = np.random.default_rng(rows).integers(-128, 128, (rows, widths[0]), np.int8)
    np.save("x.npy", given)
    run = ["tosa-run", "two.tflite", f"--entry={key}", "-O0", "--input=x.npy", "--output-dir=."]
    subprocess.run(run, check=True)
    result = np.zeros((rows, widths[-1]), np.int8)
    assert function(context, given.ctypes, result.ctypes) == 0
    np.testing.assert_array_equal(result, np.load("output0.npy"))
assert "#define TWO_PREFILL_INPUT0_SHAPE {20, 300}" in Path("two.h").read_text()

# The second and third names give the same macros.
COUNTER = """
tosa.variable @count = dense<5.0> : tensor<1xf32>
func.func @main() -> tensor<1xf32> {
  %0 = tosa.variable_read @count : tensor<1xf32>
  return %0 : tensor<1xf32>
}
func.func @"set-to"(%x: tensor<1xf32>) {
  tosa.variable_write @count, %x : tensor<1xf32>
  return
}
func.func @SET_TO() { return }
"""
Path("counter.mlir").write_text(COUNTER)
assert emit("counter.mlir", "counter") == ""
subprocess.run(["clang", "-fsyntax-only", "-Werror", "counter.h"], check=True)
library, context = load("counter")
value = ctypes.pointer(ctypes.c_float(9))
assert library.counter_SET_TO_2_run() == 0
assert library.counter_set_to_run(value) == 0
assert library.counter_init(context) == 0
assert library.counter_run_in(context, value) == 0 and value[0] == 5
assert library.counter_main_run(value) == 0 and value[0] == 9

# A signature that cannot be compiled leaves the default.
for other, reason in [
    ("func.func @open(%x: tensor<?xf32>) { return }", "input 0 is ?xf32"),
    ("func.func private @f()\nfunc.func @g() { call @f() : () -> ()\n return }", "external"),
]:
    Path("counter.mlir").write_text(COUNTER + other)
    warning = emit("counter.mlir", "counter")
    assert "only the default signature" in warning and reason in warning, warning
    assert "error" not in warning and "set_to" not in Path("counter.h").read_text()
