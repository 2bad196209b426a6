find_program(TOSA_OPT_FLATC flatc REQUIRED)
find_path(TOSA_OPT_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)

set(generated ${TosaOpt_BINARY_DIR}/include/tosa-opt/Target/TFLite)
add_custom_command(OUTPUT ${generated}/Schema_generated.h
  COMMAND ${TOSA_OPT_FLATC} --cpp --scoped-enums -o ${generated}
          ${CMAKE_CURRENT_SOURCE_DIR}/Schema.fbs
  DEPENDS Schema.fbs)
add_custom_target(TosaOptTFLiteSchemaGen
  DEPENDS ${generated}/Schema_generated.h)

tosa_opt_add_library(TargetTFLite
  SOURCES
  Import.cpp
  InputShapes.cpp
  ModelFile.cpp
  ReadOptions.cpp
  ReadSubgraph.cpp
  ReadTensor.cpp
  Schema.cpp

  LINK TosaOpt::TFLDialect TosaOpt::TFLTransforms
  DEPENDS TosaOptTFLiteSchemaGen
  PCH TFL
)
# Naming the system's own folder would put it before the C++ library's.
if(NOT TOSA_OPT_FLATBUFFERS_INCLUDE_DIR STREQUAL "/usr/include")
  target_include_directories(TosaOptTargetTFLite SYSTEM
    PRIVATE ${TOSA_OPT_FLATBUFFERS_INCLUDE_DIR})
endif()
