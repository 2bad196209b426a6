// RUN: tosa-opt %s --tosa-deduplicate | FileCheck %s

// EXAMPLE: --tosa-deduplicate
// CHECK-LABEL: func @duplicates(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-NEXT:  %[[ONE:.+]] = "tosa.const"
// CHECK-NEXT:  %[[ABS:.+]] = tosa.abs %[[X]]
// CHECK-NEXT:  %[[SUM:.+]] = tosa.add %[[ABS]], %[[ONE]]
// CHECK-NEXT:  return %[[SUM]], %[[SUM]]
func.func @duplicates(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %abs = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  %unused = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %abs, %one : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %1 = tosa.add %abs, %one : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// MLIR's fold would give 0, also for a NaN.
// CHECK-LABEL: func @no_folds(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK:       %[[PRODUCT:.+]] = tosa.mul %[[X]],
// CHECK-NEXT:  return %[[PRODUCT]]
func.func @no_folds(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %zero, %shift : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @casts(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-NEXT:  return %[[X]]
func.func @casts(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = builtin.unrealized_conversion_cast %x : tensor<4xi8> to tensor<4xui8>
  %1 = builtin.unrealized_conversion_cast %0 : tensor<4xui8> to tensor<4xi8>
  return %1 : tensor<4xi8>
}
