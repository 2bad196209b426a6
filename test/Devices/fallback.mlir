// RUN: split-file %s %t
// RUN: cd %t
// RUN: tosa-opt model.mlir --tfl-transform-for-target=target=clamps.json 2>warnings | FileCheck %s
// RUN: FileCheck %s --check-prefix=LEFT --input-file=warnings --implicit-check-not=warning:
// RUN: tosa-opt model.mlir --tfl-transform-for-target=target=no-clamps.json | FileCheck %s --check-prefix=PAIR

// The add stays quantized, sub also needs a rewrite, and exp has no float form here.
// CHECK: func @main(%[[IN:[^:]+]]:
// CHECK: %[[SUM:.+]] = tfl.add %[[IN]], %[[IN]] {{.*}}!quant
// CHECK-NEXT: %[[X:.+]] = "tfl.dequantize"(%[[SUM]])
// CHECK-NEXT: %[[ABS:.+]] = "tfl.abs"(%[[X]])
// CHECK-NOT: quantize
// CHECK: %[[RAISED:.+]] = "tfl.maximum"(%[[ABS]],
// CHECK: %[[CLAMPED:.+]] = "tfl.minimum"(%[[RAISED]],
// CHECK: %[[NEGATED:.+]] = tfl.mul(%[[X]],
// CHECK: %[[DIFFERENCE:.+]] = tfl.add %[[CLAMPED]], %[[NEGATED]]
// CHECK-NEXT: %[[Q:.+]] = "tfl.quantize"(%[[DIFFERENCE]])
// CHECK-NEXT: "tfl.exp"(%[[Q]])

// LEFT: warning: {{.*}} cannot run EXP
// LEFT: warning: target 'clamps.json' runs 8 of 9 operators

// PAIR: %[[ABS:.+]] = "tfl.abs"
// PAIR-NEXT: %[[Q:.+]] = "tfl.quantize"(%[[ABS]])
// PAIR-NEXT: %[[X:.+]] = "tfl.dequantize"(%[[Q]])
// PAIR-NEXT: tfl.sub %[[X]],

//--- clamps.json
{
  "version": 1,
  "types": ["float32"],
  "operators": {
    "ADD": {"types": ["int8", "float32"]},
    "DEQUANTIZE": {"types": ["int8", "float32"]},
    "QUANTIZE": {"types": ["int8", "float32"]},
    "ABS": {}, "MAXIMUM": {}, "MINIMUM": {}, "MUL": {}
  },
  "rewrites": ["sub-to-add"]
}

//--- no-clamps.json
{
  "version": 1,
  "types": ["int8", "float32"],
  "operators": {
    "ADD": {}, "DEQUANTIZE": {}, "EXP": {}, "QUANTIZE": {},
    "ABS": {"types": ["float32"]},
    "SUB": {"types": ["float32"]}
  }
}

//--- model.mlir
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @main(%x: !q) -> !q {
  %0 = tfl.add %x, %x : !q
  %1 = "tfl.abs"(%0) : (!q) -> !q
  %2 = tfl.sub %1, %0 : !q
  %3 = "tfl.exp"(%2) : (!q) -> !q
  return %3 : !q
}
