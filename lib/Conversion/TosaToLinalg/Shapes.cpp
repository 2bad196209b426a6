//===- Shapes.cpp - The shape operators of TOSA 1.1's draft ---------------===//
//
// A size that follows from static shapes folds to a constant, so a function
// whose arguments have been made static is lowered to static shapes.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"

#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::tosa_opt {

using arith::CmpIPredicate;

static Value makeShape(LinalgBuilder &b, Operation *op,
                       ArrayRef<OpFoldResult> sizes) {
  auto values = llvm::map_to_vector(
      sizes, [&](OpFoldResult size) { return b.index(size); });
  return UnrealizedConversionCastOp::create(b, op->getResultTypes(), values)
      .getResult(0);
}

static Value lowerDim(LinalgBuilder &b, tosa::DimOp op,
                      tosa::DimOp::Adaptor adaptor) {
  return makeShape(b, op, b.size(adaptor.getInput1(), op.getAxis()));
}

static Value lowerConcatShape(LinalgBuilder &b, tosa::ConcatShapeOp op,
                              tosa::ConcatShapeOp::Adaptor adaptor) {
  Sizes sizes;
  for (Value part : adaptor.getInput())
    sizes.append(b.sizesIn(part));
  return makeShape(b, op, sizes);
}

static Value lowerSliceShape(LinalgBuilder &b, tosa::SliceShapeOp op,
                             tosa::SliceShapeOp::Adaptor adaptor) {
  Sizes sizes = b.sizesIn(adaptor.getInput());
  int64_t count = cast<tosa::shapeType>(op.getType()).getRank();
  int64_t start = getSplatInt(adaptor.getStart()).value_or(-1);
  if (start < 0 || start + count > static_cast<int64_t>(sizes.size()))
    return b.refuse(op, "its start is not a constant within its input");
  return makeShape(b, op, ArrayRef(sizes).slice(start, count));
}

/// `x`, which must be at least `least`. Without run-time checks, it is made so.
static Value getAtLeast(LinalgBuilder &b, Value x, int64_t least) {
  Value bound = b.index(least);
  b.require(b.compare(CmpIPredicate::sge, x, bound),
            "a size is too small to compute a shape from");
  return b.make<arith::MaxSIOp>(x, bound);
}

template <typename Op>
static Value direct(LinalgBuilder &b, ValueRange x) {
  return b.make<Op>(x[0], x[1]);
}

template <typename Op>
static Value divide(LinalgBuilder &b, ValueRange x) {
  Value dividend = getAtLeast(b, x[0], 0);
  return b.make<Op>(dividend, getAtLeast(b, x[1], 1));
}

static Value raiseTwo(LinalgBuilder &b, ValueRange x) {
  Value most = b.index(62);
  b.require(b.compare(CmpIPredicate::ule, x[0], most),
            "an exponent of a size is out of range");
  return b.make<arith::ShLIOp>(b.index(1), b.make<arith::MinUIOp>(x[0], most));
}

template <bool kRoundsUp>
static Value takeLog2(LinalgBuilder &b, ValueRange x) {
  Value size = b.subtract(getAtLeast(b, x[0], 1), b.index(kRoundsUp));
  Value zeros =
      b.make<math::CountLeadingZerosOp>(b.convert(size, b.getI64Type()));
  return b.subtract(b.index(kRoundsUp ? 64 : 63),
                    b.convert(zeros, b.getIndexType()));
}

void populateShapeLowerings(Lowerings &lowerings) {
  lowerings.add(lowerConcatShape);
  lowerings.add(lowerDim);
  lowerings.add(lowerSliceShape);
  const std::pair<StringRef, Value (*)(LinalgBuilder &, ValueRange)> entries[] =
      {{"tosa.add_shape", direct<arith::AddIOp>},
       {"tosa.div_ceil_shape", divide<arith::CeilDivUIOp>},
       {"tosa.div_floor_shape", divide<arith::DivUIOp>},
       {"tosa.exp2_shape", raiseTwo},
       {"tosa.log2_ceil_shape", takeLog2<true>},
       {"tosa.log2_floor_shape", takeLog2<false>},
       {"tosa.max_shape", direct<arith::MaxSIOp>},
       {"tosa.min_shape", direct<arith::MinSIOp>},
       {"tosa.mod_shape", divide<arith::RemUIOp>},
       {"tosa.mul_shape", direct<arith::MulIOp>},
       {"tosa.sub_shape", direct<arith::SubIOp>}};
  for (const auto &entry : entries)
    lowerings.add(entry.first, [function = entry.second](LinalgBuilder &b,
                                                         Operation *op,
                                                         ValueRange operands) {
      Sizes sizes = b.sizesIn(operands.front());
      for (size_t i = 0; i < sizes.size(); ++i)
        sizes[i] = function(b, llvm::map_to_vector(operands, [&](Value shape) {
                              return b.index(b.sizesIn(shape)[i]);
                            }));
      return Lowerings::Results{makeShape(b, op, sizes)};
    });
}

} // namespace mlir::tosa_opt
