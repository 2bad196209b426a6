// The angles of an FFT are integers times 2^-4, in a loop that steps by 4. LLVM 22 would convert
// and scale them in one instruction, with the wrong power.
// RUN: tosa-run %s --triple=thumbv8.1m.main-none-eabihf --cpu=cortex-m55 --emit-object=%t.o
// RUN: llvm-objdump -d %t.o | FileCheck %s --implicit-check-not='vcvt{{.*}}#'
// CHECK: vcvt.f32.s32 q{{[0-7]}}, q{{[0-7]$}}

!half = tensor<1x1x9xf32>
func.func @main(%x: tensor<1x1x16xf32>) -> (!half, !half) {
  %real, %imaginary = tosa.rfft2d %x : (tensor<1x1x16xf32>) -> (!half, !half)
  return %real, %imaginary : !half, !half
}
