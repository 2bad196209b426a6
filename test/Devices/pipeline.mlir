// DEFINE: %{validate} = --tosa-validate=strict-op-spec-alignment -o /dev/null
// RUN: split-file %s %t
// RUN: cd %t
// RUN: tosa-opt bytes.mlir --tfl-to-tosa-pipeline=target=tosa-fp -o fp.mlir
// RUN: FileCheck %s --check-prefix=FP --input-file=fp.mlir
// RUN: mlir-opt fp.mlir --tosa-attach-target=profiles=pro_fp %{validate}
// RUN: tosa-opt floats.mlir --tfl-to-tosa-pipeline=target=tosa-fp \
// RUN:   | mlir-opt --tosa-attach-target=profiles=pro_fp %{validate}
// RUN: tosa-opt bytes.mlir --tfl-to-tosa-pipeline=target=tosa-int | FileCheck %s --check-prefix=INT
// RUN: tosa-opt bytes.mlir --tfl-to-tosa-pipeline=target=plain.json \
// RUN:   | mlir-opt --tosa-attach-target=profiles=pro_int %{validate}
// RUN: not tosa-opt floats.mlir --tfl-to-tosa-pipeline=target=tosa-int 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: tosa-opt floats.mlir --tfl-to-tosa-pipeline='target=tosa-int allow-unconverted' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ALLOWED
// RUN: not tosa-opt loop.mlir --tfl-to-tosa-pipeline=target=plain.json 2>&1 | FileCheck %s --check-prefix=LOOP
// RUN: tosa-opt counter.mlir --tfl-to-tosa-pipeline=target=tosa-fp | FileCheck %s --check-prefix=COUNTER
// RUN: not tosa-opt constant.mlir --tfl-to-tosa-pipeline=target=tosa-int 2>&1 | FileCheck %s --check-prefix=CONSTANT

// FP-NOT: tosa.target_env
// FP: func @main(%[[X:[^:]+]]: tensor<1x4xi8> {{.*}}element_type = ui8
// FP: tosa.cast %[[X]] : (tensor<1x4xi8>) -> tensor<1x4xf32>
// FP: tosa.mul
// FP: tosa.cast %{{.+}} -> tensor<4xi8>
// FP: %[[R:.+]] = tosa.cast %{{.+}} -> tensor<4xi8>
// FP-NEXT: return %[[R]]

// INT: DOUBLE_ROUND

// REFUSED: error: target 'tosa-int' cannot run CAST
// REFUSED: error: target 'tosa-int' cannot run ATAN2
// ALLOWED: warning: target 'tosa-int' cannot run ATAN2
// ALLOWED: tosa.table

// COUNTER: func @main(%[[X:[^:]+]]:
// COUNTER-DAG: %[[LIMIT:.+]] = "tosa.const"{{.*}}dense<1.000000e+01>
// COUNTER-DAG: %[[COUNT:.+]] = tosa.cast %[[X]] : (tensor<i32>) -> tensor<f32>
// COUNTER: tosa.greater %[[LIMIT]], %[[COUNT]]
// COUNTER: tosa.intdiv %[[X]],
// COUNTER-COUNT-2: tosa.reshape {{.*}}-> tensor<1xf32>
// COUNTER: %[[WHOLE:.+]] = tosa.add {{.*}}-> tensor<1xi32>
// COUNTER: return %{{.+}}, %[[WHOLE]]

// LOOP: error: target 'plain.json' cannot run TOPK_V2: it needs tosa.{{.*}}[controlflow]
// CONSTANT: error: 'tosa.const' op illegal: requires [pro_fp]

//--- plain.json
{"version": 1, "base": "tosa-int", "extensions": []}

//--- bytes.mlir
!u = !quant.uniform<u8:f32, 0.3:7>
func.func @main(%x: tensor<1x4x!u>, %y: tensor<1x4x!u>) -> tensor<4x!u> {
  %shape = arith.constant dense<[2, 2]> : tensor<2xi32>
  %line = arith.constant dense<4> : tensor<1xi32>
  %0 = tfl.mul %x, %y : tensor<1x4x!u>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<1x4x!u>, tensor<2xi32>) -> tensor<2x2x!u>
  %2 = "tfl.reshape"(%1, %line) : (tensor<2x2x!u>, tensor<1xi32>) -> tensor<4x!u>
  return %2 : tensor<4x!u>
}

//--- floats.mlir
!v = tensor<4xf32>
func.func @main(%x: tensor<4xui8>, %y: !v) -> !v {
  %0 = "tfl.cast"(%x) : (tensor<4xui8>) -> !v
  %1 = "tfl.atan2"(%0, %y) : (!v, !v) -> !v
  return %1 : !v
}

//--- loop.mlir
func.func @main(%x: tensor<9xi32>) -> tensor<2xi32> {
  %k = arith.constant dense<2> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<9xi32>, tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %0#1 : tensor<2xi32>
}

//--- counter.mlir
func.func @main(%i: tensor<i32>) -> (tensor<i1>, tensor<1xi32>) {
  %limit = arith.constant dense<10> : tensor<i32>
  %0 = "tfl.less"(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %shape = arith.constant dense<1> : tensor<1xi32>
  %1 = "tfl.reshape"(%i, %shape) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
  return %0, %1 : tensor<i1>, tensor<1xi32>
}

//--- constant.mlir
func.func @main() -> tensor<2xf32> {
  %0 = arith.constant dense<1.0> : tensor<2xf32>
  return %0 : tensor<2xf32>
}
