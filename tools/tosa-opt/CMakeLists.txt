tosa_opt_add_tool(tosa-opt SOURCES tosa-opt.cpp LINK TosaOpt::Driver)
