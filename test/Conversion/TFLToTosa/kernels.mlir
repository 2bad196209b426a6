// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: tosa-opt %s --tfl-to-tosa-pipeline=kernels=litert-2.4 -o %t.new
// RUN: FileCheck %s --input-file=%t.new --check-prefixes=CHECK,NEW
// RUN: %validate %t.new -o /dev/null
// RUN: tosa-opt %s --tfl-to-tosa-pipeline=kernels=tflite-micro -o %t.micro
// RUN: FileCheck %s --input-file=%t.micro --check-prefixes=CHECK,MICRO
// RUN: %validate %t.micro -o /dev/null

// The sum 3 stands for 0.375. Rounding it twice, by way of 0.5, gives 1.
// DEFINE: %{run} = tosa-run %s --entry=dense --print --input='dense<3> : tensor<1x1xi8>'
// RUN: %{run} | FileCheck %s --check-prefix=TWICE
// RUN: %{run} --convert=kernels=litert-2.4 | FileCheck %s --check-prefix=ONCE
// RUN: not %{run} --convert=kernels=other 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// ONCE: output0: 1x1xi8 = {{\[\[}}0]]
// TWICE: output0: 1x1xi8 = {{\[\[}}1]]
// UNKNOWN: --convert takes the options of --tfl-to-tosa-pipeline

!one = !quant.uniform<i8:f32, 1.0>
!eight = !quant.uniform<i8:f32, 8.0>
!wide = !quant.uniform<i16:f32, 0.001>
!wider = !quant.uniform<i16:f32, 0.003>
!cell = !quant.uniform<i16:f32, 0.000244140625>
!bytes = !quant.uniform<u8:f32, 1.0>

// One more than 2^30 sends negative ties away from zero, with one rounding.
// CHECK-LABEL: func @dense(
// OLD-DAG:   %[[FACTOR:.+]] = "tosa.const"{{.*}} dense<1073741824>
// MICRO-DAG: %[[FACTOR:.+]] = "tosa.const"{{.*}} dense<1073741824>
// NEW-DAG:   %[[FACTOR:.+]] = "tosa.const"{{.*}} dense<10737{{4[1-9][0-9]+}}>
// CHECK:     %[[SUMS:.+]] = tosa.conv2d
// OLD:       tosa.rescale %[[SUMS]], %[[FACTOR]], {{.*}}DOUBLE_ROUND
// MICRO:     tosa.rescale %[[SUMS]], %[[FACTOR]], {{.*}}DOUBLE_ROUND
// NEW:       tosa.rescale %[[SUMS]], %[[FACTOR]], {{.*}}SINGLE_ROUND
func.func @dense(%x: tensor<1x1x!one>) -> tensor<1x1x!eight> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<1x1x!one>, value = dense<1> : tensor<1x1xi8>} : () -> tensor<1x1x!one>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) : (tensor<1x1x!one>, tensor<1x1x!one>, none) -> tensor<1x1x!eight>
  return %0 : tensor<1x1x!eight>
}

// LiteRT 2.4 needs every bit of the sums, so each byte of the input is a layer.
// CHECK-LABEL: func @dense_int16(
// OLD:     %[[SUMS:.+]] = tosa.conv2d {{.*}} -> tensor<1x1x1x2xi48>
// OLD:     tosa.rescale %[[SUMS]],
// NEW-DAG: %[[HIGH:.+]] = tosa.arithmetic_right_shift %[[ROWS:[^,]+]],
// NEW-DAG: %[[HIGH_BYTE:.+]] = tosa.cast %[[HIGH]]
// NEW-DAG: %[[LOW:.+]] = tosa.bitwise_xor %[[ROWS]],
// NEW-DAG: %[[LOW_BYTE:.+]] = tosa.cast %[[LOW]]
// NEW:     tosa.conv2d %[[LOW_BYTE]], {{.*}} -> tensor<1x1x1x2xi32>
// NEW:     tosa.conv2d %[[HIGH_BYTE]], {{.*}} -> tensor<1x1x1x2xi32>
// NEW-NOT: tosa.rescale
func.func @dense_int16(%x: tensor<1x4x!wide>, %w: tensor<2x4x!one>) -> tensor<1x2x!wider> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) : (tensor<1x4x!wide>, tensor<2x4x!one>, none) -> tensor<1x2x!wider>
  return %0 : tensor<1x2x!wider>
}

// CHECK-LABEL: func @dense_int16_weights(
// CHECK-COUNT-4: tosa.conv2d {{.*}} -> tensor<1x1x1x2xi32>
func.func @dense_int16_weights(%x: tensor<1x4x!wide>, %w: tensor<2x4x!wide>) -> tensor<1x2x!wider> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) : (tensor<1x4x!wide>, tensor<2x4x!wide>, none) -> tensor<1x2x!wider>
  return %0 : tensor<1x2x!wider>
}

// CHECK-LABEL: func @relu6(
// CHECK-SAME: %[[X:[^:]+]]:
// OLD:   %[[SCALED:.+]] = tosa.rescale %[[X]],
// OLD:   tosa.clamp %[[SCALED]] {max_val = 1 : i8, min_val = 0 : i8}
// MICRO: tosa.clamp %[[X]] {max_val = 6 : i8, min_val = 0 : i8}
func.func @relu6(%x: tensor<4x!one>) -> tensor<4x!eight> {
  %0 = "tfl.relu6"(%x) : (tensor<4x!one>) -> tensor<4x!eight>
  return %0 : tensor<4x!eight>
}

// CHECK-LABEL: func @equal_int16(
// OLD-NOT:     tosa.rescale
// NEW-COUNT-2: tosa.rescale
// CHECK:       tosa.equal
func.func @equal_int16(%x: tensor<4x!wide>, %y: tensor<4x!wider>) -> tensor<4xi1> {
  %0 = "tfl.equal"(%x, %y) : (tensor<4x!wide>, tensor<4x!wider>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// An entry for each int16 from 0 on, but those after the last change.
// CHECK-LABEL: func @sqrt_int16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[LIMITED:.+]] = tosa.clamp %[[X]] {{.*}}min_val = 0 : i16
// CHECK: %[[INDEX:.+]] = tosa.cast %[[LIMITED]]
// CHECK: %[[ROW:.+]] = tosa.reshape %[[INDEX]],
// CHECK: tosa.gather %{{[^,]+}}, %[[ROW]] : (tensor<1x32{{[0-9]+}}x1xi16>,
func.func @sqrt_int16(%x: tensor<4x!wide>) -> tensor<4x!wide> {
  %0 = "tfl.sqrt"(%x) : (tensor<4x!wide>) -> tensor<4x!wide>
  return %0 : tensor<4x!wide>
}

// Sixths make ties, which LiteRT's floats decide. Thirds make none.
// CHECK-LABEL: func @bilinear_with_ties(
// CHECK-NOT: tosa.resize
// CHECK:     tosa.clz
// CHECK-LABEL: func @bilinear_without_ties(
// CHECK:     tosa.resize
// CHECK-NOT: tosa.clz
func.func @bilinear_with_ties(%x: tensor<1x2x2x1x!bytes>) -> tensor<1x12x12x1x!bytes> {
  %size = arith.constant dense<12> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) : (tensor<1x2x2x1x!bytes>, tensor<2xi32>) -> tensor<1x12x12x1x!bytes>
  return %0 : tensor<1x12x12x1x!bytes>
}
func.func @bilinear_without_ties(%x: tensor<1x2x2x1x!bytes>) -> tensor<1x6x6x1x!bytes> {
  %size = arith.constant dense<6> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) : (tensor<1x2x2x1x!bytes>, tensor<2xi32>) -> tensor<1x6x6x1x!bytes>
  return %0 : tensor<1x6x6x1x!bytes>
}

// TFLite Micro's gates come from a table, and LiteRT's from a series.
// CHECK-LABEL: func @lstm(
// OLD-NOT: tosa.table
// MICRO:   tosa.table
// CHECK:   return
!w = tensor<2x2x!one>
!b = tensor<2xi32>
func.func @lstm(%x: tensor<1x1x2x!one>, %w: !w, %b: !b, %h: tensor<1x2x!one>, %c: tensor<1x2x!cell>) -> tensor<1x1x2x!one> {
  %n = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.unidirectional_sequence_lstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %n, %n, %n, %b, %b, %b, %b, %n, %n, %h, %c, %n, %n, %n, %n)
      {fused_activation_function = "TANH", effective_hidden_scale_intermediate = tensor<0x!one>}
      : (tensor<1x1x2x!one>, !w, !w, !w, !w, !w, !w, !w, !w, none, none, none, !b, !b, !b, !b, none, none,
         tensor<1x2x!one>, tensor<1x2x!cell>, none, none, none, none) -> tensor<1x1x2x!one>
  return %0 : tensor<1x1x2x!one>
}
