# RUN: %python %s %t
"""A plan's parts, run in order by LiteRT and by Arm's reference model, are the whole model."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from consumers.tools import call, estimate
from litert_oracle import run_litert
from translate import translate

folder = Path(sys.argv[1])
shutil.rmtree(folder, ignore_errors=True)
folder.mkdir()
source = folder / "model.tflite"

TEXT = """
!q = tensor<2x8x!quant.uniform<u8:f32, 0.02:100>>
!handle = tensor<!tf_type.resource>
func.func @main(%x: tensor<2x8xf32> {tosa_opt.name = "in \\22put\\22"}) -> (tensor<2x8xf32>, !q) {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %h = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %0 = "tfl.quantize"(%x) {qtype = !q} : (tensor<2x8xf32>) -> !q
  %1 = "tfl.read_variable"(%h) : (!handle) -> !q
  %2 = tfl.add %0, %1 : !q
  "tfl.assign_variable"(%h, %2) : (!handle, !q) -> ()
  %3 = tfl.mul %2, %0 : !q
  %4 = "tfl.dequantize"(%3) : (!q) -> tensor<2x8xf32>
  return %4, %2 : tensor<2x8xf32>, !q
}
func.func private @init() {
  %h = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %0 = "tfl.pseudo_qconst"() {qtype = !q, value = dense<120> : tensor<2x8xui8>} : () -> !q
  "tfl.assign_variable"(%h, %0) : (!handle, !q) -> ()
  return
}
"""


def split(target, name, *flags):
    command = ["tosa-translate", f"--split-for-target={target}", f"--output-dir={folder / name}"]
    return subprocess.run([*command, source, *flags], capture_output=True, text=True)


def run_tosa(path, inputs, count):
    names = {"ifm": [f"input{i}" for i in range(len(inputs))]}
    names["ofm"] = [f"output{i}" for i in range(count)]
    description = {"tosa_file": path.name}
    for role, listed in names.items():
        description |= {f"{role}_name": listed, f"{role}_file": [f"{n}.npy" for n in listed]}
    for name, values in zip(names["ifm"], inputs, strict=True):
        np.save(path.with_name(name), values.view(np.int8))
    path.with_name("desc.json").write_text(json.dumps(description))
    call("tosa_reference_model", f"--test_desc={path.parent}/desc.json")
    return [np.load(path.with_name(f"{name}.npy")) for name in names["ofm"]]


source.write_bytes(translate(TEXT, "--export-tflite"))
assert split("ethos-u55", "parts").returncode == 0
plan = json.loads((folder / "parts/plan.json").read_text())
assert [part["file"] for part in plan["parts"]] == ["part0.tflite", "part1.tosa", "part2.tflite"]
assert [part["runs_on"] for part in plan["parts"]] == ["cpu", "device", "cpu"]
assert plan["inputs"][0]["name"] == 'in "put"'
[crossing] = plan["parts"][1]["inputs"]
assert (crossing["shape"], crossing["type"], crossing["zero_point"]) == ([2, 8], "uint8", 100)
assert np.float32(crossing["scale"]) == np.float32(0.02)
assert estimate(folder / "parts/part1.tosa", "ethos-u55")

x = np.random.default_rng(0).uniform(-1, 1, (2, 8)).astype(np.float32)
values = {plan["inputs"][0]["name"]: x}
for part in plan["parts"]:
    path = folder / "parts" / part["file"]
    inputs = [values[tensor["name"]] for tensor in part["inputs"]]
    if part["runs_on"] == "cpu":
        outputs = run_litert(path.read_bytes(), inputs)
    else:
        outputs = run_tosa(path, inputs, len(part["outputs"]))
    for tensor, output in zip(part["outputs"], outputs, strict=True):
        values[tensor["name"]] = output.view(tensor["type"])
for tensor, want in zip(plan["outputs"], run_litert(source.read_bytes(), [x]), strict=True):
    np.testing.assert_array_equal(values[tensor["name"]], want, strict=True)

# A state that is an argument is in the plan too.
assert split("vgf", "vgf").returncode == 0
[part] = json.loads((folder / "vgf/plan.json").read_text())["parts"]
assert [state["initial_value"] for state in part["state"]] == [[120] * 16]

# The last part fails, after the others have been made.
source.write_text(TEXT.replace('"tfl.dequantize"(%3)', '"tfl.unknown"(%3)'))
done = split("ethos-u55", "failed")
assert done.returncode == 1 and "tfl.unknown" in done.stderr, done.stderr
assert not (folder / "failed").exists()

for flags, words in [(["-o", "x"], "and no -o"), (["--export-tosa"], "give one of")]:
    done = split("ethos-u55", "failed", *flags)
    assert done.returncode == 1 and words in done.stderr, done.stderr
