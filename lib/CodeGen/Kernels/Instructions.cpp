//===- Instructions.cpp - Vector steps that vary by CPU -------------------===//

#include "CodeGen/Kernels/Instructions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

/// The instructions for pairs and quads need at least 128 bits.
static constexpr int64_t kMinDotLanes = 4;

static Value dot(KernelBuilder &b, Product product, Value sum, Value input,
                 Value weights) {
  Type type = sum.getType();
  bool quads = product == Product::Quads;
  Type element = b.getIntegerType(quads ? 8 : 16);
  input = b.bitcast(input, element);
  weights = b.bitcast(weights, element);
  int64_t bits = 32 * countLanes(sum);
  if (b.target.hasSignedByteDot)
    return b.intrinsic("llvm.aarch64.neon.sdot", type, {sum, input, weights});
  if (b.target.hasMixedByteDot)
    return b.intrinsic(Twine("llvm.x86.avx512.") +
                           (quads ? "vpdpbusd." : "vpdpwssd.") + Twine(bits),
                       type, {sum, input, weights});
  StringRef name = bits == 512   ? "llvm.x86.avx512.pmaddw.d.512"
                   : bits == 256 ? "llvm.x86.avx2.pmadd.wd"
                                 : "llvm.x86.sse2.pmadd.wd";
  return b.make<arith::AddIOp>(sum, b.intrinsic(name, type, {input, weights}));
}

Value multiplyAdd(KernelBuilder &b, Product product, Value sum, Value input,
                  Value weights) {
  if (product != Product::Wide) {
    int64_t lanes = countLanes(sum), full = std::max(lanes, kMinDotLanes);
    sum = b.resize(sum, full);
    input = b.resize(input, full);
    return b.resize(dot(b, product, sum, input, b.resize(weights, full)),
                    lanes);
  }
  if (isa<FloatType>(getElementTypeOrSelf(sum)))
    return b.make<vector::FMAOp>(input, weights, sum);
  return b.make<arith::AddIOp>(sum, b.make<arith::MulIOp>(input, weights));
}

Value multiplyAddInHalves(KernelBuilder &b, Value halves, Value input,
                          Value weights) {
  int64_t lanes = std::max(countLanes(input), kMinDotLanes);
  StringRef name = lanes == 16  ? "llvm.x86.avx512.pmaddubs.w.512"
                   : lanes == 8 ? "llvm.x86.avx2.pmadd.ub.sw"
                                : "llvm.x86.ssse3.pmadd.ub.sw.128";
  input = b.bitcast(b.resize(input, lanes), b.getI8Type());
  weights = b.bitcast(b.resize(weights, lanes), b.getI8Type());
  Value pairs = b.intrinsic(name, VectorType::get(2 * lanes, b.getI16Type()),
                            {input, weights});
  return halves ? b.make<arith::AddIOp>(halves, pairs) : pairs;
}

Value addHalves(KernelBuilder &b, Value sum, Value halves) {
  halves = b.bitcast(halves, b.getI32Type());
  return multiplyAdd(b, Product::Pairs, sum, halves,
                     b.number(halves.getType(), 0x00010001));
}

namespace {
/// Moves i32 lanes into i64 lanes and back. x86 multiplies the even lanes of a
/// register in place, so there the parts are the even and the odd lanes.
class Widener {
public:
  Widener(KernelBuilder &b, int64_t lanes)
      : b(b), lanes(lanes), interleaves(b.target.triple.isX86() && lanes >= 4) {
  }

  int getNumParts() const { return interleaves ? 2 : 1; }

  /// Part `i` of `vector` in the low halves of i64 lanes, under any bits.
  Value getPart(Value vector, int i) {
    if (!interleaves)
      return b.convert(vector, b.getI64Type());
    if (i == 1)
      vector = b.shuffle(vector, vector, lanes,
                         [](int64_t lane) { return lane | 1; });
    return b.bitcast(vector, b.getI64Type());
  }

  Value getSignedPart(Value vector, int i) {
    Value part = getPart(vector, i);
    if (!interleaves)
      return part;
    Value half = b.number(part.getType(), 32);
    return b.make<arith::ShRSIOp>(b.make<arith::ShLIOp>(part, half), half);
  }

  /// The low or the high halves of `parts`, in their first order.
  Value join(Values parts, bool high) {
    if (!interleaves) {
      if (high)
        parts[0] =
            b.make<arith::ShRUIOp>(parts[0], b.number(parts[0].getType(), 32));
      return b.convert(parts[0], b.getI32Type());
    }
    for (Value &part : parts)
      part = b.bitcast(part, b.getI32Type());
    return b.shuffle(parts[0], parts[1], lanes, [&](int64_t lane) {
      return lane % 2 * lanes + lane / 2 * 2 + high;
    });
  }

private:
  KernelBuilder &b;
  int64_t lanes;
  bool interleaves;
};
} // namespace

/// The result is `(value * multiplier + 2^(shift - 1)) >> shift`. Rounding
/// twice, above a shift of 31, also adds 2^30, and takes 2^31 off again if
/// `value` is negative: that is its sign bit. Up to 32 bits of the shift are
/// done in i64, where a logical one will do, and the rest in i32. The ops that
/// do not use `value` are the same for every pixel, so LLVM hoists them out of
/// the loop.
Value rescale(KernelBuilder &b, const RescaleFacts &facts, Value value,
              Value multiplier, Value shift) {
  Widener widener(b, countLanes(value));
  Type narrow = value.getType();
  shift = b.convert(shift, b.getI32Type());
  bool takesHighHalves = facts.minShift >= 32;
  Value first = b.number(narrow, 32);
  if (!takesHighHalves)
    first = b.make<arith::MinSIOp>(shift, first);
  Value nudge = b.number(narrow, 1 << 30);
  if (!takesHighHalves)
    nudge = b.make<arith::SelectOp>(
        b.make<arith::CmpIOp>(arith::CmpIPredicate::sge, shift,
                              b.number(narrow, 32)),
        nudge, b.number(narrow, 0));

  Values parts;
  for (int i = 0; i < widener.getNumParts(); ++i) {
    Value factor = widener.getSignedPart(value, i);
    Value one = b.number(factor.getType(), 1);
    Value round = b.make<arith::ShLIOp>(
        one, b.make<arith::SubIOp>(widener.getSignedPart(shift, i), one));
    Value sum =
        b.make<arith::MulIOp>(factor, widener.getSignedPart(multiplier, i));
    if (facts.roundsTwice && facts.maxShift >= 32) {
      Value wideNudge = widener.getSignedPart(nudge, i);
      round = b.make<arith::AddIOp>(round, wideNudge);
      if (!facts.ignoresNegatives)
        sum = b.make<arith::SubIOp>(
            sum, b.make<arith::AndIOp>(widener.getPart(value, i),
                                       b.make<arith::ShLIOp>(wideNudge, one)));
    }
    sum = b.make<arith::AddIOp>(sum, round);
    if (!takesHighHalves)
      sum = b.make<arith::ShRUIOp>(sum, widener.getSignedPart(first, i));
    parts.push_back(sum);
  }
  Value result = widener.join(parts, takesHighHalves);
  if (facts.maxShift <= 32)
    return result;
  return b.make<arith::ShRSIOp>(result, b.make<arith::SubIOp>(shift, first));
}

/// With AVX-512 but no permute of bytes: picks a word, and then a byte of it.
static Value lookUpByWords(KernelBuilder &b, Value table, Value indices) {
  Value places = b.resize(b.convert(indices, b.getI32Type()), 16);
  auto number = [&](int64_t value) {
    return b.number(places.getType(), value);
  };
  Value words = b.make<arith::ShRUIOp>(places, number(2));
  auto permute = [&](int64_t start) {
    Value first = b.bitcast(b.load(table, start, 64), b.getI32Type());
    Value second = b.bitcast(b.load(table, start + 64, 64), b.getI32Type());
    return b.intrinsic("llvm.x86.avx512.vpermi2var.d.512", words.getType(),
                       {first, words, second});
  };
  Value isUpper =
      b.make<arith::CmpIOp>(arith::CmpIPredicate::sgt, places, number(127));
  Value lower = permute(0), upper = permute(128);
  Value word = b.make<arith::SelectOp>(isUpper, upper, lower);
  Value bits = b.make<arith::ShLIOp>(places, number(3));
  word = b.make<arith::ShRUIOp>(word, b.make<arith::AndIOp>(bits, number(24)));
  return b.convert(b.resize(word, countLanes(indices)), b.getI8Type());
}

Value lookUp(KernelBuilder &b, Value table, Value indices) {
  auto type = cast<MemRefType>(table.getType());
  if (b.target.vectorBits != 512 || !type.getElementType().isInteger(8) ||
      type.getNumElements() != 256)
    return b.gather(table, 0, indices);
  if (!b.target.hasBytePermute)
    return countLanes(indices) <= 16 ? lookUpByWords(b, table, indices)
                                     : b.gather(table, 0, indices);
  Value bytes = b.resize(b.convert(indices, b.getI8Type()), 64);
  auto permute = [&](int64_t start) {
    return b.intrinsic(
        "llvm.x86.avx512.vpermi2var.qi.512", bytes.getType(),
        {b.load(table, start, 64), bytes, b.load(table, start + 64, 64)});
  };
  Value isUpper = b.make<arith::CmpIOp>(arith::CmpIPredicate::slt, bytes,
                                        b.number(bytes.getType(), 0));
  Value lower = permute(0), upper = permute(128);
  return b.resize(b.make<arith::SelectOp>(isUpper, upper, lower),
                  countLanes(indices));
}

} // namespace mlir::tosa_opt::codegen
