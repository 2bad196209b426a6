# Loading libMLIR.so and libLLVM.so takes longer than converting most models.

# Links a program or a module to the archives of MLIR and LLVM in their place.
# MLIR's own targets cannot say this, since on Debian they all depend on
# libLLVM.so. So all archives are given, as one group.
function(tosa_opt_link_static_mlir target)
  get_property(mlir_libraries GLOBAL PROPERTY MLIR_ALL_LIBS)
  foreach(library IN LISTS mlir_libraries LLVM_AVAILABLE_LIBS)
    set(archive ${LLVM_LIBRARY_DIR}/lib${library}.a)
    if(EXISTS ${archive})
      list(APPEND archives ${archive})
    endif()
  endforeach()
  # TosaOpt::MLIR puts this after our own libraries, where GNU ld needs it.
  list(JOIN archives "," archives)
  set_target_properties(${target} PROPERTIES TOSA_OPT_STATIC_MLIR
    "-Wl,--start-group,${archives},--end-group,-l:libz.so.1,-l:libzstd.so.1")
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  # Nothing is left to relocate when the process starts.
  target_link_options(${target} PRIVATE "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>")
endfunction()
