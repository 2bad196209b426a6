//===- TFLToTosa.h - Legalize TFL to TOSA -----------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_H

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

/// Adds the conversion of tensor types to TOSA's: a quantized or unsigned
/// element becomes a signless integer with the same bytes, i64 becomes i32, i4
/// becomes i8, and complex adds a last dimension of 2. Other types stay.
void populateTFLToTosaTypeConversions(TypeConverter &converter);

/// Adds a pattern of benefit 1 for each `tfl` op that TOSA can express. They
/// need pattern rollback, and shapes that `tfl-prepare` has refined.
void populateTFLToTosaPatterns(
    const TypeConverter &converter, RewritePatternSet &patterns,
    RescaleRounding rounding = RescaleRounding::Double);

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
};

/// Creates `tosa-legalize-tfl`, which runs on a module or a function.
std::unique_ptr<Pass> createLegalizeTFLPass(LegalizeTFLOptions options = {});
void registerLegalizeTFLPass();

/// Creates `tosa-legalize-tfl-stateful-tensors`, which runs on a module. The
/// pass above does its work too when it is given a module.
std::unique_ptr<Pass> createLegalizeTFLStatefulTensorsPass();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_H
