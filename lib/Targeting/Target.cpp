//===- Target.cpp - Targets and their names -------------------------------===//

#include "tosa-opt/Targeting/Target.h"

#include "Targeting/Lookup.h"
#include "Targeting/Operators.h"
#include "Targeting/TargetFile.h"

#include "mlir/IR/DialectInterface.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <set>

namespace mlir::tosa_opt {

using namespace targeting;

Target::~Target() = default;

Target::Problems Target::findProblems(ModuleOp module) const {
  Problems problems;
  for (Operation *op : collectOperators(module))
    if (std::string problem = findProblem(op); !problem.empty())
      problems[op] = std::move(problem);
  return problems;
}

namespace {
/// The targets of one context, which its tfl dialect keeps.
struct RegisteredTargets : DialectInterface::Base<RegisteredTargets> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RegisteredTargets)
  explicit RegisteredTargets(Dialect *dialect) : Base(dialect) {}

  static RegisteredTargets *find(Dialect *dialect) {
    return static_cast<RegisteredTargets *>(
        dialect->getRegisteredInterface(getInterfaceID()));
  }

  std::map<std::string, std::shared_ptr<const Target>> byName;
};

struct Registration : DialectExtension<Registration, tfl::TFLDialect> {
  void apply(MLIRContext *, tfl::TFLDialect *dialect) const override {
    if (!RegisteredTargets::find(dialect))
      dialect->addInterface<RegisteredTargets>();
    RegisteredTargets::find(dialect)->byName[*name] = target;
  }

  std::shared_ptr<const std::string> name;
  std::shared_ptr<const Target> target;
};
} // namespace

void registerTarget(DialectRegistry &registry, StringRef name,
                    std::shared_ptr<const Target> target) {
  auto registration = std::make_unique<Registration>();
  registration->name = std::make_shared<std::string>(name);
  registration->target = std::move(target);
  // Each registration needs an identity that its copies share.
  TypeID id = TypeID::getFromOpaquePointer(registration->name.get());
  registry.addExtension(id, std::move(registration));
}

FailureOr<NamedTarget>
targeting::lookUpTarget(MLIRContext *context, StringRef name,
                        const LegalizeTFLOptions &options) {
  ArrayRef<StringLiteral> builtIn = DescribedTarget::getBuiltInNames();
  std::set<StringRef> known(builtIn.begin(), builtIn.end());
  if (auto *registered =
          RegisteredTargets::find(context->getOrLoadDialect<tfl::TFLDialect>()))
    for (const auto &[key, target] : registered->byName) {
      if (key == name)
        return NamedTarget{key, target, std::nullopt};
      known.insert(key);
    }

  std::optional<DescribedTarget> target = DescribedTarget::getBuiltIn(name);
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
        readTargetFile((*file)->getBuffer(), StringAttr::get(context, name));
    if (!target)
      return failure();
  }
  if (target->conversion)
    target->conversion = options;
  return NamedTarget{name.str(), std::make_shared<DescribedTarget>(*target),
                     target->profile};
}

} // namespace mlir::tosa_opt
