// A scatter updates its operand in place if it can. It cannot here: a kernel
// reads the old value later.
// RUN: tosa-run %s --print --input='dense<[[[1], [-2], [3]]]> : tensor<1x3x1xi32>' | FileCheck %s

// CHECK:      output0: 1x3x1xi32 = {{\[\[\[}}2], [52], [6]]]
// CHECK-NEXT: output1: 1x3x1xi32 = {{\[\[\[}}1], [50], [3]]]
// CHECK-NEXT: output2: 3xi32 = [1, 50, 3]
!rows = tensor<1x3x1xi32>
func.func @main(%x: !rows) -> (!rows, !rows, tensor<3xi32>) {
  %old = tosa.abs %x : (!rows) -> !rows
  %index = "tosa.const"() {values = dense<1> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
  %update = "tosa.const"() {values = dense<50> : tensor<1x1x1xi32>} : () -> tensor<1x1x1xi32>
  %new = tosa.scatter %old, %index, %update : (!rows, tensor<1x1xi32>, tensor<1x1x1xi32>) -> !rows
  %sum = tosa.add %old, %new : (!rows, !rows) -> !rows
  %shape = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %new, %shape : (!rows, !tosa.shape<1>) -> tensor<3xi32>
  return %sum, %new, %flat : !rows, !rows, tensor<3xi32>
}
