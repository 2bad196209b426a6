//===- Lowerings.h - The patterns that go before upstream's -----*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_LOWERINGS_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_LOWERINGS_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::tosa_opt {

/// A set of lowerings, each a plain function from an op to its replacement.
///
/// A function reads signs and widths from the op, and values from the adaptor,
/// where they have their storage types. Its result may be more or less static
/// than the op's. Returning null, having built nothing, leaves the op to
/// upstream's pattern.
class Lowerings {
public:
  /// Upstream's patterns have benefits of up to 300.
  static constexpr unsigned kBenefit = 1000;

  Lowerings(const TypeConverter &converter, RewritePatternSet &patterns,
            bool runtimeChecks)
      : converter(converter), patterns(patterns), runtimeChecks(runtimeChecks) {
  }

  template <typename Op>
  using Function = Value (*)(LinalgBuilder &, Op, typename Op::Adaptor);

  template <typename Op>
  void add(Function<Op> lower) {
    addPattern<Pattern<Op>>(lower, runtimeChecks);
  }

  /// Adds a conversion pattern, for an op that has regions or no single result.
  template <typename T, typename... Args>
  void addPattern(Args... args) {
    patterns.add<T>(args..., converter, patterns.getContext(), kBenefit);
  }

private:
  template <typename Op>
  class Pattern : public OpConversionPattern<Op> {
  public:
    Pattern(Function<Op> lower, bool runtimeChecks,
            const TypeConverter &converter, MLIRContext *context,
            PatternBenefit benefit)
        : OpConversionPattern<Op>(converter, context, benefit), lower(lower),
          runtimeChecks(runtimeChecks) {}

    LogicalResult
    matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                    ConversionPatternRewriter &rewriter) const override {
      LinalgBuilder b(op.getLoc(), rewriter, runtimeChecks);
      Value result = lower(b, op, adaptor);
      if (!result)
        return failure();
      Type type = this->getTypeConverter()->convertType(op.getType());
      rewriter.replaceOp(op, b.castTo(result, type));
      return success();
    }

  private:
    Function<Op> lower;
    bool runtimeChecks;
  };

  const TypeConverter &converter;
  RewritePatternSet &patterns;
  bool runtimeChecks;
};

void populateContractionLowerings(Lowerings &lowerings);
void populateControlFlowLowerings(Lowerings &lowerings);
void populateDataLowerings(Lowerings &lowerings);
void populateElementwiseLowerings(Lowerings &lowerings);
void populateIndexingLowerings(Lowerings &lowerings);
void populateReductionLowerings(Lowerings &lowerings);
void populateResizeLowerings(Lowerings &lowerings);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_LOWERINGS_H
