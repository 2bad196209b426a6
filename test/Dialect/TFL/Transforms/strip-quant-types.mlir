// RUN: tosa-opt %s --tosa-strip-quant-types | FileCheck %s
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-strip-quant-types))' | FileCheck %s

!u8 = tensor<2x!quant.uniform<u8:f32, 0.5:3>>
!rows = tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>

// CHECK-LABEL: func @tosa
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<2xi8> {tosa_opt.element_type = ui8, tosa_opt.scales = array<f32: 5.000000e-01>, tosa_opt.zero_points = array<i64: 3>})
// CHECK-SAME:  tensor<2xi8> {tosa_opt.quantized_dimension = 0 : i32, tosa_opt.scales = array<f32: 5.000000e-01, 2.500000e-01>, tosa_opt.zero_points = array<i64: 0, 0>})
// CHECK-NEXT:  %[[C:.+]] = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
// CHECK-NEXT:  %[[Y:.+]] = tosa.reverse %[[X]] {{.*}} -> tensor<2xi8>
// CHECK-NEXT:  return %[[Y]], %[[C]]
func.func @tosa(%x: !u8) -> (!u8, !rows) {
  %c = "tosa.const"() {values = dense<[1, 2]> : tensor<2xi8>} : () -> !rows
  %stored = quant.scast %x : !u8 to tensor<2xi8>
  %reversed = tosa.reverse %stored {axis = 0 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  %y = builtin.unrealized_conversion_cast %reversed : tensor<2xi8> to !u8
  return %y, %c : !u8, !rows
}

// CHECK-LABEL: func @mixed
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<2xi8>
// CHECK-NEXT:  %[[IN:.+]] = quant.scast %[[X]]
// CHECK-NEXT:  %[[TANH:.+]] = "tfl.tanh"(%[[IN]]) : (tensor<2x!quant.uniform<u8
// CHECK-NEXT:  %[[OUT:.+]] = quant.scast %[[TANH]]
// CHECK-NEXT:  %[[Y:.+]]:2 = call @tosa(%[[OUT]]) : (tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>)
// CHECK-NEXT:  return %[[Y]]#0
func.func @mixed(%x: !u8) -> !u8 {
  %tanh = "tfl.tanh"(%x) : (!u8) -> !u8
  %y:2 = call @tosa(%tanh) : (!u8) -> (!u8, !rows)
  return %y#0 : !u8
}

// CHECK-LABEL: func private @declared(tensor<2xi8>
func.func private @declared(!u8)
