//===- Lookups.cpp - Rows by key, and weighted bags of rows ---------------===//
//
// The dialect does not define these two ops, so no verifier has checked them.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Scatters.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt {

static bool hasTensors(Operation *op, unsigned operands, unsigned results) {
  return op->getNumOperands() == operands && op->getNumResults() == results &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>) &&
         llvm::all_of(op->getResultTypes(), llvm::IsaPred<RankedTensorType>);
}

static bool holdsInt32(Value original, int64_t rank) {
  return getRank(original) == rank &&
         getElementType(original).isSignlessInteger(32);
}

/// The row of `table` that belongs to each wanted key, or zero bytes if none
/// does; and 1 for each key that was found.
static Results convertHashtableLookup(Operation *op, PatternContext &c) {
  if (!hasTensors(op, 3, 2))
    return c.refuse("it needs three operands and two results");
  Value wanted = op->getOperand(0);
  Value keys = op->getOperand(1);
  Value table = op->getOperand(2);
  if (!holdsInt32(wanted, 1) || !holdsInt32(keys, 1) || getRank(table) == 0 ||
      getShape(table).front() != getShape(keys).front())
    return c.refuse("it needs vectors of int32 keys, and a row for each key");
  if (!c.requireSameElements({table, op->getResult(0)}))
    return {};

  Value matches = c.equal(c.reshape(c.get(wanted), {kDynamic, 1}), c.get(keys));
  Value rows = c.take(c.getBytes(table), 0, c.argMax(matches, 1));
  Value isFound = c.reduce(Reduction::Any, matches, 1);
  Shape column(getRank(rows), 1);
  column.front() = getShape(wanted).front();
  return Results::fromBytes({c.select(c.reshape(isFound, column), rows, 0),
                             c.cast(c.reshape(isFound, kDynamic), c.i8)});
}

/// Each id adds its row of the table, times its weight, at the place that all
/// but the last of its coordinates name. MEAN divides each place by the sum of
/// its weights, and SQRTN by the root of the sum of their squares.
static Results convertSparseLookup(Operation *op, PatternContext &c) {
  auto combiner = op->getAttrOfType<StringAttr>("combiner");
  if (!hasTensors(op, 5, 1) || !combiner ||
      !llvm::is_contained({"SUM", "MEAN", "SQRTN"}, combiner.getValue()))
    return c.refuse("it needs five operands, one result and a combiner");
  Value ids = op->getOperand(0);
  Value coordinates = op->getOperand(1);
  Value weights = op->getOperand(3);
  Value table = op->getOperand(4);
  if (!isFloat(table))
    return c.refuseType(table);
  std::optional<Shape> shape = c.getInts(op->getOperand(2), "dense shape");
  if (!shape || !c.require(!shape->empty(), "its dense shape is empty") ||
      !c.requireSameElements({table, weights, op->getResult(0)}))
    return {};
  if (!holdsInt32(ids, 1) || !holdsInt32(coordinates, 2) ||
      getShape(weights) != getShape(ids) || getRank(table) == 0 ||
      getShape(coordinates) !=
          ArrayRef<int64_t>{getShape(ids).front(), int64_t(shape->size())})
    return c.refuse("it needs a weight and a row of coordinates for each id");
  shape->pop_back();
  Shape grid = *shape;
  llvm::append_range(*shape, getShape(table).drop_front());
  if (ArrayRef(*shape) != getShape(op->getResult(0)))
    return c.refuse("its dense shape and table do not give its result's shape");

  int64_t count = getShape(ids).front();
  int64_t places = getProduct(grid);
  Shape strides = computeStrides(grid);
  strides.push_back(0);
  Value offsets =
      c.mul(c.get(coordinates), c.ints(c.i32, strides.size(), strides));
  Value place = c.reshape(c.reduce(Reduction::Sum, offsets, 1), {1, count});
  auto sum = [&](Value terms) {
    Value zeros =
        c.splat(getElementType(terms), {1, places, getShape(terms)[2]}, 0);
    return scatterRows(c, Reduction::Sum, zeros, place, terms);
  };
  Value weight = c.reshape(c.get(weights), {1, count, 1});
  Value rows = c.take(c.get(table), 0, c.get(ids));
  Value result = sum(c.mul(c.reshape(rows, {1, count, kDynamic}), weight));
  if (combiner != "SUM") {
    Value divisor =
        combiner == "MEAN" ? sum(weight) : c.sqrt(sum(c.mul(weight, weight)));
    Value isEmpty = c.equal(sum(c.fillLike(weight, 1)), 0);
    result = c.div(result, c.select(isEmpty, 1, divisor));
  }
  return c.reshape(result, *shape);
}

void populateLookups(PatternList &list) {
  list.add("tfl.hashtable_lookup", "TFLHashtableLookup", kStaticShapes,
           convertHashtableLookup);
  list.add("tfl.embedding_lookup_sparse", "TFLEmbeddingLookupSparse",
           kStaticShapes, convertSparseLookup);
}

} // namespace mlir::tosa_opt
