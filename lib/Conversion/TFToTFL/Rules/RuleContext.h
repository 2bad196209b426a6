//===- RuleContext.h - What a rule works with -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULECONTEXT_H
#define TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULECONTEXT_H

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/IR/TFLBuilder.h"

namespace mlir::tosa_opt::tf {

using tfl::Dims;
using tfl::kUnknown;
using tfl::Option;
using tfl::Results;

/// The constants that the results of the tfl op `op` equal, made in front of
/// it, or else those results.
Results foldToConstants(Operation *op);

/// Reads one TF op, and builds what replaces it. Each op is folded as it is
/// made. Results that a rule leaves out or null must have no uses.
class RuleContext : public tfl::TFLBuilder {
public:
  RuleContext(RewriterBase &rewriter, Operation *op)
      : TFLBuilder(rewriter, op, getDerivedLocation(op)) {}

  /// Checks `results` against the op's result types, and refines them by these.
  LogicalResult check(Results &results);
  /// Replaces the op by the checked `results`, whose types its users then see.
  void commit(const Results &results);

  /// Fails for a reason that the refusal of an earlier op may explain.
  Results failForOperand(const Twine &reason);
  bool blamesOperand() const { return operandIsToBlame; }

  // The op.

  Value getOperand(unsigned index) const { return op->getOperand(index); }
  ValueRange getOperands() const { return op->getOperands(); }
  /// The element type that the op declares for a result.
  Type getResultElement(unsigned index = 0) const;

  // Its attributes, with TensorFlow's defaults. One of another type is a
  // failure. Integers fit in 32 bits.

  /// Null if the attribute is absent. `kind` is AttrT in words.
  template <typename AttrT>
  AttrT getAttr(StringRef name, StringRef kind) {
    Attribute attr = op->getAttr(name);
    require(!attr || isa<AttrT>(attr),
            "needs " + kind + " for its attribute '" + name + "'");
    return dyn_cast_if_present<AttrT>(attr);
  }
  int64_t getInt(StringRef name, int64_t absent);
  bool getBool(StringRef name, bool absent = false);
  float getFloat(StringRef name, float absent);
  StringRef getString(StringRef name, StringRef absent = "");
  Dims getInts(StringRef name, ArrayRef<int64_t> absent = {});

  // Values.

  /// The shape of `value`, whose rank must be known.
  Dims getShape(Value value);
  /// The shape of `value`, which must have this rank. The result always has.
  Dims getShape(Value value, int64_t rank, StringRef what);
  int64_t getRank(Value value) { return getShape(value).size(); }
  /// The elements of `value`, which must be a small integer constant.
  Dims getConstantInts(Value value, StringRef what);
  /// The same, for exactly `count` elements. The result always has as many.
  Dims getConstantInts(Value value, int64_t count, StringRef what);
  bool requireFloat(Value value);

  /// Makes an elementwise TF op for which there is no tfl op.
  Value makeElementwiseTF(StringRef name, ValueRange operands,
                          ArrayRef<NamedAttribute> attributes = {});

private:
  Results fold(Operation *made) override { return foldToConstants(made); }
  int64_t readInt(Attribute attr, StringRef name);

  bool operandIsToBlame = false;
};

/// 0, 1, ..., `rank` - 1.
inline Dims listAxes(int64_t rank) {
  return llvm::to_vector<6>(llvm::seq(rank));
}

template <typename Range>
bool areAll(const Range &values, int value) {
  return llvm::all_of(values, [&](auto x) { return x == value; });
}

/// The product of `sizes`, which is kUnknown if any of them is.
int64_t multiplySizes(ArrayRef<int64_t> sizes);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULECONTEXT_H
