// RUN: tosa-opt --tosa-lower-to-linalg --split-input-file --verify-diagnostics %s

func.func @every_refusal_is_reported(%any: tensor<*xf32>, %ints: tensor<4xi32>, %floats: tensor<4xf32>, %wide: tensor<4xi128>) {
  // expected-error @+1 {{cannot lower 'tosa.exp' to Linalg: the rank of operand 0 is unknown}}
  %0 = tosa.exp %any : (tensor<*xf32>) -> tensor<*xf32>
  // expected-error @+1 {{it is defined on floats only}}
  %1 = tosa.exp %ints : (tensor<4xi32>) -> tensor<4xi32>
  // expected-error @+1 {{it is defined on integers only}}
  %2 = tosa.clz %floats : (tensor<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{it is defined on booleans only}}
  %3 = tosa.reduce_all %floats {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  // expected-error @+1 {{elements of type i128 are not supported}}
  %4 = tosa.abs %wide : (tensor<4xi128>) -> tensor<4xi128>
  // expected-error @+1 {{the custom operator 'Swish' must be lowered before this pass}}
  %5 = tosa.custom %floats {domain_name = "x", implementation_attrs = "", operator_name = "Swish"} : (tensor<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{its data does not match its type}}
  %6 = "tosa.const"() <{values = dense_resource<short> : tensor<4xi32>}> : () -> tensor<4xi32>
  return
}
{-# dialect_resources: {builtin: {short: "0x0400000001000000"}} #-}

// -----

func.func @tables(%x: tensor<4xi8>, %y: tensor<4xi32>, %short: tensor<100xi8>) {
  // expected-error @+1 {{the table has 100 entries, and needs 256}}
  %0 = tosa.table %x, %short : (tensor<4xi8>, tensor<100xi8>) -> tensor<4xi8>
  // expected-error @+1 {{it must map i8 to i8 by a table of i8, or i16 to i32 by a table of i16}}
  %1 = tosa.table %y, %short : (tensor<4xi32>, tensor<100xi8>) -> tensor<4xi8>
  return
}

// -----

// The verifier cannot see these through unranked and dynamic types.
func.func @shapes_that_contradict(%x: tensor<4xf32>, %y: tensor<1x4xf32>) {
  %any = tosa.abs %x : (tensor<4xf32>) -> tensor<*xf32>
  %some = tosa.abs %x : (tensor<4xf32>) -> tensor<?xf32>
  %three = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{the slice leaves the input in dimension 0}}
  %0 = tosa.slice %any, %three, %three : (tensor<*xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  // expected-error @+1 {{the new shape cannot hold the input's 4 elements}}
  %1 = tosa.reshape %some, %three : (tensor<?xf32>, !tosa.shape<1>) -> tensor<3xf32>
  // expected-error @+1 {{its operands give tensor<4xf32>, but its result is tensor<5xf32>}}
  %2 = tosa.abs %some : (tensor<?xf32>) -> tensor<5xf32>
  // expected-error @+1 {{operands don't have matching ranks}}
  %3 = tosa.add %any, %y : (tensor<*xf32>, tensor<1x4xf32>) -> tensor<*xf32>
  // expected-error @+1 {{operand #0 must be 4-d tosa-conformant tensor}}
  %4 = tosa.max_pool2d %any {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @dynamic_kernel(%x: tensor<1x2x2x1xf32>, %w: tensor<1x?x2x1xf32>, %zero: tensor<1xf32>) {
  // expected-error @+1 {{the kernel's height and width must be static}}
  %0 = tosa.transpose_conv2d %x, %w, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x?x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x3x1xf32>
  return
}

// -----

func.func @open_scale(%x: tensor<1x?x2x1xf32>) {
  %zeros = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.dim %x {axis = 1 : i32} : (tensor<1x?x2x1xf32>) -> !tosa.shape<1>
  %scale = tosa.concat_shape %size, %size, %size, %size : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<4>
  // expected-error @+1 {{must follow from static shapes}}
  %0 = tosa.resize %x, %scale, %zeros, %zeros {mode = BILINEAR} : (tensor<1x?x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @other_depth(%x: tensor<1x1x1x7xf32>, %w: tensor<1x1x1x4xf32>, %zero: tensor<1xf32>) {
  // expected-error @+1 {{two sizes that must be equal are 7 and 4}}
  %0 = tosa.conv2d %x, %w, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x7xf32>, tensor<1x1x1x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @long_bias(%x: tensor<1x1x1x1xf32>, %bias: tensor<5xf32>, %zero: tensor<1xf32>) {
  // expected-error @+1 {{its bias has neither one element nor one for each channel}}
  %0 = tosa.conv2d %x, %x, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x?xf32>
  return
}

// -----

!rows = tensor<1x2x1x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
func.func @other_updates(%x: !rows, %at: tensor<1x1xi32>, %updates: tensor<1x1x1xf32>) {
  // expected-error @+1 {{its values and its updates have different types}}
  %0 = tosa.scatter %x, %at, %updates : (!rows, tensor<1x1xi32>, tensor<1x1x1xf32>) -> !rows
  return
}

// -----

func.func @constant_of_no_size() {
  // expected-error @+1 {{its data does not match its type}}
  %0 = "tosa.const"() <{values = dense_resource<bits> : tensor<?xi1>}> : () -> tensor<?xi1>
  return
}
{-# dialect_resources: {builtin: {bits: "0x0100000001"}} #-}

// -----

func.func @reshape_of_too_many(%x: tensor<4x?xf32>) -> tensor<6xf32> {
  %six = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{the new shape cannot hold the input's elements}}
  %0 = tosa.reshape %x, %six : (tensor<4x?xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}
