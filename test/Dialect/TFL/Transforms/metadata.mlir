// RUN: split-file %s %t
// RUN: tosa-opt %t/model.mlir --tosa-tflite-convert-function-metadata | FileCheck %s --check-prefix=NAMES
// RUN: tosa-opt %t/model.mlir --tosa-tflite-strip-function-metadata | FileCheck %s --check-prefix=FUNCTION
// RUN: tosa-opt %t/model.mlir --tosa-tflite-strip-module-metadata | FileCheck %s --check-prefix=MODULE
// RUN: tosa-opt %t/model.mlir --tflite-retain-call-once-funcs --symbol-dce | FileCheck %s --check-prefix=RETAIN
// RUN: tosa-opt %t/model.mlir --pass-pipeline='builtin.module(tflite-retain-call-once-funcs,symbol-dce,tosa-tflite-strip-module-metadata, \
// RUN:   func.func(tosa-tflite-convert-function-metadata,tosa-tflite-strip-function-metadata))' \
// RUN:   | FileCheck %s --check-prefixes=NAMES,RETAIN --implicit-check-not='tf.' --implicit-check-not=tfl.schema
// RUN: tosa-opt %t/miscounted.mlir --tosa-tflite-convert-function-metadata --verify-diagnostics
// RUN: tosa-opt %t/left.mlir --split-input-file --tosa-tflite-verify-fully-converted --verify-diagnostics

// NAMES:      func @main(%{{[^:]+}}: tensor<f32> {ml_program.identifier = "a"
// NAMES-SAME: %{{[^:]+}}: tensor<f32> {ml_program.identifier = "b:0"})
// NAMES-SAME: -> (tensor<f32> {ml_program.identifier = "x,y",

// FUNCTION: module attributes {mine.kept, tf.versions = {}, tfl.schema_version = 3 : i32}
// FUNCTION: func @main(%{{[^:]+}}: tensor<f32>, %{{[^:]+}}: tensor<f32>) -> (tensor<f32> {tosa_opt.name = "x,y"}) attributes {mine.kept} {

// MODULE: module attributes {mine.kept} {
// MODULE: tf.entry_function

// RETAIN: "tfl.call_once"() <{session_init_function = "init"}> {session_init_function_symbol = @init}
// RETAIN: func private @init

//--- model.mlir
module attributes {mine.kept, tf.versions = {}, tfl.schema_version = 3 : i32} {
  func.func @main(%a: tensor<f32> {tf.device = "cpu"}, %b: tensor<f32>) -> (tensor<f32> {tfl.note, tosa_opt.name = "x,y"})
      attributes {mine.kept, tf.entry_function = {inputs = "a, b:0", outputs = "x,y"}} {
    "tfl.call_once"() {session_init_function = "init"} : () -> ()
    return %a : tensor<f32>
  }
  func.func private @init() {
    return
  }
}

//--- miscounted.mlir
// expected-error @+1 {{tf.entry_function names 2 inputs, but the function has 1}}
func.func @main(%a: tensor<f32>) attributes {tf.entry_function = {inputs = "a,b"}} {
  return
}

//--- left.mlir
func.func @two_left(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{'tfl.neg' is not converted}}
  %neg = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %abs = tosa.abs %neg : (tensor<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{'tfl.unknown' is not converted}}
  %y = "tfl.unknown"(%abs) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @none_left(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
