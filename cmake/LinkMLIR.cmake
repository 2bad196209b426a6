# Defines TosaOpt::MLIR, the MLIR that our libraries link. The build and the
# installed package both read this file, after find_package(MLIR).
#
# A program must not hold two copies of MLIR, so the choice is its own, made by
# MLIR's variable MLIR_LINK_MLIR_DYLIB: libMLIR.so, or MLIR's separate libraries.
# If that is not set, libMLIR.so is used where there is one.

if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "tosa-opt needs MLIR 22, but found ${LLVM_VERSION}")
endif()
if(TARGET TosaOpt::MLIR)
  return()
endif()

add_library(TosaOpt::MLIR INTERFACE IMPORTED)
target_include_directories(TosaOpt::MLIR INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(TosaOpt::MLIR INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()

block()
  if(TARGET MLIR AND (MLIR_LINK_MLIR_DYLIB OR NOT DEFINED MLIR_LINK_MLIR_DYLIB))
    set(libraries MLIR LLVM)
    set_target_properties(TosaOpt::MLIR PROPERTIES TOSA_OPT_SHARED ON)
  else()
    # These link all the rest. A program gets only the parts that it uses.
    set(libraries MLIROptLib MLIRRegisterAllDialects MLIRRegisterAllExtensions
      MLIRRegisterAllPasses MLIRToLLVMIRTranslationRegistration
      $<TARGET_NAME_IF_EXISTS:MLIRExecutionEngine>)
  endif()
  # The property is that of the executable being linked. See StaticMLIR.cmake.
  set(archives $<TARGET_PROPERTY:TOSA_OPT_STATIC_MLIR>)
  target_link_libraries(TosaOpt::MLIR INTERFACE
    ${archives} "$<$<NOT:$<BOOL:${archives}>>:${libraries}>")
endblock()
