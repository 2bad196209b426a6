tosa_opt_add_library(TargetTOSA
  SOURCES
  Export.cpp
  Fields.cpp
  Format.cpp
  Import.cpp
  ReadValues.cpp
  WholePads.cpp

  LINK TosaOpt::Support
)
tosa_opt_use_flatbuffers(TosaOptTargetTOSA)
