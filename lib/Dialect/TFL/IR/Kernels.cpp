//===- Kernels.cpp - Questions about an op's kernel -----------------------===//

#include "Dialect/TFL/IR/Kernels.h"

#include "Dialect/TFL/IR/ShapeQuery.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace mlir::tosa_opt::tfl::kernels {

std::string getTypeWord(Value value) {
  Type type = getElementTypeOrSelf(value);
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return (quantized.isSigned() ? "qi" : "qu") +
           std::to_string(quantized.getStorageTypeIntegralWidth());
  if (auto complex = dyn_cast<ComplexType>(type))
    return complex.getElementType().isF32() ? "c64" : "c128";
  if (isa<OpaqueType>(type))
    return tf::TFTypeDialect::getTypeName(type).str();
  if (type.isInteger(1))
    return "bool";
  if (type.isUnsignedInteger())
    return "u" + std::to_string(type.getIntOrFloatBitWidth());
  std::string word;
  llvm::raw_string_ostream(word) << type;
  return word;
}

int getTypeVersion(StringRef types, StringRef word) {
  for (StringRef entry : llvm::split(types, ' ')) {
    auto [type, number] = entry.split('=');
    int version = 1;
    if (type == "*" || type == word || type == word.ltrim('q'))
      return llvm::to_integer(number, version) ? version : 1;
  }
  return 0;
}

int64_t getRank(Value value) { return getDims(value).size(); }

int64_t getBroadcastRank(Operation *op) {
  return llvm::all_equal(llvm::map_range(op->getOperandTypes(), getRankedShape))
             ? 0
             : getRank(op->getResult(0));
}

bool isInteger(Value value, unsigned width) {
  return getElementTypeOrSelf(value).isSignlessInteger(width);
}

bool isInt16(Value value) { return getTypeWord(value) == "qi16"; }

bool isPerChannel(Value value) {
  return isa<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(value));
}

bool isHybrid(Operation *op, unsigned weights) {
  return getElementTypeOrSelf(op->getOperand(0)).isF32() &&
         isa<quant::QuantizedType>(
             getElementTypeOrSelf(op->getOperand(weights)));
}

bool hasInt4Filter(Operation *op) {
  return getTypeWord(op->getOperand(1)) == "qi4";
}

bool declaresBiasType(Operation *op) {
  return isInt16(op->getResult(0)) && op->getAttr("quantized_bias_type");
}

bool isGrouped(Conv2DOp op) {
  Dims input = getDims(op.getInput()), filter = getDims(op.getFilter());
  return !input.empty() && !filter.empty() && input.back() != kUnknown &&
         input.back() != filter.back();
}

bool isAmplified(MulOp op) {
  auto getScale = [](Value value) {
    auto type =
        dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
    return type ? type.getScale() : NAN;
  };
  return getScale(op.getLhs()) * getScale(op.getRhs()) >= getScale(op);
}

} // namespace mlir::tosa_opt::tfl::kernels
