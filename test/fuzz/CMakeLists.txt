# In the `sanitize` preset, libFuzzer sees the coverage of all our libraries.
# Elsewhere it sees only this folder's, and the outcomes that Fuzzer.cpp notes.
tosa_opt_add_tool(tosa-fuzz SOURCES Fuzzer.cpp Mutations.cpp
  LINK TosaOpt::Driver TosaOpt::Runner TosaOpt::TargetTOSA)
target_compile_options(tosa-fuzz-objects PRIVATE
  -fsanitize-coverage=inline-8bit-counters,pc-table)
target_link_options(tosa-fuzz PRIVATE -fsanitize=fuzzer)
