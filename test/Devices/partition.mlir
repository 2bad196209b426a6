// RUN: tosa-opt %s --tfl-partition=target=ethos-u55 -o %t
// RUN: FileCheck %s --input-file=%t
// DEFINE: %{run} = bash -c 'for f in ends branches state; do tosa-run $0 --entry=$f --steps=3 --print || exit; done'
// RUN: %{run} %s > %t.before
// RUN: %{run} %t | diff %t.before -

// EXAMPLE: --tfl-partition=target=ethos-u55
// CHECK-LABEL: func @ends(
// CHECK-NEXT: %[[IN:.+]] = "tfl.quantize"
// CHECK-NEXT: %[[OUT:.+]] = call @ends_part0(%[[IN]])
// CHECK-NEXT: "tfl.dequantize"(%[[OUT]])
!q = tensor<8x!quant.uniform<i8:f32, 0.01>>
func.func @ends(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tfl.quantize"(%x) {qtype = !q} : (tensor<8xf32>) -> !q
  %1 = tfl.mul %0, %0 : !q
  %2 = "tfl.dequantize"(%1) : (!q) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// Operators on both sides of a float one in the text still make one part. The
// last ADD is not worth another.
// CHECK-LABEL: func @branches(
// CHECK-NEXT: %[[PART:.+]]:2 = call @branches_part0(
// CHECK-NEXT: "tfl.dequantize"(%[[PART]]#0)
// CHECK-NEXT: "tfl.sin"
// CHECK-NEXT: %[[BACK:.+]] = "tfl.quantize"
// CHECK-NEXT: tfl.add %[[BACK]], %[[PART]]#1
func.func @branches(%x: !q) -> !q {
  %0 = tfl.mul %x, %x : !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<8xf32>
  %2 = "tfl.sin"(%1) : (tensor<8xf32>) -> tensor<8xf32>
  %3 = "tfl.quantize"(%2) {qtype = !q} : (tensor<8xf32>) -> !q
  %4 = tfl.add %x, %0 : !q
  %5 = tfl.add %3, %4 : !q
  return %5 : !q
}

// A variable is read before a float operator, and written after it.
// CHECK-LABEL: func @state(
// CHECK-DAG: "tfl.read_variable"
// CHECK-DAG: "tfl.assign_variable"
// CHECK: call @state_part0(
!handle = tensor<!tf_type.resource>
func.func @state(%x: !q) -> !q {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %h = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %0 = "tfl.read_variable"(%h) : (!handle) -> !q
  %1 = tfl.add %0, %x : !q
  %2 = "tfl.dequantize"(%1) : (!q) -> tensor<8xf32>
  %3 = "tfl.quantize"(%2) {qtype = !q} : (tensor<8xf32>) -> !q
  "tfl.assign_variable"(%h, %3) : (!handle, !q) -> ()
  %4 = tfl.mul %3, %x : !q
  return %4 : !q
}
func.func private @init() {
  %h = "tfl.var_handle"() {shared_name = "v"} : () -> !handle
  %0 = "tfl.pseudo_qconst"() {qtype = !q, value = dense<7> : tensor<8xi8>} : () -> !q
  "tfl.assign_variable"(%h, %0) : (!handle, !q) -> ()
  return
}

// CHECK: func.func private @ends_part0({{.*}}tosa_opt.target = "ethos-u55"
// CHECK-NEXT: tfl.mul
