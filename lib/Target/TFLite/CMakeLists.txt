find_program(TOSA_OPT_FLATC flatc REQUIRED)

set(generated ${TosaOpt_BINARY_DIR}/include/tosa-opt/Target/TFLite)
add_custom_command(OUTPUT ${generated}/Schema_generated.h ${generated}/Container_generated.h
  COMMAND ${TOSA_OPT_FLATC} --cpp --scoped-enums -o ${generated}
          ${CMAKE_CURRENT_SOURCE_DIR}/Schema.fbs ${CMAKE_CURRENT_SOURCE_DIR}/Container.fbs
  DEPENDS Schema.fbs Container.fbs)
add_custom_target(TosaOptTFLiteSchemaGen
  DEPENDS ${generated}/Schema_generated.h)

tosa_opt_add_library(TargetTFLite
  SOURCES
  Container.cpp
  Export.cpp
  FileWriter.cpp
  Import.cpp
  InputShapes.cpp
  Kernels.cpp
  ModelFile.cpp
  ReadOptions.cpp
  ReadSubgraph.cpp
  ReadTensor.cpp
  Schema.cpp
  WriteOptions.cpp
  WriteSubgraph.cpp
  WriteTensor.cpp

  LINK TosaOpt::TFLDialect TosaOpt::TFLTransforms
  DEPENDS TosaOptTFLiteSchemaGen
  PCH TFL
)
tosa_opt_use_flatbuffers(TosaOptTargetTFLite)
