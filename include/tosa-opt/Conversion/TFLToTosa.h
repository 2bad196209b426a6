//===- TFLToTosa.h - Legalize TFL to TOSA -----------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_H

#include "tosa-opt/Support/KernelSet.h"
#include "tosa-opt/Support/Refusal.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace mlir {
class RewritePatternSet;
class TypeConverter;
} // namespace mlir

namespace mlir::tosa_opt {

/// How a RESCALE rounds where LiteRT's kernel rounds twice.
enum class RescaleRounding {
  /// As LiteRT does. Needs TOSA's `doubleround` extension.
  Double,
  /// Once. A few results are then one step away from LiteRT's.
  Single,
};

/// How the TOSA holds the narrow weights of a float layer.
enum class WeightForm {
  /// As floats.
  Float,
  /// As narrow as the model has them, behind a cast and a scale.
  Stored,
};

/// How a layer with float activations and quantized weights multiplies.
enum class HybridForm {
  /// In float.
  Float,
  /// In integers, with its input quantized at run time.
  Integer,
};

enum class TosaVersion {
  V1_0,
  /// Keeps int64, and computes shapes at run time. The draft may change.
  V1_1Draft,
};

//===----------------------------------------------------------------------===//
// Passes
//===----------------------------------------------------------------------===//

/// Adds conversion patterns. It may be called on several threads at once.
using PopulatePatternsFn =
    std::function<void(const TypeConverter &, RewritePatternSet &)>;

struct LegalizeTFLOptions {
  RescaleRounding rounding = RescaleRounding::Double;
  /// Leaves the ops that cannot be converted, instead of failing on them.
  bool allowUnconverted = true;
  /// Labels of patterns, such as `TFLConv2D`: those not to use, and if there
  /// are any, the only ones to use.
  std::vector<std::string> disablePatterns;
  std::vector<std::string> enablePatterns;
  /// Patterns for custom operators, or with a benefit above 1, in place of
  /// ours. The ops that they create may be of any loaded dialect.
  PopulatePatternsFn extraPatterns;
  /// Is told of each operator that is left, whether or not that is an error.
  RefusalFn onRefusal = nullptr;
  KernelSet kernels = KernelSet::LiteRT12;
  /// Allows the spellings of docs/numerics.md that are a few steps off.
  bool approximate = false;
  WeightForm weights = WeightForm::Float;
  HybridForm hybrid = HybridForm::Float;
  TosaVersion version = TosaVersion::V1_0;
};

/// Creates `tosa-legalize-tfl`, which runs on a module or a function.
std::unique_ptr<Pass> createLegalizeTFLPass(LegalizeTFLOptions options = {});
void registerLegalizeTFLPass();

/// Creates `tosa-legalize-tfl-stateful-tensors`, which runs on a module. The
/// pass above does its work too when it is given a module.
std::unique_ptr<Pass> createLegalizeTFLStatefulTensorsPass();

//===----------------------------------------------------------------------===//
// A conversion of your own
//
// To add or replace patterns, `extraPatterns` is enough. A conversion that is
// built from the functions below gives valid TOSA only with all these steps:
//
//  1. Run `tfl-prepare` and `tosa-legalize-tfl-stateful-tensors` on the module.
//  2. Call recordSignatures, and make a RecurrentStates.
//  3. Apply a partial conversion, with our patterns and MLIR's for `func`.
//     Keep pattern rollback on and `buildMaterializations` off. Do not make
//     `tfl` illegal: `tfl.no_value` and states have no TOSA form, and stay
//     until their users are gone.
//  4. Call RecurrentStates::finish.
//  5. Run `tosa-clean-up`, which erases what is unused now, makes loops
//     self-contained, and keeps ranks and windows within TOSA's limits.
//  6. Run `tosa-tflite-verify-fully-converted`, if no `tfl` op may stay.
//
// examples/consumer/OwnConversion.cpp does this.
//===----------------------------------------------------------------------===//

/// Adds the conversion of tensor types to TOSA's: a quantized or unsigned
/// element becomes a signless integer with the same bytes, i64 becomes i32, i4
/// becomes i8, and complex adds a last dimension of 2. Other types stay.
void populateTFLToTosaTypeConversions(TypeConverter &converter);
/// The same for the patterns of this version. The draft keeps i64.
void populateTFLToTosaTypeConversions(TypeConverter &converter,
                                      TosaVersion version);

/// Keeps what `converter` will drop from the signatures under `root`, such as
/// scales and signs, as `tosa_opt.` attributes.
void recordSignatures(Operation *root, const TypeConverter &converter);

namespace internal {
class Variable;
} // namespace internal

/// The TOSA variables in which LSTMs and other recurrent ops keep their states.
class RecurrentStates {
public:
  /// Declares a variable for each state in the prepared `module`.
  explicit RecurrentStates(ModuleOp module);
  ~RecurrentStates();

  /// Removes the variables of the ops that were not converted. Reports an error
  /// if such an op shares its state with one that was.
  LogicalResult finish();

  /// For our patterns: the variable for an operand, or null.
  const internal::Variable *find(Value state) const;

private:
  struct Variables;
  std::unique_ptr<Variables> variables;
  ModuleOp module;
};

struct TFLToTosaPatternOptions {
  RescaleRounding rounding = RescaleRounding::Double;
  /// Without these, a recurrent op that has a state is refused.
  const RecurrentStates *states = nullptr;
  /// Is told why a pattern fails. Another pattern may still convert the op.
  RefusalFn onRefusal = nullptr;
  KernelSet kernels = KernelSet::LiteRT12;
  /// Allows the spellings of docs/numerics.md that are a few steps off.
  bool approximate = false;
  WeightForm weights = WeightForm::Float;
  HybridForm hybrid = HybridForm::Float;
  TosaVersion version = TosaVersion::V1_0;
};

/// Adds a pattern of benefit 1 for each `tfl` op that TOSA can express.
void populateTFLToTosaPatterns(const TypeConverter &converter,
                               RewritePatternSet &patterns,
                               const TFLToTosaPatternOptions &options);
void populateTFLToTosaPatterns(
    const TypeConverter &converter, RewritePatternSet &patterns,
    RescaleRounding rounding = RescaleRounding::Double);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_H
