# RUN: %python %s %t | FileCheck %s
"""Reads target files as people save them, and with each kind of fault."""

import os
import subprocess
import sys
from pathlib import Path

Path(sys.argv[1]).mkdir(exist_ok=True)
os.chdir(sys.argv[1])
Path("model.mlir").write_text(
    "func.func @main(%x: tensor<2xf32>) { %0 = tfl.add %x, %x : tensor<2xf32>\nreturn }"
)


def check(contents):
    Path("t.json").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    command = ["tosa-opt", "model.mlir", "--tfl-check-target=target=t.json", "-o", os.devnull]
    done = subprocess.run(command, capture_output=True, text=True)
    said = [line for line in done.stderr.splitlines() if "error: " in line or "remark: " in line]
    print(f"status {done.returncode}", *said, sep="\n")


# CHECK-COUNT-3: remark: target 't.json' runs 1 of 1 operators
saved = '{\r\n\t"version": 1,\r\n\t"types": ["FLOAT32"],\r\n\t"operators": ["add"]\r\n}\r\n'
for encoding in ("utf-8", "utf-8-sig", "utf-16"):
    check(saved.encode(encoding))

# One run reports each fault.
# CHECK: status 1
# CHECK-DAG: t.json:2:3: error: key 'operator': unknown key; expected one of version,
# CHECK-DAG: t.json:3:22: error: key 'types[1]': 'int7' is unknown; expected one of bool,
# CHECK-DAG: t.json:4:15: error: key 'limits.rank': expected a whole number above 0
# CHECK-DAG: t.json:5:3: error: key 'extensions': it needs a base that is a TOSA profile
# CHECK-DAG: t.json:7:5: error: key 'operators.CONV2D': expected the name of a builtin operator
# CHECK-DAG: t.json:8:13: error: key 'operators.ADD.activations': expected [...]
# CHECK-DAG: t.json:9:5: error: key 'operators.add': ADD is there twice
# CHECK-DAG: t.json:9:5: error: key 'operators.add': expected {...}
# CHECK-DAG: t.json:11:16: error: key 'rewrites[0]': 'sub' is unknown; {{.*}} sub-to-add
check("""{"version": 1,
  "operator": [],
  "types": [ "int8", "int7"],
  "limits": { "rank": "4"},
  "extensions": [],
  "operators": {
    "CONV2D": {},
    "ADD": {"activations": "RELU"},
    "add": 1
  },
  "rewrites": ["sub"]}""")

# CHECK: t.json:1:2: error: key 'version': expected 1, the only version
check('{"version": 2, "from the future": 1}')
# CHECK: t.json:1:1: error: key 'version': expected 1
check("{}")
# CHECK: t.json:1:1: error: key 'operators': it is needed in a target that has no base
check('{"version": 1}')
# CHECK: t.json:2:1: error: key 'version': it is there twice
check('{"version": 1,\n"vers\\u0069on": 1}')
# CHECK: t.json:1:16: error: key 'base': 'npu' is unknown; expected one of cpu, ethos-u55,
check('{"version": 1, "base": "npu"}')
# CHECK: error: key 'extensions[0]': 'fft' is unknown; expected one of int16,
check('{"version": 1, "base": "tosa-int", "extensions": ["fft"]}')
# CHECK: t.json:3:{{[0-9]+}}: error: key 'types[0]': not valid JSON: Expected , or ]
check('{"version": 1,\n"types": [\n"int8" "int16"]}')
# CHECK: t.json:1:1: error: not valid JSON
check("")
# CHECK: t.json:1:1: error: expected {...}
check("[]")
# CHECK: error: the file is nested too deeply
check("[" * 100_000)
