// RUN: tosa-opt %s --split-input-file --inline --cse --canonicalize --sccp --symbol-dce | FileCheck %s

// Calls are inlined, also inside a branch, and equal constants merge at the top.
// CHECK-LABEL: func @calls(
// CHECK-SAME:  %[[FLAG:[^:]+]]: tensor<i1>, %[[X:[^:]+]]:
// CHECK-NEXT:  %[[ONE:.+]] = "tfl.pseudo_const"
// CHECK-NEXT:  %[[ONCE:.+]] = tfl.add %[[X]], %[[ONE]]
// CHECK-NEXT:  "tfl.if"(%[[FLAG]])
// CHECK-NEXT:    tfl.add %[[ONCE]], %[[ONE]]
// CHECK-NOT:   func.func private
!v = tensor<2xf32>
func.func @calls(%flag: tensor<i1>, %x: !v) -> !v {
  %0 = func.call @increment(%x) : (!v) -> !v
  %1 = "tfl.if"(%flag) ({
    %2 = func.call @increment(%0) : (!v) -> !v
    "tfl.yield"(%2) : (!v) -> ()
  }, {
    "tfl.yield"(%0) : (!v) -> ()
  }) : (tensor<i1>) -> !v
  return %1 : !v
}
func.func private @increment(%x: !v) -> !v {
  %one = "tfl.pseudo_const"() {value = dense<1.0> : !v} : () -> !v
  %0 = tfl.add %x, %one : !v
  return %0 : !v
}

// -----

// Two states stay apart, and so do reads of one before and after its update.
// CHECK-LABEL: func @states(
// CHECK:       %[[A:.+]] = "tfl.pseudo_const"{{.*}}tfl.is_variable
// CHECK:       %[[B:.+]] = "tfl.pseudo_const"{{.*}}tfl.is_variable
// CHECK:       %[[BEFORE:.+]] = "tfl.abs"(%[[A]])
// CHECK:       "tfl.rnn"({{.*}}, %[[A]])
// CHECK:       %[[AFTER:.+]] = "tfl.abs"(%[[A]])
// CHECK:       "tfl.rnn"({{.*}}, %[[B]])
// CHECK:       return %[[BEFORE]], %[[AFTER]]
!m = tensor<1x1xf32>
func.func @states(%x: !m, %bias: tensor<1xf32>) -> (!m, !m) {
  %a = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !m} : () -> !m
  %b = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !m} : () -> !m
  %before = "tfl.abs"(%a) : (!m) -> !m
  %0 = "tfl.rnn"(%x, %x, %x, %bias, %a) : (!m, !m, !m, tensor<1xf32>, !m) -> !m
  %after = "tfl.abs"(%a) : (!m) -> !m
  %1 = "tfl.rnn"(%x, %x, %x, %bias, %b) : (!m, !m, !m, tensor<1xf32>, !m) -> !m
  return %before, %after : !m, !m
}

// TensorFlow prints a quantized state without the mark.
// CHECK-LABEL: func @unmarked_states(
// CHECK:       %[[A:.+]] = "tfl.pseudo_qconst"
// CHECK:       %[[B:.+]] = "tfl.pseudo_qconst"
// CHECK:       "tfl.svdf"({{.*}}, %[[A]])
// CHECK:       "tfl.svdf"({{.*}}, %[[B]])
!q = tensor<1x1x!quant.uniform<i8:f32, 0.5>>
func.func @unmarked_states(%x: !q, %bias: tensor<1xi32>) {
  %a = "tfl.pseudo_qconst"() {qtype = !q, value = dense<0> : tensor<1x1xi8>} : () -> !q
  %b = "tfl.pseudo_qconst"() {qtype = !q, value = dense<0> : tensor<1x1xi8>} : () -> !q
  %0 = "tfl.svdf"(%x, %x, %x, %bias, %a) : (!q, !q, !q, tensor<1xi32>, !q) -> !q
  %1 = "tfl.svdf"(%x, %x, %x, %bias, %b) : (!q, !q, !q, tensor<1xi32>, !q) -> !q
  return
}

// Both calls update one state, so the function is not copied.
// CHECK-LABEL:   func @shared_state(
// CHECK-COUNT-2: call @step
func.func @shared_state(%x: !m, %bias: tensor<1xf32>) -> !m {
  %0 = func.call @step(%x, %bias) : (!m, tensor<1xf32>) -> !m
  %1 = func.call @step(%0, %bias) : (!m, tensor<1xf32>) -> !m
  return %1 : !m
}
func.func private @step(%x: !m, %bias: tensor<1xf32>) -> !m {
  %state = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !m} : () -> !m
  %0 = "tfl.rnn"(%x, %x, %x, %bias, %state) : (!m, !m, !m, tensor<1xf32>, !m) -> !m
  return %0 : !m
}

// -----

// The functions that call_once and tf.If name are not taken for unused.
// CHECK-LABEL: func private @initialize
// CHECK-LABEL: func private @same
// CHECK-LABEL: func @named(
// CHECK-NEXT:  "tfl.call_once"() <{session_init_function = "initialize"}> :
func.func private @initialize() {
  return
}
func.func private @same(%x: tensor<i1>) -> tensor<i1> {
  return %x : tensor<i1>
}
func.func @named(%x: tensor<i1>) -> tensor<i1> {
  "tfl.call_once"() <{session_init_function = "initialize"}> : () -> ()
  %0 = "tf.If"(%x, %x) <{else_branch = @same, then_branch = @same}> : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return %0 : tensor<i1>
}

// -----

// Constants are followed through a branch, and not into a loop that changes them.
// CHECK-LABEL: func @flow(
// CHECK:       %[[ONE:.+]] = "tfl.pseudo_const"
// CHECK:       %[[LOOP:.+]] = "tfl.while"(%[[ONE]])
// CHECK-NEXT:  ^bb0(%[[I:.+]]: tensor<i32>):
// CHECK-NEXT:    tfl.less(%[[I]],
// CHECK:       ^bb0(%[[J:.+]]: tensor<i32>):
// CHECK-NEXT:    tfl.add %[[J]], %[[ONE]]
// CHECK:       return %[[LOOP]]
!i = tensor<i32>
func.func @flow(%flag: tensor<i1>, %limit: !i) -> !i {
  %one = "tfl.pseudo_const"() {value = dense<1> : !i} : () -> !i
  %start = "tfl.if"(%flag) ({
    "tfl.yield"(%one) : (!i) -> ()
  }, {
    "tfl.yield"(%one) : (!i) -> ()
  }) : (tensor<i1>) -> !i
  %0 = "tfl.while"(%start) ({
  ^bb0(%i: !i):
    %more = "tfl.less"(%i, %limit) : (!i, !i) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: !i):
    %next = tfl.add %i, %one : !i
    "tfl.yield"(%next) : (!i) -> ()
  }) : (!i) -> !i
  return %0 : !i
}
