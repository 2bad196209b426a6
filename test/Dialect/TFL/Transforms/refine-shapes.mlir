// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-refine-shapes | FileCheck %s

// CHECK-LABEL: func @unranked_results
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<?x8xf32>, %[[Y:[^:]+]]: tensor<4x1x1xf32>) -> tensor<4x?x8xf32>
// CHECK:       %[[ABS:.+]] = "tfl.abs"(%[[X]]) {{.*}} -> tensor<?x8xf32>
// CHECK-NEXT:  %[[SUM:.+]] = tfl.add(%[[ABS]], %[[Y]]) {{.*}} -> tensor<4x?x8xf32>
// CHECK-NEXT:  return %[[SUM]]
func.func @unranked_results(%x: tensor<?x8xf32>, %y: tensor<4x1x1xf32>) -> tensor<*xf32> {
  %abs = "tfl.abs"(%x) : (tensor<?x8xf32>) -> tensor<*xf32>
  %dead = "tfl.neg"(%abs) : (tensor<*xf32>) -> tensor<*xf32>
  %sum = tfl.add(%abs, %y) : (tensor<*xf32>, tensor<4x1x1xf32>) -> tensor<*xf32>
  return %sum : tensor<*xf32>
}

// -----

// x.reshape(x.shape[0], prod(x.shape[1:]))
// CHECK-LABEL: func @dynamic_batch
// CHECK-SAME:  (%[[X:[^:]+]]: {{.*}}) -> tensor<?x15xf32>
// CHECK-NEXT:  %[[SHAPE:.+]] = "tfl.pseudo_const"() <{value = dense<[-1, 15]>
// CHECK-NEXT:  %[[FLAT:.+]] = "tfl.reshape"(%[[X]], %[[SHAPE]])
// CHECK-NEXT:  return %[[FLAT]]
func.func @dynamic_batch(%x: tensor<?x3x5xf32>) -> tensor<*xf32> {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %rest = arith.constant dense<[1, 2]> : tensor<2xi32>
  %shape = "tfl.shape"(%x) : (tensor<?x3x5xf32>) -> tensor<*xi32>
  %batch = "tfl.strided_slice"(%shape, %zero, %one, %one) {shrink_axis_mask = 1 : i32} : (tensor<*xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %sizes = "tfl.gather"(%shape, %rest) : (tensor<*xi32>, tensor<2xi32>) -> tensor<*xi32>
  %count = "tfl.reduce_prod"(%sizes, %zero) : (tensor<*xi32>, tensor<1xi32>) -> tensor<*xi32>
  %target = "tfl.pack"(%batch, %count) {values_count = 2 : i32} : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  %flat = "tfl.reshape"(%x, %target) : (tensor<?x3x5xf32>, tensor<*xi32>) -> tensor<*xf32>
  return %flat : tensor<*xf32>
}

// -----

// The size is int(1.5 * [5, 8]).
// CHECK-LABEL: func @sizes_in_float
// CHECK-SAME:  (%[[X:[^:]+]]: {{.*}}) -> tensor<?x7x12x3xf32>
// CHECK-NEXT:  %[[SIZE:.+]] = "tfl.pseudo_const"() <{value = dense<[7, 12]>
// CHECK-NEXT:  "tfl.resize_bilinear"(%[[X]], %[[SIZE]])
func.func @sizes_in_float(%x: tensor<?x5x8x3xf32>) -> tensor<*xf32> {
  %begin = arith.constant dense<1> : tensor<1xi32>
  %count = arith.constant dense<2> : tensor<1xi32>
  %factor = arith.constant dense<1.5> : tensor<f32>
  %shape = "tfl.shape"(%x) : (tensor<?x5x8x3xf32>) -> tensor<4xi32>
  %sides = "tfl.slice"(%shape, %begin, %count) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %real = "tfl.cast"(%sides) : (tensor<2xi32>) -> tensor<2xf32>
  %scaled = tfl.mul(%real, %factor) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %size = "tfl.cast"(%scaled) : (tensor<2xf32>) -> tensor<2xi32>
  %y = "tfl.resize_bilinear"(%x, %size) : (tensor<?x5x8x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @overflow_and_zero_divisor_stay
// CHECK:       %[[SUM:.+]] = tfl.add
// CHECK:       %[[QUOTIENT:.+]] = tfl.div
// CHECK:       return %[[SUM]], %[[QUOTIENT]]
func.func @overflow_and_zero_divisor_stay() -> (tensor<i32>, tensor<i32>) {
  %max = arith.constant dense<2147483647> : tensor<i32>
  %zero = arith.constant dense<0> : tensor<i32>
  %sum = tfl.add %max, %max : tensor<i32>
  %quotient = tfl.div %max, %zero : tensor<i32>
  return %sum, %quotient : tensor<i32>, tensor<i32>
}

// -----

// The branch that is not taken could not run on this shape.
// CHECK-LABEL: func @constant_condition
// CHECK-SAME:  (%[[X:[^:]+]]: {{.*}}) -> tensor<2x3xf32>
// CHECK-NEXT:  %[[NEG:.+]] = "tfl.neg"(%[[X]])
// CHECK-NEXT:  return %[[NEG]]
func.func @constant_condition(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %any = "tfl.cast"(%x) : (tensor<2x3xf32>) -> tensor<*xf32>
  %four = arith.constant dense<4> : tensor<i32>
  %rank = "tfl.rank"(%any) : (tensor<*xf32>) -> tensor<i32>
  %isImage = "tfl.equal"(%rank, %four) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %y = "tfl.if"(%isImage) ({
    %pooled = "tfl.max_pool_2d"(%any) : (tensor<*xf32>) -> tensor<*xf32>
    "tfl.yield"(%pooled) : (tensor<*xf32>) -> ()
  }, {
    %neg = "tfl.neg"(%any) : (tensor<*xf32>) -> tensor<*xf32>
    "tfl.yield"(%neg) : (tensor<*xf32>) -> ()
  }) : (tensor<i1>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @branches_differ
// CHECK-SAME:  -> tensor<?x3xf32>
func.func @branches_differ(%c: tensor<i1>, %a: tensor<2x3xf32>, %b: tensor<5x3xf32>) -> tensor<*xf32> {
  %y = "tfl.if"(%c) ({
    "tfl.yield"(%a) : (tensor<2x3xf32>) -> ()
  }, {
    "tfl.yield"(%b) : (tensor<5x3xf32>) -> ()
  }) : (tensor<i1>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// The first value keeps its shape, the second grows, and the third is a
// constant that the loop only passes along.
// CHECK-LABEL: func @loop
// CHECK-SAME:  (%[[GO:[^:]+]]: tensor<i1>, %[[X:[^:]+]]: {{.*}}) -> (tensor<1x3xf32>, tensor<?x3xf32>)
// CHECK:       %[[LOOP:.+]]:2 = "tfl.while"(%[[X]], %[[X]])
// CHECK:       "tfl.yield"(%[[GO]])
// CHECK:       ^bb0(%[[A:[^:]+]]: tensor<1x3xf32>, %[[B:[^:]+]]: tensor<?x3xf32>):
// CHECK:       %[[STEP:.+]] = "tfl.pseudo_const"() <{value = dense<2.0
// CHECK:       %[[SUM:.+]] = tfl.add(%[[A]], %[[STEP]]) {{.*}} -> tensor<1x3xf32>
// CHECK:       %[[MORE:.+]] = "tfl.concatenation"(%[[B]], %[[SUM]])
// CHECK:       "tfl.yield"(%[[SUM]], %[[MORE]])
// CHECK:       return %[[LOOP]]#0, %[[LOOP]]#1
func.func @loop(%go: tensor<i1>, %x: tensor<1x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %step = "tfl.pseudo_const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %r:3 = "tfl.while"(%x, %x, %step) ({
  ^bb0(%a: tensor<*xf32>, %b: tensor<*xf32>, %s: tensor<*xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<*xf32>, %b: tensor<*xf32>, %s: tensor<*xf32>):
    %sum = tfl.add %a, %s : tensor<*xf32>
    %more = "tfl.concatenation"(%b, %sum) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    "tfl.yield"(%sum, %more, %s) : (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> ()
  }) : (tensor<1x3xf32>, tensor<1x3xf32>, tensor<f32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %r#0, %r#1 : tensor<*xf32>, tensor<*xf32>
}

// -----

// CHECK-LABEL: func @variables
// CHECK-SAME:  -> (tensor<2x3xf32>, tensor<?x3xf32>)
func.func @variables() -> (tensor<*xf32>, tensor<*xf32>) {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %steady = "tfl.var_handle"() {shared_name = "steady"} : () -> tensor<*x!tf_type.resource>
  %growing = "tfl.var_handle"() {shared_name = "growing"} : () -> tensor<*x!tf_type.resource>
  %a = "tfl.read_variable"(%steady) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
  %b = "tfl.read_variable"(%growing) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
  %neg = "tfl.neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
  %more = "tfl.concatenation"(%a, %b) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  "tfl.assign_variable"(%steady, %neg) : (tensor<*x!tf_type.resource>, tensor<*xf32>) -> ()
  "tfl.assign_variable"(%growing, %more) : (tensor<*x!tf_type.resource>, tensor<*xf32>) -> ()
  return %a, %b : tensor<*xf32>, tensor<*xf32>
}
func.func private @init() {
  %zeros = arith.constant dense<0.0> : tensor<2x3xf32>
  %steady = "tfl.var_handle"() {shared_name = "steady"} : () -> tensor<*x!tf_type.resource>
  %growing = "tfl.var_handle"() {shared_name = "growing"} : () -> tensor<*x!tf_type.resource>
  "tfl.assign_variable"(%steady, %zeros) : (tensor<*x!tf_type.resource>, tensor<2x3xf32>) -> ()
  "tfl.assign_variable"(%growing, %zeros) : (tensor<*x!tf_type.resource>, tensor<2x3xf32>) -> ()
  return
}

// -----

// Callers, and ops of other dialects, keep the types that they had.
// CHECK-LABEL: func @callee
// CHECK-SAME:  -> (tensor<?xf32>, tensor<?xf32>)
// CHECK:       %[[ABS:.+]] = "tfl.abs"{{.*}} -> tensor<4xf32>
// CHECK:       %[[LOOSE:.+]] = "tfl.cast"(%[[ABS]]) : (tensor<4xf32>) -> tensor<?xf32>
// CHECK:       %[[NEG:.+]] = arith.negf %[[LOOSE]]
// CHECK:       return %[[LOOSE]], %[[NEG]]
func.func @callee(%x: tensor<4xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %abs = "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<?xf32>
  %neg = arith.negf %abs : tensor<?xf32>
  return %abs, %neg : tensor<?xf32>, tensor<?xf32>
}
func.func @caller(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r:2 = call @callee(%x) : (tensor<4xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %r#0 : tensor<?xf32>
}

// -----

func.func @contradictions(%x: tensor<4xf32>, %y: tensor<3xf32>) -> (tensor<*xf32>, tensor<5xf32>) {
  %abs = "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<*xf32>
  // expected-error @+1 {{cannot broadcast [4] with [3]}}
  %sum = tfl.add(%abs, %y) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
  // expected-error @+1 {{has a result of shape [5], but its operands give [4]}}
  %neg = "tfl.neg"(%abs) : (tensor<*xf32>) -> tensor<5xf32>
  return %sum, %neg : tensor<*xf32>, tensor<5xf32>
}

// -----

func.func @loop_outgrows_its_type(%go: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{carries a tensor of shape [4] as one of shape [2]}}
  %r = "tfl.while"(%x) ({
  ^bb0(%a: tensor<2xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<2xf32>):
    %twice = "tfl.concatenation"(%a, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
    "tfl.yield"(%twice) : (tensor<*xf32>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// Windows of 2x3 pixels, and a transposed convolution with SAME strides of 2.
// CHECK-LABEL: func @mediapipe
// CHECK-SAME:  -> (tensor<1x2x3x5xf32>, tensor<1x4x9x5xf32>, tensor<1x4x5x7xf32>)
func.func @mediapipe(%x: tensor<1x4x9x5xf32>, %filter: tensor<7x2x2x5xf32>, %bias: tensor<7xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %max, %where = "tfl.custom"(%x) {custom_code = "MaxPoolingWithArgmax2D", custom_option = #tfl<const_bytes : "0x0200000003000000020000000300000002000000">} : (tensor<1x4x9x5xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  %spread = "tfl.custom"(%max, %where) {custom_code = "MaxUnpooling2D", custom_option = #tfl<const_bytes : "0x0200000003000000020000000300000002000000">} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %grown = "tfl.custom"(%max, %filter, %bias) {custom_code = "Convolution2DTransposeBias", custom_option = #tfl<const_bytes : "0x010000000200000002000000">} : (tensor<*xf32>, tensor<7x2x2x5xf32>, tensor<7xf32>) -> tensor<*xf32>
  return %max, %spread, %grown : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// -----

// The options ask for 5 detections with 2 of 3 classes each.
// CHECK-LABEL: func @detection
// CHECK:       -> (tensor<1x10x4xf32>, tensor<1x10xf32>, tensor<1x10xf32>, tensor<1xf32>)
func.func @detection(%boxes: tensor<1x9x4xf32>, %scores: tensor<1x9x3xf32>, %anchors: tensor<9x4xf32>) {
  %r:4 = "tfl.custom"(%boxes, %scores, %anchors) {custom_code = "TFLite_Detection_PostProcess", custom_option = #tfl<const_bytes : "0x6D61785F646574656374696F6E73006D61785F636C61737365735F7065725F646574656374696F6E006E756D5F636C6173736573000327370F030103020503040404062401">} : (tensor<1x9x4xf32>, tensor<1x9x3xf32>, tensor<9x4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @damaged_options(%x: tensor<1x9x4xf32>) {
  // expected-error @+1 {{has options that are not a FlexBuffer map}}
  %r:4 = "tfl.custom"(%x, %x, %x) {custom_code = "TFLite_Detection_PostProcess", custom_option = #tfl<const_bytes : "0xFF2401">} : (tensor<1x9x4xf32>, tensor<1x9x4xf32>, tensor<1x9x4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

// An attribute of a reduction does not make another op one.
// CHECK-LABEL: func @stray_attribute
// CHECK: %[[SUM:.+]] = "tfl.pseudo_const"{{.*}} dense<[10, 14]>
// CHECK: return %[[SUM]]
func.func @stray_attribute() -> tensor<2xi32> {
  %x = arith.constant dense<[5, 7]> : tensor<2xi32>
  %0 = "tfl.add"(%x, %x) {keep_dims = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
