// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @by_key(
// CHECK-SAME: %[[WANTED:[^:]+]]: {{[^%]+}}%[[KEYS:[^:]+]]: {{[^%]+}}%[[TABLE:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1x1xf32>}>
// CHECK-DAG: %[[COLUMN:.+]] = tosa.reshape %[[WANTED]],{{.*}}-> tensor<2x1xi32>
// CHECK-DAG: %[[ROW:.+]] = tosa.reshape %[[KEYS]],{{.*}}-> tensor<1x3xi32>
// CHECK: %[[MATCHES:.+]] = tosa.equal %[[COLUMN]], %[[ROW]]
// CHECK: tosa.argmax
// CHECK: tosa.gather
// CHECK: %[[FOUND:.+]] = tosa.reduce_any %[[MATCHES]]
// CHECK: %[[ROWS:.+]] = tosa.select %[[FOUND]], %{{[^,]+}}, %[[ZERO]]
// CHECK: %[[HITS:.+]] = tosa.cast {{.*}}-> tensor<2xi8>
// CHECK: return %[[ROWS]], %[[HITS]]
func.func @by_key(%wanted: tensor<2xi32>, %keys: tensor<3xi32>, %table: tensor<3x4xf32>)
    -> (tensor<2x4xf32>, tensor<2xui8>) {
  %0:2 = "tfl.hashtable_lookup"(%wanted, %keys, %table)
      : (tensor<2xi32>, tensor<3xi32>, tensor<3x4xf32>) -> (tensor<2x4xf32>, tensor<2xui8>)
  return %0#0, %0#1 : tensor<2x4xf32>, tensor<2xui8>
}

// -----

// CHECK-LABEL: func @mean_of_bags(
// CHECK-SAME: %[[IDS:[^:]+]]: {{[^%]+}}%[[AT:[^:]+]]:
// CHECK-DAG: %[[STRIDES:.+]] = "tosa.const"() <{values = dense<{{\[\[}}1, 0]]> : tensor<1x2xi32>}>
// CHECK: %[[OFFSETS:.+]] = tosa.mul %[[AT]], %[[STRIDES]]
// CHECK: tosa.reduce_sum %[[OFFSETS]] {axis = 1
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal
// CHECK: %[[MEAN:.+]] = tosa.mul %{{[^,]+}}, %[[INVERSE]]
// CHECK: %[[R:.+]] = tosa.reshape %[[MEAN]],
// CHECK: return %[[R]]
func.func @mean_of_bags(%ids: tensor<3xi32>, %at: tensor<3x2xi32>, %weights: tensor<3xf32>,
                        %table: tensor<5x4xf32>) -> tensor<2x4xf32> {
  %shape = arith.constant dense<[2, 7]> : tensor<2xi32>
  %0 = "tfl.embedding_lookup_sparse"(%ids, %at, %shape, %weights, %table) {combiner = "MEAN"}
      : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<5x4xf32>)
      -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// -----

func.func @refused(%ids: tensor<3xi32>, %at: tensor<3x2xi32>, %weights: tensor<3xf32>,
                   %table: tensor<5x4xf32>, %computed: tensor<2xi32>)
    -> (tensor<3x4xf32>, tensor<3x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>,
        tensor<9x4xf32>) {
  %shape = arith.constant dense<[2, 7]> : tensor<2xi32>
  // expected-error @+1 {{it needs three operands and two results}}
  %0 = "tfl.hashtable_lookup"(%ids) : (tensor<3xi32>) -> tensor<3x4xf32>
  // expected-error @+1 {{it needs vectors of int32 keys, and a row for each key}}
  %1:2 = "tfl.hashtable_lookup"(%ids, %ids, %table)
      : (tensor<3xi32>, tensor<3xi32>, tensor<5x4xf32>) -> (tensor<3x4xf32>, tensor<3xui8>)
  // expected-error @+1 {{it needs five operands, one result and a combiner}}
  %2 = "tfl.embedding_lookup_sparse"(%ids, %at, %shape, %weights, %table) {combiner = "MAX"}
      : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<5x4xf32>)
      -> tensor<2x4xf32>
  // expected-error @+1 {{its dense shape must be a constant of integers}}
  %3 = "tfl.embedding_lookup_sparse"(%ids, %at, %computed, %weights, %table) {combiner = "SUM"}
      : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<5x4xf32>)
      -> tensor<2x4xf32>
  // expected-error @+1 {{it needs a weight and a row of coordinates for each id}}
  %4 = "tfl.embedding_lookup_sparse"(%ids, %ids, %shape, %weights, %table) {combiner = "SUM"}
      : (tensor<3xi32>, tensor<3xi32>, tensor<2xi32>, tensor<3xf32>, tensor<5x4xf32>)
      -> tensor<2x4xf32>
  // expected-error @+1 {{its dense shape and table do not give its result's shape}}
  %5 = "tfl.embedding_lookup_sparse"(%ids, %at, %shape, %weights, %table) {combiner = "SUM"}
      : (tensor<3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<5x4xf32>)
      -> tensor<9x4xf32>
  return %0, %1#0, %2, %3, %4, %5 : tensor<3x4xf32>, tensor<3x4xf32>, tensor<2x4xf32>,
      tensor<2x4xf32>, tensor<2x4xf32>, tensor<9x4xf32>
}
