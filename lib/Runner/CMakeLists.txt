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
  # Before glibc 2.34, threads are in a library of their own.
  -pthread

  DEPENDS
  TosaOptCodeGenIncGen
)
