# What `cmake --install` and `cpack` deliver.

include(CMakePackageConfigHelpers)

# The libraries that have public headers, and then all that those link.
set(pending CodeGen Converter Runner Split Targeting TargetTOSA)
list(TRANSFORM pending PREPEND TosaOpt)
set(libraries)
while(pending)
  list(POP_FRONT pending library)
  if(NOT library IN_LIST libraries)
    list(APPEND libraries ${library})
    get_target_property(linked ${library} INTERFACE_LINK_LIBRARIES)
    list(FILTER linked INCLUDE REGEX "^TosaOpt::")
    list(REMOVE_ITEM linked TosaOpt::MLIR)
    list(TRANSFORM linked REPLACE "::" "")
    list(APPEND pending ${linked})
  endif()
endwhile()

# Each takes its name in the package from its EXPORT_NAME.
install(TARGETS ${libraries} tosa-opt tosa-run tosa-translate
  EXPORT TosaOptTargets
  ARCHIVE DESTINATION lib
  RUNTIME DESTINATION bin
  INCLUDES DESTINATION include)
if(TARGET TosaOptPlugin)
  install(TARGETS TosaOptPlugin LIBRARY DESTINATION lib)
endif()
if(TARGET tosa-opt-shared)
  install(TARGETS tosa-opt-shared RUNTIME DESTINATION libexec)
endif()

install(DIRECTORY include/tosa-opt DESTINATION include)
install(DIRECTORY ${TosaOpt_BINARY_DIR}/include/tosa-opt DESTINATION include
  FILES_MATCHING PATTERN "*.h.inc")
install(FILES LICENSE DESTINATION share/doc/tosa-opt RENAME copyright)
install(DIRECTORY docs/ DESTINATION share/doc/tosa-opt)
install(PROGRAMS utils/export-tf DESTINATION share/tosa-opt/utils)

set(package lib/cmake/TosaOpt)
configure_file(cmake/TosaOptConfig.cmake.in TosaOptConfig.cmake @ONLY)
# A later version only adds to an earlier one.
write_basic_package_version_file(TosaOptConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT TosaOptTargets NAMESPACE TosaOpt:: DESTINATION ${package})
install(FILES
  cmake/LinkMLIR.cmake
  ${TosaOpt_BINARY_DIR}/TosaOptConfig.cmake
  ${TosaOpt_BINARY_DIR}/TosaOptConfigVersion.cmake
  DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME tosa-opt)
  set(CPACK_PACKAGE_CONTACT "The tosa-opt maintainers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiler from TFLite and TensorFlow models to TOSA")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The tools tosa-opt, tosa-translate and tosa-run, a plugin for mlir-opt,\nand the libraries and headers for linking their passes.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # dpkg-shlibdeps misses this one, which it finds through a symbolic link.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libllvm22)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev, mlir-22-tools")
  include(CPack)
endif()
