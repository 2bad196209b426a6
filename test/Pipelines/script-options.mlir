// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s --check-prefix=PLAIN --implicit-check-not=f32
// RUN: tosa-opt %s --tosa-strip-quant-types --tfl-to-tosa-pipeline | FileCheck %s --check-prefix=PLAIN --implicit-check-not=quant.
// RUN: tosa-opt %s --tfl-to-tosa-pipeline=dequantize-tfl-softmax -o %t.mlir
// RUN: %validate %t.mlir | FileCheck %s --check-prefix=FLOAT
// RUN: tosa-opt %s --pass-pipeline='builtin.module(tfl-to-tosa-pipeline{target-compilation-backend=true})' \
// RUN:   | FileCheck %s --check-prefix=BACKEND --implicit-check-not=tf. --implicit-check-not=tfl. --implicit-check-not=quant.
// RUN: not tosa-opt %s --tfl-to-tosa-pipeline='target-compilation-backend allow-unconverted disable-patterns=TFLSoftmax' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LEFT

// PLAIN: func @main{{.*}}
// PLAIN: tosa.table

// FLOAT: tosa.exp
// FLOAT: tosa.reduce_sum {{.*}}xf32>

// BACKEND: func @main(%{{.+}}: tensor<8xi8> {ml_program.identifier = "logits"
// BACKEND-SAME: -> (tensor<8xi8> {ml_program.identifier = "scores"

// LEFT: error: 'tfl.softmax' is not converted

!logits = tensor<8x!quant.uniform<i8:f32, 0.1>>
!scores = tensor<8x!quant.uniform<i8:f32, 0.00390625:-128>>

module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%x: !logits) -> !scores attributes {tf.entry_function = {inputs = "logits", outputs = "scores"}} {
    %y = "tfl.softmax"(%x) : (!logits) -> !scores
    return %y : !scores
  }
}
