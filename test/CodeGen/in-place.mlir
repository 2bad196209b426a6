// RUN: tosa-opt %s --tosa-lower-to-linalg --tosa-cpu-generate-kernels --tosa-cpu-bufferize --canonicalize | FileCheck %s
// RUN: tosa-run %s --entry=cache --print --input='dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>' \
// RUN:   --input='dense<1> : tensor<1x1xi32>' --input='dense<9> : tensor<1x1x1xi32>' | FileCheck %s --check-prefix=CACHE
// RUN: tosa-run %s --entry=loop --print | FileCheck %s --check-prefix=LOOP

!rows = tensor<1x3x1xi32>
!row = tensor<1x1x1xi32>
!index = tensor<1x1xi32>

// CACHE: [1], [9], [3]
// CHECK-LABEL: func @cache
// CHECK-SAME: (%[[OLD:[^:]+]]: memref<1x3x1xi32>, {{.*}}, %[[NEW:[^:]+]]: memref<1x3x1xi32>)
// CHECK-SAME: tosa_opt.in_place = array<i64: 0>
// CHECK-NOT: memref.alloc
// CHECK: scf.if
// CHECK-NEXT: memref.copy %[[OLD]], %[[NEW]] : {{.*}}
// CHECK-NOT: memref<1x3x1xi32> to memref<1x3x1xi32>
// CHECK: return
func.func @cache(%rows: !rows, %index: !index, %row: !row) -> !rows {
  %new = tosa.scatter %rows, %index, %row : (!rows, !index, !row) -> !rows
  return %new : !rows
}

// CHECK-LABEL: func @needs_old
// CHECK-NOT: tosa_opt.in_place
// CHECK: return
func.func @needs_old(%rows: !rows, %index: !index, %row: !row) -> (!rows, !rows) {
  %new = tosa.scatter %rows, %index, %row : (!rows, !index, !row) -> !rows
  %sum = tosa.add %rows, %new : (!rows, !rows) -> !rows
  return %new, %sum : !rows, !rows
}

// No step copies all the rows.
// LOOP: [0], [1], [2]
// CHECK-LABEL: func @loop
// CHECK: scf.while
// CHECK-NOT: copy {{.*}}memref<1x3x1xi32>
// CHECK: scf.yield
func.func @loop() -> !rows {
  %zero = "tosa.const"() {values = dense<0> : !index} : () -> !index
  %start = "tosa.const"() {values = dense<7> : !rows} : () -> !rows
  %end:2 = tosa.while_loop (%i = %zero, %rows = %start) : (!index, !rows) -> (!index, !rows) {
    %count = "tosa.const"() {values = dense<3> : !index} : () -> !index
    %goes_on = tosa.greater %count, %i : (!index, !index) -> tensor<1x1xi1>
    tosa.yield %goes_on : tensor<1x1xi1>
  } do {
  ^bb0(%i: !index, %rows: !rows):
    %one = "tosa.const"() {values = dense<1> : !index} : () -> !index
    %shape = tosa.const_shape {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<3>
    %row = tosa.reshape %i, %shape : (!index, !tosa.shape<3>) -> !row
    %new = tosa.scatter %rows, %i, %row : (!rows, !index, !row) -> !rows
    %next = tosa.add %i, %one : (!index, !index) -> !index
    tosa.yield %next, %new : !index, !rows
  }
  return %end#1 : !rows
}
