# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

"""A common mistake gets the next step in its error."""

import subprocess
from pathlib import Path


def check(words, *command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and words in done.stderr, (words, done)


LFS = b"version https://git-lfs.github.com/spec/v1\n"
for name, data, words in [
    ("pointer.tflite", LFS, "git lfs pull"),
    ("bundle.task", b"\0\0PK\3\4\x14\0\0\0", "archive is truncated"),
    ("net.keras", b"PK\3\4\x14\0\0\0", "is a Keras model: turn it into text with utils/export-tf"),
    ("net", b"\x08\x07\x12\x07pytorch", "ONNX"),
    ("graph.pb", b"\n\x10\n\x01x", "GraphDef"),
    ("graph", b'node {\n  name: "x"\n}', "GraphDef"),
    ("model.tosa", b"\x10\0\0\0TOSA\0\0", "truncated or damaged"),
    ("npu.json", b'{"version": 1}', "--tfl-check-target=target=FILE"),
    ("page.tflite", b"<!DOCTYPE html>", "web page"),
    ("empty.tflite", b"", "is empty"),
]:
    Path(name).write_bytes(data)
    check(words, "tosa-opt", name)
Path("saved").mkdir()
Path("saved/saved_model.pb").touch()
check("SavedModel folder", "tosa-opt", "saved")
check("cannot open input file 'absent'", "tosa-opt", "absent")

for name, op, element in [
    ("tfl", "tfl.abs", "f32"),
    ("tf", "tf.Abs", "f32"),
    ("tosa", "tosa.abs", "f32"),
    ("lowered", "math.absf", "f32"),
    ("double", "tfl.abs", "f64"),
]:
    t = f"tensor<2x{element}>"
    body = f'%0 = "{op}"(%x) : ({t}) -> {t}\nreturn %0 : {t}'
    Path(name).write_text(f"func.func @main(%x: {t}) -> {t} {{\n{body}\n}}")

for source in ("tfl", "tf"):
    for pipeline in ("--tosa-lower-to-linalg", "--tosa-linalg-to-cpu-pipeline"):
        check(f"give --{source}-to-tosa-pipeline", "tosa-opt", source, pipeline)
check("give --tosa-lower-to-linalg first", "tosa-opt", "tosa", "--tosa-linalg-to-cpu-pipeline")
check("goes straight to tosa-run", "tosa-opt", "lowered", "--tfl-to-tosa-pipeline")
check("export the model in float32", "tosa-opt", "double", "--tfl-to-tosa-pipeline")
check("--tfl-to-tosa-pipeline first", "tosa-translate", "--export-tosa", "tfl")
check("start from the TFL or TF model", "tosa-translate", "--export-tflite", "tosa")
check("git lfs pull", "tosa-run", "tfl", "--input=pointer.tflite")
