# RUN: %python %s
# UNSUPPORTED: sanitizers

"""Bytecode with any one byte damaged is read or refused, though MLIR's reader fails on some."""

import collections
import resource
import subprocess

TEXT = b"""
!q = tensor<2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
func.func @main() -> !q {
  %0 = "tfl.pseudo_qconst"() {qtype = !q, value = dense<[1, 2]> : tensor<2xi8>} : () -> !q
  return %0 : !q
}
"""
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
whole = subprocess.check_output(["tosa-opt", "--emit-bytecode"], input=TEXT)
outcomes = collections.Counter()
for place in range(4, len(whole)):
    # The first makes a number eight bytes long, and the second makes it one more.
    for byte in (0, (whole[place] + 2) % 256):
        damaged = whole[:place] + bytes([byte]) + whole[place + 1 :]
        command = ["tosa-opt", "--mlir-disable-threading"]
        done = subprocess.run(command, input=damaged, capture_output=True, timeout=300)
        assert done.returncode == 0 or (done.returncode == 1 and done.stderr), (place, byte, done)
        outcomes.update(word for word in (b"crash", b"bytecode is damaged") if word in done.stderr)
assert len(outcomes) == 2, outcomes
