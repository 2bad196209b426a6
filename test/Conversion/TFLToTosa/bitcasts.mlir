// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// CHECK-LABEL: func @same_width(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: return %[[X]]
func.func @same_width(%x: tensor<3xi16>) -> tensor<3xui16> {
  %0 = "tfl.bitcast"(%x) : (tensor<3xi16>) -> tensor<3xui16>
  return %0 : tensor<3xui16>
}

// CHECK-LABEL: func @split(
// CHECK: %[[PLACES:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 8, 16, 24]]>
// CHECK: %[[PIECES:.+]] = tosa.arithmetic_right_shift %{{.+}}, %[[PLACES]] {round = false}
// CHECK: %[[R:.+]] = tosa.cast %[[PIECES]]
// CHECK: return %[[R]]
func.func @split(%x: tensor<3xi32>) -> tensor<3x4xui8> {
  %0 = "tfl.bitcast"(%x) : (tensor<3xi32>) -> tensor<3x4xui8>
  return %0 : tensor<3x4xui8>
}

// CHECK-LABEL: func @join(
// CHECK-DAG: %[[MASK:.+]] = "tosa.const"{{.*}} dense<65535>
// CHECK-DAG: %[[PLACES:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 16]]>
// CHECK: %[[PIECES:.+]] = tosa.bitwise_and %{{.+}}, %[[MASK]]
// CHECK: %[[PLACED:.+]] = tosa.logical_left_shift %[[PIECES]], %[[PLACES]]
// CHECK: tosa.reduce_sum %[[PLACED]] {axis = 1
func.func @join(%x: tensor<3x2xi16>) -> tensor<3xi32> {
  %0 = "tfl.bitcast"(%x) : (tensor<3x2xi16>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @from_float(
// CHECK-DAG: %[[MASK:.+]] = "tosa.const"{{.*}} dense<8388607>
// CHECK-DAG: %[[WIDTH:.+]] = "tosa.const"{{.*}} dense<23>
// CHECK-DAG: %[[SIGN:.+]] = "tosa.const"{{.*}} dense<-2147483648>
// CHECK: %[[FRACTION:.+]] = tosa.bitwise_and %{{.+}}, %[[MASK]]
// CHECK: %[[EXPONENT:.+]] = tosa.logical_left_shift %{{.+}}, %[[WIDTH]]
// CHECK: %[[BITS:.+]] = tosa.add %[[EXPONENT]], %[[FRACTION]]
// CHECK: %[[SIGNED:.+]] = tosa.add %[[BITS]], %[[SIGN]]
// CHECK: %[[R:.+]] = tosa.select %{{.+}}, %[[SIGNED]], %[[BITS]]
// CHECK: return %[[R]]
func.func @from_float(%x: tensor<3xf32>) -> tensor<3xi32> {
  %0 = "tfl.bitcast"(%x) : (tensor<3xf32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @to_float(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[MASK:.+]] = "tosa.const"{{.*}} dense<1023>
// CHECK-DAG: %[[UNITS:.+]] = "tosa.const"{{.*}} dense<{{\[\[}}[6.10351563E-5], [6.10351563E-5], {{.*}}[3.276800e+04], [0x7F800000]]]>
// CHECK: %[[BITS:.+]] = tosa.cast %[[X]]
// CHECK: tosa.bitwise_and %[[BITS]], %[[MASK]]
// CHECK: tosa.gather %[[UNITS]],
// CHECK: %[[R:.+]] = tosa.cast %{{.+}} -> tensor<3xf16>
// CHECK: return %[[R]]
func.func @to_float(%x: tensor<3xi16>) -> tensor<3xf16> {
  %0 = "tfl.bitcast"(%x) : (tensor<3xi16>) -> tensor<3xf16>
  return %0 : tensor<3xf16>
}

// -----

func.func @refused(%x: tensor<3xi64>) -> tensor<3x2xi32> {
  // expected-error @+1 {{it has no form for i64}}
  %0 = "tfl.bitcast"(%x) : (tensor<3xi64>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}
