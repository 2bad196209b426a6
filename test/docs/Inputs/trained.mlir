func.func @main(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -4.0 : f32, max = 4.0 : f32} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %1 = "tf.Softmax"(%0) : (tensor<1x4xf32>) -> tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}
