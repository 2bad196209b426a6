// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-prepare | FileCheck %s

// CHECK-LABEL: func @calls
// CHECK-SAME:  (%[[X:[^:]+]]: {{.*}}) -> tensor<4xf32>
// CHECK-NEXT:  %[[A:.+]] = "tfl.exp"(%[[X]])
// CHECK-NEXT:  %[[B:.+]] = "tfl.exp"(%[[A]])
// CHECK-NEXT:  return %[[B]]
// CHECK-NOT:   func private @twice
// CHECK:       func @exported
// CHECK:       func private @never_called
func.func @calls(%x: tensor<4xf32>) -> tensor<*xf32> {
  %y = "tf.PartitionedCall"(%x) {f = @twice} : (tensor<4xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func private @twice(%x: tensor<*xf32>) -> tensor<*xf32> {
  %a = call @exported(%x) : (tensor<*xf32>) -> tensor<*xf32>
  %b = call @exported(%a) : (tensor<*xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}
func.func @exported(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = "tfl.exp"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func private @never_called() {
  return
}

// -----

// CHECK-LABEL: func @control_flow
// CHECK-SAME:  (%[[C:[^:]+]]: tensor<i1>, %[[X:[^:]+]]: {{.*}}) -> tensor<1xf32>
// CHECK:       %[[PICKED:.+]] = "tfl.if"(%[[C]])
// CHECK-NEXT:    %[[EXP:.+]] = "tfl.exp"(%[[X]])
// CHECK-NEXT:    "tfl.yield"(%[[EXP]])
// CHECK:         "tfl.yield"(%[[X]])
// CHECK:       %[[LOOP:.+]] = "tfl.while"(%[[PICKED]])
// CHECK-NEXT:  ^bb0(%[[A:[^:]+]]: tensor<1xf32>):
// CHECK-NEXT:    %[[GO:.+]] = "tfl.cast"(%[[A]])
// CHECK-NEXT:    "tfl.yield"(%[[GO]])
// CHECK:       ^bb0(%[[B:[^:]+]]: tensor<1xf32>):
// CHECK-NEXT:    %[[NEXT:.+]] = "tfl.exp"(%[[B]])
// CHECK-NEXT:    "tfl.yield"(%[[NEXT]])
// CHECK:       return %[[LOOP]]
// CHECK-NOT:   func private
func.func @control_flow(%c: tensor<i1>, %x: tensor<1xf32>) -> tensor<*xf32> {
  %picked = "tf.If"(%c, %x) <{then_branch = @exp, else_branch = @same, is_stateless = false}> : (tensor<i1>, tensor<1xf32>) -> tensor<*xf32>
  %y = "tf.While"(%picked) {cond = @nonzero, body = @exp} : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func private @exp(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = "tfl.exp"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func private @same(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
func.func private @nonzero(%x: tensor<*xf32>) -> tensor<*xi1> {
  %y = "tfl.cast"(%x) : (tensor<*xf32>) -> tensor<*xi1>
  return %y : tensor<*xi1>
}

// -----

// CHECK-LABEL: func @composite
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-NEXT:  %[[Y:.+]] = "tfl.exp"(%[[X]])
// CHECK-NEXT:  return %[[Y]]
func.func @composite(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.stablehlo_composite"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    %exp = "tfl.exp"(%a) : (tensor<4xf32>) -> tensor<4xf32>
    "tfl.yield"(%exp) : (tensor<4xf32>) -> ()
  }) {composite_name = "my.exp", composite_attributes = #tfl<const_bytes : "0x">} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// Blocks of 1x2: the first row has its second block, and the last row its first.
// CHECK-LABEL: func @sparse
// CHECK-NEXT:  %[[DENSE:.+]] = "tfl.pseudo_const"()
// CHECK-SAME{LITERAL}: dense<[[0, 0, 1, 2], [0, 0, 0, 0], [3, 4, 0, 0]]>
// CHECK-NEXT:  return %[[DENSE]]
func.func @sparse() -> tensor<3x4xi32> {
  %sparse = "tfl.pseudo_sparse_const"() {compressed_data = dense<[1, 2, 3, 4]> : tensor<4xi32>, value = dense<0> : tensor<3x4xi32>,
    s_param = #tfl<sparsity_parameter<traversal_order = [0, 1, 2], block_map = [1], dim_metadata =
      <format = DENSE, dense_size = 3, segments = [], indices = []>,
      <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 1, 2], indices = [1, 0]>,
      <format = DENSE, dense_size = 2, segments = [], indices = []>>>} : () -> tensor<3x4xi32>
  %dense = "tfl.densify"(%sparse) : (tensor<3x4xi32>) -> tensor<3x4xi32>
  return %dense : tensor<3x4xi32>
}

// -----

func.func @sparse_index_outside() -> tensor<4xi32> {
  // expected-error @+1 {{has a sparse layout that does not fit its 2 values and its shape, [4]}}
  %sparse = "tfl.pseudo_sparse_const"() {compressed_data = dense<[1, 2]> : tensor<2xi32>, value = dense<0> : tensor<4xi32>,
    s_param = #tfl<sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata =
      <format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [1, 4]>>>} : () -> tensor<4xi32>
  return %sparse : tensor<4xi32>
}

// -----

func.func @sparse_too_large() -> tensor<4000000000xi32> {
  // expected-error @+1 {{is too large to expand}}
  %sparse = "tfl.pseudo_sparse_const"() {compressed_data = dense<[1, 2]> : tensor<2xi32>, value = dense<0> : tensor<4000000000xi32>,
    s_param = #tfl<sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata =
      <format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [1, 4]>>>} : () -> tensor<4000000000xi32>
  return %sparse : tensor<4000000000xi32>
}

// -----

// CHECK-LABEL: func @list_write
// CHECK-SAME:  (%[[LIST:[^:]+]]: {{[^,]+}}, %[[ITEM:[^:]+]]: {{[^,]+}}, %[[I:[^:]+]]: {{.*}}) -> tensor<5x3xf32>
// CHECK-DAG:   %[[NEXT:.+]] = tfl.add %[[I]],
// CHECK-DAG:   %[[TAIL:.+]] = "tfl.pack"(%[[NEXT]],
// CHECK-DAG:   %[[STEP:.+]] = "tfl.pseudo_const"() <{value = dense<[1, 0]>
// CHECK:       %[[START:.+]] = tfl.sub %[[TAIL]], %[[STEP]]
// CHECK:       %[[NEW:.+]] = "tfl.dynamic_update_slice"(%[[LIST]], %[[ITEM]], %[[START]])
// CHECK:       return %[[NEW]]
func.func @list_write(%list: tensor<5x3xf32>, %item: tensor<1x3xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %all = arith.constant dense<-1> : tensor<i32>
  %origin = arith.constant dense<0> : tensor<2xi32>
  %rest = arith.constant dense<-1> : tensor<2xi32>
  %next = tfl.add %i, %one : tensor<i32>
  %size = "tfl.pack"(%i, %all) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %begin = "tfl.pack"(%next, %zero) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %head = "tfl.slice"(%list, %origin, %size) : (tensor<5x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  %tail = "tfl.slice"(%list, %begin, %rest) : (tensor<5x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  %new = "tfl.concatenation"(%head, %item, %tail) : (tensor<*xf32>, tensor<1x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %new : tensor<*xf32>
}

// -----

func.func @recursive() {
  call @again() : () -> ()
  return
}
func.func private @again() {
  // expected-error @+1 {{cannot inline @again: the calls are recursive}}
  call @again() : () -> ()
  return
}

// -----

func.func @wrong_callee(%x: tensor<4xf32>) {
  // expected-error @+1 {{passes 'tensor<4xf32>' where a function has 'tensor<4xi32>'}}
  "tf.PartitionedCall"(%x) {f = @integers} : (tensor<4xf32>) -> ()
  return
}
func.func private @integers(%x: tensor<4xi32>) {
  return
}

// -----

// CHECK-LABEL: func @annotations
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-NEXT:  %[[NEG:.+]] = "tfl.neg"(%[[X]])
// CHECK-NEXT:  %[[STORED:.+]] = "tfl.quantize"(%[[NEG]])
// CHECK-NEXT:  %[[REAL:.+]] = "tfl.dequantize"(%[[STORED]])
// CHECK-NEXT:  %[[EXP:.+]] = "tfl.exp"(%[[REAL]])
// CHECK-NEXT:  return %[[EXP]]
func.func @annotations(%x: tensor<4xf32>) -> tensor<4xf32> {
  %stats = "quantfork.stats"(%x) {layerStats = dense<[0.0, 6.0]> : tensor<2xf32>} : (tensor<4xf32>) -> tensor<4xf32>
  %neg, %token = tfl.control_node controls "tfl.neg"(%stats) : (tensor<4xf32>) -> tensor<4xf32>
  %stored = "quantfork.qcast"(%neg) : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  %real = "quantfork.dcast"(%stored) : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4xf32>
  %exp, %last = tfl.control_node(%token) controls "tfl.exp"(%real) : (tensor<4xf32>) -> tensor<4xf32>
  return %exp : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @flex_transpose
// CHECK-SAME:  (%[[X:[^:]+]]: {{.*}}) -> tensor<3x2xf32>
// CHECK:       %[[Y:.+]] = "tfl.transpose"(%[[X]],
// CHECK:       return %[[Y]]
func.func @flex_transpose(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %order = arith.constant dense<[1, 0]> : tensor<2xi32>
  %y = "tfl.custom"(%x, %order) {custom_code = "FlexTranspose", custom_option = #tfl<const_bytes : "0x">} : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @loose_result
// CHECK-SAME:  (%[[X:[^:]+]]: {{.*}}) -> tensor<1x4xf32>
// CHECK-NEXT:  %[[ABS:.+]] = "tfl.abs"(%[[X]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:  %[[SHAPE:.+]] = "tfl.pseudo_const"() <{value = dense<[1, 4]>
// CHECK-NEXT:  %[[ROW:.+]] = "tfl.reshape"(%[[ABS]], %[[SHAPE]])
// CHECK-NEXT:  %[[NEG:.+]] = "tfl.neg"(%[[ROW]])
// CHECK-NEXT:  return %[[NEG]]
func.func @loose_result(%x: tensor<4xf32>) -> tensor<*xf32> {
  %abs = "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<1x4xf32>
  %any = tensor.cast %abs : tensor<1x4xf32> to tensor<*xf32>
  %neg = "tfl.neg"(%any) : (tensor<*xf32>) -> tensor<*xf32>
  return %neg : tensor<*xf32>
}

// -----

!state = tensor<1x1x!quant.uniform<i16:f32, 0.5>>
!bytes = tensor<1x1x!quant.uniform<i8:f32, 0.5>>

// CHECK-LABEL: func @unmarked_state
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-NEXT:  %[[WEIGHTS:.+]] = "tfl.pseudo_qconst"() <{{.*}}> : ()
// CHECK-NEXT:  %[[STATE:.+]] = "tfl.pseudo_qconst"() <{{.*}}> {tfl.is_variable}
// CHECK:       "tfl.svdf"(%[[X]], %[[X]], %[[WEIGHTS]], %{{.+}}, %[[STATE]])
func.func @unmarked_state(%x: !bytes) -> !bytes {
  %weights = "tfl.pseudo_qconst"() {qtype = !state, value = dense<1> : tensor<1x1xi16>} : () -> !state
  %state = "tfl.pseudo_qconst"() {qtype = !state, value = dense<1> : tensor<1x1xi16>} : () -> !state
  %none = "tfl.no_value"() {value} : () -> none
  %y = "tfl.svdf"(%x, %x, %weights, %none, %state) : (!bytes, !bytes, !state, none, !state) -> !bytes
  return %y : !bytes
}

// -----

// EXAMPLE: --tfl-prepare
// CHECK-LABEL: func @shape_arithmetic(
// CHECK-SAME:  %[[X:[^:]+]]: {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT:  %[[SHAPE:.+]] = "tfl.pseudo_const"{{.*}}dense<[2, 3]>
// CHECK-NEXT:  %[[Y:.+]] = "tfl.reshape"(%[[X]], %[[SHAPE]])
// CHECK-NEXT:  return %[[Y]]
func.func @shape_arithmetic(%x: tensor<6xf32>, %like: tensor<2x3xf32>) -> tensor<*xf32> {
  %shape = "tfl.shape"(%like) : (tensor<2x3xf32>) -> tensor<?xi32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<6xf32>, tensor<?xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
