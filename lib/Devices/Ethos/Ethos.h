//===- Ethos.h - TOSA for Arm's Ethos-U -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_ETHOS_ETHOS_H
#define TOSA_OPT_DEVICES_ETHOS_ETHOS_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt::devices {

enum class Ethos {
  /// Also the U65, which has the same operators.
  U55,
  U85,
};

/// Rewrites valid TOSA into ops that the NPU has, and that Vela merges into few
/// passes over the data. All results stay the same.
void spellForEthos(Operation *root, Ethos npu);

/// Why Vela cannot compile this TOSA op, as a clause about the operator that it
/// comes from, or "".
std::string findEthosProblem(Operation *op, Ethos npu);

inline bool isNarrow(Value x) {
  return getElementType(x).isInteger(8) || getElementType(x).isInteger(16);
}

/// The depthwise convolution of the narrow `x`, with no padding, by the outer
/// product of these weights.
Value convolveChannels(TosaBuilder &b, Value x, int32_t zeroPoint,
                       ArrayRef<int64_t> rows, ArrayRef<int64_t> columns);

/// Whether Vela compiles this resize for the U55.
bool isU55Resize(tosa::ResizeOp op);

// The steps of spellForEthos, in order. Those on one op give its new result, or
// null.

/// Sums, transposed convolutions and wide tables.
Value spellLayer(Operation *op, TosaBuilder &b, Ethos npu);
Value spellResize(Operation *op, TosaBuilder &b, Ethos npu);
/// Makes arithmetic of what the U55 lacks: bools, bit masks, gathers and more.
void expandForU55(Operation *root);
/// Keeps the operands and results of arithmetic in 8 or 16 bits.
Value keepNarrow(Operation *op, TosaBuilder &b);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_ETHOS_ETHOS_H
