// RUN: tosa-run %s | FileCheck %s --check-prefix=SUMMARY
// RUN: tosa-run %s --print > %t.first && tosa-run %s --print | diff - %t.first
// RUN: tosa-opt %s --emit-bytecode | tosa-run - --print | diff - %t.first
// SUMMARY: output0: 1x4x8xf32 min=-{{[0-9.]+}} max={{[0-9.]+}} mean=

// RUN: tosa-run %s --benchmark=3 | tail -n 1 | FileCheck %s --check-prefix=BENCHMARK
// BENCHMARK: {{^}}median_ms={{[0-9]+\.[0-9]+$}}

// RUN: tosa-run %s --profile | FileCheck %s --check-prefix=PROFILE
// RUN: tosa-run %s --profile -O0 | FileCheck %s --check-prefix=PLAIN
// PLAIN: batch_matmul_{{[0-9]+}} BATCH_MATMUL, operator 0
// PROFILE:      us share GMAC/s peak kernel source
// PROFILE-NEXT: {{[0-9.]+ +[0-9.]+% +[0-9.]+ +[0-9.]+%}} matmul_{{[0-9]+}} BATCH_MATMUL, operator 0{{.*}}product
// PROFILE-NEXT: outside kernels
// PROFILE-NEXT: 100.0% total
// PROFILE-NEXT: us share kernels operator
// PROFILE-NEXT: % 1 BATCH_MATMUL
// PROFILE-NEXT: peak of one core: {{[0-9.]+}} GMAC/s in f32, {{[0-9.]+}} in int8
// PROFILE-NEXT: arena_bytes=0

// RUN: tosa-run %s --entry=second --print | FileCheck %s --check-prefix=SECOND
// SECOND: output0: 1xi8 = [7]
// RUN: not tosa-run %s --entry=third 2>&1 | FileCheck %s --check-prefix=THIRD
// THIRD: error: there is no function 'third'; the public ones are: first, second
// RUN: not tosa-run %s --steps=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: --steps option: must be at least 1
// RUN: not tosa-run %s --input='dense<1.0> : tensor<1x4x3xf32>' 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: error: the function takes 2 input(s), but got 1

func.func @first(%a: tensor<1x4x3xf32>, %b: tensor<1x3x8xf32>) -> tensor<1x4x8xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x4x3xf32>, tensor<1x3x8xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<1x4x8xf32> loc(fused<"BATCH_MATMUL, operator 0">["product"])
  return %0 : tensor<1x4x8xf32>
}

func.func @second() -> tensor<1xi8> {
  %0 = "tosa.const"() {values = dense<7> : tensor<1xi8>} : () -> tensor<1xi8>
  return %0 : tensor<1xi8>
}
