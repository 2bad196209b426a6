add_library(mixed-lowering-objects OBJECT EXCLUDE_FROM_ALL)
tosa_opt_finish_target(mixed-lowering-objects
  SOURCES MixedLowering.cpp LINK TosaOpt::TosaToLinalg PCH Linalg)
add_executable(mixed-lowering EXCLUDE_FROM_ALL)
target_link_libraries(mixed-lowering PRIVATE mixed-lowering-objects)
add_dependencies(check-tosa-opt mixed-lowering)
