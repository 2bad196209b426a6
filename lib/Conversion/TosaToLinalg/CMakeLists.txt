tosa_opt_add_library(TosaToLinalg
  SOURCES
  Contractions.cpp
  Data.cpp
  LinalgBuilder.cpp
  Pipeline.cpp
  StorageTypes.cpp

  LINK
  TosaOpt::Support

  PCH Linalg
)
