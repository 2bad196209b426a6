// Stock mlir-opt cannot load a plugin that needs a sanitizer's runtime.
// UNSUPPORTED: sanitizers

// RUN: mlir-opt --load-dialect-plugin=%build/lib/TosaOptPlugin.so --load-pass-plugin=%build/lib/TosaOptPlugin.so \
// RUN:   --pass-pipeline='builtin.module(tosa-lower-to-linalg)' %s | FileCheck %s

// MLIR's own parser drops an enum that is a string, which must not crash a pass.
// RUN: sed 's/= tosa.exp %%0/= tosa.reduce_max %%0 {axis = 0 : i32, nan_mode = "IGNORE"}/; s/4xf32/1xf32/g' %s \
// RUN:   | not mlir-opt --load-dialect-plugin=%build/lib/TosaOptPlugin.so --load-pass-plugin=%build/lib/TosaOptPlugin.so \
// RUN:     --pass-pipeline='builtin.module(tosa-lower-to-linalg)' 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: its nan_mode is not the keyword PROPAGATE or IGNORE

// CHECK-LABEL: func @main
// CHECK:       %[[ABS:.+]] = "tfl.abs"
// CHECK:       linalg.generic {{.+}} ins(%[[ABS]] :
// CHECK:         math.exp
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.exp %0 : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
