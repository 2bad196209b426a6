import glob
import os
import shutil

import lit.formats

config.name = "tosa-opt"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test", ".py"]
# `Inputs` holds a folder's data and helpers; `python` holds the packages that tests share.
config.excludes = ["Inputs", "lit.cfg.py", "python"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.project_binary_dir, "test")

# tosa-tools has a tosa-opt and a tosa-translate too, so ours come first.
tosa_tools = os.path.join(config.project_source_dir, ".venv/tosa-tools/tosa_tools/bin")
python_tools = os.path.join(config.project_source_dir, ".venv/bin")
our_tools = os.path.join(config.project_binary_dir, "bin")
config.environment["PATH"] = os.pathsep.join(
    [our_tools, config.llvm_tools_dir, os.environ["PATH"], tosa_tools, python_tools]
)
config.environment["PYTHONPATH"] = os.path.join(config.test_source_root, "python")
# MLIR's library is not instrumented, and would trip over its allocators' poison.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["OPENBLAS_NUM_THREADS"] = "1"

# Tests that run code for other CPUs, and the programs that they need.
for feature, programs in {
    "aarch64-emulation": "qemu-aarch64 aarch64-linux-gnu-gcc",
    "linux-emulation": "qemu-arm arm-linux-gnueabihf-gcc qemu-riscv64 riscv64-linux-gnu-gcc",
    "node": "node",
}.items():
    if all(map(shutil.which, programs.split())):
        config.available_features.add(feature)

if glob.glob(os.path.join(config.project_source_dir, "dist/*.whl")):
    config.available_features.add("wheels")

# Slow tests, and those that need more tools, run when their target names them.
if "-fsanitize=" in config.cxx_flags:
    config.available_features.add("sanitizers")
config.available_features.update(lit_config.params.get("features", "").split())

config.substitutions += [
    ("%python", config.python),
    ("%root", config.project_source_dir),
    ("%build", config.project_binary_dir),
    ("%cxx", config.cxx),
    ("%llvm_include", config.llvm_include_dir),
    ("%tosa_tools", tosa_tools),
    # Stock MLIR's verdict on whether its input is strict TOSA 1.0.
    (
        "%validate",
        "mlir-opt '--tosa-attach-target=specification_version=1.0 profiles=pro_int,pro_fp "
        "level=8k extensions=int16,int4,bf16,fft,variable,controlflow,doubleround' "
        "--tosa-validate=strict-op-spec-alignment",
    ),
]
