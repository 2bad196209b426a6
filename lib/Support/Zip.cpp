//===- Zip.cpp - The directory of a zip archive ---------------------------===//

#include "Support/Zip.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"

using llvm::support::endian::read16le;
using llvm::support::endian::read32le;

namespace mlir::tosa_opt {

// The sizes of the three kinds of record, without their names and comments.
static constexpr size_t kEndSize = 22;
static constexpr size_t kDirectoryEntrySize = 46;
static constexpr size_t kLocalHeaderSize = 30;

static constexpr unsigned kStored = 0;
static constexpr unsigned kDeflated = 8;
/// Deflate cannot do better.
static constexpr size_t kMaxRatio = 1032;

static bool hasRecord(StringRef file, size_t at, StringRef magic, size_t size) {
  StringRef record = file.substr(at, size);
  return record.size() == size && record.starts_with(magic);
}

std::optional<ZipArchive> ZipArchive::find(StringRef file) {
  StringRef tail = file.take_back(kEndSize + UINT16_MAX);
  size_t found = tail.rfind("PK\5\6");
  size_t end = file.size() - tail.size() + found;
  if (found == StringRef::npos || !hasRecord(file, end, "PK\5\6", kEndSize))
    return std::nullopt;
  const char *data = file.data();
  size_t directorySize = read32le(data + end + 12);
  if (end + kEndSize + read16le(data + end + 20) != file.size() ||
      directorySize > end)
    return std::nullopt;

  // Offsets count from the start of the archive, or of some file that it was
  // in. The directory's own offset tells which, modulo 2^64.
  ZipArchive archive;
  archive.file = file;
  size_t at = archive.start = end - directorySize;
  size_t origin = at - read32le(data + end + 16);
  archive.offsets.emplace_back(end + 16, at);
  for (unsigned i = 0, e = read16le(data + end + 10); i < e; ++i) {
    if (!hasRecord(file.take_front(end), at, "PK\1\2", kDirectoryEntrySize))
      return std::nullopt;
    const char *record = data + at;
    size_t header = origin + read32le(record + 42);
    if (!hasRecord(file, header, "PK\3\4", kLocalHeaderSize))
      return std::nullopt;
    size_t contents = header + kLocalHeaderSize + read16le(data + header + 26) +
                      read16le(data + header + 28);
    size_t nameSize = read16le(record + 28);
    archive.entries.push_back({file.substr(at + kDirectoryEntrySize, nameSize),
                               file.substr(contents, read32le(record + 20)),
                               read16le(record + 10), read32le(record + 16),
                               read32le(record + 24)});
    archive.offsets.emplace_back(at + 42, header);
    archive.start = std::min(archive.start, header);
    at += kDirectoryEntrySize + nameSize + read16le(record + 30) +
          read16le(record + 32);
  }
  return archive;
}

std::string ZipArchive::relocate(uint32_t position) const {
  std::string bytes = file.drop_front(start).str();
  for (auto [field, target] : offsets)
    llvm::support::endian::write32le(&bytes[field - start],
                                     position + (target - start));
  return bytes;
}

bool ZipArchive::Entry::isStored() const { return method == kStored; }

bool ZipArchive::Entry::holds(StringRef contents) const {
  return contents.size() == size &&
         llvm::crc32(llvm::arrayRefFromStringRef(contents)) == checksum;
}

llvm::Expected<SmallVector<uint8_t, 0>> ZipArchive::Entry::extract() const {
  SmallVector<uint8_t, 0> contents;
  if (isStored()) {
    contents.assign(stored.bytes_begin(), stored.bytes_end());
  } else if (method != kDeflated || !llvm::compression::zlib::isAvailable()) {
    return llvm::createStringError("its compression method is not supported");
  } else if (size / kMaxRatio <= stored.size()) {
    // LLVM inflates only zlib streams. A zip entry lacks their header and their
    // closing checksum, so zlib complains, and the CRC decides instead.
    std::string stream = ("\x78\x9c" + stored).str();
    llvm::consumeError(llvm::compression::zlib::decompress(
        llvm::arrayRefFromStringRef(stream), contents, size));
  }
  if (!holds(llvm::toStringRef(contents)))
    return llvm::createStringError("it is damaged");
  return contents;
}

void writeZip(ArrayRef<std::pair<std::string, std::string>> files,
              raw_ostream &os) {
  auto write = [](raw_ostream &to, auto... fields) {
    (llvm::support::endian::write(to, fields, llvm::endianness::little), ...);
  };
  constexpr uint16_t kNone = 0, kVersion = 20, kUTF8 = 1 << 11,
                     kFirstDay = 0x21;
  std::string directory;
  llvm::raw_string_ostream listing(directory);
  uint32_t offset = 0;
  for (const auto &[name, contents] : files) {
    // An entry and its line in the directory have these fields in common.
    std::string header;
    llvm::raw_string_ostream fields(header);
    auto size = static_cast<uint32_t>(contents.size());
    write(fields, kVersion, kUTF8, /*method*/ kNone, /*time*/ kNone, kFirstDay,
          llvm::crc32(llvm::arrayRefFromStringRef(contents)), size, size,
          static_cast<uint16_t>(name.size()), /*extra bytes*/ kNone);
    os << "PK\3\4" << header << name << contents;
    write(listing << "PK\1\2", kVersion);
    write(listing << header, /*comment*/ kNone, /*disk*/ kNone,
          /*attributes*/ kNone, kNone, kNone, offset);
    listing << name;
    offset += 4 + header.size() + name.size() + size;
  }
  auto count = static_cast<uint16_t>(files.size());
  write(os << directory << "PK\5\6", /*disks*/ kNone, kNone, count, count,
        static_cast<uint32_t>(directory.size()), offset, /*comment*/ kNone);
}

} // namespace mlir::tosa_opt
