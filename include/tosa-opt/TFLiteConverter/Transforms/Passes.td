//===- Passes.td - Steps toward a .tflite file -------------*- tablegen -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_TRANSFORMS_PASSES_TD
#define TOSA_OPT_TFLITECONVERTER_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def CutGraphPass : Pass<"tfl-cut-graph", "::mlir::ModuleOp"> {
  let summary = "Choose a model's inputs and outputs by name";
  let description = [{
    Makes the named tensors the arguments and the results of the entry function,
    and erases what lies outside them. It works on TF and on TFL. A name is that
    of an argument, a result, a node (`conv`, `split:1`) or a tensor of a
    `.tflite` file. An empty list leaves that side as it is.
  }];
  let options = [
    ListOption<"inputs", "inputs", "std::string", "The names of the inputs">,
    ListOption<"outputs", "outputs", "std::string", "The names of the outputs">
  ];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def TFToCustomPass : Pass<"tfl-legalize-tf-to-custom", "::mlir::ModuleOp"> {
  let summary = "Turn TF ops into Flex ops or custom ops";
  let description = [{
    An op of TensorFlow's own may become a Flex op, which holds its NodeDef. Any
    op may become a custom op, whose options are a FlexBuffer map of its
    attributes; an OpDef adds their defaults, and checks the op. Every op that
    the options allow neither for is an error.
  }];
  let options = [
    Option<"selectTFOps", "select-tf-ops", "bool", "false", "Make Flex ops">,
    Option<"allowCustomOps", "allow-custom-ops", "bool", "false",
           "Make custom ops">,
    ListOption<"opDefs", "opdefs", "std::string",
               "OpDefs, in the text format of Protocol Buffers">
  ];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

#endif // TOSA_OPT_TFLITECONVERTER_TRANSFORMS_PASSES_TD
