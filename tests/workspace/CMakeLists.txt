escm_test(workspace_tests FOLDERS . LINK escm_io)
target_compile_definitions(workspace_tests PRIVATE WORKSPACE_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
