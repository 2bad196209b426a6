//===- Formula.cpp - What a kernel computes for each element --------------===//

#include "CodeGen/Kernels/Formula.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

bool isVectorElement(Type type) {
  return type.isF32() || type.isF64() || type.isIndex() ||
         (type.isSignlessInteger() &&
          llvm::is_contained({1u, 8u, 16u, 32u, 64u},
                             type.getIntOrFloatBitWidth()));
}

bool isKernelTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && !tensor.getEncoding() && tensor.hasStaticShape() &&
         tensor.getNumElements() > 0 && !tensor.getElementType().isIndex() &&
         isVectorElement(tensor.getElementType());
}

Value skipReshapes(Value tensor) {
  while (isa_and_nonnull<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
             tensor.getDefiningOp()) &&
         isKernelTensor(tensor.getDefiningOp()->getOperand(0).getType()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

ElementsAttr getConstantData(Value tensor) {
  ElementsAttr data;
  if (matchPattern(skipReshapes(tensor), m_Constant(&data)) && isReadable(data))
    return data;
  return {};
}

TypedAttr getUniformConstant(Value tensor) {
  tensor = skipReshapes(tensor);
  if (DenseElementsAttr data;
      matchPattern(tensor, m_Constant(&data)) && data.isSplat())
    return cast<TypedAttr>(data.getSplatValue<Attribute>());
  auto fill = tensor.getDefiningOp<linalg::FillOp>();
  if (TypedAttr value;
      fill && matchPattern(fill.value(), m_Constant(&value)) &&
      value.getType() == cast<ShapedType>(tensor.getType()).getElementType())
    return value;
  return {};
}

Formula Formula::forward(const Operand &operand, int64_t size,
                         const Access &output) {
  Formula formula;
  formula.size = size;
  formula.output = output;
  Location loc = operand.value.getLoc();
  Value element =
      formula.addOperand(operand, getElementTypeOrSelf(operand.value), loc);
  OpBuilder b(loc.getContext());
  b.setInsertionPointToEnd(formula.body.get());
  linalg::YieldOp::create(b, loc, element);
  return formula;
}

Value Formula::addOperand(Operand operand, Type type, Location loc) {
  operands.push_back(std::move(operand));
  return body->addArgument(type, loc);
}

const Formula::Operand *Formula::getOperand(Value value) const {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument ? &operands[argument.getArgNumber()] : nullptr;
}

bool Formula::fits(ArrayRef<int64_t> shape) const {
  return output.getStrides(shape) &&
         llvm::all_of(operands, [&](const Operand &operand) {
           return !operand.isAccessed() || operand.access.getStrides(shape);
         });
}

SmallVector<int64_t> Formula::getShape() const {
  LoopNest nest(size);
  nest.refine(output);
  for (const Operand &operand : operands)
    nest.refine(operand.access);
  return nest.getShape();
}

int64_t Formula::getCost() const {
  int64_t cost = 0;
  for (Operation &op : *body) {
    if (isa<tosa::ApplyScaleOp, tensor::ExtractOp>(op))
      cost += 8;
    else if (isa<math::MathDialect>(op.getDialect()))
      cost += 16;
    else if (!isa<arith::ConstantOp>(op))
      ++cost;
  }
  return cost;
}

void Formula::prune() {
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(*body))))
    if (op.use_empty())
      op.erase();
  for (int64_t i = operands.size() - 1; i >= 0; --i) {
    if (!body->getArgument(i).use_empty())
      continue;
    body->eraseArgument(i);
    operands.erase(operands.begin() + i);
  }
}

static ConstantIntRanges getRange(unsigned width, int64_t low, int64_t high) {
  return ConstantIntRanges::fromSigned(APInt(width, low, /*isSigned=*/true),
                                       APInt(width, high, /*isSigned=*/true));
}

ConstantIntRanges IntegerRanges::infer(Value value) {
  // Parameters of channels are worth a scan, and whole images are not.
  constexpr int64_t kMaxScan = 1 << 16;
  unsigned width = ConstantIntRanges::getStorageBitwidth(value.getType());
  ConstantIntRanges range = ConstantIntRanges::maxRange(width);
  if (const Formula::Operand *operand = formula.getOperand(value)) {
    if (APInt number; operand->kind == Formula::Operand::Scalar &&
                      matchPattern(operand->value, m_ConstantInt(&number)))
      return ConstantIntRanges::constant(number);
    if (operand->kind != Formula::Operand::Element || width == 1)
      return range;
    ElementsAttr data = getConstantData(operand->value);
    if (!data || data.getNumElements() > kMaxScan)
      return range;
    SmallVector<int64_t> values = readInts(data);
    return getRange(width, *llvm::min_element(values),
                    *llvm::max_element(values));
  }

  Operation *op = value.getDefiningOp();
  if (!llvm::all_of(op->getOperandTypes(),
                    llvm::IsaPred<IntegerType, IndexType>))
    return range;
  auto inputs = llvm::map_to_vector(op->getOperands(),
                                    [&](Value input) { return lookup(input); });
  if (isa<tosa::ApplyScaleOp>(op) && width == 32) {
    auto magnitude = [&](unsigned i) {
      return std::max(-inputs[i].smin().signedRoundToDouble(),
                      inputs[i].smax().signedRoundToDouble());
    };
    int shift = inputs[2].smin().getSExtValue();
    double bound = std::ldexp(magnitude(0) * magnitude(1), -shift) + 2;
    if (shift > 0 && inputs[2].smax().slt(63) && bound < llvm::maxIntN(32))
      return getRange(width, -int64_t(bound), int64_t(bound));
  } else if (auto inferrable = dyn_cast<InferIntRangeInterface>(op)) {
    inferrable.inferResultRanges(
        inputs, [&](Value result, const ConstantIntRanges &inferred) {
          if (result == value)
            range = inferred;
        });
  }
  return range;
}

ConstantIntRanges IntegerRanges::lookup(Value value) {
  if (std::optional<ConstantIntRanges> range = known.lookup(value))
    return *range;
  ConstantIntRanges range = infer(value);
  known[value] = range;
  return range;
}

std::pair<int64_t, int64_t> IntegerRanges::get(Value value) {
  ConstantIntRanges range = lookup(value);
  return {range.smin().getSExtValue(), range.smax().getSExtValue()};
}

} // namespace mlir::tosa_opt::codegen
