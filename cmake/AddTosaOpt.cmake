# The functions that declare the project's libraries, tools and generated code.

# Sets the language level, flags and include paths that every target shares. A
# precompiled header is usable only by targets that agree on all of them.
function(tosa_opt_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON)
  # Tables and multipliers must round as LiteRT's do, on hosts with FMA too.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  target_compile_options(${target} PRIVATE -fno-exceptions)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${TosaOpt_SOURCE_DIR}/include>
    PRIVATE ${TosaOpt_SOURCE_DIR}/lib)
  target_include_directories(${target} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${TosaOpt_BINARY_DIR}/include>)
  target_link_libraries(${target} PUBLIC TosaOpt::MLIR)
endfunction()

# tosa_opt_add_pch(<name> HEADERS <header>... [DEPENDS <target>...])
function(tosa_opt_add_pch name)
  cmake_parse_arguments(ARG "" "" "HEADERS;DEPENDS" ${ARGN})
  if(NOT TOSA_OPT_USE_PCH OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}PCH.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(TosaOpt${name}PCH OBJECT ${source})
  tosa_opt_configure_target(TosaOpt${name}PCH)
  target_precompile_headers(TosaOpt${name}PCH PRIVATE ${ARG_HEADERS})
  if(ARG_DEPENDS)
    add_dependencies(TosaOpt${name}PCH ${ARG_DEPENDS})
  endif()
endfunction()

# Applies the arguments that libraries and tools share.
function(tosa_opt_finish_target target)
  cmake_parse_arguments(ARG "" "PCH" "SOURCES;LINK;DEPENDS" ${ARGN})
  target_sources(${target} PRIVATE ${ARG_SOURCES})
  tosa_opt_configure_target(${target})
  target_link_libraries(${target} PUBLIC ${ARG_LINK})
  if(ARG_DEPENDS)
    add_dependencies(${target} ${ARG_DEPENDS})
  endif()
  if(NOT ARG_PCH)
    set(ARG_PCH Core)
  endif()
  if(TARGET TosaOpt${ARG_PCH}PCH)
    target_precompile_headers(${target} REUSE_FROM TosaOpt${ARG_PCH}PCH)
  endif()
endfunction()

# tosa_opt_add_library(<name> SOURCES <file>... [LINK <library>...]
#                      [DEPENDS <generator>...] [PCH <name> | None])
# Adds the static library TosaOpt::<name>.
function(tosa_opt_add_library name)
  add_library(TosaOpt${name} STATIC)
  add_library(TosaOpt::${name} ALIAS TosaOpt${name})
  set_target_properties(TosaOpt${name} PROPERTIES
    EXPORT_NAME ${name}
    ARCHIVE_OUTPUT_DIRECTORY ${TosaOpt_BINARY_DIR}/lib)
  tosa_opt_finish_target(TosaOpt${name} ${ARGN})
endfunction()

# tosa_opt_add_other_name(<name> <library>)
# Adds TosaOpt::<name>, a released name of TosaOpt::<library>.
function(tosa_opt_add_other_name name library)
  add_library(TosaOpt${name} INTERFACE)
  add_library(TosaOpt::${name} ALIAS TosaOpt${name})
  set_target_properties(TosaOpt${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(TosaOpt${name} INTERFACE TosaOpt::${library})
endfunction()

# Lets the sources of <target> include FlatBuffers' headers.
function(tosa_opt_use_flatbuffers target)
  find_path(TOSA_OPT_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
  # Naming the system's own folder would put it before the C++ library's.
  if(NOT TOSA_OPT_FLATBUFFERS_INCLUDE_DIR STREQUAL "/usr/include")
    target_include_directories(${target} SYSTEM PRIVATE ${TOSA_OPT_FLATBUFFERS_INCLUDE_DIR})
  endif()
  # FlexBuffers then needs only its headers.
  target_compile_definitions(${target} PRIVATE FLATBUFFERS_LOCALE_INDEPENDENT=0)
endfunction()

# Makes the executable <target> start with <entry>, of Driver/Tools.h.
function(tosa_opt_add_main target entry)
  target_sources(${target} PRIVATE ${TosaOpt_SOURCE_DIR}/tools/Main.cpp)
  target_include_directories(${target} PRIVATE ${TosaOpt_SOURCE_DIR}/lib)
  target_compile_definitions(${target} PRIVATE TOSA_OPT_TOOL=${entry})
endfunction()

# tosa_opt_add_tool(<name> ...), with the arguments of tosa_opt_add_library.
function(tosa_opt_add_tool name)
  add_library(${name}-objects OBJECT)
  tosa_opt_finish_target(${name}-objects ${ARGN})
  add_executable(${name})
  add_executable(TosaOpt::${name} ALIAS ${name})
  target_link_libraries(${name} PRIVATE ${name}-objects)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${TosaOpt_BINARY_DIR}/bin)
endfunction()

# tosa_opt_tablegen(<target> <file.td> <output> <flags> [<output> <flags>]...)
# Generates each <output> from a .td file in include/tosa-opt, into the same
# folder of the build tree. <flags> is one string for mlir-tblgen.
function(tosa_opt_tablegen target source)
  cmake_path(GET source PARENT_PATH folder)
  set(folder ${TosaOpt_BINARY_DIR}/include/tosa-opt/${folder})
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  set(input ${TosaOpt_SOURCE_DIR}/include/tosa-opt/${source})
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs output flags)
    separate_arguments(flags)
    cmake_path(APPEND folder ${output} OUTPUT_VARIABLE output)
    add_custom_command(OUTPUT ${output}
      COMMAND mlir-tblgen ${flags} ${includes} -I${TosaOpt_SOURCE_DIR}/include
              ${input} --write-if-changed -o ${output} -d ${output}.d
      DEPENDS ${input}
      DEPFILE ${output}.d)
    list(APPEND outputs ${output})
  endwhile()
  add_custom_target(${target} DEPENDS ${outputs})
endfunction()
