// RUN: tosa-opt %s --tfl-prepare | FileCheck %s

!a = !quant.uniform<i32:f32, 0.5:1>
!b = !quant.uniform<i32:f32, 0.25>
!bytes = !quant.uniform<u8:f32, 0.5:128>

// CHECK-LABEL: func @int32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[STORED:.+]] = "tfl.cast"(%[[X]]) {{.*}} -> tensor<2xi32>
// CHECK: %[[SUM:.+]] = tfl.add %[[STORED]], %{{.+}} : tensor<2xi32>
// CHECK: %[[R:.+]] = "tfl.cast"(%[[SUM]])
// CHECK: return %[[R]]
func.func @int32(%x: tensor<2x!a>, %y: tensor<2x!b>) -> tensor<2x!b> {
  %0 = tfl.add(%x, %y) : (tensor<2x!a>, tensor<2x!b>) -> tensor<2x!b>
  return %0 : tensor<2x!b>
}

// CHECK-LABEL: func @no_int32_kernel(
// CHECK-NOT: tfl.cast
func.func @no_int32_kernel(%x: tensor<2x!a>) -> tensor<2x!b> {
  %0 = "tfl.relu"(%x) : (tensor<2x!a>) -> tensor<2x!b>
  return %0 : tensor<2x!b>
}

// CHECK-LABEL: func @hybrid(
// CHECK: %[[W:.+]] = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x!quant.uniform<i8:f32, 5.000000e-01>>, value = dense<{{..}}-1, 1]]>
// CHECK: "tfl.fully_connected"(%{{.+}}, %[[W]],
func.func @hybrid(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<1x2x!bytes>, value = dense<[[255, 1]]> : tensor<1x2xui8>} : () -> tensor<1x2x!bytes>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) : (tensor<1x2xf32>, tensor<1x2x!bytes>, none) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}
