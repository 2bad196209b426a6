// RUN: tosa-opt %s --tfl-legalize-tf-to-custom='select-tf-ops allow-custom-ops' | FileCheck %s
// RUN: not tosa-opt %s --tfl-legalize-tf-to-custom 2>&1 | FileCheck %s --check-prefix=NEITHER

// The NodeDef is op: "Erf", input: "", attr {key: "T" value {type: DT_FLOAT}}.
// CHECK:      func @main(%[[X:[^:]+]]: {{[^,]+}}, %[[W:[^:]+]]: {{[^,]+}}, %[[B:[^:]+]]:
// CHECK:      %[[ERF:.+]] = "tfl.custom"(%[[X]]) <{custom_code = "FlexErf"
// CHECK-SAME:   12034572661A002A070A015412023001
// CHECK:      %[[MINE:.+]] = "tfl.custom"(%[[ERF]]) <{custom_code = "Mine"
// CHECK:      %[[Y:.+]] = "tfl.unidirectional_sequence_rnn"(%[[MINE]], %[[W]], %[[W]], %[[B]], %[[W]])
// CHECK-SAME:   fused_activation_function = "TANH", time_major = true
// CHECK:      return %[[Y]]

// NEITHER: 'tf.Erf' has no TFLite builtin, and it needs --target_ops=TFLITE_BUILTINS,SELECT_TF_OPS or
// NEITHER: 'tf.Mine' has no TFLite builtin, and it needs --allow_custom_ops
!steps = tensor<3x1x1xf32>
!matrix = tensor<1x1xf32>
func.func @main(%x: !steps, %w: !matrix, %b: tensor<1xf32>) -> !steps {
  %erf = "tf.Erf"(%x) {device = ""} : (!steps) -> !steps
  %mine = "tf.Mine"(%erf) : (!steps) -> !steps
  %y:2 = "tf.UnidirectionalSequenceRnn"(%mine, %w, %w, %b, %w) : (!steps, !matrix, !matrix, tensor<1xf32>, !matrix) -> (!matrix, !steps)
  return %y#1 : !steps
}
