// An op that stays in a branch or a loop may use values that TOSA cannot pass in.

// RUN: tosa-opt %s --tfl-to-tosa-pipeline=allow-unconverted | tosa-opt | FileCheck %s

// CHECK-LABEL: func @branch
// CHECK-SAME:  (%[[IF:[^:]+]]: {{[^,]+}}, %[[X:[^:]+]]: {{[^,]+}}, %[[Z:[^:]+]]:
// CHECK-DAG:   %[[COMPLEX:.+]] = builtin.unrealized_conversion_cast %[[Z]]
// CHECK-DAG:   %[[NONE:.+]] = "tfl.no_value"
// CHECK:       tosa.cond_if %[[IF]] (%[[INNER:[^ ]+]] = %[[X]]) :
// CHECK:       "tfl.custom"(%[[INNER]], %[[COMPLEX]], %[[NONE]])
func.func @branch(%if: tensor<i1>, %x: tensor<2xf32>, %z: tensor<2xcomplex<f32>>) -> tensor<2xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.if"(%if) ({
    %1 = "tfl.custom"(%x, %z, %none) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">} : (tensor<2xf32>, tensor<2xcomplex<f32>>, none) -> tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @loop
// CHECK-SAME:  (%[[GO:[^:]+]]: {{[^,]+}}, %[[EMPTY:[^:]+]]:
// CHECK:       tosa.while_loop (%{{[^ ]+}} = %[[GO]]) :
// CHECK:       "tfl.custom"(%[[EMPTY]])
func.func @loop(%go: tensor<i1>, %empty: tensor<0xf32>) -> tensor<i1> {
  %0 = "tfl.while"(%go) ({
  ^bb0(%again: tensor<i1>):
    "tfl.yield"(%again) : (tensor<i1>) -> ()
  }, {
  ^bb0(%again: tensor<i1>):
    %1 = "tfl.custom"(%empty) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">} : (tensor<0xf32>) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }) : (tensor<i1>) -> tensor<i1>
  return %0 : tensor<i1>
}
