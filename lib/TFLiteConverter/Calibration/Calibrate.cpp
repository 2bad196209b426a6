//===- Calibrate.cpp - Measure the range of each tensor -------------------===//
//
// A copy of the model that returns every tensor goes through TOSA to our JIT.
//
//===----------------------------------------------------------------------===//

#include "TFLiteConverter/Calibrate.h"

#include "Dialect/TFL/IR/QuantForkDialect.h"
#include "Dialect/TFL/Quantize/Rules.h"
#include "Runner/Executable.h"
#include "Runner/Signature.h"
#include "Support/Boundary.h"
#include "Support/EntryFunction.h"
#include "TFLiteConverter/Samples.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/ModelAttributes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "mlir/IR/IRMapping.h"

#include <cmath>

namespace mlir::tosa_opt::converter {
namespace {

/// The least and greatest finite value. A mask may hold infinities on purpose.
struct Range {
  float min = INFINITY;
  float max = -INFINITY;

  void add(const Array &array) {
    ArrayRef<char> bytes = array.getBytes();
    for (float x : ArrayRef(reinterpret_cast<const float *>(bytes.data()),
                            bytes.size() / sizeof(float))) {
      if (std::isfinite(x)) {
        min = std::min(min, x);
        max = std::max(max, x);
      }
    }
  }
};

class Calibrator {
public:
  explicit Calibrator(func::FuncOp function);

  llvm::Error addFile(StringRef path);
  LogicalResult annotate();

private:
  llvm::Error compile(ArrayRef<Array> arrays);
  llvm::Error run(ArrayRef<Array> inputs);

  func::FuncOp function;
  SmallVector<SmallVector<StringRef>> inputNames;
  /// The results of ops that the copy returns.
  SmallVector<Value> observed;
  llvm::MapVector<Value, Range> ranges;
  OwningOpRef<ModuleOp> copy;
  Signature signature;
  std::unique_ptr<Executable> executable;
};

} // namespace

Calibrator::Calibrator(func::FuncOp function) : function(function) {
  for (unsigned i = 0, e = function.getNumArguments(); i < e; ++i) {
    SmallVector<StringRef> &names = inputNames.emplace_back();
    for (StringRef name : {boundary::getInputName(function, i),
                           tflite::attrs::getLastString(function.getArgAttr(
                               i, tflite::attrs::kIndexPath))})
      if (!name.empty())
        names.push_back(name);
  }
  DenseSet<Value> constant;
  for (Operation &op : function.front()) {
    if (isa<tfl::ConstOp, tfl::QConstOp, tfl::NoValueOp>(op) ||
        op.hasTrait<OpTrait::ConstantLike>() ||
        (isa<tfl::DequantizeOp>(op) && constant.contains(op.getOperand(0)))) {
      constant.insert_range(op.getResults());
      continue;
    }
    // What a custom op gives the caller stays float, so that op need not run.
    for (Value result : op.getResults())
      if (tfl::isFloat(result) &&
          !(isa<tfl::CustomOp>(op) &&
            llvm::all_of(result.getUsers(), llvm::IsaPred<func::ReturnOp>)))
        observed.push_back(result);
  }
}

/// `declared`, with a batch of one and the other unknown sizes from `sample`.
static std::vector<int64_t> getStaticShape(TensorType declared,
                                           ArrayRef<int64_t> sample) {
  if (!declared.hasRank())
    return sample;
  std::vector<int64_t> shape = declared.getShape();
  if (!shape.empty() && ShapedType::isDynamic(shape.front()) &&
      (shape.size() > 1 || sample.empty()))
    shape.front() = 1;
  for (auto [size, given] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(sample)))
    if (ShapedType::isDynamic(size))
      size = given;
  llvm::replace(shape, ShapedType::kDynamic, int64_t{1});
  return shape;
}

llvm::Error Calibrator::compile(ArrayRef<Array> arrays) {
  IRMapping mapping;
  copy = cast<ModuleOp>(function->getParentOp()->clone(mapping));
  auto entry = cast<func::FuncOp>(mapping.lookup(function.getOperation()));
  Block &body = entry.front();
  body.getTerminator()->setOperands(llvm::map_to_vector(
      observed, [&](Value value) { return mapping.lookup(value); }));
  for (auto custom : llvm::make_early_inc_range(body.getOps<tfl::CustomOp>()))
    if (custom->use_empty())
      custom.erase();
  entry.removeResAttrsAttr();
  entry->removeAttr(boundary::kEntryFunction);
  tflite::updateFunctionType(entry);

  std::vector<tflite::InputShape> shapes;
  for (auto [i, type] : llvm::enumerate(body.getArgumentTypes()))
    if (auto tensor = dyn_cast<TensorType>(type))
      shapes.push_back(
          {std::to_string(i),
           getStaticShape(tensor, arrays[i].getType().getShape())});
  PassManager pm(copy->getContext());
  buildTFLToTosaPipeline(pm);
  if (failed(tflite::setInputShapes(*copy, shapes, /*alwaysForget=*/false)) ||
      failed(pm.run(*copy)))
    return makeError("the float model cannot be compiled");

  entry = getEntryFunction(*copy);
  if (llvm::Error error = Signature::get(entry).moveInto(signature))
    return error;
  llvm::Expected<Program> program = lowerProgram(
      entry,
      llvm::map_to_vector(
          signature.inputs,
          [](const Port &port) { return cast<RankedTensorType>(port.type); }),
      CompileOptions());
  if (!program)
    return program.takeError();
  return Executable::create(std::move(*program), /*threads=*/1)
      .moveInto(executable);
}

llvm::Error Calibrator::run(ArrayRef<Array> inputs) {
  if (llvm::Error error = executable->call(inputs))
    return error;
  for (auto [argument, array] :
       llvm::zip_equal(function.getArguments(), inputs)) {
    if (!tfl::isFloat(argument))
      continue;
    for (int64_t i = 0, e = array.getNumScalars(); i < e; ++i)
      if (std::isnan(array.getNumber(i)))
        return makeError("input {0} holds a NaN", argument.getArgNumber());
    ranges[argument].add(array);
  }
  for (auto [value, array] :
       llvm::zip_equal(observed, executable->getOutputs()))
    ranges[value].add(array);
  return llvm::Error::success();
}

llvm::Error Calibrator::addFile(StringRef path) {
  auto arrays = readSampleFile(path, inputNames, function.getContext());
  if (!arrays)
    return arrays.takeError();
  if (!executable)
    if (llvm::Error error = compile(*arrays))
      return error;

  // For each sample, its inputs.
  std::vector<std::vector<Array>> samples;
  for (auto [i, port] : llvm::enumerate(signature.inputs)) {
    auto parts =
        splitSamples(std::move((*arrays)[i]), port.getUserType().getShape());
    if (!parts)
      return parts.takeError();
    if (i > 0 && parts->size() != samples.size())
      return makeError("it has {0} sample(s) of input 0, but {1} of input {2}",
                       samples.size(), parts->size(), i);
    samples.resize(parts->size());
    for (auto [sample, part] : llvm::zip_equal(samples, *parts)) {
      llvm::Expected<Array> input = port.convertInput(part);
      if (!input)
        return input.takeError();
      sample.push_back(std::move(*input));
    }
  }
  for (const std::vector<Array> &sample : samples)
    if (llvm::Error error = run(sample))
      return error;
  return llvm::Error::success();
}

LogicalResult Calibrator::annotate() {
  OpBuilder builder(function.getContext());
  auto pair = RankedTensorType::get(2, builder.getF32Type());
  for (auto [value, range] : ranges) {
    if (range.min > range.max)
      return emitError(value.getLoc(), "no sample gives this tensor a finite "
                                       "value to calibrate it with");
    builder.setInsertionPointAfterValue(value);
    Operation *stats = builder.create(
        value.getLoc(), builder.getStringAttr("quantfork.stats"), value,
        value.getType(),
        builder.getNamedAttr("layerStats", DenseElementsAttr::get(
                                               pair, {range.min, range.max})));
    value.replaceAllUsesExcept(stats->getResult(0), stats);
  }
  return success();
}

LogicalResult calibrate(func::FuncOp function, StringRef folder,
                        function_ref<void(size_t, size_t)> onProgress) {
  MLIRContext *context = function.getContext();
  DialectRegistry registry;
  registerRunnerDialects(registry);
  registry.insert<tfl::QuantForkDialect>();
  context->appendDialectRegistry(registry);
  context->loadDialect<tfl::QuantForkDialect>();

  Location loc = UnknownLoc::get(context);
  llvm::Expected<std::vector<std::string>> paths = listSampleFiles(folder);
  if (!paths)
    return emitError(loc, llvm::toString(paths.takeError()));
  Calibrator calibrator(function);
  for (auto [i, path] : llvm::enumerate(*paths)) {
    if (llvm::Error error = calibrator.addFile(path))
      return emitError(loc, "cannot calibrate with '")
             << path << "': " << llvm::toString(std::move(error));
    onProgress(i + 1, paths->size());
  }
  return calibrator.annotate();
}

} // namespace mlir::tosa_opt::converter
