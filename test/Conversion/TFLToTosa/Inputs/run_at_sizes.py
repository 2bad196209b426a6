"""Each function of one converted file gives, at several sizes, what its source does at each."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from strict_tosa import validate

source, converted = map(Path, sys.argv[1:])
validate(converted, draft=True)
random = np.random.default_rng(0)
functions = re.findall(r"func.func @(\w+)\((.*?)\) ->", source.read_text())
assert functions


def draw(tensor, open_size):
    *sizes, element = tensor.split("x")
    shape = [open_size + i if size == "?" else int(size) for i, size in enumerate(sizes)]
    if element == "f32":
        return random.uniform(-1, 1, shape).astype(np.float32)
    return random.integers(
        *((-128, 128) if element == "i8" else (0, 5)), shape, f"int{element[1:]}"
    )


with tempfile.TemporaryDirectory() as folder:
    inputs, outputs = f"{folder}/inputs.npz", f"{folder}/outputs.npz"

    def run(model, name):
        flags = [f"--entry={name}", f"--inputs={inputs}", f"--outputs={outputs}"]
        # The source's other functions keep their open sizes.
        flags += ["--convert=allow-unconverted"] if model == source else []
        subprocess.run(["tosa-run", model, *flags], check=True, stdout=subprocess.DEVNULL)
        return list(np.load(outputs).values())

    for name, arguments in functions:
        for size in (1, 4, 11):
            np.savez(inputs, *(draw(x, size) for x in re.findall("tensor<(.*?)>", arguments)))
            for got, want in zip(run(converted, name), run(source, name), strict=True):
                assert got.shape == want.shape, (name, size)
                bound = 1e-5 if want.dtype.kind == "f" else 0
                np.testing.assert_allclose(got, want, rtol=0, atol=bound, err_msg=f"{name} {size}")
