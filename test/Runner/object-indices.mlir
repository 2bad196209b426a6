// On a 32-bit CPU, what may not fit an index is computed in i64.
// RUN: tosa-opt %s --tosa-lower-to-linalg=runtime-checks | FileCheck %s
// RUN: tosa-run %s --entry=resize --print --input='dense<[[[[5], [7]]]]> : tensor<1x1x2x1xi8>' \
// RUN:   | FileCheck %s --check-prefix=RESIZED
// RUN: not tosa-run %s --entry=gather --input='dense<1> : tensor<1x3x1xi8>' \
// RUN:   --input='dense<4294967297> : tensor<1x1xi64>' 2>&1 | FileCheck %s --check-prefix=OUTSIDE

// CHECK-LABEL: func @gather
// CHECK-DAG:   %[[ROWS:.+]] = arith.constant 3 : i64
// CHECK:       ^bb0(%[[INDEX:[^:]+]]: i64
// CHECK:       arith.cmpi ult, %[[INDEX]], %[[ROWS]] : i64
// OUTSIDE:     index out of range
func.func @gather(%x: tensor<1x3x1xi8>, %i: tensor<1x1xi64>) -> tensor<1x1x1xi8> {
  %0 = tosa.gather %x, %i : (tensor<1x3x1xi8>, tensor<1x1xi64>) -> tensor<1x1x1xi8>
  return %0 : tensor<1x1x1xi8>
}

// CHECK-LABEL: func @resize
// CHECK-DAG:   %[[STEP:.+]] = arith.constant 2000000000 : i64
// CHECK-DAG:   %[[UNIT:.+]] = arith.constant 6000000000 : i64
// CHECK:       %[[SAMPLE:.+]] = arith.muli %{{.+}}, %[[STEP]]
// CHECK:       arith.divui %[[SAMPLE]], %[[UNIT]]
// RESIZED:     {{\[\[\[}}[5], [5], [7], [7]]]]
func.func @resize(%x: tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi8> {
  %scale = tosa.const_shape {values = dense<[1, 1, 6000000000, 2000000000]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %none, %none {mode = NEAREST_NEIGHBOR}
      : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi8>
  return %0 : tensor<1x1x4x1xi8>
}
