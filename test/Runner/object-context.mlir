// RUN: rm -rf %t && mkdir %t
// DEFINE: %{link} = clang -I%t %S/Inputs/contexts.c %t/sums.o -pthread -Wl,--gc-sections -o %t/program
// RUN: tosa-run %s -O0 --emit-object=%t/sums.o
// RUN: %{link} -DUSES_RUN && %t/program
// RUN: tosa-run %s --emit-object=%t/sums.o
// RUN: %{link} -DUSES_RUN && %t/program
// RUN: llvm-nm %t/program | grep 'b sums.context'

// The static context goes with sums_run, and the object has no other mutable memory.
// RUN: %{link} && %t/program
// RUN: llvm-nm %t/program | not grep -i '[bd] sums'
// RUN: llvm-readelf --sections --wide %t/sums.o | FileCheck %s --implicit-check-not=' WA '
// CHECK-DAG: .rodata.sums_weights PROGBITS {{.*}} A 0 0 64
// CHECK-DAG: .bss.sums.context {{.*}} WA {{.*}}
// CHECK-DAG: .bss.sums.is_started {{.*}} WA {{.*}}
// CHECK-DAG: .bss.sums.is_busy {{.*}} WA {{.*}}

tosa.variable @total = dense<[[1.0, 2.0, 3.0, 4.0]]> : tensor<1x4xf32>
func.func @main(%x: tensor<256x4xf32>) -> tensor<1x4xf32> {
  %sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<256x4xf32>) -> tensor<1x4xf32>
  %old = tosa.variable_read @total : tensor<1x4xf32>
  %new = tosa.add %old, %sum : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
  tosa.variable_write @total, %new : tensor<1x4xf32>
  return %new : tensor<1x4xf32>
}
