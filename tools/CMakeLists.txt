add_subdirectory(tosa-opt)
