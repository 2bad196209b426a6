//===- Device.cpp - Targets and their names -------------------------------===//

#include "tosa-opt/Devices/Device.h"

#include "Devices/DeviceFile.h"
#include "Devices/Lookup.h"
#include "Devices/Operators.h"

#include "mlir/IR/DialectInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <set>

namespace mlir::tosa_opt {

using namespace devices;

Device::~Device() = default;

Device::Problems Device::findProblems(ModuleOp module) const {
  Problems problems;
  for (Operation *op : collectOperators(module))
    if (std::string problem = findProblem(op); !problem.empty())
      problems[op] = std::move(problem);
  return problems;
}

namespace {
/// The targets of one context, which its tfl dialect keeps.
struct RegisteredDevices : DialectInterface::Base<RegisteredDevices> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RegisteredDevices)
  explicit RegisteredDevices(Dialect *dialect) : Base(dialect) {}

  static RegisteredDevices *find(Dialect *dialect) {
    return static_cast<RegisteredDevices *>(
        dialect->getRegisteredInterface(getInterfaceID()));
  }

  std::map<std::string, std::shared_ptr<const Device>> byName;
};

struct Registration : DialectExtension<Registration, tfl::TFLDialect> {
  void apply(MLIRContext *, tfl::TFLDialect *dialect) const override {
    if (!RegisteredDevices::find(dialect))
      dialect->addInterface<RegisteredDevices>();
    RegisteredDevices::find(dialect)->byName[*name] = target;
  }

  std::shared_ptr<const std::string> name;
  std::shared_ptr<const Device> target;
};
} // namespace

void registerDevice(DialectRegistry &registry, StringRef name,
                    std::shared_ptr<const Device> target) {
  auto registration = std::make_unique<Registration>();
  registration->name = std::make_shared<std::string>(name);
  registration->target = std::move(target);
  // Each registration needs an identity that its copies share.
  TypeID id = TypeID::getFromOpaquePointer(registration->name.get());
  registry.addExtension(id, std::move(registration));
}

FailureOr<NamedDevice>
devices::lookUpDevice(MLIRContext *context, StringRef name,
                      const std::optional<Conversion> &wanted) {
  ArrayRef<StringLiteral> builtIn = DescribedDevice::getBuiltInNames();
  std::set<StringRef> known(builtIn.begin(), builtIn.end());
  if (auto *registered =
          RegisteredDevices::find(context->getOrLoadDialect<tfl::TFLDialect>()))
    for (const auto &[key, target] : registered->byName) {
      if (key == name)
        return NamedDevice{key, target};
      known.insert(key);
    }

  std::optional<DescribedDevice> target = DescribedDevice::getBuiltIn(name);
  if (!target) {
    auto file = llvm::MemoryBuffer::getFile(name, /*IsText=*/false);
    if (!file) {
      InFlightDiagnostic error = emitError(UnknownLoc::get(context));
      if (name.empty())
        error << "the option target=NAME_OR_FILE is missing";
      else
        error << "unknown target '" << name << "', and no file to read ("
              << file.getError().message() << ")";
      return error << "; the known targets are " << llvm::join(known, ", ");
    }
    target =
        readDeviceFile((*file)->getBuffer(), StringAttr::get(context, name));
    if (!target)
      return failure();
  }
  if (target->conversion && wanted) {
    target->conversion = wanted->options;
    target->forms = wanted->forms;
  }
  auto described = std::make_shared<DescribedDevice>(*target);
  return NamedDevice{name.str(), described, described.get()};
}

} // namespace mlir::tosa_opt
