// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tf-to-tosa-pipeline

// All causes are reported at once, each by the user's op and once only. The ops
// that merely lack a shape because of them are not.
func.func @all_at_once(%x: tensor<2x2xf32>, %wide: tensor<2xf64>, %axis: tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<2xf64>, tensor<*xf32>) {
  // expected-error @+1 {{cannot convert 'tf.Cholesky' (node 'solver/factor') to TOSA: the operator is not supported}}
  %0 = "tf.Cholesky"(%x) {name = "solver/factor"} : (tensor<2x2xf32>) -> tensor<*xf32>
  %1 = "tf.Exp"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  %2 = "tf.MatMul"(%1, %x) : (tensor<*xf32>, tensor<2x2xf32>) -> tensor<*xf32>
  // expected-error @+1 {{cannot convert 'tf.RandomShuffle' to TOSA: TOSA has no random numbers}}
  %3 = "tf.RandomShuffle"(%x) : (tensor<2x2xf32>) -> tensor<*xf32>
  // expected-error @+1 {{cannot convert 'tf.Softplus' (node 'head') to TOSA:}}
  %4 = "tf.Softplus"(%wide) {name = "head"} : (tensor<2xf64>) -> tensor<2xf64>
  // expected-error @+1 {{cannot convert 'tf.ConcatV2' to TOSA: it needs a constant for its axis}}
  %5 = "tf.ConcatV2"(%x, %x, %axis) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<i32>) -> tensor<*xf32>
  return %2, %3, %4, %5 : tensor<*xf32>, tensor<*xf32>, tensor<2xf64>, tensor<*xf32>
}

// -----

func.func @direct(%x: tensor<2xi32>, %long: tensor<2xi64>) -> (tensor<2xi32>, tensor<2xi64>) {
  // expected-error @+1 {{cannot convert 'tf.Erf' to TOSA: it needs floats, but has i32}}
  %0 = "tf.Erf"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  // expected-error @+1 {{cannot convert 'tf.LeftShift' to TOSA:}}
  %1 = "tf.LeftShift"(%long, %long) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %0, %1 : tensor<2xi32>, tensor<2xi64>
}
