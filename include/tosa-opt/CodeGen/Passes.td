//===- Passes.td - The steps from Linalg to CPU code -------*- tablegen -*-===//

#ifndef TOSA_OPT_CODEGEN_PASSES_TD
#define TOSA_OPT_CODEGEN_PASSES_TD

include "mlir/Pass/PassBase.td"

def CPUBufferizePass : Pass<"tosa-cpu-bufferize", "ModuleOp"> {
  let summary = "Turn tensors into buffers and results into arguments";
  let description = [{
    Each function with a tensor in its signature takes a buffer for every
    argument and then one for every result. Constants and `ml_program` globals
    become `memref` globals. For a result of dynamic shape, the buffer holds
    `rank + 1` indices: the address of the data, which the caller frees, and
    then the sizes.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "bufferization::BufferizationDialect",
    "linalg::LinalgDialect", "memref::MemRefDialect", "scf::SCFDialect"
  ];
}

def CPUOutlineKernelsPass : Pass<"tosa-cpu-outline-kernels", "ModuleOp"> {
  let summary = "Make each Linalg op a function, and share the equal ones";
  let description = [{
    LLVM's time then grows with the number of distinct operations, and not
    with the square of the graph's length.
  }];
  let dependentDialects = ["func::FuncDialect", "LLVM::LLVMDialect"];
}

def CPUPlanArenaPass : Pass<"tosa-cpu-plan-arena", "ModuleOp"> {
  let summary = "Place temporary buffers in one arena, by lifetime";
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

def CPUFreeHeapBuffersPass : Pass<"tosa-cpu-free-heap-buffers", "ModuleOp"> {
  let summary = "Free the buffers that are not in the arena, if there are any";
}

def CPUReturnStatusPass : Pass<"tosa-cpu-return-status", "ModuleOp"> {
  let summary = "Make failed assertions return a status";
  let description = [{
    Each public function returns an `i32`: 0, or the position, from 1, of a
    message in the module's `tosa_opt.failures`. Runs on unstructured control
    flow.
  }];
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect"];
}

def CPUConvertToLLVMPass : Pass<"tosa-cpu-convert-to-llvm", "ModuleOp"> {
  let summary = "Convert to the LLVM dialect, passing buffers as pointers";
  let dependentDialects = ["LLVM::LLVMDialect"];
}

#endif // TOSA_OPT_CODEGEN_PASSES_TD
