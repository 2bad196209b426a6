//===- ObjectHeader.cpp - The C header of an object file ------------------===//

#include "Runner/ObjectInterface.h"
#include "Support/Boundary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>

namespace mlir::tosa_opt {

using llvm::formatv;

/// The C type of the elements of `type`, which `port` has once it is compiled.
static std::string getCType(const Port &port, RankedTensorType type) {
  Type element = type.getElementType();
  if (element.isF32() || element.isF64())
    return element.isF32() ? "float" : "double";
  bool isUnsigned = isa<FloatType>(element) || element.isInteger(1) ||
                    port.userElementType.isUnsignedInteger();
  return formatv("{0}int{1}_t", isUnsigned ? "u" : "",
                 8 * getItemBytes(element));
}

/// The name that TFLite has for `type`, in lower case.
static std::string getTypeName(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return formatv("complex{0}", 8 * getItemBytes(complex));
  if (type.isInteger(1))
    return "bool";
  unsigned bits = type.getIntOrFloatBitWidth();
  if (type.isInteger())
    return formatv("{0}int{1}", type.isUnsignedInteger() ? "u" : "", bits);
  if (type.isBF16())
    return "bfloat16";
  return bits >= 16 ? formatv("float{0}", bits).str()
                    : formatv("{0}", type).str();
}

/// `text` as a C string, in which no byte can end a line or form a trigraph.
static std::string quote(StringRef text) {
  std::string result = "\"";
  llvm::raw_string_ostream os(result);
  for (unsigned char c : text) {
    if (llvm::isPrint(c) && !StringRef("\"\\?").contains(c))
      os << c;
    else
      os << llvm::format("\\%03o", c);
  }
  return result + '"';
}

/// Nine digits give any float back.
static std::string spell(float value) {
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.8ef", value);
  return value < 0 ? "(" + text + ")" : text;
}

static std::string spell(int64_t value) {
  return formatv(value < 0 ? "({0})" : "{0}", value);
}

template <typename Number>
static std::string spellList(ArrayRef<Number> values) {
  auto texts = llvm::map_range(values, [](Number x) { return spell(x); });
  return "{" + llvm::join(texts, ", ") + "}";
}

namespace {
/// Prints macros whose names start alike.
struct Macros {
  void define(StringRef name, const Twine &value) const {
    os << "#define " << prefix << "_" << name << " " << value << "\n";
  }

  raw_ostream &os;
  std::string prefix;
};
} // namespace

static void printQuantization(const Macros &macros, DictionaryAttr notes) {
  auto scales = notes.getAs<DenseF32ArrayAttr>(boundary::kScales);
  auto zeros = notes.getAs<DenseI64ArrayAttr>(boundary::kZeroPoints);
  if (!scales || !zeros || scales.empty() || zeros.empty() ||
      !llvm::all_of(scales.asArrayRef(),
                    [](float scale) { return std::isfinite(scale); }))
    return;
  auto axis = notes.getAs<IntegerAttr>(boundary::kQuantizedDimension);
  if (scales.size() == 1) {
    macros.define("SCALE", spell(scales[0]));
    macros.define("ZERO_POINT", spell(zeros[0]));
    return;
  }
  macros.define("SCALES", spellList(scales.asArrayRef()));
  macros.define("ZERO_POINTS", spellList(zeros.asArrayRef()));
  if (axis)
    macros.define("QUANTIZED_DIMENSION",
                  spell(axis.getValue().trunc(32).getSExtValue()));
}

static void printTensor(const Macros &macros, const Port &port,
                        RankedTensorType type, DictionaryAttr notes) {
  auto noted = notes.getAs<TypeAttr>(boundary::kElementType);
  Type original = noted ? noted.getValue() : port.type.getElementType();
  ArrayRef<int64_t> shape =
      type.getShape().drop_back(isa<ComplexType>(original));
  macros.os << formatv("// {0}: {1}\n", port.label, describeType(type));
  macros.define("NAME", quote(port.names.empty() ? "" : port.names.front()));
  macros.define("TENSOR_NAME",
                quote(port.names.empty() ? "" : port.names.back()));
  macros.define("TYPE", quote(getTypeName(original)));
  macros.define("RANK", Twine(shape.size()));
  // C has no empty initializer.
  macros.define("SHAPE", shape.empty() ? "{1}" : spellList(shape));
  macros.define("ELEMENTS", Twine(type.getNumElements()));
  printQuantization(macros, notes);
  macros.os << "\n";
}

static void printEntry(raw_ostream &os, const ObjectEntry &entry,
                       StringRef prefix) {
  std::string parameters;
  auto printTensors = [&](StringRef kind, StringRef qualifier,
                          ArrayRef<Port> ports,
                          ArrayRef<RankedTensorType> types,
                          ArrayRef<DictionaryAttr> notes) {
    for (auto [i, port, type, note] : llvm::enumerate(ports, types, notes)) {
      std::string name = formatv("{0}{1}", kind, i);
      printTensor({os, prefix.upper() + "_" + StringRef(name).upper()}, port,
                  type, note);
      parameters +=
          formatv(", {0}{1} *{2}", qualifier, getCType(port, type), name);
    }
  };
  printTensors("input", "const ", entry.signature.inputs,
               entry.program.inputTypes, entry.inputNotes);
  printTensors("output", "", entry.signature.outputs, entry.program.outputTypes,
               entry.outputNotes);
  os << formatv(
      R"(// These run the model, and return 0 or a status. No output may overlap another
// argument. Calls may overlap in time if they share no state and no scratch.
int32_t {0}_run_in(void *context{1});
int32_t {0}_run_with(void *state, void *scratch{1});
// This has one static context, and so refuses a call while another is running.
int32_t {0}_run({2});

)",
      prefix, parameters, parameters.empty() ? "void" : parameters.substr(2));
}

static void printDescribe(raw_ostream &os, const ObjectInterface &interface) {
  os << "// What a status means.\nstatic inline const char *" << interface.name
     << "_describe(int32_t status) {\n  switch (status) {\n";
  auto printCase = [&](int64_t status, StringRef message) {
    os << formatv("  case {0}: return {1};\n", status, quote(message));
  };
  printCase(ObjectInterface::Busy,
            "another call is running in the static context");
  printCase(ObjectInterface::Misaligned, "the context is not aligned");
  printCase(0, "success");
  for (auto [i, message] : llvm::enumerate(interface.getProgram().failures))
    printCase(i + 1, message);
  os << "  default: return \"unknown status\";\n  }\n}\n\n";
}

void printHeader(raw_ostream &os, const ObjectInterface &interface) {
  const codegen::CPU &target = interface.getProgram().target;
  Macros macros{os, StringRef(interface.name).upper()};
  os << formatv("// Generated by tosa-run for {0}, {1}{2}{3}.\n",
                target.triple.str(),
                target.cpu.empty() ? "any CPU" : target.cpu,
                target.abi.empty() ? "" : ", ABI ", target.abi)
     << formatv("#ifndef {0}_H\n#define {0}_H\n\n#include <stdint.h>\n\n",
                macros.prefix)
     << "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
        "// A context is the state, which lasts from call to call, and then "
        "the scratch,\n// which does not. Only the state needs the "
        "alignment.\n";
  macros.define("CONTEXT_BYTES", Twine(interface.getContextBytes()));
  macros.define("CONTEXT_ALIGNMENT", Twine(interface.stateAlignment));
  macros.define("STATE_BYTES", Twine(interface.stateBytes));
  macros.define("SCRATCH_BYTES", Twine(interface.getScratchBytes()));
  os << "\n// Starts or resets a context, or a state alone. Returns 0 or a "
        "status.\n"
     << formatv("int32_t {0}_init(void *context);\n\n", interface.name);

  for (const ObjectEntry &entry : interface.entries)
    for (StringRef prefix : entry.prefixes) {
      if (prefix != interface.name)
        os << formatv("// The signature {0}.\n\n", quote(entry.key));
      printEntry(os, entry, prefix);
    }
  printDescribe(os, interface);
  os << "#ifdef __cplusplus\n}\n#endif\n\n#endif\n";
}

} // namespace mlir::tosa_opt
