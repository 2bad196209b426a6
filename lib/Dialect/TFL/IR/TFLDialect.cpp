//===- TFLDialect.cpp - The tfl dialect and its attributes ----------------===//

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tfl {
static FailureOr<SmallVector<int32_t>> parseIntList(AsmParser &parser) {
  SmallVector<int32_t> values;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        return parser.parseInteger(values.emplace_back());
      }))
    return failure();
  return values;
}
} // namespace mlir::tosa_opt::tfl

#include "tosa-opt/Dialect/TFL/IR/TFLDialect.cpp.inc"
#include "tosa-opt/Dialect/TFL/IR/TFLEnums.cpp.inc"
#include "tosa-opt/Dialect/TFL/IR/TFLInterfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "tosa-opt/Dialect/TFL/IR/TFLAttrs.cpp.inc"

namespace mlir::tosa_opt::tfl {
namespace {

/// Bytecode stores an op's attributes by position. Adding one to an op needs a
/// new version here, and a reader for the layout of the older ones.
struct TFLBytecodeInterface : BytecodeDialectInterface {
  TFLBytecodeInterface(Dialect *dialect) : BytecodeDialectInterface(dialect) {}
  static constexpr uint64_t kVersion = 1;

  void writeVersion(DialectBytecodeWriter &writer) const override {
    writer.writeVarInt(kVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override {
    uint64_t version;
    if (failed(reader.readVarInt(version)))
      return nullptr;
    if (version > kVersion) {
      reader.emitError("the tfl dialect in this file has version ")
          << version << "; this release reads up to " << kVersion;
      return nullptr;
    }
    return std::make_unique<DialectVersion>();
  }
};

} // namespace

void TFLDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "tosa-opt/Dialect/TFL/IR/TFLAttrs.cpp.inc"
      >();
  registerOperations();
  addInterfaces<TFLBytecodeInterface>();
  allowUnknownOperations();
}

Attribute ConstBytesAttr::parse(AsmParser &parser, Type) {
  std::string text, bytes;
  if (parser.parseColon())
    return {};
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseString(&text))
    return {};
  StringRef digits = text;
  if (!digits.consume_front("0x") || !llvm::tryGetFromHex(digits, bytes)) {
    parser.emitError(loc, "expected hexadecimal digits after \"0x\"");
    return {};
  }
  return get(parser.getContext(), bytes);
}

void ConstBytesAttr::print(AsmPrinter &printer) const {
  printer << " : \"0x" << llvm::toHex(getValue()) << '"';
}

} // namespace mlir::tosa_opt::tfl
