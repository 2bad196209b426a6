//===- Tables.h - Functions of quantized values, tabulated ------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_TABLES_H
#define TOSA_OPT_QUANT_TABLES_H

#include "tosa-opt/Quant/Quantization.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>

namespace mlir::tosa_opt {

/// Entry `i` is the result for the int8 `i - 128`.
using Table8 = std::array<int8_t, 256>;
/// The same for 32-bit results.
using WideTable = std::array<int32_t, 256>;
/// Entry `i` is the result for `128 * i - 32768`. An int16 falls between two
/// entries, so the last is one past the largest int16.
using Table16 = std::array<int16_t, 513>;

using RealFunction = llvm::function_ref<float(float)>;

/// Tabulates a function from steps of `input` to steps of `output`, where a
/// step is a stored integer less the zero point.
Table8 tabulateSteps(const Quantization &input, const Quantization &output,
                     llvm::function_ref<double(int32_t)> function);

Table8 tabulate8(const Quantization &input, const Quantization &output,
                 RealFunction function);

/// Each entry is moved by half of the error that interpolation would make in
/// the middle of its interval.
Table16 tabulate16(const Quantization &input, const Quantization &output,
                   RealFunction function);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_TABLES_H
