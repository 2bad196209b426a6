// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tf-to-tfl-pipeline | FileCheck %s

// CHECK-NOT:   global_tensor
// CHECK-NOT:   func @init
// CHECK-LABEL: func @serve
// CHECK-SAME:  (%[[IDS:[^:]+]]: tensor<2xi32> {{[^,]*}}) ->
// CHECK-SAME:  tf.entry_function = {inputs = "ids", outputs = "y"}
// CHECK-DAG:   %[[TABLE:.+]] = "tfl.pseudo_const"{{.*}}dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]>
// CHECK-DAG:   %[[SCALE:.+]] = "tfl.pseudo_const"{{.*}}dense<5.000000e+00>
// CHECK-DAG:   %[[SHIFT:.+]] = "tfl.pseudo_const"{{.*}}dense<7.000000e+00>
// CHECK-DAG:   %[[ROWS:.+]] = "tfl.gather"(%[[TABLE]], %[[IDS]])
// CHECK-DAG:   %[[SCALED:.+]] = tfl.mul(%[[ROWS]], %[[SCALE]])
// CHECK:       %[[Y:.+]] = tfl.add(%[[SCALED]], %[[SHIFT]])
// CHECK:       return %[[Y]]
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "table", type = tensor<3xf32>, value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>}> : () -> ()
  "tf_saved_model.global_tensor"() {sym_name = "scale", type = tensor<f32>, value = dense<5.0> : tensor<f32>} : () -> ()
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  func.func @init() attributes {tf_saved_model.initializer_type = "restore_op"} {
    %handle = "tf.VarHandleOp"() {shared_name = "shift"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %value = "tf.Const"() {value = dense<7.0> : tensor<f32>} : () -> tensor<f32>
    "tf.AssignVariableOp"(%handle, %value) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return
  }
  func.func @serve(%ids: tensor<2xi32> {tf_saved_model.index_path = ["ids"]},
                   %table: tensor<!tf_type.resource<tensor<3xf32>>> {tf_saved_model.bound_input = @table},
                   %scale: tensor<f32> {tf_saved_model.bound_input = @scale})
      -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]}) attributes {tf_saved_model.exported_names = ["serve"]} {
    %any = "tf.Cast"(%table) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> tensor<!tf_type.resource>
    %0 = "tf.StatefulPartitionedCall"(%any, %ids) <{f = @look_up}> : (tensor<!tf_type.resource>, tensor<2xi32>) -> tensor<2xf32>
    %1 = "tf.Mul"(%0, %scale) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %handle = "tf.VarHandleOp"() {shared_name = "shift"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %shift = "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<*xf32>
    %2 = "tf.AddV2"(%1, %shift) : (tensor<2xf32>, tensor<*xf32>) -> tensor<2xf32>
    return %2 : tensor<2xf32>
  }
  func.func private @look_up(%table: tensor<*x!tf_type.resource>, %ids: tensor<2xi32>) -> tensor<2xf32> {
    %0 = "tf.ResourceGather"(%table, %ids) : (tensor<*x!tf_type.resource>, tensor<2xi32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// A variable that changes is state.
// CHECK-LABEL: func @count
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK:       "tfl.call_once"() <{session_init_function = "initialize_variables"}>
// CHECK:       %[[OLD:.+]] = "tfl.read_variable"
// CHECK:       %[[NEW:.+]] = tfl.add %[[OLD]], %[[X]]
// CHECK:       "tfl.assign_variable"(%{{.+}}, %[[NEW]])
// CHECK:       func private @initialize_variables
// CHECK-DAG:   %[[HANDLE:.+]] = "tfl.var_handle"{{.*}}shared_name = "total"
// CHECK-DAG:   %[[FIRST:.+]] = "tfl.pseudo_const"{{.*}}dense<3.000000e+00>
// CHECK:       "tfl.assign_variable"(%[[HANDLE]], %[[FIRST]])
"tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", value = dense<3.0> : tensor<2xf32>} : () -> ()
func.func @count(%x: tensor<2xf32>, %total: tensor<!tf_type.resource> {tf_saved_model.bound_input = @total}) -> tensor<2xf32> {
  "tf.AssignAddVariableOp"(%total, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %0 = "tf.ReadVariableOp"(%total) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func @set_then_read
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT:  return %[[X]]
func.func @set_then_read(%x: tensor<2xf32>) -> tensor<*xf32> {
  %handle = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource>
  "tf.AssignVariableOp"(%handle, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %0 = "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// One error serves for all of the weights, and for the ops that need their shapes.
func.func @not_frozen(%x: tensor<1x2xf32>, %a: tensor<*x!tf_type.resource>, %b: tensor<*x!tf_type.resource>) -> tensor<*xf32> {
  // expected-error @+1 {{(node 'dense/kernel') to TFL: it uses a variable whose value is not in this file; freeze the model by exporting it with utils/export-tf}}
  %w = "tf.ReadVariableOp"(%a) {name = "dense/kernel"} : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
  %bias = "tf.ReadVariableOp"(%b) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<*xf32>) -> tensor<*xf32>
  %1 = "tf.BiasAdd"(%0, %bias) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

// State must not silently start at zero.
func.func @no_first_value(%x: tensor<2xf32>) {
  // expected-error @+1 {{whose value is not in this file}}
  %handle = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource>
  "tf.AssignSubVariableOp"(%handle, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  return
}
