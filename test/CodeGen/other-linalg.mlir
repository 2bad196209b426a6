// Linalg that no TOSA op lowers to: the tuned path must do it right, or leave it.
// RUN: tosa-run %s --print --input='dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>' | FileCheck %s
// RUN: tosa-run %s --print --input='dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>' -O0 | FileCheck %s

!bytes = tensor<2x2xi8>
!words = tensor<2x2xi32>
func.func @main(%x: !bytes) -> (!words, !words, !words, tensor<2xi8>, tensor<4xi8>, !bytes, tensor<3xi8>, tensor<4xi8>) {
  %zeros = arith.constant dense<0> : !words
  %start = arith.constant dense<[[100, 200], [300, 400]]> : !words
  // CHECK: output0: 2x2xi32 = {{\[}}[107, 194], [291, 422]]
  %0 = linalg.matmul ins(%x, %x : !bytes, !bytes) outs(%start : !words) -> !words
  // CHECK: output1: 2x2xi32 = {{\[}}[7, 506], [759, 63510]]
  %1 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%x, %x : !bytes, !bytes) outs(%zeros : !words) -> !words
  // CHECK: output2: 2x2xi32 = {{\[}}[5, -5], [-5, 25]]
  %2 = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%x, %x : !bytes, !bytes) outs(%zeros : !words) -> !words

  // CHECK: output3: 2xi8 = [7, 11]
  %tens = arith.constant dense<10> : tensor<2xi8>
  %3 = linalg.reduce ins(%x : !bytes) outs(%tens : tensor<2xi8>) dimensions = [1] (%in: i8, %sum: i8) {
    %less = arith.subi %sum, %in : i8
    linalg.yield %less : i8
  }

  // CHECK: output4: 4xi8 = [1, 3, 2, -4]
  %flat = tensor.empty() : tensor<4xi8>
  %4 = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 2, i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : !bytes) outs(%flat : tensor<4xi8>) {
  ^bb0(%in: i8, %unused: i8):
    linalg.yield %in : i8
  } -> tensor<4xi8>

  // CHECK: output5: 2x2xi8 = {{\[}}[1, 6], [6, 16]]
  %5 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : !bytes) outs(%x : !bytes) {
  ^bb0(%in: i8, %old: i8):
    %product = arith.muli %in, %old : i8
    linalg.yield %product : i8
  } -> !bytes

  // A window on a computed tensor, and a pad whose value varies.
  // CHECK: output6: 3xi8 = [0, 1, 2]
  %middle = tensor.extract_slice %4[2] [1] [1] : tensor<4xi8> to tensor<1xi8>
  %6 = tensor.pad %middle low[2] high[0] {
  ^bb0(%i: index):
    %position = arith.index_cast %i : index to i8
    tensor.yield %position : i8
  } : tensor<1xi8> to tensor<3xi8>

  // CHECK: output7: 4xi8 = [7, 1, 11, 2]
  %row = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : !bytes to tensor<2xi8>
  %even = tensor.insert_slice %3 into %flat[0] [2] [2] : tensor<2xi8> into tensor<4xi8>
  %7 = tensor.insert_slice %row into %even[1] [2] [2] : tensor<2xi8> into tensor<4xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7 : !words, !words, !words, tensor<2xi8>, tensor<4xi8>, !bytes, tensor<3xi8>, tensor<4xi8>
}
