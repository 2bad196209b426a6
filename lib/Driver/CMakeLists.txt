tosa_opt_add_library(Driver
  SOURCES
  CommandLine.cpp
  Input.cpp
  OptMain.cpp
  Output.cpp

  LINK TosaOpt::Pipelines TosaOpt::TargetTFLite
)
