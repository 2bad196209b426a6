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

// -----

func.func @several_axes(%x: tensor<4x2xf32>) -> tensor<*xf32> {
  %axis = arith.constant dense<[1, 1]> : tensor<2xi32>
  // expected-error @below {{needs 1 values in its axis, but has 2}}
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2} : (tensor<2xi32>, tensor<4x2xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0 : tensor<*xf32>
}

// -----

!q = !quant.uniform<u8:f32, 0.5>
func.func @mean_of_nothing() -> tensor<5x!q> {
  // expected-error @below {{TOSA has no tensor without elements}}
  %x = "tfl.pseudo_qconst"() {qtype = tensor<5x0x!q>, value = dense<> : tensor<5x0xi8>} : () -> tensor<5x0x!q>
  %axis = arith.constant dense<1> : tensor<1xi32>
  // expected-error @below {{TOSA has no tensor without elements}}
  %0 = "tfl.mean"(%x, %axis) : (tensor<5x0x!q>, tensor<1xi32>) -> tensor<5x!q>
  return %0 : tensor<5x!q>
}

// -----

func.func @integers_to_floats(%x: tensor<4xi32>) -> tensor<3xf32> {
  %count = arith.constant dense<3> : tensor<i32>
  // expected-error @below {{it mixes i32 and f32}}
  %0 = "tfl.unsorted_segment_max"(%x, %x, %count) : (tensor<4xi32>, tensor<4xi32>, tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

!q = tensor<*x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
func.func @scales_of_an_inferred_shape(%x: tensor<3xf32>) -> !q {
  // expected-error @below {{has 2 scales for dimension 0 of shape [3]}}
  %0 = "tfl.quantize"(%x) : (tensor<3xf32>) -> !q
  return %0 : !q
}

// -----

!q = tensor<2x!quant.uniform<i8:f32, 0x7FF8000000000000>>
func.func @nan_scale(%x: !q) -> tensor<2xf32> {
  // expected-error @below {{has a scale that is NaN}}
  %0 = "tfl.dequantize"(%x) : (!q) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

!q = tensor<2x!quant.uniform<i8:f32:0, {0.5, 1.0e-40}>>
func.func @subnormal_divisor(%x: tensor<2xf32>) -> !q {
  // expected-error @below {{a scale is too small to divide by}}
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> !q
  return %0 : !q
}

// -----

func.func @float_axes() -> tensor<*xf32> {
  %x = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  // expected-error @below {{must be a constant of integers}}
  %0 = "tfl.reverse_v2"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

func.func @infinite_integer(%x: tensor<4xi64>) -> tensor<4xi1> {
  // expected-error @below {{cannot convert 'tf.IsInf'}}
  %0 = "tf.IsInf"(%x) : (tensor<4xi64>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// -----

// expected-error @below {{the function 'no_return' does not end with a return}}
func.func @no_return(%x: tensor<9xf32>) -> tensor<9xf32> {
  %0 = "tf.Cosh"(%x) : (tensor<9xf32>) -> tensor<9xf32>
}

// -----

// expected-error @below {{the function 'no_return' does not end with a return}}
func.func @no_return(%x: tensor<9xf32>) -> tensor<9xf32> {
  %0 = "tfl.unknown"(%x) : (tensor<9xf32>) -> tensor<9xf32>
}

// -----

func.func @squeezed_away(%x: tensor<4x?xf32>) -> tensor<f32> {
  // expected-error @below {{drops a dimension whose size is not 1}}
  %0 = "tfl.squeeze"(%x) : (tensor<4x?xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// No shape rule has checked these axes.
!q = tensor<1x!quant.uniform<i8:f32, 0.5>>
func.func @unchecked_axes(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %quantized = "tfl.pseudo_qconst"() {qtype = !q, value = dense<9> : tensor<1xi8>} : () -> !q
  %many = arith.constant dense<9> : tensor<2000xi32>
  // expected-error @below {{its axis must be a constant of integers}}
  %0 = "tfl.reverse_v2"(%x, %quantized) : (tensor<2xf32>, !q) -> tensor<2xf32>
  // expected-error @below {{its axis must be a constant of integers}}
  %1 = "tfl.reverse_v2"(%x, %many) : (tensor<2xf32>, tensor<2000xi32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
