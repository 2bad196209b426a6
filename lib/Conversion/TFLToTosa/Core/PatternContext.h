//===- PatternContext.h - What a pattern works with -------------*- C++ -*-===//
//
// A pattern is a function from an op and a PatternContext to the op's results:
//
//   static Results convertSquare(tfl::SquareOp op, PatternContext &c) {
//     Value x = c.get(op.getInput());
//     return c.mul(x, x);
//   }
//
// It deals with two kinds of value. An *original* is an operand or result of
// the op, and has the model's type, with its sign and quantization. All other
// values are TOSA's. Quantized TOSA values are always signed: `get` subtracts
// 128 from a uint8 value, `getQuantization` from its zero point, and 128 is
// added to the pattern's results.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_PATTERNCONTEXT_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_PATTERNCONTEXT_H

#include "Builder/Extents.h"
#include "Conversion/TFLToTosa/Core/Dequantize.h"
#include "Conversion/TFLToTosa/Core/StoredWeights.h"
#include "Conversion/TFLToTosa/Core/Types.h"
#include "tosa-opt/Conversion/TFLToTosa.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::tosa_opt {

/// A TOSA value for each result of an op. They are ignored after a refusal.
struct Results : SmallVector<Value> {
  Results() = default;
  Results(Value value) : SmallVector<Value>{value} {}
  Results(SmallVector<Value> values) : SmallVector<Value>(std::move(values)) {}
  Results(std::initializer_list<Value> values) : SmallVector<Value>(values) {}

  /// Marks results whose uint8 values are already as the model stores them, so
  /// that 128 is not added.
  static Results fromBytes(Results results) {
    results.areBytes = true;
    return results;
  }
  bool areBytes = false;
};

// Questions about an original. Its element type is one of these or isFloat.
inline bool isQuantized(Value original) {
  return isa<quant::QuantizedType>(getElementType(original));
}
inline bool isBlockwise(Value original) {
  return isa<quant::UniformQuantizedSubChannelType>(getElementType(original));
}
inline bool isBool(Value original) {
  return getElementType(original).isInteger(1);
}
inline bool isPlainInteger(Value original) {
  return getElementType(original).isInteger() && !isBool(original);
}
inline bool isComplex(Value original) {
  return isa<ComplexType>(getElementType(original));
}
inline bool isUnsigned(Value original) {
  return isUnsignedElement(getElementType(original));
}
/// The bits of an element in the model, which may be fewer or more than TOSA's.
unsigned getStoredWidth(Value original);
/// Whether an optional operand is there.
inline bool isPresent(Value original) {
  return original && !isa<NoneType>(original.getType());
}
inline Type getStorageElement(Value original,
                              TosaVersion version = TosaVersion::V1_0) {
  return getStorageElement(getElementType(original), version);
}
/// The shape of the TOSA value for `original`, which has the 2 of a complex.
Shape getStorageShape(Value original);
inline RankedTensorType getStorageType(Value original, TosaVersion version) {
  return RankedTensorType::get(getStorageShape(original),
                               getStorageElement(original, version));
}

/// The dimension along which `original` has several scales, or else 0.
int64_t getChannelAxis(Value original);

/// The axis in [0, rank) for one that may count from the end.
inline int64_t normalizeAxis(int64_t axis, int64_t rank) {
  return axis < 0 ? axis + rank : axis;
}

class PatternContext : public TosaBuilder {
public:
  PatternContext(Operation *op, ArrayRef<Value> operands,
                 ConversionPatternRewriter &rewriter,
                 const TFLToTosaPatternOptions &options);

  ConversionPatternRewriter &rewriter;
  const KernelSet kernels;
  /// Whether `rescale` rounds twice, and whether the user allows `approximate`.
  const bool roundsTwice, approximates;
  const WeightForm weights;
  const HybridForm hybrid;
  const TosaVersion version;

  /// Whether `original` has 64 bits in TOSA too.
  bool isWide(Value original) const {
    return getStorageElement(original, version) == i64;
  }

  /// For `return c.refuse("...")`. A reason is a clause about the op: "its
  /// axis is not a constant".
  Results refuse(const Twine &reason);
  /// Refuses the op because of the element type of `original`.
  Results refuseType(Value original);
  /// Requires one kind of element in all. Scales and zero points may differ.
  bool requireSameElements(ValueRange originals);
  bool requireStatic(Value original, const Twine &what);

  /// The value of an operand.
  Value get(Value original);
  /// The same, for an op that copies it to `result`: both must be of one kind.
  Value getLike(Value original, Value result);
  /// The same, as the model stores it: 128 is not subtracted from uint8.
  Value getBytes(Value original);
  /// An integer operand's value in i32, less its zero point if it has one. One
  /// that is wide saturates, as suits an index.
  Value getInt32(Value original);
  /// The same, but one that is wide stays so.
  Value getInteger(Value original);
  /// The same for an operand of arithmetic whose result is rescaled. An NPU
  /// does all that in one pass, if the operand stays narrow behind a RESCALE.
  Value getSteps(Value original);
  /// An operand's value in a type whose signed order is the operand's own, and
  /// such a value as one of the type of `result`.
  Value getOrdered(Value original);
  Value fromOrdered(Value x, Value result);
  /// As getOrdered, but an int64 constant saturates. For a minimum, say.
  Value getBound(Value original);
  /// The real numbers that an operand stands for.
  Value getFloat(Value original, Type element);

  /// Whether `original` is a constant that stays narrow in a float layer.
  bool staysNarrow(Value original);
  /// `get`, packed if `original` stays narrow.
  StoredWeights getWeights(Value original);
  /// Its scales and zero points for `getWeights`, if it is quantized in blocks.
  std::optional<Blocks> getBlocks(Value original, int32_t offset);

  /// The stored elements of an operand, or null if they are not known.
  ElementsAttr findConstant(Value original);
  /// The elements of a short constant of integers, such as axes. These are the
  /// ones that the op's shape rule has checked, and no others.
  std::optional<Shape> findInts(Value original);
  /// The same, for an operand that must be such a constant.
  std::optional<Shape> getInts(Value original, StringRef what);

  /// The quantization of the value that `get` gives, which must be per tensor.
  Quantization getQuantization(Value original);
  /// One quantization, or one for each index of `axis`.
  SmallVector<Quantization, 1> getQuantizations(Value original, int64_t axis);

  /// Rescales an integer `x` to the type and zero point of `result`.
  Value rescaleTo(Value result, Value x, ArrayRef<Multiplier> multipliers,
                  int32_t inputZeroPoint = 0);
  /// Applies a function to the quantized `input` by a table, for `result`.
  Value tabulate(Value input, Value result, RealFunction function);
  /// The same for a function from steps to steps, with an entry for each int16.
  Value tabulateEach(Value input, Value result,
                     function_ref<double(int32_t)> function);
  /// Applies a fused activation to `x`, which is quantized as `result` is.
  Value activate(Value x, tfl::Activation activation, Value result);
  /// Limits such an `x` to a range of real numbers.
  Value clampReal(Value x, float min, float max, Value result);

  /// Replaces the op by `results`, unless something has been refused.
  LogicalResult finish(const Results &results);

private:
  Operation *op;
  ArrayRef<Value> operands;
  /// The position of each original among the operands.
  llvm::SmallDenseMap<Value, unsigned> positions;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_PATTERNCONTEXT_H
