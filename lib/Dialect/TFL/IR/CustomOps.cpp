//===- CustomOps.cpp - The custom operators that we know ------------------===//

#include "Dialect/TFL/IR/CustomOps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <flatbuffers/flexbuffers.h>

namespace mlir::tosa_opt::tfl {

static bool requireArity(CustomOp op, ShapeQuery &query, unsigned operands,
                         unsigned results) {
  return query.require(
      op->getNumOperands() == operands && op->getNumResults() == results &&
          llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>),
      "needs " + Twine(operands) + " operands and " + Twine(results) +
          " results as " + op.getCustomCode());
}

std::optional<DetectionOptions> readDetectionOptions(CustomOp op,
                                                     ShapeQuery &query) {
  // The copy is aligned.
  std::vector<uint8_t> bytes =
      llvm::arrayRefFromStringRef(op.getCustomOption().getValue()).vec();
  std::vector<uint8_t> visited;
  if (!requireArity(op, query, 3, 4) ||
      !query.require(
          flexbuffers::VerifyBuffer(bytes.data(), bytes.size(), &visited) &&
              flexbuffers::GetRoot(bytes).IsMap(),
          "has options that are not a FlexBuffer map"))
    return std::nullopt;
  flexbuffers::Map map = flexbuffers::GetRoot(bytes).AsMap();
  flexbuffers::Reference perClass = map["detections_per_class"];
  DetectionOptions options = {map["max_detections"].AsInt32(),
                              map["max_classes_per_detection"].AsInt32(),
                              perClass.IsNull() ? 100 : perClass.AsInt32(),
                              map["num_classes"].AsInt32(),
                              map["use_regular_nms"].AsBool(),
                              map["nms_score_threshold"].AsFloat(),
                              map["nms_iou_threshold"].AsFloat(),
                              map["y_scale"].AsFloat(),
                              map["x_scale"].AsFloat(),
                              map["h_scale"].AsFloat(),
                              map["w_scale"].AsFloat()};
  if (!query.require(
          std::min({options.maxDetections, options.maxClassesPerDetection,
                    options.useRegularNMS ? options.detectionsPerClass : 1,
                    options.numClasses}) > 0,
          "needs positive numbers of detections and classes"))
    return std::nullopt;
  return options;
}

std::optional<SmallVector<Window>> readMediaPipeWindows(CustomOp op,
                                                        ShapeQuery &query) {
  bool isConvolution = op.getCustomCode() == kTransposeBias;
  bool isPool = op.getCustomCode() == kPoolWithArgmax;
  // A C struct of ints: padding, strides and a pool's size, each width first.
  StringRef bytes = op.getCustomOption().getValue();
  auto field = [&](unsigned index) -> int64_t {
    return static_cast<int32_t>(
        llvm::support::endian::read32le(bytes.data() + 4 * index));
  };
  if (!requireArity(op, query,
                    isConvolution ? 3
                    : isPool      ? 1
                                  : 2,
                    isPool ? 2 : 1) ||
      !query.require(bytes.size() >= (isConvolution ? 12 : 20),
                     "has too few bytes of options") ||
      !query.require(field(0) == 1 || field(0) == 2, "has an unknown padding"))
    return std::nullopt;
  Padding padding = field(0) == 1 ? Padding::SAME : Padding::VALID;
  Dims filter = isConvolution ? query.getShape(op.getOperand(1), 4, "filter")
                              : Dims{1, field(4), field(3), 1};
  SmallVector<Window> windows = {{filter[1], field(2), 1, padding},
                                 {filter[2], field(1), 1, padding}};
  for (const Window &window : windows)
    if (!query.require(window.kernel > 0 && window.stride > 0,
                       "needs a known, positive window size and stride"))
      return std::nullopt;
  return windows;
}

std::optional<Activation> readPoolActivation(CustomOp op) {
  // It follows the five ints that describe the windows.
  StringRef bytes = op.getCustomOption().getValue().substr(20);
  if (bytes.size() < 4)
    return Activation::NONE;
  return symbolizeActivation(llvm::support::endian::read32le(bytes.data()));
}

static void inferDetection(CustomOp op, ShapeQuery &query) {
  std::optional<DetectionOptions> options = readDetectionOptions(op, query);
  if (!options)
    return;
  int64_t count = options->maxDetections * options->maxClassesPerDetection;
  query.setResult({1, count, 4}, 0);
  query.setResult({1, count}, 1);
  query.setResult({1, count}, 2);
  query.setResult({1}, 3);
}

/// The size that a MediaPipe op makes of a dimension of its input.
static int64_t getResultSize(StringRef code, const Window &window, int64_t size,
                             ShapeQuery &query) {
  if (code == kPoolWithArgmax)
    return window.getOutputSize(size);
  if (code == kUnpool || size == kUnknown)
    return query.multiply(size, window.kernel);
  int64_t last = window.kernel;
  if (window.padding == Padding::SAME)
    last = std::min(last, (size - 1) % window.stride + 1);
  return query.add(query.multiply(size - 1, window.stride), last);
}

static void inferMediaPipe(CustomOp op, ShapeQuery &query) {
  std::optional<SmallVector<Window>> windows = readMediaPipeWindows(op, query);
  if (!windows)
    return;
  Dims shape = query.getShape(op.getOperand(0), 4, "input");
  if (op.getCustomCode() == kUnpool)
    shape = query.unify(shape, query.getShape(op.getOperand(1)), "their shape");
  if (op.getCustomCode() == kTransposeBias) {
    Dims filter = query.getShape(op.getOperand(1), 4, "filter");
    query.unify(shape[3], filter[3], "the input channels");
    shape[3] = query.unify(query.product(query.getShape(op.getOperand(2))),
                           filter[0], "the length of the bias");
  }
  for (auto [window, size] : llvm::zip(*windows, llvm::drop_begin(shape)))
    size = getResultSize(op.getCustomCode(), window, size, query);
  for (unsigned i = 0; i < op->getNumResults(); ++i)
    query.setResult(shape, i);
}

void inferCustomShapes(CustomOp op, ShapeQuery &query) {
  if (op.getCustomCode() == kDetection)
    inferDetection(op, query);
  else if (llvm::is_contained({kTransposeBias, kPoolWithArgmax, kUnpool},
                              op.getCustomCode()))
    inferMediaPipe(op, query);
}

} // namespace mlir::tosa_opt::tfl
