//===- PatternList.h - Plain functions as patterns --------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_PATTERNLIST_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_PATTERNLIST_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "tosa-opt/Conversion/TFLToTosa.h"

#include "llvm/Support/TypeName.h"

namespace mlir::tosa_opt {

/// What a pattern copes with beyond static, real tensors that have elements.
/// An op with anything else is refused before its pattern runs.
enum Accepts : unsigned {
  kStaticShapes = 0,
  kDynamicShapes = 1,
  kComplexElements = 2,
  kEmptyOperands = 4,
  /// Types are left to the pattern, which is called for any.
  kAnyTypes = 8,
  /// Dynamic shapes, in the version of TOSA that computes them.
  kComputedShapes = 16,
};

class PatternList {
public:
  using Function = std::function<Results(Operation *, PatternContext &)>;

  PatternList(const TypeConverter &types, RewritePatternSet &patterns,
              TFLToTosaPatternOptions options)
      : types(types), patterns(patterns), options(std::move(options)) {}

  const TypeConverter &types;
  /// For the rare pattern that is no plain function.
  RewritePatternSet &patterns;
  const TFLToTosaPatternOptions options;

  /// Adds a pattern for OpT, labelled `TFL` and the op's C++ name.
  template <typename OpT>
  void add(Results (*function)(OpT, PatternContext &),
           unsigned accepts = kStaticShapes) {
    add(OpT::getOperationName(), getLabel(llvm::getTypeName<OpT>()), accepts,
        [function](Operation *op, PatternContext &c) {
          return function(cast<OpT>(op), c);
        });
  }
  /// Adds one function for several ops.
  template <typename... OpTs>
  void addEach(const Function &function, unsigned accepts = kStaticShapes) {
    (add(OpTs::getOperationName(), getLabel(llvm::getTypeName<OpTs>()), accepts,
         function),
     ...);
  }
  /// Adds a pattern for the `tfl.custom` ops that have this code.
  void addCustom(StringRef code,
                 Results (*function)(tfl::CustomOp, PatternContext &),
                 unsigned accepts = kStaticShapes);
  /// Adds a pattern for an op that need not be registered.
  void add(StringRef opName, StringRef label, unsigned accepts,
           Function function, StringRef customCode = {});

private:
  static std::string getLabel(StringRef className);
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_PATTERNLIST_H
