// RUN: tosa-run %s --print --input='dense<[1, 2, 3]> : tensor<3xi32>' \
// RUN:   --input='dense<[10]> : tensor<1xi32>' | FileCheck %s --check-prefix=ADD
// RUN: not tosa-run %s --input='dense<1> : tensor<3xi32>' \
// RUN:   --input='dense<1> : tensor<2xi32>' 2>&1 | FileCheck %s --check-prefix=CLASH
// RUN: not tosa-run %s 2>&1 | FileCheck %s --check-prefix=RANDOM
// RUN: tosa-run %s --entry=head --print --input='dense<[2, 7, 9]> : tensor<3xi32>' \
// RUN:   | FileCheck %s --check-prefix=HEAD
// RUN: tosa-run %s --entry=swap --print --input='dense<[1, 2]> : tensor<2xi32>' \
// RUN:   --input='dense<[10, 20]> : tensor<2xi32>' | FileCheck %s --check-prefix=SWAP

// ADD: output0: 3xi32 = [11, 12, 13]
// CLASH: error: the shapes of the inputs do not suit the function
// RANDOM: error: input 0 is ?xi32; give it a shape with --input or --input-shape
func.func @main(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %sum = tosa.add %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %sum : tensor<?xi32>
}

// The result's size depends on the data.
// HEAD: output0: 2xi32 = [2, 7]
func.func @head(%x: tensor<3xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %x[%c0] : tensor<3xi32>
  %size = arith.index_cast %first : i32 to index
  %head = tensor.extract_slice %x[0] [%size] [1] : tensor<3xi32> to tensor<?xi32>
  return %head : tensor<?xi32>
}

// Three rounds of (a, b) = (b, a + b): a buffer of one round feeds the next.
// SWAP:      output0: 2xi32 = [21, 42]
// SWAP-NEXT: output1: 2xi32 = [32, 64]
func.func @swap(%a0: tensor<2xi32>, %b0: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last:3 = scf.while (%i = %c0, %a = %a0, %b = %b0)
      : (index, tensor<2xi32>, tensor<2xi32>) -> (index, tensor<2xi32>, tensor<2xi32>) {
    %more = arith.cmpi ult, %i, %c3 : index
    scf.condition(%more) %i, %a, %b : index, tensor<2xi32>, tensor<2xi32>
  } do {
  ^bb0(%i: index, %a: tensor<2xi32>, %b: tensor<2xi32>):
    %sum = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %b, %sum : index, tensor<2xi32>, tensor<2xi32>
  }
  return %last#1, %last#2 : tensor<2xi32>, tensor<2xi32>
}
