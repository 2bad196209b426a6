//===- Indexing.cpp - TF ops that read or write by index ------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "Support/Constants.h"

namespace mlir::tosa_opt::tf {

using namespace tfl;

static Results gather(RuleContext &b) {
  Value indices = b.getOperand(1);
  int64_t batchDims = b.getInt("batch_dims", 0);
  if (batchDims < 0)
    batchDims += b.getRank(indices);
  int64_t axis = b.getOperands().size() == 3
                     ? b.getConstantInts(b.getOperand(2), 1, "axis").front()
                     : batchDims;
  return b.make<GatherOp>({b.getOperand(0), indices},
                          {{"axis", axis}, {"batch_dims", batchDims}});
}

static Results gatherNd(RuleContext &b) {
  b.require(b.getString("bad_indices_policy") != "IGNORE",
            "cannot ignore indices that are out of range");
  return becomes<GatherNdOp>(b);
}

static Results oneHot(RuleContext &b) {
  b.requireSameElements(b.getOperands().take_back(2));
  Value indices = b.getOperand(0);
  if (!getElementTypeOrSelf(indices).isInteger(64))
    indices = b.cast(indices, b.getI32());
  return b.make<OneHotOp>(
      {indices, b.getOperand(1), b.getOperand(2), b.getOperand(3)},
      {{"axis", b.getInt("axis", -1)}}, getElementTypeOrSelf(b.getOperand(2)));
}

static Value scatter(RuleContext &b, Value indices, Value updates,
                     Value shape) {
  b.require(b.getString("bad_indices_policy") != "IGNORE",
            "cannot ignore indices that are out of range");
  return b.make<ScatterNdOp>(
      {b.narrowIndices(indices), updates, b.cast(shape, b.getI32())}, {},
      getElementTypeOrSelf(updates));
}

static Results scatterNd(RuleContext &b) {
  return scatter(b, b.getOperand(0), b.getOperand(1), b.getOperand(2));
}

/// The updates of a TensorScatter op, in a tensor of zeros.
static Value spreadUpdates(RuleContext &b) {
  b.requireSameElements({b.getOperand(0), b.getOperand(2)});
  return scatter(b, b.getOperand(1), b.getOperand(2),
                 b.shapeOf(b.getOperand(0)));
}

static Results scatterAdd(RuleContext &b) {
  return b.add(b.getOperand(0), spreadUpdates(b));
}

static Results scatterSub(RuleContext &b) {
  return b.sub(b.getOperand(0), spreadUpdates(b));
}

/// Updates to one place must not add up, so each place picks its row by
/// comparing itself with all of the indices.
Value overwrite(RuleContext &b, Value tensor, Value indices, Value updates) {
  b.requireSameElements({tensor, updates});
  Dims shape = b.getShape(tensor);
  Dims indexShape = b.getShape(indices);
  if (indexShape.size() == 1)
    indexShape.push_back(1);
  if (indexShape.empty() || multiplySizes(indexShape) <= 0 ||
      multiplySizes(shape) <= 0 ||
      indexShape.back() > static_cast<int64_t>(shape.size())) {
    b.fail("needs static shapes, and indices that fit the tensor's rank");
    return tensor;
  }
  int64_t depth = indexShape.back();
  int64_t count = multiplySizes(indexShape) / depth;
  int64_t places = multiplySizes(ArrayRef(shape).take_front(depth));
  int64_t width = multiplySizes(shape) / places;
  Dims strides;
  for (int64_t i = 0; i < depth; ++i)
    strides.push_back(
        multiplySizes(ArrayRef(shape).slice(i + 1, depth - i - 1)));

  indices = b.reshape(b.narrowIndices(indices), {count, depth});
  Value flat = b.make<SumOp>({b.mul(indices, b.ints(strides)), b.ints(1)});
  auto range = [&](int64_t begin, int64_t end) {
    return b.make<RangeOp>({b.index(begin), b.index(end), b.index(1)});
  };
  // The rows of the updates follow those of the tensor.
  Value place = b.reshape(range(0, places), {places, 1});
  Value isHit = b.compare<EqualOp>(place, flat);
  Value candidates = b.select(isHit, range(places, places + count), place);
  Value row = b.make<ReduceMaxOp>({candidates, b.ints(1)});
  Value rows = b.concat(
      {b.reshape(tensor, {places, width}), b.reshape(updates, {count, width})},
      0);
  return b.reshape(b.gather(rows, row), shape);
}

static Results scatterUpdate(RuleContext &b) {
  return overwrite(b, b.getOperand(0), b.getOperand(1), b.getOperand(2));
}

/// Whether each element of a matrix is in the band, worked out at run time.
static Value computeBand(RuleContext &b, ArrayRef<int64_t> shape, int64_t lower,
                         int64_t upper) {
  auto count = [&](int64_t size) {
    Value start = b.index(0);
    Value limit = b.index(size);
    return b.make<RangeOp>({start, limit, b.index(1)});
  };
  Value rows = b.expandDims(count(shape[0]), 1);
  Value above = b.sub(count(shape[1]), rows);
  Value isNotBelow =
      b.compare<GreaterEqualOp>(above, lower < 0 ? -shape[0] : -lower);
  Value isNotAbove =
      b.compare<LessEqualOp>(above, upper < 0 ? shape[1] : upper);
  return b.make<LogicalAndOp>({isNotBelow, isNotAbove});
}

static Results bandPart(RuleContext &b) {
  Value input = b.getOperand(0);
  Dims shape = b.getShape(input);
  int64_t lower = b.getConstantInts(b.getOperand(1), 1, "num_lower").front();
  int64_t upper = b.getConstantInts(b.getOperand(2), 1, "num_upper").front();
  if (shape.size() < 2 ||
      multiplySizes(ArrayRef(shape).take_back(2)) == kUnknown)
    return b.fail("needs matrices of static shape");
  int64_t columns = shape.back();
  auto type = RankedTensorType::get(ArrayRef(shape).take_back(2), b.getI1());
  auto isInBand = [&](int64_t i) {
    int64_t above = i % columns - i / columns;
    return (lower < 0 || -above <= lower) && (upper < 0 || above <= upper);
  };
  Value inBand = type.getNumElements() > kMaxGeneratedElements
                     ? computeBand(b, type.getShape(), lower, upper)
                     : b.constant(makeIntConstant(type, isInBand));
  return b.select(inBand, input, b.scalar(0, input));
}

/// The later versions of the diagonal ops, for the main diagonal alone.
static void requireMainDiagonal(RuleContext &b, unsigned operand) {
  if (operand < b.getOperands().size())
    b.require(areAll(b.getConstantInts(b.getOperand(operand), "k"), 0),
              "is supported for the main diagonal only");
}

static Results matrixDiagPart(RuleContext &b) {
  requireMainDiagonal(b, 1);
  Dims shape = b.getShape(b.getOperand(0));
  if (shape.size() < 2 || multiplySizes(ArrayRef(shape).take_back(2)) <= 0)
    return b.fail("needs matrices of static shape");
  int64_t columns = shape.pop_back_val(), rows = shape.back();
  shape.back() *= columns;
  if (!b.require(llvm::isInt<32>(shape.back()),
                 "needs matrices of fewer than 2^31 elements"))
    return {};
  Dims places = listAxes(std::min(rows, columns));
  for (int64_t &place : places)
    place *= columns + 1;
  return b.gather(b.reshape(b.getOperand(0), shape), b.ints(places), -1);
}

static Results matrixSetDiag(RuleContext &b) {
  requireMainDiagonal(b, 2);
  b.requireSameElements(b.getOperands().take_front(2));
  return b.make<MatrixSetDiagOp>(b.getOperands().take_front(2));
}

/// The operands after k are the rows, the columns and the value elsewhere.
static Results matrixDiagV2(RuleContext &b) {
  requireMainDiagonal(b, 1);
  Value diagonal = b.getOperand(0);
  b.requireSameElements({diagonal, b.getOperand(4)});
  Dims shape = b.getShape(diagonal);
  if (shape.empty() || multiplySizes(shape) == kUnknown)
    return b.fail("needs diagonals of static shape");
  int64_t length = shape.pop_back_val();
  for (Value operand : b.getOperands().slice(2, 2)) {
    int64_t size = b.getConstantInts(operand, 1, "size").front();
    shape.push_back(size < 0 ? length : size);
  }
  Value rest = b.make<FillOp>({b.ints(shape), b.getOperand(4)}, {},
                              getElementTypeOrSelf(diagonal));
  return b.make<MatrixSetDiagOp>({rest, diagonal});
}

static Results bucketize(RuleContext &b) {
  auto list = b.getOp()->getAttrOfType<ArrayAttr>("boundaries");
  if (!list || !llvm::all_of(list, llvm::IsaPred<FloatAttr>))
    return b.fail("needs a list of floats for its boundaries");
  SmallVector<float> values;
  for (auto value : list.getAsRange<FloatAttr>())
    values.push_back(static_cast<float>(value.getValueAsDouble()));
  Attribute boundaries = Builder(b.getContext()).getF32ArrayAttr(values);
  return b.make<BucketizeOp>(b.getOperand(0), {{"boundaries", boundaries}},
                             b.getResultElement());
}

/// The rule for a tfl op with the same operands, and any number of results.
template <typename OpT>
static Results withAllResults(RuleContext &b, unsigned count) {
  if (b.getOp()->getNumResults() != count)
    return b.fail("needs " + Twine(count) + " results");
  SmallVector<Type> elements;
  for (unsigned i = 0; i < count; ++i)
    elements.push_back(b.getResultElement(i));
  return b.make(OpT::getOperationName(), b.getOperands(), {}, elements);
}

template <typename OpT, unsigned count>
static Results suppress(RuleContext &b) {
  b.require(b.getBool("pad_to_max_output_size"),
            "needs pad_to_max_output_size, to have a static shape");
  return withAllResults<OpT>(b, count);
}

ArrayRef<Rule> getIndexingRules() {
  static constexpr StringLiteral mainDiagonal = "The main diagonal only.";
  static constexpr StringLiteral padded = "With `pad_to_max_output_size`.";
  static constexpr StringLiteral notTosa =
      "To TFLite only: the shape depends on the values.";
  static constexpr Rule rules[] = {
      {"Bucketize", 1, bucketize},
      {"Gather", 2, gather},
      {"GatherNd", 2, gatherNd},
      {"GatherV2", 3, gather},
      {"MatrixBandPart", 3, bandPart, "The band must be constant."},
      {"MatrixDiag", 1, becomes<MatrixDiagOp>},
      {"MatrixDiagPart", 1, matrixDiagPart},
      {"MatrixDiagPartV2 MatrixDiagPartV3", 3, matrixDiagPart, mainDiagonal},
      {"MatrixDiagV2 MatrixDiagV3", 5, matrixDiagV2, mainDiagonal},
      {"MatrixSetDiag", 2, matrixSetDiag},
      {"MatrixSetDiagV2 MatrixSetDiagV3", 3, matrixSetDiag, mainDiagonal},
      {"NonMaxSuppressionV4", 5, suppress<NonMaxSuppressionV4Op, 2>, padded},
      {"NonMaxSuppressionV5", 6, suppress<NonMaxSuppressionV5Op, 3>, padded},
      {"OneHot", 4, oneHot},
      {"ScatterNd", 3, scatterNd},
      {"SegmentSum", 2, withSizes<SegmentSumOp>},
      {"SparseToDense", 4, becomes<SparseToDenseOp>},
      {"TensorScatterAdd", 3, scatterAdd},
      {"TensorScatterSub", 3, scatterSub},
      {"TensorScatterUpdate", 3, scatterUpdate,
       "Compares each index with each place."},
      {"Unique", 1,
       [](RuleContext &b) { return withAllResults<UniqueOp>(b, 2); }, notTosa},
      {"UnsortedSegmentMax", 3, withSizes<UnsortedSegmentMaxOp>},
      {"UnsortedSegmentMin", 3, withSizes<UnsortedSegmentMinOp>},
      {"UnsortedSegmentProd", 3, withSizes<UnsortedSegmentProdOp>},
      {"UnsortedSegmentSum", 3, withSizes<UnsortedSegmentSumOp>},
      {"Where", 1, becomes<WhereOp>, notTosa},
      {"XlaDynamicUpdateSlice", 3, becomes<DynamicUpdateSliceOp>},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
