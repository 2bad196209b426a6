// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// CHECK-LABEL: func @top_one(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[BEST:.+]] = tosa.argmax %[[X]] {axis = 1
// CHECK: %[[INDEX:.+]] = tosa.reshape %[[BEST]],
// CHECK: %[[G:.+]] = tosa.gather %{{.+}}, %[[INDEX]]
// CHECK: %[[VALUE:.+]] = tosa.reshape %[[G]],
// CHECK: return %[[VALUE]], %[[INDEX]]
func.func @top_one(%x: tensor<2x9xi8>) -> (tensor<2x1xi8>, tensor<2x1xi32>) {
  %k = arith.constant dense<1> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<2x9xi8>, tensor<i32>) -> (tensor<2x1xi8>, tensor<2x1xi32>)
  return %0#0, %0#1 : tensor<2x1xi8>, tensor<2x1xi32>
}

// CHECK-LABEL: func @top_few(
// CHECK: %[[LOOP:[0-9]+]]:{{.}} = tosa.while_loop
// CHECK: %[[FIVE:.+]] = "tosa.const"{{.*}} dense<5>
// CHECK: tosa.greater %[[FIVE]],
// CHECK: } do {
// CHECK: %[[LEFT:.+]] = tosa.logical_or
// CHECK: %[[VALUES:.+]] = tosa.select %[[LEFT]],
// CHECK: %[[BOUND:.+]] = tosa.reduce_max %[[VALUES]] {axis = 1
// CHECK: %[[FIRST:.+]] = tosa.reduce_min
// CHECK: %[[FOUND:.+]] = tosa.select %{{.+}}, %[[FIRST]],
// CHECK: tosa.yield %{{[0-9]+}}, %[[BOUND]], %[[FIRST]], %[[FOUND]],
// CHECK: return %{{.+}}, %[[LOOP]]#3
func.func @top_few(%x: tensor<2x1000xf32>) -> (tensor<2x5xf32>, tensor<2x5xi32>) {
  %k = arith.constant dense<5> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<2x1000xf32>, tensor<i32>) -> (tensor<2x5xf32>, tensor<2x5xi32>)
  return %0#0, %0#1 : tensor<2x5xf32>, tensor<2x5xi32>
}

// A sort of up to 1024 elements has 1 + 2 + ... + 10 steps.
// CHECK-LABEL: func @top_many(
// CHECK: %[[LOOP:[0-9]+]]:3 = tosa.while_loop
// CHECK: "tosa.const"{{.*}} dense<55>
// CHECK: } do {
// CHECK: %[[MASKS:.+]] = "tosa.const"{{.*}} dense<{{\[\[}}[1], [3], [1], [7], [2], [1], [15],
// CHECK: tosa.gather %[[MASKS]],
// CHECK: tosa.bitwise_xor
// CHECK: %[[SWAPS:.+]] = tosa.logical_xor
// CHECK: %[[KEYS:.+]] = tosa.select %[[SWAPS]],
// CHECK: %[[ORDER:.+]] = tosa.select %[[SWAPS]],
// CHECK: tosa.yield %{{.+}}, %[[KEYS]], %[[ORDER]]
// CHECK: %[[R:.+]] = tosa.slice %[[LOOP]]#2,
// CHECK: return %{{.+}}, %[[R]]
func.func @top_many(%x: tensor<2x1000xf32>) -> (tensor<2x600xf32>, tensor<2x600xi32>) {
  %k = arith.constant dense<600> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<2x1000xf32>, tensor<i32>) -> (tensor<2x600xf32>, tensor<2x600xi32>)
  return %0#0, %0#1 : tensor<2x600xf32>, tensor<2x600xi32>
}

// Of 512 groups of 16, 20 hold the result. Each of two selections searches 31 bits for its boundary.
// CHECK-LABEL: func @top_of_groups(
// CHECK: tosa.reduce_max {{.*}} (tensor<1x512x16xf32>)
// CHECK: tosa.while_loop
// CHECK: "tosa.const"{{.*}} dense<31>
// CHECK: tosa.greater_equal {{.*}} (tensor<1x512xf32>, tensor<1x1xf32>)
// CHECK: tosa.gather {{.*}} -> tensor<1x20x16xf32>
// CHECK: tosa.greater_equal {{.*}} (tensor<1x320xf32>, tensor<1x1xf32>)
// CHECK: tosa.reduce_sum {{.*}} (tensor<1x20x20xi32>)
func.func @top_of_groups(%x: tensor<1x8192xf32>) -> (tensor<1x20xf32>, tensor<1x20xi32>) {
  %k = arith.constant dense<20> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<1x8192xf32>, tensor<i32>) -> (tensor<1x20xf32>, tensor<1x20xi32>)
  return %0#0, %0#1 : tensor<1x20xf32>, tensor<1x20xi32>
}

// No i32 reaches the last boundary.
// CHECK-LABEL: func @bucketize_integers(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<{{\[\[}}[-1], [-1], [3], [3]]]>
// CHECK-DAG: %[[MIDDLE:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi32>
// CHECK-DAG: %[[TWO:.+]] = "tosa.const"{{.*}} dense<2> : tensor<1xi32>
// CHECK: tosa.greater %[[MIDDLE]], %[[X]]
// CHECK: tosa.gather %[[TABLE]],
// CHECK: %[[COUNT:.+]] = tosa.select
// CHECK: %[[R:.+]] = tosa.minimum %[[COUNT]], %[[TWO]]
// CHECK: return %[[R]]
func.func @bucketize_integers(%x: tensor<5xi32>) -> tensor<5xi32> {
  %0 = "tfl.bucketize"(%x) {boundaries = [-1.5 : f32, 2.25 : f32, 1.0e10 : f32]} : (tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func @one_bucket(
// CHECK-NEXT: %[[R:.+]] = "tosa.const"{{.*}} dense<0> : tensor<5xi32>
// CHECK-NEXT: return %[[R]]
func.func @one_bucket(%x: tensor<5xf32>) -> tensor<5xi32> {
  %0 = "tfl.bucketize"(%x) {boundaries = []} : (tensor<5xf32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// -----

!i = tensor<?xi32>
func.func @refused(%x: tensor<4xf32>, %y: tensor<?xf32>, %b: tensor<4xi1>, %k: tensor<i32>) -> (!i, !i, !i, !i, !i) {
  %two = arith.constant dense<2> : tensor<i32>
  // expected-error @+1 {{its k must be a constant of integers}}
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<4xf32>, tensor<i32>) -> (tensor<?xf32>, !i)
  // expected-error @+1 {{the length of its rows is not static}}
  %1:2 = "tfl.topk_v2"(%y, %two) : (tensor<?xf32>, tensor<i32>) -> (tensor<?xf32>, !i)
  // expected-error @+1 {{it has no form for i1}}
  %2:2 = "tfl.topk_v2"(%b, %two) : (tensor<4xi1>, tensor<i32>) -> (tensor<?xi1>, !i)
  // expected-error @+1 {{its boundaries are not in ascending order}}
  %3 = "tfl.bucketize"(%x) {boundaries = [2.0 : f32, 1.0 : f32]} : (tensor<4xf32>) -> !i
  // expected-error @+1 {{it has no form for i1}}
  %4 = "tfl.bucketize"(%b) {boundaries = [1.0 : f32]} : (tensor<4xi1>) -> !i
  return %0#1, %1#1, %2#1, %3, %4 : !i, !i, !i, !i, !i
}
