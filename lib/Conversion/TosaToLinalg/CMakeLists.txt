tosa_opt_tablegen(TosaOptTosaToLinalgIncGen Conversion/TosaToLinalgPasses.td
  TosaToLinalgPasses.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TosaToLinalg
  SOURCES
  Checks.cpp
  Contractions.cpp
  ControlFlow.cpp
  Data.cpp
  Elementwise.cpp
  Fourier.cpp
  Indexing.cpp
  LinalgBuilder.cpp
  Lowerings.cpp
  Pipeline.cpp
  Populate.cpp
  Reductions.cpp
  Resize.cpp
  Scaling.cpp
  Shapes.cpp
  Signatures.cpp
  StorageTypes.cpp

  LINK
  TosaOpt::Support

  DEPENDS TosaOptTosaToLinalgIncGen
  PCH Linalg
)
