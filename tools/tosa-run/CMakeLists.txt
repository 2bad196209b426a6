tosa_opt_add_tool(tosa-run
  SOURCES tosa-run.cpp
  LINK TosaOpt::Driver TosaOpt::Runner)
tosa_opt_add_main(tosa-run runTosaRun)
