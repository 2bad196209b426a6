// RUN: tosa-run %s --print --input='dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>' \
// RUN:   --input='dense<[0.1, 0x7F800000]> : tensor<2xf32>' \
// RUN:   --input='dense<true> : tensor<i1>' | FileCheck %s --match-full-lines

// CHECK:      output0: 2x2xi8 = {{\[}}[1, 2], [3, -4]]
// CHECK-NEXT: output1: 2x2xui8 = {{\[}}[1, 2], [3, 252]]
// CHECK-NEXT: output2: 2xf32 = [0.2, inf]
// CHECK-NEXT: output3: i1 = false
// CHECK-NEXT: output4: complex<f32> = (0.1, inf)
func.func @main(%a: tensor<2x2xi8>, %b: tensor<2xf32>, %c: tensor<i1>)
    -> (tensor<2x2xi8>, tensor<2x2xi8> {tosa_opt.element_type = ui8},
        tensor<2xf32>, tensor<i1>,
        tensor<2xf32> {tosa_opt.element_type = complex<f32>}) {
  %sum = tosa.add %b, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %not = tosa.logical_not %c : (tensor<i1>) -> tensor<i1>
  return %a, %a, %sum, %not, %b : tensor<2x2xi8>, tensor<2x2xi8>, tensor<2xf32>,
      tensor<i1>, tensor<2xf32>
}
