// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-quantize | FileCheck %s

// The input takes the range of its FakeQuant, and the layer that of the one
// after the reshape. The weights keep their levels through the transpose.
// CHECK-LABEL: func @layer
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<1x2x!quant.uniform<i8:f32, 5.0{{0*}}e-01:-128>>)
// CHECK-DAG:   %[[W:.+]] = "tfl.pseudo_qconst"{{.*}}<i8:f32, 2.5{{0*}}e-01>>, value = dense<{{\[}}[4, 12], [-8, 127]]>
// CHECK-DAG:   %[[B:.+]] = "tfl.pseudo_qconst"{{.*}}<i32:f32, 1.25{{0*}}e-01>>, value = dense<[8, -24]>
// CHECK:       %[[Y:.+]] = "tfl.fully_connected"(%[[X]], %[[W]], %[[B]]) {{.*}} -> tensor<1x2x!quant.uniform<i8:f32, 1.0{{0*}}e+00:-28>>
// CHECK:       %[[FLAT:.+]] = "tfl.reshape"(%[[Y]],
// CHECK-NEXT:  %[[P:.+]] = "tfl.softmax"(%[[FLAT]]) {{.*}} -> tensor<2x!quant.uniform<i8:f32, 3.906250e-03:-128>>
// CHECK-NEXT:  return %[[P]]
func.func @layer(%x: tensor<1x2xf32>) -> tensor<2xf32> {
  %in = "tf.FakeQuantWithMinMaxArgs"(%x) <{min = 0.0 : f32, max = 127.5 : f32}> : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %w = arith.constant dense<[[1.1, -2.0], [3.0, 99.0]]> : tensor<2x2xf32>
  %min = arith.constant dense<-31.75> : tensor<f32>
  %max = arith.constant dense<31.75> : tensor<f32>
  %rounded = "tf.FakeQuantWithMinMaxVars"(%w, %min, %max) {narrow_range = true} : (tensor<2x2xf32>, tensor<f32>, tensor<f32>) -> tensor<2x2xf32>
  %order = arith.constant dense<[1, 0]> : tensor<2xi32>
  %filter = "tfl.transpose"(%rounded, %order) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %b = arith.constant dense<[1.0, -3.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%in, %filter, %b) : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %shape = arith.constant dense<2> : tensor<1xi32>
  %flat = "tfl.reshape"(%y, %shape) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
  %out = "tfl.fake_quant"(%flat) <{min = -100.0 : f32, max = 155.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %p = "tfl.softmax"(%out) : (tensor<2xf32>) -> tensor<2xf32>
  return %p : tensor<2xf32>
}

// -----

// Each channel has its own scale. That of the second grows until its bias fits.
// CHECK-LABEL: func @channels
// CHECK-DAG:   <i8:f32:0, {2.0{{0*}}e+00,9.765625E-4}>>, value = dense<{{\[}}[127], [0]]>
// CHECK-DAG:   <i32:f32:0, {2.0{{0*}}e+00,9.765625E-4}>>, value = dense<[3, 1073741824]>
func.func @channels(%x: tensor<1x1xf32>) -> tensor<1x2xf32> {
  %in = "quantfork.stats"(%x) {layerStats = dense<[0.0, 255.0]> : tensor<2xf32>} : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %w = arith.constant dense<[[254.0], [1.0e-9]]> : tensor<2x1xf32>
  %b = arith.constant dense<[6.0, 1048576.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%in, %w, %b) : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %z = "tfl.tanh"(%y) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %seen = "quantfork.stats"(%y) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %z : tensor<1x2xf32>
}

// -----

// The operands of a concatenation come to share a range that covers them all.
// CHECK-LABEL: func @shared
// CHECK-SAME:  (%[[X:[^:]+]]: [[WIDE:tensor<1x!quant.uniform<i8:f32, 1.0+e.00:-28>>]])
// CHECK:       %[[SMALL:.+]] = "tfl.logistic"(%[[X]])
// CHECK-DAG:   %[[WIDENED:.+]] = "tfl.quantize"(%[[SMALL]]) {{.*}} -> [[WIDE]]
// CHECK-DAG:   %[[C:.+]] = "tfl.pseudo_qconst"() <{qtype = [[WIDE]], value = dense<-21>
// CHECK:       "tfl.concatenation"(%[[X]], %[[WIDENED]], %[[C]])
func.func @shared(%x: tensor<1xf32>) -> tensor<3xf32> {
  %in = "tfl.fake_quant"(%x) <{min = -100.0 : f32, max = 155.0 : f32}> : (tensor<1xf32>) -> tensor<1xf32>
  %small = "tfl.logistic"(%in) : (tensor<1xf32>) -> tensor<1xf32>
  %c = arith.constant dense<7.0> : tensor<1xf32>
  %all = "tfl.concatenation"(%in, %small, %c) : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %all : tensor<3xf32>
}

// -----

// An activation with a range for each channel is clamped to them.
// CHECK-LABEL: func @clamped
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<2x!quant.uniform<i8:f32, 2.0{{0*}}e+00:-128>>
// CHECK:       %[[ABOVE:.+]] = "tfl.maximum"(%[[X]],
// CHECK:       %[[MAX:.+]] = "tfl.pseudo_qconst"{{.*}}dense<[-96, 127]>
// CHECK:       %[[Y:.+]] = "tfl.minimum"(%[[ABOVE]], %[[MAX]])
// CHECK:       return %[[Y]]
func.func @clamped(%x: tensor<2xf32>) -> tensor<2xf32> {
  %min = arith.constant dense<0.0> : tensor<2xf32>
  %max = arith.constant dense<[63.75, 510.0]> : tensor<2xf32>
  %y = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %min, %max) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: func @without_kernel
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK:       %[[REAL:.+]] = "tfl.dequantize"(%[[X]])
// CHECK:       %[[SINE:.+]] = "tfl.sin"(%[[REAL]])
// CHECK:       %[[STORED:.+]] = "tfl.quantize"(%[[SINE]])
// CHECK:       %[[QUARTER:.+]] = "tfl.pseudo_qconst"{{.*}}9.80392{{[0-9]*}}E-4:-128>>, value = dense<127>
// CHECK:       tfl.mul(%[[STORED]], %[[QUARTER]])
func.func @without_kernel(%x: tensor<1xf32>) -> tensor<1xf32> {
  %in = "tfl.fake_quant"(%x) : (tensor<1xf32>) -> tensor<1xf32>
  // expected-warning @+1 {{'tfl.sin' stays in float: LiteRT has no int8 kernel}}
  %sine = "tfl.sin"(%in) : (tensor<1xf32>) -> tensor<1xf32>
  %ranged = "tfl.fake_quant"(%sine) : (tensor<1xf32>) -> tensor<1xf32>
  %four = arith.constant dense<4.0> : tensor<1xf32>
  %y = tfl.div %ranged, %four : tensor<1xf32>
  %out = "tfl.fake_quant"(%y) : (tensor<1xf32>) -> tensor<1xf32>
  return %out : tensor<1xf32>
}

// -----

// expected-error @+1 {{tensor 'image' has no range to quantize it with}}
func.func @no_range(%x: tensor<1xf32> {tosa_opt.name = "image"}) -> tensor<1xf32> {
  // expected-error @+1 {{the result of 'tfl.add' has no range}}
  %y = tfl.add %x, %x : tensor<1xf32>
  %z = "tfl.relu"(%y) : (tensor<1xf32>) -> tensor<1xf32>
  return %z : tensor<1xf32>
}

// -----

func.func @bad_ranges(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{needs a finite range with min below max}}
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = 1.0 : f32, max = 1.0 : f32} : (tensor<f32>) -> tensor<f32>
  // expected-error @+1 {{needs f32, and constants for its min and max}}
  %1 = "tf.FakeQuantWithMinMaxVars"(%0, %x, %x) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  // expected-error @+1 {{needs num_bits from 2 to 16}}
  %2 = "tf.FakeQuantWithMinMaxArgs"(%1) {num_bits = 1} : (tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}
