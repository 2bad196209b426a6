//===- Staging.cpp - The form of a stencil's operands ---------------------===//

#include "CodeGen/Kernels/Staging.h"

#include "CodeGen/Kernels/Step.h"
#include "CodeGen/Kernels/Tiles.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

/// The tensor of `shape` that has `body` of the elements of `input` at `map`.
static Value buildMap(ImplicitLocOpBuilder &b, Value input, AffineMap map,
                      ArrayRef<int64_t> shape, Type type,
                      function_ref<Value(Value)> body) {
  Value init = tensor::EmptyOp::create(b, shape, type);
  return linalg::GenericOp::create(
             b, init.getType(), input, init,
             ArrayRef{map, b.getMultiDimIdentityMap(shape.size())},
             SmallVector<utils::IteratorType>(shape.size(),
                                              utils::IteratorType::parallel),
             [&](OpBuilder &, Location, ValueRange elements) {
               linalg::YieldOp::create(b, body(elements[0]));
             })
      .getResult(0);
}

/// `input + addend` in elements of `type`, with each element `repeats` times.
static Value restage(ImplicitLocOpBuilder &b, Value input, Type type,
                     int64_t addend, int64_t repeats = 1) {
  SmallVector<int64_t> shape(cast<ShapedType>(input.getType()).getShape());
  shape.push_back(repeats);
  AffineMap map =
      b.getMultiDimIdentityMap(shape.size()).dropResult(shape.size() - 1);
  return buildMap(b, input, map, shape, type, [&](Value element) {
    if (element.getType() != type)
      element = arith::ExtSIOp::create(b, type, element);
    if (addend != 0)
      element = arith::AddIOp::create(
          b, element, arith::ConstantIntOp::create(b, type, addend));
    return element;
  });
}

Product getByteProduct(const CPU &target) {
  if (target.hasMixedByteDot || target.hasSignedByteDot || target.hasScalarDot)
    return Product::Quads;
  return target.triple.isX86() ? Product::Pairs : Product::Wide;
}

static Product chooseProduct(const Match &match, const CPU &target) {
  if (!getElementTypeOrSelf(match.input).isInteger(8) ||
      !getElementTypeOrSelf(match.weights).isInteger(8) ||
      !match.getProductType().isInteger(32))
    return Product::Wide;
  auto takes = [&](int64_t group) {
    return match.scalesSums ? match.channels / match.blocks % group == 0
                            : match.getRunLength() >= group;
  };
  if (target.hasHelium && match.weightZero == 0 && takes(8)) {
    // Only i16 can be centred, so that padding need not be copied.
    bool skipsPadding = match.input.getDefiningOp<tensor::PadOp>() &&
                        match.inputZero != 0 && match.channels % 8 == 0;
    return takes(16) && !skipsPadding ? Product::Sixteens : Product::Eights;
  }
  if (getByteProduct(target) == Product::Quads && match.weightZero == 0 &&
      takes(4))
    return Product::Quads;
  return target.triple.isX86() && takes(2) ? Product::Pairs : Product::Wide;
}

/// The fewest blocks in which each filter has one scale and one zero, or 0.
static int64_t countBlocks(const Match &match) {
  int64_t depth = match.getDepth();
  for (int64_t blocks = 1; blocks <= (depth == match.channels ? depth : 1);
       ++blocks) {
    auto isEven = [&](const std::optional<Fields> &fields) {
      auto strides = fields ? fields->access.getStrides(
                                  {blocks, depth / blocks, match.filters})
                            : std::nullopt;
      return !fields || (strides && (*strides)[1] == 0);
    };
    if (depth % blocks == 0 && isEven(match.constant->zero) &&
        isEven(match.constant->scale))
      return blocks;
  }
  return 0;
}

/// Whether the kernel can pack the constant as it is stored, and widen it.
static bool canPack(const Match &match, const CPU &target) {
  const ConstantTensor &weights = *match.constant;
  if (match.kind != Stencil::Contraction || match.hasBatchedWeights ||
      !weights.stored.access.getStrides({match.getDepth(), match.filters}))
    return false;
  // Filters that fill half a vector are better off with partial sums.
  return !weights.isWidened ||
         (match.filters >= target.getLanes() && countBlocks(match) != 0 &&
          (!weights.stored.areFloats() || target.widensHalves));
}

/// Keeps the weights as narrow as an instruction can take them at little cost.
static void choosePacking(Match &match, const CPU &target) {
  // So many weights come from memory, and not from a cache.
  constexpr int64_t kLarge = 1 << 16;
  // The products of 32 bytes and weights of 4 bits add up within two i16.
  constexpr int64_t kChannelsInHalves = 32;
  unsigned bits = match.constant->stored.bits;
  int64_t length = match.channels / match.blocks;
  bool isLarge = match.getDepth() * match.filters >= kLarge;
  match.hasSharedPanels = isLarge && match.getDepth() == match.channels &&
                          match.filters >= kSharedStrips * target.getLanes();
  match.product = chooseProduct(match, target);
  match.sumsInHalves = match.product == Product::Pairs && bits < 8 &&
                       match.weightZero == 0 && target.vectorBits >= 256 &&
                       length % kChannelsInHalves == 0;
  match.packedBits = std::max(bits, 8u);
  if (match.sumsInHalves) {
    match.product = Product::Quads;
    match.substeps = kChannelsInHalves / match.getProductWidth();
    match.packedBits = bits;
  } else if (match.product == Product::Pairs) {
    match.packedBits = isLarge && match.weightZero == 0 ? 8 : 16;
  } else if (bits < 8 && length % (match.getProductWidth() * 8 / bits) == 0 &&
             (match.product == Product::Quads || match.constant->isWidened)) {
    match.substeps = 8 / bits;
    match.packedBits = bits;
  }
}

/// For a product of matrices that are both computed. Few rows read transposed
/// weights where they lie. Many are worth a copy of the weights in panels.
static void stageMatrix(ImplicitLocOpBuilder &b, Match &match,
                        const CPU &target) {
  constexpr int64_t kFewRows = 8, kMinPanels = 4;
  int64_t rows = match.x.outputs, depth = match.channels,
          width = kSharedStrips * getStripLanes(match, target);
  int64_t batch = match.hasBatchedWeights ? match.batch : 1;
  if (target.isSmall() || target.getLanes() == 1 || match.getDepth() != depth ||
      countElements(match.input) != match.batch * rows * depth ||
      match.batch != batch || match.y.outputs != 1 || match.x.stride != 1)
    return;
  View view = findView(match.weights);
  auto strides = view.access.getStrides({batch, depth, match.filters});
  if (!strides)
    return;
  if (rows <= kFewRows) {
    if ((*strides)[1] == 1 && match.getAccumulatorType().isF32() &&
        depth % target.getLanes() == 0 && match.filters >= 4) {
      match.kind = Stencil::Dots;
      match.weights = view.source;
      match.weightOrder = view.access;
    }
    return;
  }
  if (match.filters % width != 0 || match.filters < kMinPanels * width)
    return;
  AffineExpr item, panel, channel, filter;
  bindDims(b.getContext(), item, panel, channel, filter);
  AffineExpr offset = item * (*strides)[0] + channel * (*strides)[1] +
                      (panel * width + filter) * (*strides)[2] +
                      view.access.getOffset();
  auto all = llvm::to_vector_of<int64_t, 2>(
      llvm::seq(cast<ShapedType>(view.source.getType()).getRank()));
  if (all.empty())
    return;
  Value flat = b.createOrFold<tensor::CollapseShapeOp>(
      view.source, ArrayRef<ReassociationIndices>(all));
  match.weights = buildMap(b, flat, AffineMap::get(4, 0, offset),
                           {batch, match.filters / width, depth, width},
                           getElementTypeOrSelf(flat),
                           [](Value element) { return element; });
  match.hasSharedPanels = true;
}

void stageWeights(ImplicitLocOpBuilder &b, Match &match, const CPU &target) {
  if (!match.weights)
    return;
  if (!match.scalesSums)
    match.constant = ConstantTensor::match(match.weights);
  if (!match.constant)
    return match.kind == Stencil::Contraction ? stageMatrix(b, match, target)
                                              : void();
  if (!canPack(match, target) && !getConstantData(match.weights)) {
    ElementsAttr data =
        match.constant->evaluate(cast<ShapedType>(match.weights.getType()));
    match.weights = arith::ConstantOp::create(b, cast<TypedAttr>(data));
    match.constant = ConstantTensor::match(match.weights);
  }
  if (!canPack(match, target))
    return match.constant.reset();
  match.blocks = countBlocks(match);
  choosePacking(match, target);
}

int64_t choosePartials(const Match &match, const CPU &target) {
  // Fewer steps would not pay for adding up the partial sums.
  constexpr int64_t kMinSteps = 8;
  if (match.kind != Stencil::Contraction || !match.constant ||
      match.constant->isWidened || !match.getProductType().isF32())
    return 1;
  int64_t partials =
      target.getLanes() / llvm::bit_floor(uint64_t(match.filters));
  for (; partials > 1; partials /= 2)
    if (match.getDepth() >= kMinSteps * partials &&
        match.getRunLength() >= partials &&
        (match.channels % partials == 0 || !match.x.isPadded()))
      return partials;
  return 1;
}

void stageInput(ImplicitLocOpBuilder &b, Match &match, const CPU &target,
                bool isSoleReader) {
  Type element = getElementTypeOrSelf(match.input);
  match.keepsInputZero =
      target.isSmall()
          ? match.constant && match.getAccumulatorType().isInteger(32) &&
                element.isInteger(8) && match.weightZero == 0 &&
                !match.x.isPadded() && !match.y.isPadded()
          : match.product == Product::Quads;
  // Bytes whose zero is -128 need no subtraction once they are unsigned. The
  // change is free if the producer can make it.
  bool prefersUnsigned =
      match.kind == Stencil::Window && element.isInteger(8) &&
      match.inputZero == -128 && isSoleReader &&
      skipReshapes(match.input).getDefiningOp<linalg::GenericOp>();
  constexpr int64_t kMaxStackPairs = 16384;
  int64_t perTask =
      match.y.taps * match.x.getSpan(kPixelsPerTask) * match.channels;
  if (match.product == Product::Pairs && match.z.size == 1 && perTask > 0 &&
      perTask / 2 <= kMaxStackPairs) {
    match.widensInput = true;
  } else if (match.product == Product::Pairs) {
    match.input = restage(b, match.input, b.getI16Type(), -match.inputZero);
    match.inputZero = 0;
  } else if (prefersUnsigned ||
             (match.product == Product::Quads && target.triple.isX86())) {
    match.input = restage(b, match.input, element, -128);
    match.isInputUnsigned = true;
    match.inputZero += 128;
  }
  if (match.multiplier > 1) {
    match.input = restage(b, match.input, element, 0, match.multiplier);
    match.channels *= match.multiplier;
  }
}

} // namespace mlir::tosa_opt::codegen
