// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %validate --split-input-file %t -o /dev/null

// Coupled gates, peepholes, a clipped cell and a clipped projection.

// CHECK-LABEL: func @float_cell
// CHECK-DAG:   %[[ONE:.+]] = "tosa.const"() <{values = dense<1.000000e+00>
// CHECK-DAG:   %[[CELL:.+]] = tosa.variable_read @state1
// CHECK:       %[[PEEP:.+]] = tosa.mul %[[CELL]],
// CHECK:       %[[SUM:.+]] = tosa.add %{{.+}}, %[[PEEP]]
// CHECK:       %[[FORGET:.+]] = tosa.sigmoid %[[SUM]]
// CHECK:       %[[CANDIDATE:.+]] = tosa.tanh
// CHECK:       %[[KEPT:.+]] = tosa.mul %[[FORGET]], %[[CELL]],
// CHECK:       %[[INPUT:.+]] = tosa.sub %[[ONE]], %[[FORGET]]
// CHECK:       %[[ADDED:.+]] = tosa.mul %[[INPUT]], %[[CANDIDATE]],
// CHECK:       %[[BOTH:.+]] = tosa.add %[[KEPT]], %[[ADDED]]
// CHECK:       %[[NEXT:.+]] = tosa.clamp %[[BOTH]] {max_val = 3.000000e+00 : f32, min_val = -3.000000e+00 : f32}
// CHECK:       %[[PEEP:.+]] = tosa.mul %[[NEXT]],
// CHECK:       %[[SUM:.+]] = tosa.add %{{.+}}, %[[PEEP]]
// CHECK:       %[[GATE:.+]] = tosa.sigmoid %[[SUM]]
// CHECK:       %[[SQUASHED:.+]] = tosa.tanh %[[NEXT]]
// CHECK:       %[[HIDDEN:.+]] = tosa.mul %[[GATE]], %[[SQUASHED]],
// CHECK:       %[[ROWS:.+]] = tosa.reshape %[[HIDDEN]],
// CHECK:       %[[PROJECTED4:.+]] = tosa.conv2d %[[ROWS]],
// CHECK:       %[[PROJECTED:.+]] = tosa.reshape %[[PROJECTED4]],
// CHECK:       %[[OUTPUT:.+]] = tosa.clamp %[[PROJECTED]] {max_val = 5.000000e-01 : f32, min_val = -5.000000e-01 : f32}
// CHECK:       tosa.variable_write @state0, %[[OUTPUT]]
// CHECK:       tosa.variable_write @state1, %[[NEXT]]
// CHECK:       return %[[OUTPUT]]
!x = tensor<1x2xf32>
!w = tensor<2x2xf32>
!v = tensor<2xf32>
func.func @float_cell(%x: !x, %w: !w, %v: !v) -> !x {
  %no = "tfl.no_value"() {value} : () -> none
  %h = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !x} : () -> !x
  %c = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !x} : () -> !x
  %0 = "tfl.lstm"(%x, %no, %w, %w, %w, %no, %w, %w, %w, %no, %v, %v, %no, %v, %v, %v, %w, %no, %h, %c, %no, %no, %no, %no) ({})
    {fused_activation_function = "TANH", cell_clip = 3.0 : f32, proj_clip = 0.5 : f32}
    : (!x, none, !w, !w, !w, none, !w, !w, !w, none, !v, !v, none, !v, !v, !v, !w, none, !x, !x, none, none, none, none) -> !x
  return %0 : !x
}

// -----

// A layer norm comes before the bias. Diagonal weights multiply elementwise.

// CHECK-LABEL: func @normalized
// CHECK-SAME:  %[[R:[^:]+]]: tensor<2xf32>, %[[NORM:[^:]+]]: tensor<2xf32>, %[[BIAS:[^:]+]]: tensor<2xf32>, %[[H:[^:]+]]: tensor<1x2xf32>
// CHECK:       %[[R2:.+]] = tosa.reshape %[[R]],
// CHECK:       %[[RH:.+]] = tosa.mul %[[H]], %[[R2]],
// CHECK:       %[[SUM:.+]] = tosa.add %{{.+}}, %[[RH]]
// CHECK:       %[[TOTAL:.+]] = tosa.reduce_sum %[[SUM]] {axis = 1
// CHECK:       %[[MEAN:.+]] = tosa.mul %[[TOTAL]],
// CHECK:       %[[DEVIATION:.+]] = tosa.sub %[[SUM]], %[[MEAN]]
// CHECK:       %[[INVERSE:.+]] = tosa.rsqrt
// CHECK:       %[[STANDARD:.+]] = tosa.mul %[[DEVIATION]], %[[INVERSE]],
// CHECK:       %[[NORM2:.+]] = tosa.reshape %[[NORM]],
// CHECK:       %[[SCALED:.+]] = tosa.mul %[[STANDARD]], %[[NORM2]],
// CHECK:       %[[BIAS2:.+]] = tosa.reshape %[[BIAS]],
// CHECK:       %[[SHIFTED:.+]] = tosa.add %[[SCALED]], %[[BIAS2]]
// CHECK:       tosa.sigmoid %[[SHIFTED]]
!x = tensor<1x1x2xf32>
!h = tensor<1x2xf32>
!w = tensor<2x2xf32>
!v = tensor<2xf32>
func.func @normalized(%x: !x, %w: !w, %r: !v, %n: !v, %b: !v, %h: !h) -> !x {
  %no = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.unidirectional_sequence_lstm"(%x, %w, %w, %w, %w, %r, %r, %r, %r, %no, %no, %no, %b, %b, %b, %b, %no, %no, %h, %h, %n, %n, %n, %n)
    {fused_activation_function = "TANH", time_major = true, diagonal_recurrent_tensors = true}
    : (!x, !w, !w, !w, !w, !v, !v, !v, !v, none, none, none, !v, !v, !v, !v, none, none, !h, !h, !v, !v, !v, !v) -> !x
  return %0 : !x
}

// -----

// An integer cell has no floats. Its output state starts at the zero point. The
// inputs' sums go to Q3.12 by 2^-4 * 2^-10 / 2^-12 = 2^30 / 2^32, and the cell's
// limit of 4 is 8192 steps of 2^-11.

// CHECK:       tosa.variable @state0 = dense<-7> : tensor<1x2xi8>
// CHECK-NEXT:  tosa.variable @state1.byte0
// CHECK-NEXT:  tosa.variable @state1.byte1
// CHECK-LABEL: func @integer_cell
// CHECK-SAME:  {{$}}
// CHECK-DAG:   %[[FACTOR:.+]] = "tosa.const"() <{values = dense<1073741824>
// CHECK-DAG:   %[[SHIFT:.+]] = "tosa.const"() <{values = dense<32>
// CHECK-NOT:   f32
// CHECK:       %[[SUMS4:.+]] = tosa.conv2d {{.+}} -> tensor<50x1x1x2xi32>
// CHECK:       %[[SUMS:.+]] = tosa.reshape %[[SUMS4]],
// CHECK:       tosa.rescale %[[SUMS]], %[[FACTOR]], %[[SHIFT]], {{.+}} -> tensor<50x1x2xi16>
// CHECK-NOT:   f32
// CHECK:       %[[LOOP:[^:]+]]:{{[0-9]+}} = tosa.while_loop
// CHECK-NOT:   f32
// CHECK:         %[[CELL:.+]] = tosa.clamp %{{.+}} {max_val = 8192 : i16, min_val = -8192 : i16}
// CHECK-NOT:   f32
// CHECK:         %[[OUTPUT:.+]] = tosa.rescale {{.+}} -> tensor<1x2xi8>
// CHECK:         tosa.yield %{{[^,]+}}, %[[OUTPUT]], %[[CELL]],
// CHECK:       tosa.variable_write @state0, %[[LOOP]]#1
!x = tensor<50x1x2x!quant.uniform<i8:f32, 0.0625:5>>
!y = tensor<50x1x2x!quant.uniform<i8:f32, 0.0078125:-7>>
!h = tensor<1x2x!quant.uniform<i8:f32, 0.0078125:-7>>
!c = tensor<1x2x!quant.uniform<i16:f32, 0.00048828125>>
!w = tensor<2x2x!quant.uniform<i8:f32, 0.0009765625>>
!b = tensor<2xi32>
func.func @integer_cell(%x: !x, %w: !w, %b: !b) -> !y {
  %no = "tfl.no_value"() {value} : () -> none
  %h = "tfl.pseudo_qconst"() {tfl.is_variable, qtype = !h, value = dense<0> : tensor<1x2xi8>} : () -> !h
  %c = "tfl.pseudo_qconst"() {tfl.is_variable, qtype = !c, value = dense<0> : tensor<1x2xi16>} : () -> !c
  %0 = "tfl.unidirectional_sequence_lstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %no, %no, %no, %b, %b, %b, %b, %no, %no, %h, %c, %no, %no, %no, %no)
    {fused_activation_function = "TANH", time_major = true, cell_clip = 4.0 : f32, effective_hidden_scale_intermediate = !h}
    : (!x, !w, !w, !w, !w, !w, !w, !w, !w, none, none, none, !b, !b, !b, !b, none, none, !h, !c, none, none, none, none) -> !y
  return %0 : !y
}

// -----

// The basic kernel has one matrix, for the input, cell, forget and output gate.

// CHECK-LABEL: func @basic
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[H:[^:]+]]: {{[^,]+}}, %[[C:[^:]+]]:
// CHECK:       %[[JOINED:.+]] = tosa.concat %[[X]], %[[H]] {axis = 1
// CHECK:       %[[SUMS4:.+]] = tosa.conv2d
// CHECK:       %[[SUMS:.+]] = tosa.reshape %[[SUMS4]],
// CHECK:       %[[S0:.+]] = tosa.slice %[[SUMS]],
// CHECK:       %[[S1:.+]] = tosa.slice %[[SUMS]],
// CHECK:       %[[S2:.+]] = tosa.slice %[[SUMS]],
// CHECK:       %[[S3:.+]] = tosa.slice %[[SUMS]],
// CHECK-DAG:   %[[INPUT:.+]] = tosa.sigmoid %[[S0]]
// CHECK-DAG:   %[[CANDIDATE:.+]] = tosa.tanh %[[S1]]
// CHECK-DAG:   %[[FORGET:.+]] = tosa.sigmoid %[[S2]]
// CHECK-DAG:   %[[GATE:.+]] = tosa.sigmoid %[[S3]]
// CHECK-DAG:   %[[ADDED:.+]] = tosa.mul %[[INPUT]], %[[CANDIDATE]],
// CHECK-DAG:   %[[KEPT:.+]] = tosa.mul %[[FORGET]], %[[C]],
// CHECK:       %[[NEXT:.+]] = tosa.add %[[ADDED]], %[[KEPT]]
// CHECK:       %[[SQUASHED:.+]] = tosa.tanh %[[NEXT]]
// CHECK:       %[[OUTPUT:.+]] = tosa.mul %[[GATE]], %[[SQUASHED]],
// CHECK:       return %[[OUTPUT]], %[[NEXT]], %[[JOINED]], %[[SUMS]]
!x = tensor<1x2xf32>
func.func @basic(%x: !x, %h: !x, %c: !x, %w: tensor<8x4xf32>, %b: tensor<8xf32>) -> (!x, !x, tensor<1x4xf32>, tensor<1x8xf32>) {
  %0:4 = "tfl.basic_lstm"(%x, %h, %w, %b, %c) {fused_activation_function = "TANH"}
    : (!x, !x, tensor<8x4xf32>, tensor<8xf32>, !x) -> (!x, !x, tensor<1x4xf32>, tensor<1x8xf32>)
  return %0#0, %0#1, %0#2, %0#3 : !x, !x, tensor<1x4xf32>, tensor<1x8xf32>
}

// -----

!m = tensor<1x1x!quant.uniform<i8:f32, 0.5>>
!c = tensor<1x1x!quant.uniform<i16:f32, 0.00048828125>>
!odd = tensor<1x1x!quant.uniform<i16:f32, 0.0007>>
!b = tensor<1xi32>
func.func @unfit_scales(%m: !m, %b: !b, %c: !c, %odd: !odd) -> (!m, !m, !m) {
  %no = "tfl.no_value"() {value} : () -> none
  // expected-error @below {{lacks the scale of an intermediate tensor}}
  %0 = "tfl.lstm"(%m, %no, %m, %m, %m, %no, %m, %m, %m, %no, %no, %no, %no, %b, %b, %b, %no, %no, %m, %c, %no, %no, %no, %no) ({})
    : (!m, none, !m, !m, !m, none, !m, !m, !m, none, none, none, none, !b, !b, !b, none, none, !m, !c, none, none, none, none) -> !m
  // expected-error @below {{the scale of its cell state is not a power of two}}
  %1 = "tfl.lstm"(%m, %no, %m, %m, %m, %no, %m, %m, %m, %no, %no, %no, %no, %b, %b, %b, %no, %no, %m, %odd, %no, %no, %no, %no) ({})
    {effective_hidden_scale_intermediate = !m}
    : (!m, none, !m, !m, !m, none, !m, !m, !m, none, none, none, none, !b, !b, !b, none, none, !m, !odd, none, none, none, none) -> !m
  // expected-error @below {{needs a cell state of quantized i16}}
  %2 = "tfl.lstm"(%m, %no, %m, %m, %m, %no, %m, %m, %m, %no, %no, %no, %no, %b, %b, %b, %no, %no, %m, %m, %no, %no, %no, %no) ({})
    : (!m, none, !m, !m, !m, none, !m, !m, !m, none, none, none, none, !b, !b, !b, none, none, !m, !m, none, none, none, none) -> !m
  return %0, %1, %2 : !m, !m, !m
}
