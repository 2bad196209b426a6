// RUN: tosa-opt %s --tosa-warn-past-level --verify-diagnostics -o /dev/null
// RUN: grep -v // %s | tosa-opt --tfl-to-tosa-pipeline=level-warnings=false -o /dev/null 2>&1 | count 0

// EXAMPLE: --tosa-warn-past-level
// expected-warning @+1 {{TOSA's level 8K does not allow a tensor of rank 7 or more}}
func.func @rank(%x: tensor<1x1x1x1x1x1x2xf32>) -> tensor<1x1x1x1x1x1x2xf32> {
  %0 = tosa.abs %x : (tensor<1x1x1x1x1x1x2xf32>) -> tensor<1x1x1x1x1x1x2xf32>
  return %0 : tensor<1x1x1x1x1x1x2xf32>
}

// expected-warning @+1 {{a tensor of dynamic shape}}
func.func @dynamic(%x: tensor<?x1x9000x1xf32>) -> tensor<?x1x1x1xf32> {
  // expected-warning @+1 {{a window, stride or padding past 8,192}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 9000>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<?x1x9000x1xf32>) -> tensor<?x1x1x1xf32>
  return %0 : tensor<?x1x1x1xf32>
}

func.func @large(%x: tensor<32768x1xf32>, %y: tensor<1x16384xf32>) -> tensor<32768x16384xf32> {
  // expected-warning @+1 {{a tensor of 2 GiB or more}}
  %0 = tosa.add %x, %y : (tensor<32768x1xf32>, tensor<1x16384xf32>) -> tensor<32768x16384xf32>
  return %0 : tensor<32768x16384xf32>
}
