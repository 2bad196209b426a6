// What the ops other than contractions become. numbers-match-specification.py runs them.
// RUN: tosa-opt --tosa-lower-to-linalg=keep-apply-scale %s | FileCheck %s
// RUN: tosa-opt --tosa-lower-to-linalg %s | FileCheck %s --check-prefix=NONE
// NONE-NOT: tosa.

// CHECK-DAG: #[[ALL:.+]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-DAG: #[[ROW:.+]] = affine_map<(d0, d1) -> (0, d1)>
// CHECK-DAG: #[[CHANNEL:.+]] = affine_map<(d0, d1) -> (d1)>

// CHECK-LABEL: func @broadcast_and_splat
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[Y:[^:]+]]:
// CHECK:       %[[THREE:.+]] = arith.constant 3 : i32
// CHECK:       %[[DIFF:.+]] = linalg.generic {indexing_maps = [#[[ALL]], #[[ROW]], #[[ALL]]]{{.+}} ins(%[[X]], %[[Y]] :
// CHECK:         arith.subi
// CHECK:       %[[OUT:.+]] = linalg.generic {{.+}} ins(%[[DIFF]] : tensor<2x3xi32>)
// CHECK-NEXT:  ^bb0(%[[D:[^:]+]]:
// CHECK-NEXT:    %[[QUOTIENT:.+]] = arith.divsi %[[D]], %[[THREE]]
// CHECK-NEXT:    linalg.yield %[[QUOTIENT]]
// CHECK:       return %[[OUT]]
func.func @broadcast_and_splat(%x: tensor<2x3xi32>, %y: tensor<1x3xi32>) -> tensor<2x3xi32> {
  %three = "tosa.const"() <{values = dense<3> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %0 = tosa.sub %x, %y : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %1 = tosa.intdiv %0, %three : (tensor<2x3xi32>, tensor<1x1xi32>) -> tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// CHECK-LABEL: func @shapes_pass_through_unranked_results
// CHECK:       %[[EXP:.+]] = linalg.generic
// CHECK:       %[[LOG:.+]] = linalg.generic {{.+}} ins(%[[EXP]] : tensor<2x3xf32>)
// CHECK:       %[[OUT:.+]] = tensor.cast %[[LOG]] : tensor<2x3xf32> to tensor<*xf32>
// CHECK:       return %[[OUT]]
func.func @shapes_pass_through_unranked_results(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.exp %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.log %0 : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func @rescale
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[M:[^:]+]]: {{[^,]+}}, %[[S:[^:]+]]:
// CHECK-DAG:   %[[ZP:.+]] = arith.constant 9 : i32
// CHECK-DAG:   %[[LOW:.+]] = arith.constant -128 : i32
// CHECK-DAG:   %[[HIGH:.+]] = arith.constant 127 : i32
// CHECK:       linalg.generic {indexing_maps = [#[[ALL]], #[[CHANNEL]], #[[CHANNEL]], #[[ALL]]]{{.+}} ins(%[[X]], %[[M]], %[[S]] :
// CHECK-NEXT:  ^bb0(%[[V:[^:]+]]: i32, %[[MULTIPLIER:[^:]+]]: i32, %[[SHIFT:[^:]+]]: i8
// CHECK-NEXT:    %[[SCALED:.+]] = tosa.apply_scale %[[V]], %[[MULTIPLIER]], %[[SHIFT]] {rounding_mode = DOUBLE_ROUND}
// CHECK-NEXT:    %[[MOVED:.+]] = arith.addi %[[SCALED]], %[[ZP]]
// CHECK-NEXT:    %[[ABOVE:.+]] = arith.maxsi %[[MOVED]], %[[LOW]]
// CHECK-NEXT:    %[[WITHIN:.+]] = arith.minsi %[[ABOVE]], %[[HIGH]]
// CHECK-NEXT:    %[[BYTE:.+]] = arith.trunci %[[WITHIN]]
// CHECK-NEXT:    linalg.yield %[[BYTE]]
func.func @rescale(%x: tensor<2x3xi32>, %m: tensor<3xi32>, %s: tensor<3xi8>) -> tensor<2x3xi8> {
  %izp = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %ozp = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %izp, %ozp {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %0 : tensor<2x3xi8>
}

// CHECK-LABEL: func @reduce
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK:       %[[LOWEST:.+]] = arith.constant 0xFF800000 : f32
// CHECK:       %[[INIT:.+]] = linalg.fill ins(%[[LOWEST]] :
// CHECK:       %[[MAX:.+]] = linalg.reduce {{.*}}ins(%[[X]] : {{.+}}) outs(%[[INIT]] : {{.+}}) dimensions = [1]
// CHECK:       %[[OUT:.+]] = tensor.expand_shape %[[MAX]]
// CHECK:       return %[[OUT]]
func.func @reduce(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// Without padding, every window has 4 elements: (2^30 + 1) / 2^32.
// CHECK-LABEL: func @average_pool
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-DAG:   %[[MULTIPLIER:.+]] = arith.constant 1073741825 : i32
// CHECK-DAG:   %[[SHIFT:.+]] = arith.constant 32 : i8
// CHECK-DAG:   %[[OFFSET:.+]] = arith.constant 12 : i32
// CHECK:       %[[SUM:.+]] = linalg.pooling_nhwc_sum {{.+}} ins(%[[X]],
// CHECK:       linalg.generic {{.+}} ins(%[[SUM]] :
// CHECK-NEXT:  ^bb0(%[[S:[^:]+]]:
// CHECK-NEXT:    %[[CENTRED:.+]] = arith.subi %[[S]], %[[OFFSET]]
// CHECK-NEXT:    tosa.apply_scale %[[CENTRED]], %[[MULTIPLIER]], %[[SHIFT]] {rounding_mode = SINGLE_ROUND}
func.func @average_pool(%x: tensor<1x4x4x3xi8>) -> tensor<1x2x2x3xi8> {
  %zp = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %x, %zp, %zp {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x3xi8>
  return %0 : tensor<1x2x2x3xi8>
}

// CHECK-LABEL: func @gather_stays_inside
// CHECK-SAME:  (%[[VALUES:[^:]+]]: {{[^,]+}}, %[[INDICES:[^:]+]]:
// CHECK:       %[[LAST:.+]] = arith.constant 4 : index
// CHECK-NOT:   cf.assert
// CHECK:       linalg.generic {{.+}} ins(%[[INDICES]] :
// CHECK-NEXT:  ^bb0(%[[I:[^:]+]]:
// CHECK:         %[[INDEX:.+]] = arith.index_cast %[[I]]
// CHECK:         %[[AT:.+]] = arith.minui %[[INDEX]], %[[LAST]]
// CHECK:         %[[ELEMENT:.+]] = tensor.extract %[[VALUES]][%{{[^,]+}}, %[[AT]],
// CHECK:         linalg.yield %[[ELEMENT]]
func.func @gather_stays_inside(%values: tensor<2x5x3xf32>, %indices: tensor<2x4xi32>) -> tensor<2x4x3xf32> {
  %0 = tosa.gather %values, %indices : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// CHECK-LABEL: func @concat
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[Y:[^:]+]]:
// CHECK:       %[[EMPTY:.+]] = tensor.empty() : tensor<2x4xf32>
// CHECK:       %[[FIRST:.+]] = tensor.insert_slice %[[X]] into %[[EMPTY]][0, 0] [2, 3]
// CHECK:       %[[BOTH:.+]] = tensor.insert_slice %[[Y]] into %[[FIRST]][0, 3] [2, 1]
// CHECK:       return %[[BOTH]]
func.func @concat(%x: tensor<2x3xf32>, %y: tensor<2x1xf32>) -> tensor<2x4xf32> {
  %0 = tosa.concat %x, %y {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @tile_by_unknown_multiple
// CHECK:       %[[COPIES:.+]] = linalg.generic {{.+}} outs(%{{.+}} : tensor<2x4x3xi8>)
// CHECK:       %[[OUT:.+]] = tensor.collapse_shape %[[COPIES]] {{\[}}[0], [1, 2]]
// CHECK:       return %[[OUT]]
func.func @tile_by_unknown_multiple(%x: tensor<2x3xi8>) -> tensor<2x12xi8> {
  %multiples = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %x, %multiples : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<2x12xi8>
  return %0 : tensor<2x12xi8>
}

// CHECK-LABEL: func @unsigned_signature
// CHECK-SAME:  (%{{.+}}: tensor<4xi8> {tosa_opt.element_type = ui8}) -> (tensor<4xi8> {tosa_opt.element_type = ui8})
// CHECK-NOT:   unrealized_conversion_cast
// CHECK:       call @unsigned_signature({{.+}}) : (tensor<4xi8>) -> tensor<4xi8>
// CHECK-NOT:   unrealized_conversion_cast
// CHECK:       arith.maxui
func.func @unsigned_signature(%x: tensor<4xui8>) -> tensor<4xui8> {
  %0 = call @unsigned_signature(%x) : (tensor<4xui8>) -> tensor<4xui8>
  %1 = tosa.maximum %x, %0 : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return %1 : tensor<4xui8>
}

// An op of another dialect gets the type that it had.
// CHECK-LABEL: func @foreign_op
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<4xi64>)
// CHECK:       %[[NARROW:.+]] = linalg.generic {{.+}} ins(%[[X]] :
// CHECK:         arith.trunci %{{.+}} : i64 to i48
// CHECK:       %[[SQUARE:.+]] = arith.muli %[[NARROW]], %[[NARROW]] : tensor<4xi48>
// CHECK:       %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[SQUARE]] :
// CHECK:         arith.extsi %{{.+}} : i48 to i64
// CHECK:       return %[[WIDE]]
func.func @foreign_op(%x: tensor<4xi48>) -> tensor<4xi48> {
  %0 = tosa.identity %x : (tensor<4xi48>) -> tensor<4xi48>
  %1 = arith.muli %0, %0 : tensor<4xi48>
  return %1 : tensor<4xi48>
}

// CHECK-LABEL: func @branch
// CHECK-SAME:  (%[[C:[^:]+]]: {{[^,]+}}, %[[X:[^:]+]]:
// CHECK:       %[[FLAG:.+]] = tensor.extract %[[C]][%{{.+}}]
// CHECK:       %[[OUT:.+]] = scf.if %[[FLAG]]
// CHECK:         %[[ABS:.+]] = linalg.generic {{.+}} ins(%[[X]] :
// CHECK:         scf.yield %[[ABS]]
// CHECK:       } else {
// CHECK-NEXT:    scf.yield %[[X]]
// CHECK:       return %[[OUT]]
func.func @branch(%c: tensor<1xi1>, %x: tensor<2xi48>) -> tensor<2xi48> {
  %0 = "tosa.cond_if"(%c, %x) ({
  ^bb0(%a: tensor<2xi48>):
    %1 = tosa.abs %a : (tensor<2xi48>) -> tensor<2xi48>
    tosa.yield %1 : tensor<2xi48>
  }, {
  ^bb0(%a: tensor<2xi48>):
    tosa.yield %a : tensor<2xi48>
  }) : (tensor<1xi1>, tensor<2xi48>) -> tensor<2xi48>
  return %0 : tensor<2xi48>
}

// CHECK-LABEL: ml_program.global public mutable @state(dense<[1, 2]> : tensor<2xi8>)
// CHECK-LABEL: func @swap
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK:       %[[OLD:.+]] = ml_program.global_load @state
// CHECK:       ml_program.global_store @state = %[[X]]
// CHECK:       return %[[OLD]]
tosa.variable @state = dense<[1, 2]> : tensor<2xi8>
func.func @swap(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.variable_read @state : tensor<2xi8>
  tosa.variable_write @state, %x : tensor<2xi8>
  return %0 : tensor<2xi8>
}
