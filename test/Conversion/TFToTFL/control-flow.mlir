// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tf-to-tfl-pipeline | FileCheck %s

// The weights become visible in the body, the unused counter goes, and the
// functions go even though they are not private.
// CHECK-LABEL: func @loop
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[N:[^:]+]]:
// CHECK:       %[[LOOP:.+]]:2 = "tfl.while"(%[[N]], %[[X]])
// CHECK-NEXT:  ^bb0(%[[LEFT:.+]]: tensor<i32>, %{{.+}}: tensor<1x2xf32>):
// CHECK:         %[[GO:.+]] = tfl.not_equal(%[[LEFT]],
// CHECK-NEXT:    "tfl.yield"(%[[GO]])
// CHECK:       ^bb0(%{{.+}}: tensor<i32>, %[[STATE:.+]]: tensor<1x2xf32>):
// CHECK:         "tfl.fully_connected"(%[[STATE]],
// CHECK:       return %[[LOOP]]#1 : tensor<1x2xf32>
// CHECK-NOT:   func @{{cond|body|gradient}}
func.func @loop(%x: tensor<1x2xf32>, %n: tensor<i32>) -> tensor<*xf32> {
  %w = "tf.Const"() {value = dense<2.0> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %0:4 = "tf.StatelessWhile"(%n, %n, %x, %w) {cond = @cond, body = @body} : (tensor<i32>, tensor<i32>, tensor<1x2xf32>, tensor<2x2xf32>) -> (tensor<*xi32>, tensor<*xi32>, tensor<*xf32>, tensor<*xf32>)
  return %0#2 : tensor<*xf32>
}
func.func @cond(%unused: tensor<*xi32>, %n: tensor<*xi32>, %x: tensor<*xf32>, %w: tensor<*xf32>) -> tensor<*xi32> {
  return %n : tensor<*xi32>
}
func.func @body(%unused: tensor<*xi32>, %n: tensor<*xi32>, %x: tensor<*xf32>, %w: tensor<*xf32>) -> (tensor<*xi32>, tensor<*xi32>, tensor<*xf32>, tensor<*xf32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Unknown"(%unused) : (tensor<*xi32>) -> tensor<*xi32>
  %1 = "tf.Sub"(%n, %one) : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %2 = "tf.MatMul"(%x, %w) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %3 = "tf.Identity"(%w) : (tensor<*xf32>) -> tensor<*xf32>
  return %0, %1, %2, %3 : tensor<*xi32>, tensor<*xi32>, tensor<*xf32>, tensor<*xf32>
}
func.func private @gradient(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.ReluGrad"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// The first size is not assumed to stay 1, so the Shape is not folded.
// CHECK-LABEL: func @growing
// CHECK:       ^bb0(%[[X:.+]]: tensor<?x2xf32>):
// CHECK:         "tfl.shape"(%[[X]])
// CHECK:       return %{{.+}} : tensor<?x2xf32>
func.func @growing(%x: tensor<1x2xf32>, %n: tensor<i32>) -> tensor<*xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%all: tensor<*xf32>):
    %size = "tf.Size"(%all) : (tensor<*xf32>) -> tensor<i32>
    %go = "tf.Less"(%size, %n) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%go, %all) : (tensor<i1>, tensor<*xf32>) -> ()
  }, {
  ^bb0(%all: tensor<*xf32>):
    %more = "tf.ConcatV2"(%all, %x, %zero) : (tensor<*xf32>, tensor<1x2xf32>, tensor<i32>) -> tensor<*xf32>
    "tf.Yield"(%more) : (tensor<*xf32>) -> ()
  }) : (tensor<1x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// Neither the branch for training nor an assert and its message is translated.
// CHECK-LABEL: func @not_run
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT:  return %[[X]]
func.func @not_run(%x: tensor<2xf32>, %ok: tensor<i1>) -> tensor<2xf32> {
  %training = "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
  %message = "tf.AsString"(%x) : (tensor<2xf32>) -> tensor<2x!tf_type.string>
  "tf.Assert"(%ok, %message) : (tensor<i1>, tensor<2x!tf_type.string>) -> ()
  %0 = "tf.If"(%training, %x) {then_branch = @noisy, else_branch = @plain} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @noisy(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.RandomShuffle"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @plain(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0:2 = "tf.IdentityN"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

// -----

func.func @malformed_branch(%c: tensor<i1>) -> tensor<f32> {
  // expected-error @+1 {{needs one operand, and branches that each end in a tf.Yield of its results}}
  %0 = "tf.IfRegion"(%c) ({
    "tf.Yield"(%c) : (tensor<i1>) -> ()
  }, {
  }) : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @malformed_loop(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{needs a condition that yields one value}}
  %0 = "tf.WhileRegion"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @missing_function(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{names a function that is not defined here}}
  %0 = "tf.PartitionedCall"(%x) {f = @elsewhere} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
