//===- Rules.cpp - What each TF operator becomes --------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace mlir::tosa_opt::tf {

static const std::map<StringRef, const Rule *> &getRules() {
  static const auto rules = [] {
    std::map<StringRef, const Rule *> byName;
    for (ArrayRef<Rule> family :
         {getElementwiseRules(), getFakeQuantRules(), getIndexingRules(),
          getLayoutRules(), getProductRules(), getProgramRules(),
          getReductionRules(), getTensorListRules(), getWindowRules()})
      for (const Rule &rule : family)
        for (StringRef name : llvm::split(rule.names, ' '))
          byName[name] = &rule;
    return byName;
  }();
  return rules;
}

const Rule *findRule(StringRef name) {
  auto found = getRules().find(name);
  return found == getRules().end() ? nullptr : found->second;
}

void printSupportTable(raw_ostream &os) {
  os << "| operator | notes |\n|---|---|\n";
  for (auto [name, rule] : getRules())
    os << "| `" << name << "` | " << rule->note << " |\n";
}

DataFormat::DataFormat(RuleContext &b, int64_t rank)
    : b(b), order(listAxes(rank)) {
  StringRef format = b.getString("data_format", "NHWC");
  if (format == "NCHW" || format == "NCDHW") {
    if (rank > 2)
      std::rotate(order.begin() + 1, order.begin() + 2, order.end());
    return;
  }
  b.require(format == "NHWC" || format == "NDHWC",
            "has the unsupported data_format '" + format + "'");
}

Value DataFormat::fromChannelsLast(Value value) const {
  return b.transpose(value, invertPermutationVector(order));
}

Dims DataFormat::toChannelsLast(ArrayRef<int64_t> values, int64_t width) const {
  Dims result;
  for (int64_t dimension : order)
    llvm::append_range(result, values.slice(dimension * width, width));
  return result;
}

Value DataFormat::alignChannels(Value vector) const {
  if (isChannelsLast())
    return vector;
  Dims shape = b.getShape(vector, 1, "vector of channels");
  shape.resize(order.size() - 1, 1);
  return b.reshape(vector, shape);
}

} // namespace mlir::tosa_opt::tf
