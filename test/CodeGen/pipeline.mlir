// RUN: tosa-opt %s --tosa-lower-to-linalg --tosa-linalg-to-cpu-pipeline \
// RUN:   | FileCheck %s --implicit-check-not=alloc --implicit-check-not=tosa_opt_
// RUN: tosa-opt %s --tosa-lower-to-linalg --tosa-linalg-to-cpu-pipeline='parallel profile' \
// RUN:   | FileCheck %s --check-prefix=HOOKS
// RUN: tosa-run %s --entry=control_flow --print --input='dense<[3, -4]> : tensor<2xi32>' \
// RUN:   | FileCheck %s --check-prefix=RESULT

// A result is written where the caller wants it, with no copy.
// CHECK-LABEL: llvm.func @large(%{{.+}}: !llvm.ptr, %{{.+}}: !llvm.ptr) -> i32
// CHECK-NOT:   memcpy
// CHECK:       llvm.call @elementwise
// CHECK-NOT:   memcpy
// CHECK:       llvm.return

// HOOKS-LABEL: llvm.func @large
// HOOKS:       llvm.call @tosa_opt_mark
// HOOKS:       %[[WORKER:.+]] = llvm.mlir.addressof @elementwise_{{[0-9]+}}_worker
// HOOKS:       %[[RUNTIME:.+]] = llvm.mlir.addressof @tosa_opt_runtime
// HOOKS:       llvm.call @tosa_opt_parallel_for(%[[RUNTIME]], %[[WORKER]],
// HOOKS:       llvm.call @tosa_opt_mark
func.func @large(%x: tensor<1000000xf32>) -> tensor<1000000xf32> {
  %0 = tosa.abs %x : (tensor<1000000xf32>) -> tensor<1000000xf32>
  return %0 : tensor<1000000xf32>
}

// Loops and branches need no heap, and small layers no threads.
// CHECK-LABEL: llvm.func @control_flow
// HOOKS-LABEL: llvm.func @control_flow
// HOOKS-NOT:   llvm.call @tosa_opt_parallel_for
// Rounds 0 and 1 double the value, and round 2 takes its magnitude.
// RESULT: output0: 2xi32 = [12, 16]
!count = tensor<1xi32>
!value = tensor<2xi32>
func.func @control_flow(%x: !value) -> !value {
  %zero = "tosa.const"() {values = dense<0> : !count} : () -> !count
  %last:2 = tosa.while_loop (%i = %zero, %v = %x) : (!count, !value) -> (!count, !value) {
    %three = "tosa.const"() {values = dense<3> : !count} : () -> !count
    %more = tosa.greater %three, %i : (!count, !count) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%i: !count, %v: !value):
    %one = "tosa.const"() {values = dense<1> : !count} : () -> !count
    %late = tosa.greater %i, %one : (!count, !count) -> tensor<1xi1>
    %next = tosa.cond_if %late : tensor<1xi1> -> !value {
      %abs = tosa.abs %v : (!value) -> !value
      tosa.yield %abs : !value
    } else {
      %twice = tosa.add %v, %v : (!value, !value) -> !value
      tosa.yield %twice : !value
    }
    %j = tosa.add %i, %one : (!count, !count) -> !count
    tosa.yield %j, %next : !count, !value
  }
  return %last#1 : !value
}
