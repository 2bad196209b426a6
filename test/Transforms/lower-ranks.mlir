// RUN: tosa-opt %s --tosa-lower-ranks --tosa-deduplicate | FileCheck %s

// EXAMPLE: --tosa-lower-ranks --tosa-deduplicate
// The dimensions that stay neighbours move as one.
// CHECK-LABEL: func @transpose(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK:       %[[VIEW:.+]] = tosa.reshape %[[X]], {{.*}} -> tensor<4x8x4xf32>
// CHECK:       %[[MOVED:.+]] = tosa.transpose %[[VIEW]] {perms = array<i32: 0, 2, 1>}
// CHECK:       %[[R:.+]] = tosa.reshape %[[MOVED]], {{.*}} -> tensor<128xf32>
// CHECK-NEXT:  return %[[R]]
func.func @transpose(%x: tensor<128xf32>) -> tensor<128xf32> {
  %high = tosa.const_shape {values = dense<2> : tensor<7xindex>} : () -> !tosa.shape<7>
  %flat = tosa.const_shape {values = dense<128> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %high : (tensor<128xf32>, !tosa.shape<7>) -> tensor<2x2x2x2x2x2x2xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 1, 5, 6, 2, 3, 4>} : (tensor<2x2x2x2x2x2x2xf32>) -> tensor<2x2x2x2x2x2x2xf32>
  %2 = tosa.reshape %1, %flat : (tensor<2x2x2x2x2x2x2xf32>, !tosa.shape<1>) -> tensor<128xf32>
  return %2 : tensor<128xf32>
}
