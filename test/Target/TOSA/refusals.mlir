// RUN: rm -rf %t && split-file %s %t
// RUN: not tosa-translate --export-tosa %t/foreign -o %t/model.tosa 2>&1 | FileCheck %t/foreign
// RUN: not tosa-translate --export-tosa %t/dynamic -o %t/model.tosa 2>&1 | FileCheck %t/dynamic
// RUN: not tosa-translate --export-tosa %t/type -o %t/model.tosa 2>&1 | FileCheck %t/type
// RUN: not tosa-translate --export-tosa %t/private -o %t/model.tosa 2>&1 | FileCheck %t/private
// RUN: not tosa-translate --export-tosa %t/elided -o %t/model.tosa 2>&1 | FileCheck %t/elided
// RUN: not tosa-translate --export-tosa %t/large -o %t/model.tosa 2>&1 | FileCheck %t/large
// RUN: not tosa-translate --export-tosa %t/splats -o %t/model.tosa 2>&1 | FileCheck %t/splats
// RUN: not tosa-translate --export-tosa %t/captured -o %t/model.tosa 2>&1 | FileCheck %t/captured
// RUN: not ls %t/model.tosa

//--- foreign
// CHECK: error: {{.*}}'tfl.abs' is not an operator of TOSA 1.0; convert the model with
func.func @main(%x: tensor<2xf32>) {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

//--- dynamic
// CHECK: error: {{.*}}needs static shapes, but found 'tensor<?xf32>'
func.func @main(%x: tensor<?xf32>) { return }

//--- type
// CHECK: error: {{.*}}TOSA 1.0 has no type 'tensor<2xui8>'
func.func @main(%x: tensor<2xui8>) { return }

//--- private
// CHECK: error: {{.*}}the module has no public function
func.func private @helper() { return }

//--- elided
// CHECK: error: {{.*}}the data of this constant cannot be read
func.func @main() {
  %0 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xi8>}> : () -> tensor<2xi8>
  return
}

//--- large
// CHECK: error: {{.*}}the model is too large for a .tosa file
func.func @main() {
  %0 = "tosa.const"() <{values = dense<0> : tensor<65536x65536xi8>}> : () -> tensor<65536x65536xi8>
  return
}

//--- splats
// CHECK: error: {{.*}}the splat constants are past the limit of 512 MiB
func.func @main() {
  %0 = "tosa.const"() <{values = dense<0> : tensor<20000x20000xi8>}> : () -> tensor<20000x20000xi8>
  %1 = "tosa.const"() <{values = dense<1> : tensor<20000x20000xi8>}> : () -> tensor<20000x20000xi8>
  return
}

//--- captured
// CHECK: error: {{.*}}must receive as operands all that it uses
func.func @main(%c: tensor<i1>) {
  %0 = "tosa.cond_if"(%c) ({
    tosa.yield %c : tensor<i1>
  }, {
    tosa.yield %c : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return
}
