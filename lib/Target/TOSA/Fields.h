//===- Fields.h - Verified reading of a .tosa file --------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TOSA_FIELDS_H
#define TOSA_OPT_TARGET_TOSA_FIELDS_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/MemoryBuffer.h"

#include <flatbuffers/flatbuffers.h>

namespace mlir::tosa_opt::tosa_file {

class Fields;

/// A file of which each part is verified just before it is read. Once a part is
/// damaged, all read as absent.
class InputFile {
public:
  explicit InputFile(std::unique_ptr<llvm::MemoryBuffer> file);

  Fields getRoot();
  /// Counts work against the limit on growth. False past it.
  bool charge(uint64_t bytes);
  /// Reports `reason`, or the damage that may have caused it.
  LogicalResult reject(Location loc, const Twine &reason) const;
  bool isSound() const { return damage.empty(); }

  const std::shared_ptr<llvm::MemoryBuffer> buffer;

private:
  friend class Fields;
  bool check(bool isValid);

  flatbuffers::Verifier verifier;
  uint64_t budget;
  StringRef damage;
};

/// The fields of one table, by their numbers.
class Fields {
public:
  /// A null table has no fields.
  Fields(InputFile &file, const flatbuffers::Table *table);

  template <typename T>
  T scalar(unsigned number, T absent = 0) const {
    flatbuffers::voffset_t slot = flatbuffers::FieldIndexToOffset(number);
    return isReadable() && file->check(table->VerifyField<T>(file->verifier,
                                                             slot, sizeof(T)))
               ? table->GetField<T>(slot, absent)
               : absent;
  }
  StringRef string(unsigned number) const;
  /// These are not counted against the limit, since they need not be copied.
  StringRef bytes(unsigned number) const;
  SmallVector<int64_t> ints(unsigned number) const;
  SmallVector<StringRef> strings(unsigned number) const;
  Fields child(unsigned number) const;
  std::vector<Fields> children(unsigned number) const;

  /// Whether a field from `number` on is there, and does not start with 0.
  bool hasFieldFrom(unsigned number) const;

private:
  bool isReadable() const { return table && file->isSound(); }
  template <typename T>
  const T *follow(unsigned number) const;
  template <typename T>
  const flatbuffers::Vector<T> *vector(unsigned number) const;
  StringRef read(const flatbuffers::String *text) const;

  InputFile *file;
  const flatbuffers::Table *table;
};

} // namespace mlir::tosa_opt::tosa_file

#endif // TOSA_OPT_TARGET_TOSA_FIELDS_H
