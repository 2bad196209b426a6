// RUN: tosa-opt %s --split-input-file --tosa-cpu-plan-arena --tosa-cpu-use-caller-memory --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=memref.global

// Two entries share their scratch. The function that one calls has its own.
// CHECK:      module attributes {tosa_opt.arena_bytes = 192 : i64, tosa_opt.state_alignment = 4 : i64, tosa_opt.state_bytes = 12 : i64}
// CHECK:      memref.global "private" constant @pair : memref<2xf32> = dense<[1.{{0+}}e+00, 2.{{0+}}e+00]>
memref.global "private" @flags : memref<3xi8> = dense<-128>
memref.global "private" @pair : memref<2xf32> = dense<[1.0, 2.0]>

// CHECK-LABEL: func @first
// CHECK-SAME:  (%[[OUT:[^:]+]]: memref<3xi8>, %[[STATE:[^:]+]]: memref<12xi8>, %[[SCRATCH:[^:]+]]: memref<192xi8>)
// CHECK:       %[[ARENA:.+]] = memref.view %[[SCRATCH]][%c0{{.*}}][] {{.*}} to memref<64xi8>
// CHECK:       %[[FLAGS:.+]] = memref.view %[[STATE]][%c0{{.*}}][] {{.*}} to memref<3xi8>
// CHECK:       %[[COPY:.+]] = memref.view %[[ARENA]]
// CHECK:       memref.copy %[[FLAGS]], %[[COPY]]
// CHECK:       memref.copy %[[COPY]], %[[OUT]]
func.func @first(%out: memref<3xi8>) {
  %flags = memref.get_global @flags : memref<3xi8>
  %copy = memref.alloc() : memref<3xi8>
  memref.copy %flags, %copy : memref<3xi8> to memref<3xi8>
  memref.copy %copy, %out : memref<3xi8> to memref<3xi8>
  return
}

// CHECK-LABEL: func @second
// CHECK-SAME:  (%[[STATE:[^:]+]]: memref<12xi8>, %[[SCRATCH:[^:]+]]: memref<192xi8>)
// CHECK:       %[[ARENA:.+]] = memref.view %[[SCRATCH]][%c0{{.*}}][] {{.*}} to memref<128xi8>
// CHECK:       %[[BUFFER:.+]] = memref.view %[[ARENA]]
// CHECK:       call @inner(%[[BUFFER]], %[[STATE]], %[[SCRATCH]])
func.func @second() {
  %buffer = memref.alloc() : memref<100xi8>
  call @inner(%buffer) : (memref<100xi8>) -> ()
  return
}

// CHECK-LABEL: func private @inner
// CHECK-SAME:  %[[STATE:[^: ]+]]: memref<12xi8>, %[[SCRATCH:[^:]+]]: memref<192xi8>)
// CHECK-DAG:   %[[AFTER:.+]] = arith.constant 128 : index
// CHECK-DAG:   %[[FOUR:.+]] = arith.constant 4 : index
// CHECK-DAG:   memref.view %[[SCRATCH]][%[[AFTER]]][] {{.*}} to memref<64xi8>
// CHECK-DAG:   memref.view %[[STATE]][%[[FOUR]]][] {{.*}} to memref<2xf32>
func.func private @inner(%unused: memref<100xi8>) {
  %pair = memref.get_global @pair : memref<2xf32>
  %copy = memref.alloc() : memref<2xf32>
  memref.copy %pair, %copy : memref<2xf32> to memref<2xf32>
  return
}

// CHECK-LABEL: func @tosa_opt_init
// CHECK-SAME:  (%[[STATE:[^:]+]]: memref<12xi8>,
// CHECK-DAG:   %[[LEAST:.+]] = arith.constant -128 : i8
// CHECK-DAG:   %[[FLAGS:.+]] = memref.view %[[STATE]]{{.*}} to memref<3xi8>
// CHECK:       linalg.fill ins(%[[LEAST]] : i8) outs(%[[FLAGS]]
// CHECK-DAG:   %[[PAIR:.+]] = memref.view %[[STATE]]{{.*}} to memref<2xf32>
// CHECK-DAG:   %[[FIRST:.+]] = memref.get_global @pair
// CHECK:       memref.copy %[[FIRST]], %[[PAIR]]

// -----

// expected-error @below {{the name tosa_opt_init is reserved}}
func.func @tosa_opt_init() {
  return
}
