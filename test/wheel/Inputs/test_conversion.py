import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tosa_opt

MODEL = Path("model.tflite")


def tool(*arguments):
    command = [sys.executable, "-m", "tosa_opt", *arguments]
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_text_is_that_of_the_program():
    text = tool("opt", MODEL, "--tfl-to-tosa-pipeline=kernels=tflite-micro").decode()
    assert str(tosa_opt.convert(MODEL, kernels="tflite-micro")).strip() == text.strip()


def test_flatbuffer_is_that_of_the_program(tmp_path):
    converted = tosa_opt.convert(MODEL.read_bytes())
    converted.save(tmp_path / "m.mlirbc", locations=True)
    converted.save(tmp_path / "m.tosa")
    expected = tool("translate", "--export-tosa", tmp_path / "m.mlirbc")
    assert (tmp_path / "m.tosa").read_bytes() == expected


@pytest.mark.parametrize("flags", [[], ["--emit-bytecode"], ["--tfl-to-tosa-pipeline"]])
def test_reads_mlir(flags):
    (scores,) = tosa_opt.load(tool("opt", MODEL, *flags)).run(np.load("image.npy"))
    np.testing.assert_array_equal(scores, np.load("litert.npy"))


def test_tells_the_interface():
    (x,) = tosa_opt.convert("u8.tflite").inputs
    assert (x.name, x.shape, x.dtype, x.scales, x.zero_points) == ("x", (1, 3), "u1", (0.5,), (3,))
    assert list(tosa_opt.convert("pair.tflite").signatures) == ["add", "sub"]


def test_shapes():
    assert tosa_opt.convert("float.tflite").outputs[0].shape == (1, 32)
    assert tosa_opt.convert("float.tflite", dynamic_shapes=True).outputs[0].shape == (None, 32)
    assert tosa_opt.convert("float.tflite", input_shapes={"x": (5, 64)}).outputs[0].shape == (5, 32)


def test_every_refusal_is_data(capfd):
    with pytest.raises(tosa_opt.Error, match="Second") as caught:
        tosa_opt.convert("unknown.tflite")
    assert [refusal.tensor for refusal in caught.value.refusals] == ["first", "second"]
    assert capfd.readouterr() == ("", "")


def test_warnings_point_at_the_caller():
    square = b"""func.func @main(%x: tensor<2xi64>) -> tensor<2xi64> {
      %0 = "tfl.mul"(%x, %x) {fused_activation_function = "NONE"}
        : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
      return %0 : tensor<2xi64> }"""
    with pytest.warns(tosa_opt.ConversionWarning, match="32") as caught:
        tosa_opt.convert(square)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("model", "options", "saying"),
    [
        ("missing.tflite", {}, "No such file"),
        (".", {}, "folder|directory"),
        (b"func.func @", {}, "error"),
        (MODEL, {"colour": "red"}, "no option 'colour'"),
        (MODEL, {"kernels": "mine"}, "one of litert-1.2"),
        (MODEL, {"approximate": "maybe"}, "one of True"),
        (MODEL, {"target": "nothing"}, "nothing"),
        (MODEL, {"input_shapes": {"nothing": (1,)}}, "nothing"),
    ],
)
def test_mistakes(model, options, saying, capfd):
    with pytest.raises(tosa_opt.Error, match=saying):
        tosa_opt.convert(model, **options)
    assert capfd.readouterr() == ("", "")


@pytest.mark.filterwarnings("ignore::tosa_opt.ConversionWarning")
@pytest.mark.parametrize(("flags", "trials"), [(None, 300), (["--emit-bytecode"], 15)])
def test_damage_is_an_error_at_worst(flags, trials, capfd):
    def caught_signals():
        return [x for x in Path("/proc/self/status").read_text().splitlines() if "SigCgt" in x]

    sound = tool("opt", MODEL, *flags) if flags else MODEL.read_bytes()
    draw, errors, before = random.Random(0), 0, caught_signals()
    for _ in range(trials):
        data = bytearray(sound)
        for _ in range(4):
            data[draw.randrange(8, len(data))] = draw.randrange(256)
        try:
            tosa_opt.convert(data).save("damaged.mlir")
        except tosa_opt.Error:
            errors += 1
    assert errors > trials // 4
    assert capfd.readouterr() == ("", "")
    assert caught_signals() == before


def test_check():
    assert tosa_opt.check(MODEL, "ethos-u55")["unsupported"] == []
    (layer,) = tosa_opt.check("float.tflite", "ethos-u55")["unsupported"]
    assert layer["tensor"] == "y"


def test_split(tmp_path):
    (part,) = tosa_opt.split(MODEL, "ethos-u55", tmp_path)["parts"]
    assert part["runs_on"] == "device" and (tmp_path / part["file"]).stat().st_size > 0


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: [x], lambda x: {"x": x}])
def test_quantize(wrap):
    samples = np.random.default_rng(1).uniform(-1, 1, (20, 1, 64)).astype(np.float32)
    quantized = tosa_opt.quantize("float.tflite", map(wrap, samples))
    assert "xi8>" in str(tosa_opt.convert(quantized))
    (y,) = tosa_opt.load(quantized).run(samples[0])
    expected = samples[0] @ np.load("weights.npy").T
    assert np.linalg.norm(y - expected) < 0.02 * np.linalg.norm(expected)


def test_quantize_options():
    size = Path("float.tflite").stat().st_size
    assert len(tosa_opt.quantize("float.tflite")) < 0.4 * size
    assert 0.4 * size < len(tosa_opt.quantize("float.tflite", float16=True)) < 0.7 * size
    quantized = tosa_opt.quantize("float.tflite", [np.ones((1, 64), "f4")], integer_io=True)
    assert tosa_opt.convert(quantized).inputs[0].dtype == np.int8
    with pytest.raises(tosa_opt.Error, match="no samples"):
        tosa_opt.quantize("float.tflite", [])


def test_commands():
    done = subprocess.run(["tosa-run", MODEL], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("output0: 1x4xi8")
    assert subprocess.run(["tosa-opt", "missing"], capture_output=True).returncode == 1
