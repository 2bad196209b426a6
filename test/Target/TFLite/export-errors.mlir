// RUN: echo kept > %t
// RUN: not tosa-translate --export-tflite %s -o %t 2>&1 | FileCheck %s
// RUN: grep kept %t

!high = tensor<1x1x1x1x1x1x2xf32>
func.func @main(%f64: tensor<2xf64>, %x: tensor<2xf32>, %y: tensor<1xf32>,
                %i: tensor<2x2xi32>, %high: !high, %order: tensor<7xi32>) {
  // CHECK: [[@LINE+1]]:{{.*}} 'tfl.add' op has no kernel in LiteRT for f64
  %0 = tfl.add %f64, %f64 : tensor<2xf64>
  // CHECK: 'tfl.stablehlo_cbrt' op has no kernel in LiteRT
  %1 = "tfl.stablehlo_cbrt"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: 'tfl.atan2' op has no kernel in LiteRT for broadcasting in rank 1
  %2 = "tfl.atan2"(%x, %y) : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  // CHECK: 'tfl.transpose' op has no kernel in LiteRT for a rank above 6
  %3 = "tfl.transpose"(%high, %order) : (!high, tensor<7xi32>) -> !high
  // CHECK: 'tfl.fully_connected' op has no kernel in LiteRT for f32 with weights of i32
  %4 = "tfl.fully_connected"(%x, %i, %x) : (tensor<2xf32>, tensor<2x2xi32>, tensor<2xf32>) -> tensor<1x2xf32>
  // CHECK: 'tfl.cast' op cannot be written: a .tflite file has no type like tensor<2xi7>
  %5 = "tfl.cast"(%x) : (tensor<2xf32>) -> tensor<2xi7>
  // CHECK: 'tf.Erf' op is a TensorFlow op; --convert-to-tflite takes those
  %6 = "tf.Erf"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: 'tfl.builtin_999' op has no definition here
  %7 = "tfl.builtin_999"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: 'tosa.abs' op cannot become TFLite again
  %8 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: 'tfl.pseudo_const' op has no data to write
  %9 = "tfl.pseudo_const"() <{value = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  // CHECK: 'arith.constant' op takes the splat constants past the limit of 512 MiB
  %10 = arith.constant dense<0.0> : tensor<100000x100000xf32>
  // CHECK: 'tfl.call_once' op must name a function with no arguments and no results
  "tfl.call_once"() <{session_init_function = "main"}> : () -> ()
  return
}
