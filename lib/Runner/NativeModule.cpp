//===- NativeModule.cpp - A program as LLVM IR ----------------------------===//

#include "Runner/NativeModule.h"

#include "Runner/Array.h"
#include "Runner/FloatLibrary.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::tosa_opt {

/// Scalar clean-up and LLVM's loop vectorizer: the part of -O2 that pays on
/// loop nests that call nothing.
static constexpr llvm::StringLiteral kLoopPasses =
    "sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm),loop(indvars,loop-idiom,loop-deletion,"
    "loop-unroll-full),early-cse<memssa>,simplifycfg,loop-mssa(licm),"
    "loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg";

/// For vector kernels, and for loops that are to stay plain.
static constexpr llvm::StringLiteral kLightPasses =
    "early-cse,simplifycfg,loop-mssa(loop-rotate,licm),simplifycfg,adce";

/// The same on a small CPU, which needs bytes that are used as a word loaded as
/// one, and has no register to spare for a loop's count.
static constexpr llvm::StringLiteral kSmallPasses =
    "early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm,indvars),simplifycfg,adce";

llvm::orc::JITTargetMachineBuilder describeMachine(const codegen::CPU &target) {
  llvm::InitializeAllTargets();
  llvm::InitializeAllAsmPrinters();
  llvm::orc::JITTargetMachineBuilder machine(target.triple);
  machine.setCPU(target.cpu).setFeatures(target.features);
  bool isFirmware = target.isSmall() && !target.triple.isOSLinux();
  machine.setRelocationModel(isFirmware ? llvm::Reloc::Static
                                        : llvm::Reloc::PIC_);
  if (target.triple.isRISCV())
    machine.getOptions().MCOptions.ABIName = target.abi;
  // On Arm, this calls `memcpy` and not `__aeabi_memcpy`.
  machine.getOptions().EABIVersion = llvm::EABI::GNU;
  machine.setCodeModel(llvm::CodeModel::Small);
  // Only the code generator's own kernels may fuse a multiply and an add.
  machine.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Standard;
  return machine;
}

/// The bits that a byte of this constant may have: LLVM expects the spare bits
/// of a narrow integer to be zero.
static uint8_t getByteMask(const ConstantBytes &value) {
  unsigned width = value.getType().getElementTypeBitWidth();
  return llvm::maskTrailingOnes<uint8_t>(std::min(width, 8u));
}

std::optional<ArrayRef<char>> GlobalData::getView() const {
  if (!value || getByteMask(*value) != 0xff)
    return std::nullopt;
  return value->getBytes();
}

void GlobalData::initialize(MutableArrayRef<char> memory) const {
  if (!value)
    return;
  uint8_t mask = getByteMask(*value);
  llvm::transform(value->getBytes(), memory.begin(),
                  [mask](char byte) { return byte & mask; });
}

/// Turns each global of numbers into a declaration, and returns its contents.
static std::vector<GlobalData> extractGlobals(ModuleOp module) {
  std::vector<GlobalData> globals;
  DataLayout layout(module);
  for (auto op : module.getOps<LLVM::GlobalOp>()) {
    GlobalData global{op.getName().str(), layout.getTypeSize(op.getType()),
                      op.getConstant(), std::nullopt};
    if (Attribute value = op.getValueOrNull()) {
      auto elements = dyn_cast<ElementsAttr>(value);
      if (!elements || !elements.getElementType().isIntOrFloat())
        continue;
      global.value = ConstantBytes::get(elements);
      global.size = global.value->getBytes().size();
      op.setAlignment(getElementBytes(elements.getElementType()));
    }
    op.removeValueAttr();
    op.getInitializerRegion().dropAllReferences();
    op.getInitializerRegion().getBlocks().clear();
    op.setLinkage(LLVM::Linkage::External);
    globals.push_back(std::move(global));
  }
  return globals;
}

/// A long list of calls gains nothing from LLVM's better code generator, whose
/// time grows faster than a function, and than a block. Returns whether `entry`
/// is one.
static bool spareLongEntry(llvm::Function &entry) {
  constexpr unsigned kMaxOptimized = 500, kMaxBlock = 64;
  auto calls = llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(
      llvm::instructions(entry), llvm::IsaPred<llvm::CallInst>)));
  if (calls.size() <= kMaxOptimized)
    return false;
  entry.addFnAttr(llvm::Attribute::OptimizeNone);
  entry.addFnAttr(llvm::Attribute::NoInline);
  for (size_t i = calls.size() / kMaxBlock; i > 0; --i)
    calls[i * kMaxBlock - 1]->getParent()->splitBasicBlock(
        calls[i * kMaxBlock - 1]);
  return true;
}

/// Hides from LLVM 22 two patterns of float vectors that it gets wrong for
/// Helium:
/// - It joins a conversion and a product with 2^n into one instruction. If n is
///   also in a register, it writes that register's number in its place.
/// - It turns `c > x` into `x < c` if c is a splat, but that is true for a NaN.
static void fenceFloatVectors(llvm::Function &function) {
  auto fence = [](llvm::Value *x, llvm::Instruction *before) {
    return llvm::IRBuilder<>(before).CreateArithmeticFence(x, x->getType());
  };
  for (llvm::Instruction &op :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!op.getType()->isVectorTy())
      continue;
    if (isa<llvm::FCmpInst, llvm::FPToSIInst, llvm::FPToUIInst>(op))
      for (llvm::Use &operand : op.operands())
        operand.set(fence(operand, &op));
    if (isa<llvm::SIToFPInst, llvm::UIToFPInst>(op)) {
      llvm::CallInst *result = fence(&op, op.getNextNode());
      op.replaceAllUsesWith(result);
      result->setArgOperand(0, &op);
    }
  }
}

static void optimize(llvm::Module &module, llvm::TargetMachine &machine,
                     const Program &program) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::FunctionPassManager forLoops, light, least;
  llvm::cantFail(builder.parsePassPipeline(forLoops, kLoopPasses));
  llvm::cantFail(builder.parsePassPipeline(
      light, program.target.isSmall() ? kSmallPasses : kLightPasses));
  llvm::cantFail(builder.parsePassPipeline(least, "instsimplify,adce"));
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    bool hasVectors = llvm::any_of(llvm::instructions(function),
                                   [](const llvm::Instruction &instruction) {
                                     return instruction.getType()->isVectorTy();
                                   });
    function.setDoesNotThrow();
    bool isLong = function.getName().starts_with(Program::kEntryName) &&
                  spareLongEntry(function);
    (isLong                           ? least
     : program.isTuned && !hasVectors ? forLoops
                                      : light)
        .run(function, functions);
    functions.clear();
  }
}

llvm::Expected<NativeModule>
NativeModule::create(const Program &program, llvm::TargetMachine &machine) {
  NativeModule native;
  native.globals = extractGlobals(program.module);
  native.context = std::make_unique<llvm::LLVMContext>();
  native.context->setDiscardValueNames(true);
  native.module = translateModuleToLLVMIR(program.module, *native.context);
  if (!native.module)
    return makeError("cannot translate the module to LLVM IR");
  native.module->setDataLayout(machine.createDataLayout());
  native.module->setTargetTriple(machine.getTargetTriple());
  supplyFloatFunctions(*native.module);
  optimize(*native.module, machine, program);
  if (program.target.hasHelium)
    llvm::for_each(*native.module, fenceFloatVectors);
  return native;
}

} // namespace mlir::tosa_opt
