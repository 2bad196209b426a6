//===- ConstantTensor.cpp - Weights behind the ops that widen them --------===//

#include "CodeGen/Kernels/ConstantTensor.h"

#include "CodeGen/Kernels/Step.h"
#include "Support/MappedFiles.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

using Match = std::optional<ConstantTensor>;

/// The most ops between a constant and a tensor that is taken for one.
static constexpr int kMaxOps = 12;

FieldReader::~FieldReader() {
  releasePages(bytes.getType().getContext(), bytes.getBytes());
}

static Match match(Value tensor, int opsLeft);

static Match select(Match whole, const Access &positions) {
  auto move = [&](Fields &fields) {
    std::optional<Access> access = fields.access.at(positions);
    fields.access = access.value_or(Access());
    return access.has_value();
  };
  if (whole && move(whole->stored) && (!whole->zero || move(*whole->zero)) &&
      (!whole->scale || move(*whole->scale)))
    return whole;
  return std::nullopt;
}

static const Step::Input *findInput(const Step &step, Value scalar) {
  const Step::Input *input =
      llvm::find_if(step.inputs, [&](const Step::Input &each) {
        return each.argument == scalar && isa<ShapedType>(each.value.getType());
      });
  return input == step.inputs.end() ? nullptr : input;
}

/// The tensor of the values that `scalar` has in the body of `step`.
static Match matchOperand(const Step &step, Value scalar, int opsLeft) {
  if (const Step::Input *input = findInput(step, scalar))
    return select(match(input->value, opsLeft), input->access);
  FloatAttr number;
  if (!matchPattern(scalar, m_Constant(&number)))
    return std::nullopt;
  auto data = DenseElementsAttr::get(RankedTensorType::get(1, number.getType()),
                                     number);
  return ConstantTensor{{data, number.getType().getIntOrFloatBitWidth(),
                         Access(countElements(step.op->getResult(0)), 0)}};
}

static bool isPlain(const Match &tensor) {
  return tensor && !tensor->zero && !tensor->scale;
}

/// The input of a shift to the right that leaves `bits` bits: each byte of a
/// constant once for each field, with that field at the top.
static Match matchFields(Value raised, unsigned bits) {
  using namespace matchers;
  std::optional<Step> step = getStep(raised.getDefiningOp());
  if (!step || !step->body)
    return std::nullopt;
  // TOSA's shift gives 0 for an amount past the width.
  Value result = step->body->getTerminator()->getOperand(0), byte, amount;
  auto guard = result.getDefiningOp<arith::SelectOp>();
  auto compare =
      guard ? guard.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  if (!compare || compare.getPredicate() != arith::CmpIPredicate::ult ||
      getConstantIntValue(compare.getRhs()) != 8 ||
      !matchPattern(guard.getTrueValue(),
                    m_Op<arith::ShLIOp>(m_Any(&byte), m_Any(&amount))) ||
      amount != compare.getLhs())
    return std::nullopt;

  const Step::Input *bytes = findInput(*step, byte),
                    *amounts = findInput(*step, amount);
  ElementsAttr data = bytes ? getConstantData(bytes->value) : nullptr;
  ElementsAttr shifts = amounts ? getConstantData(amounts->value) : nullptr;
  int64_t perByte = 8 / bits, count = countElements(raised);
  auto reads = [&](const Step::Input *input, ArrayRef<int64_t> wanted) {
    return input->access == Access({count / perByte, perByte}, wanted);
  };
  if (!data || !shifts || shifts.size() != perByte ||
      data.size() * perByte != count || !reads(bytes, {1, 0}) ||
      !reads(amounts, {0, 1}))
    return std::nullopt;
  for (auto [i, shift] : llvm::enumerate(readInts(shifts)))
    if (shift + (i + 1) * bits != 8)
      return std::nullopt;
  return ConstantTensor{{data, bits, Access::inOrder(count)}};
}

static Match matchStep(const Step &step, int opsLeft) {
  if (step.onlyMoves())
    return select(match(step.inputs.front().value, opsLeft),
                  step.inputs.front().access);
  Operation *op = step.body->getTerminator()->getOperand(0).getDefiningOp();
  if (isa_and_nonnull<arith::ShRSIOp>(op) &&
      op->getResult(0).getType().isInteger(8)) {
    const Step::Input *input = findInput(step, op->getOperand(0));
    int64_t bits = 8 - getConstantIntValue(op->getOperand(1)).value_or(0);
    return input && (bits == 2 || bits == 4)
               ? select(matchFields(input->value, bits), input->access)
               : std::nullopt;
  }
  if (!isa_and_nonnull<arith::SIToFPOp, arith::SubFOp, arith::MulFOp>(op) ||
      !op->getResult(0).getType().isF32())
    return std::nullopt;
  Match x = matchOperand(step, op->getOperand(0), opsLeft);
  if (isa<arith::SIToFPOp>(op)) {
    if (!x || x->stored.bits > 16 || op->getOperand(0).getType().isInteger(1))
      return std::nullopt;
    x->isWidened = true;
    return x;
  }
  bool isZero = isa<arith::SubFOp>(op);
  if (!x || !x->isWidened || x->scale || (isZero && x->zero))
    return std::nullopt;
  Match other = matchOperand(step, op->getOperand(1), opsLeft);
  if (!isPlain(other))
    return std::nullopt;
  (isZero ? x->zero : x->scale) = other->stored;
  return x;
}

/// No step reads f16, so its cast is matched apart.
static Match matchHalves(linalg::GenericOp op, int opsLeft) {
  if (!op || op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      !getElementTypeOrSelf(op->getOperand(0)).isF16() ||
      !getElementTypeOrSelf(op->getResult(0)).isF32() ||
      !llvm::all_of(op.getIndexingMapsArray(),
                    [](AffineMap map) { return map.isIdentity(); }) ||
      !matchPattern(
          op.getBody()->getTerminator()->getOperand(0),
          m_Op<arith::ExtFOp>(matchers::m_Val(op.getBody()->getArgument(0)))))
    return std::nullopt;
  Match halves = match(op->getOperand(0), opsLeft);
  if (halves)
    halves->isWidened = true;
  return halves;
}

static Match match(Value tensor, int opsLeft) {
  tensor = skipReshapes(tensor);
  if (ElementsAttr data = getConstantData(tensor))
    return ConstantTensor{
        {data,
         static_cast<unsigned>(8 * getElementBytes(data.getElementType())),
         Access::inOrder(data.size())}};
  if (opsLeft == 0)
    return std::nullopt;
  if (std::optional<Step> step = getStep(tensor.getDefiningOp()))
    return matchStep(*step, opsLeft - 1);
  return matchHalves(tensor.getDefiningOp<linalg::GenericOp>(), opsLeft - 1);
}

Match ConstantTensor::match(Value tensor) {
  return codegen::match(tensor, kMaxOps);
}

Match ConstantTensor::match(Value tensor, const Access &positions) {
  return select(match(tensor), positions);
}

namespace {
/// The numbers of `Fields`, in their order.
struct Stream {
  explicit Stream(const Fields &fields)
      : reader(fields), cursor(fields.access) {}
  float nextFloat() { return reader.getFloat(cursor.next()); }

  FieldReader reader;
  Access::Cursor cursor;
};
} // namespace

ElementsAttr ConstantTensor::evaluate(ShapedType type) const {
  Stream numbers(stored);
  if (!isWidened)
    return makeIntConstant(type, [&](int64_t) {
      return numbers.reader.getInt(numbers.cursor.next());
    });
  std::optional<Stream> zeros(zero), scales(scale);
  return makeFloatConstant(type, [&](int64_t) {
    float x = numbers.nextFloat();
    x = zeros ? x - zeros->nextFloat() : x;
    return scales ? x * scales->nextFloat() : x;
  });
}

} // namespace mlir::tosa_opt::codegen
