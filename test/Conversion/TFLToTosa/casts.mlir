// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qu8 = !quant.uniform<u8:f32, 0.5:120>
!qi16_b = !quant.uniform<i16:f32, 0.125>
!qi8_tenth = !quant.uniform<i8:f32, 0.1>
!qi8_channels = !quant.uniform<i8:f32:1, {0.5:1, 0.25:2}>
!qi8_narrow = !quant.uniform<i8<-127:127>:f32, 0.5>

// CHECK-LABEL: func @cast_truncates(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.000000e+00>
// CHECK: %[[BELOW:.+]] = tosa.greater %[[ZERO]], %[[X]]
// CHECK: %[[UP:.+]] = tosa.ceil %[[X]]
// CHECK: %[[DOWN:.+]] = tosa.floor %[[X]]
// CHECK: %[[WHOLE:.+]] = tosa.select %[[BELOW]], %[[UP]], %[[DOWN]]
// CHECK: %[[R:.+]] = tosa.cast %[[WHOLE]]{{.*}}-> tensor<4xi8>
// CHECK: return %[[R]]
func.func @cast_truncates(%x: tensor<4xf32>) -> tensor<4xi8> {
  %0 = "tfl.cast"(%x) : (tensor<4xf32>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func @cast_saturates_unsigned(
// CHECK-DAG: %[[LEAST:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK-DAG: %[[MOST:.+]] = "tosa.const"{{.*}} dense<255> : tensor<1xi32>
// CHECK: %[[WIDE:.+]] = tosa.cast {{.*}}-> tensor<4xi32>
// CHECK: %[[LOW:.+]] = tosa.maximum %[[WIDE]], %[[LEAST]]
// CHECK: %[[HIGH:.+]] = tosa.minimum %[[LOW]], %[[MOST]]
// CHECK: %[[R:.+]] = tosa.cast %[[HIGH]]
// CHECK: return %[[R]]
func.func @cast_saturates_unsigned(%x: tensor<4xf32>) -> tensor<4xui8> {
  %0 = "tfl.cast"(%x) : (tensor<4xf32>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// 3 * 2^15 * x does not fit in 32 bits for every int16, as a rescale needs.
// CHECK-LABEL: func @requantize_amplified(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[LEAST:.+]] = "tosa.const"{{.*}} dense<-8191> : tensor<1xi32>
// CHECK-DAG: %[[MOST:.+]] = "tosa.const"{{.*}} dense<8191> : tensor<1xi32>
// CHECK: %[[WIDE:.+]] = tosa.cast %[[X]]
// CHECK: %[[HIGH:.+]] = tosa.minimum %[[WIDE]], %[[MOST]]
// CHECK: %[[LOW:.+]] = tosa.maximum %[[HIGH]], %[[LEAST]]
// CHECK: %[[R:.+]] = tosa.rescale %[[LOW]]
// CHECK: return %[[R]]
func.func @requantize_amplified(%x: tensor<4x!quant.uniform<i16:f32, 49152.0>>) -> tensor<4x!qi8> {
  %0 = "tfl.quantize"(%x) : (tensor<4x!quant.uniform<i16:f32, 49152.0>>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @cast_to_bool(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[ISZERO:.+]] = tosa.equal %[[X]],
// CHECK: %[[R:.+]] = tosa.logical_not %[[ISZERO]]
// CHECK: return %[[R]]
func.func @cast_to_bool(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "tfl.cast"(%x) : (tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @cast_from_bool(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[BYTE:.+]] = tosa.cast %[[X]]{{.*}}-> tensor<4xi8>
// CHECK: %[[R:.+]] = tosa.cast %[[BYTE]]
// CHECK: return %[[R]]
func.func @cast_from_bool(%x: tensor<4xi1>) -> tensor<4xf32> {
  %0 = "tfl.cast"(%x) : (tensor<4xi1>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @cast_from_unsigned(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[MASK:.+]] = "tosa.const"{{.*}} dense<255>
// CHECK: %[[WIDE:.+]] = tosa.cast %[[X]]{{.*}}-> tensor<4xi32>
// CHECK: %[[VALUE:.+]] = tosa.bitwise_and %[[WIDE]], %[[MASK]]
// CHECK: %[[R:.+]] = tosa.cast %[[VALUE]]
// CHECK: return %[[R]]
func.func @cast_from_unsigned(%x: tensor<4xui8>) -> tensor<4xf32> {
  %0 = "tfl.cast"(%x) : (tensor<4xui8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @cast_to_i64(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-SAME: -> (tensor<4xi32> {tosa_opt.element_type = i64})
// CHECK: return %[[X]]
func.func @cast_to_i64(%x: tensor<4xi32>) -> tensor<4xi64> {
  %0 = "tfl.cast"(%x) : (tensor<4xi32>) -> tensor<4xi64>
  return %0 : tensor<4xi64>
}

// CHECK-LABEL: func @cast_to_complex(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[PADDING:.+]] = tosa.const_shape {{.*}}dense<[0, 0, 0, 1]>
// CHECK: %[[COLUMN:.+]] = tosa.reshape %[[X]],
// CHECK: %[[R:.+]] = tosa.pad %[[COLUMN]], %[[PADDING]]
// CHECK: return %[[R]]
func.func @cast_to_complex(%x: tensor<4xf32>) -> tensor<4xcomplex<f32>> {
  %0 = "tfl.cast"(%x) : (tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// Ties go away from zero, so the magnitude is rounded.
// CHECK-LABEL: func @quantize_power_of_two(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[INVERSE:.+]] = "tosa.const"{{.*}} dense<2.000000e+00>
// CHECK-DAG: %[[HALF:.+]] = "tosa.const"{{.*}} dense<0.49999997>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<-1.000000e+00>
// CHECK: %[[M:.+]] = tosa.abs %[[X]]
// CHECK: %[[Q:.+]] = tosa.mul %[[M]], %[[INVERSE]]
// CHECK: %[[UP:.+]] = tosa.add %[[Q]], %[[HALF]]
// CHECK: %[[STEPS:.+]] = tosa.floor %[[UP]]
// CHECK: %[[N:.+]] = tosa.negate %[[STEPS]]
// CHECK: %[[SIGNED:.+]] = tosa.select %{{[^,]+}}, %[[N]], %[[STEPS]]
// CHECK: %[[STORED:.+]] = tosa.add %[[SIGNED]], %[[ZP]]
// CHECK: %[[R:.+]] = tosa.cast %[[STORED]]
// CHECK: return %[[R]]
func.func @quantize_power_of_two(%x: tensor<4xf32>) -> tensor<4x!qi8> {
  %0 = "tfl.quantize"(%x) : (tensor<4xf32>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @quantize(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[INVERSE:.+]] = "tosa.const"{{.*}} dense<1.000000e+01>
// CHECK-DAG: %[[HALF:.+]] = "tosa.const"{{.*}} dense<5.000000e-01>
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1.000000e+00>
// CHECK: %[[M:.+]] = tosa.abs %[[X]]
// CHECK: %[[Q:.+]] = tosa.mul %[[M]], %[[INVERSE]]
// CHECK: %[[BELOW:.+]] = tosa.floor %[[Q]]
// CHECK: %[[TIE:.+]] = tosa.add %[[BELOW]], %[[HALF]]
// CHECK: %[[HIGH:.+]] = tosa.mul %[[TIE]],
// CHECK: %[[PART:.+]] = tosa.sub %[[M]], %[[HIGH]]
// CHECK: %[[LOW:.+]] = tosa.mul %[[TIE]],
// CHECK: %[[RESIDUE:.+]] = tosa.sub %[[PART]], %[[LOW]]
// CHECK: %[[REACHES:.+]] = tosa.greater_equal %[[RESIDUE]],
// CHECK: %[[ABOVE:.+]] = tosa.add %[[BELOW]], %[[ONE]]
// CHECK: tosa.select %[[REACHES]], %[[ABOVE]], %[[BELOW]]
func.func @quantize(%x: tensor<4xf32>) -> tensor<4x!qi8_tenth> {
  %0 = "tfl.quantize"(%x) : (tensor<4xf32>) -> tensor<4x!qi8_tenth>
  return %0 : tensor<4x!qi8_tenth>
}

// CHECK-LABEL: func @quantize_per_channel(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[INVERSE:.+]] = "tosa.const"{{.*}} dense<{{\[}}[2.000000e+00, 4.000000e+00]]>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<{{\[}}[1.000000e+00, 2.000000e+00]]>
// CHECK: %[[M:.+]] = tosa.abs %[[X]]
// CHECK: tosa.mul %[[M]], %[[INVERSE]]
// CHECK: %[[STORED:.+]] = tosa.add %{{[^,]+}}, %[[ZP]]
// CHECK: %[[R:.+]] = tosa.cast %[[STORED]]
// CHECK: return %[[R]]
func.func @quantize_per_channel(%x: tensor<3x2xf32>) -> tensor<3x2x!qi8_channels> {
  %0 = "tfl.quantize"(%x) : (tensor<3x2xf32>) -> tensor<3x2x!qi8_channels>
  return %0 : tensor<3x2x!qi8_channels>
}

// CHECK-LABEL: func @quantize_narrow(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[STORED:.+]] = tosa.cast
// CHECK: %[[R:.+]] = tosa.clamp %[[STORED]] {max_val = 127 : i8, min_val = -127 : i8}
// CHECK: return %[[R]]
func.func @quantize_narrow(%x: tensor<4xf32>) -> tensor<4x!qi8_narrow> {
  %0 = "tfl.quantize"(%x) : (tensor<4xf32>) -> tensor<4x!qi8_narrow>
  return %0 : tensor<4x!qi8_narrow>
}

// CHECK-LABEL: func @requantize(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TIMES4:.+]] = "tosa.const"{{.*}} dense<28> : tensor<1xi8>
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK: %[[R:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[TIMES4]], %[[XZ]]
// CHECK: return %[[R]]
func.func @requantize(%x: tensor<4x!qi8>) -> tensor<4x!qi16_b> {
  %0 = "tfl.quantize"(%x) : (tensor<4x!qi8>) -> tensor<4x!qi16_b>
  return %0 : tensor<4x!qi16_b>
}

// uint8 moves down by 128, and its zero point from 120 to -8.
// CHECK-LABEL: func @dequantize_qu8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[MIDDLE:.+]] = "tosa.const"{{.*}} dense<-128> : tensor<1xi8>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<-8.000000e+00>
// CHECK-DAG: %[[SCALE:.+]] = "tosa.const"{{.*}} dense<5.000000e-01>
// CHECK: %[[SIGNED:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %{{[^,]+}}, %[[MIDDLE]]{{.*}}input_unsigned = true
// CHECK: %[[F:.+]] = tosa.cast %[[SIGNED]]
// CHECK: %[[STEPS:.+]] = tosa.sub %[[F]], %[[ZP]]
// CHECK: %[[R:.+]] = tosa.mul %[[STEPS]], %[[SCALE]]
// CHECK: return %[[R]]
func.func @dequantize_qu8(%x: tensor<4x!qu8>) -> tensor<4xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<4x!qu8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @dequantize_constant(
// CHECK-DAG: %[[R:.+]] = "tosa.const"{{.*}} dense<1.000000e+00> : tensor<1x2xf32>
// CHECK: return %[[R]]
func.func @dequantize_constant() -> tensor<1x2xf32> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<1x2x!qi8_channels>,
      value = dense<[[3, 6]]> : tensor<1x2xi8>} : () -> tensor<1x2x!qi8_channels>
  %0 = "tfl.dequantize"(%w) : (tensor<1x2x!qi8_channels>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// CHECK-LABEL: func @dequantize_f16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.cast %[[X]]
// CHECK: return %[[R]]
func.func @dequantize_f16(%x: tensor<4xf16>) -> tensor<4xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<4xf16>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// [-0.1, 63.65] in 8 bits has steps of 0.25, and moves up to start at zero.
// CHECK-LABEL: func @fake_quant(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[INVERSE:.+]] = "tosa.const"{{.*}} dense<4.000000e+00>
// CHECK-DAG: %[[SCALE:.+]] = "tosa.const"{{.*}} dense<2.500000e-01>
// CHECK: %[[LIMITED:.+]] = tosa.clamp %[[X]] {max_val = 6.375000e+01 : f32, min_val = 0.000000e+00 : f32}
// CHECK: %[[Q:.+]] = tosa.mul %[[LIMITED]], %[[INVERSE]]
// CHECK: %[[UP:.+]] = tosa.add %[[Q]],
// CHECK: %[[LEVEL:.+]] = tosa.floor %[[UP]]
// CHECK: %[[R:.+]] = tosa.mul %[[LEVEL]], %[[SCALE]]
// CHECK: return %[[R]]
func.func @fake_quant(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.fake_quant"(%x) {min = -0.1 : f32, max = 63.65 : f32, num_bits = 8 : i32}
      : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
