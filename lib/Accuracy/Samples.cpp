//===- Samples.cpp - Inputs to measure a model on -------------------------===//

#include "Accuracy/Samples.h"

#include "Accuracy/Runtime.h"
#include "Runner/Npy.h"
#include "Runner/Signature.h"
#include "Support/EntryFunction.h"
#include "Target/TFLite/ModelAttributes.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::tosa_opt::accuracy {

namespace fs = llvm::sys::fs;

SmallVector<func::FuncOp> getSignatures(ModuleOp module) {
  SmallVector<func::FuncOp> functions;
  func::FuncOp entry = getEntryFunction(module);
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !function.isExternal())
      functions.insert(function == entry ? functions.begin() : functions.end(),
                       function);
  return functions;
}

StringRef getSignatureKey(func::FuncOp function) {
  StringRef key = tflite::attrs::getLastString(
      function->getAttr(tflite::attrs::kExportedNames));
  return key.empty() ? function.getName() : key;
}

std::vector<std::string> getPositionalNames(size_t count) {
  std::vector<std::string> names;
  for (size_t i : llvm::seq(count))
    names.push_back("arr_" + std::to_string(i));
  return names;
}

/// The array for each input in the contents of a file.
static llvm::Expected<Arrays>
parseArrays(StringRef bytes, const Signature &signature, MLIRContext *context) {
  SmallVector<SmallVector<StringRef>> names;
  for (const Port &port : signature.inputs)
    names.emplace_back(port.names.begin(), port.names.end());
  if (bytes.starts_with("PK"))
    return parseNpz(bytes, names, context);
  if (names.size() != 1)
    return makeError("the model has {0} inputs; save each sample as an .npz",
                     names.size());
  llvm::Expected<Array> array = parseNpy(bytes, context);
  if (!array)
    return array.takeError();
  return Arrays{*array};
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

/// The samples of `shape` in an array that has that shape, or lacks its leading
/// 1, or holds several along its first dimension. Any other array is returned
/// as it is, for the caller to refuse.
static llvm::Expected<Arrays> splitSamples(Array array,
                                           ArrayRef<int64_t> shape) {
  ArrayRef<int64_t> given = array.getType().getShape();
  auto isStack = [&](ArrayRef<int64_t> sample) {
    return !given.empty() && given.front() > 0 && given.drop_front() == sample;
  };
  int64_t count = 0;
  if (isStack(shape))
    count = given.front();
  else if (!shape.empty() && shape.front() > 0 && isStack(shape.drop_front()) &&
           given.front() % shape.front() == 0)
    count = given.front() / shape.front();
  else if (!shape.empty() && shape.front() == 1 && given == shape.drop_front())
    count = 1;

  Arrays samples;
  if (count == 0 || array.getBytes().empty()) {
    samples.push_back(std::move(array));
    return samples;
  }
  size_t size = array.getBytes().size() / count;
  for (int64_t i = 0; i < count; ++i) {
    llvm::Expected<Array> sample = Array::create(array.getType().clone(shape));
    if (!sample)
      return sample.takeError();
    llvm::copy(array.getBytes().slice(i * size, size),
               sample->getBytes().begin());
    samples.push_back(std::move(*sample));
  }
  return samples;
}

/// The samples of one argument in `array`. Floats may stand for quantized data.
static llvm::Expected<Arrays> readInput(Array array, Type type, Port port) {
  if (Type given = array.getType();
      isa<quant::QuantizedType>(getElementTypeOrSelf(type)) &&
      getElementTypeOrSelf(given).isF32())
    if (llvm::Error error = convertReals(array, given, type).moveInto(array))
      return error;
  std::vector<int64_t> shape =
      getStaticShape(port.type, array.getType().getShape());
  port.type = port.type.clone(shape);
  llvm::Expected<Arrays> samples = splitSamples(array, shape);
  if (samples)
    if (llvm::Error error = port.convertInput(samples->front()).takeError())
      return error;
  return samples;
}

static llvm::Expected<std::vector<Sample>>
parseSamples(StringRef bytes, func::FuncOp function, size_t index) {
  llvm::Expected<Signature> signature = Signature::get(function);
  if (!signature)
    return signature.takeError();
  llvm::Expected<Arrays> arrays =
      parseArrays(bytes, *signature, function.getContext());
  if (!arrays)
    return arrays.takeError();
  std::vector<Sample> samples(1, {index, {}});
  for (auto [i, port] : llvm::enumerate(signature->inputs)) {
    llvm::Expected<Arrays> parts =
        readInput((*arrays)[i], function.getArgument(i).getType(), port);
    if (!parts)
      return parts.takeError();
    if (i > 0 && parts->size() != samples.size())
      return makeError("it has {0} sample(s) of input 0, but {1} of input {2}",
                       samples.size(), parts->size(), i);
    samples.resize(parts->size(), {index, {}});
    for (auto [sample, part] : llvm::zip_equal(samples, *parts))
      sample.inputs.push_back(part);
  }
  return samples;
}

llvm::Expected<std::vector<Sample>> SampleSet::read(const File &file) const {
  auto contents = llvm::MemoryBuffer::getFile(file.path);
  if (!contents)
    return llvm::errorCodeToError(contents.getError());
  std::vector<Sample> all;
  SmallVector<std::string> reasons;
  for (auto [i, function] : llvm::enumerate(signatures)) {
    if (file.signature.value_or(i) != i)
      continue;
    auto samples = parseSamples((*contents)->getBuffer(), function, i);
    if (samples)
      llvm::append_range(all, *samples);
    else if (signatures.size() == 1)
      return samples.takeError();
    else
      reasons.push_back(llvm::formatv("for '{0}', {1}",
                                      getSignatureKey(function),
                                      llvm::toString(samples.takeError())));
  }
  if (all.empty())
    return llvm::createStringError(llvm::join(reasons, "; "));
  return all;
}

llvm::Error SampleSet::addFolder(const Twine &folder,
                                 std::optional<size_t> signature) {
  std::vector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    if (StringRef path = entry->path();
        path.ends_with(".npy") || path.ends_with(".npz"))
      paths.push_back(path.str());
  if (code)
    return makeError("cannot read the folder '{0}': {1}", folder.str(),
                     code.message());
  llvm::sort(paths);
  for (std::string &path : paths)
    files.push_back({std::move(path), signature});
  return llvm::Error::success();
}

llvm::Expected<SampleSet> SampleSet::open(StringRef folder,
                                          ArrayRef<func::FuncOp> signatures) {
  SampleSet set;
  set.signatures.assign(signatures);
  if (llvm::Error error = set.addFolder(folder, std::nullopt))
    return error;
  for (auto [i, function] : llvm::enumerate(signatures))
    if (std::string own = (folder + "/" + getSignatureKey(function)).str();
        fs::is_directory(own))
      if (llvm::Error error = set.addFolder(own, i))
        return error;
  if (set.files.empty())
    return makeError("the folder '{0}' has no .npy or .npz file", folder);
  return set;
}

llvm::Error
SampleSet::forEach(function_ref<llvm::Error(const Sample &)> visit,
                   function_ref<void(size_t, size_t)> onProgress) const {
  SmallVector<bool> isServed(signatures.size());
  auto visitFile = [&](const File &file) -> llvm::Error {
    llvm::Expected<std::vector<Sample>> samples = read(file);
    if (!samples)
      return samples.takeError();
    for (const Sample &sample : *samples) {
      isServed[sample.signature] = true;
      if (llvm::Error error = visit(sample))
        return error;
    }
    return llvm::Error::success();
  };
  for (auto [i, file] : llvm::enumerate(files)) {
    if (llvm::Error error = visitFile(file))
      return makeError("cannot run the model on '{0}': {1}", file.path,
                       llvm::toString(std::move(error)));
    if (onProgress)
      onProgress(i + 1, files.size());
  }
  for (auto [function, served] : llvm::zip_equal(signatures, isServed))
    if (!served)
      return makeError("no sample is for the signature '{0}'; put some in a "
                       "subfolder of that name",
                       getSignatureKey(function));
  return llvm::Error::success();
}

/// Whether each file in `folder` fits some signature of `model`.
static bool takesSamples(llvm::MemoryBufferRef model,
                         const tflite::ImportOptions &options,
                         StringRef folder) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  OwningOpRef<ModuleOp> module = tflite::importModel(
      llvm::MemoryBuffer::getMemBuffer(model, /*RequiresNullTerminator=*/false),
      context, options);
  if (!module)
    return false;
  llvm::Expected<SampleSet> samples =
      SampleSet::open(folder, getSignatures(*module));
  return !llvm::errorToBool(samples ? samples->forEach([](const Sample &) {
    return llvm::Error::success();
  })
                                    : samples.takeError());
}

bool needsOpenSizes(llvm::MemoryBufferRef model, tflite::ImportOptions options,
                    StringRef folder) {
  if (takesSamples(model, options, folder))
    return false;
  options.dynamicShapes = true;
  return takesSamples(model, options, folder);
}

} // namespace mlir::tosa_opt::accuracy
