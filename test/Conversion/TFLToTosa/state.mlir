// RUN: tosa-opt %s --tfl-to-tosa-pipeline --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %validate --split-input-file %t -o /dev/null

// The pass for state alone does that part of the work.
// RUN: tosa-opt %s --split-input-file --verify-diagnostics --pass-pipeline='builtin.module( \
// RUN:   tosa-legalize-tfl-stateful-tensors, func.func(tosa-legalize-tfl))' | FileCheck %s

// Constants that an initializer assigns are initial values. All functions share
// a variable by its name.

// CHECK:       tosa.variable @total = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:  func @accumulate(%[[X:[^:]+]]:
// CHECK-NEXT:    %[[OLD:.+]] = tosa.variable_read @total
// CHECK-NEXT:    %[[NEW:.+]] = tosa.add %[[OLD]], %[[X]]
// CHECK-NEXT:    tosa.variable_write @total, %[[NEW]]
// CHECK:       func @peek
// CHECK-NEXT:    %[[NOW:.+]] = tosa.variable_read @total
// CHECK-NEXT:    return %[[NOW]]
// CHECK-NOT:   func @init
!handle = tensor<*x!tf_type.resource>
func.func @accumulate(%x: tensor<2xf32>) {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %v = "tfl.var_handle"() {shared_name = "total"} : () -> !handle
  %old = "tfl.read_variable"(%v) : (!handle) -> tensor<2xf32>
  %new = tfl.add %old, %x {fused_activation_function = "NONE"} : tensor<2xf32>
  "tfl.assign_variable"(%v, %new) : (!handle, tensor<2xf32>) -> ()
  return
}
func.func @peek() -> tensor<*xf32> {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %v = "tfl.var_handle"() {shared_name = "total"} : () -> !handle
  %now = "tfl.read_variable"(%v) : (!handle) -> tensor<*xf32>
  return %now : tensor<*xf32>
}
func.func private @init() {
  %v = "tfl.var_handle"() {shared_name = "total"} : () -> !handle
  %start = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  "tfl.assign_variable"(%v, %start) : (!handle, tensor<2xf32>) -> ()
  return
}

// -----

// An i16 is two bytes: -300 is -2 * 256 + 212.

// CHECK:       tosa.variable @wide.byte0 = dense<-44> : tensor<1xi8>
// CHECK-NEXT:  tosa.variable @wide.byte1 = dense<-2> : tensor<1xi8>
// CHECK-NEXT:  func @exchange(%[[X:[^:]+]]: tensor<1xi16>
// CHECK-DAG:     %[[HIGH:.+]] = tosa.variable_read @wide.byte1
// CHECK-DAG:     %[[LOW:.+]] = tosa.variable_read @wide.byte0
// CHECK-DAG:     %[[HIGH32:.+]] = tosa.cast %[[HIGH]] :
// CHECK-DAG:     %[[LOW32:.+]] = tosa.cast %[[LOW]] :
// CHECK-DAG:     %[[EIGHT:.+]] = "tosa.const"() <{values = dense<8> : tensor<1xi32>}>
// CHECK-DAG:     %[[MASK:.+]] = "tosa.const"() <{values = dense<255> : tensor<1xi32>}>
// CHECK-DAG:     %[[UPPER:.+]] = tosa.logical_left_shift %[[HIGH32]], %[[EIGHT]]
// CHECK-DAG:     %[[LOWER:.+]] = tosa.bitwise_and %[[LOW32]], %[[MASK]]
// CHECK:         %[[SUM:.+]] = tosa.add %[[UPPER]], %[[LOWER]]
// CHECK:         %[[OLD:.+]] = tosa.cast %[[SUM]] :
// CHECK:         %[[BYTE0:.+]] = tosa.cast %[[X]] :
// CHECK:         tosa.variable_write @wide.byte0, %[[BYTE0]]
// CHECK:         %[[SHIFTED:.+]] = tosa.arithmetic_right_shift %[[X]],
// CHECK:         %[[BYTE1:.+]] = tosa.cast %[[SHIFTED]] :
// CHECK:         tosa.variable_write @wide.byte1, %[[BYTE1]]
// CHECK:         return %[[OLD]]
!handle = tensor<!tf_type.resource>
!q = tensor<1x!quant.uniform<i16:f32, 0.5>>
func.func @exchange(%x: !q) -> !q {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %v = "tfl.var_handle"() {shared_name = "wide"} : () -> !handle
  %old = "tfl.read_variable"(%v) : (!handle) -> !q
  "tfl.assign_variable"(%v, %x) : (!handle, !q) -> ()
  return %old : !q
}
func.func private @init() {
  %v = "tfl.var_handle"() {shared_name = "wide"} : () -> !handle
  %start = "tfl.pseudo_qconst"() {qtype = !q, value = dense<-300> : tensor<1xi16>} : () -> !q
  "tfl.assign_variable"(%v, %start) : (!handle, !q) -> ()
  return
}

// -----

// Without an initializer a variable starts at zero, which for int8 is its
// zero point. Containers keep names apart, and no name is taken from a function.

// CHECK:       tosa.variable @[[FIRST:main_[0-9]+]] = dense<-56> : tensor<2xi8>
// CHECK-NEXT:  tosa.variable @[[SECOND:main_[0-9]+]] = dense<0> : tensor<i8>
// CHECK-NEXT:  func @main
// CHECK-NEXT:    %[[BYTES:.+]] = tosa.variable_read @[[FIRST]]
// CHECK-NEXT:    %[[BYTE:.+]] = tosa.variable_read @[[SECOND]]
// CHECK-NEXT:    %[[BOOL:.+]] = tosa.cast %[[BYTE]]
// CHECK-NEXT:    return %[[BYTES]], %[[BOOL]]
!handle = tensor<!tf_type.resource>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:-56>>
func.func @main() -> (!q, tensor<i1>) {
  %a = "tfl.var_handle"() {container = "a", shared_name = "main"} : () -> !handle
  %b = "tfl.var_handle"() {container = "b", shared_name = "main"} : () -> !handle
  %0 = "tfl.read_variable"(%a) : (!handle) -> !q
  %1 = "tfl.read_variable"(%b) : (!handle) -> tensor<i1>
  return %0, %1 : !q, tensor<i1>
}

// -----

// An initializer that computes runs in the first call.

// CHECK:       tosa.variable @init.due = dense<1> : tensor<1xi8>
// CHECK-LABEL: func @computed
// CHECK:         %[[FLAG:.+]] = tosa.variable_read @init.due
// CHECK-NEXT:    %[[DUE:.+]] = tosa.cast %[[FLAG]]
// CHECK-NEXT:    %[[SCALAR:.+]] = tosa.reshape %[[DUE]],
// CHECK-NEXT:    = tosa.cond_if %[[SCALAR]]
// CHECK-DAG:       %[[CLEAR:.+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-DAG:       tosa.variable_write @init.due, %[[CLEAR]]
// CHECK:           %[[START:.+]] = tosa.tanh
// CHECK-NEXT:      tosa.variable_write @v, %[[START]]
// CHECK:         %[[NOW:.+]] = tosa.variable_read @v
// CHECK-NEXT:    return %[[NOW]]
!handle = tensor<!tf_type.resource>
func.func @computed() -> tensor<2xf32> {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %now = "tfl.read_variable"(%v) : (!handle) -> tensor<2xf32>
  return %now : tensor<2xf32>
}
func.func private @init() {
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %x = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %start = "tfl.tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  "tfl.assign_variable"(%v, %start) : (!handle, tensor<2xf32>) -> ()
  return
}

// -----

// So does one that has to overwrite what was assigned before its call.

// CHECK-LABEL: func @late(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK:         tosa.variable_write @v, %[[X]]
// CHECK:         tosa.cond_if
// CHECK:           %[[START:.+]] = "tosa.const"() <{values = dense<5.000000e+00>
// CHECK:           tosa.variable_write @v, %[[START]]
!handle = tensor<!tf_type.resource>
func.func @late(%x: tensor<f32>) {
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  "tfl.assign_variable"(%v, %x) : (!handle, tensor<f32>) -> ()
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  return
}
func.func private @init() {
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %start = arith.constant dense<5.0> : tensor<f32>
  "tfl.assign_variable"(%v, %start) : (!handle, tensor<f32>) -> ()
  return
}

// -----

// A loop may work through variables alone.

// CHECK-LABEL: func @toggle
// CHECK:         tosa.while_loop
// CHECK-NEXT:      %[[BYTE:.+]] = tosa.variable_read @more
// CHECK-NEXT:      %[[MORE:.+]] = tosa.cast %[[BYTE]]
// CHECK-NEXT:      tosa.yield %[[MORE]]
// CHECK:           tosa.variable_write @more
!handle = tensor<!tf_type.resource>
func.func @toggle() {
  %v = "tfl.var_handle"() {shared_name = "more"} : () -> !handle
  %0 = "tfl.while"(%v) ({
  ^bb0(%h: !handle):
    %more = "tfl.read_variable"(%h) : (!handle) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%h: !handle):
    %no = arith.constant dense<false> : tensor<i1>
    "tfl.assign_variable"(%h, %no) : (!handle, tensor<i1>) -> ()
    "tfl.yield"(%h) : (!handle) -> ()
  }) : (!handle) -> !handle
  return
}

// -----

!handle = tensor<!tf_type.resource>
func.func @two_shapes(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{its variable holds both}}
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  // expected-error @below {{its variable holds both}}
  "tfl.assign_variable"(%v, %x) : (!handle, tensor<2xf32>) -> ()
  // expected-error @below {{its variable holds both}}
  "tfl.assign_variable"(%v, %y) : (!handle, tensor<3xf32>) -> ()
  return
}

// -----

!handle = tensor<!tf_type.resource>
func.func @dynamic(%x: tensor<?xf32>) {
  // expected-error @below {{TOSA needs one static shape for a variable}}
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  // expected-error @below {{TOSA needs one static shape for a variable}}
  "tfl.assign_variable"(%v, %x) : (!handle, tensor<?xf32>) -> ()
  return
}

// -----

func.func @unfit_initializers(%x: tensor<f32>) {
  // expected-error @below {{the function that it calls is not one block of this module}}
  "tfl.call_once"() {session_init_function = "missing"} : () -> ()
  // expected-error @below {{the function that it calls has arguments}}
  "tfl.call_once"() {session_init_function = "unfit_initializers"} : () -> ()
  return
}
func.func @recursive() {
  // expected-error @below {{the function that it calls has a call_once of its own}}
  "tfl.call_once"() {session_init_function = "recursive"} : () -> ()
  return
}
