import io
import subprocess
from pathlib import Path

import pytest
import tosa_opt
from tosa_converter_for_tflite import (
    TosaConverterDebugInfo,
    TosaConverterOutputFormat,
    tflite_flatbuffer_to_tosa_mlir,
)

TEXT = TosaConverterOutputFormat.Text


def convert(model, *options):
    sink = io.BytesIO()
    tflite_flatbuffer_to_tosa_mlir(model, sink, *options)
    return sink.getvalue()


def command(*arguments, **options):
    return subprocess.run(["tosa-converter-for-tflite", *arguments], capture_output=True, **options)


def test_sinks(tmp_path):
    tflite_flatbuffer_to_tosa_mlir("model.tflite", str(tmp_path / "out"))
    assert (tmp_path / "out").read_bytes() == convert("model.tflite")
    assert convert("model.tflite").startswith(b"ML\xefR")


def test_keeps_the_interface():
    text = convert("float.tflite", TEXT).decode()
    for part in ("tensor<?x64xf32>", "tf.entry_function", "tf_saved_model.index_path"):
        assert part in text


def test_keeps_weights_narrow(tmp_path):
    model = tmp_path / "hybrid.tflite"
    model.write_bytes(tosa_opt.quantize("float.tflite"))
    assert b"cast" in convert(str(model), TEXT)
    assert len(convert(str(model))) < Path("weights.npy").stat().st_size


def test_locations_only_when_asked_for():
    assert b"loc(" not in convert("model.tflite", TEXT)
    assert b"loc(" in convert("model.tflite", TEXT, TosaConverterDebugInfo.Enable)
    located = convert(
        "model.tflite", TosaConverterOutputFormat.Bytecode, TosaConverterDebugInfo.Enable
    )
    assert len(located) > len(convert("model.tflite"))


@pytest.mark.parametrize("model", ["missing", "image.npy", "unknown.tflite"])
def test_bad_model(model):
    with pytest.raises(RuntimeError, match="cannot open input file|Could not convert"):
        convert(model)


@pytest.mark.parametrize("sink", [1, None, b"out", Path("out")])
def test_bad_sink(sink):
    with pytest.raises(TypeError, match="tosa_sink"):
        tflite_flatbuffer_to_tosa_mlir("model.tflite", sink)


def test_standard_streams():
    with open("model.tflite", "rb") as file:
        assert command(stdin=file).stdout == convert("model.tflite")
    done = command("--text", input=Path("model.tflite").read_bytes())
    assert (done.returncode, done.stdout) == (0, convert("model.tflite", TEXT))


def test_statuses(tmp_path):
    assert command("missing").returncode == 2
    assert command("unknown.tflite", "-o", tmp_path / "out").returncode == 1
    assert command("model.tflite", "-o", tmp_path / "no" / "out").returncode == 1
    assert list(tmp_path.iterdir()) == []
