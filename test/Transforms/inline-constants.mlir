// RUN: tosa-opt --tosa-inline-constants --split-input-file --verify-diagnostics %s | FileCheck %s --implicit-check-not=resource
// RUN: %python -c "print('\"tosa.const\"() <{values = dense_resource<big> : tensor<4096xi8>}> : () -> tensor<4096xi8> {-# dialect_resources: {builtin: {big: \"0x01000000' + '07' * 4096 + '\"}} #-}')" \
// RUN:   | tosa-opt --tosa-inline-constants | FileCheck %s --check-prefix=LARGE
// LARGE: dense<7> : tensor<4096xi8>

// CHECK: tosa.variable @state = dense<[3, 5]>
tosa.variable @state = dense_resource<pair> : tensor<2xi8>
func.func @main() -> tensor<2xi8> {
  // CHECK: "tosa.const"() <{values = dense<[3, 5]>
  %0 = "tosa.const"() <{values = dense_resource<pair> : tensor<2xi8>}> : () -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
{-# dialect_resources: {builtin: {pair: "0x010000000305"}} #-}

// -----

// expected-error @+1 {{the data of this constant cannot be read}}
%0 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xi8>}> : () -> tensor<2xi8>
