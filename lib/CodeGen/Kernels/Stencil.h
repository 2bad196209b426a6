//===- Stencil.h - Many inputs to each output -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_STENCIL_H
#define TOSA_OPT_CODEGEN_KERNELS_STENCIL_H

#include "CodeGen/Kernels/CPU.h"
#include "CodeGen/Kernels/ConstantTensor.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::tosa_opt::codegen {

/// One spatial axis of a sliding window. Output `o` and tap `t` read the input
/// at `o * stride + t * dilation + shift`.
struct Axis {
  int64_t outputs = 1;
  int64_t taps = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t shift = 0;
  /// The extent of the input in memory.
  int64_t size = 1;
  /// Inputs outside `[begin, end)` are padding, which adds nothing.
  int64_t begin = 0;
  int64_t end = 1;

  int64_t getInput(int64_t output, int64_t tap) const {
    return output * stride + tap * dilation + shift;
  }
  /// The inputs that `count` neighbouring outputs span, without padding.
  int64_t getSpan(int64_t count) const {
    return std::min(getInput(count - 1, taps - 1) - shift + 1, end - begin);
  }
  /// The first output that reads nothing before `begin`.
  int64_t getInteriorBegin() const;
  /// The first output that reads something from `end` on.
  int64_t getInteriorEnd() const;
  bool isPadded() const {
    return getInteriorBegin() > 0 || getInteriorEnd() < outputs;
  }
};

/// The fewest pixels in a task. With fewer, loading a contraction's weights
/// into the cache would take most of its time.
inline constexpr int64_t kPixelsPerTask = 96;

/// Large weights are laid out in panels of so many vectors, so that kernels
/// with different tiles can share them.
inline constexpr int64_t kSharedStrips = 2;

/// How inputs and weights are multiplied. The value is the products in a lane.
enum class Product {
  /// One product for each lane, in the accumulator's type.
  Wide = 1,
  /// Two products of i16 for each i32 lane.
  Pairs = 2,
  /// Four products of bytes for each i32 lane.
  Quads = 4,
  /// The products of two whole vectors of i16, or of bytes, for one i32.
  Eights = 8,
  Sixteens = 16
};

/// The fastest exact product of bytes that `target` has.
Product getByteProduct(const CPU &target);

/// A convolution, matrix product, pooling or reduction, seen as a window that
/// slides over (batch, y, x, channels) and gives (batch, y, x, filters).
struct Stencil {
  enum Kind {
    /// Every channel reaches every filter. Weights are (y, x, channel, filter).
    Contraction,
    /// Each channel stays by itself. Weights, if any, are (y, x, channel).
    Window,
    /// All channels of a pixel are combined into one value.
    Row,
    /// A contraction of few pixels, with each filter's weights together in
    /// memory.
    Dots
  };

  Kind kind = Contraction;
  /// The placeholder op that matchStencil has made. Its operands are the input
  /// and any weights.
  Operation *op = nullptr;
  int64_t batch = 1;
  /// Only a 3-D convolution has `z`. Its outputs are part of the batch.
  Axis z, y, x;
  int64_t channels = 1;
  int64_t filters = 1;
  /// Whether each item of the batch has its own weights.
  bool hasBatchedWeights = false;

  /// The value that the accumulator starts with.
  TypedAttr initial;
  vector::CombiningKind combiner = vector::CombiningKind::ADD;
  Product product = Product::Wide;
  /// Where float filters are too few to fill a vector, each gets this many
  /// lanes, for partial sums over neighbouring channels.
  int64_t partials = 1;
  /// Whether the kernel itself makes pairs of i16 from the bytes that a task
  /// reads, which keeps the arena small.
  bool widensInput = false;
  bool isInputUnsigned = false;
  /// Whether the products take inputs with their zero point still in them. The
  /// sums then start with a correction.
  bool keepsInputZero = false;
  int64_t inputZero = 0;
  int64_t weightZero = 0;

  /// A contraction's weights, if it packs them at compile time.
  std::optional<ConstantTensor> constant;
  /// The bits of a weight once it is packed.
  unsigned packedBits = 0;
  /// The products for each lane that one step does in a row.
  int64_t substeps = 1;
  /// Whether the quads of a step add up in i16, which narrow weights allow.
  bool sumsInHalves = false;
  /// Neighbouring channels form so many blocks, each with its own scales.
  int64_t blocks = 1;
  /// Whether the products are integers, and each block's sum is scaled.
  bool scalesSums = false;
  /// Whether the weights are in panels of kSharedStrips, whatever the tile.
  bool hasSharedPanels = false;
  /// For `Dots`, the weights' place in their tensor.
  Access weightOrder;

  Value getInput() const { return op->getOperand(0); }
  /// Null for a pooling or a reduction.
  Value getWeights() const {
    return op->getNumOperands() > 1 ? op->getOperand(1) : Value();
  }
  Type getAccumulatorType() const { return initial.getType(); }
  Type getProductType() const {
    return scalesSums ? IntegerType::get(initial.getContext(), 32)
                      : getAccumulatorType();
  }
  SmallVector<int64_t> getShape() const {
    return {batch, y.outputs, x.outputs, filters};
  }
  bool multipliesWholeVectors() const { return product > Product::Quads; }
  /// The channels that one product takes in, and one step.
  int64_t getProductWidth() const { return int64_t(product) * partials; }
  int64_t getGroup() const { return getProductWidth() * substeps; }
  /// The channels of neighbouring taps that are next to each other in memory.
  int64_t getRunLength() const {
    return x.dilation == 1 ? x.taps * channels : channels;
  }
  /// The inputs that each output takes in.
  int64_t getDepth() const {
    return z.taps * y.taps * x.taps * (kind == Window ? 1 : channels);
  }
};

/// If a kernel can compute `op`, replaces it by a placeholder op, which must
/// later become a call of that kernel. The placeholder reads the tensor before
/// any padding that the kernel can skip. If the kernel needs its input in
/// another type, an elementwise op converts it, and can be fused into the
/// producer.
std::optional<Stencil> matchStencil(Operation *op, const CPU &target);

/// The same for the sum over a batch of integer products, each with its own
/// constant weights and scales: a layer that is quantized in blocks.
std::optional<Stencil> matchSumOfBlocks(Operation *op, const CPU &target);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_STENCIL_H
