tosa_opt_add_library(Runner
  SOURCES
  Array.cpp
  Executable.cpp
  NativeModule.cpp
  Npy.cpp
  Program.cpp
  Session.cpp
  Signature.cpp

  LINK
  TosaOpt::CodeGen
  TosaOpt::TosaToLinalg

  DEPENDS
  TosaOptCodeGenIncGen
)
