// A recurrent op that is left keeps its state, and gets no variable.

// RUN: tosa-opt %s --tfl-to-tosa-pipeline='allow-unconverted disable-patterns=TFLRNN' | FileCheck %s
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-legalize-tfl))' | FileCheck %s

// CHECK-NOT:   tosa.variable
// CHECK-LABEL: func @main
// CHECK:       %[[STATE:.+]] = "tfl.pseudo_const"() {{.+}} {tfl.is_variable}
// CHECK:       "tfl.rnn"({{.+}}, %[[STATE]])

// RUN: tosa-opt %s --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-legalize-tfl{allow-unconverted=false}))'
!m = tensor<1x1xf32>
func.func @main(%x: !m, %b: tensor<1xf32>) -> !m {
  %h = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !m} : () -> !m
  // expected-error @below {{its state needs a variable of the module}}
  %0 = "tfl.rnn"(%x, %x, %x, %b, %h) {fused_activation_function = "NONE"} : (!m, !m, !m, tensor<1xf32>, !m) -> !m
  return %0 : !m
}
