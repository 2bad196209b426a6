//===- DescribedDevice.cpp - A target that is given as data ---------------===//

#include "Devices/DescribedDevice.h"

#include "Devices/ConversionCheck.h"
#include "Devices/Operators.h"
#include "Dialect/TFL/IR/ShapeQuery.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::devices {

ArrayRef<StringLiteral> DescribedDevice::getBuiltInNames() {
  static constexpr StringLiteral kNames[] = {
      "cpu", "ethos-u55", "ethos-u65", "ethos-u85",
      "gpu", "tosa-fp",   "tosa-int",  "vgf"};
  return kNames;
}

std::optional<DescribedDevice> DescribedDevice::getBuiltIn(StringRef name) {
  using tosa::Extension;
  if (!llvm::is_contained(getBuiltInNames(), name))
    return std::nullopt;
  DescribedDevice target;
  target.conversion.emplace();
  if (name == "gpu") {
    target.restrictions.types = {"float32", "float16"};
    target.restrictions.rank = 4;
    target.convertsQuantized = true;
  } else if (name == "tosa-fp") {
    target.profile = {
        {tosa::Profile::pro_fp},
        {Extension::fft, Extension::variable, Extension::controlflow}};
    target.rewrites = {"atan2-to-polynomial", "uint8-in-float"};
  } else if (name == "tosa-int") {
    target.profile = {{tosa::Profile::pro_int},
                      {Extension::int16, Extension::int4,
                       Extension::doubleround, Extension::variable,
                       Extension::controlflow}};
  } else if (name.starts_with("ethos")) {
    Ethos npu = name == "ethos-u85" ? Ethos::U85 : Ethos::U55;
    target.profile = {{tosa::Profile::pro_int},
                      {Extension::int16, Extension::int4,
                       Extension::doubleround, Extension::variable},
                      npu};
    if (npu == Ethos::U85)
      target.profile->extensions.push_back(Extension::controlflow);
    target.restrictions.types = {"int2",   "int4",  "uint4",  "int8",
                                 "uint8",  "int16", "uint16", "int32",
                                 "uint32", "int64", "bool"};
    target.conversion->kernels = KernelSet::TFLiteMicro;
    target.forms.unrollsLoops = npu == Ethos::U55;
  } else if (name == "vgf") {
    target.profile = {{tosa::Profile::pro_int, tosa::Profile::pro_fp},
                      {Extension::int16, Extension::int4,
                       Extension::doubleround, Extension::fft}};
    target.forms = {/*passesState=*/true, /*unrollsLoops=*/true};
  }
  return target;
}

std::string getTypeName(Type element) {
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    return (quantized.isSigned() ? "int" : "uint") +
           std::to_string(quantized.getStorageTypeIntegralWidth());
  if (auto complex = dyn_cast<ComplexType>(element))
    return complex.getElementType().isF32() ? "complex64" : "complex128";
  if (isa<OpaqueType>(element))
    return tf::TFTypeDialect::getTypeName(element).str();
  if (element.isInteger(1))
    return "bool";
  if (!element.isIntOrFloat())
    return llvm::formatv("{0}", element);
  return (element.isBF16()              ? "bfloat"
          : element.isUnsignedInteger() ? "uint"
          : element.isInteger()         ? "int"
                                        : "float") +
         std::to_string(element.getIntOrFloatBitWidth());
}

/// Whether `operand` is no data to the device: a constant shape, axis or bias,
/// or the name of a variable.
static bool isParameter(Value operand) {
  std::string type = getTypeName(getElementTypeOrSelf(operand));
  return type == "resource" ||
         ((type == "int32" || type == "int64") && tfl::getConstant(operand));
}

static std::string checkTensors(Operation *op, const Restrictions &allowed,
                                bool convertsQuantized) {
  SmallVector<Value> tensors(op->getOperands());
  llvm::append_range(tensors, op->getResults());
  auto isQuantized = [](Value value) {
    return isa<quant::QuantizedType>(getElementTypeOrSelf(value));
  };
  bool isConversion = isa<tfl::DequantizeOp, tfl::QuantizeOp>(op) &&
                      !llvm::all_of(tensors, isQuantized);
  for (Value tensor : tensors) {
    auto type = dyn_cast<TensorType>(tensor.getType());
    if (!type || isParameter(tensor))
      continue;
    std::string name = getTypeName(type.getElementType());
    if (allowed.types && !llvm::is_contained(*allowed.types, name) &&
        !(convertsQuantized && isConversion && isQuantized(tensor)))
      return "it has a tensor of " + name + ", and the target takes " +
             llvm::join(*allowed.types, ", ");
    if (allowed.rank && !type.hasRank())
      return "a tensor's rank is unknown";
    if (allowed.rank && type.getRank() > *allowed.rank)
      return llvm::formatv("its rank {0} is above the limit of {1}",
                           type.getRank(), *allowed.rank);
  }
  return {};
}

static std::string checkWindows(Operation *op, const Restrictions &allowed) {
  auto getOptions = [&](std::initializer_list<StringRef> names) {
    tfl::Dims values;
    for (StringRef name : names)
      if (auto value = op->getAttrOfType<IntegerAttr>(name))
        values.push_back(value.getValue().getSExtValue());
    return values;
  };
  std::optional<Layer> layer = Layer::get(op);
  tfl::Dims kernel = layer ? tfl::Dims(layer->kernel)
                           : getOptions({"filter_height", "filter_width"});
  tfl::Dims strides = getOptions({"stride_d", "stride_h", "stride_w"});
  tfl::Dims dilations = getOptions(
      {"dilation_d_factor", "dilation_h_factor", "dilation_w_factor"});
  for (auto [what, values, limit] :
       {std::tuple("kernel", kernel, allowed.kernel),
        std::tuple("stride", strides, allowed.stride),
        std::tuple("dilation", dilations, allowed.dilation)})
    for (int64_t value : values)
      if (limit && (value > *limit || value == tfl::kUnknown))
        return llvm::formatv("its {0} {1} is above the limit of {2}", what,
                             tfl::formatDims(values), *limit);
  return {};
}

static bool givesBoolOutput(Operation *op) {
  return llvm::any_of(op->getUses(), [](OpOperand &use) {
    return isa<func::ReturnOp>(use.getOwner()) &&
           getElementTypeOrSelf(use.get()).isInteger(1);
  });
}

std::string DescribedDevice::findBrokenRule(Operation *op) const {
  const Restrictions *allowed = &restrictions;
  if (operators) {
    std::string name = getOperatorName(op);
    auto entry = operators->find(StringRef(name).upper());
    if (entry == operators->end())
      return "the operator is not among the target's";
    allowed = &entry->second;
  }
  if (profile && profile->npu == Ethos::U55 && givesBoolOutput(op))
    return "it gives an output of bool, which the NPU lacks";
  std::string problem = checkTensors(op, *allowed, convertsQuantized);
  if (problem.empty())
    problem = checkWindows(op, *allowed);
  auto activation = op->getAttrOfType<StringAttr>("fused_activation_function");
  if (problem.empty() && allowed->activations && activation &&
      activation != "NONE" &&
      !llvm::is_contained(*allowed->activations, activation.getValue()))
    return "the target cannot fuse its activation " + activation.str();
  return problem;
}

std::string DescribedDevice::findProblem(Operation *op) const {
  if (!conversion)
    return findBrokenRule(op);
  return findProblems(op->getParentOfType<ModuleOp>()).lookup(op);
}

Device::Problems DescribedDevice::findProblems(ModuleOp module) const {
  FailureOr<Problems> refused = Problems();
  if (conversion && !hasFoundError)
    refused = checkByConverting(module, *conversion, forms, profile);
  hasFoundError |= failed(refused);
  if (hasFoundError)
    return {};
  Problems problems;
  for (Operation *op : collectOperators(module)) {
    std::string problem = findBrokenRule(op);
    if (problem.empty())
      problem = refused->lookup(op);
    if (!problem.empty())
      problems[op] = std::move(problem);
  }
  return problems;
}

void DescribedDevice::populateRewrites(RewritePatternSet &patterns) const {
  for (const std::string &name : rewrites)
    (void)populateNamedRewrite(name, patterns);
}

KernelSet getDefaultKernels(StringRef target) {
  std::optional<DescribedDevice> device = DescribedDevice::getBuiltIn(target);
  return device ? device->conversion->kernels : KernelSet::LiteRT12;
}

} // namespace mlir::tosa_opt::devices
