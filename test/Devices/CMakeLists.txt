# No precompiled header: GoogleTest may bring -pthread, which that was built without.
find_package(GTest REQUIRED)

add_library(DeviceTests-objects OBJECT EXCLUDE_FROM_ALL)
tosa_opt_finish_target(DeviceTests-objects
  SOURCES DeviceTests.cpp LINK TosaOpt::Pipelines GTest::gtest_main PCH None)
add_executable(DeviceTests EXCLUDE_FROM_ALL)
target_link_libraries(DeviceTests PRIVATE DeviceTests-objects)
add_dependencies(check-tosa-opt DeviceTests)
