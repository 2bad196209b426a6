//===- CPU.cpp - What a CPU offers ----------------------------------------===//

#include "CodeGen/Kernels/CPU.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

#include <mutex>

namespace mlir::tosa_opt::codegen {

using Subtarget = std::unique_ptr<llvm::MCSubtargetInfo>;

static llvm::Expected<Subtarget> getSubtarget(const CPU &target) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargetMCs();
  });
  std::string message;
  const llvm::Target *backend =
      llvm::TargetRegistry::lookupTarget(target.triple, message);
  if (!backend || !target.triple.isArch64Bit() ||
      !target.triple.isLittleEndian())
    return llvm::createStringError(
        "'" + target.triple.str() +
        "' is not a 64-bit little-endian target that LLVM knows");
  Subtarget baseline(backend->createMCSubtargetInfo(target.triple, "", ""));
  if (!target.cpu.empty() && !baseline->isCPUStringValid(target.cpu))
    return llvm::createStringError("'" + target.cpu + "' is not a CPU of " +
                                   target.triple.getArchName());
  return Subtarget(backend->createMCSubtargetInfo(target.triple, target.cpu,
                                                  target.features));
}

static bool hasFeature(const Subtarget &subtarget, StringRef name) {
  for (const auto &feature : subtarget->getAllProcessorFeatures())
    if (name == feature.Key)
      return subtarget->hasFeature(feature.Value);
  return false;
}

llvm::Expected<CPU> CPU::get(StringRef triple, StringRef cpu) {
  CPU target;
  target.triple =
      llvm::Triple(triple.empty() ? llvm::sys::getProcessTriple()
                                  : llvm::Triple::normalize(triple));
  target.cpu = cpu;
  if (triple.empty() && cpu.empty()) {
    target.cpu = llvm::sys::getHostCPUName();
    llvm::SubtargetFeatures features;
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      features.AddFeature(feature.getKey(), feature.getValue());
    target.features = features.getString();
  }
  llvm::Expected<Subtarget> subtarget = getSubtarget(target);
  if (!subtarget)
    return subtarget.takeError();

  auto has = [&](StringRef name) { return hasFeature(*subtarget, name); };
  if (target.triple.isX86()) {
    bool wide = has("avx512bw") && has("avx512vl") && has("avx512dq");
    target.vectorBits = wide ? 512 : has("avx2") ? 256 : 128;
    target.vectorRegisters = wide ? 32 : 16;
    target.hasFusedMultiplyAdd = has("fma");
    target.widensHalves = has("f16c");
    target.hasMixedByteDot = has(wide ? "avx512vnni" : "avxvnni");
    target.hasBytePermute = wide && has("avx512vbmi");
  } else if (target.triple.isAArch64()) {
    target.vectorRegisters = 32;
    target.hasFusedMultiplyAdd = target.widensHalves = true;
    target.hasSignedByteDot = has("dotprod");
  }
  return target;
}

llvm::Error CPU::checkRunsOnHost() const {
  if (triple.getArch() != llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return llvm::createStringError("this machine cannot run code for " +
                                   triple.str());
  Subtarget subtarget = llvm::cantFail(getSubtarget(*this));
  // Only the features that LLVM uses on its own are checked. A hypervisor hides
  // many of the others from the host.
  constexpr llvm::StringLiteral kFamilies[] = {
      "sse",    "ssse", "avx", "fma", "f16c", "bmi",     "lzcnt", "movbe",
      "popcnt", "gfni", "xop", "tbm", "egpr", "dotprod", "sve",   "i8mm"};
  SmallVector<StringRef> missing;
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  for (const auto &feature : host) {
    StringRef name = feature.getKey();
    if (!feature.getValue() && hasFeature(subtarget, name) &&
        llvm::any_of(kFamilies, [&](StringRef family) {
          return name.starts_with(family);
        }))
      missing.push_back(name);
  }
  if (missing.empty())
    return llvm::Error::success();
  return llvm::createStringError("this machine cannot run code for " + cpu +
                                 ": it lacks " + *llvm::min_element(missing));
}

} // namespace mlir::tosa_opt::codegen
