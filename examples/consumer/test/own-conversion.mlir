// RUN: own-conversion %s | FileCheck %s --implicit-check-not=tfl. --implicit-check-not=unrealized

// The layer has no bias, and keeps a state.
// CHECK:       tosa.variable @[[STATE:[a-z0-9]+]]
// CHECK-LABEL: func @main
// CHECK:       tosa.variable_read @[[STATE]]
// CHECK:       tosa.variable_write @[[STATE]]
!m = tensor<1x2xf32>
!w = tensor<2x2xf32>
!state = tensor<1x4xf32>
func.func @main(%x: !m, %w: !w) -> !m {
  %none = "tfl.no_value"() {value} : () -> none
  %state = "tfl.pseudo_const"() {tfl.is_variable, value = dense<0.0> : !state} : () -> !state
  %0 = "tfl.svdf"(%x, %w, %w, %none, %state) : (!m, !w, !w, none, !state) -> !m
  return %0 : !m
}
