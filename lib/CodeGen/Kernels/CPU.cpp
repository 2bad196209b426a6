//===- CPU.cpp - What a CPU offers ----------------------------------------===//

#include "CodeGen/Kernels/CPU.h"

#include "CodeGen/Kernels/Subtarget.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

namespace mlir::tosa_opt::codegen {

/// Notes what kernels can use of the target's features.
static void noteInstructions(CPU &target) {
  Subtarget subtarget = llvm::cantFail(Subtarget::get(target));
  auto has = [&](StringRef name) { return subtarget.has(name); };
  auto useGeneralRegisters = [&](int64_t count) {
    target.vectorBits = 32;
    target.vectorRegisters = count;
  };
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
  } else if (target.triple.isARM() || target.triple.isThumb()) {
    target.hasHelium = has("mve");
    target.hasDoublingProduct = target.hasHelium || has("neon");
    if (target.hasHelium)
      target.vectorRegisters = 8;
    // The other registers hold addresses and counts.
    if (!target.hasDoublingProduct)
      useGeneralRegisters(9);
    target.hasScalarDot = !target.hasDoublingProduct && has("dsp") &&
                          has("thumb2") && !has("strict-align");
  } else if (target.triple.isRISCV() && !has("zve32x")) {
    useGeneralRegisters(has("e") ? 9 : 17);
  } else if (target.triple.isWasm() && !has("simd128")) {
    useGeneralRegisters(12);
  }
}

llvm::Expected<CPU> CPU::get(StringRef triple, StringRef cpu,
                             StringRef features, StringRef abi) {
  CPU target;
  target.triple =
      llvm::Triple(triple.empty() ? llvm::sys::getProcessTriple()
                                  : llvm::Triple::normalize(triple));
  target.cpu = cpu;
  if (triple.empty() && cpu.empty()) {
    target.cpu = llvm::sys::getHostCPUName();
    llvm::SubtargetFeatures own;
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      own.AddFeature(feature.getKey(), feature.getValue());
    target.features = own.getString();
  }
  if (llvm::Error error = chooseConventions(target, features, abi))
    return error;
  noteInstructions(target);
  return target;
}

llvm::Error CPU::checkRunsOnHost() const {
  if (triple.getArch() != llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return llvm::createStringError("this machine cannot run code for " +
                                   triple.str());
  Subtarget subtarget = llvm::cantFail(Subtarget::get(*this));
  // Only the features that LLVM uses on its own are checked. A hypervisor hides
  // many of the others from the host.
  constexpr llvm::StringLiteral kFamilies[] = {
      "sse",    "ssse", "avx", "fma", "f16c", "bmi",     "lzcnt", "movbe",
      "popcnt", "gfni", "xop", "tbm", "egpr", "dotprod", "sve",   "i8mm"};
  SmallVector<StringRef> missing;
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  for (const auto &feature : host) {
    StringRef name = feature.getKey();
    if (!feature.getValue() && subtarget.has(name) &&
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
