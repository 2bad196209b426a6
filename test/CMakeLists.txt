find_program(TOSA_OPT_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
set(TOSA_OPT_PYTHON ${TosaOpt_SOURCE_DIR}/.venv/bin/python CACHE FILEPATH
  "A Python with the packages in requirements.txt")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-tosa-opt
  COMMAND ${TOSA_OPT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
          --output ${CMAKE_CURRENT_BINARY_DIR}/results.json
  USES_TERMINAL)
add_dependencies(check-tosa-opt
  tosa-opt
  tosa-run
  tosa-translate
  TosaOptPlugin
)

add_subdirectory(Quant)
