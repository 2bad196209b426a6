//===- TFLBase.td - The tfl dialect ------------------------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLBASE_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TFL_Dialect : Dialect {
  let name = "tfl";
  let cppNamespace = "::mlir::tosa_opt::tfl";
  let summary = "The operators of TensorFlow Lite (LiteRT) models";
  let description = [{
    One op for each builtin operator of a `.tflite` file, spelled as TensorFlow
    prints it. An op means what LiteRT's reference kernel computes. An operator
    with no definition here still parses and imports, as an unregistered op.
  }];
  let dependentDialects = [
    "::mlir::quant::QuantDialect",
    "::mlir::tosa_opt::tf::TFDialect"
  ];
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    std::optional<ParseOpHook>
    getParseOperationHook(::llvm::StringRef opName) const override;

  private:
    void registerOperations();
  }];
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

// An enum whose cases have the values that a .tflite file stores.
class TFL_Enum<string name, list<string> cases>
    : I32Enum<name, !interleave(cases, " or "),
              !foreach(i, !range(cases), I32EnumCase<cases[i], i>)> {
  let cppNamespace = TFL_Dialect.cppNamespace;
}

def TFL_Activation : TFL_Enum<"Activation",
    ["NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"]>;
def TFL_Padding : TFL_Enum<"Padding", ["SAME", "VALID"]>;
def TFL_WeightsFormat : TFL_Enum<"WeightsFormat",
    ["DEFAULT", "SHUFFLED4x16INT8"]>;
def TFL_MirrorPadMode : TFL_Enum<"MirrorPadMode", ["REFLECT", "SYMMETRIC"]>;
def TFL_LSTMKernelType : TFL_Enum<"LSTMKernelType", ["FULL", "BASIC"]>;
def TFL_DimensionType : TFL_Enum<"DimensionType", ["DENSE", "SPARSE_CSR"]>;
def TFL_ReduceFunction : TFL_Enum<"ReduceFunction",
    ["UNSUPPORTED", "ADD", "MUL", "MINIMUM", "MAXIMUM", "ALL", "ANY"]>;
def TFL_Comparison : TFL_Enum<"Comparison",
    ["EQ", "NE", "GE", "GT", "LE", "LT"]>;

// An enum that is written as a string, and read in C++ as the enum.
class TFL_StringEnumAttr<EnumInfo info>
    : StringBasedAttr<And<[
        CPred<"::llvm::isa<::mlir::StringAttr>($_self)">,
        CPred<info.cppNamespace # "::" # info.stringToSymbolFnName #
              "(::llvm::cast<::mlir::StringAttr>($_self).getValue())"
              ".has_value()">]>, info.summary> {
  let returnType = info.cppType;
  let convertFromStorage = "*" # info.cppNamespace # "::" #
      info.stringToSymbolFnName # "($_self.getValue())";
  let constBuilderCall = "$_builder.getStringAttr(" # info.cppNamespace #
      "::stringifyEnum($0))";
}

def TFL_MirrorPadModeAttr
    : EnumAttr<TFL_Dialect, TFL_MirrorPadMode, "mirror_pad_attr">;
def TFL_LSTMKernelTypeAttr
    : EnumAttr<TFL_Dialect, TFL_LSTMKernelType, "lstm_kernel_type_attr">;

def TFL_ConstBytesAttr : AttrDef<TFL_Dialect, "ConstBytes"> {
  let mnemonic = "const_bytes";
  let summary = "Bytes, written as a hexadecimal string";
  let parameters = (ins StringRefParameter<>:$value);
  let hasCustomAssemblyFormat = 1;
}

class TFL_IntListParameter : ArrayRefParameter<"int32_t"> {
  let parser = "::mlir::tosa_opt::tfl::parseIntList($_parser)";
  let printer = "$_printer << '[' << $_self << ']'";
}

def TFL_DimensionMetadataAttr : AttrDef<TFL_Dialect, "DimensionMetadata"> {
  let mnemonic = "dimension_metadata";
  let summary = "How one dimension of a sparse tensor is stored";
  let parameters = (ins EnumParameter<TFL_DimensionType>:$format,
                        "int32_t":$dense_size,
                        TFL_IntListParameter<>:$segments,
                        TFL_IntListParameter<>:$indices);
  let assemblyFormat = "`<` struct(params) `>`";
}

def TFL_SparsityParameterAttr : AttrDef<TFL_Dialect, "SparsityParameter"> {
  let mnemonic = "sparsity_parameter";
  let summary = "The layout of a sparse tensor";
  let parameters = (ins
      TFL_IntListParameter<>:$traversal_order,
      TFL_IntListParameter<>:$block_map,
      ArrayRefParameter<"DimensionMetadataAttr">:$dim_metadata);
  let assemblyFormat = [{
    `<` `traversal_order` `=` $traversal_order `,` `block_map` `=` $block_map
    `,` `dim_metadata` `=` $dim_metadata `>`
  }];
}

//===----------------------------------------------------------------------===//
// Options: an op's attributes, and where a .tflite file keeps each
//===----------------------------------------------------------------------===//

// One field of an options table. `encoding` is a tfl::OptionEncoding, and
// `absent` is the value of a field that the file leaves out. A field with no
// name takes up its slot and is no attribute.
class TFL_Option<string name_, Attr attr_, string encoding_, int absent_ = 0> {
  string name = name_;
  Attr attr = attr_;
  string encoding = encoding_;
  int absent = absent_;
}

class TFL_EnumOption<string name, EnumInfo info, string first>
    : TFL_Option<name, DefaultValuedAttr<TFL_StringEnumAttr<info>,
                                         info.cppType # "::" # first>,
                 info.className>;

// An integer that is read as signed. Text may leave out its type, and get i64.
def TFL_I32Attr : TypedSignlessIntegerAttrBase<I32, "int32_t",
                                               "32-bit integer attribute"> {
  let predicate = Or<[I32Attr.predicate, And<[I64Attr.predicate, CPred<
      "::llvm::cast<::mlir::IntegerAttr>($_self).getValue().isSignedIntN(32)"
  >]>]>;
  let convertFromStorage = "static_cast<int32_t>($_self.getInt())";
}
def TFL_I64Attr : TypedSignlessIntegerAttrBase<I64, "int64_t",
                                               "64-bit integer attribute"> {
  let convertFromStorage = "$_self.getInt()";
}
// F32Attr, but read as a float. Text may leave out its type, and get f64.
def TFL_F32Attr : FloatAttrBase<F32, "32-bit float attribute"> {
  let predicate = Or<[F32Attr.predicate, F64Attr.predicate]>;
  let returnType = "float";
  let convertFromStorage = "static_cast<float>($_self.getValueAsDouble())";
}

class IntOption<string name, int default = 0>
    : TFL_Option<name, DefaultValuedAttr<TFL_I32Attr, "" # default>, "Int32">;
class PositiveOption<string name, int absent = 0>
    : TFL_Option<name,
                 DefaultValuedAttr<ConfinedAttr<TFL_I32Attr, [IntPositive]>,
                                   "1">, "Int32", absent>;
class LongOption<string name>
    : TFL_Option<name, DefaultValuedAttr<TFL_I64Attr, "0">, "Int64">;
class LongsOption<string name>
    : TFL_Option<name, DenseI64ArrayAttr, "Int64List">;
class BoolOption<string name, int absent = 0>
    : TFL_Option<name, DefaultValuedAttr<BoolAttr, "false">, "Bool", absent>;
class FloatOption<string name, string default = "0.0f">
    : TFL_Option<name, DefaultValuedAttr<TFL_F32Attr, default>, "Float">;
class StringOption<string name>
    : TFL_Option<name, DefaultValuedStrAttr<StrAttr, "">, "String">;

def ActivationOption
    : TFL_EnumOption<"fused_activation_function", TFL_Activation, "NONE">;
def PaddingOption : TFL_EnumOption<"padding", TFL_Padding, "SAME">;
def AsymmetricOption : BoolOption<"asymmetric_quantize_inputs">;
def BiasTypeOption
    : TFL_Option<"quantized_bias_type", OptionalAttr<TypeAttr>, "TensorType">;
// The index of the subgraph that is the op's next region.
def RegionOption : TFL_Option<"", UnitAttr, "Region">;
// The element type of the op's first result.
def ResultTypeOption : TFL_Option<"", UnitAttr, "ResultType">;
def UnusedOption : TFL_Option<"", UnitAttr, "Unused">;

// An options table: its number in the file's BuiltinOptions union (or in the
// second such union), and its fields in slot order.
class TFL_Options<int number_, list<TFL_Option> fields_ = [],
                  bit second_ = 0> {
  int number = number_;
  list<TFL_Option> fields = fields_;
  bit second = second_;
}
class TFL_Options2<int number, list<TFL_Option> fields = []>
    : TFL_Options<number, fields, 1>;
def NoOptions : TFL_Options<0>;

//===----------------------------------------------------------------------===//
// Kernels: what LiteRT runs, and from which version of the operator on
//===----------------------------------------------------------------------===//

// `types` has the element types of the data operand in LiteRT 1.2, each with
// `=version` unless that is 1. `i8` covers the quantized `qi8` too, and `*` any
// type; the first that fits counts. `later` has those that LiteRT 2.4 adds, for
// which `laterVersion` is written, and `micro` those of TFLite Micro. `maxRank`
// limits the data operand, and `broadcastRank` the result of operands that
// differ in shape.
class Kernel<string types, int operand = 0, int maxRank = 0,
             int broadcastRank = -1, string later = "", int laterVersion = 1,
             string micro = ""> {
  string kernelTypes = types;
  int dataOperand = operand;
  int kernelMaxRank = maxRank;
  int kernelBroadcastRank = broadcastRank;
  string kernelLaterTypes = later;
  int kernelLaterVersion = laterVersion;
  string kernelMicroTypes = micro;
}
class NoKernel { string kernelTypes = ""; }

// An op needs at least `version` if `condition` holds. That is C++ about `op`,
// and may use the functions in Kernels.h.
class Since<int version, string condition> {
  string cpp = "(" # condition # ") ? " # version # " : 1";
}
class Features<list<Since> since> { list<Since> features = since; }

//===----------------------------------------------------------------------===//
// Quantization: an op with none of these stays in float
//===----------------------------------------------------------------------===//

// `rule` is a tfl::RangeRule.
class Ranges<string rule> { string rangeRule = rule; }
// Each element of a result is a copy of one of an operand, or is padding.
class MovesData : Ranges<"Picks"> { bit movesData = 1; }
// The kernel prescribes the result's scale, and its zero point as a uint8.
class FixedRange<string scale, int zeroPoint> : Ranges<"Free"> {
  string fixedScale = scale;
  int fixedZeroPoint = zeroPoint;
}
// A layer whose operand 1 is a filter, with its output channels along `axis`,
// and whose last operand is a bias.
class FilterChannels<int axis> : Ranges<"Free"> { int channelAxis = axis; }

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

def TFL_BuiltinOpInterface : OpInterface<"BuiltinOpInterface"> {
  let cppNamespace = TFL_Dialect.cppNamespace;
  let description = "An op that a `.tflite` file stores as a builtin operator.";
  let methods = [
    StaticInterfaceMethod<"How a file stores the op.",
        "const ::mlir::tosa_opt::tfl::BuiltinInfo &", "getBuiltinInfo">
  ];
}

def TFL_ShapeRuleInterface : OpInterface<"ShapeRuleInterface"> {
  let cppNamespace = TFL_Dialect.cppNamespace;
  let description = [{
    An op whose result shapes follow from its operands. The rule also checks
    that the operands agree, and is part of the op's verifier.
  }];
  let methods = [
    InterfaceMethod<"Answers `query`. Every tensor operand is ranked.", "void",
        "inferShapes", (ins "::mlir::tosa_opt::tfl::ShapeQuery &":$query)>
  ];
  let verify = "return ::mlir::tosa_opt::tfl::detail::verifyShapes($_op);";
  let verifyWithRegions = 1;
}

def TFL_TensorOrNone : AnyTypeOf<[AnyTensor, NoneType]>;

class TFL_Op<string mnemonic, list<Trait> traits = []>
    : Op<TFL_Dialect, mnemonic, traits>;

// An op that has no effect but on those of its operands that are the state of a
// recurrent op.
def TFL_StateEffects
    : TraitList<[DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

// A builtin operator. Its builtin name is the mnemonic in capitals unless
// `builtin` says otherwise. `shapeRule` names a function in ShapeRules.h, or is
// empty if the result shapes do not follow from the operands. A definition also
// derives from Kernel or NoKernel.
class TFL_BuiltinOp<string mnemonic, TFL_Options options, dag operands,
                    string shapeRule,
                    list<Trait> traits = [AlwaysSpeculatable, TFL_StateEffects]>
    : TFL_Op<mnemonic, traits #
          [DeclareOpInterfaceMethods<TFL_BuiltinOpInterface>] #
          !if(!empty(shapeRule), []<Trait>,
              [DeclareOpInterfaceMethods<TFL_ShapeRuleInterface>])> {
  // The classes above set these.
  string kernelTypes = "?";
  assert !ne(kernelTypes, "?"), "derive tfl." # mnemonic # " from Kernel<...>";
  int dataOperand = 0;
  int kernelMaxRank = 0;
  int kernelBroadcastRank = -1;
  string kernelLaterTypes = "";
  int kernelLaterVersion = 1;
  string kernelMicroTypes = "";
  list<Since> features = [];
  string rangeRule = "None";
  bit movesData = 0;
  string fixedScale = "0";
  int fixedZeroPoint = 0;
  int channelAxis = -1;

  string builtin = !toupper(mnemonic);
  // Attributes that no options table holds.
  dag otherAttributes = (ins);
  code otherDefinitions = "";

  defvar named = !filter(f, options.fields, !not(!empty(f.name)));
  let arguments = !con(operands,
                       !dag(ins, !foreach(f, named, f.attr),
                                 !foreach(f, named, f.name)),
                       otherAttributes);
  let results = (outs AnyTensor:$output);

  let extraClassDefinition = otherDefinitions #
      "const BuiltinInfo &$cppClass::getBuiltinInfo() {\n"
      "  static constexpr std::array<OptionField, " # !size(options.fields) #
      "> fields = {{" #
      !interleave(!foreach(f, options.fields, "{\"" # f.name #
          "\", OptionEncoding::" # f.encoding # ", " # f.absent # "}"), ", ") #
      "}};\n  static constexpr KernelInfo kernel = {\"" # kernelTypes # "\", " #
      dataOperand # ", " # kernelMaxRank # ", " # kernelBroadcastRank #
      ", [](Operation *any) {\n    using namespace kernels;\n"
      "    [[maybe_unused]] auto op = cast<$cppClass>(any);\n"
      "    return std::max({" #
      !interleave(["1"] # !foreach(f, features, f.cpp), ", ") #
      "});\n  }, \"" # kernelLaterTypes # "\", " # kernelLaterVersion # ", \"" #
      kernelMicroTypes # "\"};\n"
      "  static constexpr QuantizationInfo quantization = {RangeRule::" #
      rangeRule # ", " # !if(movesData, "true", "false") # ", " # fixedScale #
      ", " # fixedZeroPoint # ", " # channelAxis #
      "};\n  static constexpr BuiltinInfo info = {\"" # builtin # "\", " #
      options.number # ", " # !if(options.second, "true", "false") # ", " #
      !size(operands) # ", fields, kernel, quantization};\n"
      "  return info;\n}\n" #
      !if(!empty(!filter(t, traits, !eq(t, TFL_StateEffects))), "",
          "void $cppClass::getEffects(detail::Effects &effects) {\n"
          "  detail::getStateEffects(*this, effects);\n}\n") #
      !if(!empty(shapeRule), "",
          "void $cppClass::inferShapes(ShapeQuery &query) { shapes::" #
          shapeRule # "(*this, query); }\n");
}

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLBASE_TD
