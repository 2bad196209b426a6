// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-quantize='int16 default-range=-32767,32767 keep-float=kept*,TANH' | FileCheck %s

// Weights have 8 bits. A layer gets a bias, so that LiteRT sums in 64 bits.
// CHECK-LABEL: func @layer
// CHECK-SAME:  (%[[X:[^:]+]]: [[T:tensor<1x1x!quant.uniform<i16:f32, 1.0+e.00>>]])
// CHECK-DAG:   %[[W:.+]] = "tfl.pseudo_qconst"{{.*}}<i8:f32, 2.0{{0*}}e+00>>, value = dense<127>
// CHECK-DAG:   %[[B:.+]] = "tfl.pseudo_qconst"{{.*}}<i32:f32, 2.0{{0*}}e+00>>, value = dense<0>
// CHECK:       %[[Y:.+]] = "tfl.fully_connected"(%[[X]], %[[W]], %[[B]]) {{.*}} -> [[T]]
// CHECK:       %[[P:.+]] = "tfl.softmax"(%[[Y]]) {{.*}} -> tensor<1x1x!quant.uniform<i16:f32, 3.0517578125E-5>>
// CHECK:       return %[[P]]
func.func @layer(%x: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %w = arith.constant dense<254.0> : tensor<1x1xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %y = "tfl.fully_connected"(%x, %w, %none) : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<1x1xf32>
  %p = "tfl.softmax"(%y) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %p : tensor<1x1xf32>
}

// -----

// The difference spans the root of the square's range.
// CHECK-LABEL: func @squared_difference
// CHECK-SAME:  (%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
// CHECK:       %[[DIFF:.+]] = tfl.sub(%[[A]], %[[B]]) {{.*}} -> tensor<2x!quant.uniform<i16:f32, 2.0{{0*}}e+00>>
// CHECK:       %[[SQUARE:.+]] = tfl.mul(%[[DIFF]], %[[DIFF]]) {{.*}} -> tensor<2x!quant.uniform<i16:f32, 1.310680e+05>>
// CHECK:       return %[[SQUARE]]
func.func @squared_difference(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tfl.squared_difference"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %seen = "quantfork.stats"(%y) {layerStats = dense<[0.0, 4294705156.0]> : tensor<2xf32>} : (tensor<2xf32>) -> tensor<2xf32>
  return %seen : tensor<2xf32>
}

// -----

// A table has 8 bits, and LiteRT 1.2 widens those only through float.
// CHECK-LABEL: func @table
// CHECK-SAME:  (%[[I:[^:]+]]:
// CHECK-DAG:   %[[TABLE:.+]] = "tfl.pseudo_qconst"{{.*}}<i8:f32, 1.0{{0*}}e+00:-128>>, value = dense<[-128, 127]>
// CHECK:       %[[ROWS:.+]] = "tfl.gather"(%[[TABLE]], %[[I]])
// CHECK:       %[[REAL:.+]] = "tfl.dequantize"(%[[ROWS]])
// CHECK:       %[[WIDE:.+]] = "tfl.quantize"(%[[REAL]]) {{.*}}<i16:f32,
// CHECK:       return %[[WIDE]]
func.func @table(%i: tensor<3xi32>) -> tensor<3xf32> {
  %table = arith.constant dense<[0.0, 255.0]> : tensor<2xf32>
  %rows = "tfl.gather"(%table, %i) {axis = 0 : i32} : (tensor<2xf32>, tensor<3xi32>) -> tensor<3xf32>
  return %rows : tensor<3xf32>
}

// -----

// What is kept by name or by operator gets no warning. The reshape between two
// such ops stays float too.
// CHECK-LABEL: func @kept
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK:       %[[REAL:.+]] = "tfl.dequantize"(%[[X]])
// CHECK:       %[[ABS:.+]] = "tfl.abs"(%[[REAL]])
// CHECK-NEXT:  %[[FLAT:.+]] = "tfl.reshape"(%[[ABS]],
// CHECK-NEXT:  %[[TANH:.+]] = "tfl.tanh"(%[[FLAT]])
// CHECK-NEXT:  %[[Y:.+]] = "tfl.quantize"(%[[TANH]])
// CHECK-NEXT:  return %[[Y]]
func.func @kept(%x: tensor<1x2xf32>) -> tensor<2xf32> {
  %shape = arith.constant dense<2> : tensor<1xi32>
  %abs = "tfl.abs"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32> loc("kept/abs")
  %flat = "tfl.reshape"(%abs, %shape) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
  %y = "tfl.tanh"(%flat) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// With no samples, nothing says where a mask could be clamped.
// CHECK-LABEL: func @mask
// CHECK-DAG:   %[[MASK:.+]] = arith.constant dense<[0.000000e+00, 0xFF800000]>
// CHECK:       tfl.add %{{.+}}, %[[MASK]] {{.*}} : tensor<2xf32>
func.func @mask(%x: tensor<2xf32>) -> tensor<2xf32> {
  %mask = arith.constant dense<[0.0, 0xFF800000]> : tensor<2xf32>
  // expected-warning @below {{'tfl.add' stays in float: the result of 'arith.constant' has values that no integer type holds}}
  %y = "tfl.add"(%x, %mask) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
