// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// CHECK-LABEL: func @parts(
// CHECK-SAME: %[[Z:[^:]+]]:
// CHECK-DAG: %[[FIRST:.+]] = tosa.const_shape {{.*}}dense<0> : tensor<2xindex>
// CHECK-DAG: %[[SECOND:.+]] = tosa.const_shape {{.*}}dense<[0, 1]>
// CHECK-DAG: %[[LEFT:.+]] = tosa.slice %[[Z]], %[[FIRST]],
// CHECK-DAG: %[[RIGHT:.+]] = tosa.slice %[[Z]], %[[SECOND]],
// CHECK-DAG: %[[REAL:.+]] = tosa.reshape %[[LEFT]],
// CHECK-DAG: %[[IMAG:.+]] = tosa.reshape %[[RIGHT]],
// CHECK: return %[[REAL]], %[[IMAG]]
func.func @parts(%z: tensor<3xcomplex<f32>>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = "tfl.real"(%z) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  %1 = "tfl.imag"(%z) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @parts_of_real(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.0{{.*}}> : tensor<3xf32>
// CHECK: return %[[X]], %[[ZERO]]
func.func @parts_of_real(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = "tfl.real"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.imag"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @magnitude(
// CHECK: %[[A:.+]] = tosa.abs
// CHECK: %[[B:.+]] = tosa.abs
// CHECK: %[[X:.+]] = tosa.mul %[[A]], %[[SCALE:[0-9]+]],
// CHECK: %[[Y:.+]] = tosa.mul %[[B]], %[[SCALE]],
// CHECK: %[[XX:.+]] = tosa.mul %[[X]], %[[X]],
// CHECK: %[[YY:.+]] = tosa.mul %[[Y]], %[[Y]],
// CHECK: %[[SUM:.+]] = tosa.add %[[XX]], %[[YY]]
// CHECK: %[[INVERSE:.+]] = tosa.rsqrt %[[SUM]]
// CHECK: %[[ROOT:.+]] = tosa.reciprocal %[[INVERSE]]
// CHECK: %[[BACK:.+]] = tosa.reciprocal %[[SCALE]]
// CHECK: %[[R:.+]] = tosa.mul %[[ROOT]], %[[BACK]],
// CHECK: return %[[R]]
func.func @magnitude(%z: tensor<3xcomplex<f32>>) -> tensor<3xf32> {
  %0 = "tfl.complex_abs"(%z) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @spectrum(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[CUT:.+]] = tosa.slice %[[X]],{{.*}}-> tensor<2x4x5xf32>
// CHECK: %[[PADDED:.+]] = tosa.pad %[[CUT]],{{.*}}-> tensor<2x4x8xf32>
// CHECK: %[[REAL:.+]], %[[IMAG:.+]] = tosa.rfft2d %[[PADDED]]
// CHECK: %[[A:.+]] = tosa.reshape %[[REAL]],
// CHECK: %[[B:.+]] = tosa.reshape %[[IMAG]],
// CHECK: %[[R:.+]] = tosa.concat %[[A]], %[[B]] {axis = 3
// CHECK: return %[[R]] : tensor<2x4x5x2xf32>
func.func @spectrum(%x: tensor<2x6x5xf32>) -> tensor<2x4x5xcomplex<f32>> {
  %length = arith.constant dense<[4, 8]> : tensor<2xi32>
  %0 = "tfl.rfft2d"(%x, %length) : (tensor<2x6x5xf32>, tensor<2xi32>) -> tensor<2x4x5xcomplex<f32>>
  return %0 : tensor<2x4x5xcomplex<f32>>
}

// -----

!z = tensor<?x?xcomplex<f32>>
func.func @refused(%x: tensor<4x6xf32>, %y: tensor<4x?xf32>, %i: tensor<4x6xi32>, %n: tensor<2xi32>) -> (!z, !z, !z, !z, tensor<4x6xi32>) {
  %odd = arith.constant dense<[4, 6]> : tensor<2xi32>
  // expected-error @+1 {{its length 6 is not a power of two up to 8192}}
  %0 = "tfl.rfft2d"(%x, %odd) : (tensor<4x6xf32>, tensor<2xi32>) -> !z
  // expected-error @+1 {{its fft_length must be a constant of integers}}
  %1 = "tfl.rfft2d"(%x, %n) : (tensor<4x6xf32>, tensor<2xi32>) -> !z
  // expected-error @+1 {{the sizes that it transforms are not static}}
  %2 = "tfl.rfft2d"(%y, %odd) : (tensor<4x?xf32>, tensor<2xi32>) -> !z
  // expected-error @+1 {{it has no form for i32}}
  %3 = "tfl.rfft2d"(%i, %odd) : (tensor<4x6xi32>, tensor<2xi32>) -> !z
  // expected-error @+1 {{it has no form for i32}}
  %4 = "tfl.real"(%i) : (tensor<4x6xi32>) -> tensor<4x6xi32>
  return %0, %1, %2, %3, %4 : !z, !z, !z, !z, tensor<4x6xi32>
}
