// For these CPUs LLVM rounds to bf16 by a call, which the object must define itself.
// RUN: tosa-run %s --triple=x86_64-linux-gnu --cpu=skylake-avx512 --emit-object=%t.o
// RUN: llvm-nm --undefined-only %t.o | not grep bf
// RUN: tosa-run %s --triple=aarch64-linux-gnu --cpu=cortex-a53 --emit-object=%t.o
// RUN: llvm-nm --undefined-only %t.o | not grep bf
// RUN: tosa-run %s --triple=wasm32 --emit-object=%t.o
// RUN: llvm-nm --undefined-only %t.o | not grep bf

// Two ties, which go to even, a number above a tie, and a NaN with only its last bit.
// RUN: tosa-run %s --cpu=generic --print \
// RUN:   --input='dense<[257.0, 259.0, 257.5, 0x7F800001]> : tensor<4xf32>' | FileCheck %s
// CHECK: {{2.?56}}{{.*}}, {{2.?60}}{{.*}}, {{2.?58}}{{.*}}, {{0x7F|nan}}

func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.cast %x : (tensor<4xf32>) -> tensor<4xbf16>
  %1 = tosa.floor %0 : (tensor<4xbf16>) -> tensor<4xbf16>
  %2 = tosa.cast %1 : (tensor<4xbf16>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}
