tosa_opt_add_tool(tosa-translate SOURCES tosa-translate.cpp
  LINK TosaOpt::Driver TosaOpt::TargetTOSA)
