//===- Subtarget.cpp - A CPU's features and ABI, for LLVM -----------------===//
//
// LLVM's back ends leave these choices to a compiler's driver. Left alone, they
// write objects that the triple's linker refuses, or stop the process.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Kernels/Subtarget.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/ARMTargetParser.h"
#include "llvm/TargetParser/RISCVISAInfo.h"
#include "llvm/TargetParser/RISCVTargetParser.h"

#include <mutex>

namespace mlir::tosa_opt::codegen {

using llvm::createStringError;
using llvm::Triple;

static bool isArm32(const Triple &triple) {
  return triple.isARM() || triple.isThumb();
}

llvm::Expected<Subtarget> Subtarget::get(const CPU &target) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargetMCs();
  });
  const Triple &triple = target.triple;
  std::string message;
  const llvm::Target *backend =
      llvm::TargetRegistry::lookupTarget(triple, message);
  if (!backend || !triple.isLittleEndian() ||
      !(triple.isArch64Bit() || isArm32(triple) || triple.isRISCV() ||
        triple.isWasm()))
    return createStringError(
        "'" + triple.str() +
        "' is not a 64-bit little-endian target that LLVM knows, nor "
        "little-endian 32-bit Arm, RISC-V or WebAssembly");
  if (triple.isGPU() || triple.isBPF() || triple.isVE())
    return createStringError("'" + triple.str() +
                             "' is not a general-purpose CPU");
  Subtarget result;
  result.info.reset(backend->createMCSubtargetInfo(triple, "", ""));
  if (!target.cpu.empty() &&
      (!result.info->isCPUStringValid(target.cpu) ||
       (triple.isRISCV() &&
        !llvm::RISCV::parseCPU(target.cpu, triple.isArch64Bit()))))
    return createStringError("'" + target.cpu + "' is not a CPU of " +
                             triple.getArchName());
  result.info.reset(
      backend->createMCSubtargetInfo(triple, target.cpu, target.features));
  return result;
}

const llvm::SubtargetFeatureKV *Subtarget::find(StringRef feature) const {
  for (const auto &known : info->getAllProcessorFeatures())
    if (feature == known.Key)
      return &known;
  return nullptr;
}

bool Subtarget::has(StringRef feature) const {
  const llvm::SubtargetFeatureKV *known = find(feature);
  return known && info->hasFeature(known->Value);
}

std::vector<std::string> Subtarget::getFeatures() const {
  std::vector<std::string> features;
  for (const auto &feature : info->getEnabledProcessorFeatures())
    features.push_back(std::string("+") + feature.Key);
  return features;
}

/// A later feature overrides an earlier one.
static void addFeatures(CPU &target, StringRef features) {
  if (!target.features.empty() && !features.empty())
    target.features += ",";
  target.features += features;
}

static llvm::Error checkFeatures(const CPU &target, StringRef features) {
  if (features.empty())
    return llvm::Error::success();
  const Triple &triple = target.triple;
  if (!isArm32(triple) && !triple.isRISCV() && !triple.isWasm())
    return createStringError("the features of " + triple.getArchName() +
                             " follow from the name of the CPU");
  Subtarget subtarget = llvm::cantFail(Subtarget::get(target));
  for (StringRef feature : llvm::split(features, ',')) {
    StringRef name = feature;
    if (!(name.consume_front("+") || name.consume_front("-")) ||
        !subtarget.knows(name) ||
        (triple.isRISCV() &&
         !llvm::RISCVISAInfo::isSupportedExtensionFeature(name)))
      return createStringError("'" + feature + "' is not + or - before a " +
                               "feature of " + triple.getArchName());
  }
  return llvm::Error::success();
}

static llvm::Error checkABI(StringRef abi, ArrayRef<StringRef> known,
                            const Triple &triple) {
  if (llvm::is_contained(known, abi))
    return llvm::Error::success();
  return createStringError("'" + abi + "' is not an ABI of " +
                           triple.getArchName() + "; those are " +
                           llvm::join(known, ", "));
}

/// Names the architecture in the triple: the CPU's, or else the triple's own,
/// or else that of Debian's ports.
static llvm::Error chooseArmArchitecture(CPU &target, bool isHard) {
  using namespace llvm::ARM;
  Triple &triple = target.triple;
  ArchKind own = parseArch(triple.getArchName());
  ArchKind kind = parseCPUArch(target.cpu);
  if (kind == ArchKind::INVALID)
    kind = own;
  if (kind == ArchKind::INVALID && !triple.isOSLinux())
    return createStringError("'" + triple.str() +
                             "' needs a CPU, such as cortex-m4");
  if (kind == ArchKind::INVALID)
    kind = isHard || triple.isAndroid() ? ArchKind::ARMV7A : ArchKind::ARMV5TE;
  bool isMicrocontroller =
      parseArchProfile(getArchName(kind)) == ProfileKind::M;
  if (!isMicrocontroller &&
      parseArchProfile(triple.getArchName()) == ProfileKind::M)
    return createStringError("'" + target.cpu + "' is not a CPU of " +
                             triple.getArchName());
  triple.setArchName(
      (Twine(isMicrocontroller || triple.isThumb() ? "thumb" : "arm") +
       getSubArch(kind))
          .str());
  return llvm::Error::success();
}

/// The features of the FPU and the vector unit that `cpu` usually has.
static std::string getUsualFPU(StringRef cpu) {
  std::vector<StringRef> features;
  llvm::ARM::getFPUFeatures(
      llvm::ARM::getDefaultFPU(cpu, llvm::ARM::parseCPUArch(cpu)), features);
  llvm::erase_if(features,
                 [](StringRef feature) { return feature.starts_with("-"); });
  return llvm::join(features, ",");
}

/// The least FPU that goes with an architecture, if one does.
static StringRef getLeastFPU(const Subtarget &architecture) {
  if (!architecture.has("mclass"))
    return architecture.has("thumb2") ? "+vfp3d16" : "+vfp2";
  return architecture.has("dsp") || architecture.has("v8m.main") ? "+vfp4d16sp"
                                                                 : "";
}

static llvm::Error chooseForArm(CPU &target, StringRef features,
                                StringRef abi) {
  Triple &triple = target.triple;
  if (!triple.isOSBinFormatELF() || !triple.isTargetEHABICompatible())
    return createStringError("'" + triple.str() +
                             "' must end in eabi or eabihf, as "
                             "thumbv7em-none-eabi does");
  if (abi.empty() && triple.isHardFloatABI())
    abi = "hard";
  if (llvm::Error error = chooseArmArchitecture(target, abi == "hard"))
    return error;
  // An architecture alone has no vector unit, and an FPU only for its ABI.
  addFeatures(target, target.cpu.empty() ? "-neon,-vfp2sp,-fpregs"
                                         : getUsualFPU(target.cpu));
  if (target.cpu.empty() && !abi.empty() && abi != "soft")
    addFeatures(target, getLeastFPU(llvm::cantFail(Subtarget::get(target))));
  addFeatures(target, features);
  Subtarget subtarget = llvm::cantFail(Subtarget::get(target));
  // Both pass arguments alike. Only softfp can use a vector unit.
  if (abi.empty())
    abi = subtarget.has("mve") || subtarget.has("neon") ? "softfp" : "soft";
  if (llvm::Error error = checkABI(abi, {"soft", "softfp", "hard"}, triple))
    return error;
  if (abi == "hard" && (!subtarget.has("fpregs") ||
                        (triple.isThumb() && !subtarget.has("thumb2"))))
    return createStringError("the ABI hard needs an FPU, and this CPU has "
                             "none; its triple ends in eabi");
  if (abi == "soft")
    addFeatures(target, "-neon,-mve,-vfp2sp,-fpregs,+soft-float");
  // LLVM takes the ABI from the triple.
  if (triple.isHardFloatABI() != (abi == "hard")) {
    StringRef library = triple.isMusl()             ? "musl"
                        : triple.isGNUEnvironment() ? "gnu"
                                                    : "";
    triple.setEnvironmentName(
        (library + (abi == "hard" ? "eabihf" : "eabi")).str());
  }
  target.abi = abi;
  return llvm::Error::success();
}

static llvm::Error chooseForRISCV(CPU &target, StringRef features,
                                  StringRef abi) {
  const Triple &triple = target.triple;
  bool isWide = triple.isArch64Bit();
  if (target.cpu.empty()) {
    addFeatures(target, "+m,+a,+c");
    if (isWide || triple.isOSLinux() || abi.ends_with("d"))
      addFeatures(target, "+d");
    else if (abi.ends_with("f"))
      addFeatures(target, "+f");
    else if (abi.ends_with("e"))
      addFeatures(target, "-i,+e");
  }
  addFeatures(target, features);
  // The parts of an extension outlive it in LLVM's list.
  for (auto [whole, parts] :
       {std::pair("m", "-zmmul"), {"a", "-zaamo,-zalrsc"}, {"c", "-zca"}})
    if (llvm::is_contained(llvm::split(features, ','),
                           std::string("-") + whole)) {
      addFeatures(target, parts);
      addFeatures(target, features);
    }
  Subtarget subtarget = llvm::cantFail(Subtarget::get(target));
  auto isa = llvm::RISCVISAInfo::parseFeatures(isWide ? 64 : 32,
                                               subtarget.getFeatures());
  if (!isa)
    return isa.takeError();
  if (abi.empty())
    abi = (*isa)->computeDefaultABI();
  if (llvm::Error error =
          isWide
              ? checkABI(abi, {"lp64", "lp64f", "lp64d"}, triple)
              : checkABI(abi, {"ilp32", "ilp32f", "ilp32d", "ilp32e"}, triple))
    return error;
  StringRef extension = abi.take_back();
  if (subtarget.has("e") && (extension != "e" || subtarget.has("d")))
    return createStringError("the extension e needs the ABI ilp32e, and no d");
  if (llvm::isAlpha(abi.back()) && !subtarget.has(extension))
    return createStringError("the ABI " + abi + " needs the extension " +
                             extension + ", and this CPU lacks it");
  target.abi = abi;
  return llvm::Error::success();
}

llvm::Error chooseConventions(CPU &target, StringRef features, StringRef abi) {
  if (target.triple.isRISCV() && target.cpu == "generic")
    target.cpu.clear();
  if (llvm::Error error = Subtarget::get(target).takeError())
    return error;
  if (llvm::Error error = checkFeatures(target, features))
    return error;
  if (isArm32(target.triple))
    return chooseForArm(target, features, abi);
  if (target.triple.isRISCV())
    return chooseForRISCV(target, features, abi);
  if (!abi.empty())
    return createStringError(target.triple.getArchName() +
                             " has no choice of ABI");
  addFeatures(target, features);
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt::codegen
