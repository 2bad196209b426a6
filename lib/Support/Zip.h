//===- Zip.h - The directory of a zip archive -------------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_ZIP_H
#define TOSA_OPT_SUPPORT_ZIP_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace mlir::tosa_opt {

/// A view of an archive of under 4 GiB, which may follow other data.
class ZipArchive {
public:
  struct Entry {
    StringRef name;
    /// The bytes as they are stored.
    StringRef stored;
    unsigned method;
    uint32_t checksum;
    uint32_t size;

    /// Whether it is not compressed.
    bool isStored() const;
    /// Whether `contents` have its size and checksum.
    bool holds(StringRef contents) const;
    /// The contents, inflated and checked.
    llvm::Expected<SmallVector<uint8_t, 0>> extract() const;
  };

  /// The archive that `file` ends with, if there is a sound one.
  static std::optional<ZipArchive> find(StringRef file);

  ArrayRef<Entry> getEntries() const { return entries; }

  /// The archive's bytes as they must be at offset `position` of a file.
  std::string relocate(uint32_t position) const;

private:
  StringRef file;
  /// Where the first entry starts.
  size_t start = 0;
  SmallVector<Entry> entries;
  /// Each place in `file` that holds an offset, and the place that it means.
  SmallVector<std::pair<size_t, size_t>> offsets;
};

/// Writes an archive of these names, in UTF-8, and contents, with no
/// compression. It must stay under 4 GiB and 65,536 entries.
void writeZip(ArrayRef<std::pair<std::string, std::string>> files,
              raw_ostream &os);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_ZIP_H
