// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8_rows = !quant.uniform<i8:f32:0, {0.5, 0.25}>

// CHECK-LABEL: func @gather(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[TWICE:.+]] = tosa.const_shape {{.*}}dense<[2, 1]>
// CHECK: %[[ROW:.+]] = tosa.reshape %[[Y]],
// CHECK: %[[ROWS:.+]] = tosa.tile %[[ROW]], %[[TWICE]]
// CHECK: %[[R:.+]] = tosa.gather %[[X]], %[[ROWS]]
// CHECK: return %[[R]]
func.func @gather(%x: tensor<2x5x3xf32>, %y: tensor<4xi64>) -> tensor<2x4x3xf32> {
  %0 = "tfl.gather"(%x, %y) {axis = 1} : (tensor<2x5x3xf32>, tensor<4xi64>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// CHECK-LABEL: func @batch_dims(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[BETWEEN:.+]] = tosa.const_shape {{.*}}dense<[1, 3, 1]>
// CHECK: %[[REPEATED:.+]] = tosa.tile %{{[^,]+}}, %[[BETWEEN]]
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[X]],{{.*}}-> tensor<6x5x1xf32>
// CHECK: %[[INDICES:.+]] = tosa.reshape %[[REPEATED]],{{.*}}-> tensor<6x4xi32>
// CHECK: %[[G:.+]] = tosa.gather %[[VALUES]], %[[INDICES]]
// CHECK: %[[R:.+]] = tosa.reshape %[[G]],
// CHECK: return %[[R]]
func.func @batch_dims(%x: tensor<2x3x5xf32>, %y: tensor<2x4xi32>) -> tensor<2x3x4xf32> {
  %0 = "tfl.gather"(%x, %y) {axis = 2, batch_dims = 1}
      : (tensor<2x3x5xf32>, tensor<2x4xi32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @gather_bool(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[BYTES:.+]] = tosa.cast %[[X]]
// CHECK: %[[G:.+]] = tosa.gather %[[BYTES]],
// CHECK: %[[R:.+]] = tosa.cast %[[G]]
// CHECK: return %[[R]]
func.func @gather_bool(%x: tensor<1x5x3xi1>, %y: tensor<4xi32>) -> tensor<1x4x3xi1> {
  %0 = "tfl.gather"(%x, %y) {axis = 1} : (tensor<1x5x3xi1>, tensor<4xi32>) -> tensor<1x4x3xi1>
  return %0 : tensor<1x4x3xi1>
}

// CHECK-LABEL: func @gather_nd(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[STRIDES:.+]] = "tosa.const"{{.*}} dense<{{\[\[}}[5, 1]]]>
// CHECK-DAG: %[[LAST:.+]] = "tosa.const"{{.*}} dense<{{\[\[}}[3, 4]]]>
// CHECK-DAG: %[[NOWHERE:.+]] = "tosa.const"{{.*}} dense<-1>
// CHECK: %[[AT:.+]] = tosa.reshape %[[Y]],
// CHECK: %[[RAISED:.+]] = tosa.maximum %[[AT]],
// CHECK: %[[INSIDE:.+]] = tosa.minimum %[[RAISED]], %[[LAST]]
// CHECK: %[[SAME:.+]] = tosa.equal %[[INSIDE]], %[[AT]]
// CHECK: %[[VALID:.+]] = tosa.reduce_all %[[SAME]] {axis = 2
// CHECK: %[[SCALED:.+]] = tosa.mul %[[INSIDE]], %[[STRIDES]]
// CHECK: %[[FLAT:.+]] = tosa.reduce_sum %[[SCALED]] {axis = 2
// CHECK: %[[INDEX:.+]] = tosa.select %[[VALID]], %[[FLAT]], %[[NOWHERE]]
// CHECK: %[[ROW:.+]] = tosa.reshape %[[INDEX]],
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[X]],{{.*}}-> tensor<1x20x3xf32>
// CHECK: %[[G:.+]] = tosa.gather %[[VALUES]], %[[ROW]]
// CHECK: %[[R:.+]] = tosa.reshape %[[G]],
// CHECK: return %[[R]]
func.func @gather_nd(%x: tensor<4x5x3xf32>, %y: tensor<6x2xi32>) -> tensor<6x3xf32> {
  %0 = "tfl.gather_nd"(%x, %y) : (tensor<4x5x3xf32>, tensor<6x2xi32>) -> tensor<6x3xf32>
  return %0 : tensor<6x3xf32>
}

// CHECK-LABEL: func @embedding_lookup(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[ROW:.+]] = tosa.reshape %[[X]],
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[Y]],
// CHECK: %[[G:.+]] = tosa.gather %[[VALUES]], %[[ROW]]
// CHECK: %[[R:.+]] = tosa.reshape %[[G]],
// CHECK: return %[[R]]
func.func @embedding_lookup(%x: tensor<4xi32>, %y: tensor<5x3xf32>) -> tensor<4x3xf32> {
  %0 = "tfl.embedding_lookup"(%x, %y) : (tensor<4xi32>, tensor<5x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @embedding_lookup_hybrid(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<7> : tensor<1x2x3xi8>
// CHECK-DAG: %[[SCALES:.+]] = "tosa.const"{{.*}} dense<{{\[+}}5.000000e-01], [2.500000e-01]]]>
// CHECK: tosa.gather %[[TABLE]], %[[ROW:.+]] :
// CHECK: %[[ROWS:.+]] = tosa.cast
// CHECK: %[[G:.+]] = tosa.gather %[[SCALES]], %[[ROW]]
// CHECK: %[[COLUMN:.+]] = tosa.reshape %[[G]],
// CHECK: %[[R:.+]] = tosa.mul %[[ROWS]], %[[COLUMN]]
// CHECK: return %[[R]]
func.func @embedding_lookup_hybrid(%x: tensor<4xi32>) -> tensor<4x3xf32> {
  %table = "tfl.pseudo_qconst"() {qtype = tensor<2x3x!qi8_rows>,
      value = dense<7> : tensor<2x3xi8>} : () -> tensor<2x3x!qi8_rows>
  %0 = "tfl.embedding_lookup"(%x, %table)
      : (tensor<4xi32>, tensor<2x3x!qi8_rows>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @one_hot(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[PLACES:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0], [1], [2]]>
// CHECK: %[[INDICES:.+]] = tosa.reshape %[[X]],{{.*}}-> tensor<1x2xi32>
// CHECK: %[[HOT:.+]] = tosa.equal %[[INDICES]], %[[PLACES]]
// CHECK: %[[ON:.+]] = tosa.reshape %[[Y]],
// CHECK: %[[OFF:.+]] = tosa.reshape %[[Z]],
// CHECK: %[[R:.+]] = tosa.select %[[HOT]], %[[ON]], %[[OFF]]
// CHECK: return %[[R]]
func.func @one_hot(%x: tensor<2xi32>, %y: tensor<f32>, %z: tensor<f32>) -> tensor<3x2xf32> {
  %depth = arith.constant dense<3> : tensor<i32>
  %0 = "tfl.one_hot"(%x, %depth, %y, %z) {axis = 0}
      : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @reverse_sequence(
// CHECK-SAME: %[[IN_X:[^:]+]]:
// CHECK: %[[STEPS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 1, 2]]>
// CHECK: %[[MIRRORED:.+]] = tosa.sub %{{.+}}, %[[STEPS]]
// CHECK: %[[SOURCE:.+]] = tosa.select %{{.+}}, %[[STEPS]], %[[MIRRORED]]
// CHECK: %[[X:.+]] = tosa.transpose %[[IN_X]] {perms = array<i32: 1, 0, 2>}
// CHECK: %[[G:.+]] = tosa.gather %[[X]], %[[SOURCE]]
// CHECK: %[[R:.+]] = tosa.transpose %[[G]] {perms = array<i32: 1, 0, 2>}
// CHECK: return %[[R]]
func.func @reverse_sequence(%x: tensor<3x2x4xf32>, %n: tensor<2xi32>) -> tensor<3x2x4xf32> {
  %0 = "tfl.reverse_sequence"(%x, %n) {seq_dim = 0, batch_dim = 1}
      : (tensor<3x2x4xf32>, tensor<2xi32>) -> tensor<3x2x4xf32>
  return %0 : tensor<3x2x4xf32>
}
