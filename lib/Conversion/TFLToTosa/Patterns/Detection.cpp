//===- Detection.cpp - Non-maximum suppression ----------------------------===//
//
// Every form is one loop. A turn picks the best box that is left and drops
// those that overlap it, which is work in proportion to the number of boxes. A
// box that has been dropped has the score -infinity.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Sorting.h"
#include "Dialect/TFL/IR/CustomOps.h"

namespace mlir::tosa_opt {

using Values = TosaBuilder::Values;

static constexpr double kDropped = -std::numeric_limits<double>::infinity();

namespace {
/// How much all boxes share with one. The quotient is their IoU.
struct Overlap {
  Value shared, joint;
};

/// N boxes, as vectors of their lower and upper bounds along y and x.
class BoxList {
public:
  /// `corners` is [N, 4], with the y and x of two opposite corners.
  BoxList(TosaBuilder &b, Value corners) : b(b) {
    auto getColumn = [&](int64_t i) {
      return b.reshape(b.sliceAxis(corners, 1, i, 1), kDynamic);
    };
    Values sides;
    for (int64_t axis : {0, 1}) {
      Value first = getColumn(axis);
      Value second = getColumn(axis + 2);
      lower.push_back(b.minimum(first, second));
      upper.push_back(b.maximum(first, second));
      sides.push_back(b.sub(upper.back(), lower.back()));
    }
    area = b.mul(sides[0], sides[1]);
  }

  Overlap getOverlap(Value box) const {
    Values sides;
    for (auto [low, high] : llvm::zip_equal(lower, upper)) {
      Value from = b.maximum(low, b.take(low, 0, box));
      Value to = b.minimum(high, b.take(high, 0, box));
      sides.push_back(b.maximum(b.sub(to, from), 0));
    }
    Value shared = b.mul(sides[0], sides[1]);
    Value joint = b.sub(b.add(area, b.take(area, 0, box)), shared);
    return {shared, b.select(b.greater(joint, 0), joint, 1)};
  }

  Value area;

private:
  TosaBuilder &b;
  Values lower, upper;
};

/// The outcome of the loop. The vectors are 0 after the first `count` places.
struct Picks {
  Value count;
  /// Positions in the scores.
  Value indices;
  Value scores;
};

/// One pick, and the state that it leaves.
struct Turn {
  Value index, score;
  Values state;
};
} // namespace

/// Takes up to `limit` turns, while the vector of scores that comes first in
/// the state has any left. There are `capacity` places for the picks.
static Picks pickWhileAnyIsLeft(TosaBuilder &b, int64_t capacity, Operand limit,
                                ValueRange state,
                                function_ref<Turn(ValueRange)> takeTurn) {
  Values initial = {b.scalar(b.i32, 0), b.splat(b.i32, capacity, 0),
                    b.splat(b.f32, capacity, 0)};
  llvm::append_range(initial, state);
  auto goesOn = [&](ValueRange values) {
    Value anyIsLeft =
        b.greater(b.reduce(Reduction::Max, values[3], 0), kDropped);
    return b.logicalAnd(anyIsLeft, b.less(values[0], limit));
  };
  auto record = [&](ValueRange values) {
    Turn turn = takeTurn(values.drop_front(3));
    Value isPlace = b.equal(b.iota(capacity), values[0]);
    Values next = {b.add(values[0], 1),
                   b.select(isPlace, turn.index, values[1]),
                   b.select(isPlace, turn.score, values[2])};
    next.append(turn.state);
    return next;
  };
  Values results = b.loopWhile(initial, goesOn, record);
  return {results[0], results[1], results[2]};
}

/// The position of the first maximum of a vector, as a tensor<1xi32>. Two
/// reductions vectorize better than an argmax, and no score is NaN.
static Value findBest(TosaBuilder &b, Value scores) {
  int64_t count = getShape(scores)[0];
  Value isBest = b.equal(scores, b.reduce(Reduction::Max, scores, 0));
  return b.reduce(Reduction::Min, b.select(isBest, b.iota(count), count - 1),
                  0);
}

static Value isBox(TosaBuilder &b, Value box, Value scores) {
  return b.equal(b.iota(getShape(scores)[0]), box);
}

static Results convertSuppression(Operation *op, PatternContext &c) {
  for (auto [i, operand] : llvm::enumerate(op->getOperands()))
    if (i != 2 && !getElementType(operand).isF32())
      return c.refuseType(operand);
  if (!getTensorType(op->getResult(0)).hasStaticShape())
    return c.refuse("its max_output_size must be a constant of integers");
  if (!c.requireStatic(op->getOperand(0), "boxes") ||
      !c.requireStatic(op->getOperand(1), "scores"))
    return {};
  auto getScalar = [&](unsigned i) {
    return c.reshape(c.get(op->getOperand(i)), 1);
  };
  BoxList boxes(c, c.get(op->getOperand(0)));
  Value maxOverlap = getScalar(3);
  Value minScore = getScalar(4);
  auto dropLow = [&](Value scores) {
    return c.select(c.greater(scores, minScore), scores, kDropped);
  };

  // Soft suppression multiplies a score by exp(fading * IoU^2).
  Value fading;
  bool hasScores = isa<tfl::NonMaxSuppressionV5Op>(op);
  if (hasScores) {
    auto known = dyn_cast_if_present<SplatElementsAttr>(
        c.findConstant(op->getOperand(5)));
    if (!known || known.getSplatValue<float>() > 0) {
      Value sigma = getScalar(5);
      Value isSoft = c.greater(sigma, 0);
      fading = c.select(isSoft, c.div(-0.5, sigma), 0);
    }
  }

  auto takeTurn = [&](ValueRange state) -> Turn {
    Value scores = state[0];
    Value box = findBest(c, scores);
    Value score = c.take(scores, 0, box);
    auto [shared, joint] = boxes.getOverlap(box);
    if (fading) {
      Value iou = c.div(shared, joint);
      scores = dropLow(c.mul(scores, c.exp(c.mul(c.mul(fading, iou), iou))));
    }
    // LiteRT drops a pick only for overlapping itself, so it picks a box
    // without area again and again.
    Value overlaps = c.greaterEqual(shared, c.mul(joint, maxOverlap));
    Value isPick = isBox(c, box, scores);
    isPick = c.logicalAnd(isPick, c.greater(boxes.area, 0));
    return {box,
            score,
            {c.select(c.logicalOr(overlaps, isPick), kDropped, scores)}};
  };
  Value scores = dropLow(c.get(op->getOperand(1)));
  Value candidates =
      c.reduce(Reduction::Sum, c.cast(c.greater(scores, kDropped), c.i32), 0);
  int64_t capacity = getShape(op->getResult(0))[0];
  Value limit = c.minimum(candidates, capacity);
  if (!c.findConstant(op->getOperand(2)))
    limit = c.minimum(limit, c.reshape(c.getInt32(op->getOperand(2)), 1));
  Picks picks = pickWhileAnyIsLeft(c, capacity, limit, scores, takeTurn);
  Value count = c.reshape(picks.count, getShape(op->getResults().back()));
  if (hasScores)
    return {picks.indices, picks.scores, count};
  return {picks.indices, count};
}

namespace {
/// TFLite_Detection_PostProcess, after the boxes have been decoded.
struct Detector {
  /// The scores of one class, without `box` and the boxes that overlap it.
  Value suppress(Value scores, Value box) const {
    auto [shared, joint] = boxes.getOverlap(box);
    Value overlaps = b.greater(shared, b.mul(joint, options.iouThreshold));
    return b.select(b.logicalOr(overlaps, isBox(b, box, scores)), kDropped,
                    scores);
  }

  Value dropLow(Value scores) const {
    return b.select(b.greaterEqual(scores, options.scoreThreshold), scores,
                    kDropped);
  }

  /// Each box competes with its best score. An index is a box.
  Picks pickBoxes(Value scores) const {
    Value best = b.reshape(b.reduce(Reduction::Max, scores, 1), kDynamic);
    return pickWhileAnyIsLeft(
        b, options.maxDetections, options.maxDetections, dropLow(best),
        [&](ValueRange state) -> Turn {
          Value box = findBest(b, state[0]);
          return {box, b.take(state[0], 0, box), {suppress(state[0], box)}};
        });
  }

  /// LiteRT suppresses within each class, and keeps the best of all that is
  /// left. A class's picks come in descending order, so it is enough to take a
  /// turn in whichever class has the best box. An index is class * N + box.
  Picks pickInClasses(Value scores) const {
    int64_t count = getShape(scores)[0];
    scores = dropLow(b.transpose(scores, {1, 0}));
    Values initial = {
        b.reshape(b.reduce(Reduction::Max, scores, 1), kDynamic),
        b.splat(b.i32, options.numClasses, options.detectionsPerClass),
        b.expandToRank(scores, 3)};
    auto takeTurn = [&](ValueRange state) -> Turn {
      Value best = state[0], quota = state[1], all = state[2];
      Value label = findBest(b, best);
      Value row = b.reshape(label, {1, 1});
      Value own = b.reshape(b.gather(all, row), count);
      Value box = findBest(b, own);
      Value score = b.take(best, 0, label);
      own = suppress(own, box);
      Value isOwn = isBox(b, label, best);
      quota = b.sub(quota, b.cast(isOwn, b.i32));
      best = b.select(isOwn, b.reduce(Reduction::Max, own, 0), best);
      return {b.add(b.mul(label, count), box),
              score,
              {b.select(b.greater(quota, 0), best, kDropped), quota,
               b.scatter(all, row, b.expandToRank(own, 3))}};
    };
    return pickWhileAnyIsLeft(b, options.maxDetections, options.maxDetections,
                              initial, takeTurn);
  }

  TosaBuilder &b;
  const tfl::DetectionOptions &options;
  BoxList boxes;
};
} // namespace

/// The [N, 4] corners of boxes that are given as changes to the centers and
/// sizes of anchors.
static Value decodeBoxes(TosaBuilder &b, Value encodings, Value anchors,
                         const tfl::DetectionOptions &options) {
  auto unscale = [&](int64_t column, float first, float second) {
    Value pair = b.sliceAxis(encodings, 1, column, 2);
    return b.div(pair, b.floats(b.f32, {1, 2}, {first, second}));
  };
  Value size = b.sliceAxis(anchors, 1, 2, 2);
  Value center = b.mul(unscale(0, options.yScale, options.xScale), size);
  center = b.add(center, b.sliceAxis(anchors, 1, 0, 2));
  Value growth = b.exp(unscale(2, options.hScale, options.wScale));
  Value half = b.mul(b.mul(growth, 0.5), size);
  return b.concat({b.sub(center, half), b.add(center, half)}, 1);
}

static bool checkDetection(tfl::CustomOp op, PatternContext &c,
                           const tfl::DetectionOptions &options) {
  for (Value operand : op->getOperands())
    if (!isFloat(operand) && !isQuantized(operand))
      c.refuseType(operand);
  ArrayRef<int64_t> boxes = getShape(op.getOperand(0));
  ArrayRef<int64_t> scores = getShape(op.getOperand(1));
  ArrayRef<int64_t> anchors = getShape(op.getOperand(2));
  if (c.require(boxes.size() == 3 && scores.size() == 3 && boxes[0] == 1 &&
                    boxes[2] >= 4 && scores.drop_back() == boxes.drop_back() &&
                    anchors == ArrayRef<int64_t>{boxes[1], 4},
                "it needs boxes of [1, N, 4 or more], scores of [1, N, "
                "classes] and anchors of [N, 4]"))
    c.require(llvm::is_contained({0, 1}, scores[2] - options.numClasses),
              "it has " + Twine(scores[2]) + " scores for each box and " +
                  Twine(options.numClasses) + " classes");
  c.require(options.iouThreshold > 0 && options.iouThreshold <= 1,
            "its nms_iou_threshold is not in (0, 1]");
  return c.getRefusal().empty();
}

static Results convertDetection(tfl::CustomOp op, PatternContext &c) {
  tfl::ShapeQuery query(op);
  auto options = tfl::readDetectionOptions(op, query);
  if (!options)
    return c.refuse("it " + query.getError());
  if (!checkDetection(op, c, *options))
    return {};
  int64_t count = getShape(op.getOperand(2))[0];
  auto getMatrix = [&](unsigned i) {
    return c.reshape(c.getFloat(op.getOperand(i), c.f32), {count, kDynamic});
  };
  Value encodings = getMatrix(0);
  Value corners = decodeBoxes(c, encodings, getMatrix(2), *options);
  // A column for the background may come first.
  Value scores = getMatrix(1);
  scores = c.sliceAxis(scores, 1, getShape(scores)[1] - options->numClasses,
                       options->numClasses);

  // Each detection has a box, and a row of labels with their scores.
  Detector detector = {c, *options, BoxList(c, corners)};
  int64_t capacity = options->maxDetections;
  int64_t places = options->maxClassesPerDetection;
  Picks picks;
  Value boxes, labels;
  if (options->useRegularNMS) {
    picks = detector.pickInClasses(scores);
    labels = c.div(picks.indices, count);
    boxes = c.sub(picks.indices, c.mul(labels, count));
    labels = c.reshape(labels, {capacity, 1});
    scores = picks.scores;
  } else {
    picks = detector.pickBoxes(scores);
    boxes = picks.indices;
    scores = c.take(scores, 0, boxes);
    labels = findLargest(c, scores, std::min(places, options->numClasses));
    scores = pickInRows(c, scores, labels);
  }

  // Places that LiteRT does not write are 0.
  int64_t used = getShape(labels)[1];
  Value isFound = c.less(c.iota(capacity, 0, 3), picks.count);
  auto arrange = [&](Value x, ArrayRef<int64_t> shape) {
    x = c.select(isFound, x, 0);
    x = options->useRegularNMS ? c.padAxis(x, 0, 0, capacity * (places - 1), 0)
                               : c.padAxis(x, 1, 0, places - used, 0);
    return c.reshape(x, shape);
  };
  auto arrangeRows = [&](Value x) {
    return arrange(c.reshape(x, {capacity, used, 1}), {1, kDynamic});
  };
  corners = c.reshape(c.take(corners, 0, boxes), {capacity, 1, 4});
  return {arrange(c.tile(corners, {1, used, 1}), {1, kDynamic, 4}),
          arrangeRows(c.cast(labels, c.f32)), arrangeRows(scores),
          c.cast(picks.count, c.f32)};
}

void populateDetection(PatternList &list) {
  list.addEach<tfl::NonMaxSuppressionV4Op, tfl::NonMaxSuppressionV5Op>(
      convertSuppression, kDynamicShapes);
  list.addCustom(tfl::kDetection, convertDetection);
}

} // namespace mlir::tosa_opt
