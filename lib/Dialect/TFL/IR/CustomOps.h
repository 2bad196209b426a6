//===- CustomOps.h - The custom operators that we know ----------*- C++ -*-===//
//
// Each reader fails through `query` if the op's options or its numbers of
// operands and results are not those of the operator.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_CUSTOMOPS_H
#define TOSA_OPT_DIALECT_TFL_IR_CUSTOMOPS_H

#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt::tfl {

inline constexpr StringLiteral kDetection = "TFLite_Detection_PostProcess";
// MediaPipe's.
inline constexpr StringLiteral kTransposeBias = "Convolution2DTransposeBias";
inline constexpr StringLiteral kPoolWithArgmax = "MaxPoolingWithArgmax2D";
inline constexpr StringLiteral kUnpool = "MaxUnpooling2D";

/// The options of kDetection, which maps box encodings, class scores and
/// anchors to boxes, classes, scores and their number.
struct DetectionOptions {
  int64_t maxDetections;
  int64_t maxClassesPerDetection;
  int64_t detectionsPerClass;
  int64_t numClasses;
  bool useRegularNMS;
  float scoreThreshold;
  float iouThreshold;
  float yScale;
  float xScale;
  float hScale;
  float wScale;
};
std::optional<DetectionOptions> readDetectionOptions(CustomOp op,
                                                     ShapeQuery &query);

/// The windows of a MediaPipe op along the height and the width. Those of
/// kTransposeBias have the size of its OHWI filter.
std::optional<SmallVector<Window>> readMediaPipeWindows(CustomOp op,
                                                        ShapeQuery &query);

/// The fused activation of kPoolWithArgmax, if it is a known one.
std::optional<Activation> readPoolActivation(CustomOp op);

/// The shape rule of all these. It sets nothing for any other operator.
void inferCustomShapes(CustomOp op, ShapeQuery &query);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_CUSTOMOPS_H
