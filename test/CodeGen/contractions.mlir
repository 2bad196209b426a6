// DEFINE: %{generate} = tosa-opt %s --canonicalize --tosa-cpu-generate-kernels
// RUN: %{generate}='triple=x86_64 cpu=x86-64-v3' --cse | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: %{generate}='triple=x86_64 cpu=icelake-server' --cse | FileCheck %s --check-prefix=VNNI
// RUN: %{generate}='triple=x86_64 cpu=alderlake' --cse | FileCheck %s --check-prefix=AVX-VNNI
// RUN: %{generate}='triple=aarch64 cpu=cortex-a76' --cse | FileCheck %s --check-prefix=SDOT
// RUN: %{generate}='triple=powerpc64le' --cse | FileCheck %s --check-prefix=PORTABLE
// RUN: %{generate}='triple=arm-none-eabi cpu=cortex-m4' --cse | FileCheck %s --check-prefix=DSP
// RUN: %{generate}='triple=arm-none-eabi cpu=cortex-m55' --cse | FileCheck %s --check-prefix=HELIUM
// RUN: not %{generate}='triple=x86_64 cpu=cortex-a76' 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: error: 'cortex-a76' is not a CPU of x86_64

#all = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

// Fill, product and bias are one call, which writes the only buffer.
// CHECK-LABEL: func @dense
// CHECK:       %[[OUT:.+]] = memref.alloc() : memref<2x8xf32>
// CHECK-NOT:   memref.alloc
// CHECK:       call @[[DENSE:matmul_[0-9]+]]({{.*}}, %[[OUT]],
// CHECK-NEXT:  %[[RESULT:.+]] = bufferization.to_tensor %[[OUT]]
// CHECK-NEXT:  return %[[RESULT]]
func.func @dense(%x: tensor<2x5xf32>, %w: tensor<5x8xf32>, %bias: tensor<8xf32>) -> tensor<2x8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x8xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x8xf32>) -> tensor<2x8xf32>
  %sum = linalg.matmul ins(%x, %w : tensor<2x5xf32>, tensor<5x8xf32>) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  %result = linalg.generic {indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sum, %bias : tensor<2x8xf32>, tensor<8xf32>) outs(%empty : tensor<2x8xf32>) {
  ^bb0(%s: f32, %b: f32, %unused: f32):
    %biased = arith.addf %s, %b : f32
    linalg.yield %biased : f32
  } -> tensor<2x8xf32>
  return %result : tensor<2x8xf32>
}

// A lane holds the channels of one filter: (1, 2) is 0x00020001 and (1, 2, 3, 4)
// is 0x04030201. The fifth channel's step reaches back, with zeros.
// AVX2-LABEL:  func @quantized
// AVX2:        arith.constant dense<[131073, -1, 262147, -1, 327680, -65536]>

// The sums of the filters are 15 and -5. VNNI's inputs have their zero at 3 + 128.
// VNNI-LABEL:  func @quantized
// VNNI-DAG:    arith.constant dense<[67305985, -1, 83886080, -16777216]>
// VNNI-DAG:    arith.constant dense<[-1965, 655]>
// SDOT-LABEL:  func @quantized
// SDOT-DAG:    arith.constant dense<[67305985, -1, 83886080, -16777216]>
// SDOT-DAG:    arith.constant dense<[-45, 15]>
func.func @quantized(%x: tensor<1x5xi8>) -> tensor<1x2xi32> {
  %w = arith.constant dense<[[1, -1], [2, -1], [3, -1], [4, -1], [5, -1]]> : tensor<5x2xi8>
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %init = arith.constant dense<0> : tensor<1x2xi32>
  %sum = linalg.quantized_matmul ins(%x, %w, %three, %zero : tensor<1x5xi8>, tensor<5x2xi8>, i32, i32)
      outs(%init : tensor<1x2xi32>) -> tensor<1x2xi32>
  return %sum : tensor<1x2xi32>
}

func.func @wide(%x: tensor<1x64xi8>) -> tensor<1x16xi32> {
  %w = arith.constant dense<7> : tensor<64x16xi8>
  %init = arith.constant dense<0> : tensor<1x16xi32>
  %sum = linalg.matmul ins(%x, %w : tensor<1x64xi8>, tensor<64x16xi8>) outs(%init : tensor<1x16xi32>) -> tensor<1x16xi32>
  return %sum : tensor<1x16xi32>
}

// The sums stay in registers for the whole depth, and reach memory with the bias.
// CHECK:      func private @[[DENSE]]
// CHECK:      %[[SUMS:.+]]:2 = scf.for {{.*}} iter_args(%[[SUM0:[^ ]+]] = %{{[^ ]+}}, %[[SUM1:[^ ]+]] =
// CHECK:        %[[W:.+]] = vector.load {{.*}} vector<8xf32>
// CHECK:        %[[NEXT0:.+]] = vector.fma %{{.+}}, %[[W]], %[[SUM0]]
// CHECK:        %[[NEXT1:.+]] = vector.fma %{{.+}}, %[[W]], %[[SUM1]]
// CHECK-NEXT:   scf.yield %[[NEXT0]], %[[NEXT1]]
// CHECK:      %[[BIAS:.+]] = vector.load
// CHECK-NEXT: %[[ROW0:.+]] = arith.addf %[[SUMS]]#0, %[[BIAS]]
// CHECK-NEXT: vector.store %[[ROW0]]
// CHECK:      %[[ROW1:.+]] = arith.addf %[[SUMS]]#1
// CHECK-NEXT: vector.store %[[ROW1]]

// AVX2:     "llvm.x86.avx2.pmadd.wd"{{.*}} (vector<16xi16>, vector<16xi16>) -> vector<8xi32>
// VNNI:     "llvm.x86.avx512.vpdpbusd.512"{{.*}} vector<64xi8>) -> vector<16xi32>
// AVX-VNNI: "llvm.x86.avx512.vpdpbusd.256"{{.*}} vector<32xi8>) -> vector<8xi32>
// SDOT:     "llvm.aarch64.neon.sdot"{{.*}} vector<16xi8>) -> vector<4xi32>
// DSP:      %[[X:.+]] = llvm.call_intrinsic "llvm.arm.sxtb16"
// DSP-NEXT: %[[W:.+]] = vector.extract
// DSP-NEXT: %[[WIDE:.+]] = llvm.call_intrinsic "llvm.arm.sxtb16"(%[[W]])
// DSP-NEXT: "llvm.arm.smlad"(%[[X]], %[[WIDE]],
// HELIUM:   "llvm.arm.mve.vmldava"{{.*}} i32, vector<16xi8>, vector<16xi8>) -> i32
// PORTABLE-NOT: llvm.call_intrinsic
// PORTABLE:     arith.muli {{.*}} : vector<4xi32>
// PORTABLE-NOT: llvm.call_intrinsic
