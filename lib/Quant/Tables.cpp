//===- Tables.cpp - Functions of quantized values, tabulated --------------===//

#include "tosa-opt/Quant/Tables.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt {

Table8 tabulateSteps(const Quantization &input, const Quantization &output,
                     llvm::function_ref<double(int32_t)> function) {
  Table8 table;
  for (int i = 0; i < 256; ++i)
    table[i] = output.fromSteps(function(i - 128 - input.zeroPoint));
  return table;
}

Table8 tabulate8(const Quantization &input, const Quantization &output,
                 RealFunction function) {
  float inverse = 1 / output.scale;
  return tabulateSteps(input, output, [&](int32_t steps) {
    return std::round(function(input.scale * steps) * inverse);
  });
}

Table16 tabulate16(const Quantization &input, const Quantization &output,
                   RealFunction function) {
  float first = input.dequantize(INT16_MIN);
  float last = input.dequantize(INT16_MAX);
  float step = (last - first) / 512;
  float inverse =
      65536 / (output.dequantize(INT16_MAX) - output.dequantize(INT16_MIN));

  Table16 table;
  for (int i = 0; i < 512; ++i) {
    float sample = std::round(function(first + i * step) * inverse);
    float next = function(first + (i + 1) * step) * inverse;
    float middle = std::round(function(first + i * step + step / 2) * inverse);
    float bias = std::round((std::round((next + sample) / 2) - middle) / 2);
    table[i] = output.fromSteps(std::isfinite(bias) ? sample - bias : sample);
  }
  table[512] = output.fromSteps(std::round(function(last) * inverse));

  // TOSA, like LiteRT, keeps the slope between two entries in an int16.
  for (int i = 1; i <= 512; ++i)
    table[i] = std::clamp<int32_t>(table[i], table[i - 1] + INT16_MIN,
                                   table[i - 1] + INT16_MAX);
  return table;
}

} // namespace mlir::tosa_opt
