//===- Passes.td - Quantization of TFL ---------------------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_PASSES_TD
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

class TensorKindOption<string name, string flag, string initial, string help>
    : Option<name, flag, "::mlir::tosa_opt::tfl::TensorKind",
             "::mlir::tosa_opt::tfl::TensorKind::" # initial, help, [{
  ::llvm::cl::values(
      clEnumValN(TensorKind::Inferred, "same", "The inference type"),
      clEnumValN(TensorKind::Float, "f32", "Float"),
      clEnumValN(TensorKind::Int8, "i8", "Signed, of 8 bits"),
      clEnumValN(TensorKind::UInt8, "u8", "Unsigned, of 8 bits"),
      clEnumValN(TensorKind::Int16, "i16", "Signed, of 16 bits"))
}]>;

def KeepFloatOption : ListOption<"keepFloat", "keep-float", "std::string",
    "Leave in float the ops whose operator or result a pattern names">;

def TFLQuantizePass : Pass<"tfl-quantize", "::mlir::func::FuncOp"> {
  let summary = "Turn a float graph with known ranges into an integer one";
  let description = [{
    Ranges come from FakeQuant ops, from pairs of `tfl.quantize` and
    `tfl.dequantize`, from `quantfork.stats` and from the options. They pass
    both ways through ops that keep them, and ops with a fixed output range get
    it. A tensor that still has no range is an error.

    In int8, weights are symmetric and per channel. Biases become int32 at the
    product of the scales. An op that LiteRT cannot run in the inference type
    stays in float, with a warning, and so does one that reads an infinite
    constant. Private functions are left alone.
  }];
  let options = [
    Option<"useUnsigned", "unsigned", "bool", "false",
           "Infer in uint8, and not in int8">,
    TensorKindOption<"inputType", "input-type", "Inferred",
                     "The type of the float arguments">,
    TensorKindOption<"outputType", "output-type", "Inferred",
                     "The type of the float results">,
    ListOption<"meanValues", "mean-values", "double",
               "For each argument, the stored value that means zero">,
    ListOption<"stdDevValues", "std-dev-values", "double",
               "For each argument, the number of steps in one unit">,
    ListOption<"defaultRange", "default-range", "double",
               "The least and greatest value of a tensor with no other range">,
    Option<"int16", "int16", "bool", "false",
           "Infer in int16, with int8 weights">,
    KeepFloatOption,
    Option<"kernels", "kernels", "::mlir::tosa_opt::KernelSet",
           "::mlir::tosa_opt::KernelSet::LiteRT12",
           "The runtime that must have a kernel for each op",
           "::mlir::tosa_opt::internal::getKernelSetValues()">
  ];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def TFLQuantizeWeightsPass
    : Pass<"tfl-quantize-weights", "::mlir::func::FuncOp"> {
  let summary = "Store the weights of a float graph as int8 or f16";
  let description = [{
    Int8 weights are symmetric, and per channel where LiteRT allows. A layer
    that has a hybrid kernel takes them as they are; any other gets them through
    `tfl.dequantize`. With `float16`, every f32 constant that is not a single
    number and is within the range of f16 becomes f16.
  }];
  let options = [
    Option<"float16", "float16", "bool", "false", "Use f16, and not int8">,
    Option<"minElements", "min-elements", "int64_t", "1024",
           "Weights with fewer elements do not become int8">,
    KeepFloatOption
  ];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_PASSES_TD
