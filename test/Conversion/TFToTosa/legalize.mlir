// RUN: tosa-opt %s --tf-to-tosa-pipeline -o %t
// RUN: FileCheck %s < %t
// RUN: %validate %t -o /dev/null

// CHECK-LABEL: func @bitwise
// CHECK-SAME:  (%[[A:[^:]+]]: {{[^,]+}}, %[[B:[^:]+]]:
// CHECK-DAG:   %[[ROW:.+]] = tosa.reshape %[[B]]
// CHECK-DAG:   %[[AND:.+]] = tosa.bitwise_and %[[A]], %[[ROW]]
// CHECK-DAG:   %[[NOT:.+]] = tosa.bitwise_not %[[A]]
// CHECK:       %[[OR:.+]] = tosa.bitwise_or %[[AND]], %[[NOT]]
// CHECK:       return %[[OR]] : tensor<2x3xi32>
func.func @bitwise(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.BitwiseAnd"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  %1 = "tf.Invert"(%a) : (tensor<2x3xi32>) -> tensor<*xi32>
  %2 = "tf.BitwiseOr"(%0, %1) : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  return %2 : tensor<*xi32>
}

// CHECK-LABEL: func @shifts
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[N:[^:]+]]:
// CHECK:       %[[AMOUNT:.+]] = tosa.clamp %[[N]] {max_val = 7 : i8, min_val = 0 : i8}
// CHECK:       %[[LEFT:.+]] = tosa.logical_left_shift %[[X]], %[[AMOUNT]]
// CHECK:       %[[RIGHT:.+]] = tosa.arithmetic_right_shift %[[LEFT]], %[[AMOUNT]] {round = false}
// CHECK:       return %[[RIGHT]]
func.func @shifts(%x: tensor<4xi8>, %n: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "tf.LeftShift"(%x, %n) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %1 = "tf.RightShift"(%0, %n) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func @erfc
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG:   %[[ONE:.+]] = "tosa.const"() <{values = dense<1.000000e+00>
// CHECK-DAG:   %[[ERF:.+]] = tosa.erf %[[X]]
// CHECK:       %[[ERFC:.+]] = tosa.sub %[[ONE]], %[[ERF]]
// CHECK:       return %[[ERFC]]
func.func @erfc(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Erfc"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// The last padded column is never read, and is left out.
// CHECK-LABEL: func @explicit_padding
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[W:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK:       %[[OHWI:.+]] = tosa.transpose %[[W]] {perms = array<i32: 3, 0, 1, 2>}
// CHECK:       %[[CONV:.+]] = tosa.conv2d %[[X]], %[[OHWI]], %[[BIAS]], {{.*}}pad = array<i64: 1, 2, 0, 2>, stride = array<i64: 1, 2>
// CHECK:       %[[POOL:.+]] = tosa.max_pool2d %[[CONV]] {{.*}}pad = array<i64: 1, 0, 0, 1>
// CHECK:       return %[[POOL]] : tensor<1x6x3x4xf32>
func.func @explicit_padding(%x: tensor<1x5x5x2xf32>, %w: tensor<3x3x2x4xf32>, %bias: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%x, %w) {padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 2, 0, 3, 0, 0], strides = [1, 1, 2, 1]} : (tensor<1x5x5x2xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32>
  %1 = "tf.BiasAdd"(%0, %bias) : (tensor<*xf32>, tensor<4xf32>) -> tensor<*xf32>
  %2 = "tf.MaxPool"(%1) {padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 0, 0, 1, 0, 0], ksize = [1, 2, 2, 1], strides = [1, 1, 1, 1]} : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func @dense
// CHECK:       %[[BIAS:.+]] = "tosa.const"() <{values = dense<[5.000000e+00, 6.000000e+00]>
// CHECK:       %[[CONV:.+]] = tosa.conv2d %{{.+}}, %{{.+}}, %[[BIAS]],
// CHECK-NOT:   tosa.add
// CHECK:       %[[OUT:.+]] = tosa.reshape %[[CONV]]
// CHECK:       return %[[OUT]]
func.func @dense(%x: tensor<1x3xf32>) -> tensor<1x2xf32> {
  %w = "tf.Const"() {value = dense<2.0> : tensor<3x2xf32>} : () -> tensor<3x2xf32>
  %bias = "tf.Const"() {value = dense<[5.0, 6.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x3xf32>, tensor<3x2xf32>) -> tensor<1x2xf32>
  %1 = "tf.BiasAdd"(%0, %bias) : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

// [-0.3, 1.2] in 2 bits has a scale of 0.5, and is nudged to [-0.5, 1]. With a
// power of two for a scale, dividing and multiplying agree, so no table is needed.
// CHECK-LABEL: func @fake_quant
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG:   %[[MIN:.+]] = "tosa.const"() <{values = dense<-5.000000e-01> : tensor<1xf32>
// CHECK-DAG:   %[[ONE:.+]] = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1xf32>
// CHECK-DAG:   %[[TWO:.+]] = "tosa.const"() <{values = dense<2.000000e+00> : tensor<1xf32>
// CHECK-DAG:   %[[HALF:.+]] = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1xf32>
// CHECK-DAG:   %[[BELOW:.+]] = tosa.minimum %[[X]], %[[ONE]]
// CHECK-DAG:   %[[CLAMPED:.+]] = tosa.maximum %[[BELOW]], %[[MIN]]
// CHECK-DAG:   %[[OFFSET:.+]] = tosa.sub %[[CLAMPED]], %[[MIN]]
// CHECK-DAG:   %[[SCALED:.+]] = tosa.mul %[[OFFSET]], %[[TWO]]
// CHECK-DAG:   %[[CENTERED:.+]] = tosa.sub %[[SCALED]], %[[ONE]]
// CHECK-DAG:   %[[RAISED:.+]] = tosa.add %[[CENTERED]], %[[HALF]]
// CHECK-DAG:   %[[LEVEL:.+]] = tosa.floor %[[RAISED]]
// CHECK:       %[[Y:.+]] = tosa.mul %[[LEVEL]], %[[HALF]]
// CHECK:       return %[[Y]]
func.func @fake_quant(%x: tensor<4xf32>) -> tensor<4xf32> {
  %min = "tf.Const"() {value = dense<-0.3> : tensor<f32>} : () -> tensor<f32>
  %max = "tf.Const"() {value = dense<1.2> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %min, %max) {num_bits = 2} : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// Stock MLIR cannot read TensorFlow's attributes, so none may be left.
// CHECK-LABEL: func @mixed
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NOT:   tf_type
// CHECK:       %[[ABS:.+]] = tosa.abs %[[X]]
// CHECK:       %[[EXP:.+]] = tosa.exp %[[ABS]]
// CHECK:       return %[[EXP]] : tensor<2xf32>
func.func @mixed(%x: tensor<2xf32> {tf._output_shapes = [#tf_type.shape<2>]}) -> tensor<*xf32> attributes {tf._input_shapes = [#tf_type.shape<2>]} {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.Exp"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
