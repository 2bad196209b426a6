// RUN: not tosa-opt %s --tfl-to-tosa-pipeline 2>&1 | FileCheck %s --check-prefixes=CHECK,RELEASE
// RUN: not tosa-opt %s --tfl-to-tosa-pipeline=tosa-version=1.1-draft 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,DRAFT --implicit-check-not=error: --implicit-check-not=warning:

// RELEASE: warning: the int64 result of 'tfl.mul' {{.*}} tosa-version=1.1-draft keeps 64 bits
func.func @square(%x: tensor<2xi64>) -> tensor<2xi64> {
  %y = tfl.mul %x, %x {fused_activation_function = "NONE"} : tensor<2xi64>
  return %y : tensor<2xi64>
}

// RELEASE: error: cannot convert 'tfl.expand_dims' {{.*}} dynamic size; tosa-version=1.1-draft converts it
func.func @lifted(%x: tensor<?x?xf32>) -> tensor<?x1x?xf32> {
  %axis = arith.constant dense<1> : tensor<i32>
  %y = "tfl.expand_dims"(%x, %axis) : (tensor<?x?xf32>, tensor<i32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// CHECK: error: cannot convert 'tfl.reshape'
// RELEASE-SAME: more than one dynamic size{{$}}
// DRAFT-SAME: TOSA's shapes cannot depend on data
func.func @from_data(%x: tensor<12xf32>, %shape: tensor<2xi32>) -> tensor<?x?xf32> {
  %y = "tfl.reshape"(%x, %shape) : (tensor<12xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// DRAFT: error: cannot convert 'tfl.maximum' {{.*}} no arithmetic on unsigned values of 64 bits
func.func @unsigned(%x: tensor<2xui64>, %y: tensor<2xui64>) -> tensor<2xui64> {
  %z = "tfl.maximum"(%x, %y) : (tensor<2xui64>, tensor<2xui64>) -> tensor<2xui64>
  return %z : tensor<2xui64>
}
