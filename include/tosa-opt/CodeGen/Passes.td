//===- Passes.td - The steps from Linalg to CPU code -------*- tablegen -*-===//

#ifndef TOSA_OPT_CODEGEN_PASSES_TD
#define TOSA_OPT_CODEGEN_PASSES_TD

include "mlir/Pass/PassBase.td"

def CPUGenerateKernelsPass : Pass<"tosa-cpu-generate-kernels", "ModuleOp"> {
  let summary = "Fuse Linalg ops into layers, and call a vector kernel for each";
  let description = [{
    A layer is a convolution, matrix product, pooling or reduction with the
    elementwise ops after it, or elementwise ops alone. Constant weights are
    packed for the kernel. Ops of other kinds, of dynamic shape or of other
    element types stay as they are.
  }];
  let options = [
    Option<"triple", "triple", "std::string", "",
           "The target triple (default: the host's)">,
    Option<"cpu", "cpu", "std::string", "",
           "The CPU (default: the host's, or the triple's baseline)">,
    Option<"features", "features", "std::string", "",
           "Features to add to the CPU or take from it, as in +f,-c">,
    Option<"abi", "abi", "std::string", "",
           "The ABI, as GCC names it (default: the triple's usual one)">
  ];
  let dependentDialects = [
    "arith::ArithDialect", "bufferization::BufferizationDialect",
    "func::FuncDialect", "linalg::LinalgDialect", "LLVM::LLVMDialect",
    "memref::MemRefDialect", "scf::SCFDialect", "tensor::TensorDialect",
    "vector::VectorDialect"
  ];
}

def CPUBufferizePass : Pass<"tosa-cpu-bufferize", "ModuleOp"> {
  let summary = "Turn tensors into buffers and results into arguments";
  let description = [{
    Each function with a tensor in its signature takes a buffer for every
    argument and then one for every result. Constants and `ml_program` globals
    become `memref` globals. For a result of dynamic shape, the buffer holds
    `rank + 1` indices: the address of the data, which the caller frees, and
    then the sizes.

    A tensor is updated in place if nothing needs its old value. If a result is
    an update of an argument, the caller may give one buffer for both: the
    function's `tosa_opt.in_place` has that argument for each result, or -1.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "bufferization::BufferizationDialect",
    "linalg::LinalgDialect", "memref::MemRefDialect", "scf::SCFDialect"
  ];
}

def CPUOutlineKernelsPass : Pass<"tosa-cpu-outline-kernels", "ModuleOp"> {
  let summary = "Make each Linalg op or scatter a function, and share the equal ones";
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

def CPUUseCallerMemoryPass : Pass<"tosa-cpu-use-caller-memory", "ModuleOp"> {
  let summary = "Move the variables and the arenas into the caller's memory";
  let description = [{
    Each public function takes two more buffers after its others: the state,
    which holds the variables, and the scratch, which holds the arena. Their
    sizes are the module's `tosa_opt.state_bytes` and `tosa_opt.arena_bytes`.
    The state must be aligned to `tosa_opt.state_alignment`, and the scratch to
    8 bytes. The new function `tosa_opt_init` takes the same two, and gives the
    variables their first values.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "linalg::LinalgDialect", "memref::MemRefDialect"
  ];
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
  let options = [
    Option<"indexBits", "index-bits", "unsigned", "64",
           "The bits of an index and of a pointer">
  ];
  let dependentDialects = ["LLVM::LLVMDialect"];
}

def CPUCallRuntimePass : Pass<"tosa-cpu-call-runtime", "ModuleOp"> {
  let summary = "Call the host program's hooks for threads and for a profile";
  let description = [{
    Runs on the LLVM dialect. Each hook's first argument is the address of the
    external symbol `tosa_opt_runtime`.

    `tosa_opt_parallel_for(runtime, worker, frame, i64 tasks)` must call
    `worker(frame, i64 begin, i64 end)`, on any threads, for ranges that cover
    `[0, tasks)`, and then return.

    `tosa_opt_mark(runtime, i64 layer)` says that the time since the last mark
    belongs to that entry, counted from 1, of the module's `tosa_opt.layers`, or
    for 0 to no kernel.
  }];
  let options = [
    Option<"parallel", "parallel", "bool", "false",
           "Call large kernels through tosa_opt_parallel_for">,
    Option<"profile", "profile", "bool", "false",
           "Call tosa_opt_mark around each kernel">
  ];
  let dependentDialects = ["LLVM::LLVMDialect"];
}

#endif // TOSA_OPT_CODEGEN_PASSES_TD
