// RUN: tosa-opt %s --tfl-to-tosa-pipeline --verify-diagnostics -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null
// RUN: tosa-opt %s --tfl-warn-int64 --verify-diagnostics -o /dev/null

// DEFINE: %{big} = --input='dense<[46340, 46341]> : tensor<2xi64>' --print
// DEFINE: %{huge} = --input='dense<2147483647> : tensor<2xi64>' --print
// RUN: tosa-run %t --entry=square --input='dense<46340> : tensor<2xi64>' --print | FileCheck %s --check-prefix=FITS
// RUN: not tosa-run %t --entry=square %{big} 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: not tosa-run %t --entry=total %{huge} 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: not tosa-run %t --entry=from_float --input='dense<3.0e9> : tensor<2xf32>' 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: not tosa-run %t --entry=from_unsigned --input='dense<3000000000> : tensor<2xui32>' 2>&1 | FileCheck %s --check-prefix=STOPS
// RUN: tosa-run %t --entry=low_bits %{big} | FileCheck %s --check-prefix=WRAPS
// RUN: tosa-run %t --entry=bounds %{huge} | FileCheck %s --check-prefix=BOUNDS
// FITS: 2147395600
// STOPS: error: {{.*}}an int64 result does not fit in 32 bits
// WRAPS: 2147395600, -2147479015
// BOUNDS: output0: {{.*}}2147483647
// BOUNDS: output1: {{.*}}true

// EXAMPLE: --tfl-warn-int64
// CHECK-LABEL: func @square(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[X]], %{{.+}} {tosa_opt.int64}
// CHECK: return %[[R]]
func.func @square(%x: tensor<2xi64>) -> tensor<2xi64> {
  // expected-warning @+1 {{the int64 result of 'tfl.mul' may not fit in TOSA's 32 bits}}
  %0 = tfl.mul %x, %x : tensor<2xi64>
  return %0 : tensor<2xi64>
}

func.func @total(%x: tensor<2xi64>) -> tensor<i64> {
  %axis = arith.constant dense<0> : tensor<i32>
  // expected-warning @+1 {{'tfl.sum'}}
  %0 = "tfl.sum"(%x, %axis) : (tensor<2xi64>, tensor<i32>) -> tensor<i64>
  return %0 : tensor<i64>
}

func.func @from_float(%x: tensor<2xf32>) -> tensor<2xi64> {
  // expected-warning @+1 {{'tfl.cast'}}
  %0 = "tfl.cast"(%x) : (tensor<2xf32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

func.func @from_unsigned(%x: tensor<2xui32>) -> tensor<2xi64> {
  // expected-warning @+1 {{'tfl.cast'}}
  %0 = "tfl.cast"(%x) : (tensor<2xui32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// Nothing reads the high bits.
// CHECK-LABEL: func @low_bits(
// CHECK-NOT: tosa_opt.int64
// CHECK: return
func.func @low_bits(%x: tensor<2xi64>) -> tensor<2xi32> {
  %0 = tfl.mul %x, %x : tensor<2xi64>
  %1 = "tfl.cast"(%0) : (tensor<2xi64>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @small_by_type(%x: tensor<2xi16>) -> tensor<2xi64> {
  %0 = "tfl.cast"(%x) : (tensor<2xi16>) -> tensor<2xi64>
  %1 = tfl.mul %0, %0 : tensor<2xi64>
  return %1 : tensor<2xi64>
}

func.func @index(%table: tensor<9xf32>, %x: tensor<2xi64>) -> tensor<2xf32> {
  %0 = tfl.add %x, %x : tensor<2xi64>
  %1 = "tfl.gather"(%table, %0) : (tensor<9xf32>, tensor<2xi64>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @bounds(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[MOST:.+]] = "tosa.const"{{.*}} dense<2147483647>
// CHECK: tosa.minimum %[[X]], %[[MOST]]
func.func @bounds(%x: tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi1>) {
  %most = arith.constant dense<9223372036854775807> : tensor<1xi64>
  %0 = "tfl.minimum"(%x, %most) : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  %1 = tfl.less(%x, %most) : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi1>
  return %0, %1 : tensor<2xi64>, tensor<2xi1>
}
