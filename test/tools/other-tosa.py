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

# A cast from i8 to i32 as MLIR 24 writes it, with `input_unsigned` off and on.
SIGNED = """
    4d4cef520d4d4c495232342e302e3067697400012b070307030307070303090901030f030507130503170321090d
    0109070b0b0f010d1313170b0f0b02391f0d05050d110b001b0309071b030909050301030301410102020109044b
    050150010107043b0301050350010307042703050b03010007460105030303010504010303060301050100650f0b
    0b0f0f0b0b116275696c74696e0066756e6300746f7361006d6f64756c650072657475726e0063617374006d6169
    6e00081f07070101010f01030101050101030f
"""
UNSIGNED = """
    4d4cef520d4d4c495232342e302e3067697400012b070307030307070303090901030f030507130503170321090d
    0109070b0b0f010d1313170b0f0b02391f0d05050d110b011b0309071b030909050301030301410102020109044b
    050150010107043b0301050350010307042703050b03010007460105030303010504010303060301050100650f0b
    0b0f0f0b0b116275696c74696e0066756e6300746f7361006d6f64756c650072657475726e0063617374006d6169
    6e00081f07070101010f01030101050101030f
"""
command = ["tosa-run", "x.mlirbc", "--input=dense<[-1, 2]> : tensor<2xi8>", "--print"]
Path("x.mlirbc").write_bytes(bytes.fromhex(SIGNED))
assert "2xi32 = [-1, 2]" in subprocess.check_output(command, text=True)
assert "tosa.cast" in subprocess.check_output(["tosa-opt", "x.mlirbc"], text=True)
Path("x.mlirbc").write_bytes(bytes.fromhex(UNSIGNED))
expect(command, "'input_unsigned', which TOSA 1.0 lacks")
