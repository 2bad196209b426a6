tosa_opt_add_library(Support SOURCES
  Constants.cpp
  SourceLocation.cpp)
