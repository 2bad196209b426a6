find_package(GTest REQUIRED)

add_library(TargetTests-objects OBJECT EXCLUDE_FROM_ALL)
tosa_opt_finish_target(TargetTests-objects
  SOURCES TargetTests.cpp LINK TosaOpt::Pipelines GTest::gtest_main PCH TFL)
add_executable(TargetTests EXCLUDE_FROM_ALL)
target_link_libraries(TargetTests PRIVATE TargetTests-objects)
add_dependencies(check-tosa-opt TargetTests)
