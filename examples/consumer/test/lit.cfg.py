import os

import lit.formats

config.name = "tanh-compiler"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(lit_config.params["build"], "test")
config.environment["PATH"] = os.pathsep.join(
    [lit_config.params["build"], lit_config.params["llvm"], os.environ["PATH"]]
)
