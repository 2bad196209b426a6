//===- TFLDialect.cpp - The tfl dialect and its attributes ----------------===//

#include "Dialect/TFL/IR/Operands.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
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

struct TFLInlinerInterface : DialectInlinerInterface {
  TFLInlinerInterface(Dialect *dialect) : DialectInlinerInterface(dialect) {}

  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const override {
    return true;
  }
  /// The callers of a function share its states, and copies would not.
  bool isLegalToInline(Operation *op, Region *, bool wouldBeCloned,
                       IRMapping &) const override {
    return !wouldBeCloned || llvm::none_of(op->getResults(), isStateTensor);
  }
};

struct TFLFoldInterface : DialectFoldInterface {
  TFLFoldInterface(Dialect *dialect) : DialectFoldInterface(dialect) {}

  /// Only the regions of loops and branches may use values from outside.
  bool shouldMaterializeInto(Region *region) const override {
    return !isa<IfOp, WhileOp>(region->getParentOp());
  }
};

} // namespace

void TFLDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "tosa-opt/Dialect/TFL/IR/TFLAttrs.cpp.inc"
      >();
  registerOperations();
  addInterfaces<TFLBytecodeInterface, TFLFoldInterface, TFLInlinerInterface>();
  allowUnknownOperations();
  // For `!tfl.control`.
  allowUnknownTypes();
}

/// `(%control, ...) controls <op>`, or the same with a region. The results are
/// those of the op, and then a control token.
static ParseResult parseControlNode(OpAsmParser &parser,
                                    OperationState &state) {
  Type control =
      OpaqueType::get(parser.getBuilder().getStringAttr("tfl"), "control");
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  if (parser.parseOperandList(operands,
                              OpAsmParser::Delimiter::OptionalParen) ||
      parser.resolveOperands(operands, control, state.operands))
    return failure();
  Region &body = *state.addRegion();
  if (succeeded(parser.parseOptionalKeyword("controls"))) {
    Block &block = body.emplaceBlock();
    Operation *wrapped = parser.parseGenericOperation(&block, block.begin());
    if (!wrapped)
      return failure();
    OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&block);
    YieldOp::create(builder, state.location, wrapped->getResults());
  } else if (parser.parseRegion(body)) {
    return failure();
  }
  if (!body.empty() && !body.front().empty())
    state.addTypes(body.front().back().getOperandTypes());
  state.addTypes(control);
  return parser.parseOptionalAttrDict(state.attributes);
}

/// Releases of TensorFlow differ in which ops have the short syntax, so any op
/// may be written in it.
std::optional<Dialect::ParseOpHook>
TFLDialect::getParseOperationHook(StringRef opName) const {
  if (opName == "tfl.control_node")
    return ParseOpHook(parseControlNode);
  return ParseOpHook(detail::parseBinaryOp);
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
