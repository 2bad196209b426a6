// Running out of memory is an error, and leaves the output as it was.
// A sanitizer needs more address space than the limit allows.
// UNSUPPORTED: sanitizers

// RUN: rm -rf %t && mkdir %t && echo kept > %t/output
// RUN: not prlimit --as=1000000000 tosa-translate --export-tosa %s -o %t/output 2>&1 | FileCheck %s
// RUN: grep -x kept %t/output
// RUN: ls -A %t | count 1

// CHECK: error: out of memory
func.func @main() -> tensor<530000000xi8> {
  %0 = "tosa.const"() {values = dense<1> : tensor<530000000xi8>} : () -> tensor<530000000xi8>
  return %0 : tensor<530000000xi8>
}
