# RUN: %python %s %root/utils/export-tf | FileCheck %s
# RUN: not %python %root/utils/export-tf %t.keras -o %t.mlir 2>&1 | FileCheck %s --check-prefix=NONE
# NONE: keras' does not exist
"""The part of the export script that needs no TensorFlow: the order of inputs and outputs."""

import runpy
import subprocess
import sys

TEXT = """module {
  "tf_saved_model.global_tensor"() {sym_name = "w", value = dense<2.0> : tensor<f32>} : () -> ()
  func.func @serve(%arg0: tensor<2xf32> {tf_saved_model.index_path = ["b"]} loc(unknown), \
%arg1: tensor<f32> {tf_saved_model.bound_input = @w}, \
%arg2: tensor<3xi32> {tf_saved_model.index_path = ["z"]}) -> \
(tensor<2xf32> {tf_saved_model.index_path = ["y"]}, \
tensor<3xi32> {tf_saved_model.index_path = ["x"]}) attributes {tf_saved_model.exported_names = []} {
    %0 = "tf.Mul"(%arg0, %arg1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    return %0, %arg2 : tensor<2xf32>, tensor<3xi32> loc(unknown)
  }
}
"""

# Names in the given order come first, and the others follow by name.
# CHECK:      input 0: z 3xi32
# CHECK-NEXT: input 1: b 2xf32
# CHECK-NEXT: output 0: x 3xi32
# CHECK-NEXT: output 1: y 2xf32
text = runpy.run_path(sys.argv[1])["sort_boundary"](TEXT, ["z"])
sys.stdout.flush()

# CHECK:      func @serve(%[[Z:[^:]+]]: tensor<3xi32> {{[^,]+}}, %[[B:[^:]+]]: tensor<2xf32>
# CHECK-SAME: inputs = "z,b", outputs = "x,y"
# CHECK:      %[[Y:.+]] = tosa.mul %[[B]],
# CHECK:      return %[[Z]], %[[Y]]
subprocess.run(["tosa-opt", "--tf-to-tosa-pipeline"], input=text, text=True, check=True)
