//===- ShortSums.cpp - 8-bit sums that NPUs fuse --------------------------===//

#include "Conversion/TFLToTosa/Patterns/ShortSums.h"

#include "Builder/Rescaling.h"

namespace mlir::tosa_opt {

static constexpr int kHeadroom = 20;

namespace {
/// The rescales of the two operands and of the result.
using Spelling = std::array<Rescaling, 3>;

class SumCheck {
public:
  /// `exact` has LiteRT's rescales, which come after the shift by kHeadroom.
  SumCheck(const Spelling &exact, int sign) : last(exact[2]), sign(sign) {
    for (int side : {0, 1}) {
      Rescaling shifted = exact[side];
      int64_t zeroPoint = std::exchange(shifted.inputZeroPoint, 0);
      for (int i = 0; i < 256; ++i)
        terms[side][i] =
            *shifted.apply((i - 128 - zeroPoint) * (1 << kHeadroom));
    }
  }

  bool isExact(const Spelling &other) {
    // Most candidates fail where an earlier one did.
    for (auto [i, j] : failures)
      if (!agrees(other[2], i, j, other[0].apply(i - 128),
                  other[1].apply(j - 128)))
        return false;
    std::optional<int64_t> right[256];
    SmallVector<int> all, changed;
    for (int j = 0; j < 256; ++j) {
      right[j] = other[1].apply(j - 128);
      all.push_back(j);
      if (right[j] != terms[1][j])
        changed.push_back(j);
    }
    bool endsAlike =
        other[2].multiplier == last.multiplier && other[2].shift == last.shift;
    for (int i = 0; i < 256; ++i) {
      std::optional<int64_t> left = other[0].apply(i - 128);
      for (int j : endsAlike &&left == terms[0][i] ? changed : all)
        if (!agrees(other[2], i, j, left, right[j])) {
          failures.emplace_back(i, j);
          return false;
        }
    }
    return true;
  }

private:
  bool agrees(const Rescaling &end, int i, int j, std::optional<int64_t> left,
              std::optional<int64_t> right) const {
    std::optional<int64_t> wanted =
        last.apply(terms[0][i] + sign * terms[1][j]);
    return left && right && wanted &&
           end.apply(*left + sign * *right) == wanted;
  }

  Rescaling last;
  int sign;
  int64_t terms[2][256];
  SmallVector<std::pair<int, int>> failures;
};
} // namespace

/// 0, 1, -1, 2, -2 and so on.
static int64_t zigzag(int i) { return i % 2 ? (i + 1) / 2 : -i / 2; }

static std::optional<Spelling> findSpelling(const Spelling &exact, int sign) {
  Spelling folded = exact;
  // Ethos-U55 scales one operand by 2^19 and the other freely, or both by 16
  // bits. So equal scales give up 5 bits of the headroom.
  bool areEqual = exact[0].getFactor() == exact[1].getFactor();
  int lost = areEqual ? 5 : 0;
  for (int side : {0, 1}) {
    folded[side].shift += lost - kHeadroom;
    folded[side].roundsTwice = false;
  }
  folded[2].shift -= lost;

  // One rounding in place of two moves a term by 1, which seldom shows. If it
  // does, nearby multipliers are tried.
  constexpr int kNudges = 25;
  int smaller = exact[0].getFactor() < exact[1].getFactor() ? 0 : 1;
  int64_t unit = int64_t{1} << std::min<int64_t>(exact[smaller].shift - 31, 20);
  SumCheck check(exact, sign);
  for (int outer = 0; outer < kNudges; ++outer)
    for (int inner = 0; inner < (areEqual ? 2 : kNudges); ++inner) {
      Spelling nudged = folded;
      nudged[2].multiplier += zigzag(outer) * 8;
      if (areEqual)
        nudged[2].roundsTwice &= inner == 0;
      else
        nudged[smaller].multiplier += zigzag(inner) * unit;
      if (check.isExact(nudged))
        return nudged;
    }
  return std::nullopt;
}

Value buildShortSum(Operation *op, PatternContext &c) {
  Value originals[] = {op->getOperand(0), op->getOperand(1), op->getResult(0)};
  if (llvm::any_of(originals,
                   [&](Value x) { return getStorageElement(x) != c.i8; }))
    return {};
  auto q = llvm::map_to_vector(originals,
                               [&](Value x) { return c.getQuantization(x); });
  double unit = 2.0 * std::max(q[0].scale, q[1].scale);
  auto align = [&](Quantization from) {
    return Rescaling::get(Multiplier::get(from.scale / unit), c.i32,
                          c.roundsTwice, from.zeroPoint);
  };
  Spelling exact = {
      align(q[0]), align(q[1]),
      Rescaling::get(Multiplier::get(std::ldexp(unit, -kHeadroom) / q[2].scale),
                     c.i8, c.roundsTwice, 0, q[2].zeroPoint)};
  if (llvm::any_of(exact, [](const Rescaling &r) {
        return r.shift < 31 || r.shift > 62;
      }))
    return {};
  bool isAdd = isa<tfl::AddOp>(op);
  std::optional<Spelling> spelling = findSpelling(exact, isAdd ? 1 : -1);
  if (!spelling)
    return {};
  Value lhs = (*spelling)[0].build(c, c.get(originals[0]));
  Value rhs = (*spelling)[1].build(c, c.get(originals[1]));
  return (*spelling)[2].build(c, isAdd ? c.add(lhs, rhs) : c.sub(lhs, rhs));
}

} // namespace mlir::tosa_opt
