add_subdirectory(tosa-opt)
add_subdirectory(tosa-run)
add_subdirectory(tosa-translate)
