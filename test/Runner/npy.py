# RUN: rm -rf %t && mkdir %t && %python %s %t
"""Arrays as people save them go in and come out unchanged, and bad ones get their reason."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1])


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def run(ports, files, output=folder / "out"):
    """Runs the function that returns its arguments. A port is a type and its attributes."""
    types = ", ".join(port.split(" ")[0] for port in ports)
    names = [f"%x{i}" for i in range(len(ports))]
    arguments = ", ".join(f"{name}: {port}" for name, port in zip(names, ports, strict=True))
    body = f"return {', '.join(names)} : {types}"
    text = f"func.func @main({arguments}) -> ({', '.join(ports)}) {{ {body} }}"
    command = ["tosa-run", f"--output-dir={output}"]
    for i, contents in enumerate(files):
        (folder / f"{i}.npy").write_bytes(contents)
        command.append(f"--input={folder}/{i}.npy")
    return subprocess.run(command, input=text, text=True, capture_output=True)


GRID = np.arange(24).reshape(2, 3, 4) - 5
FLOATS = "tensor<2x3x4xf32>"
WIDE = "tensor<2xi32> {tosa_opt.element_type = i64}"
GOOD = [
    *[(FLOATS, GRID.astype("<f4"), (major, 0)) for major in (1, 2, 3)],
    (FLOATS, GRID.astype(">f4"), None),
    ("tensor<2x3x4xi16>", np.asfortranarray(GRID.astype(">i2")), None),
    ("tensor<?x3x4xf16>", GRID.astype("f2"), None),
    ("tensor<i32>", np.array(-7, "i4"), None),
    ("tensor<3xi1>", np.array([True, False, True]), None),
    ("tensor<0x3xf32>", np.zeros((0, 3), "f4"), None),
    ("tensor<2xi8> {tosa_opt.element_type = ui8}", np.array([3, 250], "u1"), None),
    (WIDE, np.array([-(2**31), 2**31 - 1]), None),
    ("tensor<1x2xf32> {tosa_opt.element_type = complex<f32>}", np.array([1 - 2j], ">c8"), None),
]
done = run([port for port, _, _ in GOOD], [saved(array, version) for _, array, version in GOOD])
assert done.returncode == 0, done.stderr
for i, (port, array, _) in enumerate(GOOD):
    native = array.astype(array.dtype.newbyteorder("="))
    np.testing.assert_array_equal(np.load(folder / f"out/output{i}.npy"), native, port, strict=True)

CLEAN = saved(GRID.astype("f4"))
BAD = [
    (FLOATS, saved(GRID.astype("f8")), "but is 2x3x4xf64; convert it from float64 with .astype"),
    (FLOATS, saved(GRID.astype("f4").T), "input 0 must be 2x3x4xf32, but is 4x3x2xf32"),
    (WIDE, saved(np.array([0, 2**31])), "element 1 is 2147483648, which does not fit in i32"),
    (FLOATS, saved(np.array(["text"])), "its dtype '<U4' is not"),
    (FLOATS, CLEAN[:-1], "it is truncated: 95 bytes"),
    (FLOATS, CLEAN[:40], "it ends inside its header"),
    (FLOATS, CLEAN.replace(b"(2, 3, 4)", b"(2, -3,4)"), "its shape is malformed"),
    (FLOATS, CLEAN.replace(b"descr", b"other"), "its header is malformed"),
    (FLOATS, CLEAN.replace(b"NUMPY\1", b"NUMPY\4"), "its format version 4 is unknown"),
    (FLOATS, b"PK\3\4", "it is an .npz archive"),
    (FLOATS, b"", "it is not a .npy file"),
]
before = {path: path.read_bytes() for path in (folder / "out").iterdir()}
for port, contents, reason in BAD:
    done = run([port], [contents])
    assert done.returncode == 1 and reason in done.stderr, (reason, done.stderr)

# If one output cannot be written, none is.
(folder / "out/output1.npy").unlink()
del before[folder / "out/output1.npy"]
(folder / "out/output1.npy").mkdir()
done = run([FLOATS] * 2, [saved(np.ones((2, 3, 4), "f4"))] * 2)
assert done.returncode == 1 and "output1.npy" in done.stderr, done.stderr
assert {p: p.read_bytes() for p in (folder / "out").iterdir() if p.is_file()} == before
