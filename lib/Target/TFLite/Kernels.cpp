//===- Kernels.cpp - What LiteRT's runtime can run ------------------------===//

#include "Target/TFLite/Kernels.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Target/TFLite/Schema.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tflite {

using namespace tfl;

namespace {
struct Kernel {
  /// Builtin names.
  StringLiteral operators;
  /// The element types of the data operand, each with `=version` unless that is
  /// 1. `i8` covers the quantized `qi8` too, and `*` any type; the first that
  /// fits counts.
  StringLiteral types;
  /// The greatest rank of the data operand, or 0 for any.
  int maxRank = 0;
  /// The index of the data operand.
  unsigned operand = 0;
};
} // namespace

// As LiteRT 1.2 has them.
static constexpr Kernel kKernels[] = {
    // Arithmetic.
    {"ABS", "f32 qi8=2 qi16=3 i16=4 i32=5"},
    {"ADD", "f32 qu8 qi8=2 qi16 i16=5 i32 i64=4"},
    {"SUB", "f32 qu8 qi8=2 qi16 i32 i64=4"},
    {"MUL", "f32 qu8 qi8=2 qi16=4 i16=7 i32 u32=7 i64=5 c64=6"},
    {"DIV", "f32 qu8 i32"},
    {"FLOOR_DIV", "f32=2 i8=3 i16=3 i32"},
    {"FLOOR_MOD", "f32 i8=2 i16=2 i32 i64"},
    {"MAXIMUM MINIMUM", "f32 u8 i8=2 i16=4 i32 i64"},
    {"SQUARED_DIFFERENCE", "f32 qi8=2 i32"},
    {"ADD_N POW SEGMENT_SUM UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_MIN "
     "UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_SUM",
     "f32 i32"},
    {"CUMSUM NEG ZEROS_LIKE", "f32 i32 i64"},
    {"ATAN2", "f32 f64"},
    {"SIGN", "f32 f64 i32=2"},
    {"BITWISE_XOR RIGHT_SHIFT", "i8 u8 i16 u16 i32 u32"},
    {"LOGICAL_AND LOGICAL_NOT LOGICAL_OR REDUCE_ALL REDUCE_ANY", "bool"},
    {"COMPLEX_ABS IMAG REAL", "c64 c128"},
    {"BUCKETIZE", "f32 f64 i32 i64"},

    // Comparisons.
    {"EQUAL", "f32 bool u8 i8=2 i16=4 i32 i64 string=3"},
    {"NOT_EQUAL", "f32 bool u8 i8=2 i32 i64 string=3"},
    {"GREATER LESS_EQUAL", "f32 u8 i8=2 i32 i64"},
    {"GREATER_EQUAL LESS", "f32 u8 i8=2 i16=3 i32 i64"},
    {"SELECT", "f32 bool u8 i8=2 i16 i32 u32=4 i64", 0, 1},
    {"SELECT_V2", "f32 bool u8 i8 i16 i32 u32=2 i64", 0, 1},

    // Functions of one element.
    {"CEIL COS FAKE_QUANT FLOOR ROUND SIN SQRT SQUARE", "f32"},
    {"ELU", "f32 qi8"},
    {"EXP LOG", "f32 qi8=2 qi16=2"},
    {"RSQRT", "f32 qi8=2 qi16=3"},
    {"GELU", "f32 qu8=2 qi8=2"},
    {"HARD_SWISH PRELU RELU_0_TO_1 RELU_N1_TO_1", "f32 qu8 qi8"},
    {"LEAKY_RELU", "f32 qu8 qi8 qi16=2"},
    {"RELU", "f32 qu8=2 qi8=2 qi16=3"},
    {"LOGISTIC RELU6 SOFTMAX TANH", "f32 qu8 qi8=2 qi16=3"},
    {"L2_NORMALIZATION LOG_SOFTMAX", "f32 qu8 qi8=2"},

    // Changes of type.
    {"CAST", "f32 bool u8 i8=3 i16 u16=4 i32 u32=2 i64 c64 f16=5 f64=5 i4=6 "
             "bf16=7"},
    {"QUANTIZE", "f32 qu8 qi8 qi16 qi32"},
    {"DEQUANTIZE", "qu8 qi8=2 qi16=3 f16=3 qi4=6"},
    {"DENSIFY", "f32 f16 i8"},

    // Layers.
    {"CONV_2D", "f32 qu8 qi8=3 qi16=4"},
    {"DEPTHWISE_CONV_2D", "f32 qu8 qi8=3 qi16=5"},
    {"TRANSPOSE_CONV", "f32 qu8 qi8=2 qi16", 0, 2},
    {"CONV_3D_TRANSPOSE", "f32", 0, 2},
    {"FULLY_CONNECTED", "f32 qu8 qi8=4 qi16=7"},
    {"BATCH_MATMUL", "f32 qi8=2 qi16=3", 5},
    {"AVERAGE_POOL_2D MAX_POOL_2D", "f32 u8 i8=2 i16=3"},
    {"RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR", "f32 u8 i8=2 i16=4"},
    {"CONV_3D L2_POOL_2D LOCAL_RESPONSE_NORMALIZATION NON_MAX_SUPPRESSION_V4 "
     "NON_MAX_SUPPRESSION_V5 RFFT2D",
     "f32"},
    {"BIDIRECTIONAL_SEQUENCE_LSTM BIDIRECTIONAL_SEQUENCE_RNN RNN "
     "UNIDIRECTIONAL_SEQUENCE_RNN",
     "f32"},
    {"SVDF", "f32 qi8=3"},
    {"LSTM", "f32 qu8 qi8=3"},
    {"UNIDIRECTIONAL_SEQUENCE_LSTM", "f32 qi8 qi16=5"},

    // Reductions.
    {"MEAN", "f32 u8 i8=2 i16=3 i32 i64"},
    {"REDUCE_MAX REDUCE_MIN", "f32 bool u8 i8=2 i16=3 i32 i64"},
    {"SUM", "f32 u8 i8=2 i16 i32 i64"},
    {"REDUCE_PROD", "f32 u8 i8=2 i16=2 i32 i64"},
    {"ARG_MAX ARG_MIN", "f32 bool=3 u8 i8=2 i32"},
    {"TOPK_V2", "f32 u8 i8=2 i16=3 i32 i64"},
    {"REDUCE_WINDOW STABLEHLO_REDUCE_WINDOW", "f32 f64 bool u8 i8 i16 i32 i64"},

    // Layout.
    {"BITCAST BROADCAST_ARGS DILATE EXPAND_DIMS MATRIX_DIAG MATRIX_SET_DIAG "
     "RANK RESHAPE SHAPE",
     "*"},
    {"SQUEEZE", "string=2 *", 8},
    {"BROADCAST_TO", "i8=3 i16=3 *=2", 8},
    {"TRANSPOSE", "f32 bool=3 u8 i8=2 i16=5 i32 i64 i4=7", 6},
    {"CONCATENATION", "f32 bool u8 i8=2 i16=3 i32 u32=4 i64"},
    {"PACK", "f32 u8 i8=2 i16=3 i32 u32=4 i64"},
    {"UNPACK", "f32 bool=3 u8=2 i8=2 i16=4 i32"},
    {"SPLIT", "f32 u8 i8=2 i16=4 i32=3 i64", 0, 1},
    {"SPLIT_V", "f32 u8 i8=2 i16 i32 i64"},
    {"PAD PADV2", "f32 u8 i8=2 i16=3 i32 i64", 5},
    {"MIRROR_PAD", "f32 u8 i8=2 i16=3 i32 i64"},
    {"TILE", "f32 bool u8 i8=3 i32 i64 string=2"},
    {"FILL", "f32 f16=4 bool=2 i8=3 i16=3 i32 i64 string=2", 0, 1},
    {"RANGE", "f32 i32 i64=2"},
    {"REVERSE_V2", "f32 bool=2 u8 i8=3 i16 i32 i64"},
    {"REVERSE_SEQUENCE", "f32 u8 i16 i32 i64"},
    {"DEPTH_TO_SPACE SPACE_TO_DEPTH", "f32 u8 i8=2 i32 i64"},
    {"BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND", "f32 u8 i8=2 i16=4 i32 i64", 4},

    // Indexing.
    {"SLICE", "f32 bool u8 i8=2 i16=4 i32 u32=6 i64 string=3", 5},
    {"STRIDED_SLICE", "f32 bool=3 u8 i8=2 i16 i32 u32=7 i64 string=5", 5},
    {"DYNAMIC_UPDATE_SLICE", "f32 f16=3 bool i8 i32 i64"},
    {"GATHER", "f32 bool=3 u8 i8=2 i16=4 i32 i64 string i4=7"},
    {"GATHER_ND", "f32 bool=5 u8 i8 i16=3 i32 i64 string=2"},
    {"EMBEDDING_LOOKUP", "f32 u8=2 i8=3 i4=4", 0, 1},
    {"SCATTER_ND", "f32 bool u8 i8 i32 i64", 0, 1},
    {"SPARSE_TO_DENSE", "f32 u8=3 i8=3 i32 i64=2", 0, 2},
    {"ONE_HOT", "f32 bool u8 i8 i32 i64", 0, 2},
    {"WHERE", "bool f32=2 u8=2 i8=2 i32=2 u32=2 i64=2"},
    {"UNIQUE", "f32 u8 i8 i16 i32 i64"},

    {"ASSIGN_VARIABLE CALL_ONCE IF READ_VARIABLE VAR_HANDLE WHILE", "*"},
    {"STABLEHLO_ADD STABLEHLO_AND STABLEHLO_COMPOSITE STABLEHLO_GATHER "
     "STABLEHLO_MAXIMUM STABLEHLO_MINIMUM STABLEHLO_MULTIPLY STABLEHLO_PAD "
     "STABLEHLO_SCATTER",
     "*"},
    {"STABLEHLO_SHIFT_LEFT", "i8 i16 i32"},
};

bool isBuiltinName(StringRef name) {
  return llvm::any_of(schema::EnumValuesBuiltinOperator(), [&](auto code) {
    return name == schema::EnumNameBuiltinOperator(code);
  });
}

static const Kernel *findKernel(Operation *op) {
  static const llvm::StringMap<const Kernel *> byName = [] {
    llvm::StringMap<const Kernel *> map;
    for (const Kernel &kernel : kKernels)
      for (StringRef name : llvm::split(kernel.operators, ' '))
        map[name] = &kernel;
    return map;
  }();
  return byName.lookup(cast<BuiltinOpInterface>(op).getBuiltinInfo().name);
}

/// The word for the elements of `value` in the table above.
static std::string getTypeWord(Value value) {
  Type type = getElementTypeOrSelf(value);
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return (quantized.isSigned() ? "qi" : "qu") +
           std::to_string(quantized.getStorageTypeIntegralWidth());
  if (auto complex = dyn_cast<ComplexType>(type))
    return complex.getElementType().isF32() ? "c64" : "c128";
  if (isa<OpaqueType>(type))
    return tf::TFTypeDialect::getTypeName(type).str();
  if (type.isInteger(1))
    return "bool";
  if (type.isUnsignedInteger())
    return "u" + std::to_string(type.getIntOrFloatBitWidth());
  std::string word;
  llvm::raw_string_ostream(word) << type;
  return word;
}

/// The version that takes `value` as its data operand, or 0 if none does.
static int getTypeVersion(const Kernel &kernel, Value value) {
  std::string word = getTypeWord(value);
  StringRef stored = StringRef(word).ltrim('q');
  for (StringRef entry : llvm::split(kernel.types, ' '))
    if (auto [type, version] = entry.split('=');
        type == "*" || type == word || type == stored)
      return version.empty() ? 1 : version.front() - '0';
  return 0;
}

//===----------------------------------------------------------------------===//
// Problems
//===----------------------------------------------------------------------===//

static int64_t getRank(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getRank() : 0;
}

/// The rank of an elementwise op's result if its operands differ in shape.
static int64_t getBroadcastRank(Operation *op) {
  return llvm::all_equal(llvm::map_range(op->getOperandTypes(), getRankedShape))
             ? 0
             : getRank(op->getResult(0));
}

/// For an op that broadcasts, the greatest rank in which its kernel does.
static std::optional<int64_t> getMaxBroadcastRank(Operation *op) {
  if (isa<AddOp, SubOp, MulOp>(op))
    return 6;
  if (isa<DivOp, MaximumOp, MinimumOp, SelectV2Op>(op))
    return 5;
  if (isa<EqualOp, NotEqualOp, GreaterOp, GreaterEqualOp, LessOp, LessEqualOp,
          FloorDivOp, FloorModOp, PowOp, SquaredDifferenceOp, PReluOp,
          LogicalAndOp, LogicalOrOp, BitwiseXorOp, RightShiftOp>(op))
    return 4;
  if (isa<AddNOp, Atan2Op>(op))
    return 0;
  return std::nullopt;
}

bool needsEqualShapes(Operation *op) {
  std::optional<int64_t> limit = getMaxBroadcastRank(op);
  return limit && getBroadcastRank(op) > *limit &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>);
}

/// Whether the kernel takes this filter with this data.
static bool takesFilter(Operation *op, StringRef data, StringRef filter) {
  if (isa<Conv3DOp, Conv3DTransposeOp>(op))
    return filter == "f32";
  if (filter == "qi8" || filter == "qi4")
    return data != "qu8";
  if (filter == "qu8" && data == "f32")
    return isa<Conv2DOp, FullyConnectedOp>(op);
  return filter == data && (data != "qi16" || isa<BatchMatMulOp>(op));
}

bool isShapeCast(Operation *op) {
  auto cast = dyn_cast<CastOp>(op);
  return cast && cast.getInput().getType() != cast.getType() &&
         getElementTypeOrSelf(cast.getInput()) ==
             cast.getType().getElementType();
}

std::string findKernelProblem(Operation *op) {
  const Kernel *kernel = findKernel(op);
  if (!kernel)
    return "has no kernel in LiteRT";
  // These kernels only look at which operator their region has.
  if (op->getNumOperands() == 0 ||
      isa<HLOReduceWindowOp, HLOScatterOp>(op->getParentOp()))
    return "";
  Value data = op->getOperand(kernel->operand);
  std::string word = getTypeWord(data);
  std::string none = "has no kernel in LiteRT for ";
  if (getTypeVersion(*kernel, data) == 0)
    return none + word;
  if (kernel->maxRank && getRank(data) > kernel->maxRank)
    return none + "a rank above " + std::to_string(kernel->maxRank);

  if (needsEqualShapes(op))
    return none + "broadcasting in rank " +
           std::to_string(getBroadcastRank(op));
  if (getMaxBroadcastRank(op))
    if (std::string other = getTypeWord(op->getOperands().back());
        other != word)
      return none + word + " with " + other;
  if (isa<Conv2DOp, Conv3DOp, Conv3DTransposeOp, DepthwiseConv2DOp,
          FullyConnectedOp, TransposeConvOp, BatchMatMulOp>(op))
    if (std::string filter = getTypeWord(op->getOperand(1));
        !takesFilter(op, word, filter))
      return none + word + " with weights of " + filter;
  if (isa<CastOp>(op) && getTypeVersion(*kernel, op->getResult(0)) == 0)
    return none + "a result of " + getTypeWord(op->getResult(0));
  return "";
}

//===----------------------------------------------------------------------===//
// Versions
//===----------------------------------------------------------------------===//

namespace {
/// A feature of an operator, and the version that brought it.
struct Feature {
  bool isUsed;
  int version;
};
} // namespace

static int needs(std::initializer_list<Feature> features) {
  int version = 1;
  for (const Feature &feature : features)
    if (feature.isUsed)
      version = std::max(version, feature.version);
  return version;
}

static bool isPerChannel(Value value) {
  return isa<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(value));
}

static bool isSet(Operation *op, StringRef name) {
  auto flag = op->getAttrOfType<BoolAttr>(name);
  return flag && flag.getValue();
}

static bool isType(Value value, StringRef word) {
  return getTypeWord(value) == word;
}

/// Whether float data meets quantized weights.
static bool isHybrid(Operation *op, unsigned weights = 1) {
  return isType(op->getOperand(0), "f32") &&
         getTypeWord(op->getOperand(weights)).front() == 'q';
}

static int getLayerVersion(Operation *op) {
  Value filter = op->getOperand(1);
  bool hybrid = isHybrid(op);
  bool asymmetric = hybrid && isSet(op, "asymmetric_quantize_inputs");
  bool perChannel = hybrid && isPerChannel(filter);
  bool int4 = isType(filter, "qi4");
  bool int16 = isType(op->getResult(0), "qi16");
  bool biasType = int16 && op->getAttr("quantized_bias_type");
  return TypeSwitch<Operation *, int>(op)
      .Case([&](Conv2DOp conv) {
        std::optional<Dims> in = getRankedShape(conv.getInput().getType());
        std::optional<Dims> taps = getRankedShape(filter.getType());
        bool grouped =
            in && taps && in->back() != kUnknown && in->back() != taps->back();
        return needs({{hybrid, 2},
                      {perChannel, 5},
                      {grouped, 6},
                      {int4, 7},
                      {biasType, 8}});
      })
      .Case([&](DepthwiseConv2DOp conv) {
        bool dilated =
            conv.getDilationHFactor() != 1 || conv.getDilationWFactor() != 1;
        return needs({{dilated, 2}, {hybrid, 4}, {perChannel, 6}, {int4, 7}});
      })
      .Case([&](TransposeConvOp conv) {
        return needs(
            {{!isa<NoneType>(conv.getBias().getType()), 3},
             {conv.getFusedActivationFunction() != Activation::NONE, 4},
             {biasType, 5}});
      })
      .Case([&](FullyConnectedOp product) {
        return needs({{product.getWeightsFormat() != WeightsFormat::DEFAULT, 2},
                      {hybrid, 3},
                      {product.getKeepNumDims(), 5},
                      {asymmetric, 9},
                      {int4, int16 ? 13 : 10},
                      {biasType, 11},
                      {perChannel, 12}});
      })
      .Case([&](BatchMatMulOp) { return needs({{asymmetric, 4}}); })
      .Case([&](SVDFOp) { return needs({{hybrid, 2}, {asymmetric, 4}}); })
      .Default(needs({{hybrid, 2}, {asymmetric, 3}}));
}

static int getLSTMVersion(Operation *op) {
  // The weights of the forget gate, which every cell has.
  bool hybrid = isHybrid(op, 2);
  int base = isa<LSTMOp>(op) ? 3 : 2;
  return needs({{hybrid, base},
                {hybrid && isSet(op, "asymmetric_quantize_inputs"), base + 1},
                {isSet(op, "diagonal_recurrent_tensors"), 4}});
}

/// Whether a quantized product is rescaled by a factor of 1 or more.
static bool isAmplified(MulOp op) {
  auto getScale = [](Value value) {
    auto type =
        dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
    return type ? type.getScale() : NAN;
  };
  return getScale(op.getLhs()) * getScale(op.getRhs()) >= getScale(op);
}

static int getFeatureVersion(Operation *op, const Kernel &kernel) {
  Value first = op->getOperand(0);
  int64_t rank = getRank(first);
  bool rescales16 = isType(first, "qi16") && !op->getAttr("pot_scale_int16");
  return TypeSwitch<Operation *, int>(op)
      .Case<Conv2DOp, DepthwiseConv2DOp, TransposeConvOp, FullyConnectedOp,
            BatchMatMulOp, SVDFOp, RNNOp, UnidirectionalSequenceRNNOp,
            BidirectionalSequenceRNNOp>(getLayerVersion)
      .Case<LSTMOp, UnidirectionalSequenceLSTMOp, BidirectionalSequenceLSTMOp>(
          getLSTMVersion)
      .Default([&](Operation *) {
        auto is = [&](auto kind, bool condition = true) {
          return isa<decltype(kind)>(op) && condition;
        };
        bool wide = getMaxBroadcastRank(op) && getBroadcastRank(op) > 4;
        auto slice = dyn_cast<StridedSliceOp>(op);
        auto gather = dyn_cast<GatherOp>(op);
        Value last = op->getOperands().back();
        return needs({
            {is(AddOp(), rescales16), 3},
            {is(SubOp(), rescales16), 5},
            {is(MulOp()) && isAmplified(cast<MulOp>(op)), 3},
            {wide && isa<SubOp, MaximumOp, MinimumOp>(op), 3},
            {is(DivOp(), wide), 2},
            {is(BasicLSTMOp()), 2},
            {is(FakeQuantOp(), isSet(op, "narrow_range")), 2},
            {is(CastOp()),
             is(CastOp()) ? getTypeVersion(kernel, op->getResult(0)) : 1},
            {is(QuantizeOp()) && isType(op->getResult(0), "qi16"), 2},
            {is(QuantizeOp()) && isPerChannel(op->getResult(0)), 3},
            {is(DequantizeOp(), isPerChannel(first)), 5},
            {is(EmbeddingLookupOp(), isPerChannel(last)), 4},
            {isSet(op, "half_pixel_centers"), 3},
            {is(ResizeNearestNeighborOp(), isSet(op, "align_corners")), 3},
            {isa<BatchToSpaceNdOp, SpaceToBatchNdOp>(op) && rank != 4, 3},
            {isa<PadOp, PadV2Op, StridedSliceOp, TransposeOp>(op) && rank > 4,
             4},
            {is(TransposeOp(), rank > 5), 6},
            {is(SliceOp(), rank > 4), 5},
            {is(SelectOp(), rank > 4), 3},
            {slice && (slice.getEllipsisMask() || slice.getNewAxisMask()), 6},
            {slice && slice.getOffset(), 8},
            {gather && gather.getBatchDims() != 0, 5},
            {gather && isType(last, "i16"), 6},
            {is(GatherNdOp(), isType(last, "i16")), 4},
            {is(DynamicUpdateSliceOp(), isType(last, "i64")), 2},
        });
      });
}

int getOperatorVersion(Operation *op) {
  const Kernel *kernel = findKernel(op);
  if (!kernel || op->getNumOperands() == 0)
    return 1;
  return std::max(getTypeVersion(*kernel, op->getOperand(kernel->operand)),
                  getFeatureVersion(op, *kernel));
}

} // namespace mlir::tosa_opt::tflite
