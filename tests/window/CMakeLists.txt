find_package(Qt6 REQUIRED COMPONENTS Test)
escm_test(window_tests FOLDERS . LINK escm_ui escm_video Qt6::Test DISPLAY APART random_use RandomUseTest.*)
target_compile_definitions(window_tests PRIVATE ESCM_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(window_tests escm escm-studio escm-track)
