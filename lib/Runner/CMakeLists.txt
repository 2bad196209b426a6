tosa_opt_add_library(Runner
  SOURCES
  Array.cpp
  Executable.cpp
  FloatLibrary.cpp
  Inputs.cpp
  Model.cpp
  NativeModule.cpp
  Npy.cpp
  ObjectFile.cpp
  ObjectFunctions.cpp
  ObjectHeader.cpp
  Profile.cpp
  Program.cpp
  Session.cpp
  Signature.cpp
  ThreadPool.cpp

  LINK
  TosaOpt::CodeGen
  TosaOpt::TosaToLinalg

  DEPENDS
  TosaOptCodeGenIncGen
)
