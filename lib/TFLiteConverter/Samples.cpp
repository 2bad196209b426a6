//===- Samples.cpp - Representative data ----------------------------------===//

#include "TFLiteConverter/Samples.h"

#include "Runner/Npy.h"
#include "Support/Zip.h"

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

/// The entry for input `index`: by one of its names, or else by its place.
static const ZipArchive::Entry *findEntry(ArrayRef<ZipArchive::Entry> entries,
                                          ArrayRef<StringRef> names,
                                          size_t index) {
  auto keys = llvm::to_vector_of<std::string>(names);
  for (StringRef name : names)
    if (name.consume_back(":0"))
      keys.push_back(name.str());
  keys.push_back("arr_" + std::to_string(index));
  keys.push_back("input" + std::to_string(index));
  for (const std::string &key : keys)
    for (const ZipArchive::Entry &entry : entries)
      if (entry.name == key + ".npy")
        return &entry;
  return nullptr;
}

llvm::Expected<std::vector<Array>>
readSampleFile(StringRef path, ArrayRef<SmallVector<StringRef>> inputNames,
               MLIRContext *context) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::errorCodeToError(file.getError());
  StringRef bytes = (*file)->getBuffer();
  std::vector<Array> arrays;
  auto add = [&](StringRef npy) -> llvm::Error {
    llvm::Expected<Array> array = parseNpy(npy, context);
    if (array)
      arrays.push_back(std::move(*array));
    return array.takeError();
  };
  if (!bytes.starts_with("PK")) {
    if (inputNames.size() != 1)
      return makeError("the model has {0} inputs; save each sample as an .npz",
                       inputNames.size());
    if (llvm::Error error = add(bytes))
      return error;
    return arrays;
  }

  std::optional<ZipArchive> archive = ZipArchive::find(bytes);
  if (!archive)
    return makeError("the archive is truncated or damaged, or is over 2 GiB");
  ArrayRef<ZipArchive::Entry> entries = archive->getEntries();
  for (auto [i, names] : llvm::enumerate(inputNames)) {
    const ZipArchive::Entry *entry =
        entries.size() == 1 && inputNames.size() == 1
            ? entries.begin()
            : findEntry(entries, names, i);
    if (!entry)
      return makeError(
          "it has no array for input {0}; name that {1}'arr_{0}'", i,
          names.empty() ? "" : "'" + names.front().str() + "' or ");
    auto contents = entry->extract();
    if (!contents)
      return contents.takeError();
    if (llvm::Error error = add(llvm::toStringRef(*contents)))
      return error;
  }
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
