//===- PatternList.h - Plain functions as patterns --------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNLIST_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNLIST_H

#include "Conversion/TFLToTosa/Converter.h"
#include "tosa-opt/Conversion/TFLToTosa.h"

#include "llvm/Support/TypeName.h"

namespace mlir::tosa_opt {

class OperatorStates;

/// The reason why each op was refused. MLIR keeps none in a release build.
using Refusals = DenseMap<Operation *, std::string>;

/// What a pattern copes with beyond static, real tensors that have elements.
/// An op with anything else is refused before its pattern runs.
enum Accepts : unsigned {
  kStaticShapes = 0,
  kDynamicShapes = 1,
  kComplexElements = 2,
  kEmptyOperands = 4,
  /// Types are left to the pattern, which is called for any.
  kAnyTypes = 8,
};

class PatternList {
public:
  using Function = std::function<Results(Operation *, Converter &)>;

  PatternList(const TypeConverter &types, RewritePatternSet &patterns,
              RescaleRounding rounding, Refusals *refusals = nullptr)
      : types(types), patterns(patterns), rounding(rounding),
        refusals(refusals) {}

  const TypeConverter &types;
  /// For the rare pattern that is no plain function.
  RewritePatternSet &patterns;
  /// The variables of recurrent ops, if there is a module to hold them.
  const OperatorStates *states = nullptr;

  /// Adds a pattern for OpT, labelled `TFL` and the op's C++ name.
  template <typename OpT>
  void add(Results (*function)(OpT, Converter &),
           unsigned accepts = kStaticShapes) {
    add(OpT::getOperationName(), getLabel(llvm::getTypeName<OpT>()), accepts,
        [function](Operation *op, Converter &c) {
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
                 Results (*function)(tfl::CustomOp, Converter &),
                 unsigned accepts = kStaticShapes);
  /// Adds a pattern for an op that need not be registered.
  void add(StringRef opName, StringRef label, unsigned accepts,
           Function function, StringRef customCode = {});

private:
  static std::string getLabel(StringRef className);

  RescaleRounding rounding;
  Refusals *refusals;
};

// One for each family of operators, in the file of that name.
void populateActivations(PatternList &list);
void populateArithmetic(PatternList &list);
void populateArrangements(PatternList &list);
void populateBitcasts(PatternList &list);
void populateCasts(PatternList &list);
void populateComparisons(PatternList &list);
void populateConstants(PatternList &list);
void populateControlFlow(PatternList &list);
void populateConvolutions(PatternList &list);
void populateDetection(PatternList &list);
void populateDivisions(PatternList &list);
void populateGathers(PatternList &list);
void populateLayout(PatternList &list);
void populateLookups(PatternList &list);
void populateLSTMs(PatternList &list);
void populateMath(PatternList &list);
void populateMatMuls(PatternList &list);
void populateNormalizations(PatternList &list);
void populateOrdering(PatternList &list);
void populatePools(PatternList &list);
void populateReductions(PatternList &list);
void populateResizes(PatternList &list);
void populateRNNs(PatternList &list);
void populateScans(PatternList &list);
void populateScatters(PatternList &list);
void populateSignals(PatternList &list);
void populateSlices(PatternList &list);
void populateStableHLO(PatternList &list);

void populateAllFamilies(PatternList &list);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNLIST_H
