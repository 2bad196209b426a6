find_program(TOSA_OPT_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
set(TOSA_OPT_PYTHON ${TosaOpt_SOURCE_DIR}/.venv/bin/python CACHE FILEPATH
  "A Python with the packages in requirements.txt")

add_subdirectory(fuzz)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-tosa-opt
  COMMAND ${TOSA_OPT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
          --output ${CMAKE_CURRENT_BINARY_DIR}/results.json
  USES_TERMINAL)
add_dependencies(check-tosa-opt
  tosa-fuzz
  tosa-opt
  tosa-run
  tosa-translate
  TosaOptPlugin
)

add_subdirectory(Quant)
add_subdirectory(Devices)
add_subdirectory(Conversion/TosaToLinalg)

# Adds check-tosa-opt-<feature>, for the tests in consumers/ that require the feature.
function(add_optional_check feature filter)
  add_custom_target(check-tosa-opt-${feature} ${ARGN}
    COMMAND ${TOSA_OPT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}/consumers
            -Dfeatures=${feature} --filter ${filter}
    USES_TERMINAL VERBATIM)
  add_dependencies(check-tosa-opt-${feature} tosa-opt tosa-run tosa-translate TosaOptPlugin)
endfunction()
add_optional_check(packaging "debian-package|fetch-content")

set(TOSA_OPT_MODELS "" CACHE PATH "The folder of models for check-tosa-opt-consumers")
set(consumers ${TosaOpt_SOURCE_DIR}/utils/consumers)
add_optional_check(consumers "compilers"
  COMMAND ${consumers} reference-model "${TOSA_OPT_MODELS}"
  COMMAND ${consumers} iree "${TOSA_OPT_MODELS}"
  COMMAND ${consumers} vgf "${TOSA_OPT_MODELS}"
  COMMAND ${consumers} vela "${TOSA_OPT_MODELS}")

set(TOSA_OPT_FIRMWARE_MODELS "" CACHE PATH
  "A folder of integer models for check-tosa-opt-firmware, besides its own")
if(TOSA_OPT_FIRMWARE_MODELS)
  set(measure_firmware COMMAND ${CMAKE_COMMAND} -E env TOSA_OPT_BIN=${TosaOpt_BINARY_DIR}/bin
    ${TosaOpt_SOURCE_DIR}/utils/benchmark firmware ${TOSA_OPT_FIRMWARE_MODELS})
endif()
add_custom_target(check-tosa-opt-firmware
  COMMAND ${TOSA_OPT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR} -Dfeatures=firmware
          --filter "firmware|narrow-weights|rescale-is-exact"
  ${measure_firmware}
  USES_TERMINAL VERBATIM)
add_dependencies(check-tosa-opt-firmware tosa-run)

# Gives clang-tidy the flags for the programs that are built apart.
file(GLOB consumer_sources ${TosaOpt_SOURCE_DIR}/examples/consumer/*.cpp)
add_library(consumer-objects OBJECT EXCLUDE_FROM_ALL)
tosa_opt_finish_target(consumer-objects
  SOURCES ${consumer_sources} consumers/Inputs/released/Released.cpp PCH TFL)

add_custom_target(check-with-conda COMMAND ${TosaOpt_SOURCE_DIR}/utils/test-with-conda USES_TERMINAL)

set(TOSA_OPT_TENSORFLOW_PYTHON python3 CACHE STRING
  "A Python with TensorFlow, for the optional target check-with-tensorflow")
add_custom_target(check-with-tensorflow
  COMMAND ${CMAKE_COMMAND} -E env TOSA_OPT_BIN=${TosaOpt_BINARY_DIR}/bin
          ${TosaOpt_SOURCE_DIR}/utils/test-with-tensorflow ${TOSA_OPT_TENSORFLOW_PYTHON}
  USES_TERMINAL)
add_dependencies(check-with-tensorflow tosa-opt tosa-run)
