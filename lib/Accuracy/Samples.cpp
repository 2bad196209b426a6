//===- Samples.cpp - Representative data ----------------------------------===//

#include "TFLiteConverter/Samples.h"

#include "Runner/Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace mlir::tosa_opt::converter {

llvm::Expected<std::vector<std::string>> listSampleFiles(StringRef folder) {
  std::vector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    if (StringRef path = entry->path();
        path.ends_with(".npy") || path.ends_with(".npz"))
      paths.push_back(path.str());
  if (code)
    return makeError("cannot read the folder '{0}': {1}", folder,
                     code.message());
  if (paths.empty())
    return makeError("the folder '{0}' has no .npy or .npz file", folder);
  llvm::sort(paths);
  return paths;
}

llvm::Expected<std::vector<Array>>
readSampleFile(StringRef path, ArrayRef<SmallVector<StringRef>> inputNames,
               MLIRContext *context) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::errorCodeToError(file.getError());
  StringRef bytes = (*file)->getBuffer();
  if (bytes.starts_with("PK"))
    return parseNpz(bytes, inputNames, context);
  if (inputNames.size() != 1)
    return makeError("the model has {0} inputs; save each sample as an .npz",
                     inputNames.size());
  llvm::Expected<Array> array = parseNpy(bytes, context);
  if (!array)
    return array.takeError();
  std::vector<Array> arrays;
  arrays.push_back(std::move(*array));
  return arrays;
}

llvm::Expected<std::vector<Array>> splitSamples(Array array,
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

  std::vector<Array> samples;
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

} // namespace mlir::tosa_opt::converter
