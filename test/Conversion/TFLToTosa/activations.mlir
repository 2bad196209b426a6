// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi16_b = !quant.uniform<i16:f32, 0.125>
!qi8_unit = !quant.uniform<i8:f32, 1.0>
!qi16_q12 = !quant.uniform<i16:f32, 0.000244140625>
!qi16_q15 = !quant.uniform<i16:f32, 0.000030517578125>

// CHECK-LABEL: func @relu(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.clamp %[[X]] {max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32}
// CHECK: return %[[R]]
func.func @relu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.relu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @relu_0_to_1(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.clamp %[[X]] {max_val = 1.000000e+00 : f32, min_val = 0.000000e+00 : f32}
// CHECK: return %[[R]]
func.func @relu_0_to_1(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.relu_0_to_1"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @relu6_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.clamp %[[X]] {max_val = 11 : i8, min_val = -1 : i8}
// CHECK: return %[[R]]
func.func @relu6_qi8(%x: tensor<4x!qi8>) -> tensor<4x!qi8> {
  %0 = "tfl.relu6"(%x) : (tensor<4x!qi8>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @relu_n1_to_1_rescaled(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TIMES4:.+]] = "tosa.const"{{.*}} dense<28> : tensor<1xi8>
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK-DAG: %[[RZ:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi8>
// CHECK: %[[SCALED:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[TIMES4]], %[[XZ]], %[[RZ]]
// CHECK: %[[R:.+]] = tosa.clamp %[[SCALED]] {max_val = 11 : i8, min_val = -5 : i8}
// CHECK: return %[[R]]
func.func @relu_n1_to_1_rescaled(%x: tensor<4x!qi8>) -> tensor<4x!qi8_b> {
  %0 = "tfl.relu_n1_to_1"(%x) : (tensor<4x!qi8>) -> tensor<4x!qi8_b>
  return %0 : tensor<4x!qi8_b>
}

// CHECK-LABEL: func @leaky_relu(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ALPHA:.+]] = "tosa.const"{{.*}} dense<2.500000e-01>
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.000000e+00>
// CHECK: %[[SCALED:.+]] = tosa.mul %[[X]], %[[ALPHA]]
// CHECK: %[[ABOVE:.+]] = tosa.greater %[[X]], %[[ZERO]]
// CHECK: %[[R:.+]] = tosa.select %[[ABOVE]], %[[X]], %[[SCALED]]
// CHECK: return %[[R]]
func.func @leaky_relu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.leaky_relu"(%x) {alpha = 0.25 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -128, -127 and -126 become -64, -63 (a tie goes up) and -63; from 0 on nothing changes.
// CHECK-LABEL: func @leaky_relu_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0xC0C1C1{{.*}}00010203{{.*}}7E7F">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @leaky_relu_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.leaky_relu"(%x) {alpha = 0.5 : f32} : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// CHECK-LABEL: func @leaky_relu_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<30> : tensor<1xi8>
// CHECK-DAG: %[[QUARTER:.+]] = "tosa.const"{{.*}} dense<32> : tensor<1xi8>
// CHECK-DAG: %[[A:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[ONE]]
// CHECK-DAG: %[[B:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[QUARTER]]
// CHECK-DAG: %[[WIDE_A:.+]] = tosa.rescale %[[A]],
// CHECK-DAG: %[[WIDE_B:.+]] = tosa.rescale %[[B]],
// CHECK: %[[LARGER:.+]] = tosa.maximum %[[WIDE_A]], %[[WIDE_B]]
// CHECK: %[[R:.+]] = tosa.rescale %[[LARGER]],
// CHECK: return %[[R]]
func.func @leaky_relu_qi16(%x: tensor<4x!qi16>) -> tensor<4x!qi16> {
  %0 = "tfl.leaky_relu"(%x) {alpha = 0.25 : f32} : (tensor<4x!qi16>) -> tensor<4x!qi16>
  return %0 : tensor<4x!qi16>
}

// CHECK-LABEL: func @prelu(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[SCALED:.+]] = tosa.mul %[[X]], %[[Y]]
// CHECK: %[[ABOVE:.+]] = tosa.greater_equal %[[X]],
// CHECK: %[[R:.+]] = tosa.select %[[ABOVE]], %[[X]], %[[SCALED]]
// CHECK: return %[[R]]
func.func @prelu(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.prelu"(%x, %y) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @prelu_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[EIGHTH:.+]] = "tosa.const"{{.*}} dense<33> : tensor<1xi8>
// CHECK-DAG: %[[BELOW:.+]] = tosa.clamp %[[X]] {max_val = -1 : i8, min_val = -128 : i8}
// CHECK-DAG: %[[STEPS:.+]] = tosa.rescale %[[BELOW]],
// CHECK-DAG: %[[ALPHA:.+]] = tosa.rescale %[[Y]],
// CHECK: %[[P:.+]] = tosa.mul %[[STEPS]], %[[ALPHA]]
// CHECK: %[[B:.+]] = tosa.rescale %[[P]], %{{[^,]+}}, %[[EIGHTH]]
// CHECK: %[[WIDE:.+]] = tosa.rescale %[[B]],
// CHECK: %[[SUM:.+]] = tosa.add %{{[^,]+}}, %[[WIDE]]
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]],
// CHECK: return %[[R]]
func.func @prelu_qi8(%x: tensor<4x!qi8>, %y: tensor<4x!qi8_b>) -> tensor<4x!qi8> {
  %0 = "tfl.prelu"(%x, %y) : (tensor<4x!qi8>, tensor<4x!qi8_b>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @hard_swish(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[THREE:.+]] = "tosa.const"{{.*}} dense<3.000000e+00>
// CHECK-DAG: %[[SIXTH:.+]] = "tosa.const"{{.*}} dense<0.166666672>
// CHECK: %[[MOVED:.+]] = tosa.add %[[X]], %[[THREE]]
// CHECK: %[[GATE:.+]] = tosa.clamp %[[MOVED]] {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32}
// CHECK: %[[P:.+]] = tosa.mul %[[X]], %[[GATE]]
// CHECK: %[[R:.+]] = tosa.mul %[[P]], %[[SIXTH]]
// CHECK: return %[[R]]
func.func @hard_swish(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.hard_swish"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// Zero up to -3, and the input itself from 3 on.
// CHECK-LABEL: func @hard_swish_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x{{(00)+}}01020304{{.*}}7E7F">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @hard_swish_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.hard_swish"(%x) : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// CHECK-LABEL: func @elu(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1.000000e+00>
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.000000e+00>
// CHECK: %[[E:.+]] = tosa.exp %[[X]]
// CHECK: %[[LOW:.+]] = tosa.sub %[[E]], %[[ONE]]
// CHECK: %[[BELOW:.+]] = tosa.greater %[[ZERO]], %[[X]]
// CHECK: %[[R:.+]] = tosa.select %[[BELOW]], %[[LOW]], %[[X]]
// CHECK: return %[[R]]
func.func @elu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.elu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @elu_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x{{(FF)+}}00010203{{.*}}7E7F">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @elu_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.elu"(%x) : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// CHECK-LABEL: func @gelu(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ROOT:.+]] = "tosa.const"{{.*}} dense<0.707106769>
// CHECK-DAG: %[[HALF:.+]] = "tosa.const"{{.*}} dense<5.000000e-01>
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1.000000e+00>
// CHECK: %[[SCALED:.+]] = tosa.mul %[[X]], %[[ROOT]]
// CHECK: %[[E:.+]] = tosa.erf %[[SCALED]]
// CHECK: %[[H:.+]] = tosa.mul %[[X]], %[[HALF]]
// CHECK: %[[GATE:.+]] = tosa.add %[[E]], %[[ONE]]
// CHECK: %[[R:.+]] = tosa.mul %[[H]], %[[GATE]]
// CHECK: return %[[R]]
func.func @gelu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.gelu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @gelu_approximate(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[CUBIC:.+]] = "tosa.const"{{.*}} dense<4.471500e-02>
// CHECK: %[[SQUARE:.+]] = tosa.mul %[[X]], %[[X]]
// CHECK: %[[CUBE:.+]] = tosa.mul %[[SQUARE]], %[[X]]
// CHECK: %[[TERM:.+]] = tosa.mul %[[CUBE]], %[[CUBIC]]
// CHECK: %[[SUM:.+]] = tosa.add %[[X]], %[[TERM]]
// CHECK: %[[SCALED:.+]] = tosa.mul %[[SUM]],
// CHECK: tosa.tanh %[[SCALED]]
func.func @gelu_approximate(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.gelu"(%x) {approximate = true} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @gelu_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x{{(00)+}}01020304{{.*}}7E7F">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @gelu_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.gelu"(%x) : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// CHECK-LABEL: func @logistic(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.sigmoid %[[X]]
// CHECK: return %[[R]]
func.func @logistic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.logistic"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @tanh(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.tanh %[[X]]
// CHECK: return %[[R]]
func.func @tanh(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @tanh_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x{{(FF)+}}00{{(01)+}}">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @tanh_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.tanh"(%x) : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// Q3.12 times 3 counts steps of 1 / (3 * 4096), of which 256 make one entry.
// CHECK-LABEL: func @tanh_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[THREE:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi32>
// CHECK-DAG: %[[AWAY:.+]] = "tosa.const"{{.*}} dense<1073741825> : tensor<1xi32>
// CHECK: %[[WIDE:.+]] = tosa.rescale %[[X]],
// CHECK: %[[STEPS:.+]] = tosa.mul %[[WIDE]], %[[THREE]]
// CHECK: %[[BEFORE:.+]] = tosa.table
// CHECK: %[[HALF:.+]] = tosa.rescale %[[STEPS]],
// CHECK: %[[AFTER:.+]] = tosa.table %[[HALF]],
// CHECK: %[[SUM:.+]] = tosa.add %[[BEFORE]], %[[AFTER]]
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]], %[[AWAY]],
// CHECK: return %[[R]]
func.func @tanh_qi16(%x: tensor<4x!qi16_q12>) -> tensor<4x!qi16_q15> {
  %0 = "tfl.tanh"(%x) : (tensor<4x!qi16_q12>) -> tensor<4x!qi16_q15>
  return %0 : tensor<4x!qi16_q15>
}

// 0.125 * 3 * 4096 is 24576 / 2^4.
// CHECK-LABEL: func @logistic_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[FACTOR:.+]] = "tosa.const"{{.*}} dense<24576>
// CHECK-DAG: %[[FOUR:.+]] = "tosa.const"{{.*}} dense<4> : tensor<1xi8>
// CHECK-DAG: %[[MIDDLE:.+]] = "tosa.const"{{.*}} dense<16384>
// CHECK: %[[WIDE:.+]] = tosa.rescale %[[X]],
// CHECK: tosa.mul %[[WIDE]], %[[FACTOR]], %[[FOUR]]
// CHECK: %[[BASE:.+]] = tosa.table
// CHECK: %[[NEXT:.+]] = tosa.table
// CHECK: tosa.sub %[[NEXT]], %[[BASE]]
// CHECK: %[[SUM:.+]] = tosa.add %{{[^,]+}}, %[[MIDDLE]]
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]],
// CHECK: return %[[R]]
func.func @logistic_qi16(%x: tensor<4x!qi16_b>) -> tensor<4x!qi16_q15> {
  %0 = "tfl.logistic"(%x) : (tensor<4x!qi16_b>) -> tensor<4x!qi16_q15>
  return %0 : tensor<4x!qi16_q15>
}
