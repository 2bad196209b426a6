# RUN: %python %s %t
"""Objects for each 32-bit CPU have its ABI and its products, and call little of any library."""

import os
import re
import subprocess
import sys
from pathlib import Path

from firmware.models import make_classifier, make_listener

Path(sys.argv[1]).mkdir(exist_ok=True)
os.chdir(sys.argv[1])
Path("classifier.tflite").write_bytes(make_classifier())
Path("listener.tflite").write_bytes(make_listener())

# What any freestanding C compiler provides: copies, and the arithmetic of integers.
EXPECTED = re.compile(
    r"mem(cpy|move|set)|__(ashl|ashr|lshr|u?div|u?mod|mul|clz)[sd]i[23]"
    r"|__aeabi_(u?[il]div(mod)?|lmul|llsl|llsr|lasr)|__stack_pointer"
)
HARD, NO_FPU = "Description: AAPCS VFP", "!TagName: FP_arch"
# For each target, what its object shows, and after a `!` what it does not.
TARGETS = {
    "thumbv7em-none-eabi --cpu=cortex-m4": ["smlad", "sxtab16", NO_FPU, "!" + HARD],
    "arm-none-eabi --cpu=cortex-m4 --abi=hard": ["smlad", "Microcontroller", HARD],
    "thumbv7em-none-eabihf": ["smlad", HARD],
    "thumbv7em-none-eabihf --abi=softfp": ["!" + HARD],
    "thumbv6m-none-eabi": ["ARM v6S-M|ARM v6-M", "!smlad"],
    "thumbv8.1m.main-none-eabihf --cpu=cortex-m55": ["vmlava.s8", "vmlava.s16", "vqrdmulh", HARD],
    "arm-none-eabi --cpu=cortex-m55": ["vmlava.s8", "!" + HARD],
    "arm-none-eabi --cpu=cortex-m55 --abi=soft": ["smlad", "!vmlava", NO_FPU],
    "armv7a-linux-gnueabihf": ["smlad", HARD, "!NEON"],
    "arm-linux-gnueabihf --cpu=cortex-a7": ["vqrdmulh", HARD],
    "riscv32-unknown-elf": ["EF_RISCV_RVC", "!EF_RISCV_FLOAT_ABI"],
    "riscv32-unknown-elf --features=-a,-c,+f": ["FLOAT_ABI_SINGLE", "!RVC", "!amoswap"],
    "riscv32-unknown-elf --abi=ilp32e": ["EF_RISCV_RVE"],
    "riscv64-linux-gnu": ["EF_RISCV_FLOAT_ABI_DOUBLE"],
    "riscv64-linux-gnu --cpu=generic --abi=lp64": ["!EF_RISCV_FLOAT_ABI"],
    "wasm32": ["Arch: wasm32", "!i32x4"],
}


def emit(model, target):
    command = ["tosa-run", model, "--emit-object=model.o", *f"--triple={target}".split()]
    return subprocess.run(command, capture_output=True, text=True)


def show(*command):
    return subprocess.check_output([*command, "model.o"], text=True)


for target, patterns in TARGETS.items():
    for model in ("listener.tflite", "classifier.tflite"):
        result = emit(model, target)
        assert (result.returncode, result.stderr) == (0, ""), (target, result.stderr)
        undefined = show("llvm-nm", "--undefined-only", "--just-symbol-name").split()
        assert all(map(EXPECTED.fullmatch, undefined)), (target, undefined)
    text = show("llvm-readobj", "--file-header", "--arch-specific")
    text += show("llvm-objdump", "-d", *["--mattr=+dsp"] * ("eabi" in target))
    for pattern in patterns:
        assert bool(re.search(pattern.lstrip("!"), text)) != (pattern[0] == "!"), (target, pattern)

for target, message in {
    "armeb-none-eabi": "is not a 64-bit little-endian target",
    "avr": "nor little-endian 32-bit Arm, RISC-V or WebAssembly",
    "amdgcn": "is not a general-purpose CPU",
    "arm-none-eabi": "needs a CPU, such as cortex-m4",
    "thumbv7em": "must end in eabi or eabihf",
    "thumbv7em-none-eabi --cpu=cortex-a7": "'cortex-a7' is not a CPU of thumbv7em",
    "thumbv7m-none-eabihf --cpu=cortex-m3": "the ABI hard needs an FPU",
    "thumbv7em-none-eabi --abi=lp64": "those are soft, softfp, hard",
    "riscv32 --cpu=sifive-u74": "'sifive-u74' is not a CPU of riscv32",
    "riscv32 --cpu=sifive-e31 --abi=ilp32d": "the ABI ilp32d needs the extension d",
    "riscv32 --features=+64bit": "'+64bit' is not + or - before a feature of riscv32",
    "wasm32 --features=simd128": "'simd128' is not + or - before a feature of wasm32",
    "wasm32 --abi=hard": "wasm32 has no choice of ABI",
    "x86_64 --features=-sse2": "follow from the name of the CPU",
}.items():
    result = emit("listener.tflite", target)
    assert result.returncode == 1 and message in result.stderr, (target, result.stderr)

for shape, message in {
    "2147483648xi8": "'tensor<2147483648xi8>' is too large for the address space of wasm32",
    "300000000xf32": "take 2400000001 bytes, but the address space of wasm32 allows less than",
}.items():
    Path("large.mlir").write_text(
        f"!t = tensor<{shape}>\n"
        "func.func @main(%x: !t) -> !t { %y = tosa.add %x, %x : (!t, !t) -> !t\n return %y : !t }"
    )
    result = emit("large.mlir", "wasm32")
    assert result.returncode == 1 and message in result.stderr, result.stderr
