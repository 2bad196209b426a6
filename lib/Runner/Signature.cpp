//===- Signature.cpp - What a function takes and gives --------------------===//

#include "Runner/Signature.h"

#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Runner/Npy.h"
#include "Support/Boundary.h"
#include "Support/EntryFunction.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt {

static RankedTensorType dropComplexDimension(RankedTensorType type,
                                             Type element) {
  return RankedTensorType::get(
      type.getShape().drop_back(isa<ComplexType>(element)), element);
}

TensorType Port::getUserType() const {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return dropComplexDimension(ranked, userElementType);
  return UnrankedTensorType::get(userElementType);
}

/// `from` as an array of as many scalars. Scalars of one width keep their
/// memory; others keep their values, and integers must fit.
static llvm::Expected<Array> convert(const Array &from, RankedTensorType type,
                                     StringRef label) {
  Array view = from.share(type);
  Type scalar = view.getScalarType();
  if (scalar.getIntOrFloatBitWidth() ==
      from.getScalarType().getIntOrFloatBitWidth())
    return view;
  llvm::Expected<Array> to = Array::create(type);
  if (!to)
    return to;
  for (int64_t i = 0, count = from.getNumScalars(); i < count; ++i) {
    if (isa<FloatType>(scalar)) {
      to->setFloat(i, from.getNumber(i));
      continue;
    }
    to->setInt(i, from.getInt(i));
    if (to->getInt(i) != from.getInt(i))
      return makeError("{0}: element {1} is {2}, which does not fit in {3}",
                       label, i, from.getInt(i), scalar);
  }
  return to;
}

llvm::Expected<Array> Port::convertInput(const Array &array) const {
  RankedTensorType given = array.getType();
  Type element = given.getElementType();
  bool shapeFits = succeeded(verifyCompatibleShape(given, getUserType()));
  // A literal may have the function's own type, as one that NumPy lacks.
  bool typeFits =
      element == userElementType || (element == type.getElementType() &&
                                     element != getNpyElementType(element));
  if (!shapeFits || !typeFits) {
    std::string hint;
    if (shapeFits)
      hint =
          llvm::formatv("; convert it from {0} with .astype(numpy.{1})",
                        getNumPyName(element), getNumPyName(userElementType));
    return makeError("{0} must be {1}, but is {2}{3}", label,
                     describeType(getUserType()), describeType(given), hint);
  }
  SmallVector<int64_t> shape(given.getShape());
  if (isa<ComplexType>(element))
    shape.push_back(2);
  return convert(array, RankedTensorType::get(shape, type.getElementType()),
                 label);
}

llvm::Expected<Array> Port::convertOutput(const Array &array) const {
  return convert(array, dropComplexDimension(array.getType(), userElementType),
                 label);
}

/// Whether the conversion can have made `type` from elements of `original`.
static bool canStandFor(TensorType type, Type original) {
  Type element = type.getElementType();
  if (auto complex = dyn_cast<ComplexType>(original))
    return (element.isF32() || element.isF64()) &&
           complex.getElementType() == element && type.hasRank() &&
           type.getRank() > 0 && type.getShape().back() == 2;
  return original.isIntOrFloat() && original.getIntOrFloatBitWidth() <= 64 &&
         original.isInteger() == element.isInteger();
}

static void addName(Port &port, StringRef name) {
  if (!name.empty() && !llvm::is_contained(port.names, name))
    port.names.push_back(name);
}

static Port namePort(const Twine &position, DictionaryAttr attrs,
                     StringRef tensorName) {
  Port port;
  llvm::raw_string_ostream label(port.label);
  label << position;
  if (auto name = attrs ? attrs.getAs<StringAttr>(boundary::kName) : nullptr) {
    llvm::printEscapedString(name, label << " ('");
    label << "')";
  }
  auto path =
      attrs ? attrs.getAs<ArrayAttr>("tf_saved_model.index_path") : nullptr;
  if (auto name = path && !path.empty()
                      ? dyn_cast<StringAttr>(path.getValue().back())
                      : nullptr)
    addName(port, name);
  addName(port, tensorName);
  return port;
}

Port Port::nameInput(func::FuncOp function, unsigned index) {
  return namePort("input " + Twine(index), function.getArgAttrDict(index),
                  boundary::getInputName(function, index));
}

static llvm::Expected<Port> addTypes(Port port, Type type,
                                     DictionaryAttr attrs) {
  port.type = dyn_cast<TensorType>(type);
  if (port.type)
    port.type = port.type.cloneWith(std::nullopt, getNumberType(type));
  if (!port.type || !port.type.getElementType().isIntOrFloat() ||
      port.type.getElementTypeBitWidth() > 64)
    return makeError("{0} is {1}, and not a tensor of integers or floats",
                     port.label, type);
  auto noted = attrs ? attrs.getAs<TypeAttr>(boundary::kElementType) : nullptr;
  Type original = noted ? noted.getValue() : port.type.getElementType();
  if (!canStandFor(port.type, original))
    return makeError("{0} is {1}, which cannot hold its {2} of {3}", port.label,
                     type, boundary::kElementType, original);
  port.userElementType = getNpyElementType(original);
  return port;
}

llvm::Expected<Signature> Signature::get(func::FuncOp function) {
  Signature signature;
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto port = addTypes(Port::nameInput(function, i), type,
                         function.getArgAttrDict(i));
    if (!port)
      return port.takeError();
    signature.inputs.push_back(*port);
  }
  for (auto [i, type] : llvm::enumerate(function.getResultTypes())) {
    DictionaryAttr attrs = function.getResultAttrDict(i);
    auto port = addTypes(namePort("output " + Twine(i), attrs,
                                  boundary::getOutputName(function, i)),
                         type, attrs);
    if (!port)
      return port.takeError();
    signature.outputs.push_back(*port);
  }
  return signature;
}

llvm::Expected<func::FuncOp> findEntry(ModuleOp module, StringRef name) {
  func::FuncOp entry = getEntryFunction(module);
  if (entry && name.empty())
    return entry;
  SmallVector<StringRef> names;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    if (function.getName() == name)
      return function;
    if (!function.isPublic())
      continue;
    // A model's only signature is the function `main`, whatever its key.
    auto keys =
        function->getAttrOfType<ArrayAttr>("tf_saved_model.exported_names");
    if (keys &&
        llvm::is_contained(keys, StringAttr::get(module.getContext(), name)))
      return function;
    names.push_back(function.getName());
  }
  if (!entry)
    return makeError("the module has no public function");
  return makeError("there is no function '{0}'; the public ones are: {1}", name,
                   llvm::join(names, ", "));
}

} // namespace mlir::tosa_opt
