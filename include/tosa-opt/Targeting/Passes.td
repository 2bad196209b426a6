include "tosa-opt/Devices/Passes.td"
