// A loop that exchanges its tensors needs no heap.
// RUN: tosa-run %s --triple=riscv32-unknown-elf --emit-object=%t.o
// RUN: llvm-nm --undefined-only %t.o | not grep -v memcpy
// RUN: tosa-run %s --print --input='dense<1> : tensor<2xi32>' --input='dense<2> : tensor<2xi32>' \
// RUN:   --input='dense<3> : tensor<2xi32>' | FileCheck %s

// CHECK:      output0: 2xi32 = [2, 2]
// CHECK-NEXT: output1: 2xi32 = [3, 3]
// CHECK-NEXT: output2: 2xi32 = [1, 1]
!t = tensor<2xi32>
!n = tensor<i32>
func.func @main(%a: !t, %b: !t, %c: !t) -> (!t, !t, !t) {
  %zero = "tosa.const"() {values = dense<0> : !n} : () -> !n
  %last:4 = "tosa.while_loop"(%zero, %a, %b, %c) ({
  ^bb0(%i: !n, %x: !t, %y: !t, %z: !t):
    %end = "tosa.const"() {values = dense<5> : !n} : () -> !n
    %more = tosa.greater %end, %i : (!n, !n) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  }, {
  ^bb0(%i: !n, %x: !t, %y: !t, %z: !t):
    %one = "tosa.const"() {values = dense<1> : !n} : () -> !n
    %next = tosa.add %i, %one : (!n, !n) -> !n
    tosa.yield %next, %z, %x, %y : !n, !t, !t, !t
  }) : (!n, !t, !t, !t) -> (!n, !t, !t, !t)
  return %last#1, %last#2, %last#3 : !t, !t, !t
}
