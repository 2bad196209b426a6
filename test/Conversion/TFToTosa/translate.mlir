// RUN: tosa-opt %s --tf-translate | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: tosa-opt %s --tf-translate=allow-unconverted | FileCheck %s --check-prefixes=CHECK,SOME

// EXAMPLE: --tf-translate
// CHECK-LABEL: func @layer(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-DAG:   %[[FILTER:.+]] = "tfl.pseudo_const"{{.*}}dense<{{\[}}[1.000000e+00, 2.000000e+00]]>
// CHECK:       %[[Y:.+]] = "tfl.fully_connected"(%[[X]], %[[FILTER]], {{.*}}"RELU"
// CHECK-NEXT:  return %[[Y]]
func.func @layer(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = "tf.Const"() {value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}

// CHECK-LABEL: func @has_no_tosa(
// ALL-NEXT:    "tfl.exp"
// SOME-NEXT:   "tf.Exp"
// CHECK-NEXT:  "tf.Digamma"
// CHECK-NOT:   tosa_opt.
func.func @has_no_tosa(%x: tensor<2xf64>) -> tensor<2xf64> {
  %0 = "tf.Exp"(%x) : (tensor<2xf64>) -> tensor<2xf64>
  %1 = "tf.Digamma"(%0) : (tensor<2xf64>) -> tensor<2xf64>
  return %1 : tensor<2xf64>
}
