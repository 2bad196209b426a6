// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi16_b = !quant.uniform<i16:f32, 0.125>
!qi8_unit = !quant.uniform<i8:f32, 1.0:-128>

// CHECK-LABEL: func @ceil(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.ceil %[[X]]
// CHECK: return %[[R]]
func.func @ceil(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.ceil"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @floor(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.floor %[[X]]
// CHECK: return %[[R]]
func.func @floor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.floor"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @cos(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.cos %[[X]]
// CHECK: return %[[R]]
func.func @cos(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.cos"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @sin(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.sin %[[X]]
// CHECK: return %[[R]]
func.func @sin(%x: tensor<4xf16>) -> tensor<4xf16> {
  %0 = "tfl.sin"(%x) : (tensor<4xf16>) -> tensor<4xf16>
  return %0 : tensor<4xf16>
}

// CHECK-LABEL: func @exp(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.exp %[[X]]
// CHECK: return %[[R]]
func.func @exp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.exp"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @log(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.log %[[X]]
// CHECK: return %[[R]]
func.func @log(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.log"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @sqrt(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[INVERSE:.+]] = tosa.rsqrt %[[X]]
// CHECK: %[[R:.+]] = tosa.reciprocal %[[INVERSE]]
// CHECK: return %[[R]]
func.func @sqrt(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.sqrt"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @rsqrt(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.rsqrt %[[X]]
// CHECK: return %[[R]]
func.func @rsqrt(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.rsqrt"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// exp(0), exp(1), ..., exp(5) round to 1, 3, 7, 20, 55 and 148, stored from -128 (0x80) on.
// CHECK-LABEL: func @exp_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x81838794B7147F7F{{(7F)+}}">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @exp_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.exp"(%x) : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// Zero gives the largest result, 1 / sqrt(1 to 3) rounds to 1, and from 5 on it rounds to 0.
// CHECK-LABEL: func @rsqrt_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x7F818181{{8[01](80)+}}">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @rsqrt_qi8(%x: tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit> {
  %0 = "tfl.rsqrt"(%x) : (tensor<4x!qi8_unit>) -> tensor<4x!qi8_unit>
  return %0 : tensor<4x!qi8_unit>
}

// CHECK-LABEL: func @log_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SEVEN:.+]] = "tosa.const"{{.*}} dense<7> : tensor<1xi32>
// CHECK: %[[T:.+]] = tosa.table %[[X]],{{.*}}tensor<513xi16>) -> tensor<4xi32>
// CHECK: %[[ROUNDED:.+]] = tosa.arithmetic_right_shift %[[T]], %[[SEVEN]] {round = true}
// CHECK: %[[R:.+]] = tosa.cast %[[ROUNDED]]
// CHECK: return %[[R]]
func.func @log_qi16(%x: tensor<4x!qi16>) -> tensor<4x!qi16_b> {
  %0 = "tfl.log"(%x) : (tensor<4x!qi16>) -> tensor<4x!qi16_b>
  return %0 : tensor<4x!qi16_b>
}

// CHECK-LABEL: func @round(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[WHOLE:.+]] = "tosa.const"{{.*}} dense<0x4B000000>
// CHECK: %[[I:.+]] = tosa.cast %[[X]]{{.*}}-> tensor<4xi32>
// CHECK: %[[F:.+]] = tosa.cast %[[I]]
// CHECK: %[[M:.+]] = tosa.abs %[[X]]
// CHECK: %[[SMALL:.+]] = tosa.greater %[[WHOLE]], %[[M]]
// CHECK: %[[R:.+]] = tosa.select %[[SMALL]], %[[F]], %[[X]]
// CHECK: return %[[R]]
func.func @round(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.round"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @abs(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.abs %[[X]]
// CHECK: return %[[R]]
func.func @abs(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.abs"(%x) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @abs_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x7F{{.*}}0B0703070B{{.*}}7F">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @abs_qi8(%x: tensor<4x!qi8>) -> tensor<4x!qi8_b> {
  %0 = "tfl.abs"(%x) : (tensor<4x!qi8>) -> tensor<4x!qi8_b>
  return %0 : tensor<4x!qi8_b>
}

// CHECK-LABEL: func @neg_f32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.negate %[[X]],
// CHECK: return %[[R]]
func.func @neg_f32(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @neg_i32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK: %[[R:.+]] = tosa.sub %[[ZERO]], %[[X]]
// CHECK: return %[[R]]
func.func @neg_i32(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.neg"(%x) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// TOSA's multipliers are not negative.
// CHECK-LABEL: func @neg_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x7E7D7C{{.*}}818080">
// CHECK: %[[R:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK: return %[[R]]
func.func @neg_qi8(%x: tensor<4x!qi8>) -> tensor<4x!qi8> {
  %0 = "tfl.neg"(%x) : (tensor<4x!qi8>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @sign_f32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.000000e+00>
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1.000000e+00>
// CHECK-DAG: %[[MINUS:.+]] = "tosa.const"{{.*}} dense<-1.000000e+00>
// CHECK: %[[ABOVE:.+]] = tosa.greater %[[X]], %[[ZERO]]
// CHECK: %[[BELOW:.+]] = tosa.greater %[[ZERO]], %[[X]]
// CHECK: %[[REST:.+]] = tosa.select %[[BELOW]], %[[MINUS]], %[[ZERO]]
// CHECK: %[[R:.+]] = tosa.select %[[ABOVE]], %[[ONE]], %[[REST]]
// CHECK: return %[[R]]
func.func @sign_f32(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.sign"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @sign_i32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1> : tensor<1xi32>
// CHECK-DAG: %[[MINUS:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi32>
// CHECK: %[[LOW:.+]] = tosa.maximum %[[X]], %[[MINUS]]
// CHECK: %[[R:.+]] = tosa.minimum %[[LOW]], %[[ONE]]
// CHECK: return %[[R]]
func.func @sign_i32(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.sign"(%x) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @pow(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.000000e+00>
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1.000000e+00>
// CHECK: %[[M:.+]] = tosa.abs %[[X]]
// CHECK: %[[BASE:.+]] = tosa.select %{{[^,]+}}, %[[M]], %[[ONE]]
// CHECK: %[[EXPONENT:.+]] = tosa.select %{{[^,]+}}, %[[Y]], %[[ZERO]]
// CHECK: %[[P:.+]] = tosa.pow %[[BASE]], %[[EXPONENT]]
// CHECK: %[[POWER:.+]] = tosa.select %{{[^,]+}}, %[[P]],
// CHECK: %[[NEGATED:.+]] = tosa.negate %[[POWER]],
// CHECK: %[[SIGNED:.+]] = tosa.select %{{[^,]+}}, %[[NEGATED]], %[[POWER]]
// CHECK: %[[R:.+]] = tosa.select %{{[^,]+}}, %{{[^,]+}}, %[[SIGNED]]
// CHECK: return %[[R]]
func.func @pow(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.pow"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @pow_cube(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[SQUARE:.+]] = tosa.mul %[[X]], %[[X]]
// CHECK: %[[R:.+]] = tosa.mul %[[SQUARE]], %[[X]]
// CHECK: return %[[R]]
func.func @pow_cube(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c = arith.constant dense<3.0> : tensor<f32>
  %0 = "tfl.pow"(%x, %c) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @pow_root(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.rsqrt %[[X]]
// CHECK: return %[[R]]
func.func @pow_root(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c = arith.constant dense<-0.5> : tensor<f32>
  %0 = "tfl.pow"(%x, %c) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @pow_i32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-NOT: tosa.pow
// CHECK: %[[E:.+]] = tosa.minimum %[[Y]],
// CHECK: tosa.bitwise_and %[[E]],
// CHECK: %[[ISLAST:.+]] = tosa.greater %{{[^,]+}}, %[[E]]
// CHECK: %[[BASE:.+]] = tosa.select %[[ISLAST]], %{{[^,]+}}, %[[X]]
// CHECK: tosa.mul %[[BASE]], %[[BASE]]
func.func @pow_i32(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.pow"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @atan2(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x0080{{.*}}FF7F"> : tensor<513xi16>
// CHECK-DAG: %[[RIGHT:.+]] = "tosa.const"{{.*}} dense<1.57079637>
// CHECK-DAG: %[[STRAIGHT:.+]] = "tosa.const"{{.*}} dense<3.14159274>
// CHECK: %[[H:.+]] = tosa.abs %[[X]]
// CHECK: %[[W:.+]] = tosa.abs %[[Y]]
// CHECK: %[[P:.+]] = tosa.cast{{.*}}-> tensor<4xi16>
// CHECK: tosa.table %[[P]], %[[TABLE]]
// CHECK: %[[STEEP:.+]] = tosa.greater %[[H]], %[[W]]
// CHECK: %[[MIRRORED:.+]] = tosa.sub %[[RIGHT]], %[[OCTANT:.+]] :
// CHECK: %[[QUADRANT:.+]] = tosa.select %[[STEEP]], %[[MIRRORED]], %[[OCTANT]]
// CHECK: %[[LEFT:.+]] = tosa.sub %[[STRAIGHT]], %[[QUADRANT]]
// CHECK: %[[HALF:.+]] = tosa.select %{{[^,]+}}, %[[LEFT]], %[[QUADRANT]]
// CHECK: %[[BELOW:.+]] = tosa.negate %[[HALF]]
// CHECK: tosa.select %{{[^,]+}}, %[[BELOW]], %[[HALF]]
func.func @atan2(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.atan2"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
