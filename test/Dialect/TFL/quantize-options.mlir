// RUN: tosa-opt %s --tfl-quantize='unsigned mean-values=127.5 std-dev-values=2 default-range=0,510' | FileCheck %s --check-prefix=U8
// RUN: tosa-opt %s --tfl-quantize='input-type=f32 output-type=u8 default-range=0,510' | FileCheck %s --check-prefix=MIXED
// RUN: tosa-opt %s --tfl-quantize-weights=min-elements=4 | FileCheck %s --check-prefix=WEIGHTS
// RUN: tosa-opt %s --tfl-quantize-weights | FileCheck %s --check-prefix=SMALL
// RUN: tosa-opt %s --tfl-quantize-weights=float16 | FileCheck %s --check-prefix=F16

// U8:      (%[[X:[^:]+]]: tensor<1x2x!quant.uniform<u8:f32, 5.0{{0*}}e-01:128>>
// U8:      %[[W:.+]] = "tfl.pseudo_qconst"{{.*}}<u8:f32, 2.0{{0*}}e+00:128>>, value = dense<{{\[}}[-1, -127], [0, -96]]>
// U8:      "tfl.fully_connected"(%[[X]], %[[W]], {{.*}} -> tensor<1x2x!quant.uniform<u8:f32, 2.0{{0*}}e+00>>

// MIXED:   (%[[X:[^:]+]]: tensor<1x2xf32>
// MIXED:   %[[IN:.+]] = "tfl.quantize"(%[[X]]) {{.*}}<i8:f32, 2.0{{0*}}e+00:-128>>
// MIXED:   %[[Y:.+]] = "tfl.fully_connected"(%[[IN]],
// MIXED:   %[[OUT:.+]] = "tfl.quantize"(%[[Y]]) {{.*}} -> tensor<1x2x!quant.uniform<u8:f32, 2.0{{0*}}e+00>>
// MIXED:   return %[[OUT]]

// WEIGHTS-DAG: %[[W:.+]] = "tfl.pseudo_qconst"{{.*}}<i8:f32:0, {2.0{{0*}}e+00,2.01{{[0-9]+}}}>>, value = dense<{{\[}}[127, 1], [-127, 32]]>
// WEIGHTS-DAG: %[[TABLE:.+]] = "tfl.pseudo_qconst"{{.*}}<i8:f32, 2.01{{[0-9]+}}>>
// WEIGHTS:     "tfl.fully_connected"(%{{.*}}, %[[W]], %{{.*}}) <{asymmetric_quantize_inputs = true
// WEIGHTS:     %[[ROW:.+]] = "tfl.gather"(%[[TABLE]],
// WEIGHTS:     "tfl.dequantize"(%[[ROW]])

// SMALL-NOT: !quant

// F16:     %[[HALF:.+]] = "tfl.pseudo_const"{{.*}} : tensor<2x2xf16>
// F16:     %[[W:.+]] = "tfl.dequantize"(%[[HALF]])
// F16:     %[[B:.+]] = arith.constant dense<[1.0{{0*}}e+05, 0.0{{0*}}e+00]> : tensor<2xf32>
// F16:     "tfl.fully_connected"(%{{.*}}, %[[W]], %[[B]])
func.func @main(%x: tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<2xf32>) {
  %w = arith.constant dense<[[254.0, 2.0], [-256.0, 64.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0e5, 0.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %index = arith.constant dense<1> : tensor<i32>
  %row = "tfl.gather"(%w, %index) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xf32>
  return %y, %row : tensor<1x2xf32>, tensor<2xf32>
}
