//===- Indexing.cpp - Gather and scatter ----------------------------------===//
//
// An index that is out of range stands for the last row, so no access leaves
// its tensor. With run-time checks, it fails an assertion first.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Support/Constants.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::tosa_opt {

namespace {
/// Turns the elements of an index tensor into rows of a tensor.
class RowFinder {
public:
  RowFinder(LinalgBuilder &b, Value indices, Value values)
      : b(b), rows(b.size(values, 1)) {
    ElementsAttr known = getReadableConstant(indices);
    std::optional<int64_t> count = getConstantIntValue(rows);
    isSafe = known && count && !known.isSplat() &&
             llvm::all_of(readInts(known),
                          [&](int64_t i) { return 0 <= i && i < *count; });
    if (isSafe)
      return;
    b.require(indices, "index out of range", [&](ValueRange x) {
      // An index may have only 32 bits.
      Type type = x[0].getType().getIntOrFloatBitWidth() > 32
                      ? Type(b.getI64Type())
                      : b.getIndexType();
      Value row = b.convert(x[0], type);
      return b.compare(arith::CmpIPredicate::ult, row,
                       b.convert(b.index(rows), type));
    });
  }

  Value operator()(Value index) const {
    Value row = b.convert(index, b.getIndexType());
    return isSafe ? row : b.confine(row, rows);
  }

private:
  LinalgBuilder &b;
  OpFoldResult rows;
  bool isSafe;
};
} // namespace

/// `result[n, w, c] = values[n, indices[n, w], c]`.
static Value lowerGather(LinalgBuilder &b, tosa::GatherOp /*op*/,
                         tosa::GatherOp::Adaptor adaptor) {
  Value values = adaptor.getValues(), indices = adaptor.getIndices();
  RowFinder findRow(b, indices, values);
  Sizes sizes = b.sizes(indices);
  sizes.push_back(b.size(values, 2));
  return b.generate(
      sizes, getElementTypeOrSelf(values), indices,
      b.getMultiDimIdentityMap(3).dropResult(2), [&](ValueRange x) {
        return b.extract(values, {b.position(0), findRow(x[0]), b.position(2)});
      });
}

/// `result[n, indices[n, w], c] = input[n, w, c]`, one row at a time. If an
/// index repeats, which TOSA forbids, the last row stays.
static Value lowerScatter(LinalgBuilder &b, tosa::ScatterOp op,
                          tosa::ScatterOp::Adaptor adaptor) {
  Value values = adaptor.getValuesIn(), indices = adaptor.getIndices();
  Value input = adaptor.getInput();
  if (getElementTypeOrSelf(input) != getElementTypeOrSelf(values))
    return b.refuse(op, "its values and its updates have different types");
  RowFinder findRow(b, indices, values);
  Value zero = b.index(0), one = b.index(1);
  SmallVector<Value> ends{b.index(b.size(input, 0)), b.index(b.size(input, 1))};
  OpFoldResult first = b.getIndexAttr(0), unit = b.getIndexAttr(1);
  Sizes row{unit, unit, b.size(input, 2)}, strides(3, unit);
  return scf::buildLoopNest(
             b, b.getLoc(), {zero, zero}, ends, {one, one}, values,
             [&](OpBuilder &, Location, ValueRange at,
                 ValueRange result) -> scf::ValueVector {
               Value update = tensor::ExtractSliceOp::create(
                   b, input, Sizes{at[0], at[1], first}, row, strides);
               Sizes target{at[0], findRow(b.extract(indices, at)), first};
               return {tensor::InsertSliceOp::create(b, update, result[0],
                                                     target, row, strides)};
             })
      .results.front();
}

void populateIndexingLowerings(Lowerings &lowerings) {
  lowerings.add(lowerGather);
  lowerings.add(lowerScatter);
}

} // namespace mlir::tosa_opt
