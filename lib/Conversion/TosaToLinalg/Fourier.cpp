//===- Fourier.cpp - Fourier transforms -----------------------------------===//
//
// Rows and then columns are transformed by Stockham's algorithm, which needs no
// reordering, so each of its passes is one `linalg.generic`. A static length N
// takes log2(N) passes of radix 2. A dynamic one takes a single pass of radix
// N, which is the sum that defines the transform.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::tosa_opt {
namespace {
/// Two tensors or two scalars.
struct Complex {
  Value real, imaginary;
};
} // namespace

/// `exp(∓2πi k / length)` for each `k`.
static Complex getRoots(LinalgBuilder &b, OpFoldResult length, Type type,
                        bool inverse) {
  auto tabulate = [&](bool isSine) {
    return b.generate(length, type, [&](ValueRange at) -> Value {
      // Angles in (-π, π] are the most accurate, and come in exact pairs.
      Value n = b.index(length), twice = b.add(at[0], at[0]);
      Value isPastHalf = b.compare(arith::CmpIPredicate::ugt, twice, n);
      Value k =
          b.convert(b.select(isPastHalf, b.subtract(at[0], n), at[0]), type);
      Value turns = b.make<arith::DivFOp>(k, b.convert(n, type));
      Value angle = b.multiply(
          turns, b.real(type, (inverse ? 2 : -2) * llvm::numbers::pi));
      if (!isSine)
        return math::CosOp::create(b, angle);
      Value isHalf = b.compare(arith::CmpIPredicate::eq, twice, n);
      Value sine = math::SinOp::create(b, angle);
      return b.select(isHalf, b.number(type, 0), sine);
    });
  };
  return {tabulate(false), tabulate(true)};
}

/// Merges each `radix` transforms of length `span` along `axis` into one. With
/// `m = span * radix`, output `o` is the sum over `q < radix` of
///   x[o / m * span + o % span + q * N / radix] * roots[q * o * N / m % N].
static Complex mergeTransforms(LinalgBuilder &b, Complex x, Complex roots,
                               unsigned axis, int64_t span,
                               OpFoldResult radix) {
  Sizes sizes = b.sizes(x.real);
  Type type = getElementTypeOrSelf(x.real);
  auto divide = [&](Value lhs, Value rhs) {
    return b.make<arith::DivUIOp>(lhs, rhs);
  };
  Value n = b.index(sizes[axis]), part = b.index(span);
  Value merged = b.multiply(part, b.index(radix));
  Value distance = divide(n, b.index(radix)), step = divide(n, merged);
  Value zeros = b.fill(sizes, b.number(type, 0));
  AffineMap all = b.getMultiDimIdentityMap(4);
  // The first operand only gives the last loop its extent.
  ValueRange sums = b.accumulate(
      b.empty(radix, type), {zeros, zeros},
      {all.getMinorSubMap(1), all.getMajorSubMap(3)},
      [&](ValueRange sum) -> SmallVector<Value> {
        SmallVector<Value> at{b.position(0), b.position(1), b.position(2)};
        Value o = at[axis], q = b.position(3);
        Value start = b.multiply(divide(o, merged), part);
        start = b.add(start, b.make<arith::RemUIOp>(o, part));
        at[axis] = b.add(start, b.multiply(q, distance));
        Value k = b.make<arith::RemUIOp>(b.multiply(b.multiply(q, o), step), n);
        Complex v{b.extract(x.real, at), b.extract(x.imaginary, at)};
        Complex w{b.extract(roots.real, k), b.extract(roots.imaginary, k)};
        Value real = b.multiply(v.real, w.real);
        real = b.subtract(real, b.multiply(v.imaginary, w.imaginary));
        Value imaginary = b.multiply(v.real, w.imaginary);
        imaginary = b.add(imaginary, b.multiply(v.imaginary, w.real));
        return {b.add(sum[1], real), b.add(sum[2], imaginary)};
      });
  return {sums[0], sums[1]};
}

static Complex transform(LinalgBuilder &b, Complex x, unsigned axis,
                         bool inverse) {
  OpFoldResult length = b.size(x.real, axis);
  if (isOneInteger(length))
    return x;
  Complex roots = getRoots(b, length, getElementTypeOrSelf(x.real), inverse);
  int64_t n = getConstantIntValue(length).value_or(0);
  if (!llvm::isPowerOf2_64(n))
    return mergeTransforms(b, x, roots, axis, 1, length);
  for (int64_t span = 1; span < n; span *= 2)
    x = mergeTransforms(b, x, roots, axis, span, b.getIndexAttr(2));
  return x;
}

/// Transforms `x`, in f32 at least. If it has no imaginary part, only the
/// columns up to the middle are kept: the others mirror them.
static Lowerings::Results transform2D(LinalgBuilder &b, Operation *op,
                                      Complex x, bool inverse) {
  if (!holdsFloats(x.real))
    return {b.refuse(op, "it is defined on floats only")};
  Type result = getElementTypeOrSelf(x.real);
  Type type = result.getIntOrFloatBitWidth() < 32 ? b.getF32Type() : result;
  bool isReal = !x.imaginary;
  Sizes sizes = b.sizes(x.real);
  x = {b.convertAll(x.real, type), isReal ? b.fill(sizes, b.number(type, 0))
                                          : b.convertAll(x.imaginary, type)};
  x = transform(b, x, 2, inverse);
  if (isReal) {
    sizes[2] = b.evaluate(b.getAffineSymbolExpr(0).floorDiv(2) + 1, sizes[2]);
    x = {b.slice(x.real, {0, 0, 0}, sizes),
         b.slice(x.imaginary, {0, 0, 0}, sizes)};
  }
  x = transform(b, x, 1, inverse);
  return {b.convertAll(x.real, result), b.convertAll(x.imaginary, result)};
}

static Lowerings::Results lowerFFT(LinalgBuilder &b, tosa::FFT2dOp op,
                                   tosa::FFT2dOp::Adaptor adaptor) {
  Complex x{adaptor.getInputReal(), adaptor.getInputImag()};
  if (failed(verifyCompatibleShape(x.real.getType(), x.imaginary.getType())))
    return {b.refuse(op, "the real and imaginary parts differ in shape")};
  return transform2D(b, op, x, op.getInverse());
}

static Lowerings::Results lowerRFFT(LinalgBuilder &b, tosa::RFFT2dOp op,
                                    tosa::RFFT2dOp::Adaptor adaptor) {
  return transform2D(b, op, {adaptor.getInputReal(), {}}, /*inverse=*/false);
}

void populateFourierLowerings(Lowerings &lowerings) {
  lowerings.add(lowerFFT);
  lowerings.add(lowerRFFT);
}

} // namespace mlir::tosa_opt
