//===- Reductions.cpp - Reductions along an axis, and pooling -------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Conversion/TosaToLinalg/Windows.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::tosa_opt {

using tosa::NanPropagationMode;

/// The number that `selectExtreme` prefers every other to.
static Value getLeastExtreme(LinalgBuilder &b, Type tensorType, bool isMaximum,
                             NanPropagationMode nanMode) {
  Type type = getStorageType(tensorType);
  if (auto real = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &format = real.getFloatSemantics();
    APFloat value = APFloat::getLargest(format, /*Negative=*/isMaximum);
    if (nanMode == NanPropagationMode::IGNORE &&
        APFloat::semanticsHasNaN(format))
      value = APFloat::getNaN(format);
    else if (APFloat::semanticsHasInf(format))
      value = APFloat::getInf(format, /*Negative=*/isMaximum);
    return b.constant(b.getFloatAttr(type, value));
  }
  if (isUnsigned(tensorType))
    return b.number(type, isMaximum ? 0 : -1);
  unsigned width = getNumberType(tensorType).getIntOrFloatBitWidth();
  return b.number(type,
                  isMaximum ? llvm::minIntN(width) : llvm::maxIntN(width));
}

//===----------------------------------------------------------------------===//
// Along an axis
//===----------------------------------------------------------------------===//

static Sizes getSizesWithout(LinalgBuilder &b, Value input, int64_t axis) {
  Sizes sizes = b.sizes(input);
  sizes.erase(sizes.begin() + axis);
  return sizes;
}

Value reduceAxis(LinalgBuilder &b, Value input, int64_t axis, Value initial,
                 function_ref<Value(Value, Value)> combine) {
  Sizes sizes = getSizesWithout(b, input, axis);
  Value result = linalg::ReduceOp::create(
                     b, input, b.fill(sizes, initial), axis,
                     [&](OpBuilder &, Location, ValueRange x) {
                       linalg::YieldOp::create(
                           b, combine(b.convert(x[0], x[1].getType()), x[1]));
                     })
                     .getResult(0);
  result = b.convertAll(result, getElementTypeOrSelf(input));

  // The axis joins the dimension after it, or the last one.
  auto rank = int64_t(sizes.size());
  SmallVector<ReassociationIndices> groups(rank);
  for (int64_t i = 0; rank != 0 && i <= rank; ++i)
    groups[std::min(i <= axis ? i : i - 1, rank - 1)].push_back(i);
  sizes.insert(sizes.begin() + axis, b.getIndexAttr(1));
  return b.expand(result, groups, sizes);
}

template <typename Op>
static Value lowerSumOrProduct(LinalgBuilder &b, Op op,
                               typename Op::Adaptor adaptor) {
  constexpr bool kIsSum = std::is_same_v<Op, tosa::ReduceSumOp>;
  // A sum of ones in bf16 would stop at 256.
  Type type = getElementTypeOrSelf(adaptor.getInput());
  if (isa<FloatType>(type) && type.getIntOrFloatBitWidth() < 32)
    type = b.getF32Type();
  return reduceAxis(b, adaptor.getInput(), op.getAxis(),
                    b.number(type, kIsSum ? 0 : 1), [&](Value x, Value total) {
                      return kIsSum ? b.add(x, total) : b.multiply(x, total);
                    });
}

template <typename Op>
static Value lowerAllOrAny(LinalgBuilder &b, Op op,
                           typename Op::Adaptor adaptor) {
  constexpr bool kIsAll = std::is_same_v<Op, tosa::ReduceAllOp>;
  if (!getElementTypeOrSelf(adaptor.getInput()).isInteger(1))
    return b.refuse(op, "it is defined on booleans only");
  return reduceAxis(b, adaptor.getInput(), op.getAxis(),
                    b.constant(b.getBoolAttr(kIsAll)),
                    [&](Value x, Value total) {
                      return kIsAll ? b.make<arith::AndIOp>(x, total)
                                    : b.make<arith::OrIOp>(x, total);
                    });
}

template <typename Op>
static Value lowerMaxOrMin(LinalgBuilder &b, Op op,
                           typename Op::Adaptor adaptor) {
  constexpr bool kIsMaximum = std::is_same_v<Op, tosa::ReduceMaxOp>;
  Type type = op.getInput().getType();
  return reduceAxis(b, adaptor.getInput(), op.getAxis(),
                    getLeastExtreme(b, type, kIsMaximum, op.getNanMode()),
                    [&](Value x, Value best) {
                      return selectExtreme(b, x, best, kIsMaximum,
                                           isUnsigned(type), op.getNanMode());
                    });
}

/// The first maximum. A NaN that propagates is above every number, and one that
/// is ignored is below.
static Value lowerArgMax(LinalgBuilder &b, tosa::ArgMaxOp op,
                         tosa::ArgMaxOp::Adaptor adaptor) {
  Value input = adaptor.getInput();
  Type type = op.getInput().getType(), indexType = getStorageType(op.getType());
  if (!indexType.isInteger())
    return b.refuse(op, "its result must be an integer");
  auto exceeds = [&](Value x, Value best) {
    if (!holdsFloats(x))
      return b.compare(isUnsigned(type) ? arith::CmpIPredicate::ugt
                                        : arith::CmpIPredicate::sgt,
                       x, best);
    Value number = op.getNanMode() == NanPropagationMode::IGNORE ? x : best;
    Value greaterOrNaN = b.compare(arith::CmpFPredicate::UGT, x, best);
    return b.make<arith::AndIOp>(
        greaterOrNaN, b.compare(arith::CmpFPredicate::ORD, number, number));
  };
  Sizes sizes = getSizesWithout(b, input, op.getAxis());
  AffineMap all = b.getMultiDimIdentityMap(sizes.size() + 1);
  return b.accumulate(
      input,
      {b.fill(sizes, b.number(indexType, 0)),
       b.fill(sizes,
              getLeastExtreme(b, type, /*isMaximum=*/true, op.getNanMode()))},
      {all, all.dropResult(op.getAxis())},
      [&](ValueRange x) -> SmallVector<Value> {
        Value here = b.convert(b.position(op.getAxis()), indexType);
        Value isBetter = exceeds(x[0], x[2]);
        return {b.select(isBetter, here, x[1]), b.select(isBetter, x[0], x[2])};
      })[0];
}

//===----------------------------------------------------------------------===//
// Pooling
//===----------------------------------------------------------------------===//

namespace {
/// The operands of a pooling.
struct Pooling {
  /// Pads `input` with `padding`, and starts each result at `initial`.
  template <typename Op>
  Pooling(LinalgBuilder &b, Op op, Value input, Value padding, Value initial)
      : stride(op.getStride()) {
    input = b.pad(input, 1, op.getPad(), padding);
    Sizes kernel = getAsIndexOpFoldResult(b.getContext(), op.getKernel());
    inputs = {input, b.empty(kernel, initial.getType())};
    init = b.fill(getWindowedSizes(b, input, kernel, stride, {1, 1}), initial);
  }

  template <typename Named>
  Value build(LinalgBuilder &b) const {
    return Named::create(b, init.getType(), inputs, init,
                         b.getI64TensorAttr(stride), b.getI64TensorAttr({1, 1}))
        .getResult(0);
  }

  ArrayRef<int64_t> stride;
  /// The padded input, and a tensor that has the window's shape.
  SmallVector<Value, 2> inputs;
  Value init;
};
} // namespace

static Value lowerMaxPool(LinalgBuilder &b, tosa::MaxPool2dOp op,
                          tosa::MaxPool2dOp::Adaptor adaptor) {
  Type type = op.getInput().getType();
  NanPropagationMode nanMode = op.getNanMode();
  Value lowest = getLeastExtreme(b, type, /*isMaximum=*/true, nanMode);
  Pooling pooling(b, op, adaptor.getInput(), lowest, lowest);
  // The named op is signed, and propagates NaN.
  if (holdsFloats(lowest) ? nanMode == NanPropagationMode::PROPAGATE
                          : !isUnsigned(type))
    return pooling.build<linalg::PoolingNhwcMaxOp>(b);

  AffineExpr n, y, x, c, ky, kx;
  bindDims(b.getContext(), n, y, x, c, ky, kx);
  SmallVector<AffineMap, 4> maps = AffineMap::inferFromExprList(
      ArrayRef<ArrayRef<AffineExpr>>{
          {n, y * pooling.stride[0] + ky, x * pooling.stride[1] + kx, c},
          {ky, kx},
          {n, y, x, c}},
      b.getContext());
  return b.accumulate(pooling.inputs, pooling.init, maps,
                      [&](ValueRange v) -> SmallVector<Value> {
                        return {selectExtreme(b, v[2], v[0], /*isMaximum=*/true,
                                              isUnsigned(type), nanMode)};
                      })[0];
}

/// How many elements of the input the window at `at` (y, x) covers, as an i32.
static Value countCovered(LinalgBuilder &b, tosa::AvgPool2dOp op,
                          ArrayRef<OpFoldResult> inputSizes, ValueRange at) {
  Value count = b.index(1);
  for (size_t i : {0, 1}) {
    Value covered = b.index(op.getKernel()[i]);
    if (op.getPad()[2 * i] != 0 || op.getPad()[2 * i + 1] != 0) {
      Value start = b.multiply(at[i], b.index(op.getStride()[i]));
      start = b.subtract(start, b.index(op.getPad()[2 * i]));
      Value end = b.add(start, covered);
      end = b.make<arith::MinSIOp>(end, b.index(inputSizes[i + 1]));
      covered = b.subtract(end, b.make<arith::MaxSIOp>(start, b.index(0)));
    }
    count = b.multiply(count, covered);
  }
  return b.convert(b.make<arith::MaxSIOp>(count, b.index(1)), b.getI32Type());
}

/// TOSA divides an integer by `count` with a multiplier of
/// `(2^30 + 1) * 2^k / count` and a shift of `30 + k`, for the least `k` with
/// `count <= 2^k`. Returns `k`.
static Value getReciprocalExponent(LinalgBuilder &b, Value count) {
  Type i32 = b.getI32Type();
  Value zeros =
      b.make<math::CountLeadingZerosOp>(b.subtract(count, b.number(i32, 1)));
  return b.subtract(b.number(i32, 32), zeros);
}

static Value getReciprocalMultiplier(LinalgBuilder &b, Value count) {
  Type i64 = b.getI64Type();
  Value exponent = b.convert(getReciprocalExponent(b, count), i64);
  Value numerator =
      b.make<arith::ShLIOp>(b.number(i64, (1 << 30) + 1), exponent);
  return b.convert(b.make<arith::DivUIOp>(numerator, b.convert(count, i64)),
                   b.getI32Type());
}

static Value getReciprocalShift(LinalgBuilder &b, Value count) {
  Value exponent = getReciprocalExponent(b, count);
  return b.convert(b.add(exponent, b.number(b.getI32Type(), 30)),
                   b.getI8Type());
}

/// Divides each window's sum by the number of its elements that are no padding.
static Value lowerAvgPool(LinalgBuilder &b, tosa::AvgPool2dOp op,
                          tosa::AvgPool2dOp::Adaptor adaptor) {
  Type result = getStorageType(op.getType()), accumulator = op.getAccType();
  if (holdsFloats(adaptor.getInput()) != isa<FloatType>(accumulator) ||
      holdsFloats(adaptor.getInput()) != isa<FloatType>(result))
    return b.refuse(op, "its types mix integers and floats");
  if (result.getIntOrFloatBitWidth() > accumulator.getIntOrFloatBitWidth())
    accumulator = result;
  SignedOperand input = getSignedOperand(
      b, op.getInput().getType(), adaptor.getInput(), adaptor.getInputZp());
  Value sum = Pooling(b, op, input.tensor, input.zero, b.number(accumulator, 0))
                  .build<linalg::PoolingNhwcSumOp>(b);

  // What depends on the count is a scalar, or with padding a (y, x) table.
  Sizes sizes = b.sizes(sum), inputSizes = b.sizes(input.tensor);
  bool isPadded = llvm::any_of(op.getPad(), [](int64_t n) { return n != 0; });
  SmallVector<Value> tensors{sum}, scalars;
  SmallVector<AffineMap> maps{b.getMultiDimIdentityMap(4)};
  auto addOperand = [&](Type type, function_ref<Value(Value)> fromCount) {
    auto compute = [&](ValueRange at) {
      return fromCount(countCovered(b, op, inputSizes, at));
    };
    if (!isPadded)
      return scalars.push_back(compute({}));
    tensors.push_back(b.generate({sizes[1], sizes[2]}, type, compute));
    maps.push_back(maps.front().getSliceMap(1, 2));
  };
  auto divide = [&](LinalgBuilder::Body body) {
    return b.generate(sizes, result, tensors, maps, [&](ValueRange loaded) {
      SmallVector<Value> x(loaded);
      llvm::append_range(x, scalars);
      return b.convert(body(x), result);
    });
  };
  if (holdsFloats(sum)) {
    addOperand(accumulator, [&](Value n) { return b.convert(n, accumulator); });
    return divide(
        [&](ValueRange x) { return b.make<arith::DivFOp>(x[0], x[1]); });
  }

  addOperand(b.getI32Type(),
             [&](Value n) { return getReciprocalMultiplier(b, n); });
  addOperand(b.getI8Type(), [&](Value n) { return getReciprocalShift(b, n); });
  // The padding holds the zero point too.
  Value area = b.number(accumulator, op.getKernel()[0] * op.getKernel()[1]);
  Value offset = b.multiply(b.convert(input.zero, accumulator), area);
  bool toUnsigned = isUnsigned(op.getType());
  Value outputZp =
      b.convert(b.scalar(adaptor.getOutputZp()), b.getI32Type(), toUnsigned);
  unsigned width = getNumberType(op.getType()).getIntOrFloatBitWidth();
  return divide([&](ValueRange x) {
    Value mean = applyScale(b, b.subtract(x[0], offset), x[1], x[2],
                            /*doubleRound=*/false);
    return b.saturate(b.add(mean, outputZp), width, toUnsigned);
  });
}

void populateReductionLowerings(Lowerings &lowerings) {
  lowerings.add(lowerAllOrAny<tosa::ReduceAllOp>);
  lowerings.add(lowerAllOrAny<tosa::ReduceAnyOp>);
  lowerings.add(lowerArgMax);
  lowerings.add(lowerAvgPool);
  lowerings.add(lowerMaxOrMin<tosa::ReduceMaxOp>);
  lowerings.add(lowerMaxOrMin<tosa::ReduceMinOp>);
  lowerings.add(lowerMaxPool);
  lowerings.add(lowerSumOrProduct<tosa::ReduceProductOp>);
  lowerings.add(lowerSumOrProduct<tosa::ReduceSumOp>);
}

} // namespace mlir::tosa_opt
