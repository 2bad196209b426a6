//===- KernelBuilder.cpp - Loops and vectors, briefly ---------------------===//

#include "CodeGen/Kernels/KernelBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

Index operator+(Index lhs, const Index &rhs) {
  lhs.constant += rhs.constant;
  llvm::append_range(lhs.terms, rhs.terms);
  return lhs;
}

Index operator*(Index lhs, int64_t factor) {
  if (factor == 0)
    return 0;
  lhs.constant *= factor;
  for (auto &term : lhs.terms)
    term.second *= factor;
  return lhs;
}

int64_t countLanes(Value vector) {
  return cast<VectorType>(vector.getType()).getNumElements();
}

Value KernelBuilder::constant(Type type, TypedAttr value) {
  if (auto vector = dyn_cast<VectorType>(type))
    value = DenseElementsAttr::get(vector, Attribute(value));
  Value &result = constants[value];
  if (!result) {
    InsertionGuard guard(*this);
    setInsertionPointToStart(entry);
    result = make<arith::ConstantOp>(value);
  }
  return result;
}

Value KernelBuilder::number(Type type, int64_t value) {
  return constant(type, getIntegerAttr(getElementTypeOrSelf(type), value));
}

Value KernelBuilder::index(const Index &value) {
  Value sum;
  for (auto [term, factor] : value.terms) {
    if (factor != 1)
      term = make<arith::MulIOp>(term, index(factor));
    sum = sum ? make<arith::AddIOp>(sum, term) : term;
  }
  if (sum && value.constant == 0)
    return sum;
  Value addend = number(getIndexType(), value.constant);
  return sum ? make<arith::AddIOp>(sum, addend) : addend;
}

Index KernelBuilder::fix(const Index &value) {
  if (value.isConstant())
    return value;
  return Index(index(value - value.constant)) + value.constant;
}

Index KernelBuilder::min(const Index &lhs, const Index &rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return std::min(lhs.constant, rhs.constant);
  return Index(make<arith::MinSIOp>(index(lhs), index(rhs)));
}

Index KernelBuilder::max(const Index &lhs, const Index &rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return std::max(lhs.constant, rhs.constant);
  return Index(make<arith::MaxSIOp>(index(lhs), index(rhs)));
}

Index KernelBuilder::divide(const Index &value, int64_t divisor) {
  if (value.isConstant())
    return value.constant / divisor;
  if (divisor == 1)
    return value;
  return Index(make<arith::DivUIOp>(index(value), index(divisor)));
}

SmallVector<Index> KernelBuilder::split(Index position,
                                        ArrayRef<int64_t> shape) {
  SmallVector<Index> coordinates(shape.size());
  for (int64_t i = shape.size() - 1; i >= 0; --i) {
    if (shape[i] == 1)
      continue;
    bool isOutermost = ShapedType::getNumElements(shape.take_front(i)) == 1;
    Index rest = isOutermost ? Index() : divide(position, shape[i]);
    coordinates[i] = fix(position - rest * shape[i]);
    position = rest;
  }
  return coordinates;
}

Values KernelBuilder::loop(const Index &begin, const Index &end,
                           ValueRange initial,
                           function_ref<Values(Index, Values)> body) {
  if (begin.terms == end.terms && end.constant <= begin.constant + 1)
    return end.constant <= begin.constant ? Values(initial)
                                          : body(begin, initial);
  auto op =
      scf::ForOp::create(*this, index(begin), index(end), index(1), initial,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToEnd(op.getBody());
  scf::YieldOp::create(*this, body(Index(op.getInductionVar()),
                                   ValueRange(op.getRegionIterArgs())));
  return ValueRange(op.getResults());
}

void KernelBuilder::loop(const Index &begin, const Index &end,
                         function_ref<void(Index)> body) {
  loop(begin, end, {}, [&](Index i, Values none) {
    body(std::move(i));
    return none;
  });
}

void KernelBuilder::ifEqual(const Index &lhs, const Index &rhs,
                            function_ref<void()> body) {
  if (lhs.isConstant() && rhs.isConstant()) {
    if (lhs.constant == rhs.constant)
      body();
    return;
  }
  Value equal =
      make<arith::CmpIOp>(arith::CmpIPredicate::eq, index(lhs), index(rhs));
  auto op = scf::IfOp::create(*this, equal, /*withElseRegion=*/false);
  InsertionGuard guard(*this);
  setInsertionPoint(op.thenYield());
  body();
}

Value KernelBuilder::flatten(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  if (type.getRank() == 1)
    return buffer;
  int64_t count = type.getNumElements();
  return make<memref::ReinterpretCastOp>(
      MemRefType::get(count, type.getElementType()), buffer, /*offset=*/0,
      ArrayRef(count), ArrayRef<int64_t>(1));
}

Value KernelBuilder::scratch(int64_t count, Type element) {
  InsertionGuard guard(*this);
  setInsertionPointToStart(entry);
  return make<memref::AllocaOp>(MemRefType::get(count, element),
                                getI64IntegerAttr(target.getAlignment()));
}

/// A buffer gives an i1 a byte, but a vector in memory would give it a bit. The
/// cast vanishes in LLVM, whose pointers have no type.
Value KernelBuilder::viewBitsAsBytes(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  if (!type.getElementType().isInteger(1))
    return buffer;
  return UnrealizedConversionCastOp::create(
             *this, Type(type.clone(getI8Type())), buffer)
      .getResult(0);
}

Value KernelBuilder::loadScalar(Value buffer, const Index &offset) {
  return make<memref::LoadOp>(buffer, index(offset));
}

Value KernelBuilder::load(Value buffer, const Index &offset, int64_t lanes) {
  Value view = viewBitsAsBytes(buffer);
  Value vector = make<vector::LoadOp>(
      VectorType::get(lanes, getElementTypeOrSelf(view)), view, index(offset));
  return convert(vector, getElementTypeOrSelf(buffer));
}

Value KernelBuilder::gather(Value buffer, const Index &offset, Value indices) {
  int64_t lanes = countLanes(indices);
  Index base = fix(offset);
  Values elements;
  for (int64_t i = 0; i < lanes; ++i)
    elements.push_back(loadScalar(
        buffer, base + Index(createOrFold<vector::ExtractOp>(indices, i))));
  return make<vector::FromElementsOp>(
      VectorType::get(lanes, getElementTypeOrSelf(buffer)), elements);
}

void KernelBuilder::store(Value vector, Value buffer, const Index &offset,
                          int64_t stride) {
  buffer = viewBitsAsBytes(buffer);
  vector = convert(vector, getElementTypeOrSelf(buffer), /*isUnsigned=*/true);
  if (stride == 1) {
    vector::StoreOp::create(*this, vector, buffer, index(offset));
    return;
  }
  for (int64_t i = 0; i < countLanes(vector); ++i)
    memref::StoreOp::create(*this, make<vector::ExtractOp>(vector, i), buffer,
                            index(offset + i * stride));
}

Value KernelBuilder::splat(Value value, int64_t lanes) {
  if (isa<VectorType>(value.getType()))
    return value;
  auto type = VectorType::get(lanes, value.getType());
  if (auto scalar = value.getDefiningOp<arith::ConstantOp>())
    return constant(type, scalar.getValue());
  return make<vector::BroadcastOp>(type, value);
}

Value KernelBuilder::join(ValueRange parts) {
  Values lanes = llvm::map_to_vector(parts, [&](Value part) {
    return createOrFold<vector::ExtractOp>(part, 0);
  });
  return make<vector::FromElementsOp>(
      VectorType::get(lanes.size(), lanes.front().getType()), lanes);
}

Value KernelBuilder::iota(int64_t lanes, int64_t step) {
  auto values = llvm::map_to_vector(llvm::seq(lanes),
                                    [&](int64_t i) { return i * step; });
  return make<arith::ConstantOp>(DenseElementsAttr::get(
      VectorType::get(lanes, getIndexType()), ArrayRef(values)));
}

Value KernelBuilder::shuffle(Value first, Value second, int64_t lanes,
                             function_ref<int64_t(int64_t)> source) {
  return createOrFold<vector::ShuffleOp>(
      first, second, llvm::map_to_vector(llvm::seq(lanes), source));
}

Value KernelBuilder::resize(Value vector, int64_t lanes) {
  int64_t old = countLanes(vector);
  if (old == lanes)
    return vector;
  return shuffle(vector, vector, lanes,
                 [&](int64_t i) { return i < old ? i : -1; });
}

Value KernelBuilder::bitcast(Value vector, Type element) {
  auto type = cast<VectorType>(vector.getType());
  if (type.getElementType() == element)
    return vector;
  int64_t bits = type.getNumElements() * type.getElementTypeBitWidth();
  return make<vector::BitCastOp>(
      VectorType::get(bits / element.getIntOrFloatBitWidth(), element), vector);
}

Value KernelBuilder::convert(Value value, Type element, bool isUnsigned) {
  Type from = getElementTypeOrSelf(value), type = element;
  if (from == element)
    return value;
  if (auto vector = dyn_cast<VectorType>(value.getType()))
    type = vector.clone(element);
  if (from.isIndex() || element.isIndex())
    return make<arith::IndexCastOp>(type, value);
  if (from.getIntOrFloatBitWidth() > element.getIntOrFloatBitWidth())
    return make<arith::TruncIOp>(type, value);
  return isUnsigned ? make<arith::ExtUIOp>(type, value)
                    : make<arith::ExtSIOp>(type, value);
}

Value KernelBuilder::toFloat(Value vector) {
  auto type = VectorType::get(countLanes(vector), getF32Type());
  if (getElementTypeOrSelf(vector).isInteger())
    return make<arith::SIToFPOp>(type, vector);
  return vector.getType() == type ? vector : make<arith::ExtFOp>(type, vector);
}

Value KernelBuilder::intrinsic(const Twine &name, Type result,
                               ValueRange operands) {
  return LLVM::CallIntrinsicOp::create(*this, result, getStringAttr(name),
                                       operands)
      .getResult(0);
}

} // namespace mlir::tosa_opt::codegen
