// RUN: not tosa-run %s --entry=gather --input='dense<[[0, 3]]> : tensor<1x2xi32>' 2>&1 | FileCheck %s --check-prefix=GATHER
// RUN: not tosa-run %s --entry=scatter --input='dense<[[-1, 0]]> : tensor<1x2xi32>' 2>&1 | FileCheck %s --check-prefix=SCATTER
// RUN: not tosa-run %s --entry=divide --input='dense<[1, 0]> : tensor<2xi32>' 2>&1 | FileCheck %s --check-prefix=DIVIDE
// GATHER: GATHER, operator 3 of subgraph 0{{.*}}: index out of range
// SCATTER: tosa.scatter: index out of range, at line {{[0-9]+}}
// DIVIDE: DIV, operator 1 of subgraph 0{{.*}}: integer division by zero

// Without the checks, nothing traps and no access leaves its tensor.
// RUN: tosa-opt --tosa-lower-to-linalg %s -o %t.mlir
// RUN: tosa-run %t.mlir --print --entry=gather --input='dense<[[-9, 2000000000]]> : tensor<1x2xi32>' | FileCheck %s --check-prefix=LAST
// RUN: tosa-run %t.mlir --print --entry=divide --input='dense<[-1, 0]> : tensor<2xi32>' | FileCheck %s --check-prefix=SAME
// LAST: = {{\[+}}30], [30]]]
// SAME: = [-2147483648, 7]

func.func @gather(%indices: tensor<1x2xi32>) -> tensor<1x2x1xi8> {
  %values = "tosa.const"() <{values = dense<[[[10], [20], [30]]]> : tensor<1x3x1xi8>}> : () -> tensor<1x3x1xi8>
  %0 = tosa.gather %values, %indices : (tensor<1x3x1xi8>, tensor<1x2xi32>) -> tensor<1x2x1xi8> loc(fused<"GATHER, operator 3 of subgraph 0">["rows"])
  return %0 : tensor<1x2x1xi8>
}

func.func @scatter(%indices: tensor<1x2xi32>) -> tensor<1x2x1xi8> {
  %values = "tosa.const"() <{values = dense<[[[10], [20]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %0 = tosa.scatter %values, %indices, %values : (tensor<1x2x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %0 : tensor<1x2x1xi8>
}

func.func @divide(%y: tensor<2xi32>) -> tensor<2xi32> {
  %x = "tosa.const"() <{values = dense<[-2147483648, 7]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.intdiv %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc(fused<"DIV, operator 1 of subgraph 0">["ratio"])
  return %0 : tensor<2xi32>
}
