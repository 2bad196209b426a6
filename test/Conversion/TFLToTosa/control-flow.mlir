// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %validate --split-input-file %t -o /dev/null

// A branch gets what it captures as operands, and its own copy of a constant.

// CHECK-LABEL: func @branch
// CHECK-SAME:  (%[[COND:[^:]+]]: {{[^,]+}}, %[[X:[^:]+]]:
// CHECK:       %[[SCALAR:.+]] = tosa.reshape %[[COND]], {{.*}} -> tensor<i1>
// CHECK:       %[[RESULT:.+]] = tosa.cond_if %[[SCALAR]] (%[[THEN:[^ ]+]] = %[[X]])
// CHECK:         %[[TWO:.+]] = "tosa.const"() <{values = dense<2.000000e+00>
// CHECK:         %[[SUM:.+]] = tosa.add %[[THEN]], %[[TWO]]
// CHECK:         tosa.yield %[[SUM]]
// CHECK:       } else {
// CHECK-NEXT:  ^bb0(%[[ELSE:[^:]+]]:
// CHECK-NEXT:    tosa.yield %[[ELSE]]
// CHECK:       return %[[RESULT]]
func.func @branch(%cond: tensor<1xi1>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %two = arith.constant dense<2.0> : tensor<3xf32>
  %0 = "tfl.if"(%cond) ({
    %sum = tfl.add %x, %two {fused_activation_function = "NONE"} : tensor<3xf32>
    "tfl.yield"(%sum) : (tensor<3xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<3xf32>) -> ()
  }) : (tensor<1xi1>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// Carried values have their storage types, and uint8 keeps its bytes. The limit
// is captured, so the loop carries it too.

// CHECK-LABEL: func @loop
// CHECK-SAME:  (%[[START:[^:]+]]: tensor<i32> {{[^%]*}}%[[LIMIT:[^:]+]]: tensor<i32> {{[^%]*}}%[[Q:[^:]+]]: tensor<2xi8> {{[^%]*}}%[[Z:[^:]+]]: tensor<3x2xf32>
// CHECK-NEXT:  %[[LOOP:.+]]:4 = tosa.while_loop (%[[I:[^ ]+]] = %[[START]], %{{[^ ]+}} = %[[Q]], %{{[^ ]+}} = %[[Z]], %[[N:[^ ]+]] = %[[LIMIT]])
// CHECK-NEXT:    %[[MORE:.+]] = tosa.greater %[[N]], %[[I]]
// CHECK-NEXT:    tosa.yield %[[MORE]]
// CHECK:       ^bb0(%[[I:[^:]+]]: tensor<i32>, %[[Q:[^:]+]]: tensor<2xi8>, %[[Z:[^:]+]]: tensor<3x2xf32>, %[[N:[^:]+]]: tensor<i32>)
// CHECK-NEXT:    %[[NEXT:.+]] = tosa.add %[[I]], %[[I]]
// CHECK-NEXT:    tosa.yield %[[NEXT]], %[[Q]], %[[Z]], %[[N]]
// CHECK:       return %[[LOOP]]#0, %[[LOOP]]#1, %[[LOOP]]#2
!i = tensor<i64>
!q = tensor<2x!quant.uniform<u8:f32, 0.5:128>>
!z = tensor<3xcomplex<f32>>
func.func @loop(%start: !i, %limit: !i, %q: !q, %z: !z) -> (!i, !q, !z) {
  %0:3 = "tfl.while"(%start, %q, %z) ({
  ^bb0(%i: !i, %a: !q, %b: !z):
    %more = tfl.less(%i, %limit) : (!i, !i) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: !i, %a: !q, %b: !z):
    // expected-warning @+1 {{the int64 result of 'tfl.add' may not fit}}
    %next = tfl.add %i, %i {fused_activation_function = "NONE"} : !i
    "tfl.yield"(%next, %a, %b) : (!i, !q, !z) -> ()
  }) : (!i, !q, !z) -> (!i, !q, !z)
  return %0#0, %0#1, %0#2 : !i, !q, !z
}

// -----

// What an inner op captures reaches it through the outer one. The shapes that
// the text leaves out follow from the loop's operand.

// CHECK-LABEL: func @nested
// CHECK-SAME:  (%[[GO:[^:]+]]: {{[^,]+}}, %[[X:[^:]+]]: {{[^,]+}}, %[[STEP:[^:]+]]: {{[^)]+}}) -> tensor<4xf32>
// CHECK:       tosa.while_loop (%{{[^ ]+}} = %[[GO]], %{{[^ ]+}} = %[[X]], %{{[^ ]+}} = %[[STEP]])
// CHECK:       } do {
// CHECK-NEXT:  ^bb0(%[[GO:[^:]+]]: tensor<i1>, %[[X:[^:]+]]: tensor<4xf32>, %[[STEP:[^:]+]]: tensor<4xf32>)
// CHECK:         tosa.cond_if %[[GO]] (%[[A:[^ ]+]] = %[[X]], %[[B:[^ ]+]] = %[[STEP]])
// CHECK:           tosa.sub %[[A]], %[[B]]
!any = tensor<*xf32>
func.func @nested(%go: tensor<i1>, %x: tensor<4xf32>, %step: tensor<4xf32>) -> !any {
  %0:2 = "tfl.while"(%go, %x) ({
  ^bb0(%again: tensor<i1>, %y: !any):
    "tfl.yield"(%again) : (tensor<i1>) -> ()
  }, {
  ^bb0(%again: tensor<i1>, %y: !any):
    %next = "tfl.if"(%again) ({
      %less = tfl.sub(%y, %step) {fused_activation_function = "NONE"} : (!any, tensor<4xf32>) -> !any
      "tfl.yield"(%less) : (!any) -> ()
    }, {
      "tfl.yield"(%y) : (!any) -> ()
    }) : (tensor<i1>) -> !any
    %stop = "tfl.logical_not"(%again) : (tensor<i1>) -> tensor<i1>
    "tfl.yield"(%stop, %next) : (tensor<i1>, !any) -> ()
  }) : (tensor<i1>, tensor<4xf32>) -> (tensor<i1>, !any)
  return %0#1 : !any
}

// -----

func.func @many_conditions(%cond: tensor<2xi1>, %x: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @below {{its condition is not one bool}}
  %0 = "tfl.if"(%cond) ({
    "tfl.yield"(%x) : (tensor<3xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<3xf32>) -> ()
  }) : (tensor<2xi1>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

func.func @two_ranks(%cond: tensor<i1>, %x: tensor<3xf32>, %y: tensor<f32>) -> tensor<*xf32> {
  // expected-error @below {{a tensor's rank is unknown}}
  %0 = "tfl.if"(%cond) ({
    "tfl.yield"(%x) : (tensor<3xf32>) -> ()
  }, {
    "tfl.yield"(%y) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
