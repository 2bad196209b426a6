include "tosa-opt/TFLiteConverter/Transforms/Passes.td"
