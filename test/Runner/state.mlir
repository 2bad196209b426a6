// RUN: tosa-run %s --print --steps=3 --input='dense<[1.0, 2.0]> : tensor<2xf32>' \
// RUN:   | FileCheck %s --check-prefix=STEPS
// RUN: tosa-run %s --print --stream --input='dense<[[1.0, 2.0], [4.0, 8.0]]> : tensor<2x2xf32>' \
// RUN:   | FileCheck %s --check-prefix=STREAM
// RUN: not tosa-run %s --stream --input='dense<[1.0, 2.0]> : tensor<2xf32>' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NO-AXIS

// The value read from a variable outlasts the write that follows.
// STEPS:      output0: 2xf32 = [12, 24]
// STEPS-NEXT: output1: 2xf32 = [13, 26]

// STREAM:      output0: 2x2xf32 = {{\[}}[10, 20], [11, 22]]
// STREAM-NEXT: output1: 2x2xf32 = {{\[}}[11, 22], [15, 30]]

// NO-AXIS: error: input 0 must be ?x2xf32, but is 2xf32
tosa.variable @total = dense<[10.0, 20.0]> : tensor<2xf32>
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %old = tosa.variable_read @total : tensor<2xf32>
  %new = tosa.add %old, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  tosa.variable_write @total, %new : tensor<2xf32>
  return %old, %new : tensor<2xf32>, tensor<2xf32>
}
