add_subdirectory(tosa-opt)
if(TARGET TosaOptRunner)
  add_subdirectory(tosa-run)
endif()
