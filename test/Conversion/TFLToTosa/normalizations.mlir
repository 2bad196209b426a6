// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi8_share = !quant.uniform<i8:f32, 0.00390625:-128>
!qi8_log = !quant.uniform<i8:f32, 0.0625:127>
!qi8_unit = !quant.uniform<i8:f32, 0.0078125>
!qi16_share = !quant.uniform<i16:f32, 0.000030517578125>

// CHECK-LABEL: func @softmax(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[BETA:.+]] = "tosa.const"{{.*}} dense<2.000000e+00>
// CHECK: %[[M:.+]] = tosa.reduce_max %[[X]] {axis = 1
// CHECK: %[[D:.+]] = tosa.sub %[[X]], %[[M]]
// CHECK: %[[LOGITS:.+]] = tosa.mul %[[D]], %[[BETA]]
// CHECK: %[[E:.+]] = tosa.exp %[[LOGITS]]
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[E]] {axis = 1
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal %[[SUM]]
// CHECK: %[[R:.+]] = tosa.mul %[[E]], %[[INVERSE]]
// CHECK: return %[[R]]
func.func @softmax(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.softmax"(%x) {beta = 2.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @softmax_negative_beta(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[LOGITS:.+]] = tosa.mul %[[X]],
// CHECK: %[[M:.+]] = tosa.reduce_max %[[LOGITS]]
// CHECK: tosa.sub %[[LOGITS]], %[[M]]
func.func @softmax_negative_beta(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.softmax"(%x) {beta = -1.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// Four tables give the bytes of each exponential in Q0.31. They are summed in Q12.19.
// CHECK-LABEL: func @softmax_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TWELVE:.+]] = "tosa.const"{{.*}} dense<12> : tensor<1x1xi32>
// CHECK-DAG: %[[LEAST:.+]] = "tosa.const"{{.*}} dense<-128> : tensor<1xi8>
// CHECK: tosa.reduce_max %[[X]]
// CHECK: %[[INDEX:.+]] = tosa.rescale{{.*}}-> tensor<2x3xi8>
// CHECK: tosa.table %[[INDEX]],
// CHECK: tosa.table %[[INDEX]],
// CHECK: tosa.table %[[INDEX]],
// CHECK: tosa.table %[[INDEX]],
// CHECK: %[[TERMS:.+]] = tosa.arithmetic_right_shift %[[EACH:.+]], %[[TWELVE]] {round = true}
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[TERMS]]
// CHECK: tosa.clz %[[SUM]]
// CHECK: %[[SHARE:.+]] = tosa.mul %[[EACH]],
// CHECK: %[[STEPS:.+]] = tosa.mul %[[SHARE]],
// CHECK: %[[R:.+]] = tosa.rescale %[[STEPS]], %{{[^,]+}}, %{{[^,]+}}, %{{[^,]+}}, %[[LEAST]]
// CHECK: return %[[R]]
func.func @softmax_qi8(%x: tensor<2x3x!qi8>) -> tensor<2x3x!qi8_share> {
  %0 = "tfl.softmax"(%x) : (tensor<2x3x!qi8>) -> tensor<2x3x!qi8_share>
  return %0 : tensor<2x3x!qi8_share>
}

// The share in Q1.30 is rescaled by 2^-30 / 0.125.
// CHECK-LABEL: func @softmax_other_scale(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<57> : tensor<1xi8>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi8>
// CHECK: %[[R:.+]] = tosa.rescale %{{[^,]+}}, %{{[^,]+}}, %[[SHIFT]], %{{[^,]+}}, %[[ZP]]
// CHECK: return %[[R]]
func.func @softmax_other_scale(%x: tensor<3x!qi8>) -> tensor<3x!qi8_b> {
  %0 = "tfl.softmax"(%x) : (tensor<3x!qi8>) -> tensor<3x!qi8_b>
  return %0 : tensor<3x!qi8_b>
}

// CHECK-LABEL: func @softmax_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SEVEN:.+]] = "tosa.const"{{.*}} dense<7> : tensor<1xi32>
// CHECK: %[[EXP:.+]] = tosa.table{{.*}}tensor<513xi16>
// CHECK: %[[EACH:.+]] = tosa.arithmetic_right_shift %[[EXP]], %[[SEVEN]] {round = true}
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[EACH]]
// CHECK: tosa.clz %[[SUM]]
// CHECK: %[[LOOKED:.+]] = tosa.table{{.*}}tensor<513xi16>
// CHECK: %[[INVERSE:.+]] = tosa.arithmetic_right_shift %[[LOOKED]], %[[SEVEN]] {round = true}
// CHECK: tosa.mul %[[EACH]], %[[INVERSE]]
func.func @softmax_qi16(%x: tensor<3x!qi16>) -> tensor<3x!qi16_share> {
  %0 = "tfl.softmax"(%x) : (tensor<3x!qi16>) -> tensor<3x!qi16_share>
  return %0 : tensor<3x!qi16_share>
}

// CHECK-LABEL: func @log_softmax(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[M:.+]] = tosa.reduce_max %[[X]]
// CHECK: %[[D:.+]] = tosa.sub %[[X]], %[[M]]
// CHECK: %[[E:.+]] = tosa.exp %[[D]]
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[E]]
// CHECK: %[[L:.+]] = tosa.log %[[SUM]]
// CHECK: %[[R:.+]] = tosa.sub %[[D]], %[[L]]
// CHECK: return %[[R]]
func.func @log_softmax(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.log_softmax"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @log_softmax_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[LOG2:.+]] = "tosa.const"{{.*}} dense<1488522236>
// CHECK-DAG: %[[TO_SIXTEENTHS:.+]] = "tosa.const"{{.*}} dense<22> : tensor<1xi32>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<127> : tensor<1xi8>
// CHECK: %[[SUM:.+]] = tosa.reduce_sum
// CHECK: tosa.clz %[[SUM]]
// CHECK: tosa.mul %{{[^,]+}}, %[[LOG2]]
// CHECK: %[[STEPS:.+]] = tosa.arithmetic_right_shift %{{[^,]+}}, %[[TO_SIXTEENTHS]] {round = true}
// CHECK: %[[R:.+]] = tosa.rescale %[[STEPS]], %{{[^,]+}}, %{{[^,]+}}, %{{[^,]+}}, %[[ZP]]
// CHECK: return %[[R]]
func.func @log_softmax_qi8(%x: tensor<3x!qi8>) -> tensor<3x!qi8_log> {
  %0 = "tfl.log_softmax"(%x) : (tensor<3x!qi8>) -> tensor<3x!qi8_log>
  return %0 : tensor<3x!qi8_log>
}

// CHECK-LABEL: func @l2_normalization(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[EPSILON:.+]] = "tosa.const"{{.*}} dense<9.99999996E-13>
// CHECK: %[[SQUARE:.+]] = tosa.mul %[[X]], %[[X]]
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[SQUARE]]
// CHECK: %[[LIMITED:.+]] = tosa.maximum %[[SUM]], %[[EPSILON]]
// CHECK: %[[INVERSE:.+]] = tosa.rsqrt %[[LIMITED]]
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[INVERSE]]
// CHECK: return %[[R]]
func.func @l2_normalization(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.l2_normalization"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @l2_normalization_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ROOT_HALF:.+]] = "tosa.const"{{.*}} dense<1518500250>
// CHECK: %[[STEPS:.+]] = tosa.rescale %[[X]],
// CHECK: %[[SQUARE:.+]] = tosa.mul %[[STEPS]], %[[STEPS]]
// CHECK: tosa.reduce_sum %[[SQUARE]]
// CHECK: tosa.mul %{{[^,]+}}, %[[ROOT_HALF]]
// CHECK: %[[WIDE:.+]] = tosa.logical_left_shift %[[STEPS]],
// CHECK: tosa.mul %[[WIDE]],
func.func @l2_normalization_qi8(%x: tensor<3x!qi8>) -> tensor<3x!qi8_unit> {
  %0 = "tfl.l2_normalization"(%x) : (tensor<3x!qi8>) -> tensor<3x!qi8_unit>
  return %0 : tensor<3x!qi8_unit>
}

// CHECK-LABEL: func @local_response_normalization(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ALPHA:.+]] = "tosa.const"{{.*}} dense<2.500000e-01> : tensor<1x5x1x1xf32>
// CHECK-DAG: %[[BIAS:.+]] = "tosa.const"{{.*}} dense<3.000000e+00>
// CHECK-DAG: %[[BETA:.+]] = "tosa.const"{{.*}} dense<-7.500000e-01>
// CHECK: %[[SQUARE:.+]] = tosa.mul %[[X]], %[[X]]
// CHECK: %[[ROWS:.+]] = tosa.reshape %[[SQUARE]],{{.*}}-> tensor<2x1x8x1xf32>
// CHECK: %[[SUMS:.+]] = tosa.depthwise_conv2d %[[ROWS]], %[[ALPHA]], %[[BIAS]],{{.*}}pad = array<i64: 0, 0, 2, 2>
// CHECK: %[[BASE:.+]] = tosa.reshape %[[SUMS]],
// CHECK: %[[FACTOR:.+]] = tosa.pow %[[BASE]], %[[BETA]]
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[FACTOR]]
// CHECK: return %[[R]]
func.func @local_response_normalization(%x: tensor<1x1x2x8xf32>) -> tensor<1x1x2x8xf32> {
  %0 = "tfl.local_response_normalization"(%x) {radius = 2, bias = 3.0 : f32, alpha = 0.25 : f32,
      beta = 0.75 : f32}
      : (tensor<1x1x2x8xf32>) -> tensor<1x1x2x8xf32>
  return %0 : tensor<1x1x2x8xf32>
}
