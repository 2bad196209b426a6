tosa_opt_add_library(Driver
  SOURCES
  CommandLine.cpp
  Diagnostics.cpp
  InitTool.cpp
  Input.cpp
  LaterBytecode.cpp
  Mistakes.cpp
  OptMain.cpp
  ParserGuard.cpp
  StableHLODialect.cpp
  TextLimits.cpp
  TosaText.cpp
  VerifyParsed.cpp

  LINK TosaOpt::CodeGen TosaOpt::Pipelines TosaOpt::TargetTFLite TosaOpt::TargetTOSA
)
set_source_files_properties(CommandLine.cpp PROPERTIES
  COMPILE_DEFINITIONS TOSA_OPT_VERSION="${PROJECT_VERSION}")
