// An attribute of the wrong type is an error, and is not taken for its default.
// RUN: split-file %s %t
// RUN: tosa-opt %t/rules.mlir --verify-diagnostics --tf-to-tfl-pipeline
// RUN: tosa-opt %t/quantize.mlir --verify-diagnostics --tfl-quantize

//--- rules.mlir
!m = tensor<2x2xf32>
!list = tensor<!tf_type.variant<tensor<2xf32>>>
func.func @main(%x: !m, %n: tensor<i32>) -> (!m, !m, tensor<*xf32>, tensor<*xf32>, !list) {
  // expected-error @below {{needs a boolean for its attribute 'transpose_a'}}
  %0 = "tf.MatMul"(%x, %x) {transpose_a = "true"} : (!m, !m) -> !m
  // expected-error @below {{needs a float for its attribute 'alpha'}}
  %1 = "tf.LeakyRelu"(%x) {alpha = 1} : (!m) -> !m
  // expected-error @below {{needs an integer for its attribute 'axis'}}
  %2 = "tf.Pack"(%x, %x) {axis = true} : (!m, !m) -> tensor<*xf32>
  // expected-error @below {{needs an integer for its attribute 'squeeze_dims'}}
  %3 = "tf.Squeeze"(%x) {squeeze_dims = [false]} : (!m) -> tensor<*xf32>
  // expected-error @below {{needs a type for its attribute 'element_dtype'}}
  %4 = "tf.TensorListReserve"(%n, %n) {element_dtype = "f32"} : (tensor<i32>, tensor<i32>) -> !list
  return %0, %1, %2, %3, %4 : !m, !m, tensor<*xf32>, tensor<*xf32>, !list
}

//--- quantize.mlir
!v = tensor<2xf32>
func.func @main(%x: !v) -> (!v, !v) {
  // expected-error @below {{needs a float for its attribute 'max'}}
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = 0.0, max = 1} : (!v) -> !v
  // expected-error @below {{needs a boolean for its attribute 'narrow_range'}}
  %1 = "tf.FakeQuantWithMinMaxArgs"(%x) {narrow_range = 1} : (!v) -> !v
  return %0, %1 : !v, !v
}
