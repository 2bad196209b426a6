include "tosa-opt/TFLiteConverter/Passes.td"
