//===- Profile.cpp - Where a call's time goes -----------------------------===//

#include "Runner/Profile.h"

#include "CodeGen/Kernels/Peak.h"
#include "CodeGen/Passes.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"

#include <chrono>

namespace mlir::tosa_opt {

/// The products of f32 or of bytes that one core does in a second at best.
static llvm::Expected<double> measurePeak(const Program &like, bool isFloat) {
  constexpr int kTrials = 50;
  OpBuilder b(like.module->getContext());
  auto type = RankedTensorType::get(
      codegen::kPeakElements, isFloat ? Type(b.getF32Type()) : b.getI32Type());
  OwningOpRef<ModuleOp> module = ModuleOp::create(b.getUnknownLoc());
  b.setInsertionPointToEnd(module->getBody());
  auto function = func::FuncOp::create(
      b, b.getUnknownLoc(), Program::kEntryName,
      b.getFunctionType(MemRefType::get(type.getShape(), type.getElementType()),
                        {}));
  int64_t products = codegen::buildPeakLoop(function, like.target);

  Program program;
  program.module = *module;
  program.target = like.target;
  program.outputTypes = {type};
  CompileOptions options;
  options.tune = false;
  if (llvm::Error error = lowerToLLVM(program, options))
    return error;
  auto executable = Executable::create(std::move(program), /*threads=*/1);
  if (!executable)
    return executable.takeError();
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < kTrials; ++i) {
    llvm::Expected<double> seconds = (*executable)->time({});
    if (!seconds)
      return seconds.takeError();
    least = std::min(least, *seconds);
  }
  return products / least;
}

/// The time and the number of the layers of each kind of operator, longest
/// first.
static auto sumByOperator(ArrayAttr layers, ArrayRef<double> times) {
  llvm::MapVector<StringRef, LayerTime> sums;
  for (auto [layer, seconds] :
       llvm::zip_equal(layers.getAsRange<DictionaryAttr>(), times)) {
    StringRef source = layer.getAs<StringAttr>("source").getValue();
    LayerTime &sum =
        sums[source.take_until([](char c) { return c == ',' || c == ' '; })];
    sum.seconds += seconds;
    ++sum.runs;
  }
  auto sorted = sums.takeVector();
  llvm::sort(sorted, [](const auto &lhs, const auto &rhs) {
    return lhs.second.seconds > rhs.second.seconds;
  });
  return sorted;
}

llvm::Error printProfile(Executable &executable, ArrayRef<Array> inputs,
                         unsigned calls, raw_ostream &os) {
  const Program &program = executable.getProgram();
  auto layers = program.module->getAttrOfType<ArrayAttr>(kLayersAttr);
  std::vector<double> times(layers.size() + 1,
                            std::numeric_limits<double>::infinity());
  for (unsigned call = 0; call < calls; ++call) {
    if (llvm::Error error = executable.call(inputs))
      return error;
    for (auto [least, last] : llvm::zip(times, executable.getLayerTimes()))
      least = std::min(least, last.seconds);
  }
  double floatPeak, bytePeak;
  if (llvm::Error error = measurePeak(program, true).moveInto(floatPeak))
    return error;
  if (llvm::Error error = measurePeak(program, false).moveInto(bytePeak))
    return error;

  double total = llvm::sum_of(times);
  os << "       us   share   GMAC/s    peak  kernel            source\n";
  auto printTime = [&](double seconds) -> raw_ostream & {
    return os << llvm::formatv("{0,9:F1} {1,7:P1}", seconds * 1e6,
                               seconds / total);
  };
  for (auto [layer, seconds, last] :
       llvm::zip(layers.getAsRange<DictionaryAttr>(), llvm::drop_begin(times),
                 executable.getLayerTimes().drop_front())) {
    auto floats = layer.getAs<IntegerAttr>(kFloatProductsAttr);
    auto products =
        floats ? floats : layer.getAs<IntegerAttr>(kIntegerProductsAttr);
    printTime(seconds);
    if (double rate = products && seconds > 0
                          ? products.getInt() * last.runs / seconds
                          : 0)
      os << llvm::formatv("{0,9:F1} {1,7:P1}", rate / 1e9,
                          rate / (floats ? floatPeak : bytePeak));
    else
      os.indent(17);
    os << llvm::formatv("  {0,-17} {1}\n",
                        layer.getAs<StringAttr>("kernel").getValue(),
                        layer.getAs<StringAttr>("source").getValue());
  }
  printTime(times.front()).indent(19) << "outside kernels\n";
  printTime(total).indent(19) << "total\n";

  os << "       us   share  kernels  operator\n";
  for (const auto &[name, sum] :
       sumByOperator(layers, ArrayRef(times).drop_front()))
    printTime(sum.seconds) << llvm::formatv("{0,9}  {1}\n", sum.runs, name);
  os << llvm::formatv("peak of one core: {0:F1} GMAC/s in f32, {1:F1} in int8\n"
                      "arena_bytes={2}\n",
                      floatPeak / 1e9, bytePeak / 1e9, program.arenaBytes);
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt
