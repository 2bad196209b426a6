# RUN: rm -rf %t && %python %root/examples/line_classifier.py %t && cd %t
# RUN: %python %s line_classifier.tflite %S/../Conversion/TFToTosa/Inputs/programs.mlir
"""The pipeline prints as a list of passes, and that list gives the same bytes."""

import subprocess
import sys
from pathlib import Path

model, tf_text = sys.argv[1:]
Path("my npu.json").write_text('{"version": 1, "base": "tosa-int", "extensions": []}')


def run(source, *flags):
    command = ["tosa-opt", source, "--mlir-print-debuginfo", *flags]
    return subprocess.run(command, capture_output=True, text=True, check=True)


for source, options in [
    (model, ""),
    (model, "rounding=single dequantize-tfl-softmax target-compilation-backend"),
    (model, "allow-unconverted disable-patterns=TFLSoftmax,TFLConv2D"),
    (model, "target=tosa-fp"),
    (model, 'target="my npu.json"'),
    (tf_text, ""),
    (tf_text, "allow-unconverted target=cpu"),
]:
    first = run(source, f"--tfl-to-tosa-pipeline={options}", "--dump-pass-pipeline")
    passes = first.stderr.partition("passes:\n")[2].partition("\n\n")[0]
    assert "tfl-prepare," in passes and "tosa-deduplicate," in passes, passes
    assert run(source, f"--pass-pipeline={passes}").stdout == first.stdout, options

# The single pass takes the same steps.
for source in (model, tf_text):
    assert (
        run(source, "--tosa-legalize-tf-tfl").stdout == run(source, "--tfl-to-tosa-pipeline").stdout
    )

# A device with no double rounding gets what `rounding=single` gives.
assert (
    run(model, '--tfl-to-tosa-pipeline=target="my npu.json"').stdout
    == run(model, "--tfl-to-tosa-pipeline=rounding=single").stdout
)
