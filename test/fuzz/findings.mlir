// Text that is damaged in ways that MLIR's own checks let through.

// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics

// RUN: %python -c "print(end='{-# dialect_resources: {builtin: {a: ' + chr(34) + '0x01')" > %t
// RUN: not tosa-opt %t 2>&1 | FileCheck %s --check-prefix=TRUNCATED
// TRUNCATED: error: expected '"' in string literal

// MLIR reads the value of a constant that has no numeric type as a string.
!q = tensor<2x!quant.uniform<i16:f32, 0.5>>
func.func @quantized_value() -> !q {
  // expected-error @below {{its value is not dense numbers}}
  %0 = arith.constant dense<"0x01000200"> : !q
  return %0 : !q
}

// -----

func.func @short_resource() -> tensor<4xf32> {
  // expected-error @below {{its data does not have the size of its type}}
  %0 = arith.constant dense_resource<short> : tensor<4xf32>
  return %0 : tensor<4xf32>
}
{-# dialect_resources: {builtin: {short: "0x0400000001000000"}} #-}

// -----

func.func @resource_of_no_size() -> tensor<?xf32> {
  // expected-error @below {{its data does not have the size of its type}}
  %0 = arith.constant dense_resource<any> : tensor<?xf32>
  return %0 : tensor<?xf32>
}
{-# dialect_resources: {builtin: {any: "0x0400000001000000"}} #-}

// -----

func.func @complex_to_real(%x: tensor<5xcomplex<f32>>) -> tensor<5xf32> {
  %shape = arith.constant dense<5> : tensor<1xi32>
  // expected-error @below {{it mixes complex<f32> and f32}}
  %0 = "tfl.broadcast_to"(%x, %shape) : (tensor<5xcomplex<f32>>, tensor<1xi32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// -----

// This op has no shape rule to verify its type.
func.func @past_the_limits() -> tensor<100000000x100000000xi32> {
  // expected-error @below {{past the limits of rank}}
  %0 = "tfl.stablehlo_iota"() {iota_dimension = 1} : () -> tensor<100000000x100000000xi32>
  return %0 : tensor<100000000x100000000xi32>
}
