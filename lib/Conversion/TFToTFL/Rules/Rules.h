//===- Rules.h - What each TF operator becomes ------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULES_H
#define TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULES_H

#include "Conversion/TFToTFL/Rules/RuleContext.h"
#include "tosa-opt/Support/Refusal.h"

namespace mlir::tosa_opt::tf {

/// Marks a TF op that is to stay, for as long as `translate` runs. The mark is
/// on the op because loops are copied.
inline constexpr StringLiteral kKeepAttrName = "tosa_opt.keep";

/// How to translate the operators in `names`, which spaces separate. The op has
/// a result, and its operands and results are tensors.
struct Rule {
  StringRef names;
  /// The number of operands, or if negative the least number.
  int operands;
  /// Null for an operator that is resolved before the rules run.
  Results (*translate)(RuleContext &);
  /// What the support table says of its limits.
  StringRef note = "";
};

/// The rule for an operator with a tfl op of the same operands and meaning.
template <typename OpT>
Results becomes(RuleContext &b) {
  return b.make<OpT>(b.getOperands(), {}, b.getResultElement());
}

/// The rule for an op whose operands after the first are sizes or axes, which
/// LiteRT wants as i32.
template <typename OpT>
Results withSizes(RuleContext &b) {
  SmallVector<Value> operands = {b.getOperand(0)};
  for (Value sizes : b.getOperands().drop_front())
    operands.push_back(b.cast(sizes, b.getI32()));
  return b.make<OpT>(operands);
}

ArrayRef<Rule> getElementwiseRules();
ArrayRef<Rule> getFakeQuantRules();
ArrayRef<Rule> getIndexingRules();
ArrayRef<Rule> getLayoutRules();
ArrayRef<Rule> getProductRules();
ArrayRef<Rule> getProgramRules();
ArrayRef<Rule> getReductionRules();
ArrayRef<Rule> getTensorListRules();
ArrayRef<Rule> getWindowRules();

/// The rule for `tf.<name>`, or null.
const Rule *findRule(StringRef name);

/// Builds and checks what the op's rule replaces it by, or fails in `b`.
FailureOr<Results> applyRule(RuleContext &b);

/// The TF ops in `root` that no rule accepts. The reason is empty where the
/// refusal of another op may explain it.
SmallVector<Refusal> explainRefusals(Operation *root);

/// Writes the table of supported operators as Markdown.
void printSupportTable(raw_ostream &os);

/// Whether `op` is one of the FakeQuantWithMinMax operators.
bool isFakeQuant(Operation *op);

/// `tensor` with the slices at `indices` replaced by `updates`. Where an index
/// repeats, the last update wins.
Value overwrite(RuleContext &b, Value tensor, Value indices, Value updates);

/// If the list that `op` reads or writes was reserved without the shape of its
/// items, and `op` shows that shape, makes the list's tensor. Returns whether
/// it did.
bool allocatePendingList(Operation *op);

/// Converts the op's `data_format` to channels last and back.
class DataFormat {
public:
  /// `rank` is that of the op's image operand.
  DataFormat(RuleContext &b, int64_t rank);

  bool isChannelsLast() const { return llvm::is_sorted(order); }
  Value toChannelsLast(Value value) const { return b.transpose(value, order); }
  Value fromChannelsLast(Value value) const;
  /// Reorders one entry for each dimension, of `width` values each.
  Dims toChannelsLast(ArrayRef<int64_t> values, int64_t width = 1) const;
  /// Reshapes a vector of one value for each channel so that it broadcasts.
  Value alignChannels(Value vector) const;

private:
  RuleContext &b;
  Dims order;
};

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULES_H
