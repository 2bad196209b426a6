// RUN: tosa-opt %s --tosa-cpu-plan-arena | FileCheck %s

// `a` and `c` are never live together. `b` is read in the loop, so it outlasts
// `c`, which is written there.
// CHECK: tosa_opt.arena_bytes = 384
// CHECK: %[[ARENA:.+]] = memref.get_global @arena : memref<384xi8>
// CHECK: %[[A:.+]] = arith.constant 0 : index
// CHECK: memref.view %[[ARENA]][%[[A]]][] : {{.*}} to memref<64xf32>
// CHECK: %[[B:.+]] = arith.constant 256 : index
// CHECK: memref.view %[[ARENA]][%[[B]]][] : {{.*}} to memref<100xi8>
// CHECK: scf.for
// CHECK: %[[C:.+]] = arith.constant 0 : index
// CHECK: memref.view %[[ARENA]][%[[C]]][] : {{.*}} to memref<50xi32>
// CHECK: memref.alloc(%{{.+}}) : memref<?xf32>
func.func private @first(memref<64xf32>, memref<100xi8>)
func.func private @read(memref<100xi8>)
func.func private @write(memref<50xi32>, memref<?xf32>)
func.func @main(%n: index) {
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<100xi8>
  call @first(%a, %b) : (memref<64xf32>, memref<100xi8>) -> ()
  scf.for %i = %n to %n step %n {
    func.call @read(%b) : (memref<100xi8>) -> ()
    %c = memref.alloc() : memref<50xi32>
    %d = memref.alloc(%n) : memref<?xf32>
    func.call @write(%c, %d) : (memref<50xi32>, memref<?xf32>) -> ()
  }
  return
}
