//===- FloatFallback.h - Quantized operators in float -----------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_FLOATFALLBACK_H
#define TOSA_OPT_DEVICES_FLOATFALLBACK_H

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::devices {

/// Whether `op` is quantized, and means much the same on real numbers.
bool hasFloatForm(Operation *op);

/// Moves operators to float, and folds the conversions that this leaves. Each
/// value is converted once, however many use it.
class FloatFallback {
public:
  explicit FloatFallback(RewriterBase &rewriter) : rewriter(rewriter) {}

  /// Puts the float form in place of an op that has one, between dequantize and
  /// quantize ops.
  void moveToFloat(Operation *op);

  /// Replaces the dequantize of a constant by a constant.
  LogicalResult foldConstant(tfl::DequantizeOp op);
  /// Replaces the dequantize of a quantized float by a clamp of that float.
  LogicalResult cancelQuantize(tfl::DequantizeOp op);

  /// Erases the conversions and constants that these have left unused.
  void eraseUnused();

private:
  Value dequantize(Value value, Location loc);
  void replace(tfl::DequantizeOp op, Value value);

  RewriterBase &rewriter;
  /// For a quantized value, its dequantize, and what that was folded to.
  DenseMap<Value, Value> dequantized, folded;
  SetVector<Operation *> maybeUnused;
};

/// Folds every conversion under `root` that can be, and erases unused ones.
void foldQuantization(Operation *root);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_FLOATFALLBACK_H
