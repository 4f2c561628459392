escm_test(cli_tests FOLDERS .)
add_dependencies(cli_tests escm escm-studio escm-track)
target_compile_definitions(cli_tests PRIVATE ESCM_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
