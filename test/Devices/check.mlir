// RUN: split-file %s %t
// RUN: cd %t
// RUN: not tosa-opt model.mlir --tfl-check-target='target=npu.json report=report.json' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NPU --implicit-check-not=error:
// RUN: FileCheck %s --check-prefix=JSON --input-file=report.json
// RUN: not tosa-opt model.mlir --tfl-check-target=target=gpu 2>&1 \
// RUN:   | FileCheck %s --check-prefix=GPU --implicit-check-not=error:
// RUN: not tosa-opt model.mlir --tfl-check-target=target=cpu 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CPU --implicit-check-not=error:
// RUN: not tosa-opt model.mlir --tfl-check-target=target=tosa-int 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INT --implicit-check-not=error:
// RUN: not tosa-opt model.mlir --tfl-check-target=target=tosa-fp 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FP --implicit-check-not=error:
// RUN: tosa-opt products.mlir --tfl-check-target=target=cpu 2>&1 | FileCheck %s --check-prefix=PASSES
// RUN: not tosa-opt model.mlir --tfl-check-target=target=tpu 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tosa-opt model.mlir --tfl-check-target 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not tosa-opt products.mlir --tfl-check-target='target=cpu report=no/such/folder' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNWRITTEN

// NPU: model.mlir:7:8: error: target 'npu.json' cannot run CONV_2D: its stride [3, 3] is above the limit of 2
// NPU: error: {{.*}} MAX_POOL_2D: its kernel [2, 2] is above the limit of 1
// NPU: error: {{.*}} ADD: the target cannot fuse its activation RELU6
// NPU: error: {{.*}} ABS: its rank 5 is above the limit of 4
// NPU: error: {{.*}} TANH: it has a tensor of float32, and the target takes int8
// NPU: error: {{.*}} WHERE: the operator is not among the target's
// NPU: error: target 'npu.json' runs 2 of 8 operators, with 8 multiply-accumulates on the device and 288 off it

// JSON: "version": 1,
// JSON: "on_device": {
// JSON-NEXT: "operators": 2,
// JSON-NEXT: "multiply_accumulates": 8
// JSON: "off_device": {
// JSON-NEXT: "operators": 6,
// JSON: "operator": "CONV_2D",
// JSON-NEXT: "place": "model.mlir:7:8",
// JSON-NEXT: "tensor": "",
// JSON-NEXT: "reason": "its stride [3, 3] is above the limit of 2",
// JSON-NEXT: "multiply_accumulates": 288
// JSON-COUNT-5: "operator":

// GPU-COUNT-4: error: {{.*}} it has a tensor of int8, and the target takes float32, float16
// GPU: error: {{.*}} ABS: its rank 5 is above the limit of 4
// GPU: error: {{.*}} WHERE: it has a tensor of int64
// GPU: error: {{.*}} Mine: the custom operator 'Mine' is not supported
// GPU: error: target 'gpu' runs 1 of 8

// CPU: error: {{.*}} WHERE: the shape of its result depends on its input's values
// CPU: error: {{.*}} Mine:
// CPU: error: target 'cpu' runs 6 of 8

// INT: error: {{.*}} ABS: it needs tosa.abs: requires [pro_fp]
// INT: error: {{.*}} TANH: it needs tosa.tanh: requires [pro_fp]
// INT: error: {{.*}} WHERE:
// INT: error: {{.*}} Mine:
// INT: error: target 'tosa-int' runs 4 of 8

// FP-COUNT-4: error: {{.*}} requires [pro_int]
// FP: error: {{.*}} WHERE:
// FP: error: {{.*}} Mine:
// FP: error: target 'tosa-fp' runs 2 of 8

// 2 * 3 * 5 * 4, 4 * 4 * 3 * 3 * 2, and 4 * 4 * 5 * 3 * 3 * 2.
// PASSES: remark: target 'cpu' runs 3 of 3 operators, with 1848 multiply-accumulates on the device and 0 off it
// PASSES: "tfl.batch_matmul"

// UNKNOWN: error: unknown target 'tpu', {{.*}}; the known targets are cpu, ethos-u55, ethos-u65, ethos-u85, gpu, tosa-fp, tosa-int, vgf
// MISSING: error: the option target=NAME_OR_FILE is missing
// UNWRITTEN: error: cannot write 'no/such/folder'

//--- npu.json
{
  "version": 1,
  "types": ["int8"],
  "activations": ["RELU"],
  "limits": {"rank": 4, "stride": 2},
  "operators": {
    "ABS": {"types": ["float32"]},
    "ADD": {},
    "CONV_2D": {},
    "FULLY_CONNECTED": {},
    "MAX_POOL_2D": {"limits": {"kernel": 1}},
    "TANH": {},
    "custom:Mine": {"types": ["float32"]}
  }
}

//--- model.mlir
!q = !quant.uniform<i8:f32, 0.5>
!v = tensor<2xf32>
!pixel = tensor<1x1x1x4x!q>
func.func @main(%x: tensor<1x6x6x2x!q>, %w: tensor<4x3x3x2x!q>, %d: tensor<2x4x!q>, %y: tensor<1x1x1x1x2xf32>, %v: !v)
    -> (tensor<1x2x!q>, tensor<1x1x1x1x2xf32>, !v, tensor<?x1xi64>, !v) {
  %bias = arith.constant dense<0> : tensor<4xi32>
  %0 = "tfl.conv_2d"(%x, %w, %bias) {stride_h = 3, stride_w = 3}
      : (tensor<1x6x6x2x!q>, tensor<4x3x3x2x!q>, tensor<4xi32>) -> tensor<1x2x2x4x!q>
  %1 = "tfl.max_pool_2d"(%0) {filter_height = 2, filter_width = 2, padding = "VALID"} : (tensor<1x2x2x4x!q>) -> !pixel
  %2 = tfl.add %1, %1 {fused_activation_function = "RELU6"} : !pixel
  %none = "tfl.no_value"() {value} : () -> none
  %3 = "tfl.fully_connected"(%2, %d, %none) : (!pixel, tensor<2x4x!q>, none) -> tensor<1x2x!q>
  %4 = "tfl.abs"(%y) : (tensor<1x1x1x1x2xf32>) -> tensor<1x1x1x1x2xf32>
  %5 = "tfl.tanh"(%v) : (!v) -> !v
  %6 = "tfl.where"(%v) : (!v) -> tensor<?x1xi64>
  %7 = "tfl.custom"(%v) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">} : (!v) -> !v
  return %3, %4, %5, %6, %7 : tensor<1x2x!q>, tensor<1x1x1x1x2xf32>, !v, tensor<?x1xi64>, !v
}

//--- products.mlir
!image = tensor<1x4x4x2xf32>
func.func @main(%a: tensor<2x4x3xf32>, %b: tensor<4x5xf32>, %x: !image, %d: tensor<1x3x3x2xf32>, %w: tensor<5x3x3x2xf32>)
    -> (tensor<2x3x5xf32>, tensor<1x8x8x5xf32>) {
  %none = "tfl.no_value"() {value} : () -> none
  %shape = arith.constant dense<[1, 8, 8, 5]> : tensor<4xi32>
  %0 = "tfl.batch_matmul"(%a, %b) {adj_x = true} : (tensor<2x4x3xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
  %1 = "tfl.depthwise_conv_2d"(%x, %d, %none) : (!image, tensor<1x3x3x2xf32>, none) -> !image
  %2 = "tfl.transpose_conv"(%shape, %w, %1, %none) {stride_h = 2, stride_w = 2}
      : (tensor<4xi32>, tensor<5x3x3x2xf32>, !image, none) -> tensor<1x8x8x5xf32>
  return %0, %2 : tensor<2x3x5xf32>, tensor<1x8x8x5xf32>
}
