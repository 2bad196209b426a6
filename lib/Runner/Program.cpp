//===- Program.cpp - One function, lowered for a CPU ----------------------===//

#include "Runner/Program.h"

#include "CodeGen/Passes.h"
#include "Runner/Array.h"
#include "Support/Constants.h"
#include "tosa-opt/CodeGen/Pipeline.h"
#include "tosa-opt/Conversion/TosaToLinalg.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::tosa_opt {

void registerRunnerDialects(DialectRegistry &registry) {
  registerCodeGenDialects(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
}

static LogicalResult runUnverified(ModuleOp module,
                                   function_ref<void(OpPassManager &)> build) {
  PassManager pm(module.getContext(), ModuleOp::getOperationName(),
                 OpPassManager::Nesting::Implicit);
  // Verifying after every pass would take longer than the passes do.
  pm.enableVerifier(false);
  (void)applyPassManagerCLOptions(pm);
  applyDefaultTimingPassManagerCLOptions(pm);
  build(pm);
  return pm.run(module);
}

static LogicalResult runPasses(ModuleOp module,
                               function_ref<void(OpPassManager &)> build) {
  return failure(failed(runUnverified(module, build)) ||
                 failed(verify(module)));
}

/// Makes `entry` public under `name`, or a copy of it if others call it.
static func::FuncOp publishEntry(func::FuncOp entry, StringRef name) {
  if (!entry.symbolKnownUseEmpty(entry->getParentOp()))
    entry = cast<func::FuncOp>(OpBuilder(entry).clone(*entry));
  entry.setName(name);
  entry.setPublic();
  return entry;
}

/// Gives the arguments their static types. Returns whether any changed.
static bool specializeArguments(func::FuncOp entry,
                                ArrayRef<RankedTensorType> types) {
  bool changed = false;
  auto b = OpBuilder::atBlockBegin(&entry.front());
  for (auto [argument, given] : llvm::zip_equal(entry.getArguments(), types)) {
    auto declared = llvm::cast<TensorType>(argument.getType());
    RankedTensorType type = declared.clone(given.getShape());
    if (declared == type)
      continue;
    changed = true;
    argument.setType(type);
    auto cast = tensor::CastOp::create(b, entry.getLoc(), declared, argument);
    // TOSA's ops take operands that are more precise than their results.
    argument.replaceUsesWithIf(cast, [&](OpOperand &use) {
      Operation *user = use.getOwner();
      return user != cast && (!isa<tosa::TosaDialect>(user->getDialect()) ||
                              user->getNumRegions() != 0);
    });
  }
  entry.setType(b.getFunctionType(entry.front().getArgumentTypes(),
                                  entry.getResultTypes()));
  return changed;
}

/// TOSA needs the last window to end where the image does, but the lowering
/// leaves out the rest, as a model for any size of image expects. This hides
/// the size of each such image from the verifier, and not from the lowering.
static void reopenImages(ModuleOp module) {
  module.walk([](Operation *op) {
    if (!isa<tosa::AvgPool2dOp, tosa::Conv2DOp, tosa::Conv3DOp,
             tosa::DepthwiseConv2DOp, tosa::MaxPool2dOp>(op))
      return;
    auto type = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
    if (!type || type.getRank() < 4)
      return;
    SmallVector<int64_t> shape(type.getShape());
    std::fill(shape.begin() + 1, shape.end() - 1, ShapedType::kDynamic);
    OpBuilder b(op);
    op->setOperand(0, tensor::CastOp::create(b, op->getLoc(), type.clone(shape),
                                             op->getOperand(0)));
  });
}

/// A bare pointer cannot stand for an empty buffer of several dimensions.
static void flattenEmptyPorts(func::FuncOp entry) {
  auto getIfEmpty = [](Value value) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    return type && type.hasStaticShape() && type.getNumElements() == 0
               ? type
               : nullptr;
  };
  auto b = OpBuilder::atBlockBegin(&entry.front());
  for (BlockArgument argument : entry.getArguments())
    if (RankedTensorType type = getIfEmpty(argument)) {
      argument.replaceAllUsesWith(
          tensor::EmptyOp::create(b, entry.getLoc(), type, ValueRange()));
      argument.setType(type.clone(ArrayRef<int64_t>{0}));
    }
  SmallVector<Type> results(entry.getResultTypes());
  for (auto exit : entry.getOps<func::ReturnOp>())
    for (auto [result, declared] :
         llvm::zip_equal(exit->getOpOperands(), results))
      if (RankedTensorType type = getIfEmpty(result.get())) {
        declared = type.clone(ArrayRef<int64_t>{0});
        result.set(
            tensor::EmptyOp::create(b, entry.getLoc(), declared, ValueRange()));
      }
  entry.setType(b.getFunctionType(entry.front().getArgumentTypes(), results));
}

/// Returns each result as precisely as it is known.
static void refineResults(func::FuncOp entry) {
  if (!entry.getBody().hasOneBlock())
    return;
  Operation *terminator = entry.front().getTerminator();
  for (OpOperand &result : terminator->getOpOperands())
    if (auto cast = result.get().getDefiningOp<tensor::CastOp>())
      if (!cast.getType().hasRank() || tensor::canFoldIntoConsumerOp(cast))
        result.set(cast.getSource());
  entry.setType(FunctionType::get(entry.getContext(), entry.getArgumentTypes(),
                                  terminator->getOperandTypes()));
}

/// Refuses what would overflow an offset, or call code from outside the model.
static LogicalResult checkRunnable(ModuleOp module,
                                   const codegen::CPU &target) {
  constexpr int64_t kMaxElements = int64_t(1) << 36;
  WalkResult result = module.walk([&](Operation *op) -> WalkResult {
    auto function = dyn_cast<func::FuncOp>(op);
    if ((function && function.isExternal()) ||
        op->getName().getDialectNamespace() == "llvm")
      return op->emitError(
          "a model cannot use external functions or the LLVM dialect");
    for (Type type : op->getResultTypes()) {
      auto tensor = dyn_cast<RankedTensorType>(type);
      int64_t count = 1;
      for (int64_t size : tensor ? tensor.getShape() : ArrayRef<int64_t>())
        if (size > 0 &&
            (llvm::MulOverflow(count, size, count) || count > kMaxElements))
          return op->emitError() << type << " has more than 2^36 elements";
      if (target.isSmall() && !llvm::isInt<32>(count))
        return op->emitError()
               << type << " is too large for the address space of "
               << target.triple.getArchName();
    }
    return success();
  });
  return failure(result.wasInterrupted());
}

llvm::Expected<Program> lowerProgram(func::FuncOp entry,
                                     ArrayRef<RankedTensorType> inputTypes,
                                     const CompileOptions &options) {
  auto programs =
      lowerPrograms(Entry{entry, llvm::to_vector(inputTypes)}, options);
  if (!programs)
    return programs.takeError();
  return std::move(programs->front());
}

llvm::Expected<std::vector<Program>>
lowerPrograms(ArrayRef<Entry> entries, const CompileOptions &options) {
  llvm::Expected<codegen::CPU> target = codegen::CPU::get(
      options.triple, options.cpu, options.features, options.abi);
  if (!target)
    return target.takeError();
  auto module = entries.front().function->getParentOfType<ModuleOp>();
  module.getContext()->loadDialect<tensor::TensorDialect>();
  for (auto function : module.getOps<func::FuncOp>())
    function.setPrivate();

  std::vector<Program> programs(entries.size());
  bool specialized = false;
  for (auto [i, entry, program] : llvm::enumerate(entries, programs)) {
    program.module = module;
    program.target = *target;
    program.inputTypes = entry.inputTypes;
    if (i > 0)
      program.entryName += std::to_string(i);
    specialized |= specializeArguments(
        publishEntry(entry.function, program.entryName), entry.inputTypes);
  }
  if (specialized) {
    LogicalResult inferred = runUnverified(module, [](OpPassManager &pm) {
      pm.addPass(tosa::createTosaInferShapesPass());
    });
    reopenImages(module);
    if (failed(inferred) || failed(verify(module)))
      return makeError("the shapes of the inputs do not suit the function");
  }

  if (failed(runPasses(
          module,
          [](OpPassManager &pm) { pm.addPass(createSymbolDCEPass()); })) ||
      failed(checkRunnable(module, *target)))
    return makeError("cannot run the module");
  auto freeConstants = [&] {
    if (options.ownsContext)
      freeOtherResources(module);
  };
  freeConstants();

  if (failed(runPasses(module, [&](OpPassManager &pm) {
        TosaLowerToLinalgOptions lowering;
        lowering.runtimeChecks = true;
        lowering.keepApplyScale = true;
        buildTosaLowerToLinalgPipeline(pm, lowering);
        if (specialized)
          pm.addPass(createCanonicalizerPass());
      })))
    return makeError("cannot lower the module to Linalg");
  for (Program &program : programs) {
    auto entry = module.lookupSymbol<func::FuncOp>(program.entryName);
    refineResults(entry);
    for (auto [i, type] : llvm::enumerate(entry.getResultTypes())) {
      if (!isa<RankedTensorType>(type))
        return makeError("the rank of output {0} is unknown", i);
      program.outputTypes.push_back(cast<RankedTensorType>(type));
    }
    flattenEmptyPorts(entry);
  }

  freeConstants();
  if (llvm::Error error = lowerToLLVM(programs, options))
    return error;
  freeConstants();
  return programs;
}

llvm::Error lowerToLLVM(MutableArrayRef<Program> programs,
                        const CompileOptions &options) {
  ModuleOp module = programs.front().module;
  if (failed(runPasses(module, [&](OpPassManager &pm) {
        LinalgToCPUOptions pipeline;
        pipeline.tune = options.tune;
        pipeline.triple = options.triple;
        pipeline.cpu = options.cpu;
        pipeline.features = options.features;
        pipeline.abi = options.abi;
        pipeline.callerMemory = options.usesCallerMemory;
        pipeline.parallel = options.parallel;
        pipeline.profile = options.profile;
        buildLinalgToCPUPipeline(pm, pipeline);
      })))
    return makeError("cannot compile the module for the CPU");
  for (Program &program : programs) {
    for (StringRef message : module->getAttrOfType<ArrayAttr>(kFailuresAttr)
                                 .getAsValueRange<StringAttr>())
      program.failures.push_back(message.str());
    program.inPlace.assign(program.outputTypes.size(), -1);
    if (auto inPlace = module.lookupSymbol(program.entryName)
                           ->getAttrOfType<DenseI64ArrayAttr>(kInPlaceAttr))
      program.inPlace.assign(inPlace.asArrayRef());
    program.isTuned = options.tune;
    program.arenaBytes =
        module->getAttrOfType<IntegerAttr>(kArenaBytesAttr).getInt();
  }
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt
