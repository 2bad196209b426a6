// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qu8 = !quant.uniform<u8:f32, 0.5:120>
!qu8_b = !quant.uniform<u8:f32, 0.125:10>

// CHECK-LABEL: func @div_f32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal %[[Y]]
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[INVERSE]]
// CHECK: return %[[R]]
func.func @div_f32(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.div"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @div_by_constant(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[QUARTER:.+]] = "tosa.const"{{.*}} dense<2.500000e-01> : tensor<1xf32>
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[QUARTER]]
// CHECK: return %[[R]]
func.func @div_by_constant(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c = arith.constant dense<4.0> : tensor<f32>
  %0 = "tfl.div"(%x, %c) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @div_i32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.intdiv %[[X]], %[[Y]]
// CHECK: return %[[R]]
func.func @div_i32(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.div"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// Newton's iteration for the reciprocal starts from 48/17 - 32/17 * y, in Q2.29.
// CHECK-LABEL: func @div_qu8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[START:.+]] = "tosa.const"{{.*}} dense<1515870810>
// CHECK-DAG: %[[SLOPE:.+]] = "tosa.const"{{.*}} dense<-1010580540>
// CHECK-NOT: f32>
// CHECK: %[[ZEROS:.+]] = tosa.clz
// CHECK: %[[LINE:.+]] = tosa.mul %{{[^,]+}}, %[[SLOPE]]
// CHECK: tosa.add %[[LINE]], %[[START]]
// CHECK-NOT: f32>
// CHECK: %[[R:.+]] = tosa.rescale{{.*}}output_unsigned = true
// CHECK: return %[[R]]
func.func @div_qu8(%x: tensor<4x!qu8>, %y: tensor<4x!qu8_b>) -> tensor<4x!qu8> {
  %0 = "tfl.div"(%x, %y) : (tensor<4x!qu8>, tensor<4x!qu8_b>) -> tensor<4x!qu8>
  return %0 : tensor<4x!qu8>
}

// CHECK-LABEL: func @floor_div_i32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1> : tensor<1xi32>
// CHECK: %[[Q:.+]] = tosa.intdiv %[[X]], %[[Y]]
// CHECK: %[[P:.+]] = tosa.mul %[[Q]], %[[Y]]
// CHECK: %[[REST:.+]] = tosa.sub %[[X]], %[[P]]
// CHECK: %[[ABOVE:.+]] = tosa.greater %[[REST]], %[[ZERO]]
// CHECK: %[[BELOW:.+]] = tosa.greater %[[ZERO]], %[[REST]]
// CHECK: %[[NEGATIVE:.+]] = tosa.greater %[[ZERO]], %[[Y]]
// CHECK: %[[OVER:.+]] = tosa.select %[[NEGATIVE]], %[[ABOVE]], %[[BELOW]]
// CHECK: %[[STEP:.+]] = tosa.select %[[OVER]], %[[ONE]], %[[ZERO]]
// CHECK: %[[R:.+]] = tosa.sub %[[Q]], %[[STEP]]
// CHECK: return %[[R]]
func.func @floor_div_i32(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.floor_div"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// The divisor is split at 12 bits, so that the remainder is exact.
// CHECK-LABEL: func @floor_mod_f32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[SPLITTER:.+]] = "tosa.const"{{.*}} dense<4.097000e+03>
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal %[[Y]]
// CHECK: tosa.mul %[[X]], %[[INVERSE]]
// CHECK: tosa.mul %[[Y]], %[[SPLITTER]]
// CHECK: %[[OVER:.+]] = tosa.select{{.*}}-> tensor<4xi1>
// CHECK: %[[STEP:.+]] = tosa.select %[[OVER]], %[[Y]],
// CHECK: %[[R:.+]] = tosa.add %{{.+}}, %[[STEP]]
// CHECK: return %[[R]]
func.func @floor_mod_f32(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.floor_mod"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// A quotient that is rounded later is corrected by its remainder.
// CHECK-LABEL: func @div_then_floor(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal %[[Y]]
// CHECK: %[[Q:.+]] = tosa.mul %[[X]], %[[INVERSE]]
// CHECK: tosa.sub %[[X]],
// CHECK: %[[ERROR:.+]] = tosa.mul %{{[^,]+}}, %[[INVERSE]]
// CHECK: %[[BETTER:.+]] = tosa.add %[[Q]], %[[ERROR]]
// CHECK: %[[BEST:.+]] = tosa.select %{{[^,]+}}, %[[BETTER]], %[[Q]]
// CHECK: %[[R:.+]] = tosa.floor %[[BEST]]
// CHECK: return %[[R]]
func.func @div_then_floor(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tfl.div %x, %y : tensor<4xf32>
  %1 = "tfl.floor"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
