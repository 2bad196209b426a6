// RUN: tosa-opt %s --split-input-file --verify-diagnostics=only-expected \
// RUN:   --tfl-transform-for-target=target=%S/Inputs/small.json | FileCheck %s

!v = tensor<3xf32>
!m = tensor<2x3xf32>

// CHECK-LABEL: func @pack(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = "tfl.reshape"(%[[X]], {{.*}}-> tensor<3x1xf32>
// CHECK: %[[B:.+]] = "tfl.reshape"(%[[Y]], {{.*}}-> tensor<3x1xf32>
// CHECK: %[[R:.+]] = "tfl.concatenation"(%[[A]], %[[B]]) <{axis = 1
// CHECK: return %[[R]]
func.func @pack(%x: !v, %y: !v) -> tensor<3x2xf32> {
  %0 = "tfl.pack"(%x, %y) {axis = -1, values_count = 2} : (!v, !v) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @unpack(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[BEGIN:.+]] = "tfl.pseudo_const"{{.*}}dense<[1, 0]>
// CHECK: %[[ROW:.+]] = "tfl.slice"(%[[X]], %[[BEGIN]], {{.*}}-> tensor<1x3xf32>
// CHECK: %[[R:.+]] = "tfl.reshape"(%[[ROW]],
// CHECK: return %{{.+}}, %[[R]]
func.func @unpack(%x: !m) -> (!v, !v) {
  %0:2 = "tfl.unpack"(%x) {axis = 0, num = 2} : (!m) -> (!v, !v)
  return %0#0, %0#1 : !v, !v
}

// CHECK-LABEL: func @split(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[A:.+]] = "tfl.slice"(%[[X]], {{.*}}-> tensor<?x1xf32>
// CHECK: %[[BEGIN:.+]] = "tfl.pseudo_const"{{.*}}dense<[0, 1]>
// CHECK: %[[SIZE:.+]] = "tfl.pseudo_const"{{.*}}dense<[-1, 2]>
// CHECK: %[[B:.+]] = "tfl.slice"(%[[X]], %[[BEGIN]], %[[SIZE]])
// CHECK: return %[[A]], %[[B]]
func.func @split(%x: tensor<?x3xf32>) -> (tensor<?x1xf32>, tensor<?x2xf32>) {
  %sizes = arith.constant dense<[1, -1]> : tensor<2xi32>
  %axis = arith.constant dense<-1> : tensor<i32>
  %0:2 = "tfl.split_v"(%x, %sizes, %axis) {num_splits = 2}
      : (tensor<?x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<?x1xf32>, tensor<?x2xf32>)
  return %0#0, %0#1 : tensor<?x1xf32>, tensor<?x2xf32>
}

// CHECK-LABEL: func @unit_dimensions(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[A:.+]] = "tfl.reshape"(%[[X]], {{.*}}-> tensor<3xf32>
// CHECK: %[[R:.+]] = "tfl.reshape"(%[[A]], {{.*}}-> tensor<3x1xf32>
// CHECK: return %[[R]]
func.func @unit_dimensions(%x: tensor<1x3xf32>) -> tensor<3x1xf32> {
  %axis = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.squeeze"(%x) : (tensor<1x3xf32>) -> !v
  %1 = "tfl.expand_dims"(%0, %axis) : (!v, tensor<i32>) -> tensor<3x1xf32>
  return %1 : tensor<3x1xf32>
}

// CHECK-LABEL: func @sub(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[MINUS:.+]] = "tfl.pseudo_const"{{.*}}dense<-1.0
// CHECK: %[[NEGATED:.+]] = tfl.mul(%[[Y]], %[[MINUS]])
// CHECK: %[[A:.+]] = tfl.add %[[X]], %[[NEGATED]]
// CHECK-NEXT: %[[C:.+]] = "tfl.pseudo_const"{{.*}}dense<-2.5
// CHECK-NEXT: tfl.add %[[A]], %[[C]]
func.func @sub(%x: !v, %y: !v) -> !v {
  %c = "tfl.pseudo_const"() {value = dense<2.5> : !v} : () -> !v
  %0 = tfl.sub %x, %y : !v
  %1 = tfl.sub %0, %c : !v
  return %1 : !v
}

// -128 - 5 = -(127 - -6).
// CHECK-LABEL: func @sub_quantized(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[C:.+]] = "tfl.pseudo_qconst"{{.*}}:-6>>, value = dense<[127, -1]>
// CHECK: tfl.add(%[[X]], %[[C]])
!q = tensor<2x!quant.uniform<i8:f32, 0.5:5>>
func.func @sub_quantized(%x: !q) -> !q {
  %c = "tfl.pseudo_qconst"() {qtype = !q, value = dense<[-128, 0]> : tensor<2xi8>} : () -> !q
  %0 = tfl.sub %x, %c : !q
  return %0 : !q
}

// CHECK-LABEL: func @mean(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[POOL:.+]] = "tfl.average_pool_2d"(%[[X]]) <{filter_height = 4 : i32, filter_width = 5 {{.*}}"VALID"
// CHECK: %[[SCALED:.+]] = "tfl.quantize"(%[[POOL]])
// CHECK: %[[R:.+]] = "tfl.reshape"(%[[SCALED]],
// CHECK: return %[[R]]
!image = tensor<1x4x5x3x!quant.uniform<i8:f32, 0.5>>
!means = tensor<1x3x!quant.uniform<i8:f32, 0.25>>
func.func @mean(%x: !image) -> !means {
  %axes = arith.constant dense<[2, -3]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %axes) : (!image, tensor<2xi32>) -> !means
  return %0 : !means
}

// It takes two rewrites, since the target fuses no activation.
// CHECK-LABEL: func @fully_connected(
// CHECK-SAME: %[[IN_X:[^:]+]]: {{[^%]+}}%[[BIAS:[^:]+]]:
// CHECK: %[[W:.+]] = "tfl.pseudo_const"{{.*}}tensor<4x1x1x3xf32>
// CHECK: %[[X:.+]] = "tfl.reshape"(%[[IN_X]], {{.*}}-> tensor<2x1x1x3xf32>
// CHECK: %[[SUMS:.+]] = "tfl.conv_2d"(%[[X]], %[[W]], %[[BIAS]]) {{.*}}fused_activation_function = "NONE"
// CHECK: %[[ACTIVE:.+]] = "tfl.relu6"(%[[SUMS]])
// CHECK: %[[R:.+]] = "tfl.reshape"(%[[ACTIVE]],
// CHECK: return %[[R]]
func.func @fully_connected(%x: !m, %bias: tensor<4xf32>) -> tensor<2x4xf32> {
  %w = arith.constant dense<1.0> : tensor<4x3xf32>
  %0 = "tfl.fully_connected"(%x, %w, %bias) {fused_activation_function = "RELU6"}
      : (!m, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @activation(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[SUM:.+]] = tfl.add %[[X]], %[[X]] {fused_activation_function = "NONE"}
// CHECK: %[[R:.+]] = "tfl.relu_n1_to_1"(%[[SUM]])
// CHECK: return %[[R]]
func.func @activation(%x: !q) -> !q {
  %0 = tfl.add %x, %x {fused_activation_function = "RELU_N1_TO_1"} : !q
  return %0 : !q
}

// -----

// What no rewrite cures stays as it is.
// CHECK-LABEL: func @left(
// CHECK-NEXT: arith.constant
// CHECK-NEXT: "tfl.mean"
// CHECK-NEXT: "tfl.pack"
// CHECK-NEXT: "tfl.squeeze"
// CHECK-NEXT: return
func.func @left(%x: tensor<1x4x5x3xf32>, %i: tensor<2xi64>, %y: tensor<?x1x?xf32>)
    -> (tensor<1x4x5xf32>, tensor<1x2xi64>, tensor<?x?xf32>) {
  %axes = arith.constant dense<3> : tensor<i32>
  // expected-warning @+1 {{cannot run MEAN: the operator is not among the target's}}
  %0 = "tfl.mean"(%x, %axes) : (tensor<1x4x5x3xf32>, tensor<i32>) -> tensor<1x4x5xf32>
  // expected-warning @+1 {{cannot run PACK}}
  %1 = "tfl.pack"(%i) {values_count = 1} : (tensor<2xi64>) -> tensor<1x2xi64>
  // expected-warning @+1 {{cannot run SQUEEZE}}
  %2 = "tfl.squeeze"(%y) {squeeze_dims = [1]} : (tensor<?x1x?xf32>) -> tensor<?x?xf32>
  return %0, %1, %2 : tensor<1x4x5xf32>, tensor<1x2xi64>, tensor<?x?xf32>
}
