//===- SmallInstructions.cpp - Products on 32-bit CPUs --------------------===//

#include "CodeGen/Kernels/SmallInstructions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::tosa_opt::codegen {

static Value getOnlyLane(KernelBuilder &b, Value vector) {
  return b.createOrFold<vector::ExtractOp>(vector, 0);
}

/// SXTB16 widens bytes 0 and 2 of a word that it rotates for free, and SXTAB16
/// also adds to both. LLVM widens each word once for the whole tile.
Value addWordDot(KernelBuilder &b, Value sum, Value input, int64_t zero,
                 Value weights) {
  Type word = b.getI32Type();
  auto widen = [&](Value bytes, int64_t rotation, int64_t addend) {
    bytes = getOnlyLane(b, bytes);
    if (rotation != 0)
      bytes = b.intrinsic("llvm.fshr", word,
                          {bytes, bytes, b.number(word, rotation)});
    if (addend == 0)
      return b.intrinsic("llvm.arm.sxtb16", word, bytes);
    auto both = static_cast<int32_t>((addend & 0xffff) * 0x10001);
    return b.intrinsic("llvm.arm.sxtab16", word, {b.number(word, both), bytes});
  };
  Value total = getOnlyLane(b, sum);
  for (int64_t rotation : {0, 8})
    total = b.intrinsic(
        "llvm.arm.smlad", word,
        {widen(input, rotation, -zero), widen(weights, rotation, 0), total});
  return b.splat(total, 1);
}

Value addVectorDot(KernelBuilder &b, Value sum, Value input, int64_t zero,
                   Value weights) {
  Type element = b.getIntegerType(b.target.vectorBits / countLanes(input));
  input = b.convert(input, element);
  input =
      b.createOrFold<arith::AddIOp>(input, b.number(input.getType(), -zero));
  // The products are signed, are all added, and do not cross lanes.
  Value no = b.number(b.getI32Type(), 0);
  return b.splat(b.intrinsic("llvm.arm.mve.vmldava", b.getI32Type(),
                             {no, no, no, getOnlyLane(b, sum), input,
                              b.convert(weights, element)}),
                 1);
}

/// `(x * y) >> 31`, to which 2^30 is added first if `rounds`.
static Value multiplyHigh(KernelBuilder &b, Value x, Value y, bool rounds) {
  if (b.target.hasDoublingProduct && countLanes(x) == b.target.getLanes())
    return b.intrinsic(Twine("llvm.arm.") +
                           (b.target.hasHelium ? "mve." : "neon.") +
                           (rounds ? "vqrdmulh" : "vqdmulh"),
                       x.getType(), {x, y});
  x = b.convert(x, b.getI64Type());
  Value product = b.make<arith::MulIOp>(x, b.convert(y, b.getI64Type()));
  product = b.createOrFold<arith::AddIOp>(
      product, b.number(x.getType(), rounds ? 1 << 30 : 0));
  return b.convert(b.make<arith::ShRUIOp>(product, b.number(x.getType(), 31)),
                   b.getI32Type());
}

/// From a shift of 32 on, the half that rounds is a multiple of 2^31, and so is
/// the 2^31 that rounding twice takes off a negative value. Both can be added
/// after the first 31 bits of the shift. With a multiplier that is not
/// negative, those leave a number from -2^31 + 1 to 2^31 - 2, so no step
/// overflows.
Value rescaleInWords(KernelBuilder &b, const RescaleFacts &facts, Value value,
                     Value multiplier, Value shift) {
  if (facts.minShift < 32 || facts.hasNegativeMultipliers)
    return nullptr;
  auto number = [&](int64_t x) { return b.number(value.getType(), x); };
  Value high = multiplyHigh(b, value, multiplier, facts.roundsTwice);
  if (facts.roundsTwice && !facts.ignoresNegatives)
    high =
        b.make<arith::AddIOp>(high, b.make<arith::ShRSIOp>(value, number(31)));
  shift = b.convert(shift, b.getI32Type());
  if (b.target.hasHelium && countLanes(value) == b.target.getLanes()) {
    // A signed shift to the left that rounds, and does not saturate.
    Value no = b.number(b.getI32Type(), 0), yes = b.number(b.getI32Type(), 1);
    return b.intrinsic(
        "llvm.arm.mve.vshl.vector", value.getType(),
        {high, b.make<arith::SubIOp>(number(31), shift), no, yes, no});
  }
  high = b.make<arith::ShRSIOp>(high, b.make<arith::SubIOp>(shift, number(32)));
  return b.make<arith::ShRSIOp>(b.make<arith::AddIOp>(high, number(1)),
                                number(1));
}

} // namespace mlir::tosa_opt::codegen
