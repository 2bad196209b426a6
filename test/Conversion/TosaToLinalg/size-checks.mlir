// RUN: tosa-opt %s --tosa-lower-to-linalg=runtime-checks | FileCheck %s
// RUN: tosa-opt %s --tosa-lower-to-linalg | not grep cf.assert

// CHECK-LABEL: func @matmul(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[M:.+]] = tensor.dim %[[X]],
// CHECK-DAG: %[[N:.+]] = tensor.dim %[[Y]],
// CHECK: %[[SAME:.+]] = arith.cmpi eq, %[[M]], %[[N]]
// CHECK: cf.assert %[[SAME]], "two sizes that must be equal are not"
// CHECK: linalg.batch_matmul
func.func @matmul(%x: tensor<?x2x2xf32>, %y: tensor<?x2x2xf32>, %zero: tensor<1xf32>) -> tensor<?x2x2xf32> {
  %0 = tosa.matmul %x, %y, %zero, %zero : (tensor<?x2x2xf32>, tensor<?x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x2xf32>
  return %0 : tensor<?x2x2xf32>
}

// CHECK-LABEL: func @add(
// CHECK: cf.assert %{{.+}}, "two sizes do not broadcast"
// CHECK: cf.assert %{{.+}}, "two sizes that must be equal are not"
func.func @add(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<4xf32> {
  %0 = tosa.add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @concat_reshape_slice(
// CHECK: cf.assert %{{.+}}, "two sizes that must be equal are not"
// CHECK: cf.assert %{{.+}}, "the new shape cannot hold the input's elements"
// CHECK: cf.assert %{{.+}}, "the slice leaves the input"
func.func @concat_reshape_slice(%x: tensor<?x1xf32>, %y: tensor<?x1xf32>) -> tensor<3x3xf32> {
  %rows = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<3> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.concat %x, %y {axis = 1 : i32} : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x2xf32>
  %1 = tosa.reshape %0, %rows : (tensor<?x2xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  %2 = tosa.slice %1, %start, %size : (tensor<?x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}
