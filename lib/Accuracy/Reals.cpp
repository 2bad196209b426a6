//===- Reals.cpp - The numbers that a tensor stands for -------------------===//

#include "Accuracy/Reals.h"

#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Runner/Npy.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::tosa_opt::accuracy {

bool holdsReals(Type type) {
  Type element = getElementTypeOrSelf(type);
  return isa<TensorType>(type) &&
         (element.isIntOrFloat() ||
          isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
              element));
}

template <typename T>
static ArrayRef<T> viewAs(const Array &array) {
  ArrayRef<char> bytes = array.getBytes();
  return {reinterpret_cast<const T *>(bytes.data()), bytes.size() / sizeof(T)};
}

ArrayRef<float> getFloats(const Array &array) { return viewAs<float>(array); }

MutableArrayRef<float> getFloats(Array &array) {
  MutableArrayRef<char> bytes = array.getBytes();
  return {reinterpret_cast<float *>(bytes.data()),
          bytes.size() / sizeof(float)};
}

/// Calls `visit` on each run of `values` that has one scale and zero point.
static void forEachScale(
    MutableArrayRef<double> values, ArrayRef<int64_t> shape, Type element,
    function_ref<void(MutableArrayRef<double>, double scale, double zeroPoint)>
        visit) {
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element))
    return visit(values, uniform.getScale(),
                 static_cast<double>(uniform.getZeroPoint()));
  auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(element);
  if (!perAxis)
    return;
  size_t length = computeSuffixProduct(shape)[perAxis.getQuantizedDimension()];
  for (size_t run = 0; run * length < values.size(); ++run) {
    size_t channel = run % perAxis.getScales().size();
    visit(values.slice(run * length, length), perAxis.getScales()[channel],
          static_cast<double>(perAxis.getZeroPoints()[channel]));
  }
}

/// Calls `visit` with a zero of the C++ type of `element`, if that is one of
/// the common ones. Array's own accessors take far longer.
template <typename Visit>
static bool withNativeType(Type element, Visit visit) {
  if (element.isF32())
    visit(float{});
  else if (element.isSignlessInteger(8))
    visit(int8_t{});
  else if (element.isUnsignedInteger(8))
    visit(uint8_t{});
  else if (element.isSignlessInteger(16))
    visit(int16_t{});
  else
    return false;
  return true;
}

std::vector<double> toReals(const Array &array, Type type) {
  std::vector<double> values;
  auto read = [&](auto zero) {
    ArrayRef stored = viewAs<decltype(zero)>(array);
    values.assign(stored.begin(), stored.end());
  };
  if (!withNativeType(array.getScalarType(), read))
    for (int64_t i = 0, count = array.getNumScalars(); i < count; ++i)
      values.push_back(array.getNumber(i));
  forEachScale(values, array.getType().getShape(), getElementTypeOrSelf(type),
               [](MutableArrayRef<double> run, double scale, double zeroPoint) {
                 for (double &x : run)
                   x = scale * (x - zeroPoint);
               });
  return values;
}

llvm::Expected<Array> convertReals(const Array &array, Type from, Type to) {
  Type element = getElementTypeOrSelf(to), stored = getNumberType(to);
  if (getElementTypeOrSelf(from) == element)
    return array;
  std::vector<double> values = toReals(array, from);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element)) {
    auto min = static_cast<double>(quantized.getStorageTypeMin());
    auto max = static_cast<double>(quantized.getStorageTypeMax());
    forEachScale(
        values, array.getType().getShape(), element,
        [&](MutableArrayRef<double> run, double scale, double zeroPoint) {
          for (double &x : run)
            x = std::isnan(x)
                    ? zeroPoint
                    : std::clamp(std::round(x / scale) + zeroPoint, min, max);
        });
  }
  llvm::Expected<Array> result =
      Array::create(array.getType().clone(getNpyElementType(stored)));
  if (!result)
    return result;
  auto write = [&](auto zero) {
    using T = decltype(zero);
    llvm::transform(values, reinterpret_cast<T *>(result->getBytes().data()),
                    [](double x) { return static_cast<T>(x); });
  };
  if (withNativeType(result->getScalarType(), write))
    return result;
  for (auto [i, x] : llvm::enumerate(values))
    isa<FloatType>(stored)
        ? result->setFloat(static_cast<int64_t>(i), x)
        : result->setInt(static_cast<int64_t>(i), std::llround(x));
  return result;
}

bool isSaturated(double expected, double actual) {
  constexpr double kLeastMask = 5e3;
  return std::abs(expected) >= kLeastMask && expected * actual > 0 &&
         std::abs(actual) < std::abs(expected) / 4;
}

void Difference::add(ArrayRef<double> expectedValues,
                     ArrayRef<double> actualValues, bool skipsSaturated) {
  // Masks that agree would hide all other error.
  constexpr double kMask = 1e9;
  size_t count = std::max(expectedValues.size(), actualValues.size());
  elements += static_cast<int64_t>(count);
  for (size_t i = 0; i < count; ++i) {
    // A size may depend on the data.
    double x = i < expectedValues.size() ? expectedValues[i] : 0;
    double y = i < actualValues.size() ? actualValues[i] : 0;
    if (std::isnan(x) || (x == y && std::abs(x) >= kMask)) {
      differing += std::isnan(x) != std::isnan(y);
    } else if (skipsSaturated && isSaturated(x, y)) {
      ++saturated;
    } else if (!std::isfinite(x - y)) {
      ++differing;
      error = largest = INFINITY;
    } else {
      differing += x != y;
      largest = std::max(largest, std::abs(x - y));
      error += (x - y) * (x - y);
      expected += x * x;
      actual += y * y;
      product += x * y;
    }
  }
}

double Difference::getRelative(const Difference &base) const {
  return error == 0 ? 0 : std::min(std::sqrt(error / base.expected), 1e9);
}

double Difference::getCosine() const {
  if (error == 0)
    return 1;
  return product == 0 || std::isinf(error)
             ? 0
             : product / std::sqrt(expected * actual);
}

} // namespace mlir::tosa_opt::accuracy
