// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %validate --split-input-file %t -o /dev/null

// The value of a state's constant is a placeholder.

// CHECK:       tosa.variable @state0 = dense<0.000000e+00> : tensor<1x2xf32>
// CHECK-LABEL: func @step
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[W:[^:]+]]: {{[^,]+}}, %[[R:[^:]+]]: {{[^,]+}}, %[[B:[^:]+]]:
// CHECK-DAG:   %[[H:.+]] = tosa.variable_read @state0
// CHECK-DAG:   %[[X4:.+]] = tosa.reshape %[[X]],
// CHECK-DAG:   %[[W4:.+]] = tosa.reshape %[[W]],
// CHECK-DAG:   %[[H4:.+]] = tosa.reshape %[[H]],
// CHECK-DAG:   %[[R4:.+]] = tosa.reshape %[[R]],
// CHECK-DAG:   %[[WX4:.+]] = tosa.conv2d %[[X4]], %[[W4]], %[[B]],
// CHECK-DAG:   %[[RH4:.+]] = tosa.conv2d %[[H4]], %[[R4]],
// CHECK-DAG:   %[[WX:.+]] = tosa.reshape %[[WX4]],
// CHECK-DAG:   %[[RH:.+]] = tosa.reshape %[[RH4]],
// CHECK:       %[[SUM:.+]] = tosa.add %[[WX]], %[[RH]]
// CHECK:       %[[NEXT:.+]] = tosa.tanh %[[SUM]]
// CHECK:       tosa.variable_write @state0, %[[NEXT]]
// CHECK:       return %[[NEXT]]
func.func @step(%x: tensor<1x3xf32>, %w: tensor<2x3xf32>, %r: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<1x2xf32> {
  %h = "tfl.pseudo_const"() {tfl.is_variable, value = dense<42.0> : tensor<1x2xf32>} : () -> tensor<1x2xf32>
  %0 = "tfl.rnn"(%x, %w, %r, %b, %h) {fused_activation_function = "TANH"}
    : (tensor<1x3xf32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

// A long sequence is a loop, with the inputs' products ahead of it. A state that
// is no variable is only the first one.

// CHECK-NOT:   tosa.variable
// CHECK-LABEL: func @sequence
// CHECK-SAME:  %[[H:[^:]+]]: tensor<1x2xf32>)
// CHECK:       %[[WX:.+]] = tosa.conv2d {{.+}} -> tensor<1000x1x1x2xf32>
// CHECK:       %[[ROWS:.+]] = tosa.reshape %[[WX]], {{.+}} -> tensor<1x1000x2xf32>
// CHECK:       %[[LOOP:[^:]+]]:{{[0-9]+}} = tosa.while_loop (%[[I:[^ ]+]] = %{{[^,]+}}, %{{[^ ]+}} = %[[H]], {{.+}} = %[[ROWS]]
// CHECK:         %[[COUNT:.+]] = "tosa.const"() <{values = dense<1000>
// CHECK:         tosa.greater %[[COUNT]], %[[I]]
// CHECK:       ^bb0(%[[I:[^:]+]]: tensor<1xi32>, %{{[^:]+}}: tensor<1x2xf32>, %[[OUTPUTS:[^:]+]]: tensor<1x1000x2xf32>, %[[INPUTS:[^:]+]]: tensor<1x1000x2xf32>
// CHECK:         %[[STEP:.+]] = tosa.reshape %[[I]],
// CHECK:         tosa.gather %[[INPUTS]], %[[STEP]]
// CHECK:         %[[NEXT:.+]] = tosa.clamp
// CHECK:         %[[ROW:.+]] = tosa.reshape %[[NEXT]],
// CHECK:         %[[FILLED:.+]] = tosa.scatter %[[OUTPUTS]], %[[STEP]], %[[ROW]]
// CHECK:         tosa.yield %{{[^,]+}}, %[[NEXT]], %[[FILLED]], %[[INPUTS]]
// CHECK:       return %[[LOOP]]#2
func.func @sequence(%x: tensor<1x1000x3xf32>, %w: tensor<2x3xf32>, %r: tensor<2x2xf32>, %b: tensor<2xf32>, %h: tensor<1x2xf32>) -> tensor<1x1000x2xf32> {
  %0 = "tfl.unidirectional_sequence_rnn"(%x, %w, %r, %b, %h) {fused_activation_function = "RELU", time_major = false}
    : (tensor<1x1000x3xf32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x1000x2xf32>
  return %0 : tensor<1x1000x2xf32>
}

// -----

// A short one needs no loop. The backward cell starts at the last step.

// CHECK-LABEL: func @both_directions
// CHECK-NOT:   tosa.while_loop
// CHECK:       %[[F0:.+]] = tosa.tanh
// CHECK:       %[[FORWARD0:.+]] = tosa.reshape %[[F0]], {{.+}} -> tensor<1x1x2xf32>
// CHECK:       %[[F1:.+]] = tosa.tanh
// CHECK:       %[[FORWARD1:.+]] = tosa.reshape %[[F1]], {{.+}} -> tensor<1x1x2xf32>
// CHECK:       %[[FORWARD:.+]] = tosa.concat %[[FORWARD0]], %[[FORWARD1]] {axis = 0
// CHECK:       %[[B1:.+]] = tosa.tanh
// CHECK:       %[[BACKWARD1:.+]] = tosa.reshape %[[B1]], {{.+}} -> tensor<1x1x2xf32>
// CHECK:       %[[B0:.+]] = tosa.tanh
// CHECK:       %[[BACKWARD0:.+]] = tosa.reshape %[[B0]], {{.+}} -> tensor<1x1x2xf32>
// CHECK:       %[[BACKWARD:.+]] = tosa.concat %[[BACKWARD0]], %[[BACKWARD1]] {axis = 0
// CHECK:       %[[BOTH:.+]] = tosa.concat %[[FORWARD]], %[[BACKWARD]] {axis = 2
// CHECK:       return %[[BOTH]]
!w = tensor<2x2xf32>
!b = tensor<2xf32>
!h = tensor<1x2xf32>
func.func @both_directions(%x: tensor<2x1x2xf32>, %w: !w, %b: !b, %fw: !h, %bw: !h) -> tensor<2x1x4xf32> {
  %no = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.bidirectional_sequence_rnn"(%x, %w, %w, %b, %fw, %w, %w, %b, %bw, %no, %no, %no)
    {fused_activation_function = "TANH", time_major = true, merge_outputs = true}
    : (tensor<2x1x2xf32>, !w, !w, !b, !h, !w, !w, !b, !h, none, none, none) -> tensor<2x1x4xf32>
  return %0 : tensor<2x1x4xf32>
}

// -----

// The features go to the state's scale by 0.5 * 0.25 / 2 = 2^30 / 2^34, and
// the sums to the result's by 2 * 0.125 / 1 = 2^30 / 2^32.

// CHECK:       tosa.variable @state0.byte0 = dense<0> : tensor<1x12xi8>
// CHECK:       tosa.variable @state0.byte1 = dense<0> : tensor<1x12xi8>
// CHECK-LABEL: func @integer_svdf
// CHECK-DAG:   %[[FACTOR:.+]] = "tosa.const"() <{values = dense<1073741824>
// CHECK-DAG:   %[[TO_STATE:.+]] = "tosa.const"() <{values = dense<34>
// CHECK-DAG:   %[[TO_RESULT:.+]] = "tosa.const"() <{values = dense<32>
// CHECK-DAG:   %[[FROM:.+]] = tosa.const_shape {values = dense<[0, 0, 1]>
// CHECK:       %[[SUMS4:.+]] = tosa.conv2d {{.+}} -> tensor<1x1x1x4xi32>
// CHECK:       %[[SUMS:.+]] = tosa.reshape %[[SUMS4]],
// CHECK:       %[[FEATURES:.+]] = tosa.rescale %[[SUMS]], %[[FACTOR]], %[[TO_STATE]], {{.+}} -> tensor<1x4xi16>
// CHECK:       %[[NEWEST:.+]] = tosa.reshape %[[FEATURES]],
// CHECK:       %[[OLDER:.+]] = tosa.slice %{{[^,]+}}, %[[FROM]], {{.+}} -> tensor<1x4x2xi16>
// CHECK:       %[[MEMORY:.+]] = tosa.concat %[[OLDER]], %[[NEWEST]] {axis = 2
// CHECK:       tosa.variable_write @state0.byte1
// CHECK:       %[[WIDE:.+]] = tosa.cast %[[MEMORY]] :
// CHECK:       %[[PRODUCTS:.+]] = tosa.mul %[[WIDE]],
// CHECK:       %[[BY_UNIT:.+]] = tosa.reshape %[[PRODUCTS]], {{.+}} -> tensor<1x2x6xi32>
// CHECK:       %[[TOTALS3:.+]] = tosa.reduce_sum %[[BY_UNIT]] {axis = 2
// CHECK:       %[[TOTALS:.+]] = tosa.reshape %[[TOTALS3]],
// CHECK:       %[[RESULT:.+]] = tosa.rescale %[[TOTALS]], %[[FACTOR]], %[[TO_RESULT]],
// CHECK:       return %[[RESULT]]
!x = tensor<1x5x!quant.uniform<i8:f32, 0.5:3>>
!feature = tensor<4x5x!quant.uniform<i8:f32, 0.25>>
!time = tensor<4x3x!quant.uniform<i16:f32, 0.125>>
!state = tensor<1x12x!quant.uniform<i16:f32, 2.0>>
!y = tensor<1x2x!quant.uniform<i8:f32, 1.0:-128>>
func.func @integer_svdf(%x: !x, %feature: !feature, %time: !time) -> !y {
  %no = "tfl.no_value"() {value} : () -> none
  %state = "tfl.pseudo_qconst"() {tfl.is_variable, qtype = !state, value = dense<1> : tensor<1x12xi16>} : () -> !state
  %0 = "tfl.svdf"(%x, %feature, %time, %no, %state) {rank = 2 : i32, fused_activation_function = "RELU"}
    : (!x, !feature, !time, none, !state) -> !y
  return %0 : !y
}

// -----

// Another user of a state sees what it holds at that point.

// CHECK-LABEL: func @observed
// CHECK:       %[[BEFORE:.+]] = tosa.variable_read @state0
// CHECK-NEXT:  %[[SIZE:.+]] = tosa.abs %[[BEFORE]]
// CHECK:       tosa.variable_write @state0
// CHECK-NEXT:  %[[AFTER:.+]] = tosa.variable_read @state0
// CHECK-NEXT:  return %[[SIZE]], %[[AFTER]]
!m = tensor<1x1xf32>
func.func @observed(%x: !m, %b: tensor<1xf32>) -> (!m, !m) {
  %h = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !m} : () -> !m
  %size = "tfl.abs"(%h) : (!m) -> !m
  %0 = "tfl.rnn"(%x, %x, %x, %b, %h) {fused_activation_function = "NONE"} : (!m, !m, !m, tensor<1xf32>, !m) -> !m
  return %size, %h : !m, !m
}

// -----

!m = tensor<1x1xf32>
func.func @unknown_length(%x: tensor<?x1x1xf32>, %w: !m, %b: tensor<1xf32>) -> tensor<?x1x1xf32> {
  // expected-error @below {{the length or depth of its sequence is not static}}
  %0 = "tfl.unidirectional_sequence_rnn"(%x, %w, %w, %b, %w) {fused_activation_function = "NONE", time_major = true}
    : (tensor<?x1x1xf32>, !m, !m, tensor<1xf32>, !m) -> tensor<?x1x1xf32>
  return %0 : tensor<?x1x1xf32>
}

// -----

!m = tensor<1x1x!quant.uniform<i8:f32, 0.5>>
func.func @integer_rnn(%x: !m, %b: tensor<1xi32>) -> !m {
  // expected-error @below {{it has no form for quantized i8}}
  %0 = "tfl.rnn"(%x, %x, %x, %b, %x) {fused_activation_function = "NONE"} : (!m, !m, !m, tensor<1xi32>, !m) -> !m
  return %0 : !m
}

// -----

!x = tensor<1x1x2xf32>
!w = tensor<2x2xf32>
!b = tensor<2xf32>
func.func @unfit_auxiliary(%x: !x, %w: !w, %b: !b, %aux: tensor<3x2xf32>) -> (!x, !x) {
  // expected-error @below {{its auxiliary weights are for another number of units}}
  %0:2 = "tfl.bidirectional_sequence_rnn"(%x, %w, %w, %b, %b, %w, %w, %b, %b, %x, %aux, %aux)
    : (!x, !w, !w, !b, !b, !w, !w, !b, !b, !x, tensor<3x2xf32>, tensor<3x2xf32>) -> (!x, !x)
  return %0#0, %0#1 : !x, !x
}
