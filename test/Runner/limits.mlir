// RUN: tosa-run %s --entry=names --print | FileCheck %s --check-prefix=NAMES
// RUN: not tosa-run %s --entry=outside 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not tosa-run %s --entry=overflow 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: not tosa-run %s --entry=large --emit-object=%t.o 2>&1 | FileCheck %s --check-prefix=LARGE

// NAMES: output0: 1xf32 = [12000]
tosa.variable @memcpy = dense<1.0> : tensor<4000xf32>
tosa.variable @llvm.used = dense<2.0> : tensor<4000xf32>
func.func @names() -> tensor<1xf32> {
  %a = tosa.variable_read @memcpy : tensor<4000xf32>
  %b = tosa.variable_read @llvm.used : tensor<4000xf32>
  %both = tosa.add %a, %b : (tensor<4000xf32>, tensor<4000xf32>) -> tensor<4000xf32>
  %sum = tosa.reduce_sum %both {axis = 0 : i32} : (tensor<4000xf32>) -> tensor<1xf32>
  return %sum : tensor<1xf32>
}

// OUTSIDE: error: a model cannot use external functions
func.func private @abort()
func.func @outside() {
  call @abort() : () -> ()
  return
}

// OVERFLOW: error: 'tensor<4294967296x4294967296xf32>' has more than 2^36 elements
func.func @overflow() -> tensor<4294967296x4294967296xf32> {
  %0 = tensor.empty() : tensor<4294967296x4294967296xf32>
  return %0 : tensor<4294967296x4294967296xf32>
}

// The time to compile does not depend on a tensor's size.
// LARGE: error: the weights and the arena take 68719{{[0-9]+}} bytes
func.func @large(%x: tensor<1xf32>) -> tensor<1xf32> {
  %times = tosa.const_shape {values = dense<17179869184> : tensor<1xindex>} : () -> !tosa.shape<1>
  %many = tosa.tile %x, %times : (tensor<1xf32>, !tosa.shape<1>) -> tensor<17179869184xf32>
  %sum = tosa.reduce_sum %many {axis = 0 : i32} : (tensor<17179869184xf32>) -> tensor<1xf32>
  %most = tosa.reduce_max %many {axis = 0 : i32} : (tensor<17179869184xf32>) -> tensor<1xf32>
  %both = tosa.add %sum, %most : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %both : tensor<1xf32>
}
