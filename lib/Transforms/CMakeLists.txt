tosa_opt_add_library(Transforms SOURCES InlineConstants.cpp LINK TosaOpt::Support)
