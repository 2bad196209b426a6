// The specification's values where they are easy to miss. MLIR 22's own lowering
// gets many of these wrong, or stops at them.
// RUN: split-file %s %t
// RUN: tosa-run --print %t/resize.mlir | FileCheck %t/resize.mlir
// RUN: tosa-run --print %t/extremes.mlir | FileCheck %t/extremes.mlir
// RUN: tosa-run --print %t/arithmetic.mlir | FileCheck %t/arithmetic.mlir
// RUN: tosa-run --print %t/types.mlir | FileCheck %t/types.mlir
// RUN: tosa-run --print %t/resources.mlir | FileCheck %t/resources.mlir
// RUN: tosa-opt --tosa-lower-to-linalg %t/resources.mlir | tosa-run --print | FileCheck %t/resources.mlir
// RUN: tosa-run --print --steps=3 %t/state.mlir | FileCheck %t/state.mlir

//--- resize.mlir
func.func @main() -> (tensor<1x1x4x1xi32>, tensor<1x1x4x1xf32>, tensor<1x2x2x1xi48>) {
  %scale = tosa.const_shape {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // A negative offset repeats the edge, and does not extrapolate.
  // CHECK: = {{\[+}}0], [100], [300], [400]]]]
  %i8 = "tosa.const"() <{values = dense<[[[[0], [100]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %0 = tosa.resize %i8, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi32>
  // CHECK-NEXT: = {{\[+}}0], [25], [75], [100]]]]
  %f32 = tosa.cast %i8 : (tensor<1x1x2x1xi8>) -> tensor<1x1x2x1xf32>
  %1 = tosa.resize %f32, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xf32>
  // CHECK-NEXT: = {{\[+}}-1800], [-1800]], {{\[+}}-1800], [-1800]]]]
  %pixel = "tosa.const"() <{values = dense<-300> : tensor<1x1x1x1xi16>}> : () -> tensor<1x1x1x1xi16>
  %six = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %pixel, %six, %zeros, %ones {mode = BILINEAR} : (tensor<1x1x1x1xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xi48>
  return %0, %1, %2 : tensor<1x1x4x1xi32>, tensor<1x1x4x1xf32>, tensor<1x2x2x1xi48>
}

//--- extremes.mlir
!rows = tensor<1x4x2x1xf32>
!each = tensor<1x4x1x1xf32>
!index = tensor<1x4x1xi32>
func.func @main() -> (!each, !each, !each, !each, !each, !index, !index, !rows, !rows) {
  // The rows are [-inf, -inf], [-inf, -FLT_MAX], [1, NaN] and [NaN, NaN].
  %x = "tosa.const"() <{values = dense<[[[[0xFF800000], [0xFF800000]], [[0xFF800000], [0xFF7FFFFF]], [[1.0], [0x7FC00000]], [[0x7FC00000], [0x7FC00000]]]]> : !rows}> : () -> !rows
  // CHECK: = {{\[+}}-inf]], {{\[+}}-3.4028235e+38]], {{\[+}}nan]], {{\[+}}nan]]]]
  %0 = tosa.reduce_max %x {axis = 2 : i32} : (!rows) -> !each
  // CHECK-NEXT: = {{\[+}}-inf]], {{\[+}}-3.4028235e+38]], {{\[+}}1]], {{\[+}}nan]]]]
  %1 = tosa.reduce_max %x {axis = 2 : i32, nan_mode = IGNORE} : (!rows) -> !each
  // CHECK-NEXT: = {{\[+}}inf]], {{\[+}}3.4028235e+38]], {{\[+}}nan]], {{\[+}}nan]]]]
  %abs = tosa.abs %x : (!rows) -> !rows
  %2 = tosa.reduce_min %abs {axis = 2 : i32} : (!rows) -> !each
  // CHECK-NEXT: = {{\[+}}-inf]], {{\[+}}-3.4028235e+38]], {{\[+}}nan]], {{\[+}}nan]]]]
  %3 = tosa.max_pool2d %x {kernel = array<i64: 1, 3>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (!rows) -> !each
  // CHECK-NEXT: = {{\[+}}-inf]], {{\[+}}-3.4028235e+38]], {{\[+}}1]], {{\[+}}nan]]]]
  %4 = tosa.max_pool2d %x {kernel = array<i64: 1, 3>, nan_mode = IGNORE, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (!rows) -> !each
  // CHECK-NEXT: = {{\[+}}0], [1], [1], [0]]]
  %5 = tosa.argmax %x {axis = 2 : i32} : (!rows) -> !index
  // CHECK-NEXT: = {{\[+}}0], [1], [0], [0]]]
  %6 = tosa.argmax %x {axis = 2 : i32, nan_mode = IGNORE} : (!rows) -> !index
  // CHECK-NEXT: = {{.+}}[1], [nan]], {{\[+}}nan], [nan]]]]
  %7 = tosa.clamp %x {max_val = 2.0 : f32, min_val = -2.0 : f32} : (!rows) -> !rows
  // CHECK-NEXT: = {{.+}}[1], [-2]], {{\[+}}-2], [-2]]]]
  %8 = tosa.clamp %x {max_val = 2.0 : f32, min_val = -2.0 : f32, nan_mode = IGNORE} : (!rows) -> !rows
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : !each, !each, !each, !each, !each, !index, !index, !rows, !rows
}

//--- arithmetic.mlir
func.func @main() -> (tensor<2xi32>, tensor<2xi8>, tensor<2xf32>, tensor<2xi8>, tensor<6xi8>, tensor<6xi32>, tensor<6xi1>, tensor<1xf32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // CHECK: = [90000, 90000]
  %splat = "tosa.const"() <{values = dense<300> : tensor<2xi16>}> : () -> tensor<2xi16>
  %0 = tosa.mul %splat, %splat, %zero : (tensor<2xi16>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  // CHECK-NEXT: = [-127, 7]
  %bytes = "tosa.const"() <{values = dense<[-128, 7]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %negated = tosa.negate %bytes, %zero, %zero : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %1 = tosa.negate %negated, %zero, %zero : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  // CHECK-NEXT: = [nan, -0]
  %floats = "tosa.const"() <{values = dense<[0x7F800000, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %nothing = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.mul %floats, %nothing, %zero : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  // CHECK-NEXT: = [-32, 2]
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.rescale %bytes, %multiplier, %shift, %zero, %zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  // CHECK-NEXT: = [0, 2, -2, 127, 127, -128]
  %reals = "tosa.const"() <{values = dense<[0.0, 1.5, -2.5, 127.5, 3.0e9, 0xFF800000]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %4 = tosa.cast %reals : (tensor<6xf32>) -> tensor<6xi8>
  // CHECK-NEXT: = [0, 2, -2, 128, 2147483647, -2147483648]
  %halves = tosa.cast %reals : (tensor<6xf32>) -> tensor<6xf16>
  %5 = tosa.cast %halves : (tensor<6xf16>) -> tensor<6xi32>
  // CHECK-NEXT: = [false, true, true, true, true, true]
  %6 = tosa.cast %5 : (tensor<6xi32>) -> tensor<6xi1>
  // CHECK-NEXT: = [512]
  %ones = "tosa.const"() <{values = dense<1.0> : tensor<512xbf16>}> : () -> tensor<512xbf16>
  %sum = tosa.reduce_sum %ones {axis = 0 : i32} : (tensor<512xbf16>) -> tensor<1xbf16>
  %7 = tosa.cast %sum : (tensor<1xbf16>) -> tensor<1xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<2xi32>, tensor<2xi8>, tensor<2xf32>, tensor<2xi8>, tensor<6xi8>, tensor<6xi32>, tensor<6xi1>, tensor<1xf32>
}

//--- types.mlir
!q = !quant.uniform<u8:f32, 0.5:128>
func.func @main() -> (tensor<2xf32>, tensor<1x1x4x1xi32>) {
  // A quantized tensor is its stored integers, here unsigned.
  // CHECK: = [200, 100]
  %x = "tosa.const"() <{values = dense<[200, 3]> : tensor<2xui8>}> : () -> tensor<2x!q>
  %y = "tosa.const"() <{values = dense<100> : tensor<2xui8>}> : () -> tensor<2x!q>
  %larger = tosa.maximum %x, %y : (tensor<2x!q>, tensor<2x!q>) -> tensor<2x!q>
  %0 = tosa.cast %larger : (tensor<2x!q>) -> tensor<2xf32>
  // CHECK-NEXT: = {{\[+}}-79], [71], [161], [-139]]]]
  %input = "tosa.const"() <{values = dense<[[[[10], [-20]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %w = "tosa.const"() <{values = dense<[[[[-8], [7]]]]> : tensor<1x1x2x1xi4>}> : () -> tensor<1x1x2x1xi4>
  %bias = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %xzp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wzp = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %1 = tosa.transpose_conv2d %input, %w, %bias, %xzp, %wzp {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x1x2x1xi8>, tensor<1x1x2x1xi4>, tensor<1xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x1x4x1xi32>
  return %0, %1 : tensor<2xf32>, tensor<1x1x4x1xi32>
}

//--- resources.mlir
func.func @main() -> (tensor<3xi1>, tensor<3xi8>, tensor<3xi8>, tensor<2xi48>, tensor<2xi48>, tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<3xi8>) {
  // CHECK: = [true, false, true]
  %0 = "tosa.const"() <{values = dense_resource<flags> : tensor<3xi1>}> : () -> tensor<3xi1>
  // CHECK-NEXT: = [-1, 7, -8]
  %spread = "tosa.const"() <{values = dense_resource<spread> : tensor<3xi4>}> : () -> tensor<3xi4>
  %1 = tosa.cast %spread : (tensor<3xi4>) -> tensor<3xi8>
  // CHECK-NEXT: = [-1, 7, -8]
  %packed = "tosa.const"() <{values = dense_resource<packed> : tensor<3xi4>}> : () -> tensor<3xi4>
  %2 = tosa.cast %packed : (tensor<3xi4>) -> tensor<3xi8>
  // CHECK-NEXT: = [-2, 4294967296]
  %3 = "tosa.const"() <{values = dense_resource<six_bytes> : tensor<2xi48>}> : () -> tensor<2xi48>
  // CHECK-NEXT: = [-2, 4294967296]
  %4 = "tosa.const"() <{values = dense_resource<eight_bytes> : tensor<2xi48>}> : () -> tensor<2xi48>
  // CHECK-NEXT: = [5, 13]
  %x = "tosa.const"() <{values = dense_resource<three_five> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense_resource<one> : tensor<1xi8>}> : () -> tensor<1xi8>
  %5 = tosa.mul %x, %x, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  // CHECK-NEXT: = [5]
  %unit = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %6 = tosa.slice %x, %unit, %unit : (tensor<2xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  // CHECK-NEXT: = [5]
  %7 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  // CHECK-NEXT: = [3, -5, 10]
  %8 = tosa.negate %1, %shift, %shift : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<3xi1>, tensor<3xi8>, tensor<3xi8>, tensor<2xi48>, tensor<2xi48>, tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<3xi8>
}
{-# dialect_resources: {builtin: {
  flags: "0x01000000010001",
  spread: "0x010000000F07F8",
  packed: "0x010000007F08",
  six_bytes: "0x01000000FEFFFFFFFFFF000000000100",
  eight_bytes: "0x08000000FEFFFFFFFFFFFFFF0000000001000000",
  three_five: "0x040000000300000005000000",
  one: "0x0100000001"
}} #-}

//--- state.mlir
// A variable with no initial value starts at 0. Each step adds 1 and doubles the
// sum until it passes 10: 16, 17, 18. A branch then squares what is over 17.
// CHECK: = [324]
tosa.variable @total : tensor<1xf32>
!t = tensor<1xf32>
func.func @main() -> !t {
  %one = "tosa.const"() <{values = dense<1.0> : !t}> : () -> !t
  %old = tosa.variable_read @total : !t
  %start = tosa.add %old, %one : (!t, !t) -> !t
  %new = "tosa.while_loop"(%start) ({
  ^bb0(%x: !t):
    %ten = "tosa.const"() <{values = dense<10.0> : !t}> : () -> !t
    %more = tosa.greater %ten, %x : (!t, !t) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  }, {
  ^bb0(%x: !t):
    %twice = tosa.add %x, %x : (!t, !t) -> !t
    tosa.yield %twice : !t
  }) : (!t) -> !t
  tosa.variable_write @total, %new : !t
  %limit = "tosa.const"() <{values = dense<17.0> : !t}> : () -> !t
  %over = tosa.greater %new, %limit : (!t, !t) -> tensor<1xi1>
  %0 = "tosa.cond_if"(%over, %new) ({
  ^bb0(%x: !t):
    %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %square = tosa.mul %x, %x, %shift : (!t, !t, tensor<1xi8>) -> !t
    tosa.yield %square : !t
  }, {
  ^bb0(%x: !t):
    tosa.yield %x : !t
  }) : (tensor<1xi1>, !t) -> !t
  return %0 : !t
}
