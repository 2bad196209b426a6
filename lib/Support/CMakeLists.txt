tosa_opt_add_library(Support SOURCES
  Boundary.cpp
  Constants.cpp
  MappedFiles.cpp
  Output.cpp
  SourceLocation.cpp
  StridedCopy.cpp
  WeightCasts.cpp
  Zip.cpp)
