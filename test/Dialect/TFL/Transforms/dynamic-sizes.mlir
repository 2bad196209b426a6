// RUN: split-file %s %t
// RUN: tosa-opt %t/model.mlir --tfl-refine-shapes | FileCheck %s --implicit-check-not=tfl.shape
// RUN: tosa-opt %t/model.mlir --tfl-to-tosa-pipeline -o %t/tosa.mlir
// RUN: %python %t/run.py %t
// RUN: tosa-opt %t/unrelated.mlir --tfl-refine-shapes | FileCheck %s --check-prefix=UNRELATED

// CHECK:      func @main(%[[X:[^:]+]]: tensor<?x2x3xf32>)
// CHECK-SAME: -> (tensor<?x6xf32>, tensor<?x4xf32>, tensor<?x2x3xf32>, tensor<?x1x3xf32>)
// CHECK-DAG:  %[[FLAT:.+]] = "tfl.pseudo_const"() <{value = dense<[-1, 6]>
// CHECK-DAG:  "tfl.reshape"(%{{.+}}, %[[FLAT]])
// CHECK-DAG:  "tfl.gather"({{.*}} -> tensor<?x4xf32>

//--- model.mlir
func.func @main(%x: tensor<?x2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %four = arith.constant dense<4> : tensor<i32>
  %rest = arith.constant dense<-1> : tensor<i32>
  %shape = "tfl.shape"(%x) : (tensor<?x2x3xf32>) -> tensor<3xi32>
  %batch = "tfl.gather"(%shape, %zero) : (tensor<3xi32>, tensor<i32>) -> tensor<i32>

  // (-x).reshape(batch, -1)
  %neg = "tfl.neg"(%x) : (tensor<?x2x3xf32>) -> tensor<*xf32>
  %rows = "tfl.pack"(%batch, %rest) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %flat = "tfl.reshape"(%neg, %rows) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>

  // full([2 * batch, 4], 1.5)
  %value = arith.constant dense<1.5> : tensor<f32>
  %twice = tfl.mul %batch, %two : tensor<i32>
  %sizes = "tfl.pack"(%twice, %four) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %full = "tfl.fill"(%sizes, %value) : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>

  // broadcast_to([1, 2, 3], broadcast_shapes(x.shape, [3]))
  %row = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %three = arith.constant dense<3> : tensor<1xi32>
  %joint = "tfl.broadcast_args"(%shape, %three) : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi32>
  %spread = "tfl.broadcast_to"(%row, %joint) : (tensor<3xf32>, tensor<3xi32>) -> tensor<*xf32>

  // (-x)[:batch, 1:2]
  %begin = arith.constant dense<[0, 1]> : tensor<2xi32>
  %steps = arith.constant dense<1> : tensor<2xi32>
  %end = "tfl.pack"(%batch, %two) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %part = "tfl.strided_slice"(%neg, %begin, %end, %steps) : (tensor<*xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %flat, %full, %spread, %part : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

//--- run.py
import subprocess
import sys

import numpy as np

folder = sys.argv[1]
x = np.arange(30, dtype=np.float32).reshape(5, 2, 3)
np.save(f"{folder}/x.npy", x)
flags = ["-O0", f"--input={folder}/x.npy", f"--output-dir={folder}"]
subprocess.run(["tosa-run", f"{folder}/tosa.mlir", *flags], check=True)
expected = [-x.reshape(5, 6), np.full((10, 4), 1.5), np.tile([1, 2, 3], (5, 2, 1)), -x[:, 1:2]]
for i, want in enumerate(expected):
    assert np.array_equal(np.load(f"{folder}/output{i}.npy"), want), i

//--- unrelated.mlir
// The rows number min(batch, 5000), and then batch + 1: neither is a multiple.
// UNRELATED: func @main{{.*}} -> (tensor<?x?xf32>, tensor<?x?xf32>)
func.func @main(%x: tensor<?x6xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %limit = arith.constant dense<5000> : tensor<i32>
  %rest = arith.constant dense<-1> : tensor<i32>
  %shape = "tfl.shape"(%x) : (tensor<?x6xf32>) -> tensor<2xi32>
  %batch = "tfl.gather"(%shape, %zero) : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  %fewer = "tfl.minimum"(%batch, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %more = tfl.add %batch, %one : tensor<i32>
  %first = "tfl.pack"(%fewer, %rest) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %second = "tfl.pack"(%more, %rest) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %a = "tfl.reshape"(%x, %first) : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<*xf32>
  %b = "tfl.reshape"(%x, %second) : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %a, %b : tensor<*xf32>, tensor<*xf32>
}
