// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi16 = !quant.uniform<i16:f32, 0.5>

// CHECK-LABEL: func @less(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.greater %[[Y]], %[[X]]
// CHECK: return %[[R]]
func.func @less(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "tfl.less"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @less_equal(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.greater_equal %[[Y]], %[[X]]
// CHECK: return %[[R]]
func.func @less_equal(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi1> {
  %0 = "tfl.less_equal"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @greater_equal(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.greater_equal %[[X]], %[[Y]]
// CHECK: return %[[R]]
func.func @greater_equal(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "tfl.greater_equal"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @not_equal(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[SAME:.+]] = tosa.equal %[[X]], %[[Y]]
// CHECK: %[[R:.+]] = tosa.logical_not %[[SAME]]
// CHECK: return %[[R]]
func.func @not_equal(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "tfl.not_equal"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @equal_bool(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[DIFFER:.+]] = tosa.logical_xor %[[X]], %[[Y]]
// CHECK: %[[R:.+]] = tosa.logical_not %[[DIFFER]]
// CHECK: return %[[R]]
func.func @equal_bool(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "tfl.equal"(%x, %y) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// Both count steps of 1/256: x times 128, and y times 256 and then 1/8.
// CHECK-LABEL: func @greater_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[S23:.+]] = "tosa.const"{{.*}} dense<23> : tensor<1xi8>
// CHECK-DAG: %[[S22:.+]] = "tosa.const"{{.*}} dense<22> : tensor<1xi8>
// CHECK-DAG: %[[S33:.+]] = "tosa.const"{{.*}} dense<33> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[S23]]
// CHECK: %[[WIDE:.+]] = tosa.rescale %[[Y]], %{{[^,]+}}, %[[S22]]
// CHECK: %[[B:.+]] = tosa.rescale %[[WIDE]], %{{[^,]+}}, %[[S33]]
// CHECK: %[[R:.+]] = tosa.greater %[[A]], %[[B]]
// CHECK: return %[[R]]
func.func @greater_qi8(%x: tensor<4x!qi8>, %y: tensor<4x!qi8_b>) -> tensor<4xi1> {
  %0 = "tfl.greater"(%x, %y) : (tensor<4x!qi8>, tensor<4x!qi8_b>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @equal_qi16(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.cast %[[X]]
// CHECK: %[[B:.+]] = tosa.cast %[[Y]]
// CHECK: %[[R:.+]] = tosa.equal %[[A]], %[[B]]
// CHECK: return %[[R]]
func.func @equal_qi16(%x: tensor<4x!qi16>, %y: tensor<4x!qi16>) -> tensor<4xi1> {
  %0 = "tfl.equal"(%x, %y) : (tensor<4x!qi16>, tensor<4x!qi16>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @maximum_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.cast %[[X]]
// CHECK: %[[B:.+]] = tosa.cast %[[Y]]
// CHECK: %[[M:.+]] = tosa.maximum %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.cast %[[M]]
// CHECK: return %[[R]]
func.func @maximum_qi8(%x: tensor<4x!qi8>, %y: tensor<4x!qi8>) -> tensor<4x!qi8> {
  %0 = "tfl.maximum"(%x, %y) : (tensor<4x!qi8>, tensor<4x!qi8>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// Flipping the top bit turns the unsigned order into the signed one.
// CHECK-LABEL: func @minimum_ui32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[TOP:.+]] = "tosa.const"{{.*}} dense<-2147483648>
// CHECK: %[[A:.+]] = tosa.bitwise_xor %[[X]], %[[TOP]]
// CHECK: %[[B:.+]] = tosa.bitwise_xor %[[Y]], %[[TOP]]
// CHECK: %[[M:.+]] = tosa.minimum %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.bitwise_xor %[[M]], %[[TOP]]
// CHECK: return %[[R]]
func.func @minimum_ui32(%x: tensor<4xui32>, %y: tensor<4xui32>) -> tensor<4xui32> {
  %0 = "tfl.minimum"(%x, %y) : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xui32>
  return %0 : tensor<4xui32>
}

// CHECK-LABEL: func @logical_and(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.logical_and %[[X]], %[[Y]]
// CHECK: return %[[R]]
func.func @logical_and(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "tfl.logical_and"(%x, %y) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @logical_or(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.logical_or %[[X]], %[[Y]]
// CHECK: return %[[R]]
func.func @logical_or(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "tfl.logical_or"(%x, %y) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @logical_not(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.logical_not %[[X]]
// CHECK: return %[[R]]
func.func @logical_not(%x: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "tfl.logical_not"(%x) : (tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @select_rows(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[COLUMN:.+]] = tosa.const_shape {{.*}}dense<[2, 1]>
// CHECK: %[[C:.+]] = tosa.reshape %[[X]], %[[COLUMN]]
// CHECK: %[[R:.+]] = tosa.select %[[C]], %[[Y]], %[[Z]]
// CHECK: return %[[R]]
func.func @select_rows(%x: tensor<2xi1>, %y: tensor<2x3xf32>, %z: tensor<2x3xf32>)
    -> tensor<2x3xf32> {
  %0 = "tfl.select"(%x, %y, %z)
      : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @select_v2(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[ROW:.+]] = tosa.const_shape {{.*}}dense<[1, 3]>
// CHECK: %[[C:.+]] = tosa.reshape %[[X]], %[[ROW]]
// CHECK: %[[R:.+]] = tosa.select %[[C]], %[[Y]], %[[Z]]
// CHECK: return %[[R]]
func.func @select_v2(%x: tensor<3xi1>, %y: tensor<2x3xf32>, %z: tensor<2x1xf32>)
    -> tensor<2x3xf32> {
  %0 = "tfl.select_v2"(%x, %y, %z)
      : (tensor<3xi1>, tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
