tosa_opt_tablegen(TosaOptDevicesIncGen Devices/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(Devices
  SOURCES
  ConversionCheck.cpp
  DescribedDevice.cpp
  Device.cpp
  DeviceFile.cpp
  Ethos/Ethos.cpp
  Ethos/Expansions.cpp
  Ethos/Layers.cpp
  Ethos/Limits.cpp
  Ethos/Narrowing.cpp
  Ethos/Resizes.cpp
  FitToDevice.cpp
  FloatFallback.cpp
  JsonDocument.cpp
  Operators.cpp
  Partition.cpp
  Parts.cpp
  Passes.cpp
  ProfileCheck.cpp
  Report.cpp
  Rewrites.cpp
  TosaProfile.cpp

  LINK
  TosaOpt::Builder
  TosaOpt::TargetTFLite
  TosaOpt::TFLToTosa
  TosaOpt::TFLTransforms
  TosaOpt::TFToTFL
  TosaOpt::TFToTosa
  DEPENDS TosaOptDevicesIncGen
  PCH TFL
)
tosa_opt_add_other_name(Targeting Devices)
