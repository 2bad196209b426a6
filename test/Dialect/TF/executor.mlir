// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tf-to-tfl-pipeline | FileCheck %s
// RUN: grep -v expected-error %s | tosa-opt --split-input-file | tosa-opt --split-input-file | FileCheck %s --check-prefix=KEPT

// CHECK-LABEL: func @islands
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-NEXT:  %[[ABS:.+]] = "tfl.abs"(%[[X]])
// CHECK-NEXT:  %[[NEG:.+]] = "tfl.neg"(%[[ABS]])
// CHECK-NEXT:  return %[[NEG]]
// KEPT:        "tf_executor.graph"()
// KEPT:        %[[ISLAND:.+]]:2 = "tf_executor.island"()
// KEPT:        "tf_executor.island"(%[[ISLAND]]#1)
func.func @islands(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tf_executor.graph {
    %abs, %first = tf_executor.island wraps "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %second = tf_executor.island(%first) wraps "tf.NoOp"() : () -> ()
    %both = tf_executor.ControlTrigger %first, %second {device = ""}
    %out:2 = tf_executor.island(%both) {
      %neg = "tf.Neg"(%abs) : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.yield %neg : tensor<2xf32>
    }
    tf_executor.fetch %out#0, %second : tensor<2xf32>, !tf_executor.control
  }
  return %0 : tensor<2xf32>
}

// -----

// A GraphDef has no signature, and spells a branch as Switch and Merge.
// CHECK-LABEL: func @graph_def
// CHECK-SAME:  (%[[P:[^:]+]]: tensor<i1>, %[[X:[^:]+]]: tensor<2xf32>) -> tensor<2xf32>
// CHECK-SAME:  inputs = "p,x", outputs = "y"
// CHECK-DAG:   %[[FALSE:.+]] = "tfl.neg"(%[[X]])
// CHECK-DAG:   %[[TRUE:.+]] = "tfl.exp"(%[[X]])
// CHECK:       %[[Y:.+]] = "tfl.if"(%[[P]])
// CHECK-NEXT:    "tfl.yield"(%[[TRUE]])
// CHECK:         "tfl.yield"(%[[FALSE]])
// CHECK:       return %[[Y]]
func.func @graph_def() {
  tf_executor.graph {
    %p:2 = tf_executor.island wraps "tf.Placeholder"() {name = "p"} : () -> tensor<i1>
    %x:2 = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<2>} : () -> tensor<2xf32> loc(fused["Placeholder:", "x"])
    %side:3 = tf_executor.Switch %x#0, %p#0 : tensor<2xf32> {T = f32}
    %f:2 = tf_executor.island wraps "tf.Neg"(%side#0) : (tensor<2xf32>) -> tensor<2xf32>
    %t:2 = tf_executor.island wraps "tf.Exp"(%side#1) : (tensor<2xf32>) -> tensor<2xf32>
    %y:3 = tf_executor.Merge %f#0, %t#0 : tensor<2xf32> {N = 2 : i64} loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// KEPT: "tf_executor.Enter"{{.*}}frame_name = "loop", is_constant = true, parallel_iterations = 4
func.func @loop(%x: tensor<i1>) -> tensor<i1> {
  %0 = tf_executor.graph {
    // expected-error @+1 {{TensorFlow 1 control flow that cannot be converted as it is; export the graph with utils/export-tf}}
    %next:3 = tf_executor.NextIteration.Source : tensor<i1>
    %in:2 = tf_executor.Enter %x frame "loop" parallel_iterations 4 constant : tensor<i1>
    %merged:3 = tf_executor.Merge %in#0, %next#0 : tensor<i1>
    %go:2 = tf_executor.LoopCond %merged#0 : (tensor<i1>) -> (tensor<i1>, !tf_executor.control)
    %side:3 = tf_executor.Switch %merged#0, %go#0, %in#1 : tensor<i1>
    tf_executor.NextIteration.Sink [%next#1] %side#1 : tensor<i1>
    %out:2 = tf_executor.Exit %side#0 : tensor<i1>
    tf_executor.fetch %out#0 : tensor<i1>
  }
  return %0 : tensor<i1>
}

// -----

func.func @cycle() -> tensor<f32> {
  %0 = tf_executor.graph {
    // expected-error @+1 {{uses a value before it is defined}}
    %a:2 = tf_executor.island wraps "tf.Identity"(%a#0) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %a#0 : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

func.func @no_body() -> tensor<f32> {
  // expected-error @+1 {{needs one block that ends in a tf_executor.fetch of its results}}
  %0 = "tf_executor.graph"() : () -> tensor<f32>
  return %0 : tensor<f32>
}
