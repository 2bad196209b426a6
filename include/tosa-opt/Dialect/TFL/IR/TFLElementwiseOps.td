//===- TFLElementwiseOps.td - Ops on each element ----------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLELEMENTWISEOPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLELEMENTWISEOPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLBase.td"

class TFL_UnaryOp<string mnemonic, string meaning,
                  TFL_Options options = NoOptions>
    : TFL_BuiltinOp<mnemonic, options, (ins AnyTensor:$input), "sameAsInput"> {
  let summary = meaning;
}

class TFL_BinaryOp<string mnemonic, string meaning,
                   TFL_Options options = NoOptions>
    : TFL_BuiltinOp<mnemonic, options, (ins AnyTensor:$lhs, AnyTensor:$rhs),
                    "broadcast"> {
  let summary = meaning;
}

// A binary op that TensorFlow writes as `tfl.add %a, %b : T`.
class TFL_ShortBinaryOp<string mnemonic, string meaning, TFL_Options options>
    : TFL_BinaryOp<mnemonic, meaning, options> {
  let hasCustomAssemblyFormat = 1;
  let otherDefinitions = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &state) {
      return detail::parseBinaryOp(parser, state);
    }
    void $cppClass::print(OpAsmPrinter &printer) {
      detail::printBinaryOp(*this, printer);
    }
  }];
}

def TFL_AbsOp : TFL_UnaryOp<"abs", "|x|", TFL_Options<78>>,
    Kernel<"f32 qi8=2 qi16=3 i16=4 i32=5", micro = "f32 qi8 i16">,
    Ranges<"Free">;
def TFL_CastOp : TFL_UnaryOp<"cast", "C's conversion to the result type",
                             TFL_Options<37>>,
    Kernel<"f32 bool u8 i8=3 i16 u16=4 i32 u32=2 i64 c64 f16=5 f64=5 "
           "i4=6 bf16=7", later = "i2 u4", laterVersion = 10,
           micro = "f32 i8 i16 i32 u32 bool">;
def TFL_CeilOp : TFL_UnaryOp<"ceil", "Rounds up">,
    Kernel<"f32", micro = "f32">;
def TFL_ComplexAbsOp : TFL_UnaryOp<"complex_abs", "A complex magnitude">,
    Kernel<"c64 c128">;
def TFL_CosOp : TFL_UnaryOp<"cos", "Cosine", TFL_Options<84>>,
    Kernel<"f32", later = "f16", laterVersion = 2, micro = "f32">;
def TFL_EluOp : TFL_UnaryOp<"elu", "x < 0 ? exp(x) - 1 : x">,
    Kernel<"f32 qi8", micro = "f32 qi8">, Ranges<"Free">;
def TFL_ExpOp : TFL_UnaryOp<"exp", "Exponential", TFL_Options<33>>,
    Kernel<"f32 qi8=2 qi16=2", micro = "f32">, Ranges<"Free">;
def TFL_FloorOp : TFL_UnaryOp<"floor", "Rounds down">,
    Kernel<"f32", later = "f16", micro = "f32">;
def TFL_GeluOp : TFL_UnaryOp<"gelu", "x times the normal distribution at x",
                             TFL_Options<116, [BoolOption<"approximate">]>>,
    Kernel<"f32 qu8=2 qi8=2", later = "f16 qi16", laterVersion = 3>,
    Ranges<"Free">;
def TFL_HardSwishOp : TFL_UnaryOp<"hard_swish", "x * relu6(x + 3) / 6",
                                  TFL_Options<91>>,
    Kernel<"f32 qu8 qi8", micro = "f32 qi8">, Ranges<"Free">;
def TFL_ImagOp : TFL_UnaryOp<"imag", "The imaginary part">, Kernel<"c64 c128">;
def TFL_LeakyReluOp : TFL_UnaryOp<"leaky_relu", "x > 0 ? x : alpha * x",
    TFL_Options<75, [FloatOption<"alpha", "0.2f">]>>,
    Kernel<"f32 qu8 qi8 qi16=2", micro = "f32 qi8 qi16">, Ranges<"Free">;
def TFL_LogOp : TFL_UnaryOp<"log", "Natural logarithm">,
    Kernel<"f32 qi8=2 qi16=2", micro = "f32">, Ranges<"Free">;
def TFL_LogicalNotOp : TFL_UnaryOp<"logical_not", "!x", TFL_Options<63>>,
    Kernel<"bool", micro = "bool">;
def TFL_LogisticOp : TFL_UnaryOp<"logistic", "1 / (1 + exp(-x))">,
    Kernel<"f32 qu8 qi8=2 qi16=3", later = "f16", micro = "f32 qi8 qi16">,
    FixedRange<"1.0f / 256", 0>;
def TFL_NegOp : TFL_UnaryOp<"neg", "-x", TFL_Options<42>>,
    Kernel<"f32 i32 i64", later = "f16 i8 i16", micro = "f32">;
def TFL_RealOp : TFL_UnaryOp<"real", "The real part">, Kernel<"c64 c128">;
def TFL_ReluOp : TFL_UnaryOp<"relu", "max(x, 0)">,
    Kernel<"f32 qu8=2 qi8=2 qi16=3", micro = "f32 qi8 qi16">, Ranges<"Clamps">;
def TFL_Relu0To1Op : TFL_UnaryOp<"relu_0_to_1", "Clamps to [0, 1]">,
    Kernel<"f32 qu8 qi8">, Ranges<"Clamps">;
def TFL_Relu1Op : TFL_UnaryOp<"relu_n1_to_1", "Clamps to [-1, 1]">,
    Kernel<"f32 qu8 qi8">, Ranges<"Clamps">;
def TFL_Relu6Op : TFL_UnaryOp<"relu6", "Clamps to [0, 6]">,
    Kernel<"f32 qu8 qi8=2 qi16=3", micro = "f32 qi8 qi16">, Ranges<"Clamps">;
def TFL_RoundOp : TFL_UnaryOp<"round", "Rounds to nearest, ties to even">,
    Kernel<"f32", later = "f16", micro = "f32">;
def TFL_RsqrtOp : TFL_UnaryOp<"rsqrt", "1 / sqrt(x)">,
    Kernel<"f32 qi8=2 qi16=3", micro = "f32 qi8 qi16">, Ranges<"Free">;
def TFL_SignOp : TFL_UnaryOp<"sign", "-1, 0 or 1", TFL_Options<123>>,
    Kernel<"f32 f64 i32=2">;
def TFL_SinOp : TFL_UnaryOp<"sin", "Sine">,
    Kernel<"f32", later = "f16", laterVersion = 2, micro = "f32">;
def TFL_SqrtOp : TFL_UnaryOp<"sqrt", "Square root">,
    Kernel<"f32", later = "qi8 qi16", laterVersion = 2, micro = "f32">;
def TFL_SquareOp : TFL_UnaryOp<"square", "x * x", TFL_Options<66>>,
    Kernel<"f32", micro = "f32">;
def TFL_TanhOp : TFL_UnaryOp<"tanh", "Hyperbolic tangent">,
    Kernel<"f32 qu8 qi8=2 qi16=3", later = "f16", micro = "f32 qi8 qi16">,
    FixedRange<"1.0f / 128", 128>;
def TFL_ZerosLikeOp : TFL_UnaryOp<"zeros_like", "Zeros", TFL_Options<67>>,
    Kernel<"f32 i32 i64", micro = "f32 i32 i64">;
def TFL_BucketizeOp : TFL_UnaryOp<"bucketize",
    "The number of `boundaries` that are at most x",
    TFL_Options<115, [TFL_Option<"boundaries", F32ArrayAttr, "FloatList">]>>,
    Kernel<"f32 f64 i32 i64">;

def TFL_QuantizeOp : TFL_UnaryOp<"quantize",
    "Converts float or quantized values to the result's quantization",
    TFL_Options<89>>,
    Kernel<"f32 qu8 qi8 qi16 qi32", later = "f16", laterVersion = 6,
           micro = "f32 qi8 qi16 qi32 qu8">,
    Features<[Since<2, "isInt16(op)">, Since<3, "isPerChannel(op)">]> {
  let otherAttributes = (ins OptionalAttr<TypeAttr>:$qtype);
}
def TFL_DequantizeOp : TFL_UnaryOp<"dequantize",
    "Converts quantized or f16 values to float", TFL_Options<38>>,
    Kernel<"qu8 qi8=2 qi16=3 f16=3 qi4=6", later = "qi2 qu4",
           laterVersion = 10, micro = "qi8 qu8 qi16">,
    Features<[Since<5, "isPerChannel(op.getInput())">]>;
def TFL_FakeQuantOp : TFL_UnaryOp<"fake_quant",
    "Rounds to the levels of a quantized range, in float",
    TFL_Options<58, [FloatOption<"min", "-6.0f">, FloatOption<"max", "6.0f">,
                     IntOption<"num_bits", 8>, BoolOption<"narrow_range">]>>,
    Kernel<"f32">, Features<[Since<2, "op.getNarrowRange()">]>;

def TFL_BitcastOp : TFL_BuiltinOp<"bitcast", TFL_Options<124>,
                                  (ins AnyTensor:$input), "bitcast">,
    Kernel<"*"> {
  let summary = "The same bytes as another element type";
}

// Selects a separate int16 kernel when all scales are powers of two.
def PowerOfTwoOption
    : TFL_Option<"pot_scale_int16", UnitAttr, "Flag", /*absent=*/1>;

def TFL_AddOp : TFL_ShortBinaryOp<"add", "a + b",
    TFL_Options<11, [ActivationOption, PowerOfTwoOption]>>,
    Kernel<"f32 qu8 qi8=2 qi16 i16=5 i32 i64=4", broadcastRank = 6,
           later = "f16", laterVersion = 6, micro = "f32 qi8 i16 i32">,
    Features<[Since<3, "isInt16(op.getLhs()) && !op.getPotScaleInt16()">]>,
    Ranges<"Free">;
def TFL_SubOp : TFL_ShortBinaryOp<"sub", "a - b",
    TFL_Options<28, [ActivationOption, PowerOfTwoOption]>>,
    Kernel<"f32 qu8 qi8=2 qi16 i32 i64=4", broadcastRank = 6,
           later = "f16", laterVersion = 5,
           micro = "f32 qi8 qi16 i32">,
    Features<[
      Since<3, "getBroadcastRank(op) > 4">,
      Since<5, "isInt16(op.getLhs()) && !op.getPotScaleInt16()">]>,
    Ranges<"Free">;
def TFL_MulOp : TFL_ShortBinaryOp<"mul", "a * b",
    TFL_Options<21, [ActivationOption]>>,
    Kernel<"f32 qu8 qi8=2 qi16=4 i16=7 i32 u32=7 i64=5 c64=6",
           broadcastRank = 6, later = "f16", laterVersion = 8,
           micro = "f32 qi8 i16 i32">,
    Features<[Since<3, "isAmplified(op)">]>, Ranges<"Free">;
def TFL_DivOp : TFL_ShortBinaryOp<"div", "a / b; integers round toward zero",
    TFL_Options<29, [ActivationOption]>>,
    Kernel<"f32 qu8 i32", broadcastRank = 5, later = "qi8 qi16",
           micro = "f32 qi8 i32">,
    Features<[Since<2, "getBroadcastRank(op) > 4">]>, Ranges<"Free">;
def TFL_FloorDivOp : TFL_ShortBinaryOp<"floor_div", "floor(a / b)",
    TFL_Options<65>>,
    Kernel<"f32=2 i8=3 i16=3 i32", broadcastRank = 4, micro = "f32">;
def TFL_PowOp : TFL_ShortBinaryOp<"pow", "a to the power b", TFL_Options<56>>,
    Kernel<"f32 i32", broadcastRank = 4>;
def TFL_SquaredDifferenceOp : TFL_ShortBinaryOp<"squared_difference",
    "(a - b) squared", TFL_Options<76>>,
    Kernel<"f32 qi8=2 i32", broadcastRank = 4, micro = "f32 qi8 i32">,
    Ranges<"Free">;
def TFL_GreaterOp : TFL_ShortBinaryOp<"greater", "a > b", TFL_Options<44>>,
    Kernel<"f32 u8 i8=2 i32 i64", broadcastRank = 4, later = "f16 i16",
           laterVersion = 3, micro = "f32 i8 i32 i64">, Ranges<"Free">;
def TFL_GreaterEqualOp : TFL_ShortBinaryOp<"greater_equal", "a >= b",
    TFL_Options<45>>,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64", broadcastRank = 4, later = "f16",
           micro = "f32 i8 i32 i64">, Ranges<"Free">;
def TFL_LessOp : TFL_ShortBinaryOp<"less", "a < b", TFL_Options<41>>,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64", broadcastRank = 4, later = "f16",
           micro = "f32 i8 i32 i64">, Ranges<"Free">;
def TFL_LessEqualOp : TFL_ShortBinaryOp<"less_equal", "a <= b",
    TFL_Options<46>>,
    Kernel<"f32 u8 i8=2 i32 i64", broadcastRank = 4, later = "f16 i16",
           micro = "f32 i8 i32 i64">, Ranges<"Free">;
def TFL_NotEqualOp : TFL_ShortBinaryOp<"not_equal", "a != b", TFL_Options<54>>,
    Kernel<"f32 bool u8 i8=2 i32 i64 string=3", broadcastRank = 4,
           later = "f16 qi16", laterVersion = 4,
           micro = "f32 qi8 i32 i64 bool">,
    Ranges<"Free">;
def TFL_LogicalAndOp : TFL_ShortBinaryOp<"logical_and", "a and b",
    TFL_Options<62>>,
    Kernel<"bool", broadcastRank = 4, micro = "bool">;
def TFL_LogicalOrOp : TFL_ShortBinaryOp<"logical_or", "a or b",
    TFL_Options<60>>,
    Kernel<"bool", broadcastRank = 4, micro = "bool">;

def TFL_Atan2Op : TFL_BinaryOp<"atan2", "The angle of the point (b, a)",
    TFL_Options<122>>,
    Kernel<"f32 f64", broadcastRank = 0, later = "f16">;
def TFL_BitwiseXorOp : TFL_BinaryOp<"bitwise_xor", "a ^ b", TFL_Options<125>>,
    Kernel<"i8 u8 i16 u16 i32 u32", broadcastRank = 4>;
def TFL_EqualOp : TFL_BinaryOp<"equal", "a == b", TFL_Options<53>>,
    Kernel<"f32 bool u8 i8=2 i16=4 i32 i64 string=3", broadcastRank = 4,
           later = "f16", laterVersion = 5, micro = "f32 i8 i32 i64 bool">,
    Ranges<"Free">;
def TFL_FloorModOp : TFL_BinaryOp<"floor_mod", "a - floor(a / b) * b",
    TFL_Options<72>>,
    Kernel<"f32 i8=2 i16=2 i32 i64", broadcastRank = 4, micro = "f32">;
def TFL_MaximumOp : TFL_BinaryOp<"maximum", "max(a, b)", TFL_Options<39>>,
    Kernel<"f32 u8 i8=2 i16=4 i32 i64", broadcastRank = 5, later = "f16",
           micro = "f32 i8 i16 i32 i64">,
    Features<[Since<3, "getBroadcastRank(op) > 4">]>, Ranges<"Picks">;
def TFL_MinimumOp : TFL_BinaryOp<"minimum", "min(a, b)", TFL_Options<39>>,
    Kernel<"f32 u8 i8=2 i16=4 i32 i64", broadcastRank = 5, later = "f16",
           micro = "f32 i8 i16 i32 i64">,
    Features<[Since<3, "getBroadcastRank(op) > 4">]>, Ranges<"Picks">;
def TFL_PReluOp : TFL_BinaryOp<"prelu", "a >= 0 ? a : a * b">,
    Kernel<"f32 qu8 qi8", broadcastRank = 4, later = "qi16",
           micro = "f32 qi8 qi16">,
    Ranges<"Free">;
def TFL_RightShiftOp : TFL_BinaryOp<"right_shift", "a >> b", TFL_Options<126>>,
    Kernel<"i8 u8 i16 u16 i32 u32", broadcastRank = 4>;

def TFL_AddNOp : TFL_BuiltinOp<"add_n", TFL_Options<82>,
    (ins Variadic<AnyTensor>:$inputs), "broadcast">,
    Kernel<"f32 i32", broadcastRank = 0, micro = "f32"> {
  let summary = "The sum of the inputs";
}

defvar selectOperands =
    (ins AnyTensor:$condition, AnyTensor:$x, AnyTensor:$y);
def TFL_SelectOp
    : TFL_BuiltinOp<"select", TFL_Options<47>, selectOperands, "select">,
    Kernel<"f32 bool u8 i8=2 i16 i32 u32=4 i64", operand = 1,
           later = "f16 u16 c64">,
    Features<[Since<3, "getRank(op.getCondition()) > 4">]>, MovesData {
  let summary = "condition ? x : y, where a 1-D condition selects rows";
}
def TFL_SelectV2Op
    : TFL_BuiltinOp<"select_v2", TFL_Options<98>, selectOperands, "broadcast">,
    Kernel<"f32 bool u8 i8 i16 i32 u32=2 i64", operand = 1, broadcastRank = 5,
           later = "f16 u16 c64", micro = "f32 i8 i16">,
    MovesData {
  let summary = "condition ? x : y, with broadcasting";
}

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLELEMENTWISEOPS_TD
