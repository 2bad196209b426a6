"""compare, on our own runtime and beside the installed ones."""

import json
import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
import tosa_opt

NAME = '<script>alert("&")</script>\x1b[2J'
EVERY = np.arange(-128, 128, dtype=np.int8)
COMMAND = [sys.executable, "-m", "tosa_opt", "compare"]


@pytest.fixture(scope="module")
def damaged():
    with pytest.warns(tosa_opt.ConversionWarning, match="has damaged output 'y'"):
        return tosa_opt.quantize("offset.tflite", "offset_samples", integer_io=True)


@pytest.fixture
def with_runtimes(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, *os.environ["RUNTIMES"].split(":")])


def test_own_and_inherited_error(damaged, tmp_path):
    found = tosa_opt.compare("offset.tflite", damaged, "offset_samples")
    assert [layer.tensor for layer in found.layers if layer.own_error > 0.05] == ["drop"]
    assert found.worst_layers[0].operator == "MUL" and found.first_difference.tensor == "first"
    lenient = tosa_opt.compare("offset.tflite", damaged, "offset_samples", tolerance=0.05)
    assert lenient.first_difference.tensor == "drop"
    last = found.layers[-1]
    assert last.inherited_error > 0.3 and last.error == found.outputs[0].error

    found.save_layer(tmp_path, found.worst_layers[0].index)
    results, inputs = np.load(tmp_path / "results.npz"), np.load(tmp_path / "inputs.npz")
    (alone,) = tosa_opt.load(tmp_path / "layer.tflite").run(*inputs.values())
    assert np.array_equal(alone, results["candidate"]) and results["reference"].dtype == np.float32


def test_mending(tmp_path):
    lines, path = [], tmp_path / "report.json"
    options = {"max_error": 0.05, "progress": lines.append, "report": path}
    mended = tosa_opt.quantize("offset.tflite", "offset_samples", **options)
    assert "promoted 2 layer(s)" in lines
    (output,) = tosa_opt.compare("offset.tflite", mended, "offset_samples").outputs
    assert output.error == pytest.approx(json.loads(path.read_text())["outputs"][0]["error"])
    assert output.error <= 0.05
    with pytest.raises(ZeroDivisionError):
        tosa_opt.quantize("offset.tflite", "offset_samples", progress=lambda line: 1 / 0)


def test_samples_for_each_signature():
    a, b = np.float32([1.1, 2.3]), np.float32([3.7, -1])
    quantized = tosa_opt.quantize("pair.tflite", [("add", [a, b]), ("sub", {"a": a, "b": b})])
    found = tosa_opt.compare("pair.tflite", quantized, [[a, b]], signature="sub")
    assert [layer.operator for layer in found.layers] == ["SUB"]
    assert 0 < found.outputs[0].error < 0.02


def test_two_sets_of_options():
    samples = [np.load("image.npy")]
    assert tosa_opt.compare("model.tflite", samples=samples).first_difference is None
    found = tosa_opt.compare("halves.tflite", samples=[EVERY], candidate_on={"rounding": "single"})
    assert found.first_difference.tensor == "scaled" and found.worst_layers == [found.layers[1]]
    assert found.first_difference.largest_own_difference == 1


@pytest.mark.parametrize("runtime", ["litert-reference", "tflite-micro"])
def test_installed_runtimes(damaged, with_runtimes, runtime):
    found = tosa_opt.compare(damaged, samples="offset_samples", reference_on=runtime)
    assert len(found.layers) == 6 and found.first_difference is None
    assert runtime in found.reference and "kernels=" in found.candidate
    options = {"reference_on": {"rounding": "single"}, "candidate_on": runtime}
    found = tosa_opt.compare("halves.tflite", samples=[EVERY], **options)
    assert found.first_difference.tensor == "scaled"


def test_float_in_xnnpack(with_runtimes):
    options = {"samples": "offset_samples", "candidate_on": "litert-xnnpack"}
    assert tosa_opt.compare("offset.tflite", **options).first_difference is None


def test_names_stay_text():
    found = tosa_opt.compare(
        "named.tflite",
        tosa_opt.quantize("named.tflite", "offset_samples", max_error=0.05),
        "offset_samples",
    )
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(found.to_html())
    assert "script" not in tags and tags.count("rect") == 6
    assert NAME.replace("\x1b", r"\x1b") in texts and "\x1b" not in str(found)
    assert json.loads(found.to_json())["layers"][1]["tensor"] == NAME


def test_command(damaged, tmp_path):
    Path("damaged.tflite").write_bytes(damaged)
    flags = ["--samples=offset_samples", "-o", tmp_path / "r.json", f"--save-layer={tmp_path}"]
    done = subprocess.run(
        [*COMMAND, "offset.tflite", "damaged.tflite", *flags], capture_output=True
    )
    assert done.returncode == 0 and done.stdout.split(b"tensor\n")[1].split()[:2] == [b"2", b"MUL"]
    assert json.loads((tmp_path / "r.json").read_text())["first_difference"] == 0
    assert (tmp_path / "layer.tflite").exists()


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["float.tflite"], "but 1x64xf32 in the other"),
        (["--candidate-on=litert-reference"], "needs the package ai-edge-litert"),
        (["--candidate-on=kernels=none"], "'kernels' takes one of"),
        (["--signature=none"], "there is no function 'none'"),
        (["--save-layer=unused"], "no layer differs"),
        (["-o", "report.txt"], "does not end in .json or .html"),
    ],
)
def test_refusals(arguments, words):
    command = [*COMMAND, "offset.tflite", *arguments, "--samples=offset_samples"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and words in done.stderr, done.stderr
