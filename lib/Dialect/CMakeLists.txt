add_subdirectory(TF/IR)
add_subdirectory(TF/Transforms)
add_subdirectory(TFL/IR)
add_subdirectory(TFL/Transforms)
