// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics

// expected-error @+1 {{cannot convert argument 1 of 'unused' to TOSA: TOSA has no elements of type f64}}
func.func @unused(%x: tensor<2xf32>, %y: tensor<2xf64>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}

// -----

// expected-error @+2 {{cannot convert argument 0 of 'unranked' to TOSA: a tensor's rank is unknown}}
// expected-error @+1 {{cannot convert result 0 of 'unranked' to TOSA: a tensor's rank is unknown}}
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

// -----

func.func @foreign(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{cannot convert 'arith.negf' to TOSA: the operator is not supported}}
  %0 = arith.negf %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}
