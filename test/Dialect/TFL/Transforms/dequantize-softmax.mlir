// RUN: tosa-opt %s --tosa-dequantize-tfl-softmax | FileCheck %s
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-dequantize-tfl-softmax))' | FileCheck %s

// CHECK-LABEL: func @quantized
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-NEXT:  %[[REAL:.+]] = "tfl.dequantize"(%[[X]]) {{.*}} -> tensor<?x8xf32>
// CHECK-NEXT:  %[[SOFTMAX:.+]] = "tfl.softmax"(%[[REAL]]) <{beta = 2.0{{.*}} -> tensor<*xf32>
// CHECK-NEXT:  %[[Y:.+]] = "tfl.quantize"(%[[SOFTMAX]])
// CHECK-NEXT:  return %[[Y]]
func.func @quantized(%x: tensor<?x8x!quant.uniform<i8:f32, 0.1>>) -> tensor<*x!quant.uniform<i8:f32, 0.00390625:-128>> {
  %y = "tfl.softmax"(%x) {beta = 2.0 : f32} : (tensor<?x8x!quant.uniform<i8:f32, 0.1>>) -> tensor<*x!quant.uniform<i8:f32, 0.00390625:-128>>
  return %y : tensor<*x!quant.uniform<i8:f32, 0.00390625:-128>>
}

// CHECK-LABEL: func @float
// CHECK-NEXT:  %[[Y:.+]] = "tfl.softmax"
// CHECK-NEXT:  return %[[Y]]
func.func @float(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = "tfl.softmax"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
