//===- tosa-opt.cpp - The optimizer driver --------------------------------===//

#include "tosa-opt/InitAll.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  tosa_opt::registerDialects(registry);
  registerAllPasses();
  tosa_opt::registerPasses();
  return asMainReturnCode(MlirOptMain(argc, argv, "tosa-opt\n", registry));
}
