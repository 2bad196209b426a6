find_package(GTest REQUIRED)

add_executable(QuantTests EXCLUDE_FROM_ALL QuantTests.cpp)
target_include_directories(QuantTests PRIVATE ${TosaOpt_SOURCE_DIR}/lib)
target_link_libraries(QuantTests PRIVATE TosaOpt::Quant GTest::gtest_main)
add_dependencies(check-tosa-opt QuantTests)
