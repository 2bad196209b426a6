# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""TOSA that this release cannot read gets an error that says why, from every tool."""

import subprocess
from pathlib import Path

TYPES = ": (tensor<2xf32>) -> tensor<2xf32>"
REFUSED = {
    '"tosa.const"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>': "older than 1.0",
    f"tosa.reshape %x {{new_shape = array<i64: 2>}} {TYPES}": "1 operand, which is TOSA older",
    f"tosa.clamp %x {{min_fp = 0.0 : f32, max_fp = 1.0 : f32}} {TYPES}": "older than 1.0",
    f"tosa.reduce_prod %x {{axis = 0 : i32}} {TYPES}": "older than 1.0",
    "tosa.cond_if %x -> (tensor<2xf32>) {}": "older than MLIR 22's",
    "tosa.const values(dense<1.0> : tensor<2xf32>) : () -> tensor<2xf32>": "newer than MLIR 22's",
    f"tosa.reverse %x axis(0) {TYPES}": "--mlir-print-op-generic",
    f'"tosa.argmin"(%x) {TYPES}': "'tosa.argmin', which is newer",
    f'"tosa.cast"(%x) <{{input_unsigned = true}}> {TYPES}': "'input_unsigned', which is newer",
    "tosa.const_shape {values = dense<1> : tensor<9999xindex>} : () -> !tosa.shape<9999>": "limit",
    f"tosa.reduce_max %x {{axis = 0 : i32, nan_mode = 1}} {TYPES}": "its nan_mode is not",
    f'tosa.reduce_max %x {{axis = 0 : i32, nan_mode = "NEVER"}} {TYPES}': "PROPAGATE, IGNORE",
}


def write(op):
    head = "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32>"
    Path("x.mlir").write_text(f"{head} {{\n%y = {op}\nreturn %y : tensor<2xf32> }}")


def expect(command, *words):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and all(word in done.stderr for word in words), done


for op, words in REFUSED.items():
    write(op)
    for tool in (["tosa-opt"], ["tosa-run"], ["tosa-translate", "--export-tosa"]):
        expect([*tool, "x.mlir"], "x.mlir:2", words)

# The bytecode of a later release, with an op that is new.
write(f"tosa.abs %x {TYPES}")
bytecode = subprocess.check_output(["tosa-opt", "x.mlir", "--emit-bytecode"])
Path("x.mlirbc").write_bytes(bytecode.replace(b"MLIR22", b"MLIR24").replace(b"abs\0", b"new\0"))
for tool in ("tosa-opt", "tosa-run"):
    expect([tool, "x.mlirbc"], "from MLIR 24, which is newer")
