// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

// CHECK-LABEL: func @diag(
// CHECK-SAME: %[[IN_X:[^:]+]]:
// CHECK-DAG: %[[ROWS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0], [1], [2]]>
// CHECK-DAG: %[[COLUMNS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 1, 2]]>
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.0
// CHECK-DAG: %[[X:.+]] = tosa.reshape %[[IN_X]],{{.*}}-> tensor<1x3xf32>
// CHECK-DAG: %[[EYE:.+]] = tosa.equal %[[ROWS]], %[[COLUMNS]]
// CHECK: %[[R:.+]] = tosa.select %[[EYE]], %[[X]], %[[ZERO]]
// CHECK: return %[[R]]
func.func @diag(%x: tensor<3xf32>) -> tensor<3x3xf32> {
  %0 = "tfl.matrix_diag"(%x) : (tensor<3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func @set_diag_of_wide(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[D:.+]] = tosa.pad {{.*}}-> tensor<1x3xi8>
// CHECK: %[[R:.+]] = tosa.select %{{.+}}, %[[D]], %[[X]]
// CHECK: return %[[R]]
func.func @set_diag_of_wide(%x: tensor<2x3xui8>, %d: tensor<2xui8>) -> tensor<2x3xui8> {
  %0 = "tfl.matrix_set_diag"(%x, %d) : (tensor<2x3xui8>, tensor<2xui8>) -> tensor<2x3xui8>
  return %0 : tensor<2x3xui8>
}
