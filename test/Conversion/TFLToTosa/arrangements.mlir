// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// CHECK-LABEL: func @diag(
// CHECK-DAG: %[[ROWS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0], [1], [2]]>
// CHECK-DAG: %[[COLUMNS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 1, 2]]>
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.0
// CHECK-DAG: %[[X:.+]] = tosa.reshape %arg0,{{.*}}-> tensor<1x3xf32>
// CHECK-DAG: %[[EYE:.+]] = tosa.equal %[[ROWS]], %[[COLUMNS]]
// CHECK: %[[R:.+]] = tosa.select %[[EYE]], %[[X]], %[[ZERO]]
// CHECK: return %[[R]]
func.func @diag(%x: tensor<3xf32>) -> tensor<3x3xf32> {
  %0 = "tfl.matrix_diag"(%x) : (tensor<3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func @set_diag_of_wide(
// CHECK: %[[D:.+]] = tosa.pad {{.*}}-> tensor<1x3xi8>
// CHECK: %[[R:.+]] = tosa.select %{{.+}}, %[[D]], %arg0
// CHECK: return %[[R]]
func.func @set_diag_of_wide(%x: tensor<2x3xui8>, %d: tensor<2xui8>) -> tensor<2x3xui8> {
  %0 = "tfl.matrix_set_diag"(%x, %d) : (tensor<2x3xui8>, tensor<2xui8>) -> tensor<2x3xui8>
  return %0 : tensor<2x3xui8>
}

// CHECK-LABEL: func @reverse_sequence(
// CHECK: %[[STEPS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 1, 2]]>
// CHECK: %[[MIRRORED:.+]] = tosa.sub %{{.+}}, %[[STEPS]]
// CHECK: %[[SOURCE:.+]] = tosa.select %{{.+}}, %[[STEPS]], %[[MIRRORED]]
// CHECK: %[[X:.+]] = tosa.transpose %arg0 {perms = array<i32: 1, 0, 2>}
// CHECK: %[[G:.+]] = tosa.gather %[[X]], %[[SOURCE]]
// CHECK: %[[R:.+]] = tosa.transpose %[[G]] {perms = array<i32: 1, 0, 2>}
// CHECK: return %[[R]]
func.func @reverse_sequence(%x: tensor<3x2x4xf32>, %n: tensor<2xi32>) -> tensor<3x2x4xf32> {
  %0 = "tfl.reverse_sequence"(%x, %n) {seq_dim = 0, batch_dim = 1}
      : (tensor<3x2x4xf32>, tensor<2xi32>) -> tensor<3x2x4xf32>
  return %0 : tensor<3x2x4xf32>
}

// CHECK-LABEL: func @dilate(
// CHECK: %[[FILL:.+]] = "tosa.const"{{.*}} dense<7> : tensor<1xi32>
// CHECK: %[[GAPS:.+]] = tosa.pad %{{.+}}, %{{.+}}, %[[FILL]] {{.*}}-> tensor<4x3x1xi32>
// CHECK: %[[LINE:.+]] = tosa.reshape %[[GAPS]],
// CHECK: %[[R:.+]] = tosa.slice %[[LINE]],
// CHECK: return %[[R]]
func.func @dilate(%x: tensor<4xi32>) -> tensor<10xi32> {
  %factor = arith.constant dense<3> : tensor<1xi32>
  %fill = arith.constant dense<7> : tensor<i32>
  %0 = "tfl.dilate"(%x, %factor, %fill) : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<10xi32>
  return %0 : tensor<10xi32>
}

// CHECK-LABEL: func @dilate_complex(
// CHECK-DAG: %[[REAL:.+]] = "tosa.const"{{.*}} dense<1.0
// CHECK-DAG: %[[IMAG:.+]] = "tosa.const"{{.*}} dense<2.0
// CHECK: tosa.pad %{{.+}}, %{{.+}}, %[[REAL]]
// CHECK: tosa.pad %{{.+}}, %{{.+}}, %[[IMAG]]
// CHECK: tosa.concat {{.*}}-> tensor<3x2xf32>
func.func @dilate_complex(%x: tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>> {
  %factor = arith.constant dense<2> : tensor<1xi32>
  %fill = arith.constant dense<(1.0, 2.0)> : tensor<complex<f32>>
  %0 = "tfl.dilate"(%x, %factor, %fill)
      : (tensor<2xcomplex<f32>>, tensor<1xi32>, tensor<complex<f32>>) -> tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: func @broadcast_args(
// CHECK: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1> : tensor<1xi32>
// CHECK: %[[LONGER:.+]] = tosa.pad %arg1, %{{.+}}, %[[ONE]]
// CHECK: %[[YIELDS:.+]] = tosa.equal %arg0, %[[ONE]]
// CHECK: %[[R:.+]] = tosa.select %[[YIELDS]], %[[LONGER]], %arg0
// CHECK: return %[[R]]
func.func @broadcast_args(%a: tensor<3xi32>, %b: tensor<2xi32>) -> tensor<3xi32> {
  %0 = "tfl.broadcast_args"(%a, %b) : (tensor<3xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// -----

!any = tensor<?x?xf32>
func.func @refused(%v: tensor<?xf32>, %x: !any, %n: tensor<2xi32>, %s: tensor<f32>) -> (!any, !any, !any) {
  // expected-error @+1 {{the size of its matrices is not static}}
  %0 = "tfl.matrix_diag"(%v) : (tensor<?xf32>) -> !any
  // expected-error @+1 {{the size of its sequence dimension is not static}}
  %1 = "tfl.reverse_sequence"(%x, %n) {seq_dim = 1} : (!any, tensor<2xi32>) -> !any
  // expected-error @+1 {{its dilations must be a constant of integers}}
  %2 = "tfl.dilate"(%x, %n, %s) : (!any, tensor<2xi32>, tensor<f32>) -> !any
  return %0, %1, %2 : !any, !any, !any
}
