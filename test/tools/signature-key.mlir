// RUN: tosa-translate --export-tflite %s -o %t.tflite
// RUN: tosa-run %t.tflite -O0 --entry=serving_default --print \
// RUN:   --input='dense<[-1, 2]> : tensor<2xi32>' | FileCheck %s

// CHECK: output0: 2xi32 = [1, -2]
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32>
    attributes {tf_saved_model.exported_names = ["serving_default"]} {
  %y = "tfl.neg"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}
