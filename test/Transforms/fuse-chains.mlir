// RUN: tosa-opt %s --tosa-fuse-chains | FileCheck %s

// EXAMPLE: --tosa-fuse-chains
// CHECK-LABEL: func @clamps(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[R:.+]] = tosa.clamp %[[X]] {max_val = 6 : i8, min_val = 0 : i8}
// CHECK-NEXT: return %[[R]]
func.func @clamps(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 127 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %1 = tosa.clamp %0 {min_val = -6 : i8, max_val = 6 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

// The input is used twice. The squares of -2 to 2 are in the middle.
// CHECK-LABEL: func @square(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x{{.*}}0401000104{{.*}}">
// CHECK-NEXT: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK-NEXT: return %[[R]]
func.func @square(%x: tensor<?xi8>) -> tensor<?xi8> {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.cast %x : (tensor<?xi8>) -> tensor<?xi32>
  %1 = tosa.mul %0, %0, %zero : (tensor<?xi32>, tensor<?xi32>, tensor<1xi8>) -> tensor<?xi32>
  %2 = tosa.cast %1 : (tensor<?xi32>) -> tensor<?xi8>
  return %2 : tensor<?xi8>
}

// A quarter of twice a number is half of it.
// CHECK-LABEL: func @rescales(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<31>
// CHECK: %[[R:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[SHIFT]]
// CHECK-NEXT: return %[[R]]
func.func @rescales(%x: tensor<4xi8>) -> tensor<4xi8> {
  %m = "tosa.const"() {values = dense<1073741824> : tensor<1xi32>} : () -> tensor<1xi32>
  %up = "tosa.const"() {values = dense<29> : tensor<1xi8>} : () -> tensor<1xi8>
  %down = "tosa.const"() {values = dense<32> : tensor<1xi8>} : () -> tensor<1xi8>
  %z8 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %z16 = "tosa.const"() {values = dense<0> : tensor<1xi16>} : () -> tensor<1xi16>
  %0 = tosa.rescale %x, %m, %up, %z8, %z16 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<4xi16>
  %1 = tosa.rescale %0, %m, %down, %z16, %z8 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<4xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

// Neither a division that may be by zero, nor a value with another use, goes.
// CHECK-LABEL: func @kept(
// CHECK-NOT: tosa.table
func.func @kept(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi32>) {
  %0 = tosa.cast %x : (tensor<4xi8>) -> tensor<4xi32>
  %1 = tosa.intdiv %0, %0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = tosa.cast %1 : (tensor<4xi32>) -> tensor<4xi8>
  %3 = tosa.cast %y : (tensor<4xi8>) -> tensor<4xi32>
  %4 = tosa.abs %3 : (tensor<4xi32>) -> tensor<4xi32>
  %5 = tosa.cast %4 : (tensor<4xi32>) -> tensor<4xi8>
  return %2, %5, %4 : tensor<4xi8>, tensor<4xi8>, tensor<4xi32>
}
