find_package(Qt6 REQUIRED COMPONENTS Test)
escm_test(window_tests FOLDERS . LINK escm_ui escm_video Qt6::Test DISPLAY)
target_compile_definitions(window_tests PRIVATE STUDIO_PROGRAM="$<TARGET_FILE:escm-studio>")
add_dependencies(window_tests escm-studio)
