// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tosa-legalize | FileCheck %s

// EXAMPLE: --tosa-legalize
// CHECK-LABEL: func @quantized(
// CHECK-SAME:  %[[X:[^:]+]]: tensor<4xi8> {tosa_opt.scales = array<f32: 5.000000e-01>
// CHECK-NEXT:  %[[Y:.+]] = tosa.clamp %[[X]] {max_val = 12 : i8, min_val = 0 : i8}
// CHECK-NEXT:  return %[[Y]]
!q = tensor<4x!quant.uniform<i8:f32, 0.5>>
func.func @quantized(%x: !q) -> !q {
  %0 = "tfl.relu6"(%x) : (!q) -> !q
  return %0 : !q
}

// -----

// One run reports variables, TF ops and TFL ops.
!v = tensor<?xf32>
func.func @refused(%x: !v) -> (!v, tensor<?x1xi64>) {
  // expected-error @below {{TOSA needs one static shape for a variable}}
  %handle = "tfl.var_handle"() {shared_name = "v"} : () -> tensor<!tf_type.resource>
  // expected-error @below {{TOSA needs one static shape for a variable}}
  "tfl.assign_variable"(%handle, %x) : (tensor<!tf_type.resource>, !v) -> ()
  // expected-error @below {{'tf.Digamma' to TOSA: the operator is not supported}}
  %0 = "tf.Digamma"(%x) : (!v) -> !v
  // expected-error @below {{the shape of its result depends on its input's values}}
  %1 = "tfl.where"(%x) : (!v) -> tensor<?x1xi64>
  return %0, %1 : !v, tensor<?x1xi64>
}
