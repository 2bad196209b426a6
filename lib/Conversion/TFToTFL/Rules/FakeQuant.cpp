//===- FakeQuant.cpp - TF's simulated quantization ------------------------===//
//
// LiteRT's FAKE_QUANT rounds differently from TensorFlow's kernels, so these
// rules spell out TensorFlow's float arithmetic, one rounding at a time:
//
//   offset = clamp(x, min, max) - min
//   result = floor(offset / scale - zero + 0.5) * scale
//
// FakeQuantWithMinMaxVars really divides. The other two multiply by the
// inverse, which puts some inputs next to a boundary on the other level.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "Quant/FakeQuant.h"
#include "Support/Constants.h"
#include "tosa-opt/Quant/Quantization.h"

#include <cmath>

namespace mlir::tosa_opt::tf {

using namespace tfl;

namespace {

/// The levels of one channel. With all fields zero, each input gives zero.
struct Levels {
  float min = 0;
  float max = 0;
  float scale = 0;
  float inverse = 0;
  /// The number of levels below zero, and of steps in all.
  float zero = 0;
  int32_t steps = 0;
  bool divides = false;

  float getLevel(float offset) const {
    float scaled = divides ? offset / scale : offset * inverse;
    return std::floor(scaled - zero + 0.5f);
  }
  float apply(float x) const {
    return getLevel(std::clamp(x, min, max) - min) * scale;
  }
  /// For each step, the least offset that is above it.
  SmallVector<float> getThresholds() const;
};

} // namespace

SmallVector<float> Levels::getThresholds() const {
  SmallVector<float> thresholds;
  // Floats that are not negative are ordered as their bits.
  auto offsets = llvm::seq(llvm::bit_cast<int32_t>(INFINITY));
  for (int32_t step = 0; step <= steps; ++step) {
    auto above = llvm::partition_point(offsets, [&](int32_t bits) {
      return getLevel(llvm::bit_cast<float>(bits)) + zero <= step;
    });
    thresholds.push_back(
        llvm::bit_cast<float>(static_cast<int32_t>(above - offsets.begin())));
  }
  return thresholds;
}

static Levels getLevels(RuleContext &b, float min, float max) {
  int64_t bits = b.getInt("num_bits", 8);
  bool isNarrow = b.getBool("narrow_range");
  b.require(bits >= 2 && bits <= 16, "needs num_bits from 2 to 16");
  bool isArgs = b.getOperands().size() == 1;
  // A range that training has not yet set.
  if (!isArgs && min == 0 && max == 0)
    return {};
  b.require(min < max && std::isnormal((max - min) / 65536),
            "needs a finite range with min below max");
  if (b.hasFailed())
    return {};
  NudgedRange range = nudge(min, max, bits, isNarrow);
  Levels levels = {range.min, range.max, range.scale};
  levels.steps = (1 << bits) - 1 - isNarrow;
  levels.inverse = levels.steps / (max - min);
  levels.zero = std::floor(-levels.min * levels.inverse + 0.5f);
  levels.divides = isOperator(b.getOp(), {"FakeQuantWithMinMaxVars"});
  return levels;
}

static Value makeFloats(RuleContext &b, ArrayRef<int64_t> shape,
                        function_ref<double(int64_t)> element) {
  auto type = RankedTensorType::get(shape, Float32Type::get(b.getContext()));
  return b.constant(makeFloatConstant(type, element));
}

/// One entry of `channels` serves the whole input.
static Results quantize(RuleContext &b, ArrayRef<Levels> channels) {
  Value x = b.getOperand(0);
  if (!b.require(getElementTypeOrSelf(x).isF32(), "needs f32") || b.hasFailed())
    return {};
  if (ElementsAttr weights = getConstant(x); isFoldable(weights)) {
    ConstantBytes bytes = *ConstantBytes::get(weights);
    return makeFloats(b, bytes.getType().getShape(), [&](int64_t i) {
      return channels[i % channels.size()].apply(bytes.getFloat(i));
    });
  }

  auto get = [&](float Levels::*field) {
    Dims shape(channels.size() > 1, channels.size());
    return makeFloats(b, shape, [&](int64_t i) { return channels[i].*field; });
  };
  Value min = get(&Levels::min);
  Value clamped =
      b.make<MaximumOp>({b.make<MinimumOp>({x, get(&Levels::max)}), min});
  Value offset = b.sub(clamped, min);
  Value scaled = b.mul(offset, get(&Levels::inverse));
  Value zero = get(&Levels::zero);

  Levels multiplying = channels.front();
  SmallVector<float> thresholds;
  if (std::exchange(multiplying.divides, false))
    thresholds = channels.front().getThresholds();
  Value level;
  if (thresholds.empty() || thresholds == multiplying.getThresholds()) {
    level = b.make<FloorOp>(b.add(b.sub(scaled, zero), 0.5));
  } else {
    // TOSA cannot divide. The product tells which two levels the offset lies
    // between, and a table has the point where the quotient passes from one to
    // the other.
    Value step = b.make<FloorOp>(scaled);
    Value table = makeFloats(b, static_cast<int64_t>(thresholds.size()),
                             [&](int64_t i) { return thresholds[i]; });
    Value threshold = b.gather(table, b.cast(step, b.getI32()));
    Value isAbove = b.compare<GreaterEqualOp>(offset, threshold);
    level = b.sub(b.select(isAbove, b.add(step, 1.0), step), zero);
  }
  return b.mul(level, get(&Levels::scale));
}

static Results withArgs(RuleContext &b) {
  return quantize(b, getLevels(b, b.getFloat("min", -6), b.getFloat("max", 6)));
}

static Results withVars(RuleContext &b) {
  ElementsAttr min = getConstant(b.getOperand(1));
  ElementsAttr max = getConstant(b.getOperand(2));
  if (!isFoldable(min) || !isFoldable(max))
    return b.failForOperand("needs constants for its min and max");
  int64_t count = 1;
  if (isOperator(b.getOp(), {"FakeQuantWithMinMaxVarsPerChannel"})) {
    Dims shape = b.getShape(b.getOperand(0));
    count =
        shape.empty() || shape.back() == kUnknown ? min.size() : shape.back();
  }
  if (!b.requireSameElements(b.getOperands()) ||
      !b.requireFloat(b.getOperand(1)) ||
      !b.require(count > 0 && min.size() == count && max.size() == count,
                 "needs " + Twine(count) + " values in its min and max"))
    return {};
  SmallVector<Levels> channels;
  for (auto [low, high] : llvm::zip_equal(readFloats(min), readFloats(max)))
    channels.push_back(getLevels(b, low, high));
  return quantize(b, channels);
}

bool isFakeQuant(Operation *op) {
  return isOperator(op, {"FakeQuantWithMinMaxArgs", "FakeQuantWithMinMaxVars",
                         "FakeQuantWithMinMaxVarsPerChannel"});
}

ArrayRef<Rule> getFakeQuantRules() {
  static constexpr Rule rules[] = {
      {"FakeQuantWithMinMaxArgs", 1, withArgs},
      {"FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel", 3, withVars,
       "`min` and `max` must be constant."},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
