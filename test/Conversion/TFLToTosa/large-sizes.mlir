// A few lines may name huge tensors. Their conversion holds no such data.
// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s

!q = !quant.uniform<u8:f32, 0.5:3>

// CHECK-LABEL: func @dequantized_splat
// CHECK:       %[[C:.+]] = "tosa.const"{{.*}} dense<7> : tensor<100000x1000000xi8>
// CHECK:       %[[SIGNED:.+]] = tosa.rescale %[[C]],
// CHECK:       tosa.cast %[[SIGNED]]
func.func @dequantized_splat() -> tensor<100000x1000000xf32> {
  %c = "tfl.pseudo_qconst"() {qtype = tensor<100000x1000000x!q>,
      value = dense<7> : tensor<100000x1000000xui8>} : () -> tensor<100000x1000000x!q>
  %0 = "tfl.dequantize"(%c) : (tensor<100000x1000000x!q>) -> tensor<100000x1000000xf32>
  return %0 : tensor<100000x1000000xf32>
}

// The 2,000,000,000 places are sums of 30,518 starts and 65,536 offsets.
// CHECK-LABEL: func @deep_one_hot
// CHECK:       %[[STARTS:.+]] = tosa.mul {{.*}} -> tensor<30518x1xi32>
// CHECK:       tosa.add %[[STARTS]], {{.*}} -> tensor<30518x65536xi32>
func.func @deep_one_hot(%i: tensor<i32>, %on: tensor<f32>, %off: tensor<f32>) -> tensor<*xf32> {
  %depth = arith.constant dense<2000000000> : tensor<i32>
  %0 = "tfl.one_hot"(%i, %depth, %on, %off)
      : (tensor<i32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
