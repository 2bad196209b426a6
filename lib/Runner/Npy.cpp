//===- Npy.cpp - NumPy's file format --------------------------------------===//
//
// A file is a magic string, two bytes of version, the length of the header (2
// bytes in version 1, then 4), a header that is a Python dictionary, and data.
//
//===----------------------------------------------------------------------===//

#include "Runner/Npy.h"

#include "Support/Output.h"
#include "Support/OutputFiles.h"
#include "Support/Zip.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstring>

namespace mlir::tosa_opt {

static constexpr llvm::StringLiteral kMagic = "\x93NUMPY";
static constexpr char kHostOrder =
    llvm::endianness::native == llvm::endianness::little ? '<' : '>';

namespace {
struct Header {
  Type elementType;
  SmallVector<int64_t> shape;
  bool swapBytes;
  bool fortranOrder;
};
} // namespace

Type getNpyElementType(Type type) {
  Builder b(type.getContext());
  if (isa<FloatType>(type) && !type.isF16() && !type.isF64())
    return b.getF32Type();
  if (!type.isInteger() || type.isInteger(1))
    return type;
  unsigned width = 8 * getItemBytes(type);
  return type.isUnsignedInteger() ? b.getIntegerType(width, /*isSigned=*/false)
                                  : b.getIntegerType(width);
}

std::string getNumPyName(Type type) {
  if (type.isInteger(1))
    return "bool";
  const char *kind = isa<ComplexType>(type)     ? "complex"
                     : isa<FloatType>(type)     ? "float"
                     : type.isUnsignedInteger() ? "uint"
                                                : "int";
  return kind + std::to_string(8 * getItemBytes(type));
}

/// A type's code without the byte order: `u1`, `f4`.
static std::string getTypeCode(Type type) {
  return getNumPyName(type).front() + std::to_string(getItemBytes(type));
}

static Type parseTypeCode(StringRef code, MLIRContext *context) {
  Builder b(context);
  SmallVector<Type> types = {b.getI1Type(),
                             b.getF16Type(),
                             b.getF32Type(),
                             b.getF64Type(),
                             ComplexType::get(b.getF32Type()),
                             ComplexType::get(b.getF64Type())};
  for (unsigned width : {8, 16, 32, 64})
    types.append(
        {b.getIntegerType(width), b.getIntegerType(width, /*isSigned=*/false)});
  auto *found = llvm::find_if(
      types, [&](Type type) { return getTypeCode(type) == code; });
  return found == types.end() ? Type() : *found;
}

/// The text of `dictionary` that follows `'key':`, or "".
static StringRef findValue(StringRef dictionary, StringRef key) {
  StringRef rest = dictionary.split(key).second.ltrim("'\" ");
  return rest.consume_front(":") ? rest.ltrim() : StringRef();
}

static llvm::Expected<Header> parseHeader(StringRef text,
                                          MLIRContext *context) {
  StringRef code = findValue(text, "descr");
  StringRef order = findValue(text, "fortran_order");
  StringRef shape = findValue(text, "shape");
  if (code.empty() || !shape.consume_front("(") || !shape.contains(')') ||
      !(order.starts_with("True") || order.starts_with("False")))
    return makeError("its header is malformed");

  Header header;
  header.fortranOrder = order.starts_with("True");
  code = code.drop_front().take_until(
      [](char c) { return c == '\'' || c == '"'; });
  header.swapBytes = code.starts_with(kHostOrder == '<' ? ">" : "<");
  header.elementType = parseTypeCode(code.ltrim("<>|="), context);
  if (!header.elementType)
    return makeError("its dtype '{0}' is not a bool, integer, float or complex "
                     "type that can be run",
                     code);

  SmallVector<StringRef> sizes;
  shape.split(')').first.rtrim().split(sizes, ',', -1, /*KeepEmpty=*/false);
  for (StringRef size : sizes)
    if (size.trim().rtrim('L').getAsInteger(10, header.shape.emplace_back()) ||
        header.shape.back() < 0)
      return makeError("its shape is malformed");
  return header;
}

/// Copies column-major `data` into `array`.
static void copyFortranOrder(StringRef data, Array &array) {
  ArrayRef<int64_t> shape = array.getType().getShape();
  size_t item = getItemBytes(array.getType().getElementType());
  for (int64_t from = 0; from < array.getType().getNumElements(); ++from) {
    int64_t to = 0, rest = from;
    for (int64_t size : shape) {
      to = to * size + rest % size;
      rest /= size;
    }
    std::memcpy(&array.getBytes()[to * item], data.data() + from * item, item);
  }
}

llvm::Expected<Array> parseNpy(StringRef file, MLIRContext *context) {
  if (file.starts_with("version https://git-lfs"))
    return makeError("it is a Git LFS pointer; fetch the array with 'git lfs "
                     "pull'");
  if (!file.consume_front(kMagic))
    return makeError(file.starts_with("PK")
                         ? "it is an .npz archive; save each array by itself "
                           "with numpy.save"
                         : "it is not a .npy file, as numpy.save writes");
  if (file.size() < 6)
    return makeError("it ends inside its header");
  unsigned version = uint8_t(file.front());
  if (version < 1 || version > 3)
    return makeError("its format version {0} is unknown", version);
  size_t length = version == 1
                      ? llvm::support::endian::read16le(file.data() + 2)
                      : llvm::support::endian::read32le(file.data() + 2);
  file = file.drop_front(version == 1 ? 4 : 6);
  if (file.size() < length)
    return makeError("it ends inside its header");
  llvm::Expected<Header> header = parseHeader(file.take_front(length), context);
  if (!header)
    return header.takeError();

  StringRef data = file.drop_front(length);
  auto type = RankedTensorType::get(header->shape, header->elementType);
  std::optional<int64_t> bytes =
      getTensorBytes(header->shape, header->elementType);
  if (!bytes || data.size() < size_t(*bytes))
    return makeError("it is truncated: {0} bytes of data are too few for {1}",
                     data.size(), describeType(type));
  llvm::Expected<Array> array = Array::create(type);
  if (!array)
    return array;
  MutableArrayRef<char> elements = array->getBytes();
  if (header->fortranOrder)
    copyFortranOrder(data, *array);
  else
    llvm::copy(data.take_front(*bytes), elements.begin());
  size_t width = getItemBytes(array->getScalarType());
  if (header->swapBytes)
    for (char *at = elements.begin(); at != elements.end(); at += width)
      std::reverse(at, at + width);
  if (header->elementType.isInteger(1))
    for (char &element : elements)
      element = element != 0;
  return array;
}

llvm::Expected<Array> readNpy(StringRef path, MLIRContext *context) {
  auto file = llvm::MemoryBuffer::getFile(path);
  llvm::Expected<Array> array = file ? parseNpy((*file)->getBuffer(), context)
                                     : llvm::errorCodeToError(file.getError());
  if (!array)
    return makeError("cannot read '{0}': {1}", path,
                     llvm::toString(array.takeError()));
  return array;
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
parseNpz(StringRef bytes, ArrayRef<SmallVector<StringRef>> inputNames,
         MLIRContext *context) {
  std::vector<Array> arrays;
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
    llvm::Expected<Array> array =
        parseNpy(llvm::toStringRef(*contents), context);
    if (!array)
      return array.takeError();
    arrays.push_back(std::move(*array));
  }
  return arrays;
}

static void writeNpy(const Array &array, raw_ostream &os) {
  std::string header;
  llvm::raw_string_ostream text(header);
  text << "{'descr': '" << kHostOrder
       << getTypeCode(array.getType().getElementType())
       << "', 'fortran_order': False, 'shape': (";
  for (int64_t size : array.getType().getShape())
    text << size << ", ";
  text << ")}";
  // The data starts at a multiple of 64.
  size_t used = kMagic.size() + 4 + header.size() + 1;
  text.indent(llvm::alignTo(used, 64) - used) << '\n';

  os << kMagic << '\1' << '\0';
  llvm::support::endian::write<uint16_t>(os, header.size(),
                                         llvm::endianness::little);
  os << header << llvm::toStringRef(array.getBytes());
}

llvm::Error writeNpz(ArrayRef<Array> arrays, ArrayRef<std::string> names,
                     StringRef path) {
  std::vector<std::pair<std::string, std::string>> files;
  uint64_t size = 0;
  for (auto [array, name] : llvm::zip_equal(arrays, names)) {
    llvm::raw_string_ostream os(files.emplace_back(name + ".npy", "").second);
    writeNpy(array, os);
    size += os.str().size() + 2 * name.size() + 128;
    if (size > INT32_MAX || name.size() > INT16_MAX || files.size() > INT16_MAX)
      return makeError(
          "the outputs do not fit in an .npz file; use --output-dir");
  }
  return writeOutput(path, [&](raw_ostream &os) {
    writeZip(files, os);
    return success();
  });
}

llvm::Error writeOutputs(ArrayRef<Array> arrays, StringRef directory) {
  if (std::error_code error = llvm::sys::fs::create_directories(directory))
    return llvm::createFileError(directory, error);
  SmallVector<std::string> paths;
  for (size_t i = 0; i < arrays.size(); ++i) {
    SmallString<128> path(directory);
    llvm::sys::path::append(path, "output" + Twine(i) + ".npy");
    paths.emplace_back(path);
  }
  return writeFiles(
      paths, [&](size_t i, raw_ostream &os) { writeNpy(arrays[i], os); });
}

} // namespace mlir::tosa_opt
