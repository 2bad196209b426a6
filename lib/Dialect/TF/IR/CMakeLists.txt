tosa_opt_add_library(TFDialect SOURCES TFDialect.cpp)
