// TOSA as other tools write it.

// RUN: tosa-run %s --entry=strings --input='dense<[[0x7FC00000, 2.0]]> : tensor<1x2xf32>' --print \
// RUN:   | FileCheck %s --check-prefix=STRINGS
// STRINGS: 1x1xf32 = {{\[}}[2]]
// STRINGS: 1x1xf32 = {{\[}}[2]]
func.func @strings(%x: tensor<1x2xf32>) -> (tensor<1x1xf32>, tensor<1x1xf32>) {
  %y = tosa.reduce_min %x {axis = 1 : i32, nan_mode = "IGNORE"} : (tensor<1x2xf32>) -> tensor<1x1xf32>
  %z = "tosa.reduce_max"(%x) <{axis = 1 : i32, nan_mode = "IGNORE"}> : (tensor<1x2xf32>) -> tensor<1x1xf32>
  return %y, %z : tensor<1x1xf32>, tensor<1x1xf32>
}

// RUN: tosa-run %s --entry=quantized --input='dense<[0, 255]> : tensor<2xui8>' --print \
// RUN:   | FileCheck %s --check-prefix=QUANTIZED
// QUANTIZED: 2xi8 = [-128, 127]
!u8 = tensor<2x!quant.uniform<u8:f32, 0.5:127>>
!i8 = tensor<2x!quant.uniform<i8:f32, 0.5:-1>>
func.func @quantized(%x: !u8) -> !i8 {
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %from = "tosa.const"() <{values = dense<127> : tensor<1xi8>}> : () -> tensor<1xi8>
  %to = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.rescale %x, %multiplier, %shift, %from, %to {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = "SINGLE_ROUND", scale32 = true} : (!u8, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> !i8
  return %y : !i8
}

// RUN: tosa-run %s --entry=other_ops --input='dense<[-1, 2]> : tensor<2xi8>' --print \
// RUN:   | FileCheck %s --check-prefix=OTHER
// OTHER: 4xi64 = [-1, 2, -1, 2]
func.func @other_ops(%x: tensor<2xi8>) -> tensor<4xi64> {
  %0 = "tosa.cast"(%x) <{input_unsigned = false}> : (tensor<2xi8>) -> tensor<2xi32>
  %1 = arith.extsi %0 : tensor<2xi32> to tensor<2xi64>
  %2 = tensor.concat dim(0) %1, %1 : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  return %2 : tensor<4xi64>
}

// RUN: tosa-run %s --entry=empty --print | FileCheck %s --check-prefix=EMPTY
// EMPTY: 3x0xf32
// EMPTY: 1xf32 = [4]
func.func @empty(%x: tensor<3x0xf32>) -> (tensor<3x0xf32>, tensor<1xf32>) {
  %y = arith.constant dense<4.0> : tensor<1xf32>
  return %x, %y : tensor<3x0xf32>, tensor<1xf32>
}

// RUN: tosa-run %s --entry=uneven --input='dense<[[[[1], [2], [3], [4], [5]]]]> : tensor<1x1x5x1xi8>' --print \
// RUN:   | FileCheck %s --check-prefix=UNEVEN
// UNEVEN: 1x1x2x1xi8 = {{\[\[\[}}[2], [4]]]]
func.func @uneven(%x: tensor<1x1x?x1xi8>) -> tensor<1x1x?x1xi8> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x1x?x1xi8>) -> tensor<1x1x?x1xi8>
  return %y : tensor<1x1x?x1xi8>
}

// RUN: %python -c "import numpy; numpy.savez('%t.npz', numpy.int8([-8, 7]), numpy.int64([-5]))"
// RUN: tosa-run %s --entry=odd_widths --inputs=%t.npz --print | FileCheck %s --check-prefix=ODD
// ODD: = [-8, 7]
// ODD: = [-5]
func.func @odd_widths(%x: tensor<2xi4>, %y: tensor<1xi48>) -> (tensor<2xi4>, tensor<1xi48>) {
  return %x, %y : tensor<2xi4>, tensor<1xi48>
}
