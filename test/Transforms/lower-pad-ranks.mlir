// RUN: tosa-opt %s --tosa-lower-pad-ranks --tosa-deduplicate | FileCheck %s

// EXAMPLE: --tosa-lower-pad-ranks --tosa-deduplicate
// The channels are not padded, so they join the width.
// CHECK-LABEL: func @image(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-DAG:   %[[FILL:.+]] = "tosa.const"{{.*}}dense<-3>
// CHECK-DAG:   %[[ROWS:.+]] = tosa.reshape %[[X]], {{.*}} -> tensor<4x12xi8>
// CHECK-DAG:   %[[AMOUNTS:.+]] = tosa.const_shape {{.*}}dense<[1, 1, 3, 3]>
// CHECK:       %[[PADDED:.+]] = tosa.pad %[[ROWS]], %[[AMOUNTS]], %[[FILL]]
// CHECK:       %[[IMAGE:.+]] = tosa.reshape %[[PADDED]], {{.*}} -> tensor<1x6x6x3xi8>
// CHECK-NEXT:  return %[[IMAGE]]
func.func @image(%x: tensor<1x4x4x3xi8>) -> tensor<1x6x6x3xi8> {
  %fill = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %amounts, %fill : (tensor<1x4x4x3xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x6x6x3xi8>
  return %0 : tensor<1x6x6x3xi8>
}

// CHECK-LABEL: func @dynamic(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK:       %[[PADDED:.+]] = tosa.pad %[[X]],
// CHECK-NEXT:  return %[[PADDED]]
func.func @dynamic(%x: tensor<?x4x4x3xi8>, %fill: tensor<1xi8>) -> tensor<?x6x6x3xi8> {
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %amounts, %fill : (tensor<?x4x4x3xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<?x6x6x3xi8>
  return %0 : tensor<?x6x6x3xi8>
}
