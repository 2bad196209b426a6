// RUN: tosa-opt %s --tosa-fit-to-target=target=tosa-fp | FileCheck %s
// RUN: tosa-opt %s --tosa-fit-to-target=target=gpu | FileCheck %s --check-prefix=SAME

// SAME-NOT: f32
// SAME:     tosa.greater

// EXAMPLE: --tosa-fit-to-target=target=tosa-fp
// CHECK-LABEL: func @counter(
// CHECK-SAME:  %[[I:[^:]+]]:
// CHECK-DAG:   %[[LIMIT:.+]] = "tosa.const"{{.*}}dense<1.000000e+01>
// CHECK-DAG:   %[[REAL:.+]] = tosa.cast %[[I]]
// CHECK:       tosa.greater %[[LIMIT]], %[[REAL]]
func.func @counter(%i: tensor<i32>) -> tensor<i1> {
  %limit = "tosa.const"() <{values = dense<10> : tensor<i32>}> : () -> tensor<i32>
  %0 = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
