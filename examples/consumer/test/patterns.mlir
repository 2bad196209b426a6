// RUN: tanh-compiler %s | FileCheck %s --implicit-check-not=tosa.sigmoid
// RUN: tanh-compiler %s --linalg | FileCheck %s --check-prefix=LINALG --implicit-check-not=tosa.

// CHECK-LABEL: func @swish
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK:       %[[HALF:.+]] = "tosa.const"() <{values = dense<5.000000e-01>
// CHECK:       %[[SCALED:.+]] = tosa.mul %[[X]], %[[HALF]]
// CHECK:       %[[TANH:.+]] = tosa.tanh %[[SCALED]]
// CHECK:       %[[HALVED:.+]] = tosa.mul %[[TANH]], %[[HALF]]
// CHECK:       %[[LOGISTIC:.+]] = tosa.add %[[HALVED]], %[[HALF]]
// CHECK:       %[[SWISH:.+]] = tosa.mul %[[X]], %[[LOGISTIC]]
// CHECK:       return %[[SWISH]]
// LINALG:      math.tanh
func.func @swish(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "Swish", custom_option = #tfl<const_bytes : "0x">} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// An input of 127 stands for 12.7, whose swish is 127 steps of 0.1 above -128.
// CHECK-LABEL: func @quantized_swish
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-DAG:   %[[TABLE:.+]] = "tosa.const"() <{values = dense<"0x8080{{.*}}FDFEFF">
// CHECK:       %[[SWISH:.+]] = tosa.table %[[X]], %[[TABLE]]
// CHECK:       return %[[SWISH]]
!x = tensor<4x!quant.uniform<i8:f32, 0.1>>
!y = tensor<4x!quant.uniform<i8:f32, 0.1:-128>>
func.func @quantized_swish(%x: !x) -> !y {
  %0 = "tfl.custom"(%x) {custom_code = "Swish", custom_option = #tfl<const_bytes : "0x">} : (!x) -> !y
  return %0 : !y
}

// CHECK-LABEL: func @logistic
// CHECK:       tosa.tanh
func.func @logistic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.logistic"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @quantized_logistic_keeps_its_table
// CHECK:       tosa.table
!in = tensor<4x!quant.uniform<i8:f32, 0.1>>
!out = tensor<4x!quant.uniform<i8:f32, 0.00390625:-128>>
func.func @quantized_logistic_keeps_its_table(%x: !in) -> !out {
  %0 = "tfl.logistic"(%x) : (!in) -> !out
  return %0 : !out
}
