//===- Main.cpp - The start of each program -------------------------------===//

#include "Driver/Tools.h"

int main(int argc, char **argv) {
  return mlir::tosa_opt::TOSA_OPT_TOOL(argc, argv);
}
