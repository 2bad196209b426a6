!list = tensor<!tf_type.variant<tensor<*xf32>>>
!int = tensor<i32>
!any = tensor<*xf32>

// The shape of the result's items is known only from the loop's body.
func.func @running_sums(%x: tensor<3x2xf32>, %count: !int) -> !any {
  %unknown = "tf.Const"() {value = dense<-1> : !int} : () -> !int
  %zero = "tf.Const"() {value = dense<0> : !int} : () -> !int
  %one = "tf.Const"() {value = dense<1> : !int} : () -> !int
  %rows = "tf.TensorListFromTensor"(%x, %unknown) : (tensor<3x2xf32>, !int) -> !list
  %length = "tf.TensorListLength"(%rows) : (!list) -> !int
  %empty = "tf.TensorListReserve"(%unknown, %length) : (!int, !int) -> !list
  %start = "tf.Const"() {value = dense<0.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %0:3 = "tf.WhileRegion"(%zero, %start, %empty) ({
  ^bb0(%i: !int, %sum: !any, %sums: !list):
    %go = "tf.Less"(%i, %count) : (!int, !int) -> tensor<*xi1>
    "tf.Yield"(%go) : (tensor<*xi1>) -> ()
  }, {
  ^bb0(%i: !int, %sum: !any, %sums: !list):
    %row = "tf.TensorListGetItem"(%rows, %i, %unknown) : (!list, !int, !int) -> !any
    %next = "tf.AddV2"(%sum, %row) : (!any, !any) -> !any
    %more = "tf.TensorListSetItem"(%sums, %i, %next) : (!list, !int, !any) -> !list
    %after = "tf.AddV2"(%i, %one) : (!int, !int) -> !int
    "tf.Yield"(%after, %next, %more) : (!int, !any, !list) -> ()
  }) : (!int, tensor<2xf32>, !list) -> (!int, !any, !list)
  %1 = "tf.TensorListStack"(%0#2, %unknown) {num_elements = 3} : (!list, !int) -> !any
  return %1 : !any
}

func.func @pushed(%x: tensor<3x2xf32>) -> (!any, !any, !int, tensor<*xi32>) {
  %unknown = "tf.Const"() {value = dense<-1> : !int} : () -> !int
  %negated = "tf.Neg"(%x) : (tensor<3x2xf32>) -> !any
  %0 = "tf.EmptyTensorList"(%unknown, %unknown) : (!int, !int) -> !list
  %1 = "tf.TensorListPushBack"(%0, %x) : (!list, tensor<3x2xf32>) -> !list
  %2 = "tf.TensorListPushBack"(%1, %negated) : (!list, !any) -> !list
  %all:2 = "tf.TensorListConcat"(%2) : (!list) -> (!any, tensor<*xi64>)
  %rest, %last = "tf.TensorListPopBack"(%2, %unknown) : (!list, !int) -> (!list, !any)
  %length = "tf.TensorListLength"(%rest) : (!list) -> !int
  %shape = "tf.TensorListElementShape"(%rest) : (!list) -> tensor<*xi32>
  return %all#0, %last, %length, %shape : !any, !any, !int, tensor<*xi32>
}

func.func @scattered(%x: tensor<3x2xf32>, %places: tensor<3xi32>) -> (!any, !any, !any) {
  %unknown = "tf.Const"() {value = dense<-1> : !int} : () -> !int
  %four = "tf.Const"() {value = dense<4> : !int} : () -> !int
  %empty = "tf.TensorListReserve"(%unknown, %four) : (!int, !int) -> !list
  %0 = "tf.TensorListScatterIntoExistingList"(%empty, %x, %places) : (!list, tensor<3x2xf32>, tensor<3xi32>) -> !list
  %filled = "tf.TensorListStack"(%0, %unknown) : (!list, !int) -> !any

  %order = "tf.Const"() {value = dense<[2, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %item = "tf.Const"() {value = dense<9.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = "tf.TensorListScatterV2"(%x, %order, %unknown, %unknown) : (tensor<3x2xf32>, tensor<3xi32>, !int, !int) -> !list
  %2 = "tf.TensorListSetItem"(%1, %four, %item) {resize_if_index_out_of_bounds = true} : (!list, !int, tensor<2xf32>) -> !list
  %grown = "tf.TensorListStack"(%2, %unknown) : (!list, !int) -> !any

  %lengths = "tf.Const"() {value = dense<1> : tensor<3xi64>} : () -> tensor<3xi64>
  %3 = "tf.TensorListSplit"(%x, %unknown, %lengths) : (tensor<3x2xf32>, !int, tensor<3xi64>) -> !list
  %4 = "tf.TensorListResize"(%3, %four) : (!list, !int) -> !list
  %picked = "tf.TensorListGather"(%4, %places, %unknown) : (!list, tensor<3xi32>, !int) -> !any
  return %filled, %grown, %picked : !any, !any, !any
}

func.func @spectrum(%x: tensor<3x2xf32>) -> !any {
  %length = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.RFFT"(%x, %length) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<*xcomplex<f32>>
  %1 = "tf.Real"(%0) : (tensor<*xcomplex<f32>>) -> !any
  return %1 : !any
}

func.func @cases(%indices: tensor<5xi32>) -> tensor<5xi32> {
  %i:5 = "tf.Unpack"(%indices) : (tensor<5xi32>) -> (!int, !int, !int, !int, !int)
  %0 = func.call @choose(%i#0) : (!int) -> !int
  %1 = "tf.LegacyCall"(%i#1) {f = @choose} : (!int) -> !int
  %2 = "tf.PartitionedCall"(%i#2) {f = @choose} : (!int) -> !int
  %3 = func.call @choose(%i#3) : (!int) -> !int
  %4 = func.call @choose(%i#4) : (!int) -> !int
  %all = "tf.Pack"(%0, %1, %2, %3, %4) : (!int, !int, !int, !int, !int) -> tensor<5xi32>
  return %all : tensor<5xi32>
}
func.func private @choose(%index: !int) -> !int {
  %ten = "tf.Const"() {value = dense<10> : !int} : () -> !int
  %0 = "tf.Case"(%index, %ten) {branches = [@once, @twice, @thrice]} : (!int, !int) -> !int
  return %0 : !int
}
func.func private @once(%x: !int) -> !int {
  return %x : !int
}
func.func private @twice(%x: !int) -> !int {
  %0 = "tf.AddV2"(%x, %x) : (!int, !int) -> !int
  return %0 : !int
}
func.func private @thrice(%x: !int) -> !int {
  %0 = "tf.AddN"(%x, %x, %x) : (!int, !int, !int) -> !int
  return %0 : !int
}

"tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", value = dense<100.0> : tensor<2xf32>} : () -> ()
func.func @accumulate(%x: tensor<2xf32>, %total: tensor<!tf_type.resource> {tf_saved_model.bound_input = @total}) -> !any {
  "tf.AssignAddVariableOp"(%total, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %0 = "tf.ReadVariableOp"(%total) : (tensor<!tf_type.resource>) -> !any
  return %0 : !any
}
