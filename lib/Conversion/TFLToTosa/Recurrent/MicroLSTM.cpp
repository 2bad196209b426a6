//===- MicroLSTM.cpp - TFLite Micro's integer LSTM ------------------------===//
//
// Unlike LiteRT's cell, this one is made of the runtime's ordinary kernels: its
// fully-connected layer, its int16 logistic and tanh, and its product.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Recurrent/LSTMCell.h"

#include "Builder/Rescaling.h"
#include "Conversion/TFLToTosa/Patterns/Sigmoids.h"

#include <cmath>

namespace mlir::tosa_opt {

/// The scales of a gate's sum, and of its value.
static constexpr double kSumScale = 0x1p-12, kGateScale = 0x1p-15;

namespace {
class MicroCell : public LSTMCell {
public:
  MicroCell(PatternContext &c, const LSTMOperands &operands);

  Value drive(unsigned gate, Value x, Value /*aux*/) override {
    const LSTMOperands::Gate &g = operands.gates[gate];
    return weigh(x, operands.input, g.weights, g.bias);
  }

  Value open(unsigned gate, Value drive, Value output,
             Value /*cell*/) override {
    Value fed = weigh(output, operands.outputState,
                      operands.gates[gate].recurrentWeights, {});
    Value sum = addSaturating(drive, fed);
    return buildSigmoid(
        c, gate == LSTMOperands::kCell ? Sigmoid::Tanh : Sigmoid::Logistic,
        widen(sum), kSumScale);
  }

  Value update(Value cell, Value input, Value forget,
               Value candidate) override {
    Value kept = multiply(forget, cell, kGateScale, c.i16);
    Value added =
        multiply(input, candidate, kGateScale * kGateScale / cellScale, c.i16);
    Value sum = addSaturating(kept, added);
    double limit = std::trunc(operands.cellClip / cellScale);
    return operands.cellClip > 0 ? c.clamp(sum, -limit, limit) : sum;
  }

  Value emit(Value gate, Value cell) override {
    // From the cell's steps to those of 1 / (3 * 4096).
    int shift = std::lround(std::log2(cellScale)) + 12;
    Value tanh = buildSigmoid(c, Sigmoid::Tanh, widen(cell),
                              3 << std::max(shift, 0), std::max(-shift, 0));
    Quantization to = c.getQuantization(operands.outputState);
    return multiply(tanh, gate, kGateScale * kGateScale / to.scale,
                    getStorageElement(operands.outputState), to.zeroPoint);
  }

private:
  Value weigh(Value x, Value original, Value weights, Value bias);

  Value widen(Value x) { return rescaleByOne(c, x, c.i32); }
  Value addSaturating(Value a, Value b) {
    Value first = widen(a);
    return rescaleByOne(c, c.add(first, widen(b)), c.i16);
  }

  Value multiply(Value a, Value b, double factor, Type element,
                 int32_t zeroPoint = 0) {
    Value first = widen(a);
    return c.rescale(c.mul(first, widen(b)), element, Multiplier::get(factor),
                     0, zeroPoint);
  }

  PatternContext &c;
  const LSTMOperands &operands;
  double cellScale = 1;
};
} // namespace

MicroCell::MicroCell(PatternContext &c, const LSTMOperands &operands)
    : c(c), operands(operands) {
  Type element = getStorageElement(operands.input);
  if (!requireQuantized(c, operands.outputState, element, "an output state") ||
      !requireQuantized(c, operands.cellState, c.i16, "a cell state") ||
      !c.requireSameElements({operands.input, operands.result}))
    return;
  cellScale = c.getQuantization(operands.cellState).scale;
  c.require(cellScale >= 0x1p-30 && cellScale <= 1,
            "the scale of its cell state is not between 2^-30 and 1");
  for (const LSTMOperands::Gate &g : operands.gates) {
    requireQuantized(c, g.weights, c.i8, "weights");
    requireQuantized(c, g.recurrentWeights, c.i8, "weights");
    c.require(getRank(g.recurrentWeights) == 2,
              "its integer form has no diagonal recurrent weights");
  }
}

/// A fully-connected layer on `x`, which is quantized as `original` is.
Value MicroCell::weigh(Value x, Value original, Value weights, Value bias) {
  Quantization from = c.getQuantization(original);
  Quantization filter = c.getQuantization(weights);
  Value addend;
  if (getElementType(x) == c.i8) {
    addend = getIntegerBias(c, bias);
  } else if (bias) {
    ElementsAttr elements = c.findConstant(bias);
    if (c.require(elements && !isFloat(bias),
                  "its int64 bias is not a constant"))
      addend = c.ints(c.i48, elements.size(), readInts(elements));
  }
  c.require(getElementType(x) == c.i8 || from.zeroPoint == 0,
            "TOSA has no zero point for a 16-bit input");
  // An i48 cannot be reshaped, so this works on TOSA's shape for the layer.
  Shape shape(getShape(x));
  Value rows = c.reshape(x, {kDynamic, 1, 1, shape.back()});
  Value sums = applyWeights(c, rows, c.get(weights), addend, from.zeroPoint,
                            filter.zeroPoint);
  shape.back() = getShape(weights).front();
  Multiplier factor = Multiplier::get(from.scale * filter.scale / kSumScale);
  return c.reshape(c.rescale(sums, c.i16, factor), shape);
}

bool hasMicroKernel(const LSTMOperands &operands) {
  unsigned width = getStoredWidth(operands.input);
  return isQuantized(operands.input) && !isUnsigned(operands.input) &&
         (width == 8 || width == 16) && !operands.isCoupled() &&
         !operands.projection &&
         llvm::none_of(operands.gates, [](const LSTMOperands::Gate &g) {
           return g.peephole || g.norm;
         });
}

std::unique_ptr<LSTMCell> createMicroLSTMCell(PatternContext &c,
                                              const LSTMOperands &operands) {
  return std::make_unique<MicroCell>(c, operands);
}

} // namespace mlir::tosa_opt
