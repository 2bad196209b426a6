// The lowest value over -1 does not fit in its type, and wraps.

// RUN: tosa-run %s --print \
// RUN:   --input='dense<[-128, -127]> : tensor<2xi8>' --input='dense<-1> : tensor<2xi8>' \
// RUN:   --input='dense<[-32768, -32767]> : tensor<2xi16>' --input='dense<-1> : tensor<2xi16>' \
// RUN:   | FileCheck %s

// CHECK:      output0: 2xi8 = [-128, 127]
// CHECK-NEXT: output1: 2xi16 = [-32768, 32767]
func.func @main(%a: tensor<2xi8>, %b: tensor<2xi8>, %c: tensor<2xi16>, %d: tensor<2xi16>)
    -> (tensor<2xi8>, tensor<2xi16>) {
  %0 = "tfl.floor_div"(%a, %b) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %1 = "tfl.floor_div"(%c, %d) : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %0, %1 : tensor<2xi8>, tensor<2xi16>
}
