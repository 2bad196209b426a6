// RUN: tosa-opt %s --verify-diagnostics --tf-to-tfl-pipeline -o /dev/null

!x = tensor<1x4x4x2xf32>
!w = tensor<1x1x2x2xf32>
!any = tensor<*xf32>
!list = tensor<!tf_type.variant<tensor<*xf32>>>

func.func @windows(%x: !x, %w: !w, %sizes: tensor<4xi32>) -> (!any, !any, !any, !any, !any, !any, !any, !any, !any, !any) {
  // expected-error @+1 {{'tf.Conv2D' to TFL: it needs SAME, VALID or EXPLICIT padding}}
  %0 = "tf.Conv2D"(%x, %w) : (!x, !w) -> !any
  // expected-error @+1 {{needs 4 positive values in its strides}}
  %1 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 0, 1, 1]} : (!x, !w) -> !any
  // expected-error @+1 {{needs 1 for the batch and the channels in its ksize}}
  %2 = "tf.MaxPool"(%x) {padding = "SAME", ksize = [1, 1, 1, 2]} : (!x) -> !any
  // expected-error @+1 {{needs two explicit_paddings for each dimension}}
  %3 = "tf.Conv2D"(%x, %w) {padding = "EXPLICIT", explicit_paddings = [1]} : (!x, !w) -> !any
  // expected-error @+1 {{has the unsupported data_format 'NCHW_VECT_C'}}
  %4 = "tf.Conv2D"(%x, %w) {padding = "SAME", data_format = "NCHW_VECT_C"} : (!x, !w) -> !any
  // expected-error @+1 {{needs a list for its attribute 'strides'}}
  %5 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = 2} : (!x, !w) -> !any
  // expected-error @+1 {{needs a constant for its input_sizes}}
  %6 = "tf.Conv2DBackpropInput"(%sizes, %w, %x) {padding = "SAME"} : (tensor<4xi32>, !w, !x) -> !any
  %wrong = arith.constant dense<[1, 9, 9, 2]> : tensor<4xi32>
  // expected-error @+1 {{has input_sizes that do not convolve to the shape [1, 4, 4, 2]}}
  %7 = "tf.Conv2DBackpropInput"(%wrong, %w, %x) {padding = "SAME"} : (tensor<4xi32>, !w, !x) -> !any
  // expected-error @+1 {{needs rank 5 for its input, but has shape [1, 4, 4, 2]}}
  %8 = "tf.Conv3D"(%x, %w) {padding = "SAME"} : (!x, !w) -> !any
  // expected-error @+1 {{cannot have both align_corners and half_pixel_centers}}
  %9 = "tf.ResizeBilinear"(%x, %sizes) {align_corners = true, half_pixel_centers = true} : (!x, tensor<4xi32>) -> !any
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : !any, !any, !any, !any, !any, !any, !any, !any, !any, !any
}

func.func @signatures(%x: !x, %w: !w, %i: tensor<i32>, %unranked: !any) -> (!any, !any, !any, tensor<3xf32>, !any, !any, !any) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %0 = "tf.AddV2"(%x) : (!x) -> !any
  // expected-error @+1 {{mixes operands of f32 and i32}}
  %1 = "tf.Mul"(%x, %i) : (!x, tensor<i32>) -> !any
  // expected-error @+1 {{cannot broadcast [1, 4, 4, 2] with [1, 1, 2, 2]}}
  %2 = "tf.Sub"(%x, %w) : (!x, !w) -> !any
  // expected-error @+1 {{has a result of type tensor<3xf32>, but its operands give tensor<1x4x4x2xf32>}}
  %3 = "tf.Abs"(%x) : (!x) -> tensor<3xf32>
  // expected-error @+1 {{has an operand of unknown rank}}
  %4 = "tf.MatMul"(%unranked, %unranked) : (!any, !any) -> !any
  // expected-error @+1 {{needs a constant for its axis}}
  %5 = "tf.GatherV2"(%x, %i, %i) : (!x, tensor<i32>, tensor<i32>) -> !any
  // expected-error @+1 {{has no data in this file}}
  %6 = "tf.Const"() {value = dense_resource<__elided__> : tensor<9xf32>} : () -> !any
  return %0, %1, %2, %3, %4, %5, %6 : !any, !any, !any, tensor<3xf32>, !any, !any, !any
}

func.func @layers(%x: !x, %m: tensor<2x2xf32>, %v: tensor<2xf32>) -> (!any, !any, !any, !any, !any, !any, !any) {
  // expected-error @+1 {{cannot repeat a label within one subscript}}
  %0 = "tf.Einsum"(%m) {equation = "ii->i"} : (tensor<2x2xf32>) -> !any
  // expected-error @+1 {{needs an equation with '->'}}
  %1 = "tf.Einsum"(%m) {equation = "ij,jk->ik"} : (tensor<2x2xf32>) -> !any
  // expected-error @+1 {{has a label in its output that no operand has}}
  %2 = "tf.Einsum"(%m) {equation = "ij->k"} : (tensor<2x2xf32>) -> !any
  // expected-error @+1 {{only training has a use for its result 1}}
  %3:2 = "tf.FusedBatchNormV3"(%x, %v, %v, %v, %v) : (!x, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (!any, !any)
  // expected-error @+1 {{needs num_bits from 2 to 16}}
  %4 = "tf.FakeQuantWithMinMaxArgs"(%x) {num_bits = 17} : (!x) -> !any
  // expected-error @+1 {{needs a finite range with min below max}}
  %5 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = 7.0 : f32} : (!x) -> !any
  // expected-error @+1 {{needs constants for its min and max}}
  %6 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %v, %v) : (!x, tensor<2xf32>, tensor<2xf32>) -> !any
  return %0, %1, %2, %3#1, %4, %5, %6 : !any, !any, !any, !any, !any, !any, !any
}

func.func @lists(%given: !list, %i: tensor<i32>, %m: tensor<2x2xf32>, %v: tensor<2xf32>) -> (!any, !any, !list, !list) {
  // expected-error @+1 {{needs a list that this function makes}}
  %0 = "tf.TensorListGetItem"(%given, %i, %i) : (!list, tensor<i32>, tensor<i32>) -> !any
  // expected-error @+1 {{needs items of one static shape}}
  %vague = "tf.TensorListReserve"(%i, %i) : (tensor<i32>, tensor<i32>) -> !list
  %1 = "tf.TensorListStack"(%vague, %i) : (!list, tensor<i32>) -> !any
  %rows = "tf.TensorListFromTensor"(%m, %i) : (tensor<2x2xf32>, tensor<i32>) -> !list
  // expected-error @+1 {{may grow its list}}
  %2 = "tf.TensorListSetItem"(%rows, %i, %v) {resize_if_index_out_of_bounds = true} : (!list, tensor<i32>, tensor<2xf32>) -> !list
  // expected-error @+1 {{puts an item of shape [2, 2] among others of [2]}}
  %3 = "tf.TensorListSetItem"(%rows, %i, %m) : (!list, tensor<i32>, tensor<2x2xf32>) -> !list
  return %0, %1, %2, %3 : !any, !any, !list, !list
}
