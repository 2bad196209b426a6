//===- ReadOptions.h - Attributes from options tables -----------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_READOPTIONS_H
#define TOSA_OPT_TARGET_TFLITE_READOPTIONS_H

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Target/TFLite/ModelFile.h"

#include "mlir/IR/Builders.h"

namespace mlir::tosa_opt::tflite {

/// Reads an operator's options by slot, and verifies each field first. As in
/// LiteRT, if the table is missing or of another type, every field is zero.
class OptionsReader {
public:
  OptionsReader(ModelFile &file, const schema::Operator &op,
                const tfl::BuiltinInfo &info, Location loc);

  /// The attribute for `field`, or null if it gives none. The index of a
  /// subgraph is an i32 attribute.
  FailureOr<Attribute> read(unsigned slot, const tfl::OptionField &field);

  /// The name of an enum of one byte that the dialect does not define.
  FailureOr<Attribute> readName(unsigned slot, ArrayRef<StringLiteral> names);

  /// Whether the table has a field in `slot`.
  bool has(unsigned slot) const;

private:
  template <typename T>
  T readScalar(unsigned slot, int absent = 0);
  template <typename T>
  const flatbuffers::Vector<T> *readVector(unsigned slot);
  template <typename Stored, typename Enum>
  Enum readEnum(unsigned slot, std::optional<Enum> (*symbolize)(uint32_t));
  Attribute readTensorType(unsigned slot);
  Attribute readUnchecked(unsigned slot, const tfl::OptionField &field);

  ModelFile &file;
  flatbuffers::Verifier verifier;
  const flatbuffers::Table *table = nullptr;
  Location loc;
  Builder builder;
  /// What is wrong with the field last read.
  std::string problem;
  size_t vectorBytes = 0;
};

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_READOPTIONS_H
