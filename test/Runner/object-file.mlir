// RUN: rm -rf %t && mkdir %t
// RUN: tosa-run %s --emit-object=%t/checked.o
// RUN: clang -std=c99 -Wall -Werror -I%t %S/Inputs/checked.c %t/checked.o -lm -o %t/program
// RUN: %t/program | FileCheck %s
// RUN: llvm-nm --extern-only --defined-only %t/checked.o | FileCheck %s --check-prefix=SYMBOLS

// The variable keeps its value, and the operator's name stays text.
// CHECK:      1 -2 2.5 success
// CHECK-NEXT: 1 -2 4.5 success
// CHECK-NEXT: DIV \22??/{{.*}}integer division by zero
// SYMBOLS-NOT: {{.}}
// SYMBOLS:      {{^.*}} T checked_init
// SYMBOLS-NEXT: {{^.*}} T checked_run
// SYMBOLS-NEXT: {{^.*}} T checked_run_in
// SYMBOLS-NEXT: {{^.*}} T checked_run_with
// SYMBOLS-NOT: {{.}}

// RUN: not tosa-run %s --emit-object=%t/x.o --threads=2 2>&1 | FileCheck %s --check-prefix=THREADS
// THREADS: error: --threads does not go with --emit-object
// RUN: not tosa-run %s --emit-object=%t/x.o --triple=i386 2>&1 | FileCheck %s --check-prefix=TRIPLE
// TRIPLE: error: 'i386' is not a 64-bit little-endian target
// RUN: not tosa-run %s --triple=wasm64 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: error: this machine cannot run code for wasm64
// RUN: mkdir %t/x.h
// RUN: not tosa-run %s --emit-object=%t/x.o 2>&1 | FileCheck %s --check-prefix=BLOCKED
// BLOCKED: x.h': it exists, and is not a file
// RUN: ls %t | FileCheck %s --check-prefix=NONE --implicit-check-not=x.o
// NONE: x.h

tosa.variable @total = dense<0.5> : tensor<1xf32>
func.func @main(%bytes: tensor<2xi8> {tosa_opt.element_type = ui8, tosa_opt.name = "two\0Alines"},
                %divisors: tensor<2xi32>) -> (tensor<2xi32>, tensor<1xf32>) {
  %words = tosa.cast %bytes : (tensor<2xi8>) -> tensor<2xi32>
  %quotients = tosa.intdiv %words, %divisors : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc(fused<"DIV \"??/">["q"])
  %two = "tosa.const"() {values = dense<2.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %old = tosa.variable_read @total : tensor<1xf32>
  %new = tosa.add %old, %two : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  tosa.variable_write @total, %new : tensor<1xf32>
  return %quotients, %new : tensor<2xi32>, tensor<1xf32>
}
