// RUN: tosa-opt %s --tosa-lower-to-linalg=runtime-checks | FileCheck %s
// RUN: tosa-run %s --entry=arithmetic --input='dense<1> : tensor<7x3xi8>' | FileCheck %s --check-prefix=SIZES
// RUN: tosa-run %s --entry=swap --input='dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>' --print \
// RUN:   | FileCheck %s --check-prefix=SWAP
// RUN: tosa-run %s --entry=tail --input='dense<[1, 2, 3]> : tensor<3xi8>' --print | FileCheck %s --check-prefix=TAIL
// RUN: not tosa-run %s --entry=tail --input='dense<1> : tensor<1xi8>' 2>&1 | FileCheck %s --check-prefix=SHORT

// SWAP: 3x2xi8 = {{\[}}[1, 2], [3, 4], [5, 6]]
// CHECK-LABEL: @swap
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK-DAG: %[[C0:.+]] = arith.constant 0 : index
// CHECK-DAG: %[[C1:.+]] = arith.constant 1 : index
// CHECK: %[[ROWS:.+]] = tensor.dim %[[X]], %[[C0]]
// CHECK: %[[COLUMNS:.+]] = tensor.dim %[[X]], %[[C1]]
// CHECK: cf.assert {{.*}} "the new shape cannot hold the input's elements"
// CHECK: %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
// CHECK: tensor.expand_shape %[[FLAT]] {{.*}} output_shape [%[[COLUMNS]], %[[ROWS]]]
func.func @swap(%x: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<?x?xi8>) -> !tosa.shape<1>
  %columns = tosa.dim %x {axis = 1 : i32} : (tensor<?x?xi8>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %columns, %rows : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %y = tosa.reshape %x, %shape : (tensor<?x?xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %y : tensor<?x?xi8>
}

// TAIL: 2xi8 = [2, 3]
// SHORT: the slice leaves the input
// CHECK-LABEL: @tail
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK-DAG: %[[C2:.+]] = arith.constant 2 : index
// CHECK: %[[START:.+]] = arith.subi %{{.+}}, %[[C2]]
// CHECK: cf.assert {{.*}} "a computed size is too small"
// CHECK: tensor.extract_slice %[[X]][%[[START]]] [2] [1]
func.func @tail(%x: tensor<?xi8>) -> tensor<2xi8> {
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.dim %x {axis = 0 : i32} : (tensor<?xi8>) -> !tosa.shape<1>
  %start = tosa.sub_shape %size, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %y = tosa.slice %x, %start, %two : (tensor<?xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  return %y : tensor<2xi8>
}

// SIZES: 10x21x2x3x1xi8
// SIZES: 7x3x8x2x3xi8
// CHECK-LABEL: @arithmetic
// CHECK-DAG: arith.addi
// CHECK-DAG: arith.muli
// CHECK-DAG: arith.divui
// CHECK-DAG: arith.ceildivui
// CHECK-DAG: arith.remui
// CHECK-DAG: arith.minsi
// CHECK-DAG: arith.shli
// CHECK-DAG: math.ctlz
// CHECK-NOT: unrealized_conversion_cast
!s = !tosa.shape<1>
!five = tensor<?x?x?x?x?xi8>
func.func @arithmetic(%x: tensor<?x?xi8>) -> (!five, !five) {
  %a = tosa.dim %x {axis = 0 : i32} : (tensor<?x?xi8>) -> !s
  %b = tosa.dim %x {axis = 1 : i32} : (tensor<?x?xi8>) -> !s
  %0 = tosa.add_shape %a, %b : (!s, !s) -> !s
  %1 = tosa.mul_shape %a, %b : (!s, !s) -> !s
  %2 = tosa.div_floor_shape %a, %b : (!s, !s) -> !s
  %3 = tosa.div_ceil_shape %a, %b : (!s, !s) -> !s
  %4 = tosa.mod_shape %a, %b : (!s, !s) -> !s
  %5 = tosa.max_shape %a, %b : (!s, !s) -> !s
  %6 = tosa.min_shape %a, %b : (!s, !s) -> !s
  %7 = tosa.exp2_shape %b : (!s) -> !s
  %8 = tosa.log2_floor_shape %a : (!s) -> !s
  %9 = tosa.log2_ceil_shape %a : (!s) -> !s
  %all = tosa.concat_shape %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : (!s, !s, !s, !s, !s, !s, !s, !s, !s, !s) -> !tosa.shape<10>
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c5 = "tosa.const"() <{values = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
  %front = tosa.slice_shape %all, %c0, %c5 : (!tosa.shape<10>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<5>
  %back = tosa.slice_shape %all, %c5, %c5 : (!tosa.shape<10>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<5>
  %one = "tosa.const"() <{values = dense<1> : tensor<1x1x1x1x1xi8>}> : () -> tensor<1x1x1x1x1xi8>
  %y = tosa.tile %one, %front : (tensor<1x1x1x1x1xi8>, !tosa.shape<5>) -> !five
  %z = tosa.tile %one, %back : (tensor<1x1x1x1x1xi8>, !tosa.shape<5>) -> !five
  return %y, %z : !five, !five
}
