//===- Evaluate.cpp - Integer ops at compile time -------------------------===//

#include "Transforms/Evaluate.h"

#include "Builder/Rescaling.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt {

using namespace tosa;

static bool isInteger(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getElementType().isSignlessInteger() &&
         tensor.getElementTypeBitWidth() <= 32;
}

OperandRange getEvaluatedOperands(Operation *op) {
  unsigned count =
      TypeSwitch<Operation *, unsigned>(op)
          .Case<AbsOp, BitwiseNotOp, CastOp, ClampOp, ClzOp, LogicalNotOp>(
              [](auto) { return 1; })
          .Case([](RescaleOp op) { return Rescaling::get(op) ? 1 : 0; })
          .Case(
              [](TableOp op) { return getTosaConstant(op.getTable()) ? 1 : 0; })
          .Case([](MulOp op) { return getSplatInt(op.getShift()) ? 2 : 0; })
          .Case<AddOp, ArithmeticRightShiftOp, BitwiseAndOp, BitwiseOrOp,
                BitwiseXorOp, EqualOp, GreaterEqualOp, GreaterOp, IntDivOp,
                LogicalAndOp, LogicalLeftShiftOp, LogicalOrOp,
                LogicalRightShiftOp, LogicalXorOp, MaximumOp, MinimumOp, SubOp>(
              [](auto) { return 2; })
          .Case([](SelectOp) { return 3; })
          .Default(0u);
  bool isKnown = count != 0 && isInteger(op->getResult(0).getType()) &&
                 llvm::all_of(op->getOperandTypes(), isInteger);
  return op->getOperands().take_front(isKnown ? count : 0);
}

/// A number that fits no type, for a result that is not defined.
static constexpr int64_t kUndefined = INT64_MAX;

static int64_t roundShift(int64_t x, int64_t shift) {
  return shift == 0 ? x : ((x >> (shift - 1)) + 1) >> 1;
}

static int64_t lookUp(ArrayRef<int64_t> table, int64_t x) {
  if (table.size() == 256 && llvm::isInt<8>(x))
    return table[x + 128];
  if (table.size() != 513 || !llvm::isInt<16>(x))
    return kUndefined;
  const int64_t *entry = &table[(x + 32768) >> 7];
  int64_t slope = entry[1] - entry[0];
  return llvm::isInt<16>(slope) ? entry[0] * 128 + slope * (x & 127)
                                : kUndefined;
}

std::optional<Numbers> evaluate(Operation *op, ArrayRef<Numbers> operands) {
  using Int = int64_t;
  unsigned width = getElementType(op->getResult(0)).getIntOrFloatBitWidth();
  size_t size = 1;
  for (const Numbers &operand : operands)
    size = std::max(size, operand.size());
  Numbers results(size);
  // Calls `function` with each element of the operands.
  auto map = [&](auto function) {
    for (auto [i, result] : llvm::enumerate(results)) {
      auto at = [&, i = i](size_t k) {
        return operands[k][operands[k].size() == 1 ? 0 : i];
      };
      if constexpr (std::is_invocable_v<decltype(function), Int>)
        result = function(at(0));
      else if constexpr (std::is_invocable_v<decltype(function), Int, Int>)
        result = function(at(0), at(1));
      else
        result = function(at(0), at(1), at(2));
    }
  };
  auto wrap = [&](Int x) { return llvm::SignExtend64(x, width); };
  auto shift = [&](auto function) {
    map([&](Int x, Int bits) {
      return bits < 0 || bits >= width ? kUndefined : function(x, bits);
    });
  };

  TypeSwitch<Operation *>(op)
      .Case([&](AbsOp) { map([](Int x) { return std::abs(x); }); })
      .Case([&](AddOp) { map(std::plus<Int>()); })
      .Case([&](SubOp) { map(std::minus<Int>()); })
      .Case([&](MulOp mul) {
        Int bits = *getSplatInt(mul.getShift());
        map([&](Int x, Int y) {
          return bits < 0 || bits > 63 ? kUndefined : roundShift(x * y, bits);
        });
      })
      .Case([&](IntDivOp) {
        map([](Int x, Int y) { return y ? x / y : kUndefined; });
      })
      .Case(
          [&](MaximumOp) { map([](Int x, Int y) { return std::max(x, y); }); })
      .Case(
          [&](MinimumOp) { map([](Int x, Int y) { return std::min(x, y); }); })
      .Case([&](ClampOp clamp) {
        Int low =
            cast<IntegerAttr>(clamp.getMinVal()).getValue().getSExtValue();
        Int high =
            cast<IntegerAttr>(clamp.getMaxVal()).getValue().getSExtValue();
        map([&](Int x) { return std::min(std::max(x, low), high); });
      })
      .Case([&](EqualOp) { map(std::equal_to<Int>()); })
      .Case([&](GreaterOp) { map(std::greater<Int>()); })
      .Case([&](GreaterEqualOp) { map(std::greater_equal<Int>()); })
      .Case(
          [&](SelectOp) { map([](Int c, Int x, Int y) { return c ? x : y; }); })
      .Case<BitwiseAndOp, LogicalAndOp>([&](auto) { map(std::bit_and<Int>()); })
      .Case<BitwiseOrOp, LogicalOrOp>([&](auto) { map(std::bit_or<Int>()); })
      .Case<BitwiseXorOp, LogicalXorOp>([&](auto) { map(std::bit_xor<Int>()); })
      .Case([&](BitwiseNotOp) { map(std::bit_not<Int>()); })
      .Case([&](LogicalNotOp) { map(std::logical_not<Int>()); })
      .Case([&](ClzOp) {
        map([](Int x) { return llvm::countl_zero<uint32_t>(x); });
      })
      .Case([&](LogicalLeftShiftOp) {
        shift([&](Int x, Int bits) { return wrap(x * (Int{1} << bits)); });
      })
      .Case([&](LogicalRightShiftOp) {
        shift([&](Int x, Int bits) {
          return wrap((x & llvm::maxUIntN(width)) >> bits);
        });
      })
      .Case([&](ArithmeticRightShiftOp right) {
        bool rounds = right.getRound();
        shift([&](Int x, Int bits) {
          return rounds ? roundShift(x, bits) : x >> bits;
        });
      })
      .Case([&](CastOp) {
        map([&](Int x) { return width == 1 ? x != 0 : wrap(x); });
      })
      .Case([&](RescaleOp rescale) {
        Rescaling rescaling = *Rescaling::get(rescale);
        map([&](Int x) { return rescaling.apply(x).value_or(kUndefined); });
      })
      .Case([&](TableOp table) {
        SmallVector<Int> entries = readInts(getTosaConstant(table.getTable()));
        map([&](Int x) { return lookUp(entries, x); });
      });
  if (llvm::all_of(results,
                   [&](Int x) { return llvm::isIntN(std::max(width, 2u), x); }))
    return results;
  return std::nullopt;
}

/// Fills the chain's table.
static bool tabulate(Chain &chain) {
  DenseMap<Value, Numbers> known;
  llvm::append_range(known[chain.input], llvm::seq(-128, 128));
  for (Operation *op : chain.ops) {
    auto operands = llvm::map_to_vector(getEvaluatedOperands(op), [&](Value x) {
      return known.contains(x) ? known[x] : Numbers{*getSplatInt(x)};
    });
    std::optional<Numbers> results = evaluate(op, operands);
    if (!results)
      return false;
    chain.table = known[op->getResult(0)] = std::move(*results);
  }
  return chain.table.size() == 256;
}

Value Chain::buildTable(TosaBuilder &b) const {
  Table8 entries;
  llvm::copy(table, entries.begin());
  return b.lookUp(input, entries);
}

std::optional<Chain> Chain::find(Value result) {
  constexpr size_t kMaxOps = 256;
  // The chain grows backward, by an op whose result nothing else uses. Each
  // time that it is left with one operand of i8, it could start there.
  SetVector<Operation *> ops;
  SetVector<Value> operands;
  operands.insert(result);
  auto canJoin = [&](Value x) {
    Operation *op = x.getDefiningOp();
    return op && op->getBlock() == result.getParentBlock() &&
           (x == result || llvm::all_of(x.getUsers(),
                                        [&](Operation *user) {
                                          return ops.contains(user);
                                        })) &&
           !getEvaluatedOperands(op).empty();
  };
  Chain chain;
  while (ops.size() < kMaxOps) {
    const auto *next = llvm::find_if(operands, canJoin);
    if (next == operands.end())
      break;
    ops.insert(next->getDefiningOp());
    operands.erase(next);
    for (Value operand : getEvaluatedOperands(ops.back()))
      if (!getSplatInt(operand))
        operands.insert(operand);
    if (operands.size() == 1 && getElementType(operands[0]).isInteger(8) &&
        getShape(operands[0]) == getShape(result)) {
      chain.input = operands[0];
      chain.ops.assign(ops.rbegin(), ops.rend());
    }
  }
  if (!chain.input || !tabulate(chain))
    return std::nullopt;
  return chain;
}

} // namespace mlir::tosa_opt
