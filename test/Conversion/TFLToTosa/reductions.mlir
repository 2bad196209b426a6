// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi16_b = !quant.uniform<i16:f32, 0.125>

// CHECK-LABEL: func @mean(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[EIGHTH:.+]] = "tosa.const"{{.*}} dense<1.250000e-01>
// CHECK: %[[A:.+]] = tosa.reduce_sum %[[X]] {axis = 1
// CHECK: %[[B:.+]] = tosa.reduce_sum %[[A]] {axis = 2
// CHECK: %[[M:.+]] = tosa.mul %[[B]], %[[EIGHTH]]
// CHECK: %[[R:.+]] = tosa.reshape %[[M]],
// CHECK: return %[[R]]
func.func @mean(%x: tensor<2x4x2xf32>) -> tensor<2xf32> {
  %axes = arith.constant dense<[-1, 1, 2]> : tensor<3xi32>
  %0 = "tfl.mean"(%x, %axes) : (tensor<2x4x2xf32>, tensor<3xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The factor 1 = 2^30 / 2^30 over 3 is (2^31 / 3) / 2^31.
// CHECK-LABEL: func @mean_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[THIRD:.+]] = "tosa.const"{{.*}} dense<715827882>
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<31> : tensor<1xi8>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK: %[[STEPS:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %{{[^,]+}}, %[[ZP]]
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[STEPS]] {axis = 1
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]], %[[THIRD]], %[[SHIFT]], %{{[^,]+}}, %[[ZP]]
// CHECK: return %[[R]]
func.func @mean_qi8(%x: tensor<2x3x!qi8>) -> tensor<2x1x!qi8> {
  %axes = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.mean"(%x, %axes) {keep_dims = true}
      : (tensor<2x3x!qi8>, tensor<i32>) -> tensor<2x1x!qi8>
  return %0 : tensor<2x1x!qi8>
}

// CHECK-LABEL: func @mean_i32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[COUNT:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi32>
// CHECK: %[[Q:.+]] = tosa.intdiv %[[X]], %[[COUNT]]
// CHECK: %[[REST:.+]] = tosa.sub %[[X]],
// CHECK: %[[QS:.+]] = tosa.reduce_sum %[[Q]]
// CHECK: %[[RESTS:.+]] = tosa.reduce_sum %[[REST]]
// CHECK: %[[CARRY:.+]] = tosa.intdiv %[[RESTS]], %[[COUNT]]
// CHECK: %[[MEAN:.+]] = tosa.add %[[QS]], %[[CARRY]]
// CHECK: %[[R:.+]] = tosa.sub %[[MEAN]],
// CHECK: return %[[R]]
func.func @mean_i32(%x: tensor<3xi32>) -> tensor<1xi32> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.mean"(%x, %axes) {keep_dims = true} : (tensor<3xi32>, tensor<i32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-LABEL: func @sum_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TIMES4:.+]] = "tosa.const"{{.*}} dense<28> : tensor<1xi8>
// CHECK: %[[STEPS:.+]] = tosa.cast %[[X]]
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[STEPS]]
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]], %{{[^,]+}}, %[[TIMES4]]
// CHECK: return %[[R]]
func.func @sum_qi16(%x: tensor<3x!qi16>) -> tensor<1x!qi16_b> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.sum"(%x, %axes) {keep_dims = true} : (tensor<3x!qi16>, tensor<i32>) -> tensor<1x!qi16_b>
  return %0 : tensor<1x!qi16_b>
}

// CHECK-LABEL: func @no_axes(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: return %[[X]]
func.func @no_axes(%x: tensor<3xf32>) -> tensor<3xf32> {
  %axes = arith.constant dense<[]> : tensor<0xi32>
  %0 = "tfl.sum"(%x, %axes) : (tensor<3xf32>, tensor<0xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @product(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.reduce_product %[[X]]
// CHECK: return %[[R]]
func.func @product(%x: tensor<3xf32>) -> tensor<1xf32> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_prod"(%x, %axes) {keep_dims = true}
      : (tensor<3xf32>, tensor<i32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-LABEL: func @product_i32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1> : tensor<1xi32>
// CHECK: %[[EVEN:.+]] = tosa.pad %[[X]], %{{[^,]+}}, %[[ONE]]
// CHECK: %[[A:.+]] = tosa.slice %[[EVEN]],
// CHECK: %[[B:.+]] = tosa.slice %[[EVEN]],
// CHECK: %[[PAIR:.+]] = tosa.mul %[[A]], %[[B]]
// CHECK: %[[C:.+]] = tosa.slice %[[PAIR]],
// CHECK: %[[D:.+]] = tosa.slice %[[PAIR]],
// CHECK: %[[R:.+]] = tosa.mul %[[C]], %[[D]]
// CHECK: return %[[R]]
func.func @product_i32(%x: tensor<3xi32>) -> tensor<1xi32> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_prod"(%x, %axes) {keep_dims = true}
      : (tensor<3xi32>, tensor<i32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-LABEL: func @product_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: tosa.while_loop
// CHECK: %[[FACTOR:.+]] = tosa.gather
// CHECK: tosa.mul %{{[^,]+}}, %[[FACTOR]]
func.func @product_qi8(%x: tensor<3x!qi8>) -> tensor<!qi8> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_prod"(%x, %axes) : (tensor<3x!qi8>, tensor<i32>) -> tensor<!qi8>
  return %0 : tensor<!qi8>
}

// CHECK-LABEL: func @max(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.reduce_max %[[X]]
// CHECK: return %[[R]]
func.func @max(%x: tensor<3x!qi8>) -> tensor<1x!qi8> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_max"(%x, %axes) {keep_dims = true}
      : (tensor<3x!qi8>, tensor<i32>) -> tensor<1x!qi8>
  return %0 : tensor<1x!qi8>
}

// CHECK-LABEL: func @min(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.reduce_min %[[X]]
// CHECK: return %[[R]]
func.func @min(%x: tensor<3xf32>) -> tensor<1xf32> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_min"(%x, %axes) {keep_dims = true}
      : (tensor<3xf32>, tensor<i32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-LABEL: func @all(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.reduce_all %[[X]]
// CHECK: return %[[R]]
func.func @all(%x: tensor<3xi1>) -> tensor<1xi1> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_all"(%x, %axes) {keep_dims = true} : (tensor<3xi1>, tensor<i32>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

// CHECK-LABEL: func @any(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.reduce_any %[[X]]
// CHECK: return %[[R]]
func.func @any(%x: tensor<3xi1>) -> tensor<1xi1> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_any"(%x, %axes) {keep_dims = true} : (tensor<3xi1>, tensor<i32>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

// CHECK-LABEL: func @arg_max(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.argmax %[[X]] {axis = 1
// CHECK: return %[[R]]
func.func @arg_max(%x: tensor<2x3xf32>) -> tensor<2xi64> {
  %axis = arith.constant dense<-1> : tensor<i32>
  %0 = "tfl.arg_max"(%x, %axis) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: func @arg_min_f32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[N:.+]] = tosa.negate %[[X]],
// CHECK: %[[R:.+]] = tosa.argmax %[[N]] {axis = 0
// CHECK: return %[[R]]
func.func @arg_min_f32(%x: tensor<2x3xf32>) -> tensor<3xi32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.arg_min"(%x, %axis) : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// TOSA's argmax takes no i32, so it looks for the first element that equals the maximum.
// CHECK-LABEL: func @arg_min_i32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[N:.+]] = tosa.bitwise_not %[[X]]
// CHECK: %[[M:.+]] = tosa.reduce_max %[[N]]
// CHECK: %[[FOUND:.+]] = tosa.equal %[[N]], %[[M]]
// CHECK: %[[BYTES:.+]] = tosa.cast %[[FOUND]]
// CHECK: %[[R:.+]] = tosa.argmax %[[BYTES]]
// CHECK: return %[[R]]
func.func @arg_min_i32(%x: tensor<2x3xi32>) -> tensor<3xi32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.arg_min"(%x, %axis) : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
